//! How the games of one arm run, from its tallies: the points by turn and by source, and the map.

use brink_kernel::timeline::{Map, Place, Standing};
use brink_kernel::{Description, Named, TallyInfo};
use brink_stats::{Interval, mean_of_sums};

use super::people::FEWEST;
use super::sums::{Query, Sums};

pub(crate) struct TimelineStats<'a> {
    /// An index into the run's arms.
    pub(crate) arm: usize,
    pub(crate) turns: Vec<Turn>,
    pub(crate) sources: Vec<Source<'a>>,
    /// The periods that enough games reached, each with the number that did.
    pub(crate) periods: Vec<(&'a Named, u64)>,
    /// Each place, with each side's share of the games in each of those periods.
    pub(crate) control: Vec<(&'a Place, Vec<Vec<f64>>)>,
}

/// The points after one turn, in the games that went on.
pub(crate) struct Turn {
    /// Whose they are, where each side has its own.
    pub(crate) side: Option<usize>,
    pub(crate) turn: i32,
    pub(crate) games: u64,
    pub(crate) mean: Interval,
    pub(crate) deviation: f64,
}

pub(crate) struct Source<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) item: Option<String>,
    /// Each side's points from it in an average game.
    pub(crate) gains: Vec<f64>,
}

pub(super) fn of<'a>(game: &'a Description, arm: usize, sums: &Sums) -> TimelineStats<'a> {
    let (timeline, tally) =
        (&game.timeline, |id: &str| game.tallies.iter().find(|tally| tally.id == id));
    let periods =
        timeline.map.as_ref().and_then(|map| Some(periods(map, tally(&map.tally)?, sums)));
    let periods = periods.unwrap_or_default();
    let control = timeline.map.iter().filter(|_| !periods.is_empty());
    TimelineStats {
        arm,
        turns: timeline.standing.iter().flat_map(|standing| turns(game, standing, sums)).collect(),
        sources: timeline
            .sources
            .as_deref()
            .and_then(tally)
            .map(|of| sources(game, of, sums))
            .unwrap_or_default(),
        control: control.flat_map(|map| self::control(game, map, &periods, sums)).collect(),
        periods,
    }
}

fn turns(game: &Description, standing: &Standing, sums: &Sums) -> Vec<Turn> {
    let turn = |turn: i32, side: Option<usize>| {
        let query = |measure| Query {
            tally: &standing.tally,
            turn: Some(turn),
            measure: Some(measure),
            ..Query::default()
        };
        let games = Some(sums.count(query(&standing.games))).filter(|&games| games >= FEWEST)?;
        let [sum, squares] = [&standing.sum, &standing.squares].map(|of| {
            sums.sum(Query { side: side.map(|side| game.sides[side].id.as_str()), ..query(of) })
                as f64
        });
        let variance = (squares - sum * sum / games as f64) / (games - 1) as f64;
        Some(Turn {
            side,
            turn,
            games,
            mean: mean_of_sums(games, sum, squares)?,
            deviation: variance.sqrt(),
        })
    };
    let sides: Vec<_> =
        if standing.by_side { (0..game.sides.len()).map(Some).collect() } else { vec![None] };
    (0..=u8::MAX.into())
        .flat_map(|at| sides.iter().filter_map(move |&side| turn(at, side)))
        .collect()
}

fn sources<'a>(game: &Description, tally: &'a TallyInfo, sums: &Sums) -> Vec<Source<'a>> {
    let (mut all, games) = (Vec::new(), sums.games());
    for measure in tally.measures.iter().filter(|_| games >= FEWEST) {
        let first = all.len();
        for item in sums.items(&tally.id, &measure.id) {
            let query =
                Query { tally: &tally.id, item, measure: Some(&measure.id), ..Query::default() };
            let gain =
                |side: &str| sums.sum(Query { side: Some(side), ..query }) as f64 / games as f64;
            let gains = game.sides.iter().map(|side| gain(&side.id)).collect();
            all.push(Source {
                id: &measure.id,
                name: &measure.name,
                item: item.map(str::to_owned),
                gains,
            });
        }
        let total = |source: &Source| source.gains.iter().sum::<f64>();
        all[first..].sort_by(|a, b| total(b).total_cmp(&total(a)));
    }
    all
}

fn periods<'a>(map: &Map, tally: &'a TallyInfo, sums: &Sums) -> Vec<(&'a Named, u64)> {
    let query = Query { tally: &map.tally, measure: Some(&map.games), ..Query::default() };
    let periods =
        tally.periods.iter().map(|of| (of, sums.count(Query { period: Some(&of.id), ..query })));
    periods.filter(|&(_, games)| games >= FEWEST).collect()
}

fn control<'a>(
    game: &Description,
    map: &'a Map,
    periods: &[(&Named, u64)],
    sums: &Sums,
) -> Vec<(&'a Place, Vec<Vec<f64>>)> {
    let shares = |place: &Place, &(period, games): &(&Named, u64)| {
        let (item, period) = (Some(place.id.as_str()), Some(period.id.as_str()));
        let query = Query {
            tally: &map.tally,
            item,
            period,
            measure: Some(&map.controlled),
            ..Query::default()
        };
        let held =
            game.sides.iter().map(|side| sums.count(Query { side: Some(&side.id), ..query }));
        held.map(|held| held.min(games) as f64 / games as f64).collect()
    };
    let places = map.regions.iter().flat_map(|region| &region.places);
    places
        .map(|place| (place, periods.iter().map(|period| shares(place, period)).collect()))
        .collect()
}
