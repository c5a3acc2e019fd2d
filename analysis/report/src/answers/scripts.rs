//! The scripts, and the parts of scripts, that never fired.

use std::collections::HashSet;

use crate::findings::Findings;
use crate::words::{counted, first_few};

/// The most scripts that get a warning, and the most parts that one names. The table has the rest.
const MOST: usize = 4;
const MOST_NAMED: usize = 3;

/// A warning on each script with a part that fired in no arm.
pub(super) fn unfired(findings: &Findings) -> Vec<String> {
    let mut seen = HashSet::new();
    let policies = findings.scripts.iter().map(|of| of.policy).filter(|&name| seen.insert(name));
    let mut warnings: Vec<_> = policies.filter_map(|policy| warning(findings, policy)).collect();
    warnings.sort_by_key(|&(has_fired, _)| has_fired);
    warnings.into_iter().map(|(_, warning)| warning).take(MOST).collect()
}

/// The warning on the parts of a script that never fired, if it has any. The flag is true if some other part did fire.
fn warning(findings: &Findings, policy: &str) -> Option<(bool, String)> {
    let seated = || findings.scripts.iter().filter(|script| script.policy == policy);
    let parts = || seated().flat_map(|script| &script.parts);
    let mut told: HashSet<_> =
        parts().filter(|of| of.times > 0).map(|of| (&of.part.id, &of.part.text)).collect();
    let has_fired = !told.is_empty();
    let unfired: Vec<_> =
        parts().map(|of| of.part).filter(|part| told.insert((&part.id, &part.text))).collect();
    unfired.first()?;
    let named = unfired.iter().map(|part| format!("{} ({})", part.id, part.text));
    let verdict = match has_fired {
        true => format!("has {} that never fired", counted(unfired.len() as u64, "part")),
        false => "never fired, so it played as its base player would, and is not ranked".to_owned(),
    };
    Some((
        has_fired,
        format!("The script “{policy}” {verdict}. No game used {}.", first_few(named, MOST_NAMED)),
    ))
}
