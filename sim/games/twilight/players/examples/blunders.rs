//! Counts the games that a player loses at once, in a round that it could have played safely.
//!
//! `cargo run --release -p brink-twilight-players --example blunders -- PLAYER GAMES [FIRST_DEAL]`.
//! The games are self-play at US +2 under seed 1, so a study of the same can show any of them.

#[path = "blunders/search.rs"]
mod search;
#[path = "blunders/watch.rs"]
mod watch;

use std::collections::BTreeMap;
use std::process::ExitCode;

use brink_input::{Diagnostic, parse_count};
use brink_kernel::play;
use brink_twilight::{Ending, Rules, Side};
use brink_twilight_players::Player;
use rayon::prelude::*;

use crate::search::{Verdict, search};
use crate::watch::{Round, Watch};

/// How many deals are listed of each kind.
const LISTED: usize = 12;

struct Loss {
    deal: u64,
    round: Round,
    ending: Ending,
    verdict: Verdict,
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let counts: Option<Vec<u64>> = arguments.iter().skip(1).map(|text| parse_count(text)).collect();
    let (games, first) = match counts.as_deref() {
        Some(&[games @ 1..=u64::MAX]) => (games, 0),
        Some(&[games @ 1..=u64::MAX, first]) if first.checked_add(games).is_some() => {
            (games, first)
        }
        _ => {
            eprintln!("usage: blunders PLAYER GAMES [FIRST_DEAL], with at least one game");
            return ExitCode::from(2);
        }
    };
    let rules = Rules::official().with_handicap(Side::Us, 2);
    let Some(player) = Player::named(&arguments[0], &rules) else {
        eprintln!(
            "{}",
            Diagnostic::unknown("player", &arguments[0], Player::NAMES.iter().copied())
        );
        return ExitCode::from(2);
    };
    let players = [player.clone(), player];
    let deals = (first..first + games).into_par_iter();
    match deals.filter_map(|deal| judge(&rules, &players, deal).transpose()).collect() {
        Ok::<Vec<Loss>, String>(losses) => {
            print(&rules, games, &losses);
            ExitCode::SUCCESS
        }
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}

fn judge(rules: &Rules, players: &[Player], deal: u64) -> Result<Option<Loss>, String> {
    let mut watch = Watch::default();
    play(rules, players, 1, deal, &mut watch).map_err(|why| format!("deal {deal}: {why}"))?;
    Ok(watch.loss.map(|(round, ending)| Loss {
        deal,
        round,
        ending,
        verdict: search(rules, &round.start, round.side),
    }))
}

fn print(rules: &Rules, games: u64, losses: &[Loss]) {
    let judged = |test: fn(Verdict) -> bool| -> Vec<&Loss> {
        losses.iter().filter(|loss| test(loss.verdict)).collect()
    };
    let blunders = judged(|verdict| matches!(verdict, Verdict::Safe(_)));
    let forced = judged(|verdict| verdict == Verdict::Forced);
    let undecided = judged(|verdict| verdict == Verdict::Undecided);
    println!("{games} games, of which {} were lost in the loser's own round", losses.len());
    for (kind, losses) in
        [("blunders", blunders), ("with no safe move", forced), ("undecided", undecided)]
    {
        let share = brink_stats::wilson(losses.len() as f64, games).expect("there are games");
        let [share, low, high] = [share.estimate, share.low, share.high].map(|it| 100.0 * it);
        println!("\n{} {kind}: {share:.2}% of games ({low:.2}% to {high:.2}%)", losses.len());
        print_causes(rules, &losses);
        losses.iter().take(LISTED).for_each(|loss| print_deal(rules, loss));
    }
}

fn card_played<'a>(rules: &'a Rules, loss: &Loss) -> &'a str {
    loss.round.card.map_or("no card", |card| &rules.card(card).id)
}

fn print_causes(rules: &Rules, losses: &[&Loss]) {
    let mut endings: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
    for loss in losses {
        let cards = endings.entry(loss.ending.id()).or_default();
        *cards.entry(card_played(rules, loss)).or_default() += 1;
    }
    for (ending, cards) in endings {
        let total: usize = cards.values().sum();
        let mut cards: Vec<_> = cards.into_iter().collect();
        cards.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let cards: Vec<_> = cards.iter().map(|(card, count)| format!("{card} {count}")).collect();
        println!("{total:>6}  {ending}: {}", cards.join(", "));
    }
}

fn print_deal(rules: &Rules, loss: &Loss) {
    let Round { side, start, .. } = &loss.round;
    let instead = match loss.verdict {
        Verdict::Safe(choice) => format!("; `{}` was a way out", rules.notation(choice)),
        _ => String::new(),
    };
    let (deal, turn, round, card) =
        (loss.deal, start.turn(), start.round(), card_played(rules, loss));
    println!("        deal {deal}, turn {turn}, round {round}: the {side} played {card}{instead}");
}
