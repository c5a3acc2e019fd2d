//! Which of a study's variants gives the most even game.

use brink_dataset::Candidate;

use super::{Comparison, Counts, Findings, Series};

/// One variant, or the baseline, as the main players played it.
#[derive(Clone, Copy)]
pub(crate) struct Evenness<'a> {
    pub(crate) series: &'a Series<'a>,
    /// Its arm with the smallest handicap.
    pub(crate) arm: &'a Counts<'a>,
    /// How it differs from the baseline, for the first side.
    pub(crate) comparison: Option<&'a Comparison<'a>>,
    /// The change that it is, if it is a finalist of a race.
    pub(crate) candidate: Option<&'a Candidate>,
    /// How far any side's score is from an even share, and how far that score's interval reaches.
    pub(crate) gap: f64,
    reach: f64,
}

impl Evenness<'_> {
    /// Whether it is surely more even than `other`.
    pub(crate) fn surely_beats(&self, other: &Evenness) -> bool {
        other.gap - self.gap > self.reach.hypot(other.reach)
    }

    /// Whether it is surely not even.
    pub(crate) fn is_uneven(&self) -> bool {
        self.gap > self.reach
    }
}

impl<'a> Findings<'a> {
    /// The baseline and each variant that acted, the most even first.
    pub(crate) fn by_evenness(&'a self) -> Vec<Evenness<'a>> {
        let Some(main) = self.main_series() else { return Vec::new() };
        let standing = |series: &'a Series<'a>| {
            let arm = series.least_handicapped();
            let gaps = self.reported_sides().map(|side| arm.score(side));
            let gaps =
                gaps.map(|score| ((score.estimate - self.even_score()).abs(), score.half_width()));
            let (gap, reach) = gaps.max_by(|one, other| one.0.total_cmp(&other.0))?;
            let comparison =
                self.comparisons.iter().find(|of| of.series.first.arm == series.first.arm);
            let mut candidates =
                self.race.iter().flat_map(|race| &race.entrants).map(|of| &of.candidate);
            let candidate = candidates.find(|of| of.variant == series.first.variant);
            Some(Evenness { series, arm, comparison, candidate, gap, reach })
        };
        let seated = self.series.iter().filter(|of| of.first.players == main.first.players);
        let mut all = Vec::from_iter(seated.filter_map(standing));
        all.retain(|of| of.candidate.is_some() || !of.comparison.is_some_and(Comparison::is_inert));
        all.sort_by(|one, other| one.gap.total_cmp(&other.gap));
        all
    }

    /// After a race, the smallest change among those that cannot be told from the most even. It may be none at all.
    /// Games with invented components recommend nothing.
    pub(crate) fn smallest_remedy(&'a self) -> Option<Evenness<'a>> {
        let all = self.race.as_ref().filter(|_| !self.is_invented()).map(|_| self.by_evenness())?;
        let best = *all.first()?;
        let level = all
            .into_iter()
            .filter(|of| !best.surely_beats(of) && (best.is_uneven() || !of.is_uneven()));
        level.min_by_key(|of| of.candidate.map_or(0, |candidate| candidate.size))
    }
}
