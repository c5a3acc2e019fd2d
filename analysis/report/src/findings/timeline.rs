//! How the games of one arm run, from its tallies: the points by turn and by source, and the map.

use brink_kernel::timeline::{Map, Place, Standing};
use brink_kernel::{Description, Named, TallyInfo};
use brink_stats::{Interval, mean_of_sums};

use super::sums::{Query, Sums};
use super::{Counts, FEWEST, sort_descending};

pub(crate) struct TimelineStats<'a> {
    pub(crate) arm: &'a Counts<'a>,
    pub(crate) turns: Vec<Turn>,
    pub(crate) sources: Vec<VpSource<'a>>,
    /// The periods that enough games reached, each with the number that did.
    pub(crate) periods: Vec<(&'a Named, u64)>,
    /// Each place, with each side's share of the games in each of those periods.
    pub(crate) control: Vec<(&'a Place, Vec<Vec<f64>>)>,
}

/// The victory points after one turn, over the games that went on to the next turn.
pub(crate) struct Turn {
    /// The side that has these points. `None` if the sides share one track.
    pub(crate) side: Option<usize>,
    pub(crate) turn: i32,
    pub(crate) games: u64,
    pub(crate) mean: Interval,
    pub(crate) deviation: f64,
}

/// One source of victory points, such as the scoring of a region.
pub(crate) struct VpSource<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) item: Option<String>,
    /// The points that each side gains from this source in an average game.
    pub(crate) gains: Vec<f64>,
}

pub(super) fn of<'a>(game: &'a Description, arm: &'a Counts<'a>, sums: &Sums) -> TimelineStats<'a> {
    let timeline = &game.timeline;
    let tally = |id: &str| game.tallies.iter().find(|tally| tally.id == id);
    let turns = timeline.standing.iter().flat_map(|standing| turns(game, standing, sums)).collect();
    let sources = timeline.sources.as_deref().and_then(tally).map(|of| sources(game, of, sums));
    let (mut periods, mut control) = (Vec::new(), Vec::new());
    if let Some(map) = &timeline.map {
        for period in tally(&map.tally).iter().flat_map(|tally| &tally.periods) {
            let query = Query { period: Some(&period.id), ..Query::of(&map.tally) };
            let games = sums.count(query.measure(&map.games));
            periods.extend((games >= FEWEST).then_some((period, games)));
        }
        let places = map.regions.iter().flat_map(|region| &region.places);
        for place in places.filter(|_| !periods.is_empty()) {
            let shares = periods.iter().map(|&period| shares(game, map, place, period, sums));
            control.push((place, shares.collect()));
        }
    }
    TimelineStats { arm, turns, sources: sources.unwrap_or_default(), periods, control }
}

fn turns(game: &Description, standing: &Standing, sums: &Sums) -> Vec<Turn> {
    let after = |turn: i32, side: Option<usize>| {
        let query = Query::of(&standing.tally).turn(turn);
        let games = Some(sums.count(query.measure(&standing.games))).filter(|&n| n >= FEWEST)?;
        let query = Query { side: side.map(|side| game.sides[side].id.as_str()), ..query };
        let [sum, squares] =
            [&standing.sum, &standing.squares].map(|of| sums.sum(query.measure(of)) as f64);
        let deviation = ((squares - sum * sum / games as f64) / (games - 1) as f64).sqrt();
        Some(Turn { side, turn, games, mean: mean_of_sums(games, sum, squares)?, deviation })
    };
    let sides: Vec<_> =
        if standing.by_side { (0..game.sides.len()).map(Some).collect() } else { vec![None] };
    let of_turn = |turn| sides.iter().filter_map(move |&side| after(turn, side));
    (0..=u8::MAX.into()).flat_map(of_turn).collect()
}

fn sources<'a>(game: &Description, tally: &'a TallyInfo, sums: &Sums) -> Vec<VpSource<'a>> {
    let (mut all, games) = (Vec::new(), sums.games());
    for Named { id, name, .. } in tally.measures.iter().filter(|_| games >= FEWEST) {
        let first = all.len();
        for item in sums.items(&tally.id, id) {
            let query = Query { item, ..Query::of(&tally.id).measure(id) };
            let totals = game.sides.iter().map(|side| sums.sum(query.side(&side.id)));
            let gains = totals.map(|total| total as f64 / games as f64).collect();
            all.push(VpSource { id, name, item: item.map(str::to_owned), gains });
        }
        sort_descending(&mut all[first..], |source| source.gains.iter().sum());
    }
    all
}

/// The share of a period's games in which each side controlled `place`.
fn shares(
    game: &Description,
    map: &Map,
    place: &Place,
    (period, games): (&Named, u64),
    sums: &Sums,
) -> Vec<f64> {
    let query = Query::of(&map.tally).item(&place.id).measure(&map.controlled);
    let query = Query { period: Some(&period.id), ..query };
    let held = game.sides.iter().map(|side| sums.count(query.side(&side.id)));
    held.map(|held| held.min(games) as f64 / games as f64).collect()
}
