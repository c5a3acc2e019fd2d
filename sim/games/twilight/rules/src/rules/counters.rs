//! Reading the counters, and the effects that change them.

use brink_input::{Diagnostic, Node, fold_name};

use super::by_side;
use super::effects::Compiler;
use super::names::read_id;
use super::program::Program;
use crate::counters::{COUNTER_LIMIT, Counter, MAX_COUNTERS};
use crate::side::{BySide, Side};
use crate::vocabulary::{Quantity, Step, Timer};

/// The largest `for_rounds`. It is half a counter's limit, since an effect on both sides counts the rounds of both.
const MAX_ROUNDS: i32 = COUNTER_LIMIT / 2;

pub(super) fn read(table: &Node, program: &mut Program) -> Result<(), Diagnostic> {
    for (key, node) in table.entries()? {
        let (id, fields) =
            (read_id(key, "a counter's name")?, node.fields(&["start", "min", "max"])?);
        if program.counters.iter().any(|known| fold_name(&known.id) == fold_name(id)) {
            return Err(key.error(format!("there is already a counter called `{id}`")));
        }
        let min = fields.number_or("min", -COUNTER_LIMIT..=0, 0)?;
        let max = fields.get("max").ok_or_else(|| {
            let help = format!("add `max = N`, from 1 to {COUNTER_LIMIT}");
            node.error("a counter needs a number at which it stops").with_help(help)
        })?;
        let max = max.number(1..=COUNTER_LIMIT)?;
        let mut start = BySide::default();
        let starts = match fields.get("start") {
            Some(each) if each.is_table() => by_side(each)?,
            Some(both) => Side::BOTH.map(|side| (side, both.clone())).to_vec(),
            None => Vec::new(),
        };
        for (side, count) in starts {
            start[side] = count.number(min..=max)?;
        }
        program
            .add_counter(key, Counter { id: id.to_owned(), min, max, changed_by: None, start })?;
    }
    program.declared_counters = program.counters.len();
    Ok(())
}

/// The index in `counters` of the counter called `name`.
pub(crate) fn find(counters: &[Counter], name: &Node) -> Result<usize, Diagnostic> {
    name.one_of("counter", counters.iter().map(|counter| counter.id.as_str())).map_err(|mistake| {
        match name.as_str().filter(|_| counters.is_empty()) {
            Some(name) => mistake.with_help(format!("declare it, like `counters.{name}.max = 10`")),
            None => mistake,
        }
    })
}

impl Program {
    fn add_counter(&mut self, node: &Node, counter: Counter) -> Result<usize, Diagnostic> {
        if self.counters.len() == MAX_COUNTERS {
            return Err(node
                .error(format!("the engine holds at most {MAX_COUNTERS} counters"))
                .with_help("`rerolls` takes one, and so does each effect with `for_rounds`"));
        }
        self.counters.push(counter);
        Ok(self.counters.len() - 1)
    }
}

impl Compiler<'_> {
    /// The index of the declared counter called `name`. Effects cannot name the countdowns that `for_rounds` adds.
    pub(super) fn counter(&self, name: &Node) -> Result<usize, Diagnostic> {
        find(&self.program.counters[..self.program.declared_counters], name)
    }

    /// Compiles a table like `{ tolerance = 2 }`.
    pub(super) fn change_counters(
        &mut self,
        table: &Node,
        step: fn(usize, Quantity) -> Step,
    ) -> Result<(), Diagnostic> {
        let help = "give the counter and a quantity, like `{ tolerance = 1 }`";
        let entries = table.entries().map_err(|mistake| mistake.with_help(help))?;
        if entries.is_empty() {
            return Err(table.error("this names no counter").with_help(help));
        }
        for (name, amount) in entries {
            let (counter, amount) = (self.counter(name)?, self.quantity(amount)?);
            self.program.counters[counter].changed_by.get_or_insert(self.card);
            self.program.emit(step(counter, amount));
        }
        Ok(())
    }

    /// Reads `for_rounds` and adds a counter for the countdown. `sides` is 2 for an effect on both sides, or else 1.
    pub(super) fn timer(&mut self, rounds: &Node, sides: i32) -> Result<Timer, Diagnostic> {
        let max = sides * rounds.number(1..=MAX_ROUNDS)?;
        let stem = format!("{}-rounds", self.deck.card(self.card).id);
        let earlier = self.program.counters.iter().filter(|of| of.id.starts_with(&stem)).count();
        let id = if earlier == 0 { stem } else { format!("{stem}-{}", earlier + 1) };
        let counter = Counter { id, min: 0, max, changed_by: None, start: BySide::default() };
        Ok(Timer { counter: self.program.add_counter(rounds, counter)?, rounds: max as i8 })
    }
}
