//! How a number, or an interval, is shown.

use brink_stats::Interval;

use super::Words;
use crate::findings::Change;

/// What a number measures.
#[derive(Clone, Copy)]
pub(crate) enum Unit<'a> {
    /// A share of games, as a percentage.
    Share,
    /// A change in score, in signed percentage points.
    Change,
    /// A loss of score, in percentage points.
    Points,
    /// A handicap that is positive for the first side.
    Handicap(Words<'a>),
    /// A number shown with its sign, such as an amount of influence or a lead in VP.
    Worth,
    /// Rating points.
    Rating,
    /// Anything else.
    Plain,
}

impl Unit<'_> {
    pub(crate) fn of_change(change: &Change) -> Unit<'static> {
        if change.metric.is_share() { Unit::Change } else { Unit::Worth }
    }

    pub(crate) fn show(self, value: f64, decimals: usize) -> String {
        let size = format!("{:.decimals$}", (value * self.scale()).abs());
        let is_zero = size.bytes().all(|digit| matches!(digit, b'0' | b'.'));
        let sign = match self {
            _ if is_zero => "",
            _ if value < 0.0 => "−",
            Unit::Change | Unit::Worth => "+",
            _ => "",
        };
        match self {
            Unit::Share => format!("{sign}{size}%"),
            Unit::Handicap(words) if !is_zero => {
                format!("{} +{size}", words.side(usize::from(value < 0.0)))
            }
            _ => format!("{sign}{size}"),
        }
    }

    pub(crate) fn scale(self) -> f64 {
        if matches!(self, Unit::Share | Unit::Change | Unit::Points) { 100.0 } else { 1.0 }
    }

    /// An interval's estimate and its range, in as many decimals as its width calls for.
    pub(crate) fn parts(self, interval: Interval) -> (String, String) {
        let Interval { estimate, low, high } = interval;
        // A bid is the fair handicap rounded down, so 1.96 must not read as 2.0.
        let rounds_to_whole = matches!(self, Unit::Handicap(_)) && estimate.abs().fract() >= 0.95;
        let decimals = if (high - low) * self.scale() < 0.25 || rounds_to_whole { 2 } else { 1 };
        let show = |value| self.show(value, decimals);
        (show(estimate), format!("{} to {}", show(low), show(high)))
    }

    /// Like "51.2% (50.2% to 52.1%)".
    pub(crate) fn with_range(self, interval: Interval) -> String {
        let (estimate, range) = self.parts(interval);
        let noun = if matches!(self, Unit::Change | Unit::Points) { " points" } else { "" };
        format!("{estimate}{noun} ({range})")
    }
}
