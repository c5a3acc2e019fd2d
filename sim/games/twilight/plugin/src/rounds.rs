//! Finding a round in a game that has been played, and writing the position there.

use brink_input::{Diagnostic, Node};
use brink_kernel::Game;
use brink_position::{PositionFormat, file_of, play_observed};
use brink_study::analysis::RoundName;
use brink_study::{Handicap, side_named};
use brink_twilight::{Choice, Decision, Rules, Side, State};
use brink_twilight_logs::Positions;
use serde_json::json;

use crate::Compiled;

/// The state at the start of `round` in the game that `choices` play, and how many of them lead there.
pub(super) fn find(
    rules: &Rules,
    choices: &[Choice],
    round: &RoundName,
) -> Result<(State, usize), Diagnostic> {
    let sides = &brink_twilight::description().sides;
    let unknown =
        |name: &str| Diagnostic::unknown("side", name, sides.iter().map(|side| side.id.as_str()));
    let side = round
        .side
        .as_deref()
        .map(|name| side_named(name, sides).ok_or_else(|| unknown(name)))
        .transpose()?;
    let (mut state, mut last) = (rules.start(), None);
    for made in 0..=choices.len() {
        if let Decision::Headline(mover) | Decision::Round(mover) = state.decision() {
            let is_its = side.is_none_or(|side| side == mover as usize) || round.round == 0;
            if (state.turn(), state.round()) == (round.turn, round.round) && is_its {
                return Ok((state, made));
            }
            last = Some(RoundName {
                turn: state.turn(),
                round: state.round(),
                side: Some(mover.id().to_owned()),
            });
        }
        choices.get(made).iter().for_each(|&&choice| state.try_choice(rules, choice));
    }
    let mistake = Diagnostic::new(format!("the game has no round {round}"));
    Err(match last {
        Some(last) => mistake.with_help(format!("its last is {last}")),
        None => mistake,
    })
}

/// If `round` names the side that headlines second: the text of `next`, the other side's face-down headline, which must
/// be played from `state` first.
pub(super) fn earlier_headline(
    rules: &Rules,
    state: &State,
    next: Option<&Choice>,
    round: &RoundName,
) -> Option<String> {
    let Decision::Headline(first) = state.decision() else { return None };
    let wanted = side_named(round.side.as_deref()?, &brink_twilight::description().sides)?;
    Some(rules.move_to_text(state, *next?)).filter(|_| wanted != first as usize)
}

/// The position file at `round` of the game with these `moves`. It has the set-up keys if those can describe it, and
/// otherwise the moves from the start of the game.
pub(super) fn position_at(
    variant: &Compiled,
    Handicap { side, amount }: Handicap,
    moves: &[String],
    round: &RoundName,
) -> Result<Node, Diagnostic> {
    let rules = &variant.rules.clone().with_handicap(Side::BOTH[side], amount as u8);
    let choices =
        Vec::from_iter(moves.iter().map_while(|text| rules.move_from_text(&rules.start(), text)));
    let (state, made) = find(rules, &choices, round)?;
    let headline = earlier_headline(rules, &state, choices.get(made), round);
    if let Some(mut keys) = Positions::keys_of(rules, &state) {
        headline.iter().for_each(|text| keys["moves"] = json!([text]));
        return Ok(file_of::<Positions>(&Node::from_json(&keys), &variant.written));
    }
    let (mut state, made) = (state, made + usize::from(headline.is_some()));
    headline.iter().for_each(|_| state.try_choice(rules, choices[made - 1]));
    let after = |verb: &'static str| {
        Vec::from_iter(moves[..made].iter().filter_map(|text| text.strip_prefix(verb)))
    };
    let own = moves
        .iter()
        .zip(&choices[..made])
        .filter(|(_, of)| !matches!(of, Choice::Roll(_) | Choice::Draw(_)));
    let dice =
        Vec::from_iter(after("roll ").into_iter().filter_map(|face| face.parse::<u8>().ok()));
    let mut keys = json!({ "new_game": true, "moves": Vec::from_iter(own.map(|of| of.0)), "dice": dice, "draws": after("draw ") });
    if amount > 0 {
        keys["handicap"] = json!({ Side::BOTH[side].id(): amount });
    }
    let file = file_of::<Positions>(&Node::from_json(&keys), &variant.written);
    match play_observed::<Positions>(&file, &Node::empty_table(), &mut ()) {
        Ok((.., reached)) if reached.is_same_position(&state, rules) => Ok(file),
        _ => Err(Diagnostic::new(format!(
            "a position file cannot describe round {round} of this game"
        ))
        .with_help("try another round")),
    }
}
