//! What the cards of one deck compile to, as it is built up.

use brink_input::effects::EffectList;
use brink_input::{Diagnostic, Node};
use brink_kernel::Member;

use super::names::read_id;
use crate::choice::OptionId;
use crate::counters::Counter;
use crate::vocabulary::{Address, LastingTable, Step};

const MAX_OPTIONS: usize = 128;

/// A compiled list of effects. Its `exit` is a [`Step::End`], which a branch replaces with a jump.
pub(super) struct Block {
    pub(super) start: Address,
    pub(super) exit: Address,
}

/// Everything that the cards of one deck compile to.
#[derive(Default)]
pub(super) struct Program {
    pub(super) steps: EffectList<Step>,
    pub(super) lasting: LastingTable,
    pub(super) option_names: Vec<String>,
    /// The counters that the rules declare, and then the countdowns that `for_rounds` adds.
    pub(super) counters: Vec<Counter>,
    pub(super) declared_counters: usize,
}

impl Program {
    pub(super) fn new() -> Program {
        let option_names = ["return", "roll"].map(str::to_owned).to_vec();
        Program { option_names, ..Program::default() }
    }

    /// The address that the next step will have.
    pub(super) fn here(&self) -> Address {
        Address(self.steps.all.len() as u16)
    }

    pub(super) fn emit(&mut self, step: Step) -> Address {
        self.steps.all.push(step);
        Address((self.steps.all.len() - 1) as u16)
    }

    /// Adds a placeholder step, to be filled in once its jump target is known.
    pub(super) fn reserve(&mut self) -> Address {
        self.emit(Step::End)
    }

    pub(super) fn fill(&mut self, reserved: Address, step: Step) {
        self.steps.all[usize::from(reserved.0)] = step;
    }

    /// Makes the step at `reserved` a jump to the next step to be added.
    pub(super) fn jump_here(&mut self, reserved: Address) {
        self.fill(reserved, Step::Jump(self.here()));
    }

    /// Drops the exit of `last`, the block just compiled, so that play runs on into the next step.
    pub(super) fn fall_through(&mut self, last: Block) {
        self.steps.all.truncate(last.exit.0.into());
    }

    pub(super) fn option_id(&mut self, node: &Node) -> Result<OptionId, Diagnostic> {
        let (name, names) = (read_id(node, "an option's name")?, &mut self.option_names);
        let index = names.iter().position(|known| known == name).unwrap_or(names.len());
        if index == MAX_OPTIONS {
            return Err(
                node.error(format!("the deck may have at most {MAX_OPTIONS} names of options"))
            );
        }
        if index == names.len() {
            names.push(name.to_owned());
        }
        Ok(OptionId::from_index(index))
    }
}
