//! What must hold of every state.

use brink_kernel::Set;

use crate::conflict::Front;
use crate::pack::CardSet;
use crate::rules::Rules;
use crate::side::Side;
use crate::state::{Decision, State};

type Invariant = fn(&State, &Rules) -> bool;

const INVARIANTS: [(&str, Invariant); 7] = [
    ("every cube is somewhere", cubes_add_up),
    ("a card is in one place at most, and stays in the game once it has entered", cards_are_placed),
    ("a card on the table has work to do", table_is_tidy),
    ("no track is off its end", tracks_are_in_range),
    ("a resource box has one cube at most", claims_are_apart),
    ("a marker is on the track just while its nation is in play", markers_are_in_play),
    ("each conflict and coup has a place of its own", fronts_are_sound),
];

impl State {
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), String> {
        let broken = INVARIANTS.iter().find(|(_, holds)| !holds(self, rules));
        broken.map_or(Ok(()), |(name, _)| Err(format!("it is not so that {name}")))
    }

    fn places(&self) -> [CardSet; 6] {
        let board = &self.board;
        [self.hands, self.piles, board.table, board.reserves, board.discards, board.removed]
    }
}

fn are_apart<T: brink_kernel::Member>(sets: &[Set<T>]) -> bool {
    sets.iter().fold(Set::EMPTY, |all, &set| all | set).len()
        == sets.iter().map(|set| set.len()).sum::<usize>()
}

fn cubes_add_up(State { board, .. }: &State, rules: &Rules) -> bool {
    Side::ALL.into_iter().all(|side| {
        let pools = [board.cubes, board.mr, board.trained].into_iter().chain(board.cells);
        let placed = pools.chain(board.coups.iter().map(|coup| coup.cells)).map(|pool| pool[side]);
        let placed = placed.chain(board.conflicts.iter().map(|conflict| conflict.mr_of(side)));
        placed.map(usize::from).sum::<usize>() + board.claims[side].len()
            == usize::from(rules.cubes)
    })
}

fn cards_are_placed(state: &State, rules: &Rules) -> bool {
    let (board, deck) = (&state.board, &rules.deck);
    let entered = state.places().into_iter().fold(Set::EMPTY, |all, place| all | place);
    let fits = |side: Side| {
        (state.hands & deck.of[side]).len() <= rules.hand
            && (board.reserves & deck.of[side]).len() <= rules.reserves[side].into()
            && state.sealed[side].cards().is_within((state.hands | board.reserves) & deck.of[side])
    };
    are_apart(&state.places())
        && entered.is_within(deck.all())
        && board.performed.is_within(entered)
        && board.removed.is_within(board.performed)
        && !board.reserves.meets(deck.events)
        && Side::ALL.into_iter().all(fits)
}

fn table_is_tidy(state: &State, rules: &Rules) -> bool {
    let board = &state.board;
    let wars = board
        .conflicts
        .iter()
        .filter_map(|of| if let Front::War(card) = of.front { Some(card) } else { None });
    let active = board.modifiers.iter().map(|one| rules.deck.modifier(one).card);
    let busy = board.standing_by | wars.chain(active).collect();
    // Cards are drawn between turns, when nothing else is under way.
    busy.is_within(board.table)
        && (!matches!(state.decision, Decision::Draw(_)) || busy == board.table)
}

fn tracks_are_in_range(State { board, .. }: &State, rules: &Rules) -> bool {
    let within = |side: Side| {
        i32::from(board.prestige[side]) <= rules.limits.prestige
            && i32::from(board.pp[side]) <= rules.limits.pp
            && i32::from(board.vp[side].max(board.military_vp[side])) <= rules.vp.most
            && board.rerolls[side].iter().all(|&used| used <= rules.rerolls)
            && board.order.contains(&side)
    };
    board.turn <= rules.turns
        && board.round <= rules.rounds
        && board.armaments.iter().all(|&level| level < 3)
        && Side::ALL.into_iter().all(within)
}

fn claims_are_apart(State { board, .. }: &State, _: &Rules) -> bool {
    are_apart(&[board.claims.0, board.ceded.0].concat())
}

fn markers_are_in_play(State { board, .. }: &State, rules: &Rules) -> bool {
    rules.map.all().all(|area| {
        let has_entered = rules.map.area(area).start.is_some_and(|(_, turn)| turn <= board.turn);
        board.regime(area).is_some() == (has_entered && !board.annexed.contains(area))
    })
}

fn fronts_are_sound(State { board, .. }: &State, rules: &Rules) -> bool {
    let is_own =
        |conflict| board.conflicts.iter().filter(|other| other.front == conflict).count() == 1;
    let targets = || board.coups.iter().filter_map(|coup| coup.target);
    board.wars() <= rules.limits.wars
        && board
            .conflicts
            .iter()
            .all(|of| is_own(of.front) && usize::from(of.position) < of.front.track(rules).len())
        && targets().count() == targets().collect::<Set<_>>().len()
        && targets().all(|nation| board.regime(nation).is_some())
}
