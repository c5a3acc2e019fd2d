//! Choosing a card and its use. Every play is first priced roughly, as the hand that it leaves plus the best
//! use of its ops; then the likeliest are tried in full, until the best of all is one that has been.

use arrayvec::ArrayVec;
use brink_kernel::Stream;
use brink_twilight::{Card, CardSet, Choice, Choices, Decision, Die, Ops, Verb};

use super::judge::{Judge, LATER};
use super::menu::{Spender, Targets, Uses, best_of};
use super::notes::Notes;
use super::play::Play;
use super::trial::{Shortlist, Trial};
use crate::network::{LOGIT, Manner, Row, WIN};

/// Only the best so many are kept, which is all of them in any published game.
const MAX_PLAYS: usize = 96;

/// What a rough price may fall short by, where ops are planned again after the foe's event.
const FRESH_DOUBT: i32 = LOGIT / 32;

/// The same, for an event that was tried in an earlier round.
const STALE_DOUBT: i32 = LOGIT / 16;

/// After this many trials, a rough price gets no benefit of the doubt.
const PATIENCE: usize = 4;

/// A whim may cost this much.
const WHIM: i32 = LOGIT;

pub(crate) struct Plays {
    list: ArrayVec<Play, MAX_PLAYS>,
    noise: u64,
    tried: usize,
    shortlist: Shortlist,
}

impl Plays {
    #[inline(always)]
    pub(crate) fn new(stream: &mut Stream) -> Plays {
        Plays { list: ArrayVec::new(), noise: stream.word(), tried: 0, shortlist: None }
    }

    /// Lists the ways to answer a headline, a round, or ops in hand.
    pub(crate) fn list(
        &mut self,
        judge: &Judge,
        notes: &mut Notes,
        legal: &Choices,
        stream: &mut Stream,
    ) -> &mut Plays {
        let mut others =
            legal.with::<Card>(Verb::Card).iter().map(Choice::Card).chain([Choice::Pass]);
        match judge.now.decision() {
            Decision::Headline(_) => self.add_headlines(judge, legal, stream),
            Decision::Ops(_) => self.add_uses_of_ops(judge, legal, stream),
            _ => self.add_cards(judge, notes, legal, stream),
        }
        while let Some(choice) = others.find(|&choice| legal.contains(choice)) {
            self.add_tried(judge, Play::of(choice), stream);
        }
        self
    }

    /// The play to make.
    pub(super) fn pick(&mut self, judge: &Judge, stream: &mut Stream) -> Option<Play> {
        let best = self.take_best(judge, stream)?;
        if let Some(play) = self.explore(judge, best, stream) {
            return Some(play);
        }
        if judge.temper.whim == 0 || stream.below(1024) >= judge.temper.whim {
            return Some(best);
        }
        let events = || {
            let plays = self.list.iter();
            plays.filter(|play| {
                play.correction.is_some() && play.doubt.is_none() && play.worth > best.worth - WHIM
            })
        };
        events().nth(stream.below(events().count())).copied().or(Some(best))
    }

    pub(super) fn retain(&mut self, is_wanted: impl Fn(&Play) -> bool) {
        self.list.retain(|play| is_wanted(play));
    }

    /// Takes the best play off the list.
    pub(crate) fn take_best(&mut self, judge: &Judge, stream: &mut Stream) -> Option<Play> {
        let is_won = self.list.iter().any(|play| play.worth > WIN / 2);
        loop {
            // Once one play is known to win with the turn, the others may well do so too, and by more.
            let benefit = |doubt: i32| match self.tried {
                PATIENCE.. => 0,
                _ => doubt + if is_won { LATER } else { 0 },
            };
            let hope = |at: &usize| self.list[*at].worth + self.list[*at].doubt.map_or(0, benefit);
            let best = (0..self.list.len()).max_by_key(hope)?;
            if self.list[best].doubt.is_none() {
                return Some(self.list.swap_remove(best));
            }
            judge.try_in_full(&mut self.list[best], self.shortlist, stream);
            self.tried += 1;
        }
    }

    #[inline(always)]
    fn add(&mut self, judge: &Judge, mut play: Play) {
        self.noise = self.noise.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1);
        let correction =
            play.correction.map_or(0, |row| judge.me.sign() * judge.network.correction(row));
        let noise = (((self.noise >> 48) * judge.temper.noise as u64) >> 16) as i32;
        let extra = correction + judge.bias(&play) + noise;
        (play.worth, play.extra) = (play.worth + extra, play.extra + extra);
        if !self.list.is_full() {
            self.list.push(play);
        } else if let Some(worst) = self.list.iter_mut().min_by_key(|other| other.worth) {
            *worst = std::cmp::max_by_key(*worst, play, |play| play.worth);
        }
    }

    /// Gives what the trial found.
    fn add_tried(&mut self, judge: &Judge, mut play: Play, stream: &mut Stream) -> i32 {
        judge.try_in_full(&mut play, self.shortlist, stream);
        self.add(judge, play);
        play.worth
    }

    fn add_uses(&mut self, judge: &Judge, play: Play, uses: &Uses) {
        for &(gain, plan) in uses.iter().flatten() {
            self.add(judge, Play { worth: play.worth + gain, gain, plan: Some(plan), ..play });
        }
    }

    fn add_headlines(&mut self, judge: &Judge, legal: &Choices, stream: &mut Stream) {
        for card in legal.with::<Card>(Verb::Headline) {
            if judge.sees_foe_headline() {
                self.add_tried(judge, Play::of(Choice::Headline(card)), stream);
                continue;
            }
            let manner = match judge.now.defcon() {
                4.. => Manner::Headline,
                _ if judge.is_exposed(card) => Manner::ExposedHeadline,
                _ => Manner::TenseHeadline,
            };
            let correction = Some(judge.correction(card, manner));
            self.add_tried(judge, Play { correction, ..Play::of(Choice::Headline(card)) }, stream);
        }
    }

    fn add_uses_of_ops(&mut self, judge: &Judge, legal: &Choices, stream: &mut Stream) {
        for card in legal.with(Verb::Space) {
            self.add_tried(judge, Play::of(Choice::Space(card)), stream);
        }
        let ops = judge.now.ops();
        let uses = judge.spender(ops.is_free()).uses(ops, Targets::among(legal));
        self.add_uses(judge, Play { worth: judge.outlook.value(judge.me), ..Play::NONE }, &uses);
    }

    /// Adds every way of playing a card in an action round.
    fn add_cards(
        &mut self,
        judge: &Judge,
        notes: &mut Notes,
        legal: &Choices,
        stream: &mut Stream,
    ) {
        let Judge { rules, now, me, .. } = *judge;
        let (deck, facts) = (rules.deck(), judge.outlook.facts());
        let [events, with_ops, event_first, to_space] =
            [Verb::Event, Verb::Ops, Verb::EventFirst, Verb::Space]
                .map(|verb| legal.with::<Card>(verb));
        let (suppressors, foes) =
            (events & deck.suppressors(), now.hand(me) & deck.owned_by(me.foe()));
        let partners = if suppressors.is_empty() { CardSet::EMPTY } else { foes };
        let cards = events | with_ops | event_first | to_space | partners;
        let most = cards.iter().map(|card| rules.card(card).ops).max().unwrap_or(0);
        let (spender, plain) = (judge.spender(false), Ops::plain(rules, now, me, most));
        let menu = spender.menu(Targets::of(judge, now, &plain), plain.value());
        let (attempt, success) = if to_space.is_empty() { (0, 0) } else { judge.space_gains() };
        self.shortlist = menu.shortlist().map(|countries| (countries, plain.value()));
        notes.revise(rules, now);

        for card in cards {
            let correction = Some(judge.correction(card, Manner::Round));
            let event = Play { correction, ..Play::of(Choice::Event(card)) };
            if deck.scoring().contains(card) {
                self.add_tried(judge, event, stream);
                continue;
            }
            let rest = || facts.without(rules, card);
            let (bare, noted) = (judge.without(card), notes.gain(card));
            let stale = if noted.is_some() { STALE_DOUBT } else { 0 };
            let fires = foes.contains(card) && !facts.hazards.dead.contains(card);
            let by_choice = (events - suppressors).contains(card);
            let worth = match noted {
                _ if !fires && !by_choice => bare,
                Some(gain) => bare + gain,
                None if fires => Trial::new(judge, stream).within(self.shortlist).event(card),
                None => self.add_tried(judge, event, stream),
            };
            match noted {
                Some(_) if by_choice => {
                    self.add(judge, Play { worth, doubt: Some(stale), ..event })
                }
                None if fires || by_choice => notes.note(rules, now, card, worth - bare),
                _ => {}
            }

            let mut uses = menu.uses(now.ops_value(rules, me, rules.card(card).ops));
            if !now.bonus_area(rules, me, Some(card)).is_empty() {
                let ops = Ops::of_card(rules, now, me, card);
                uses = spender.or_with_bonus(&ops, Targets::of(judge, now, &ops), uses);
            }
            let play = Play { worth: bare, ..Play::of(Choice::Ops(card)) };
            let play = if fires { Play { worth, correction, ..play } } else { play };
            if with_ops.contains(card) {
                self.add_uses(judge, play, &uses);
            }
            if event_first.contains(card) && (fires || !with_ops.contains(card)) {
                let worth = play.worth + best_of(uses).map_or(0, |(gain, _)| gain);
                let (choice, doubt) =
                    (Some(Choice::EventFirst(card)), Some(FRESH_DOUBT + stale / 2));
                self.add(judge, Play { worth, choice, doubt, ..play });
            }
            if to_space.contains(card) {
                // Using up an attempt costs the same whatever the card, unless a fatal one needs it.
                let worth = if facts.hazards.fatal.is_empty() {
                    bare + attempt
                } else {
                    let mut rest = rest();
                    rest.attempts[me] -= 1;
                    judge.suppose(&rest)
                };
                self.add(
                    judge,
                    Play {
                        worth: worth + success,
                        doubt: Some(FRESH_DOUBT),
                        ..Play::of(Choice::Space(card))
                    },
                );
            }
            for suppressor in suppressors.iter().filter(|_| partners.contains(card)) {
                let (worth, partner) =
                    (judge.suppose(&rest().without(rules, suppressor)), Some(card));
                self.add_uses(
                    judge,
                    Play { worth, partner, ..Play::of(Choice::Event(suppressor)) },
                    &uses,
                );
            }
        }
    }
}

impl Judge<'_> {
    fn spender(&self, free: bool) -> Spender<'_> {
        Spender { judge: self, outlook: self.outlook, state: self.now, side: self.me, free }
    }

    fn correction(&self, card: Card, manner: Manner) -> Row {
        self.network.layout.cards.correction(card, self.me, manner)
    }

    /// What using up a space attempt gains, and what its chance of success adds.
    fn space_gains(&self) -> (i32, i32) {
        let (me, mut facts) = (self.me, *self.outlook.facts());
        let Some(next) = self.rules.space_track().get(self.now.space(me)) else { return (0, 0) };
        // The hand is a card too long for these facts, which is no matter here.
        facts.hand -= self.rules.deck().scoring();
        let is_whole = facts.hand == self.outlook.facts().hand;
        let before = if is_whole { self.outlook.value(me) } else { self.suppose(&facts) };
        facts.attempts[me] -= 1;
        let failed = self.suppose(&facts);
        facts.space[me] += 1;
        facts.vp += me.sign() * next.vp[usize::from(facts.space[me.foe()] >= facts.space[me])];
        let wins = me.sign() * facts.vp >= self.rules.victory_vp();
        let prize = if wins { 16 * LOGIT } else { self.suppose(&facts) - failed };
        let faces = self.rules.faces(Die::Space);
        let ways = faces.iter().filter(|&&face| i32::from(face) <= next.roll).count();
        (failed - before, prize * ways as i32 / faces.len() as i32)
    }
}
