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

    /// The decimals that most of some intervals' widths support. Figures that stand together share them.
    pub(crate) fn decimals(self, intervals: impl IntoIterator<Item = Interval>) -> usize {
        let mut widths = Vec::from_iter(intervals.into_iter().map(|of| of.high - of.low));
        widths.sort_by(f64::total_cmp);
        match widths.get(widths.len() / 2).map_or(1.0, |median| median * self.scale()) {
            ..0.25 => 2,
            6.0.. => 0,
            _ => 1,
        }
    }

    /// An interval's estimate and its range, in as many decimals as its width supports.
    pub(crate) fn parts(self, interval: Interval) -> (String, String) {
        self.parts_in(interval, self.decimals([interval]))
    }

    /// An interval's estimate and its range, in `decimals`, or in more where so few would mislead.
    pub(crate) fn parts_in(self, interval: Interval, decimals: usize) -> (String, String) {
        let Interval { estimate, low, high } = interval;
        let is_near_zero = |end: f64| end != 0.0 && end.abs() * self.scale() < 0.5;
        let decimals = match self {
            // A bid is the fair handicap rounded down, so 1.96 must not read as 2.0.
            Unit::Handicap(_) if estimate.abs().fract() >= 0.95 => 2,
            Unit::Share => decimals,
            // An end that is nearly zero must not read as zero, or a sure change would seem unsure.
            _ if interval.excludes_zero() && (is_near_zero(low) || is_near_zero(high)) => {
                decimals.max(1)
            }
            _ => decimals,
        };
        let show = |value| self.show(value, decimals);
        let range = match self {
            // A handicap that is surely one side's is given from the smaller amount to the larger.
            Unit::Handicap(_) if interval.excludes_zero() => {
                let [near, far] = if low > 0.0 { [low, high] } else { [high, low] };
                format!("{} to {}", show(near), Unit::Worth.show(far.abs(), decimals))
            }
            _ => format!("{} to {}", show(low), show(high)),
        };
        (show(estimate), range)
    }

    /// Like "51.2% (50.2% to 52.1%)".
    pub(crate) fn with_range(self, interval: Interval) -> String {
        let (estimate, range) = self.parts(interval);
        let noun =
            if matches!(self, Unit::Change | Unit::Points) { " percentage points" } else { "" };
        format!("{estimate}{noun} ({range})")
    }
}

/// A share for a sentence: "55%", or "55% (48% to 62%)" if it is not known to within about two points.
pub(crate) fn percent(share: Interval) -> String {
    let [estimate, low, high] =
        [share.estimate, share.low, share.high].map(|of| Unit::Share.show(of, 0));
    match estimate.as_str() {
        _ if share.half_width() > 0.02 => format!("{estimate} ({low} to {high})"),
        "100%" if share.estimate < 1.0 => "over 99%".to_owned(),
        "0%" if share.estimate > 0.0 => "under 1%".to_owned(),
        _ => estimate,
    }
}
