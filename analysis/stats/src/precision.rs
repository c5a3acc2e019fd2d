//! When a study that asks for a precision has played enough games.

use crate::record::Record;

/// Play is given up once chance makes up only this share of the precision, the floor or the interval so far, whichever is
/// largest. More games could then narrow the interval by no more than a twentieth.
const NEGLIGIBLE: f64 = 1.0 / 3.0;

/// How far a score's interval may reach on each side.
#[derive(Clone, Copy, Debug)]
pub struct Precision {
    asked: f64,
    floor: Option<f64>,
}

impl Precision {
    /// The precision that is `asked`. `floor` is how far the differences between the players' fits are expected to leave a
    /// score in doubt, if there are several.
    pub fn new(asked: f64, floor: Option<f64>) -> Precision {
        Precision { asked, floor }
    }

    /// The most games that it can take to be [settled](Self::is_settled). Wilson's interval is widest at a score of ½.
    pub fn most_games(self) -> u64 {
        (0.98 / self.negligible().unwrap_or(self.asked)).powi(2).ceil() as u64
    }

    fn negligible(self) -> Option<f64> {
        Some(self.floor?.max(self.asked) * NEGLIGIBLE)
    }

    /// Whether every side's score is as precise as asked. Failed games are ignored, since playing more would not reduce
    /// the uncertainty that they cause.
    pub fn is_met(self, record: &Record) -> bool {
        record.reaches().is_some_and(|[_, in_all]| in_all <= self.asked)
    }

    /// Whether the differences between the fits leave more games little to add.
    pub fn is_at_floor(self, record: &Record) -> bool {
        let both =
            record.reaches().zip(self.negligible()).filter(|_| record.rotation().count() > 1);
        both.is_some_and(|([by_chance, in_all], negligible)| {
            by_chance <= negligible.max(in_all * NEGLIGIBLE)
        })
    }

    /// Whether play can stop. A few fits may happen to agree closely, so room is always left for the expected floor.
    pub fn is_settled(self, record: &Record) -> bool {
        let floor = self.floor.filter(|_| record.rotation().count() > 1).unwrap_or(0.0);
        let has_room = |[by_chance, _]: [f64; 2]| by_chance.hypot(floor) <= self.asked;
        self.is_met(record) && record.reaches().is_some_and(has_room) || self.is_at_floor(record)
    }
}
