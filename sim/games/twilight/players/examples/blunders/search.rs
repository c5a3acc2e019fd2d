//! Whether a side could have played one action round or headline without losing in it. Only the engine is asked.

use brink_kernel::Observer;
use brink_twilight::{
    Ability, CardPurpose, Choice, Decision, Draw, Ending, GameEvent, Roll, Rules, Side, State,
    VpSource,
};

/// The moves that a search may try under each first move. The small budget comes first, since a safe move
/// is usually quick to prove and an unsafe one may not be.
const BUDGETS: [u32; 2] = [5_000, 20_000_000];

/// What a search of a round found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// After this first move the side can avoid losing, whatever the dice, the draws and the foe do.
    Safe(Choice),
    /// Every way of playing can lose.
    Forced,
    /// The search found no safe move, and ran out of budget.
    Undecided,
}

/// Searches the round of `side` from `start`, which is its action round or the turn's first pick of a headline.
pub(crate) fn search(rules: &Rules, start: &State, side: Side) -> Verdict {
    // A headline that the foe has sealed is not known, so the side's own must be safe against any.
    let starts: Vec<State> = match start.decision() {
        Decision::Headline(first) if first != side => {
            assert!(!start.has_ability(rules, side, Ability::SeeHeadline), "start at its own pick");
            let sealed = |choice| {
                let mut state = *start;
                state.apply(rules, choice, &mut ());
                state
            };
            start.choices(rules).iter().map(sealed).collect()
        }
        _ => vec![*start],
    };
    let mut open: Vec<Choice> = starts[0].choices(rules).iter().collect();
    for budget in BUDGETS {
        for choice in std::mem::take(&mut open) {
            let mut search =
                Search { rules, side, round: start.round(), budget, contests: Vec::new() };
            let mut results = starts.iter().map(|start| search.is_safe_after(start, choice));
            match results.find(|result| *result != Some(true)) {
                None => return Verdict::Safe(choice),
                Some(None) => open.push(choice),
                Some(Some(_)) => {}
            }
        }
    }
    if open.is_empty() { Verdict::Forced } else { Verdict::Undecided }
}

/// Its methods give `None` once the budget is spent.
struct Search<'a> {
    rules: &'a Rules,
    side: Side,
    round: i32,
    budget: u32,
    /// The contests being rolled on the way here. A tie leads back to one.
    contests: Vec<State>,
}

#[derive(Default)]
struct Heard {
    turn_ended: bool,
    /// Something happened that might have gone otherwise on another board.
    board_mattered: bool,
}

impl Observer<Rules> for Heard {
    fn saw(&mut self, _: &Rules, _: &State, game_event: GameEvent) {
        match game_event {
            GameEvent::TurnEnds => self.turn_ended = true,
            GameEvent::Vp(_, VpSource::Event | VpSource::Scoring)
            | GameEvent::NoVp
            | GameEvent::NoEvent(_)
            | GameEvent::OpsLapsed(_)
            | GameEvent::Over(_, Ending::EuropeControl) => self.board_mattered |= !self.turn_ended,
            _ => {}
        }
    }
}

impl Search<'_> {
    fn is_safe_after(&mut self, state: &State, choice: Choice) -> Option<bool> {
        let (mut state, mut heard) = (*state, Heard::default());
        self.apply(&mut state, choice, &mut heard)?;
        if let Some(safe) = self.result(&state, &heard) {
            return Some(safe);
        }
        if let Some(safe) = self.result_of_any_line(state)? {
            return Some(safe);
        }
        if !matches!(state.decision(), Decision::Roll(_, Roll::Contest(_, None))) {
            return self.is_safe(&state, choice);
        }
        if self.contests.contains(&state) {
            return Some(true);
        }
        self.contests.push(state);
        let safe = self.is_safe(&state, choice);
        self.contests.pop();
        safe
    }

    /// The side needs one safe choice. For the foe and for chance, all must be safe.
    fn is_safe(&mut self, state: &State, last: Choice) -> Option<bool> {
        let is_own = state.decision().chooser() == Some(self.side);
        let goes_on = match state.decision() {
            Decision::Ops(_) => state.ops().spent() > 0,
            Decision::Pick(_) => state.picks().made() > 0,
            _ => false,
        };
        // The order of placements makes no difference, so only the rising one is tried.
        let is_repeat = |choice: Choice| match (choice, last) {
            (Choice::Place(next), Choice::Place(last))
            | (Choice::Remove(next), Choice::Remove(last)) => goes_on && next < last,
            _ => false,
        };
        let mut choices: Vec<Choice> =
            state.choices(self.rules).iter().filter(|&choice| !is_repeat(choice)).collect();
        // Passing is the likeliest to be safe, and the foe's coup the likeliest to be fatal.
        choices.sort_by_key(|choice| match choice {
            Choice::Pass => 0,
            Choice::Coup(_) if !is_own => 0,
            _ => 1,
        });
        for choice in choices {
            if self.is_safe_after(state, choice)? == is_own {
                return Some(is_own);
            }
        }
        Some(!is_own)
    }

    /// Plays one line of idle choices. If that ends the round and nothing asked about the board, which
    /// countries were picked cannot matter, and its result is that of every line.
    fn result_of_any_line(&mut self, mut state: State) -> Option<Option<bool>> {
        let mut heard = Heard::default();
        while let Some(choice) = self.idle_choice(&state) {
            self.apply(&mut state, choice, &mut heard)?;
            if heard.board_mattered {
                break;
            } else if let Some(safe) = self.result(&state, &heard) {
                return Some(Some(safe));
            }
        }
        Some(None)
    }

    /// An answer to a decision that only moves influence or changes the foe's cards.
    fn idle_choice(&self, state: &State) -> Option<Choice> {
        let is_idle = match state.decision() {
            Decision::Pick(_) => true,
            // Once an op is spent there can be no coup, and the side itself need attempt none.
            Decision::Ops(side) => side == self.side || state.ops().spent() > 0,
            Decision::Card(side, CardPurpose::Redraw(_) | CardPurpose::Sift)
            | Decision::Draw(side, Draw::Deal | Draw::Lift) => side != self.side,
            _ => false,
        };
        let choices = is_idle.then(|| state.choices(self.rules))?;
        let is_risky = |choice: &Choice| matches!(choice, Choice::Coup(_) | Choice::Realign(_));
        let pass = Some(Choice::Pass).filter(|&pass| choices.contains(pass));
        pass.or_else(|| choices.iter().find(|choice| !is_risky(choice)))
    }

    fn apply(&mut self, state: &mut State, choice: Choice, heard: &mut Heard) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        state.apply(self.rules, choice, heard);
        Some(())
    }

    /// Whether the side came through, once the round is over.
    fn result(&self, state: &State, heard: &Heard) -> Option<bool> {
        let is_last = self.round >= state.last_round(self.rules, self.side);
        let strands_a_card = is_last && state.hand(self.side).meets(self.rules.deck().scoring());
        match state.decision() {
            Decision::Over(Some(winner), _) if winner == self.side => Some(true),
            _ if heard.turn_ended => {
                Some(!state.hand(self.side).meets(self.rules.deck().scoring()))
            }
            // The foe's headline is no part of the side's own.
            Decision::Over(winner, _) => Some(winner.is_none() || state.phasing() != self.side),
            Decision::Round(side) if (side, state.round()) != (self.side, self.round) => {
                Some(!strands_a_card)
            }
            _ => None,
        }
    }
}
