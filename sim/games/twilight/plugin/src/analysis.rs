//! Ranking the plays of a position file.

use std::sync::Arc;

use brink_agents::analysis::RolloutCounts;
use brink_input::{Diagnostic, Node};
use brink_kernel::{Chance, Game, Pending, Stream};
use brink_position::{PositionFormat, seed_of};
use brink_study::analysis::{Analysis, RankedPlay};
use brink_twilight::{BySide, CardSet, Choice, Decision, Rules, Side, State, View};
use brink_twilight_logs::{Positions, position_rules};
use brink_twilight_players::{Analysts, Model};

/// The hands that are tried, where the file gives only part of the mover's own.
const HANDS: usize = 64;

/// A real game has influence in more countries than this from its start.
const FEWEST_COUNTRIES: usize = 10;

/// Analyses `file` under the rules that were compiled from `written`.
pub(super) fn analyse(
    file: &Node,
    written: &Node,
    models: impl FnOnce() -> Vec<Arc<Model>>,
) -> Result<Analysis, Diagnostic> {
    let rules = &position_rules(file, &Positions::rules_to_carry(written, file))?;
    if let Some(draws) = file.get("draws").filter(|_| file.items("moves").is_empty()) {
        return Err(draws
            .error("with no `moves`, nothing is drawn")
            .with_help("list these cards under `hands`"));
    }
    let seed = seed_of(file)?;
    let (mut state, mut luck) = (rules.start(), Chance::new(seed, 0));
    while let Pending::Chance = rules.pending(&state) {
        state.try_choice(rules, rules.chance(&state, &mut luck));
    }
    let side = state
        .decision()
        .chooser()
        .ok_or_else(|| file.error("the game is over before anybody has a move"))?;

    let (hand, mut known) = (state.hand(side), given_cards(rules, file, &state, side));
    let mut situation = vec![to_move(&state, side)];
    situation.extend(sparse_map(file, &state));
    if !state.choices(rules).iter().any(|choice| is_known(&state, choice, known)) {
        known = hand;
        situation
            .push("The file gives it no card to play, so its hand was dealt at random.".to_owned());
    }
    situation.extend(holding(rules, known, (hand - known).len()));
    let foe = side.foe();
    let hands = file.get("hands").map(Node::keys).unwrap_or_default();
    if hands.into_iter().any(|key| Side::named(key) == Some(foe)) {
        situation.push(format!("The size of the {foe}'s hand is {}.", state.hand(foe).len()));
    }

    let (models, states) = (models(), with_other_hands(rules, &state, side, known, seed));
    let filter = |state: &State, choice| is_known(state, choice, known);
    let ranking =
        Analysts::new(rules, &models).ranking(&states, seed, &filter, RolloutCounts::THOROUGH);
    if ranking.is_empty() {
        return Err(file.error(format!(
            "every play of the {side} needs a card that the file does not give it"
        )));
    }
    let plays = ranking
        .into_iter()
        .map(|rated| RankedPlay::of::<Positions>(rules, &state, rated))
        .collect();
    Ok(Analysis { side: side as usize, situation, plays, fits: models.len() })
}

/// Analyses `state`, in which a side is to move and knows its whole hand.
pub(super) fn analyse_state(rules: &Rules, state: &State, models: &[Arc<Model>]) -> Analysis {
    let side = state.decision().chooser().expect("a side is to move");
    let situation =
        [to_move(state, side)].into_iter().chain(holding(rules, state.hand(side), 0)).collect();
    let ranking =
        Analysts::new(rules, models).ranking(&[*state], 1, &|_, _| true, RolloutCounts::THOROUGH);
    let plays =
        ranking.into_iter().map(|rated| RankedPlay::of::<Positions>(rules, state, rated)).collect();
    Analysis { side: side as usize, situation, plays, fits: models.len() }
}

/// Whether `choice` needs no card of the mover's hand but those that it is `known` to hold.
pub(super) fn is_known(state: &State, choice: Choice, known: CardSet) -> bool {
    let hand = state.decision().chooser().map_or(CardSet::EMPTY, |side| state.hand(side));
    choice.card().is_none_or(|card| !(hand - known).contains(card))
}

/// The cards in the hand of `side` that were not dealt to it at random.
fn given_cards(rules: &Rules, file: &Node, state: &State, side: Side) -> CardSet {
    let hands = file.get("hands").and_then(|hands| hands.entries().ok()).unwrap_or_default();
    let names = hands.iter().flat_map(|(_, hand)| hand.one_or_many()).chain(file.items("draws"));
    let named: CardSet = names.filter_map(|name| rules.deck().read(name).ok()).collect();
    state.hand(side) & (named | View::new(rules, state, side.foe()).seen())
}

/// `state` with other cards in place of those in the hand of `side` that are not `known`. None of those is a scoring card
/// that the side would have no round left for.
fn with_other_hands(
    rules: &Rules,
    state: &State,
    side: Side,
    known: CardSet,
    seed: u64,
) -> Vec<State> {
    if known == state.hand(side) {
        return vec![*state];
    }
    let (scoring, mut stream, mut other) = (rules.deck().scoring(), Stream::new(seed), *state);
    let later_rounds = (state.last_round(rules, side) - state.round()).max(0) as usize;
    let hands = (0..HANDS).map(|_| {
        // The two hands are drawn afresh by turns, so that the side may get any card that it has not seen in the foe's.
        other = rules.determinize(View::new(rules, &other, side), &mut stream);
        let (unknown, foes, mut hand) = (other.hand(side) - known, other.hand(side.foe()), known);
        let mut pool = other.draw_pile() | unknown;
        for _ in unknown {
            let has_room = (hand & scoring).len() < later_rounds || (pool - scoring).is_empty();
            let cards = if has_room { pool } else { pool - scoring };
            hand.insert(cards.nth(stream.below(cards.len())));
            pool -= hand;
        }
        other.redeal(BySide::with(side, hand, foes));
        other
    });
    hands.collect()
}

fn to_move(state: &State, side: Side) -> String {
    let moment = match (state.turn(), state.round(), state.decision()) {
        _ if state.is_setting_up() => "The set-up".to_owned(),
        (turn, 0, Decision::Headline(_)) => format!("Turn {turn}, the headlines"),
        (turn, 0, _) => format!("Turn {turn}, before the action rounds"),
        (turn, round, _) => format!("Turn {turn}, round {round}"),
    };
    format!("{moment}: the {side} is to move.")
}

/// A reminder that a position has only the influence that its file lists, if that is far less than a real game has.
fn sparse_map(file: &Node, state: &State) -> Option<String> {
    let [us, ussr] = Side::BOTH.map(|side| state.board().presence(side));
    let is_new_game = file.get("new_game").and_then(Node::as_bool) == Some(true);
    (!is_new_game && (us | ussr).len() < FEWEST_COUNTRIES).then(|| {
        "Most of the map is empty: a position has only the influence that it lists, unless it has `new_game = true`."
            .to_owned()
    })
}

fn holding(rules: &Rules, known: CardSet, unknown: usize) -> Option<String> {
    let names = Vec::from_iter(known.iter().map(|card| rules.card(card).name.as_str())).join(", ");
    match (known.len(), unknown) {
        (0, 0) => None,
        (_, 0) => Some(format!("It holds {names}.")),
        (0, _) => Some(
            "The file does not give its hand, so the figures are an average over hands.".to_owned(),
        ),
        _ => Some(format!(
            "It holds {names}, and {unknown} more that the file does not name and no play here uses."
        )),
    }
}
