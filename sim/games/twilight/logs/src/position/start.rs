//! A study's rules, where they may start every game from a position file.

use brink_input::{Diagnostic, Node};
use brink_twilight::Rules;

use super::Played;

/// Compiles `changes`, a table such as a study's `[rules]`, in which `start.position` may hold a position file.
pub fn study_rules(changes: &Node) -> Result<Rules, Diagnostic> {
    let Some(position) = changes.get_dotted("start.position") else {
        return Rules::with_changes(changes);
    };
    let (start, rest) = (changes.need("start")?, changes.without("start"));
    let rules =
        Played::as_start(position, &rest.merged(&Node::table("start", start.without("position"))))?;
    // A variant's position may replace the baseline's start, but not one that is written beside it or after it.
    let entries = start.entries()?;
    let at = entries.iter().position(|(key, _)| key.as_str() == Some("position")).unwrap_or(0);
    let beside = entries[..at].iter().filter(|(key, _)| key.is_written_with(&entries[at].0));
    refuse_ignored_keys(beside.chain(&entries[at + 1..]), position, "start.position.")?;
    Ok(rules)
}

/// A position replaces the start that it is laid over. A key laid over the position is meant to change it,
/// and since it would not, the study would report that it makes no difference.
pub(super) fn refuse_ignored_keys<'a>(
    start: impl Iterator<Item = &'a (Node, Node)>,
    position: &Node,
    prefix: &str,
) -> Result<(), Diagnostic> {
    let new_game = position.get("new_game").and_then(Node::as_bool) == Some(true);
    for (key, value) in start {
        let published = Rules::source(&Node::empty_table())?;
        let name = key.text()?;
        let is_heeded = match name {
            "vp" | "defcon" | "china" if position.get(name).is_some() => false,
            _ => new_game || name == "china",
        };
        let repeats =
            |other: Option<&Node>| other.is_some_and(|other| other.merged(value) == *other);
        if !is_heeded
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
