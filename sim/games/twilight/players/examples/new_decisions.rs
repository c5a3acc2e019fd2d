//! Measures how well the adapted player spends re-roll tokens, takes a mulligan and drafts.
//!
//! `cargo run --release -p brink-twilight-players --example new_decisions -- [GAMES [SEED [RULE]]]`
//!
//! Each script is the adapted player with one fixed way to make that decision. It meets the adapted player from each
//! seat in turn, so an equal script scores 50%.

use brink_input::Node;
use brink_kernel::{Policy, Stream, Winner, of_deal, play};
use brink_twilight::{CardPurpose, Choice, Choices, Decision, Rules, Side, View};
use brink_twilight_players::{Pilot, Player, Profile, adapted_fits};
use rayon::prelude::*;

/// The most games that a pilot takes in a study.
const BUDGET: u64 = 10_000;

/// The answer of a script, where it has one.
type Habit = fn(View, &Choices) -> Option<Choice>;

const RULES: [(&str, &[(&str, Habit)]); 3] = [
    (
        "rerolls = { us = 2, ussr = 2 }",
        &[
            ("always", |view, legal| option(view, legal, "reroll")),
            ("never", |view, legal| option(view, legal, "keep")),
            ("only a 1 in a coup", reroll_a_one),
        ],
    ),
    (
        "mulligan = 'both'",
        &[
            ("always", |view, legal| option(view, legal, "mulligan")),
            ("never", |view, legal| option(view, legal, "keep")),
        ],
    ),
    (
        "draft = true",
        &[
            ("highest ops", |view, legal| draft(view, legal, 0)),
            ("highest ops, less 2 for the foe's event", |view, legal| draft(view, legal, 2)),
        ],
    ),
];

fn option(view: View, legal: &Choices, name: &str) -> Option<Choice> {
    let is_offered = matches!(view.decision(), Decision::Option(..));
    view.rules()
        .read_move(&format!("option {name}"))
        .filter(|&choice| is_offered && legal.contains(choice))
}

fn reroll_a_one(view: View, legal: &Choices) -> Option<Choice> {
    let reroll = option(view, legal, "reroll")?;
    let open = view.determinize(&mut Stream::new(0)).open_roll()?;
    let is_coup = open.roll().die() == brink_twilight::Die::Coup;
    if is_coup && open.face(view.side()) == Some(1) {
        Some(reroll)
    } else {
        option(view, legal, "keep")
    }
}

fn draft(view: View, legal: &Choices, cost_of_event: i32) -> Option<Choice> {
    let Decision::Card(side, CardPurpose::Draft) = view.decision() else { return None };
    let ops = |choice: &Choice| {
        let card = view.rules().card(choice.card()?);
        Some(card.ops - cost_of_event * i32::from(card.side == Some(side.foe())))
    };
    legal.iter().max_by_key(ops)
}

#[derive(Clone)]
struct Script(Player, Habit);

impl Policy<Rules> for Script {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        self.1(view, legal).unwrap_or_else(|| self.0.choose(view, legal, stream))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let (games, seed) = (*numbers.first().unwrap_or(&4_000), *numbers.get(1).unwrap_or(&1));
    for (_, (changes, scripts)) in
        (0..).zip(RULES).filter(|of| numbers.get(2).is_none_or(|&only| only == of.0))
    {
        let rules = Rules::with_changes(&Node::parse("rules", changes)?)?;
        let [own, published] = [&rules, &Rules::official()].map(Profile::of);
        let learned = Pilot::new(&rules, &own, &published, None)
            .map(|pilot| pilot.run(None, seed, BUDGET, &mut |_| {}));
        let learned = learned.unwrap_or_default();
        let fits = adapted_fits(&learned, &own, &published);
        println!("{changes}, after a pilot of {} games", learned.games);

        let rules = rules.with_handicap(Side::Us, 2);
        let fits = Vec::from_iter(
            fits.iter().filter_map(|fit| Player::with_weights("standard", &rules, fit)),
        );
        for &(name, habit) in scripts {
            let score = |deal: u64, seat: usize| {
                let players = [0, 1].map(|at| {
                    Script(
                        of_deal(&fits, deal).clone(),
                        if at == seat { habit } else { |_, _| None },
                    )
                });
                match play(&rules, &players, seed, deal, &mut ())
                    .expect("the game ends")
                    .outcome
                    .winner
                {
                    Winner::Side(side) => f64::from(usize::from(side) == seat),
                    Winner::Draw => 0.5,
                }
            };
            let scores: Vec<f64> = (0..games / 2)
                .into_par_iter()
                .map(|deal| 50.0 * (score(deal, 0) + score(deal, 1)))
                .collect();
            let mean = scores.iter().sum::<f64>() / scores.len() as f64;
            let error = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt()
                / scores.len() as f64;
            println!("  {name}: the script scores {mean:.1}% (±{:.1})", 1.96 * error);
        }
    }
    Ok(())
}
