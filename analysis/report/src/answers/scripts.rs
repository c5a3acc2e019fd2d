//! The scripts, and the parts of scripts, that never fired.

use std::collections::HashSet;

use super::{Answer, MOST};
use crate::findings::Findings;
use crate::words::{counted, first_few};

/// The most parts that a sentence names. The table has the rest.
const MOST_NAMED: usize = 3;

/// An answer for each script with a part that fired in no arm.
pub(super) fn unfired(findings: &Findings) -> Vec<Answer> {
    let mut seen = HashSet::new();
    let policies = findings.scripts.iter().map(|of| of.policy).filter(|&name| seen.insert(name));
    let mut answers: Vec<_> = policies.filter_map(|policy| answer(findings, policy)).collect();
    answers.sort_by_key(|&(has_fired, _)| has_fired);
    answers.into_iter().map(|(_, answer)| answer).take(MOST).collect()
}

/// The answer on the parts of a script that never fired, if it has any. The flag is true if some other part did fire.
fn answer(findings: &Findings, policy: &str) -> Option<(bool, Answer)> {
    let seated = || findings.scripts.iter().filter(|script| script.policy == policy);
    let parts = || seated().flat_map(|script| &script.parts);
    let mut told: HashSet<_> =
        parts().filter(|of| of.times > 0).map(|of| (&of.part.id, &of.part.text)).collect();
    let has_fired = !told.is_empty();
    let unfired: Vec<_> =
        parts().map(|of| of.part).filter(|part| told.insert((&part.id, &part.text))).collect();
    unfired.first()?;
    let named = unfired.iter().map(|part| format!("{} ({})", part.id, part.text));
    let mut detail = format!("No game used {}.", first_few(named, MOST_NAMED));
    let headline = if has_fired {
        let parts = counted(unfired.len() as u64, "part");
        format!("The script “{policy}” has {parts} that never fired.")
    } else {
        detail = format!("It played every game as its base player would. {detail}");
        format!("The script “{policy}” never fired, and is not ranked.")
    };
    Some((has_fired, Answer::new("scripts", headline, detail, "every arm that seats it")))
}
