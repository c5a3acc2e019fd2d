//! The pilots in which the players adapted to changed rules, as the folder records them.

use std::collections::HashSet;

use brink_dataset::{Arm, Results, read_pilot};
use brink_kernel::{Adaptation, RivalResult};

use crate::Error;

pub(crate) struct PilotRecord<'a> {
    pub(crate) key: &'a str,
    /// The first arm whose players use what the pilot learned. Other variants may share the pilot.
    pub(crate) first: &'a Arm,
    /// What the pilot learned. `None` if its file is missing or damaged.
    pub(crate) outcome: Option<Adaptation>,
}

impl PilotRecord<'_> {
    /// The pilot's test matches. In each, the adapted player met a rival: itself, with a fixed habit for one card.
    pub(crate) fn audits(&self) -> &[RivalResult] {
        self.outcome.as_ref().map_or(&[], |outcome| &outcome.audits)
    }
}

pub(super) fn all(results: &Results) -> Result<Vec<PilotRecord<'_>>, Error> {
    let (mut listed, mut pilots) = (HashSet::new(), Vec::new());
    for arm in &results.run().arms {
        if let Some(key) = arm.pilot.as_ref().filter(|&key| listed.insert(key)) {
            let outcome = read_pilot(results.dir(), key)?;
            pilots.push(PilotRecord { key, first: arm, outcome });
        }
    }
    Ok(pilots)
}
