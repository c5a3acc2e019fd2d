//! Bradley-Terry ratings for the players of a two-sided game, allowing for the side and the handicap.
//!
//! The first side's log odds are its player's rating less the other's, plus a term for the side, plus one
//! for each unit of handicap. Everything is given in Elo points, of which 400 are odds of ten to one.

use std::collections::BTreeSet;
use std::f64::consts::LN_10;

use crate::logistic::{ArmSample, Bounds, Regression, Vector};
use crate::record::Record;

/// Elo points per unit of log odds.
pub(crate) const ELO: f64 = 400.0 / LN_10;

/// The games of one arm.
#[derive(Clone, Copy, Debug)]
pub struct MatchUp<'a> {
    /// The numbers of the players on the first side and on the second.
    pub players: [usize; 2],
    /// Positive for the first side.
    pub handicap: i64,
    /// Their results.
    pub record: &'a Record,
}

/// The ratings of players who have met, directly or through others.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// Two players or more, the strongest first.
    pub rungs: Vec<Rung>,
    /// Whether the top player surely leads every other player, and not only the runner-up.
    pub has_sure_leader: bool,
    /// The player rated 0: the one against whom the others are best measured.
    pub anchor: usize,
    /// The first side's advantage: at the handicap played or, if several were played, at no handicap.
    pub side: Bounds,
    /// What a unit of handicap is worth, where several were played.
    pub handicap: Option<Bounds>,
    /// The index of each [`MatchUp`] that was fitted, with the score that the fit predicts for its first side.
    pub fitted: Vec<(usize, f64)>,
}

/// One player's place on a [`Ladder`].
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    /// The player's number.
    pub player: usize,
    /// Its lead over the anchor.
    pub rating: Bounds,
    /// Its lead over the player on the next rung down, if there is one.
    pub lead: Option<Bounds>,
}

impl Ladder {
    /// A ladder for each group of players that `meetings` connect. All the meetings must share their rules and deals.
    pub fn all(meetings: &[MatchUp]) -> Vec<Ladder> {
        let mut groups: Vec<BTreeSet<usize>> = Vec::new();
        for meeting in meetings.iter().filter(|meeting| meeting.record.games() > 0) {
            let joined =
                groups.extract_if(.., |group| meeting.players.iter().any(|of| group.contains(of)));
            let joined = joined.flatten().chain(meeting.players).collect();
            groups.push(joined);
        }
        groups.retain(|group| group.len() > 1);
        groups.sort();
        groups.into_iter().map(|group| Ladder::fit(meetings, &Vec::from_iter(group))).collect()
    }

    /// The terms are a rating for each of `players`, then the side's, the handicap's, and a second for the side.
    fn fit(meetings: &[MatchUp], players: &[usize]) -> Ladder {
        let [side, handicap, second_side, terms] = std::array::from_fn(|nth| players.len() + nth);
        let seated = |(index, meeting): (usize, &MatchUp)| {
            let [first, second] = meeting.players.map(|player| players.binary_search(&player).ok());
            (meeting.record.games() > 0).then_some((index, first?, second?))
        };
        let own: Vec<_> = meetings.iter().enumerate().filter_map(seated).collect();
        let handicaps: BTreeSet<_> = own.iter().map(|&(at, ..)| meetings[at].handicap).collect();
        let varies = handicaps.len() > 1;
        // The rating of a player who takes only one seat rests on the side's term, which self-play measures directly.
        // Pairs who play both ways need no such term, and would bend it if a seat suited one of them. They get their own.
        let seatings: BTreeSet<_> = own.iter().map(|&(_, first, second)| (first, second)).collect();
        let is_returned = |&(first, second): &(usize, usize)| seatings.contains(&(second, first));
        let (firsts, seconds): (BTreeSet<_>, BTreeSet<_>) = seatings.iter().copied().unzip();
        let rests_on_self_play =
            firsts != seconds && seatings.iter().any(|(first, second)| first == second);
        let observation = |&(index, first, second): &(usize, usize, usize)| {
            let is_apart = rests_on_self_play && first != second && is_returned(&(first, second));
            let mut design = vec![(if is_apart { second_side } else { side }, 1.0)];
            if first != second {
                design.extend([(first, 1.0), (second, -1.0)]);
            }
            design.extend(varies.then_some((handicap, meetings[index].handicap as f64)));
            ArmSample::new(design, meetings[index].record.buckets(0))
        };
        let fit = Regression::fit(own.iter().map(observation).collect(), terms);

        let rotation =
            own.iter().map(|&(at, ..)| meetings[at].record.rotation()).max().unwrap_or_default();
        let without_each = fit.terms_without_each(rotation.count());
        let contrast = |plus: usize, minus: Option<usize>| {
            Vector::from_fn(terms, |at, _| f64::from(at == plus) - f64::from(Some(at) == minus))
        };
        let bounds = |plus, minus| match minus == Some(plus) {
            true => Bounds::ZERO,
            false => fit.bounds(&contrast(plus, minus), &without_each, rotation).times(ELO),
        };
        let mut order: Vec<usize> = (0..players.len()).collect();
        order.sort_by(|&a, &b| fit.terms[b].total_cmp(&fit.terms[a]));
        // The anchor is the player whose gaps to the others have the least total variance. Unbounded gaps are capped so
        // that they count alike, and the weaker player wins a tie.
        let uncertainty = |anchor: usize| -> u64 {
            let variance = |&other: &usize| fit.variance(&contrast(other, Some(anchor)));
            order.iter().map(|other| (variance(other).min(100.0) * 1e9).round() as u64).sum()
        };
        let anchor = order.iter().copied().rev().min_by_key(|&at| uncertainty(at)).unwrap_or(0);
        let rung = |(place, &at): (usize, &usize)| Rung {
            player: players[at],
            rating: bounds(at, Some(anchor)),
            lead: order.get(place + 1).map(|&next| bounds(at, Some(next))),
        };
        let scores = fit.arms.iter().map(|arm| arm.score(&fit.terms));
        let is_led =
            |&other: &usize| bounds(order[0], Some(other)).low.is_some_and(|low| low > 0.0);
        Ladder {
            has_sure_leader: order[1..].iter().all(is_led),
            rungs: order.iter().enumerate().map(rung).collect(),
            anchor: players[anchor],
            side: bounds(side, None),
            handicap: varies.then(|| bounds(handicap, None)),
            fitted: own.iter().map(|&(index, ..)| index).zip(scores).collect(),
        }
    }
}
