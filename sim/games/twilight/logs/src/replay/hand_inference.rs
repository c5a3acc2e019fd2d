//! A first pass over a log, which learns what the deal must have been.
//!
//! Before each decision this pass hands each side whichever hidden cards the next lines need, and notes
//! what the game then shows of the hands. It proves nothing: the verdict comes from a second pass, with one
//! fixed deal that fits these clues.

use brink_kernel::Observer;
use brink_twilight::{
    BySide, Card, CardPurpose, CardSet, Choice, Decision, Draw, Effect, Ending, GameEvent, Rules,
    Side, State,
};

use super::deal::Clue;
use super::statement::{Statement, rest_of_entry};

/// For a game lost by holding a scoring card: a guess at which one each side held, since the log does not say.
pub(super) type HeldScoringCards = BySide<Option<Card>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct HandInference {
    /// The cards in the hands and the draw pile whose place the game has not shown.
    hidden: CardSet,
    held: HeldScoringCards,
    /// The cards that the coming lines name.
    named: CardSet,
    /// What has been learned since it was last collected.
    pub(super) clues: Vec<Clue>,
}

impl HandInference {
    pub(super) fn new(state: &State, held: HeldScoringCards) -> HandInference {
        let mut inference = HandInference { held, ..HandInference::default() };
        inference.note_new_cards(state);
        inference
    }

    /// Notes the cards that have joined the draw pile, with a new period or by a reshuffle.
    pub(super) fn note_new_cards(&mut self, state: &State) {
        let new = state.draw_pile() - self.hidden;
        if !new.is_empty() {
            self.hidden |= new;
            self.clues.push(Clue::Enter(new));
        }
    }

    /// Records a clue that `side` holds each of `cards` that is now in its hand and was still hidden.
    pub(super) fn note_held(&mut self, state: &State, side: Side, cards: CardSet) {
        let held = cards & state.hand(side) & self.hidden;
        self.clues.extend(held.iter().map(|card| Clue::Holds(side, card)));
        self.hidden -= held;
    }

    /// Records that `side` has shown all that it holds of `among`, and so lacks the rest.
    fn note_shown(&mut self, state: &State, side: Side, among: CardSet) {
        self.note_held(state, side, among);
        self.clues.push(Clue::Lacks(side, among & self.hidden));
    }

    /// Rearranges the hidden cards so that the lines `ahead` can be played. The hands are filled up
    /// with the cards least likely to matter: low ones, which no trap or Missile Envy takes, and no scoring cards.
    pub(super) fn arrange(&mut self, rules: &Rules, state: &mut State, ahead: &[Statement]) {
        let mut free =
            self.hidden & (state.draw_pile() | state.hand(Side::Us) | state.hand(Side::Ussr));
        let unplayed = free;
        let mut hands = BySide::from_fn(|side| state.hand(side) - self.hidden);
        let mut give = |side: Side, card: Card| {
            if free.contains(card) && hands[side].len() < state.hand(side).len() {
                free.remove(card);
                hands[side].insert(card);
            }
        };
        let named = self.needed(rules, state, ahead);
        self.named = named.iter().map(|&(_, card)| card).collect();
        for &(side, card) in &named {
            // A card about to be looked at in the draw pile and discarded (Our Man in Tehran) must stay in the pile.
            if state.decision() != Decision::Draw(side, Draw::Lift)
                || !rest_of_entry(ahead).any(|next| next == Statement::Discards(side, card))
            {
                give(side, card);
            }
        }
        // A side that is trapped (Quagmire, Bear Trap) or must play a given card (Missile Envy) may play a scoring card
        // only if it holds enough of them. The log may never name the others, so they are supplied here.
        let scoring = rules.deck().scoring();
        let bound = state.decision().chooser().filter(|&side| has_forced_play(rules, state, side));
        if let Some(side) = bound
            && state.decision() == Decision::Round(side)
            && let Some(&(player, played)) = named.first()
            && player == side
            && scoring.contains(played)
        {
            let known = (state.hand(side) - self.hidden) | CardSet::only(played);
            let short = due_at(rules, state, side).saturating_sub((known & scoring).len());
            let unnamed = (scoring & self.hidden) - self.named;
            unnamed.iter().take(short).for_each(|card| give(side, card));
        }

        // If the log stops at UN Intervention, it never names the foe's card played with it, so one is supplied.
        if let Decision::Round(side) = state.decision()
            && let [(_, played), ref later @ ..] = named[..]
            && rules.deck().suppressors().contains(played)
            && let partners = rules.deck().owned_by(side.foe())
            && !later.iter().any(|&(_, card)| partners.contains(card))
        {
            (partners & unplayed).first().into_iter().for_each(|card| give(side, card));
        }

        let mut fillers: Vec<Card> = self.hidden.iter().collect();
        let ops = |card| rules.card(card).ops;
        fillers.sort_by_key(|&card| (self.named.contains(card), ops(card) == 0, ops(card)));
        let revealing = ahead.iter().take(8).find_map(|&next| {
            if let Statement::Reveals(side, _) = next { Some(side) } else { None }
        });
        let first = bound.or(revealing).unwrap_or(state.phasing());
        for side in [first, first.foe()] {
            fillers.iter().for_each(|&card| give(side, card));
        }
        state.redeal(hands);
    }

    /// The card to deal to `side`. `arrange` may swap it later, unless the hand is shown straight away.
    pub(super) fn deal(
        &self,
        rules: &Rules,
        state: &State,
        side: Side,
        ahead: &[Statement],
    ) -> Option<Card> {
        let (needed, pile) = (self.needed(rules, state, ahead), state.draw_pile());
        let own = needed.into_iter().filter(|&(holder, _)| holder == side).map(|(_, card)| card);
        own.chain(pile - rules.deck().scoring()).chain(pile).find(|&card| pile.contains(card))
    }

    /// The cards that the lines `ahead` need each side to hold now, the surest first.
    fn needed(&self, rules: &Rules, state: &State, ahead: &[Statement]) -> Vec<(Side, Card)> {
        let (mut needed, mut discards_count) = (Vec::new(), true);
        let header = usize::from(matches!(state.decision(), Decision::Round(_)));
        for (index, &statement) in ahead.iter().enumerate() {
            match statement {
                Statement::Round { side, card, .. } if index < header => {
                    needed.extend(card.map(|card| (side, card)))
                }
                _ if statement.is_header() => break,
                Statement::Reveals(side, card) => {
                    needed.push((side, card));
                    discards_count = false;
                }
                // Only the very next discards count: later ones may not come from a hand at all.
                Statement::Discards(side, card) if discards_count => {
                    needed.push((side, card));
                    let mut later = rest_of_entry(&ahead[index + 1..]);
                    let next = later.find(|next| !matches!(next, Statement::Influence { .. }));
                    discards_count = matches!(next, Some(Statement::Discards(..)));
                }
                Statement::Headlines(side, card) | Statement::Plays(side, card) => {
                    needed.push((side, card))
                }
                Statement::Event(card) if rules.deck().suppressors().contains(card) => {
                    needed.extend(state.decision().chooser().map(|side| (side, card)))
                }
                _ => {}
            }
        }
        let this_turn =
            ahead.iter().take_while(|next| !matches!(next, Statement::HeadlinePhase(..)));
        for side in Side::BOTH {
            // Scoring cards played later this turn are needed now if they are the whole hand, or a card is surrendered.
            let played = this_turn.clone().filter_map(|&statement| match statement {
                Statement::Round { side: player, card, .. } if player == side => card,
                _ => None,
            });
            let scoring = Vec::from_iter(played.filter(|&card| rules.card(card).ops == 0));
            let surrendering = matches!(state.decision(), Decision::Card(who, CardPurpose::Surrender(_)) if who == side);
            if surrendering || scoring.len() >= state.hand(side).len() {
                needed.extend(scoring.into_iter().map(|card| (side, card)));
            }
        }
        let mut later = ahead.iter().skip(header);
        if !later.any(|next| matches!(next, Statement::Round { .. } | Statement::HeadlinePhase(..)))
        {
            needed.extend(Side::BOTH.into_iter().filter_map(|side| Some((side, self.held[side]?))));
        }
        needed
    }

    /// Records what `choice` reveals of the hand of a side that is trapped, must play a given card, or plays UN
    /// Intervention, which needs a foe's card as its partner.
    fn note_forced_play(&mut self, rules: &Rules, state: &State, side: Side, choice: Choice) {
        let (scoring, known) = (rules.deck().scoring(), state.hand(side) - self.hidden);
        let (cards, counted) = (scoring & self.hidden, (scoring & known).len());
        let bound = has_forced_play(rules, state, side);
        let is_regular = state.round() <= rules.rounds(state.turn());
        let discards =
            state.trap(rules, side).map(|(ops, _)| state.worth_at_least(rules, side, ops));
        match choice {
            // The side had to play its scoring cards now, or had nothing to discard. The log does not say which.
            Choice::Event(_) if bound => {
                let count = due_at(rules, state, side).saturating_sub(counted);
                let or_lacks =
                    discards.filter(|&all| !all.meets(known)).map(|all| all & self.hidden);
                self.clues.push(Clue::AtLeast { side, count, cards, or_lacks });
            }
            // The log may stop before the partner is named.
            Choice::Event(card) if rules.deck().suppressors().contains(card) => {
                let partners = rules.deck().owned_by(side.foe());
                if !known.meets(partners) {
                    let cards = partners & self.hidden;
                    self.clues.push(Clue::AtLeast { side, count: 1, cards, or_lacks: None });
                }
            }
            Choice::Pass if is_regular && let Some(discards) = discards => {
                self.note_shown(state, side, discards | scoring);
            }
            Choice::Card(_) | Choice::Ops(_) | Choice::Space(_) if bound => {
                let later_rounds = (state.last_round(rules, side) - state.round()).max(0) as usize;
                self.clues.push(Clue::AtMost(side, later_rounds.saturating_sub(counted), cards));
            }
            _ => {}
        }
    }
}

/// Whether `side` is trapped (Quagmire, Bear Trap), or must play a given card next (Missile Envy).
fn has_forced_play(rules: &Rules, state: &State, side: Side) -> bool {
    state.trap(rules, side).is_some() || !state.owed(rules, side).is_empty()
}

/// How many scoring cards a side that [`has_forced_play`] must hold to play one now: one for each round it is sure to have
/// left.
fn due_at(rules: &Rules, state: &State, side: Side) -> usize {
    let granted = state.lasting(rules).filter_map(|(lasting, actor, _)| match lasting.effect {
        Effect::Rounds(last) if actor == side => Some(last),
        _ => None,
    });
    (granted.fold(rules.rounds(state.turn()), i32::max) - state.round()).max(0) as usize + 1
}

impl Observer<Rules> for HandInference {
    fn chose(&mut self, rules: &Rules, state: &State, _: Option<usize>, choice: Choice) {
        let card = match (state.decision(), choice) {
            (Decision::Draw(side, Draw::Deal), _) => return self.clues.push(Clue::Dealt(side)),
            (Decision::Draw(_, Draw::Lift), _) => return,
            (_, Choice::Draw(card)) => Some(card),
            _ => choice.card(),
        };
        if let Some(card) = card.filter(|&card| self.hidden.contains(card)) {
            for side in Side::BOTH {
                self.note_held(state, side, CardSet::only(card));
            }
            if self.hidden.contains(card) {
                self.hidden.remove(card);
                self.clues.push(Clue::Undealt(card));
            }
        }
        if let Decision::Round(side) = state.decision() {
            self.note_forced_play(rules, state, side, choice);
        }
    }

    fn saw(&mut self, rules: &Rules, state: &State, game_event: GameEvent) {
        match game_event {
            // A log may stop before the whole hand is printed.
            GameEvent::Shown(side, among)
                if !(state.hand(side) & among & self.hidden).is_within(self.named) =>
            {
                self.note_held(state, side, among & self.named);
            }
            GameEvent::Shown(side, among) | GameEvent::Lacks(side, among) => {
                self.note_shown(state, side, among)
            }
            GameEvent::Over(_, Ending::HeldScoringCard) => {
                for side in Side::BOTH {
                    self.note_held(state, side, rules.deck().scoring());
                }
            }
            _ => {}
        }
    }
}
