//! One play in one imagined game: `standard` finishes it, makes the foe's reply, and finds the best answer.
//!
//! The trial of a coup, a war or a space attempt knows its odds, so the luck of each is taken out of the result.

use brink_kernel::{Chance, Game, Observer, Policy, Stream};
use brink_twilight::{BySide, Choices, Decision, Ending, GameEvent, Rules, Side, State, View};

use crate::network::WIN;
use crate::standard::{Play, Standard};

/// The action rounds played out, the one under way included.
const ROUNDS: u32 = 2;

/// No house rule can make a simulation endless.
const MAX_DECISIONS: usize = 2_000;

/// How often hands are imagined again, to find one whose scoring cards the foe has rounds for.
const TRIES: usize = 8;

/// The hidden cards, the dice and the players of one imagined game.
pub(super) struct World<'a> {
    view: View<'a>,
    state: State,
    key: u64,
    players: BySide<&'a Standard>,
}

impl<'a> World<'a> {
    /// A game that fits `view`, in which `shadow` sees only what the foe would.
    pub(super) fn determinize(
        view: View<'a>,
        own: &'a Standard,
        shadow: &'a mut Standard,
        stream: &mut Stream,
    ) -> World<'a> {
        let (rules, foe) = (view.rules(), view.side().foe());
        let is_plausible = |state: &State| {
            let to_come =
                state.round() > 0 && state.phasing() != foe && state.first_side(rules) != foe;
            let rounds = state.last_round(rules, foe) - state.round() + i32::from(to_come);
            (state.hand(foe) & rules.deck().scoring()).len() as i32 <= rounds
        };
        let state = (0..TRIES).map(|_| view.determinize(stream)).find(is_plausible);
        let state = state.unwrap_or_else(|| view.determinize(stream));
        shadow.begin_afresh(rules, &state, foe);
        World { view, state, key: stream.word(), players: BySide::with(foe, shadow, own) }
    }

    /// What `play`, which answers `legal`, comes to.
    pub(super) fn simulate(&self, play: &Play, legal: &Choices) -> i32 {
        let (rules, me, mut state) = (self.view.rules(), self.view.side(), self.state);
        let mut players = BySide::from_fn(|side| self.players[side].clone());
        let mut streams = BySide::from_fn(|side| Stream::new(self.key ^ side as u64));
        let (mut chance, mut turn_end) = (Chance::new(self.key, 0), TurnEnd(None));
        let (mut rounds, mut luck) = (0, 0);
        players[me].played = None;
        let mut choice = players[me].commit(play, self.view, legal);
        if !legal.contains(choice) {
            return play.worth;
        }
        for _ in 0..MAX_DECISIONS {
            state.apply(rules, choice, &mut turn_end);
            match state.decision() {
                // The foe would not have held a scoring card that it is only imagined to have.
                Decision::Over(winner, Ending::HeldScoringCard) if winner == Some(me) => {}
                Decision::Over(winner, _) => {
                    return winner.map_or(0, |side| me.sign() * side.sign() * WIN);
                }
                _ => {}
            }
            if let Some(between) = &turn_end.0 {
                return players[me].appraise(rules, between, me)
                    - luck
                    - luck_of(&mut players, rules, between, me);
            }
            if let Decision::Round(side) = state.decision() {
                (rounds, luck) = (rounds + 1, luck + luck_of(&mut players, rules, &state, me));
                if rounds == ROUNDS {
                    let (mut value, view) =
                        (players[me].appraise(rules, &state, me), View::new(rules, &state, me));
                    if side == me {
                        let legal = state.choices(rules);
                        players[me].best_plays(view, &legal, &mut streams[me], 1, &mut |best| {
                            value = best.worth
                        });
                    }
                    return value - luck;
                }
            }
            choice = match state.decision().chooser() {
                Some(side) => players[side].choose(
                    View::new(rules, &state, side),
                    &state.choices(rules),
                    &mut streams[side],
                ),
                None => rules.chance(&state, &mut chance),
            };
        }
        play.worth
    }
}

/// How much better for `me` than their odds the gambles just made have turned out, in `state`.
fn luck_of(players: &mut BySide<Standard>, rules: &Rules, state: &State, me: Side) -> i32 {
    let luck = |side: Side| {
        let gamble = players[side].played.take().filter(|play| play.is_gamble(rules))?;
        Some(
            me.sign()
                * side.sign()
                * (players[side].appraise(rules, state, side) - gamble.promise()),
        )
    };
    Side::BOTH.into_iter().filter_map(luck).sum()
}

/// Keeps the state as the turn ends, before the next deal adds its luck.
struct TurnEnd(Option<State>);

impl Observer<Rules> for TurnEnd {
    #[inline]
    fn saw(&mut self, _: &Rules, state: &State, game_event: GameEvent) {
        if game_event == GameEvent::TurnEnds {
            self.0 = Some(*state);
        }
    }
}
