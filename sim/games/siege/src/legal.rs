//! The legal answers to each question. An answer is checked against the same list that offers it.

use brink_kernel::Member;

use crate::pack::{CardSet, Effect, Icon, Region};
use crate::{
    Answer, Board, Choices, Coup, Faction, Front, Pole, Question, Roll, Rules, Side, State,
};

impl State {
    /// Lists the legal answers. A question with none is skipped, and one with a single answer is not asked.
    pub(crate) fn list(&self, rules: &Rules, side: Side, question: Question, list: &mut Choices) {
        let (board, deck) = (&self.board, &rules.deck);
        let (hand, reserve) = (self.hands & deck.of[side], board.reserves & deck.of[side]);
        let (actions, played) = (hand - deck.events, board.played[side].action);
        let mut cards = |cards: CardSet, may_pass: bool| {
            list.extend(cards.iter().map(Answer::Card).chain(may_pass.then_some(Answer::Pass)));
        };
        let playable = || (hand & deck.events).filter(|card| deck.card(card).needs.holds(board));
        match question {
            Question::Discard => cards(hand | reserve, true),
            Question::Reserve if board.has_room_in_reserve(rules, side) => cards(actions, true),
            Question::Action if actions.meets(deck.mandatory) => {
                cards(actions & deck.mandatory, false)
            }
            Question::Action => cards(actions | reserve, actions.is_empty()),
            Question::Event(slot) if slot == 0 || self.sealed[side].action.is_none() => {
                match playable() - self.sealed[side].cards() {
                    events if events.meets(deck.mandatory) => cards(events & deck.mandatory, false),
                    events => cards(events, true),
                }
            }
            Question::Overdue => cards(playable() & deck.mandatory, false),
            // A Mandatory Action from the hand has to be played, and so cannot be taken back.
            Question::Replace
                if played.is_some_and(|card| (hand & deck.mandatory).contains(card)) => {}
            Question::Replace if let Some(card) = played => {
                cards((hand & deck.replacements) - CardSet::only(card), true)
            }
            Question::Era if !rules.historical && board.turn == rules.reality_turn => {
                let may_wait = i32::from(board.prestige[side]) >= rules.limits.green_prestige;
                list.extend([Answer::Yes].into_iter().chain(may_wait.then_some(Answer::Pass)));
            }
            Question::Swap(1..) if board.can_exploit(side) => {
                let beside = board.order.windows(2).filter(|pair| pair.contains(&side)).flatten();
                list.extend(beside.copied().filter(|&other| other != side).map(Answer::Side));
                list.push(Answer::Pass);
            }
            Question::Pick(at, 1..) if let Effect::Among { area_effect, .. } = *deck.effect(at) => {
                let targets = board.targets(rules, self.unpicked, area_effect);
                list.extend(targets.iter().map(Answer::Area));
            }
            Question::Step(nation, pole, 1..) if let Some(from) = board.regime(nation) => {
                list.extend(rules.track.steps(side, pole, from).map(Answer::Box))
            }
            Question::Support(1.., first) if board.cubes[side] > 0 => {
                let open = board.supportable(rules, side);
                let open = open.filter(|&one| first.is_none_or(|first| first == one));
                list.extend(open.map(|(front, faction)| Answer::Commit(front, faction)));
                list.push(Answer::Pass);
            }
            Question::Option(at) if let Effect::Choose(options) = deck.effect(at) => {
                list.extend((0..options.len() as u8).map(Answer::Number))
            }
            Question::Declare => {
                let open = rules.map.all_regions().filter(|&at| board.can_declare(rules, side, at));
                list.extend(open.map(Answer::Region).chain([Answer::Pass]));
            }
            Question::Act => board.list_actions(rules, side, &mut |answer| list.push(answer)),
            Question::NextCoup => {
                list.extend(board.coups.iter().filter_map(|coup| coup.target).map(Answer::Area))
            }
            Question::Backing(at)
                if let Some(coup) = board.coup_in(at)
                    && coup.cells[side] > 0 =>
            {
                // With two players, Communism must back any coup that it would win with all its cells.
                let is_bound = rules.is_run_by_a_rival(side) && coup.winner() == side;
                let least = if is_bound { coup.cells[side] } else { 0 };
                list.extend((least..=coup.cells[side]).map(Answer::Number));
            }
            Question::Deploy if board.trained[side] > 0 => {
                list.extend(rules.map.all_regions().map(Answer::Region))
            }
            Question::NextFight => {
                let unfought = board.conflicts.iter().filter(|conflict| !conflict.is_fought);
                list.extend(unfought.map(|conflict| Answer::Fight(conflict.front)));
            }
            Question::Attrition(card) if let Some(war) = board.conflict(Front::War(card)) => {
                let backed = Faction::BOTH.into_iter().filter(|&of| war.mr[of as usize][side] > 0);
                list.extend(backed.map(|faction| Answer::Commit(war.front, faction)));
            }
            _ => match self.may_say_yes(rules, side, question) {
                Some(true) => list.extend([Answer::Yes, Answer::Pass]),
                Some(false) => list.push(Answer::Pass),
                None => {}
            },
        }
    }

    /// Whether `side` may answer yes. `None` if `question` is not a yes-or-no question.
    fn may_say_yes(&self, rules: &Rules, side: Side, question: Question) -> Option<bool> {
        let (board, deck, pp) = (&self.board, &rules.deck, self.board.pp[side].into());
        let has_icon = |card| deck.card(card).icons.contains(&Icon::Prestige);
        Some(match question {
            Question::Mulligan => self.hands.meets(deck.of[side]),
            Question::Exploit => {
                board.played[side].action.is_some_and(has_icon) && board.prestige[side] > 0
            }
            Question::Reroll(roll, _) => board.can_reroll(rules, side, roll != Roll::Attempt),
            Question::Keep(card) => {
                !deck.events.contains(card) && board.has_room_in_reserve(rules, side)
            }
            Question::Offer(at) if let Effect::Offer { cost, .. } = *deck.effect(at) => {
                board.prestige[side] >= cost
            }
            Question::Buy => board.can_exploit(side) && pp < rules.limits.pp,
            Question::React(at) => {
                board.coup_in(at).is_some_and(|coup| board.can_join(rules, side, coup, pp))
            }
            _ => return None,
        })
    }
}

impl Board {
    /// The PPs that a legal Action costs.
    pub(crate) fn action_cost(&self, rules: &Rules, action: Answer) -> i32 {
        let cost = match action {
            Answer::Move(nation, _) => self.regime(nation).map(|from| rules.move_cost(from)),
            Answer::Claim(_) => Some(rules.costs.claim),
            Answer::Train => Some(rules.costs.train),
            Answer::Region(_) => Some(rules.costs.deploy),
            Answer::Coup(region, nation) => Some(self.coup_cost(rules, region, nation)),
            Answer::Join(nation) => {
                self.coup_in(nation).map(|coup| self.coup_cost(rules, coup.region, nation))
            }
            Answer::Commit(front, _) => self.conflict(front).map(|of| of.commitment_cost(rules)),
            Answer::Fight(_) => Some(rules.costs.fight),
            _ => None,
        };
        cost.unwrap_or(0)
    }

    /// The Regions in which `side` has declared a coup and not yet started it. The coup lapses if it has no cell left there.
    fn declared_coups(&self, side: Side) -> impl Iterator<Item = Region> {
        let declared = self.coups.iter().filter(|coup| coup.target.is_none());
        let own = declared.filter(move |coup| coup.owner == side).map(|coup| coup.region);
        own.filter(move |region| self.cells[region.index()][side] > 0)
    }

    pub(crate) fn cheapest_coup(&self, rules: &Rules, region: Region) -> Option<i32> {
        self.coup_targets(rules, region).map(|(_, cost)| cost).min()
    }

    /// The PPs left after `side` sets aside the cost of each declared coup, except one in the Region `freed`.
    fn spare_pp(&self, rules: &Rules, side: Side, freed: Option<Region>) -> i32 {
        let (mut spare, mut own) = (i32::from(self.pp[side]), 0);
        for region in self.declared_coups(side) {
            // No PPs are kept for a declared coup whose targets rivals have taken.
            let cost = self.cheapest_coup(rules, region).filter(|&cost| cost <= spare).unwrap_or(0);
            spare -= cost;
            own += if Some(region) == freed { cost } else { 0 };
        }
        spare + own
    }

    fn can_declare(&self, rules: &Rules, side: Side, region: Region) -> bool {
        let can_pay = |cost| cost <= self.spare_pp(rules, side, None);
        self.cells[region.index()][side] > 0
            && self.declared_coups(side).count() < rules.limits.coups
            && self.declared_coups(side).all(|other| other != region)
            && self.cheapest_coup(rules, region).is_some_and(can_pay)
    }

    fn can_join(&self, rules: &Rules, side: Side, coup: &Coup, pp: i32) -> bool {
        let can_strike = || {
            let cost = self.cheapest_coup(rules, coup.region);
            cost.is_some_and(|cost| cost <= self.spare_pp(rules, side, Some(coup.region)))
        };
        let is_pledged =
            self.declared_coups(side).any(|region| region == coup.region) && can_strike();
        self.cells[coup.region.index()][side] > u8::from(is_pledged)
            && coup.target.is_some_and(|nation| self.coup_cost(rules, coup.region, nation) <= pp)
    }

    fn list_actions(&self, rules: &Rules, side: Side, offer: &mut impl FnMut(Answer)) {
        let mut must_strike = false;
        for region in self.declared_coups(side) {
            let pp = self.spare_pp(rules, side, Some(region));
            for (nation, _) in self.coup_targets(rules, region) {
                if self.coup_cost(rules, region, nation) <= pp {
                    must_strike = true;
                    offer(Answer::Coup(region, nation));
                }
            }
        }
        let pp = self.spare_pp(rules, side, None);
        for coup in self.coups.iter().filter(|coup| self.can_join(rules, side, coup, pp)) {
            coup.target.into_iter().for_each(|nation| offer(Answer::Join(nation)));
        }
        if pp > 0 {
            self.list_moves(rules, side, pp, offer);
            self.list_fights(rules, side, pp, offer);
            if !rules.is_run_by_a_rival(side) || rules.readings.communism_may_build {
                self.list_building(rules, side, pp, offer);
            }
        }
        if !must_strike {
            offer(Answer::Pass);
        }
    }

    fn list_moves(&self, rules: &Rules, side: Side, pp: i32, offer: &mut impl FnMut(Answer)) {
        for nation in rules.map.all() {
            let Some(from) = self.regime(nation).filter(|&from| rules.move_cost(from) <= pp) else {
                continue;
            };
            let offer = |to| offer(Answer::Move(nation, to));
            if rules.is_run_by_a_rival(side) {
                rules.track.steps(side, Pole::Of(side), from).for_each(offer);
            } else {
                rules.track.links(from).iter().copied().for_each(offer);
            }
        }
    }

    fn list_building(&self, rules: &Rules, side: Side, pp: i32, offer: &mut impl FnMut(Answer)) {
        if self.cubes[side] > 0 && rules.costs.claim <= pp {
            let claimable = rules.map.all().map(|area| self.claimable(rules, side, area));
            for empty in claimable.filter(|boxes| !boxes.is_empty()) {
                // An area's boxes of one resource are interchangeable, so offer only the first.
                let firsts = rules.map.of_resource.iter().flat_map(|&kind| (empty & kind).first());
                firsts.for_each(|deposit| offer(Answer::Claim(deposit)));
            }
        }
        if self.cubes[side] > 0 && rules.costs.train <= pp {
            offer(Answer::Train);
        }
        if self.trained[side] > 0 && rules.costs.deploy <= pp {
            rules.map.all_regions().for_each(|region| offer(Answer::Region(region)));
        }
    }

    fn list_fights(&self, rules: &Rules, side: Side, pp: i32, offer: &mut impl FnMut(Answer)) {
        for conflict in &self.conflicts {
            if self.mr[side] > 0 && conflict.commitment_cost(rules) <= pp {
                let admits = |&faction: &Faction| conflict.admits(rules, self, side, faction);
                let factions = Faction::BOTH.into_iter().filter(admits);
                factions.for_each(|faction| offer(Answer::Commit(conflict.front, faction)));
            }
            if conflict.mr_of(side) > 0 && !conflict.is_fought && rules.costs.fight <= pp {
                offer(Answer::Fight(conflict.front));
            }
        }
    }
}
