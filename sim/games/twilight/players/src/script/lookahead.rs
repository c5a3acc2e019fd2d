//! Looking to the end of one play, on a determinized state, without any evaluation.

use brink_twilight::{CardSet, Choice, Decision, Draw, Roll, Rules, Side, State};

/// The most states that one search visits. A play that needs more counts as unsafe.
const BUDGET: u32 = 2_000;

/// The scoring cards of `me`, if this is its round and it has no round to spare for anything else.
pub(super) fn scoring_due(rules: &Rules, now: &State, me: Side) -> CardSet {
    let scoring = now.hand(me) & rules.deck().scoring();
    let is_due = now.decision() == Decision::Round(me)
        && scoring.len() as i32 > now.last_round(rules, me) - now.round();
    if is_due { scoring } else { CardSet::EMPTY }
}

/// A copy of `now` after as many of `moves` as can be foreseen, or `None` if one of those is illegal.
///
/// Foresight ends at a die, a choice of the foe's, or a pick among cards, which may be hidden now.
pub(super) fn after(
    rules: &Rules,
    now: &State,
    me: Side,
    moves: impl Iterator<Item = Choice>,
) -> Option<State> {
    let mut state = *now;
    state.isolate();
    let mut last = None;
    for choice in moves {
        let decision = state.decision();
        let is_foreseen = match (last, choice) {
            // Placements are consecutive, so any other decision between two of them means that the ops ran out.
            (None, _) | (Some(Choice::Place(_)), Choice::Place(_)) => true,
            _ if decision == Decision::TrialOver => now.decision() == Decision::Round(me),
            _ => decision.chooser() == Some(me) && !matches!(decision, Decision::Card(..)),
        };
        if !is_foreseen {
            break;
        }
        if decision.chooser() != Some(me) || !state.choices(rules).contains(choice) {
            return None;
        }
        state.try_choice(rules, choice);
        last = Some(choice);
    }
    Some(state)
}

/// Whether making `play` at a headline or an action round may lose the game before that is over.
pub(super) fn play_may_lose(rules: &Rules, now: &State, me: Side, play: Choice) -> bool {
    let mut state = *now;
    match play {
        Choice::Headline(card) => state.try_event(rules, me, card),
        _ => {
            state.isolate();
            state.try_choice(rules, play);
        }
    }
    may_lose(rules, &state, me)
}

/// Whether the foe or chance can make `me` lose before `trial` is over, however it chooses.
pub(super) fn may_lose(rules: &Rules, trial: &State, me: Side) -> bool {
    LossSearch { rules, me, left: BUDGET }.loses(trial)
}

struct LossSearch<'a> {
    rules: &'a Rules,
    me: Side,
    left: u32,
}

impl LossSearch<'_> {
    fn loses(&mut self, state: &State) -> bool {
        let (rules, decision) = (self.rules, state.decision());
        match decision {
            Decision::Over(winner, _) => return winner == Some(self.me.foe()),
            Decision::TrialOver => return false,
            _ if self.left == 0 => return true,
            _ => self.left -= 1,
        }
        let (legal, is_mine) = (state.choices(rules), decision.chooser() == Some(self.me));
        let (first, last) = (legal.iter().next(), legal.iter().last());
        // Where influence goes does not end a game at once, so one way of placing it stands for all.
        let coup = |degrades: bool| {
            let degrading = state.coups_lowering_defcon(rules, state.ops().side());
            legal.iter().find(
                |choice| matches!(choice, Choice::Coup(at) if degrading.contains(*at) == degrades),
            )
        };
        let samples = match decision {
            Decision::Ops(_) if is_mine || state.ops().spent() > 0 => {
                let quiet = legal.iter().find(|choice| !matches!(choice, Choice::Coup(_)));
                Some([quiet.or_else(|| coup(false)).or(first), None])
            }
            Decision::Ops(_) => Some([coup(true), first]),
            Decision::Roll(_, Roll::Realignment(..) | Roll::Coup(_))
            | Decision::Draw(_, Draw::Deal | Draw::Lift | Draw::Burn | Draw::Move)
            | Decision::Pick(_)
            | Decision::War(..) => Some([first, None]),
            Decision::Roll(..) => Some([first, last]),
            Decision::Card(..) if !is_mine && legal.contains(Choice::Pass) => Some([first, last]),
            _ => None,
        };
        let mut branches = legal
            .iter()
            .filter(|&choice| samples.is_none_or(|samples| samples.contains(&Some(choice))));
        let loses = |choice: Choice| {
            let mut next = *state;
            next.try_choice(rules, choice);
            self.loses(&next)
        };
        if is_mine { branches.all(loses) } else { branches.any(loses) }
    }
}
