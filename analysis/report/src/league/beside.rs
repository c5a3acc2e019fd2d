//! A league, set against a simulation.

use brink_stats::{AuctionModel, BestResponse, Bid};

use super::figures::League;
use crate::chart::{Axis, Chart, CurveChart, INK, PEOPLE, ScoreCurve};
use crate::findings::{Findings, Series};

pub(super) struct Beside<'a> {
    pub(super) findings: &'a Findings<'a>,
    pub(super) series: &'a Series<'a>,
    /// The handicap at which the league is drawn, if its table gives none: the one that people usually play.
    pub(super) presumed: Option<i64>,
    /// The league's winning bids with their shares, if it has several, and the best reply to them.
    pub(super) field: Vec<(Bid, f64)>,
    pub(super) reply: Option<BestResponse>,
}

impl<'a> Beside<'a> {
    /// The error says why `findings` will not do.
    pub(super) fn of(
        league: &League,
        findings: &'a Findings<'a>,
    ) -> Result<Beside<'a>, &'static str> {
        if findings.run.game.id != league.words.0.id {
            return Err("it is of another game");
        }
        let series = findings.main_series().filter(|main| findings.rivals(main.first).is_none());
        let series = series.ok_or("it has no games of a bot against itself")?;
        if series.first.handicap_unit.is_some() {
            return Err("its handicaps are in another unit");
        }
        let people = findings.run.game.reference.as_ref().filter(|_| league.by_handicap.is_empty());
        let presumed = people.map(|of| of.handicap_for(findings.side_id(0)));
        let curve = series.curve().filter(|_| series.best_whole.is_some());
        let model = curve.as_ref().and_then(|curve| AuctionModel::new(curve, curve));
        // A handicap for one side is the price of the other. A game with none is taken as a bid of 0 for the favoured side.
        let (favoured, all) = (
            model.as_ref().map_or(1, AuctionModel::favoured_side),
            league.by_handicap.iter().map(|of| of.games).sum::<u64>(),
        );
        let field = league.by_handicap.iter().filter(|_| league.by_handicap.len() > 1).map(|of| {
            let side = if of.handicap == 0 { favoured } else { usize::from(of.handicap > 0) };
            (Bid { side, amount: of.handicap.unsigned_abs() as u32 }, of.games as f64 / all as f64)
        });
        let field = Vec::from_iter(field);
        let reply = model.filter(|_| !field.is_empty()).and_then(|model| model.reply(0, &field));
        Ok(Beside { findings, series, presumed, field, reply })
    }

    pub(super) fn chart(&self, league: &League) -> Chart {
        let words = league.words;
        let mut arms = Vec::from_iter(
            self.series
                .arms
                .iter()
                .map(|arm| (arm.handicap_for(0), arm.score(0), words.handicap(arm))),
        );
        arms.sort_by_key(|&(handicap, ..)| handicap);
        let own =
            league.by_handicap.iter().map(|of| (of.handicap, of.between_equals.unwrap_or(of.raw)));
        let own = own
            .chain(self.presumed.map(|at| (at, league.balance())))
            .map(|(at, score)| (at, score, league.words.usual_handicap(at)));
        let name = if league.between_equals.is_some() {
            "the league, between equal players"
        } else {
            "the league"
        };
        let curves = vec![
            ScoreCurve { legend: ("simulated bots".to_owned(), INK), points: arms },
            ScoreCurve { legend: (name.to_owned(), PEOPLE), points: own.collect() },
        ];
        let ends = words.ends(|side| format!("{} for {side}", words.0.handicap_unit));
        let axis = ends.map_or(Axis::Number("handicap".to_owned()), Axis::Handicap);
        let plot = CurveChart { curves, even: 0.5, axis, crossing: None, people: None };
        Chart::new(
            format!("{}, by handicap", words.how_often_wins()),
            words.series_setting(self.series.first),
            plot,
        )
    }
}
