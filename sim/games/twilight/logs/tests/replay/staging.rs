//! Logs of games that are steered to a given play, and ways to rewrite their lines.

use brink_input::Node;
use brink_kernel::{Chance, Game, Observer, name_key};
use brink_twilight::{BySide, CardSet, Choice, Decision, Draw, Rules, Side, State};

use crate::scribe::Scribe;

/// A play to be reached. All else is played at random, with cards spent on placing influence.
pub(crate) struct Scene {
    /// Changes to the digital edition's rules.
    pub(crate) rules: &'static str,
    pub(crate) turn: i32,
    /// Cards that each side is dealt as soon as it can be, and keeps for the moves.
    pub(crate) us: &'static [&'static str],
    pub(crate) ussr: &'static [&'static str],
    /// Each with its round and side. It stands for any legal move that starts with its words.
    pub(crate) moves: &'static [(i32, Side, &'static str)],
    /// What must hold where the log stops: at the next action round, or at the end of the game.
    pub(crate) wanted: fn(&Rules, &State) -> bool,
}

impl Scene {
    pub(crate) const MID_WAR: Scene = Scene {
        rules: "",
        turn: 4,
        us: &[],
        ussr: &[],
        moves: &[],
        wanted: |_, state| state.decision().chooser().is_some(),
    };

    /// The log of the first game that goes so.
    pub(crate) fn log(&self) -> String {
        let departures = include_str!("../../src/replay/digital-edition.toml");
        let changes = Node::parse("departures", &format!("{}\n{departures}", self.rules)).unwrap();
        let rules = Rules::with_changes(&changes).unwrap().with_handicap(Side::Us, 2);
        let cards = |ids: &[&str]| ids.iter().map(|id| rules.deck().named(id).unwrap()).collect();
        let kept = BySide::new(cards(self.us), cards(self.ussr));
        let deal = (0..20_000).find(|&deal| self.play(&rules, kept, deal, &mut ()));
        let mut scribe = Scribe::new(false);
        self.play(&rules, kept, deal.expect("a game that reaches the scene"), &mut scribe);
        scribe.stop()
    }

    fn play(
        &self,
        rules: &Rules,
        kept: BySide<CardSet>,
        deal: u64,
        observer: &mut impl Observer<Rules>,
    ) -> bool {
        let (mut state, mut luck, mut moves) = (rules.start(), Chance::new(1, deal), self.moves);
        let mut draw = name_key(&deal.to_string());
        loop {
            let decision = state.decision();
            let is_over = matches!(decision, Decision::Over(..));
            if moves.is_empty() && (is_over || matches!(decision, Decision::Round(_))) {
                return (self.wanted)(rules, &state);
            }
            if is_over || !moves.is_empty() && state.turn() > self.turn {
                return false;
            }
            let legal = Vec::from_iter(state.choices(rules).iter());
            let now = (state.turn(), state.round(), decision.chooser());
            let next = moves.first().filter(|next| (self.turn, next.0, Some(next.1)) == now);
            let scripted = next.and_then(|next| {
                legal.iter().find(|&&choice| rules.notation(choice).starts_with(next.2))
            });
            let choice = if let Some(&choice) = scripted {
                moves = &moves[1..];
                choice
            } else if let Decision::Roll(..) = decision {
                rules.chance(&state, &mut luck)
            } else {
                let rank = |choice: &Choice| rank(rules, kept, decision, *choice);
                let best = legal.iter().map(rank).min();
                let choices =
                    Vec::from_iter(legal.iter().filter(|choice| Some(rank(choice)) == best));
                draw = draw.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                *choices[(draw >> 33) as usize % choices.len()]
            };
            observer.chose(rules, &state, decision.chooser().map(|side| side as usize), choice);
            state.apply(rules, choice, observer);
        }
    }
}

/// The choices of the lowest rank are taken.
fn rank(rules: &Rules, kept: BySide<CardSet>, decision: Decision, choice: Choice) -> u8 {
    let card = if let Choice::Draw(card) = choice { Some(card) } else { choice.card() };
    let is_kept_by = |side: Side| card.is_some_and(|card| kept[side].contains(card));
    match (decision, choice) {
        (Decision::Draw(side, Draw::Deal), _) if is_kept_by(side) => 0,
        (Decision::Draw(side, Draw::Borrow), _) if is_kept_by(side.foe()) => 0,
        _ if Side::BOTH.into_iter().any(is_kept_by) => 4,
        (_, Choice::Event(card)) if rules.deck().scoring().contains(card) => 1,
        (_, Choice::Ops(card)) if rules.deck().china() != Some(card) => 2,
        (_, Choice::Place(_)) => 2,
        (_, Choice::LiftCrisis(_)) => 4,
        _ => 3,
    }
}

/// `log` in three parts: what comes before the last `first`, that and the following lines to make `count`, and
/// the rest. The first may be on the line of a header.
#[track_caller]
pub(crate) fn cut<'a>(log: &'a str, first: &str, count: usize) -> (&'a str, Vec<&'a str>, &'a str) {
    let (before, from) = log.split_at(log.rfind(first).expect(first));
    let lines = Vec::from_iter(from.split_inclusive('\n').take(count));
    let after = &from[lines.concat().len()..];
    (before, lines, after)
}

/// `log` with the line that says that `card` is in play after each event of it.
pub(crate) fn announcing(log: &str, card: &str) -> String {
    log.replace(&format!("Event: {card}\n"), &format!("Event: {card}\n{card} is now in play.\n"))
}
