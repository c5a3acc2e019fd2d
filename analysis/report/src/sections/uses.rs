//! How often each side takes each kind of action.

use super::Section;
use crate::findings::Findings;
use crate::table::Table;
use crate::words::Unit;

pub(super) fn section(findings: &Findings) -> Option<Section> {
    let (words, uses) = (findings.words(), findings.uses.as_ref()?);
    let mut table = Table::of("uses", "Times in an average game", &uses.actions)
        .text("Action", |of| &of.0.name);
    for side in 0..findings.sides() {
        let show = |times: f64| match times {
            0.0 => "never".to_owned(),
            ..0.005 => "under 0.01".to_owned(),
            _ => Unit::Plain.show(times, 2),
        };
        table = table.shown_as(words.side(side), show, |of| Some(of.1[side]));
    }
    let introduction = format!(
        "What the bots do, and what they leave alone ({}). To find out whether an action pays, seat a script that has it under `always`.",
        words.setting(uses.arm)
    );
    Some(Section::new("uses", "Actions", introduction).table(table.done()))
}
