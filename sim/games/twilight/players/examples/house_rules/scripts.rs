//! How much a study's scripts gain over the adapted player, by always or never playing a card's event.

use std::sync::Arc;

use brink_input::Node;
use brink_kernel::{Adaptation, Observer, Policy, Stream, Winner, of_deal, play};
use brink_twilight::{Card, Choice, Choices, Rules, Side, State, View};
use brink_twilight_players::{Model, Pilot, Profile, Script, Scripted, Weights, adapted_fits};
use rayon::prelude::*;

/// A study's default.
pub(crate) const BUDGET: u64 = 10_000;

/// The rules with these `changes` at US +2, with the fits that a pilot of at most `budget` games gives.
pub(crate) fn adapt(changes: &str, seed: u64, budget: u64) -> (Rules, Vec<Weights>, Adaptation) {
    let rules = Node::parse("the house rule", changes).and_then(|tree| Rules::with_changes(&tree));
    let rules = rules.expect("the house rule is valid");
    let (own, published) = (Profile::of(&rules), Profile::of(&Rules::official()));
    let pilot = Pilot::new(&rules, &own, &published, None).filter(|_| budget > 0);
    let learned = pilot.map(|pilot| pilot.run(None, seed, budget, &mut |_| {})).unwrap_or_default();
    (rules.with_handicap(Side::Us, 2), adapted_fits(&learned, &own, &published), learned)
}

/// What three scripts gain over the default player, in one seat and on the same deals.
#[derive(Debug)]
pub(crate) struct Gains {
    /// The default player's own score.
    pub(crate) score: f64,
    /// By playing the event in the first action round that allows it.
    pub(crate) always: f64,
    /// By the same, but headlining the card where it can.
    pub(crate) headline: f64,
    /// By never headlining the card or playing it for its event.
    pub(crate) never: f64,
}

impl Gains {
    pub(crate) fn best(&self) -> f64 {
        self.always.max(self.headline).max(self.never)
    }
}

/// A study's script. It may also be kept from a card's event, which a study cannot write.
#[derive(Clone)]
struct Rival {
    script: Scripted,
    avoids: Option<Card>,
}

impl Policy<Rules> for Rival {
    fn choose(&mut self, view: View<'_>, legal: &Choices, stream: &mut Stream) -> Choice {
        let others = self.avoids.map(|card| legal.narrowed(|choice| !is_event_of(card, choice)));
        let others = others.filter(|others| others.iter().next().is_some());
        self.script.choose(view, others.as_ref().unwrap_or(legal), stream)
    }
}

fn is_event_of(card: Card, choice: Choice) -> bool {
    choice == Choice::Headline(card) || choice == Choice::Event(card)
}

/// Notes whether a side has held a card, and whether it has chosen its event.
struct Watch {
    card: Card,
    side: Side,
    has_held: bool,
    has_chosen: bool,
}

impl Observer<Rules> for Watch {
    fn chose(&mut self, _: &Rules, state: &State, seat: Option<usize>, choice: Choice) {
        self.has_held |= state.hand(self.side).contains(self.card);
        self.has_chosen |= seat == Some(self.side as usize) && is_event_of(self.card, choice);
    }
}

/// What `side` gains by each script for the card `new`.
pub(crate) fn gains(rules: &Rules, fits: &[Weights], side: Side, deals: u64) -> Gains {
    let card = rules.deck().named("new").expect("the house rule has this card");
    let models = Model::of_each(rules, fits);
    let scripted = |keys: &str, avoids: Option<Card>| {
        let script = Node::parse("the script", keys).and_then(|keys| Script::read(&keys, rules));
        let script = Arc::new(script.expect("the script is valid"));
        Vec::from_iter(
            models
                .iter()
                .map(|model| Rival { script: Scripted::new(&script, rules, model), avoids }),
        )
    };
    let (default, never) = (scripted("", None), scripted("", Some(card)));
    let always = scripted("rules = [{ play = 'event new' }]", None);
    let headline = scripted("rules = [{ play = 'headline new' }, { play = 'event new' }]", None);

    let game = |rival: &[Rival], deal: u64| {
        let (default, rival) = (of_deal(&default, deal), of_deal(rival, deal));
        let mut players = [default.clone(), default.clone()];
        players[side as usize] = rival.clone();
        let mut watch = Watch { card, side, has_held: false, has_chosen: false };
        let row = play(rules, &players, 1, deal, &mut watch).expect("every game ends");
        match row.outcome.winner {
            Winner::Side(winner) => (f64::from(winner == side as u8), watch),
            Winner::Draw => (0.5, watch),
        }
    };
    let deal = |deal: u64| {
        let (score, Watch { has_held, has_chosen, .. }) = game(&default, deal);
        // A script that has nothing to do differently gains nothing.
        let gain = |rival, acts: bool| if acts { game(rival, deal).0 - score } else { 0.0 };
        [score, gain(&always, has_held), gain(&headline, has_held), gain(&never, has_chosen)]
    };
    let all: Vec<_> = (0..deals).into_par_iter().map(deal).collect();
    let [score, always, headline, never] =
        std::array::from_fn(|at| all.iter().map(|deal| deal[at]).sum::<f64>() / deals as f64);
    Gains { score, always, headline, never }
}
