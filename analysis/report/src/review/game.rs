//! The page of one real game.

use brink_kernel::Winner;
use brink_study::review::{Fault, Judgement, Review, ReviewedPlay, Round};
use serde_json::json;

use super::{
    GLOSSARY, ReviewedLog, TOP, TRUST, Tally, Viewer, best, fault_name, for_side, place_in_game,
    played,
};
use crate::answers::{Answer, Remark};
use crate::chart::{ChanceChart, ChancePoint, Chart};
use crate::document::Document;
use crate::findings::sort_descending;
use crate::sections::Section;
use crate::summary;
use crate::table::{Builder, Link, Table};
use crate::words::{Unit, Words, capitalised, counted, quoted};

/// A round that moves the chances this much is a turning point. The page has only the largest few.
const TURNING: f64 = 0.08;
const MOST_TURNING: usize = 5;

/// The most of each side's mistakes that the page sets out. The table of every round has the rest.
const MOST_MISTAKES: usize = 6;

/// A round, with its place in the game's list.
type Numbered<'a> = (usize, &'a Round);

pub(super) fn document(words: Words, log: &ReviewedLog) -> Document {
    let review = &log.review;
    let turning = turning_points(review);
    let swing = turning.first().map(|&((at, round), change)| {
        let (side, size) =
            (words.the(usize::from(change < 0.0)), Unit::Points.show(change.abs(), 0));
        let cause = cause(words, phase(review, at), change)
            .map_or(String::new(), |cause| format!(", mostly from {cause}"));
        format!(
            " The largest swing came in {}: {size} points to {side}{cause}.",
            place_in_game(round)
        )
    });
    let tallies = [0, 1].map(|side| {
        let mut tally = Tally::default();
        tally.add(review, side);
        tally
    });
    let answer = Answer::new("sides", result(words, review) + &swing.unwrap_or_default());
    let notices = review.disagreement.iter().map(|(line, reason)| {
        format!(
            "The review stops before line {line} of the log, which cannot be replayed: {reason}."
        )
    });
    let mut sections = vec![
        Section::new("sides", "Play and luck", "")
            .table(sides_table(words, review, &tallies))
            .opened(),
    ];
    sections.extend([0, 1].into_iter().filter_map(|side| mistakes(words, review, side)));
    sections.extend((!turning.is_empty()).then(|| turning_section(words, review, &turning)));
    sections.push(every_round(words, review));
    Document {
        title: format!("{} against {}", player(words, review, 0), player(words, review, 1)),
        scope: format!(
            "A real game of {}, under {}, as a bot judges it.",
            words.0.name, review.rules
        ),
        notices: notices.collect(),
        answer: answer.shown_by(Some(chart(words, review)), sides_table(words, review, &tallies)),
        trust: TRUST.to_owned(),
        remarks: Vec::from_iter(
            [0, 1]
                .map(|side| worst_play(words, review, side))
                .into_iter()
                .chain([luck(words, &tallies[0])]),
        ),
        exact: None,
        viewer: Viewer::of(words, log),
        glossary: GLOSSARY,
        sections,
        origin: format!("Brink {} reviewed {}.", env!("CARGO_PKG_VERSION"), log.file),
        summary: json!({ "format": summary::FORMAT, "game": words.0.id, "reviews": [log.to_json(words.0)] }),
        failed_games: 0,
    }
}

/// Like "Ann (US)", or "the US".
fn player(words: Words, review: &Review, side: usize) -> String {
    review.players[side]
        .as_ref()
        .map_or_else(|| words.the(side), |name| format!("{name} ({})", words.side(side)))
}

/// A sentence on how the game ended, or on how it stands where the log stops.
pub(super) fn result(words: Words, review: &Review) -> String {
    let (turn, chance) =
        review.rounds.last().map_or((1, review.start), |last| (last.turn.max(1), last.chance));
    let how = review
        .ending
        .map_or(String::new(), |ending| format!(", by {}", quoted(&words.0.endings[ending].name)));
    match review.winner {
        Some(Winner::Side(side)) => {
            format!("{} won on turn {turn}{how}.", capitalised(&words.the(side.into())))
        }
        Some(Winner::Draw) => format!("The game was drawn on turn {turn}{how}."),
        None => {
            let leader = usize::from(chance < 0.5);
            let chance = Some(chance.max(1.0 - chance))
                .filter(|&of| of < 0.99)
                .map_or("over 99%".to_owned(), |of| Unit::Share.show(of, 0));
            format!(
                "The review ends on turn {turn}, where the chance of {} is {chance}.",
                words.the(leader)
            )
        }
    }
}

/// The rounds that moved the chances most, each with its change, the largest first. A turn's two headlines count as one
/// swing, which is listed under the second, and so do the two set-ups.
fn turning_points(review: &Review) -> Vec<(Numbered<'_>, f64)> {
    let (rounds, mut before) = (Vec::from_iter(review.rounds.iter().enumerate()), review.start);
    let phases = rounds.chunk_by(|(_, one), (_, next)| are_one_phase(one, next));
    let mut all = Vec::from_iter(phases.map(|phase| {
        let last = phase[phase.len() - 1];
        (last, last.1.chance - std::mem::replace(&mut before, last.1.chance))
    }));
    sort_descending(&mut all, |(_, change)| change.abs());
    all.into_iter().filter(|(_, change)| change.abs() >= TURNING).take(MOST_TURNING).collect()
}

/// Whether two rounds in a row are a turn's two headlines, or the two set-ups.
fn are_one_phase(one: &Round, next: &Round) -> bool {
    (one.turn, one.round, next.round) == (next.turn, 0, 0)
}

/// The rounds of the swing that is listed under the round `at` this index.
fn phase(review: &Review, at: usize) -> &[Round] {
    review.rounds[..=at].chunk_by(are_one_phase).next_back().unwrap_or_default()
}

/// What did most to make the `change` in a `phase`, if luck or a mistake explains half of it.
fn cause(words: Words, phase: &[Round], change: f64) -> Option<String> {
    let (loser, round) = (usize::from(change > 0.0), phase.last()?);
    let plays = phase.iter().flat_map(|round| &round.plays);
    let faults = plays.filter(|of| of.side == loser).filter_map(|of| of.judgement.as_ref());
    let lost = faults.filter(|of| of.fault().is_some()).map(|of| of.loss.estimate).sum();
    let causes = [
        (round.dice * change.signum(), "the dice".to_owned()),
        (round.cards * change.signum(), "the cards".to_owned()),
        (lost, format!("a mistake by {}", words.the(loser))),
    ];
    let (size, cause) = causes.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))?;
    (size >= change.abs() / 2.0).then_some(cause)
}

/// The mistakes of `side`, the worst first.
fn faults(review: &Review, side: usize) -> Vec<(Numbered<'_>, &ReviewedPlay, &Judgement)> {
    let plays = review
        .rounds
        .iter()
        .enumerate()
        .flat_map(|round| round.1.plays.iter().map(move |play| (round, play)));
    let judged = plays
        .filter(|of| of.1.side == side)
        .filter_map(|(round, play)| Some((round, play, play.judgement.as_ref()?)));
    let mut all = Vec::from_iter(judged.filter(|of| of.2.fault().is_some()));
    sort_descending(&mut all, |of| of.2.loss.estimate);
    all
}

fn worst_play(words: Words, review: &Review, side: usize) -> Remark {
    let text = match &faults(review, side)[..] {
        [] => format!("The bot finds no clear mistake by {}.", words.the(side)),
        all @ [((_, round), play, judgement), ..] => format!(
            "The bot finds {} by {}. The worst lost {} points, in {}: “{}”. It prefers “{}”.",
            counts(all.iter().filter_map(|of| of.2.fault())),
            words.the(side),
            Unit::Points.show(judgement.loss.estimate, 0),
            place_in_game(round),
            play.played.words,
            judgement.best.words,
        ),
    };
    Remark { text, section: SECTION_IDS[side] }
}

/// Like "3 mistakes and 1 blunder".
fn counts(faults: impl Iterator<Item = Fault> + Clone) -> String {
    let count = |(fault, noun)| {
        let count = faults.clone().filter(|&of| of == fault).count() as u64;
        (count > 0).then(|| counted(count, noun))
    };
    Vec::from_iter(
        [(Fault::Mistake, "mistake"), (Fault::Blunder, "blunder")].into_iter().filter_map(count),
    )
    .join(" and ")
}

const SECTION_IDS: [&str; 2] = ["mistakes-1", "mistakes-2"];

fn luck(words: Words, first: &Tally) -> Remark {
    let gift = |luck: f64| {
        format!(
            "{} {} points",
            words.the(usize::from(luck < 0.0)),
            Unit::Points.show(luck.abs(), 0)
        )
    };
    Remark {
        text: format!(
            "In all, the dice gave {}, and the cards gave {}.",
            gift(first.dice),
            gift(first.cards)
        ),
        section: "sides",
    }
}

fn chart(words: Words, review: &Review) -> Chart {
    let point = |round: &Round| {
        let faulty = round
            .plays
            .iter()
            .find(|of| of.judgement.as_ref().and_then(Judgement::fault).is_some());
        let (place, chance) =
            (capitalised(&place_in_game(round)), Unit::Share.show(round.chance, 0));
        let tip =
            format!("{place}, {}: {}. Then {chance}", words.side(round.side), played(round).words);
        ChancePoint {
            turn: round.turn,
            chance: round.chance,
            mistake: faulty.map(|of| of.side),
            tip,
        }
    };
    let start = ChancePoint {
        turn: 0,
        chance: review.start,
        mistake: None,
        tip: "Before the deal".to_owned(),
    };
    let sides = [0, 1].map(|side| (words.side(side).to_owned(), words.colour(side)));
    let plot = ChanceChart {
        sides,
        points: [start].into_iter().chain(review.rounds.iter().map(point)).collect(),
    };
    Chart::new(
        format!("The chance that {} wins", words.the(0)),
        "as a bot sees it, with both hands".to_owned(),
        plot,
    )
}

fn sides_table(words: Words, review: &Review, tallies: &[Tally; 2]) -> Table {
    let table = Table::of(
        "sides",
        "Each side's mistakes, the points that they lost, and its luck in points",
        [0, 1],
    );
    with_tally(
        table.text("Player", |side| capitalised(&player(words, review, side))),
        |side| tallies[side],
        |_| 1.0,
    )
    .done()
}

/// Adds the columns of each row's tally. What is lost, and the luck, are shared among its `games`.
pub(super) fn with_tally<T: Copy>(
    table: Builder<T>,
    tally: impl Fn(T) -> Tally,
    games: impl Fn(T) -> f64,
) -> Builder<T> {
    table
        .count("Mistakes", |row| tally(row).mistakes)
        .count("Blunders", |row| tally(row).blunders)
        .rounded("Points lost", (Unit::Points, 0), |row| tally(row).lost / games(row))
        .rounded(&format!("In top {TOP}"), (Unit::Share, 0), |row| {
            (tally(row).judged > 0).then(|| tally(row).top as f64 / tally(row).judged as f64)
        })
        .rounded("Dice", (Unit::Change, 0), |row| tally(row).dice / games(row))
        .rounded("Cards", (Unit::Change, 0), |row| tally(row).cards / games(row))
}

/// Adds a column that names each row's round, and leads to it on the map.
fn with_round<'a, T: Copy>(table: Builder<T>, round: impl Fn(T) -> Numbered<'a>) -> Builder<T> {
    let link = |row| Link { address: "#viewer".to_owned(), frame: Some(round(row).0) };
    table.text("When", |row| capitalised(&place_in_game(round(row).1))).linked(link)
}

fn mistakes(words: Words, review: &Review, side: usize) -> Option<Section> {
    let all = Some(faults(review, side)).filter(|all| !all.is_empty())?;
    let table =
        Table::of(SECTION_IDS[side], "The worst first", all.into_iter().take(MOST_MISTAKES));
    let table = with_round(table, |of| of.0)
        .text("Played", |of| &of.1.played.words)
        .text("The bot prefers", |of| &of.2.best.words)
        .interval("Points lost", Unit::Points, |of| of.2.loss);
    let heading = format!("{}'s worst plays", capitalised(&words.the(side)));
    Some(Section::new(SECTION_IDS[side], heading, "").table(table.done()).opened())
}

fn turning_section(words: Words, review: &Review, turning: &[(Numbered, f64)]) -> Section {
    let mut rows = turning.to_vec();
    rows.sort_by_key(|((at, _), _)| *at);
    let table =
        with_round(Table::of("turning-points", "The largest swings, in order", rows), |of| of.0)
            .text("Played", |((at, _), _)| {
                Vec::from_iter(
                    phase(review, at)
                        .iter()
                        .map(|of| format!("{}: {}.", words.side(of.side), played(of).words)),
                )
                .join(" ")
            })
            .text("Mostly from", |((at, _), change)| {
                cause(words, phase(review, at), change).unwrap_or("no single cause".to_owned())
            })
            .rounded(&format!("Points for {}", words.the(0)), (Unit::Change, 0), |(_, change)| {
                change
            })
            .rounded("Its chance then", (Unit::Share, 0), |((_, round), _)| round.chance);
    Section::new("turning-points", "Turning points", "").table(table.done()).opened()
}

fn every_round(words: Words, review: &Review) -> Section {
    let judged =
        |round: &Round| Vec::from_iter(round.own_plays().filter_map(|of| of.judgement.clone()));
    let table =
        with_round(Table::of("rounds", "Every round", review.rounds.iter().enumerate()), |of| of)
            .text("Side", |(_, round)| words.side(round.side))
            .text("Played", |(_, round)| played(round).words)
            .text("The bot prefers", |(_, round)| {
                Some(best(round)).filter(|best| *best != played(round)).unwrap_or_default().words
            })
            .rounded("Points lost", (Unit::Points, 0), |(_, round)| {
                judged(round).iter().map(|of| of.loss.estimate).sum::<f64>()
            })
            .text("Verdict", |(_, round)| {
                judged(round).iter().filter_map(Judgement::fault).max().map_or("", fault_name)
            })
            .rounded("Luck", (Unit::Change, 0), |(_, round)| {
                for_side(round.dice + round.cards, round.side)
            })
            .rounded(&format!("{} chance", words.side(0)), (Unit::Share, 0), |(_, round)| {
                round.chance
            });
    let introduction = "A loss of a point or two is within the bot's own error. Points lost go by what the player could see, \
                        and the chance by both hands, so a risky play can still raise the chance. The luck is that of the side whose round it is.";
    Section::new("rounds", "Every round", introduction)
        .table(Table { is_open: Some(true), ..table.done() })
}
