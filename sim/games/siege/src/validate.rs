//! The invariants that every state must satisfy.

use brink_kernel::{Member, Set};

use crate::{Decision, Rules, Side, State};

impl State {
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), String> {
        let board = &self.board;
        for side in Side::ALL {
            require(self.count_cubes(side) == rules.cubes as usize, "every cube is somewhere")?;
            require(self.is_on_tracks(rules, side), "no track is off its end")?;
        }
        let rule = "a card is in one place at most, and stays in the game once it has entered";
        require(self.are_cards_placed(rules), rule)?;
        require(self.is_table_tidy(rules), "a card on the table has work to do")?;
        let claims = [&board.claims.0[..], &board.ceded].concat();
        require(are_apart(&claims), "a resource box has one cube at most")?;
        for area in rules.map.all() {
            let has_entered = rules.map.area(area).start.is_some_and(|of| of.1 <= board.turn);
            let is_in_play = has_entered && !board.annexed.contains(area);
            let rule = "a marker is on the track just while its nation is in play";
            require(board.regime(area).is_some() == is_in_play, rule)?;
        }
        let rule = "each conflict and coup has a place of its own";
        for conflict in &board.conflicts {
            let copies = board.conflicts.iter().filter(|of| of.front == conflict.front).count();
            let is_on_track = usize::from(conflict.position) < conflict.front.track(rules).len();
            require(copies == 1 && is_on_track && board.wars().len() <= rules.limits.wars, rule)?;
        }
        let mut targets = Set::EMPTY;
        for nation in board.coups.iter().filter_map(|coup| coup.target) {
            require(!targets.contains(nation) && board.regime(nation).is_some(), rule)?;
            targets.insert(nation);
        }
        Ok(())
    }

    fn count_cubes(&self, side: Side) -> usize {
        let board = &self.board;
        let pools = [board.cubes, board.mr, board.trained].into_iter().chain(board.cells);
        let placed = pools.chain(board.coups.iter().map(|coup| coup.cells)).map(|pool| pool[side]);
        let placed = placed.chain(board.conflicts.iter().map(|conflict| conflict.mr_of(side)));
        placed.map(usize::from).sum::<usize>() + board.claims[side].len()
    }

    fn is_on_tracks(&self, rules: &Rules, side: Side) -> bool {
        let board = &self.board;
        i32::from(board.prestige[side]) <= rules.limits.prestige
            && i32::from(board.pp[side]) <= rules.limits.pp
            && i32::from(board.vp[side].max(board.military_vp[side])) <= rules.vp.most
            && board.rerolls[side].iter().all(|&used| used <= rules.rerolls)
            && board.order.contains(&side)
            && board.turn <= rules.turns
            && board.round <= rules.rounds
            && board.armaments.iter().all(|&level| level < 3)
    }

    fn are_cards_placed(&self, rules: &Rules) -> bool {
        let (board, deck, entered) = (&self.board, &rules.deck, self.entered_cards());
        let fits = |side: Side| {
            let (hand, reserve) = (self.hands & deck.of[side], board.reserves & deck.of[side]);
            let has_room = hand.len() <= rules.hand && reserve.len() <= rules.reserves[side].into();
            has_room && self.sealed[side].cards().is_within(hand | reserve)
        };
        are_apart(&self.card_places())
            && entered.is_within(deck.all())
            && board.performed.is_within(entered)
            && board.removed.is_within(board.performed)
            && !board.reserves.meets(deck.events)
            && Side::ALL.into_iter().all(fits)
    }

    fn is_table_tidy(&self, rules: &Rules) -> bool {
        let busy = self.board.busy_cards(rules);
        // Cards are drawn between turns, when nothing else is under way.
        let is_at_rest = matches!(self.decision, Decision::Draw(_));
        if is_at_rest { busy == self.board.table } else { busy.is_within(self.board.table) }
    }
}

fn require(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("it is not so that {rule}")) }
}

fn are_apart<T: Member>(sets: &[Set<T>]) -> bool {
    let all = sets.iter().fold(Set::EMPTY, |all, &set| all | set);
    all.len() == sets.iter().map(|set| set.len()).sum::<usize>()
}
