//! How often each side takes each kind of action, and which actions and endings never occur.

use brink_kernel::{Description, Named};

use super::sums::{Query, Sums};
use super::{Counts, FEWEST};

pub(crate) struct ActionRates<'a> {
    pub(crate) arm: &'a Counts<'a>,
    /// Each kind of action, with the times that each side takes it in an average game.
    pub(crate) actions: Vec<(&'a Named, Vec<f64>)>,
    /// The endings that no game had.
    pub(crate) unseen_endings: Vec<&'a Named>,
}

impl<'a> ActionRates<'a> {
    /// The kinds of action that no side ever took.
    pub(crate) fn unseen_actions(&self) -> impl Iterator<Item = &'a Named> {
        self.actions.iter().filter(|(_, times)| times.iter().all(|&of| of == 0.0)).map(|of| of.0)
    }
}

/// `None` if the game does not count its kinds of action, or if `arm` has too few games.
pub(super) fn of<'a>(
    game: &'a Description,
    arm: &'a Counts<'a>,
    sums: &Sums,
) -> Option<ActionRates<'a>> {
    let tally = game.tallies.iter().find(|tally| Some(&tally.id) == game.timeline.uses.as_ref())?;
    let games = Some(sums.games()).filter(|&games| games >= FEWEST)? as f64;
    let action = |kind: &'a Named| {
        let query = Query::of(&tally.id).measure(&kind.id);
        (
            kind,
            game.sides.iter().map(|side| sums.count(query.side(&side.id)) as f64 / games).collect(),
        )
    };
    let unseen =
        game.endings.iter().zip(&arm.endings).filter(|of| of.1.iter().all(|&games| games == 0));
    Some(ActionRates {
        arm,
        actions: tally.measures.iter().map(action).collect(),
        unseen_endings: unseen.map(|of| of.0).collect(),
    })
}
