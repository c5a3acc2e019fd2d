//! Compiles a study's rules, whose `start.position` may start every game from a position file.

use brink_input::{Diagnostic, Node};
use brink_kernel::Game;
use brink_position::{PositionFormat, check_expected_keys, play_observed, set_up_keys};
use brink_twilight::{Decision, Rules, Side};

use super::Positions;
use super::undealt::{Answers, PlayedMoves};

/// Compiles `changes`, a table such as a study's `[rules]`, in which `start.position` may hold a position file.
pub fn study_rules(changes: &Node) -> Result<Rules, Diagnostic> {
    let Some(position) = changes.get_dotted("start.position") else {
        return Rules::with_changes(changes);
    };
    if let Some(handicap) = position.get("handicap") {
        return Err(handicap
            .error("a study sets the handicap of its games")
            .with_help("move this key to the study"));
    }
    let (start, rest) = (changes.need("start")?, changes.without("start"));
    let rules =
        position_rules(position, &rest.merged(&Node::table("start", start.without("position"))))?;
    if let Some(expect) = position.get("expect") {
        check_expected_keys::<Positions>(expect, &rules, &rules.start())?;
    }
    // A variant's position may replace the `start` keys that it inherits from the baseline. But refuse a key that it
    // would override if that key is written alongside the position, or merged in after it.
    let entries = start.entries()?;
    let at = entries.iter().position(|(key, _)| key.as_str() == Some("position")).unwrap_or(0);
    let beside = entries[..at].iter().filter(|(key, _)| key.is_written_with(&entries[at].0));
    refuse_ignored_keys(beside.chain(&entries[at + 1..]), position, "start.position.")?;
    Ok(rules)
}

/// Compiles `rules`, such as a study's `[rules]`, so that every game starts where `file` and its moves lead. `rules`
/// override the file's own rules. Each game deals at random any hand that the file does not give.
pub fn position_rules(file: &Node, rules: &Node) -> Result<Rules, Diagnostic> {
    let set_up = set_up_keys::<Positions>(file)?;
    Positions::check_file(file)?;
    let changes = file.get("rules").map_or_else(|| rules.clone(), |own| own.merged(rules));
    if file.get("moves").is_none_or(|moves| moves.one_or_many().is_empty()) {
        let dealt = if file.get("hands").is_none() { "deal = true" } else { "" };
        let position = Node::parse("position", dealt)?.merged(&set_up);
        let rules = Rules::with_changes(&changes)?.starting_from(&position)?;
        return Ok(rules.dealing_to(&missing_hands(&position)?));
    }
    let mut answers = Answers::default();
    let (_, rules, state) = play_observed::<Positions>(
        &file.without("rules").without("expect"),
        &changes,
        &mut answers,
    )?;
    if let Decision::Over(..) = state.decision() {
        return Err(file
            .need("moves")?
            .error("these moves end the game, so none can start from here"));
    }
    let (moves, missing) = (file.need("moves")?.one_or_many(), missing_hands(file)?);
    let played =
        PlayedMoves { rules: &rules, set_up: &set_up, moves, answers: &answers, end: &state };
    missing.iter().try_for_each(|&side| played.check_hand_is_untouched(side))?;
    // Moves that lead into the next turn have filled both hands.
    let same_turn = state.turn() == rules.start().turn();
    let missing = if same_turn { missing } else { Vec::new() };
    Ok(rules.starting_at(state).dealing_to(&missing))
}

/// The sides of whose hands `position` says nothing: it neither lists them nor settles whether they are dealt.
fn missing_hands(position: &Node) -> Result<Vec<Side>, Diagnostic> {
    if position.get("deal").is_some()
        || position.get("new_game").map_or(Ok(false), Node::boolean)?
    {
        return Ok(Vec::new());
    }
    let given = position.get("hands").map_or(Ok(Vec::new()), |hands| hands.distinct(Side::read))?;
    Ok(Side::BOTH.into_iter().filter(|&side| given.iter().all(|hand| hand.0 != side)).collect())
}

/// Refuses each key of `start` that `position` would override. Such a key would change nothing, and a study would
/// wrongly report that the change makes no difference to the game.
pub(super) fn refuse_ignored_keys<'a>(
    start: impl Iterator<Item = &'a (Node, Node)>,
    position: &Node,
    prefix: &str,
) -> Result<(), Diagnostic> {
    for (key, value) in start {
        let published = Rules::source(&Node::empty_table())?;
        let name = key.text()?;
        let repeats =
            |other: Option<&Node>| other.is_some_and(|other| other.merged(value) == *other);
        if !is_heeded(name, position)
            && !repeats(position.get(name))
            && !repeats(published.need("start")?.get(name))
        {
            let help = match name {
                "starred_kept" => {
                    "list the other starred cards under the position's `removed`".to_owned()
                }
                _ => format!("write `{prefix}{name}` to change the position"),
            };
            return Err(value
                .error("this would do nothing, since the games start from a position")
                .with_help(help));
        }
    }
    Ok(())
}

/// `rules` without the keys under `start` that `position` would override.
pub(super) fn without_ignored_keys(rules: &Node, position: &Node) -> Node {
    let Some(start) = rules.get("start") else { return rules.clone() };
    let names = start.entries().unwrap_or_default().iter().filter_map(|(key, _)| key.as_str());
    let ignored = names.filter(|&name| name == "position" || !is_heeded(name, position));
    match ignored.fold(start.clone(), |rest, name| rest.without(name)) {
        rest if rest == Node::empty_table() => rules.without("start"),
        rest => rules.without("start").merged(&Node::table("start", rest)),
    }
}

/// Whether the key of the rules' `start` with this `name` has any effect on `position`.
fn is_heeded(name: &str, position: &Node) -> bool {
    match name {
        "vp" | "defcon" | "china" if position.get(name).is_some() => false,
        "china" | "effects" => true,
        _ => position.get("new_game").and_then(Node::as_bool) == Some(true),
    }
}
