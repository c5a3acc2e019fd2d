//! Carrying out the effects of cards.

use brink_kernel::{Member, Observer};

use crate::pack::{Area, AreaEffect, Card, Effect, Modifier, Script, Until};
use crate::{Engine, Front, GameEvent, Question, Rules, Side, Task, VpSource};

impl<O: Observer<Rules>> Engine<'_, O> {
    pub(super) fn next_effect(&mut self, actor: Side, script: Script) {
        if script.is_empty() {
            return;
        }
        let (rules, at) = (self.rules, script.first);
        self.carry_out(actor, Script { first: at + 1, ..script });
        let board = &mut self.state.board;
        match *rules.deck.effect(at) {
            Effect::Among { areas, pick, .. } => {
                self.state.unpicked = areas;
                match pick {
                    Some(count) => self.ask(actor, Question::Pick(at, count)),
                    None => self.then([Task::Each(actor, at)]),
                }
            }
            Effect::Prestige(side, amount) => self.add_prestige(side, amount),
            Effect::Mr(side, amount) => {
                let change = self.add_mr(side, amount);
                self.tell(GameEvent::Mr(side, change));
            }
            Effect::Vp(side, amount) => self.score(side, VpSource::Cards, amount),
            Effect::Pp(side, amount) => {
                match board.impulses {
                    Some(_) => {
                        board.pp[side] =
                            (i32::from(board.pp[side]) + amount).clamp(0, rules.limits.pp) as u8
                    }
                    None => board.pp_due[side] = board.pp_due[side].saturating_add(amount as i8),
                }
                self.tell(GameEvent::Pp(side, amount));
            }
            Effect::Treaty(treaty, power, nation) => {
                board.diplomacy.sign(&rules.map, treaty, power, nation);
                self.tell(GameEvent::Signed(treaty, power, nation));
            }
            Effect::DeclareWar { by, on } => self.declare_war(None, by, on),
            Effect::Support(most) => self.ask(actor, Question::Support(most, None)),
            Effect::Upgrade(power) => self.upgrade(power),
            Effect::Cede { deposits, count, to } => {
                for deposit in (deposits - board.all_ceded()).iter().take(count) {
                    self.state.board.ceded[to.index()].insert(deposit);
                    self.tell(GameEvent::Ceded(deposit, to));
                }
            }
            Effect::Conquer { area, by, vp, jointly } => self.conquer(by, area, vp, jointly),
            Effect::Despotic(power, is_despotic) => {
                board.despotic.set(power, is_despotic);
                self.tell(GameEvent::Policy(power, is_despotic));
            }
            Effect::Cancel(card) => {
                let ended = board.modifiers.filter(|one| rules.deck.modifier(one).card == card);
                if board.standing_by.contains(card) || !ended.is_empty() {
                    board.standing_by.remove(card);
                    board.modifiers -= ended;
                    self.tell(GameEvent::Cancelled(card));
                    self.then([Task::File(card)]);
                }
            }
            Effect::Modifier(modifier) => {
                board.modifiers.insert(modifier);
                board.new_modifiers.insert(modifier);
                self.tell(GameEvent::Modified(modifier));
            }
            Effect::Offer { to, accepted, refused, .. } => {
                // Push both scripts. `answer_offer` pops them, and puts back the one that was chosen.
                self.then([Task::Effects(to, accepted), Task::Effects(actor, refused)]);
                self.ask(to, Question::Offer(at));
            }
            Effect::If(ref condition, then, otherwise) => {
                let script = if condition.holds(board) { then } else { otherwise };
                self.carry_out(actor, script);
            }
            Effect::As(chooser, script) => self.carry_out(chooser, script),
            Effect::Choose(_) => self.ask(actor, Question::Option(at)),
        }
    }

    /// Carries out the next of the continuing Events of `side`, in index order starting at `from`.
    pub(super) fn continue_events(&mut self, side: Side, from: Modifier) {
        let deck = &self.rules.deck;
        let is_due = |&one: &Modifier| {
            one >= from
                && deck.modifier(one).side == side
                && !deck.modifier(one).each_round.is_empty()
        };
        let Some(one) = self.state.board.modifiers.iter().find(is_due) else { return };
        self.tell(GameEvent::Continues(deck.modifier(one).card));
        self.then([
            Task::Effects(side, deck.modifier(one).each_round),
            Task::Continue(side, Modifier::from_index(one.index() + 1)),
        ]);
    }

    /// Ends the lasting effects that pass `test`, and puts their cards away.
    pub(super) fn end_modifiers(&mut self, test: impl Fn(Modifier, Until) -> bool) {
        let (deck, board) = (&self.rules.deck, &mut self.state.board);
        let ended = board.modifiers.filter(|one| test(one, deck.modifier(one).until));
        board.modifiers -= ended;
        ended.iter().for_each(|one| self.file(deck.modifier(one).card));
    }

    pub(super) fn answer_offer(&mut self, side: Side, at: u16, accepts: bool) {
        let (accepted, refused) = (self.state.agenda.pop(), self.state.agenda.pop());
        self.then(if accepts { accepted } else { refused });
        if let (&Effect::Offer { cost, .. }, true) = (self.rules.deck.effect(at), accepts) {
            self.add_prestige(side, -i32::from(cost));
        }
    }

    pub(super) fn pick(&mut self, side: Side, at: u16, left: u8, area: Area) {
        self.ask(side, Question::Pick(at, left - 1));
        self.apply_to_area(side, at, area);
    }

    pub(super) fn reach_next(&mut self, side: Side, at: u16) {
        let Some(area) = self.state.unpicked.first() else { return };
        self.then([Task::Each(side, at)]);
        self.apply_to_area(side, at, area);
    }

    fn apply_to_area(&mut self, side: Side, at: u16, area: Area) {
        self.state.unpicked.remove(area);
        let Effect::Among { area_effect, .. } = *self.rules.deck.effect(at) else { return };
        match area_effect {
            AreaEffect::Shift(pole, boxes) => self.shift(side, area, pole, boxes.into()),
            AreaEffect::Uprising => self.start_uprising(area),
            AreaEffect::ClearClaims => self.clear_claims(area),
        }
    }

    fn upgrade(&mut self, power: Area) {
        let (rules, board) = (self.rules, &mut self.state.board);
        let Some(side) = board.owner(rules, power) else { return };
        let Some(cost) = board.upgrade_cost(rules, side, power) else { return };
        board.armaments[power.index()] += 1;
        self.add_mr(side, -i32::from(cost));
        self.tell(GameEvent::Upgraded(power));
    }

    pub(super) fn declare_war(&mut self, war: Option<Card>, by: Area, on: Area) {
        let (rules, board) = (self.rules, &self.state.board);
        let mut diplomacy = board.diplomacy;
        if let Some(side) = board.owner(rules, by).filter(|_| diplomacy.are_bound(by, on)) {
            self.add_prestige(side, -rules.prestige.broken_treaty);
        }
        let mut announce = |by, on| self.tell(GameEvent::Declared(by, on));
        let escalates = diplomacy.declare(&rules.map, war, [by, on], &mut announce);
        let board = &mut self.state.board;
        board.diplomacy = diplomacy;
        let has_spread = rules
            .limits
            .total_war(board.turn)
            .is_some_and(|powers| diplomacy.at_war().len() >= powers);
        if escalates && has_spread && !board.is_total_war {
            board.is_total_war = true;
            self.tell(GameEvent::TotalWar);
        }
    }

    fn conquer(&mut self, side: Side, area: Area, vp: i32, jointly: bool) {
        let board = &mut self.state.board;
        if board.conquests[side].contains(area) {
            return;
        }
        let has_partner = side.rivals().iter().any(|&rival| board.conquests[rival].contains(area));
        if !jointly {
            side.rivals().into_iter().for_each(|rival| board.conquests[rival].remove(area));
        }
        board.conquests[side].insert(area);
        self.tell(GameEvent::Conquered(side, area));
        self.score(side, VpSource::Conquest, vp);
        if !jointly || has_partner {
            self.state.board.annexed.insert(area);
            self.clear_claims(area);
            self.take_coup(area);
            self.close(Front::Uprising(area));
            self.set_regime(area, None);
            for conflict in self.state.board.conflicts {
                if let Front::War(card) = conflict.front
                    && conflict.front.nations(self.rules).contains(area)
                {
                    self.close(conflict.front);
                    self.tell(GameEvent::Overtaken(card));
                    self.then([Task::File(card)]);
                }
            }
        }
    }
}
