//! How much a study's scripts gain over the adapted player, by always or never playing a card's event.

use std::sync::Arc;

use brink_input::Node;
use brink_kernel::{Adaptation, Observer, Winner, play};
use brink_twilight::{Card, Choice, Rules, Side, State};
use brink_twilight_players::{Pilot, Player, Profile, Script, Scripted, Weights};
use rayon::prelude::*;

/// A study's default.
pub(crate) const BUDGET: u64 = 10_000;

/// The rules with these `changes` at US +2, with the weights that a pilot of at most `budget` games gives.
pub(crate) fn adapt(changes: &str, seed: u64, budget: u64) -> (Rules, Weights, Adaptation) {
    let rules = Node::parse("the house rule", changes).and_then(|tree| Rules::with_changes(&tree));
    let rules = rules.expect("the house rule is valid");
    let (own, published) = (Profile::of(&rules), Profile::of(&Rules::official()));
    let pilot = Pilot::new(&rules, &own, &published, None).filter(|_| budget > 0);
    let learned = pilot.map(|pilot| pilot.run(None, seed, budget, &mut |_| {})).unwrap_or_default();
    (rules.with_handicap(Side::Us, 2), Weights::adapted(&learned, &own, &published), learned)
}

/// Notes whether a side has had a card in hand.
struct Watch {
    card: Card,
    side: Side,
    has_held: bool,
}

impl Observer<Rules> for Watch {
    fn chose(&mut self, _: &Rules, state: &State, _: Option<usize>, _: Choice) {
        self.has_held |= state.hand(self.side).contains(self.card);
    }
}

/// The score of `side` by default, and what it gains by each of `scripts`, on the same deals. A script is a list of
/// moves, each of which is made whenever it can be. All are of the card `id`.
pub(crate) fn gains<const N: usize>(
    (rules, weights): (&Rules, &Weights),
    (id, side): (&str, Side),
    scripts: [&[&str]; N],
    deals: u64,
) -> (f64, [f64; N]) {
    let usual =
        Scripted::from(Player::with_weights("standard", rules, weights).expect("it is shipped"));
    let seatings = scripts.map(|verbs| {
        let moves: Vec<_> =
            verbs.iter().map(|verb| format!("{{ play = '{verb} {id}' }}")).collect();
        let keys = Node::parse("the script", &format!("rules = [{}]", moves.join(", ")));
        let script = keys.and_then(|keys| Script::read(&keys, rules)).expect("the script is valid");
        let mut players = [usual.clone(), usual.clone()];
        players[side as usize] = Scripted::new(&Arc::new(script), rules, weights);
        players
    });
    let card = rules.deck().named(id).expect("the rule has this card");
    let scores = |deal: u64| {
        let mut watch = Watch { card, side, has_held: false };
        let mut score = |players: &[Scripted; 2]| {
            let row = play(rules, players, 1, deal, &mut watch).expect("every game ends");
            let score = match row.outcome.winner {
                Winner::Side(winner) => f64::from(winner == side as u8),
                Winner::Draw => 0.5,
            };
            (score, watch.has_held)
        };
        // A script that never gets the card plays the very same game.
        let (default, has_held) = score(&[usual.clone(), usual.clone()]);
        (
            default,
            seatings
                .each_ref()
                .map(|players| if has_held { score(players).0 - default } else { 0.0 }),
        )
    };
    let all: Vec<_> = (0..deals).into_par_iter().map(scores).collect();
    let mean =
        |of: &dyn Fn(&(f64, [f64; N])) -> f64| all.iter().map(of).sum::<f64>() / deals as f64;
    (mean(&|deal| deal.0), std::array::from_fn(|at| mean(&|deal| deal.1[at])))
}

/// The script that plays a card's event as soon as it can, and the one that spends the card on ops instead.
pub(crate) const ALWAYS_AND_NEVER: [&[&str]; 2] = [&["headline", "event"], &["ops"]];
