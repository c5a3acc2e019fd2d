//! What the cards of one deck compile to, as it is built up.

use brink_input::{Diagnostic, Node};
use brink_kernel::Member;

use crate::choice::OptionId;
use crate::vocabulary::{Address, LastingTable, Step};

const MAX_OPTIONS: usize = 128;

/// Everything that the cards of one deck compile to.
pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) lasting: LastingTable,
    pub(super) option_names: Vec<String>,
}

impl Program {
    pub(super) fn new() -> Program {
        let option_names = ["return", "roll"].map(str::to_owned).to_vec();
        Program { steps: Vec::new(), lasting: LastingTable::default(), option_names }
    }

    /// The address that the next step will have.
    pub(super) fn here(&self) -> Address {
        Address(self.steps.len() as u16)
    }

    pub(super) fn emit(&mut self, step: Step) -> Address {
        self.steps.push(step);
        Address(self.steps.len() as u16 - 1)
    }

    /// Holds a place for a step that must know where later ones end.
    pub(super) fn reserve(&mut self) -> Address {
        self.emit(Step::End)
    }

    pub(super) fn fill(&mut self, reserved: Address, step: Step) {
        self.steps[usize::from(reserved.0)] = step;
    }

    pub(super) fn option_id(&mut self, node: &Node) -> Result<OptionId, Diagnostic> {
        let (name, names) = (node.text()?, &mut self.option_names);
        if name.is_empty()
            || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        {
            return Err(node
                .error("this cannot be an option's name")
                .with_help("use letters, digits, `-` and `_`"));
        }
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
