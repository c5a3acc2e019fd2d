//! What a league's games show, in sentences.

use brink_stats::{BestResponse, Verdict};

use super::beside::Beside;
use super::figures::{League, MARGIN, Rated};
use super::sections;
use crate::answers::{Answer, Remark};
use crate::words::{
    self, FIELD_IS_BEYOND, Unit, capitalised, count, counted, first_few, percent, quoted,
};

/// The most skipped rows that the warning names. A table has them all.
const MOST_SKIPPED: usize = 2;

pub(super) fn answer(league: &League, beside: Option<&Beside>) -> Answer {
    let (words, score) = (league.words, percent(league.balance()));
    let who =
        if league.between_equals.is_some() { "Between equal players" } else { "In these games" };
    let setting = match &league.by_handicap[..] {
        [] => String::new(),
        [only] if league.has_one_handicap() => {
            format!(" with {}", league.words.usual_handicap(only.handicap))
        }
        _ => " over all the games, whatever their handicap".to_owned(),
    };
    let finding = by_handicap(league).unwrap_or_else(|| match league.verdict() {
        Verdict::Helps => format!("{} is ahead.", capitalised(&words.the(0))),
        Verdict::Hurts => format!("{} is ahead.", capitalised(&words.the(1))),
        Verdict::NoEffect => format!("The game is even, to within {}.", words::points(MARGIN)),
        Verdict::TooFewGames | Verdict::Inert => {
            "These games cannot tell whether either side is ahead.".to_owned()
        }
    });
    let mut answer =
        Answer::new("balance", format!("{finding} {who}, {} wins {score}{setting}.", words.the(0)));
    answer.advice = league.fair_handicap.filter(|fair| fair.half_width() <= 1.0).map(|fair| {
        format!(
            "Draw sides by lot, and play with {}.",
            league.words.usual_handicap(fair.estimate.round() as i64)
        )
    });
    let chart =
        beside.map_or_else(|| sections::balance_chart(league), |beside| beside.chart(league));
    answer.shown_by(Some(chart), sections::small_table(league))
}

/// What the handicaps show, if the games had different ones: where equals are even, or that none was enough.
fn by_handicap(league: &League) -> Option<String> {
    let words = league.words;
    if let Some(fair) = league.fair_handicap {
        return Some(format!("The game is even at {}.", Unit::Handicap(words).with_range(fair)));
    }
    let all = Some(&league.by_handicap).filter(|_| !league.has_one_handicap())?;
    let ends = [(0, all.last()?), (1, all.first()?)];
    let (side, most) = ends.into_iter().find(|(side, _)| {
        let behind = [Verdict::Hurts, Verdict::Helps][*side];
        all.iter().all(|at| at.between_equals.is_some_and(|of| of.verdict(0.5, MARGIN) == behind))
    })?;
    Some(format!(
        "{} is behind even with {}, the best for it that was played.",
        capitalised(&words.the(side)),
        words.usual_handicap(most.handicap)
    ))
}

pub(super) fn trust(league: &League) -> String {
    let basis = match league.between_equals {
        Some(_) => format!(
            "As played, with unequal players, {} won {}.",
            league.words.the(0),
            Unit::Share.show(league.raw.estimate, 0)
        ),
        None => {
            "The table names no players, so this may only show which side the stronger ones took."
                .to_owned()
        }
    };
    let draws = Some(league.draws()).filter(|&draws| draws > 0);
    let draws = draws
        .map(|draws| format!(" A draw counts as half a win, and the table has {}.", count(draws)));
    let fixed = league.has_fixed_sides().then(|| {
        " No player has taken both sides, so no number of such games can tell the side from its players.".to_owned()
    });
    let needed = league.games_to_settle().map(|games| {
        format!(
            " To settle the overall balance to within {} would take about {} games.",
            words::points(MARGIN),
            words::roughly(games)
        )
    });
    basis + &String::from_iter([draws, fixed, needed].into_iter().flatten())
}

pub(super) fn notices(league: &League, beside: Option<&Beside>) -> Vec<String> {
    let skipped = &league.season.skipped;
    let rows = skipped.iter().map(|of| format!("{} ({})", sections::row_name(of), of.reason));
    let skipped = (!skipped.is_empty()).then(|| {
        let verb = if skipped.len() == 1 { "is" } else { "are" };
        format!(
            "{} {verb} not counted: {}.",
            counted(skipped.len() as u64, "row"),
            first_few(rows, MOST_SKIPPED)
        )
    });
    let unknown = Some(league.without_handicap() - league.season.slipped_handicaps as u64)
        .filter(|&games| games > 0 && !league.by_handicap.is_empty());
    let unknown = unknown.map(|games| {
        format!(
            "No handicap is known for {}. Such games count only in the overall figures. If they had none, give --played-at 0.",
            counted(games, "game")
        )
    });
    let of_table = skipped.into_iter().chain(league.season.doubts.iter().cloned()).chain(unknown);
    Vec::from_iter(of_table.chain(beside.and_then(|beside| beside.presumed).map(|at| {
        format!("The table gives no handicap, so the league is drawn at the usual {}. --played-at gives another.", league.words.usual_handicap(at))
    })))
}

pub(super) fn remarks(league: &League, beside: Option<&Beside>) -> Vec<Remark> {
    let words = league.words;
    let is_alone = |best: &&Rated| {
        league.players.get(1).is_some_and(|next| best.rating.estimate >= next.rating.estimate + 1.0)
    };
    let best = league.players.first().filter(is_alone).map(|best| {
        format!(
            "{} has the highest rating, of {}.",
            best.name,
            counted(league.players.len() as u64, "player")
        )
    });
    let all = league.endings.iter().flatten().sum::<u64>();
    let commonest = words
        .0
        .endings
        .iter()
        .zip(&league.endings)
        .max_by_key(|(_, games)| games.iter().sum::<u64>())
        .filter(|_| all > 0);
    let ending = commonest.map(|(ending, games)| {
        format!(
            "The commonest ending is {}, in {} of the {} games whose ending Brink knows.",
            quoted(&ending.name),
            count(games.iter().sum()),
            count(all)
        )
    });
    let length = league.mean_turn().map(|turn| {
        format!("On average a game ends on turn {}.", Unit::Plain.show(turn.estimate, 1))
    });
    let remarks = [
        ("bidding", beside.and_then(|beside| reply(league, beside))),
        ("balance", beside.and_then(|beside| bots(league, beside))),
        ("ratings", best),
        ("endings", ending),
        ("endings", length),
    ];
    remarks
        .into_iter()
        .filter_map(|(section, text)| Some(Remark { text: text?, section }))
        .collect()
}

fn reply(league: &League, beside: &Beside) -> Option<String> {
    beside.field.first()?;
    let Some(BestResponse { best, agreement, scores }) = &beside.reply else {
        return Some(format!(
            "The simulation cannot tell what to bid against this league. {FIELD_IS_BEYOND}"
        ));
    };
    let &(_, score) = scores.iter().find(|(bid, _)| bid == best)?;
    let hedge = if agreement.is_sure() { "" } else { "the best guess is to " };
    let bid = beside.findings.words().bid(*best);
    let differs = league.by_handicap.iter().any(|of| {
        let bots = beside.series.arms.iter().find(|arm| arm.handicap_for(0) == of.handicap);
        bots.is_some_and(|bots| {
            of.between_equals
                .unwrap_or(of.raw)
                .differs_from(bots.score(0), league.by_handicap.len())
        })
    });
    let caution = if differs {
        " The league's own results differ from the bots', so that bid may not suit its players."
    } else {
        ""
    };
    Some(format!(
        "Against the league's winning bids, {hedge}bid {bid} in a sealed auction: a bot then wins {}.{caution}",
        percent(score)
    ))
}

/// The bots' score at the league's commonest handicap.
fn bots(league: &League, beside: &Beside) -> Option<String> {
    let usual = league
        .by_handicap
        .iter()
        .max_by_key(|of| of.games)
        .map(|of| of.handicap)
        .or(beside.presumed)?;
    let arm = beside.series.arms.iter().find(|arm| arm.handicap_for(0) == usual)?;
    let (handicap, side) = (league.words.usual_handicap(usual), league.words.the(0));
    Some(format!("With {handicap}, {side} wins {} of the bots' games.", percent(arm.score(0))))
}
