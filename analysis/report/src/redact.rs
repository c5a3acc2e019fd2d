//! A report gets published, and an outside program's command and output may hold keys and private paths.
//! Whatever could quote them passes through here on its way from the folder to the report.

use brink_input::Node;

/// The openings of the causes that are Brink's own words up to the first semicolon.
const PLAIN_CAUSES: [&str; 4] =
    ["ended without answering", "closed its output", "gave no answer", "answered with a line"];

/// A row's `failure`, without the command, the answer or the standard error of a program.
pub(crate) fn failure(cause: &str) -> String {
    let of_policy = cause.strip_prefix("the policy `").and_then(|rest| rest.split_once("` "));
    let Some((policy, rest)) = of_policy else { return cause.to_owned() };
    let what = if PLAIN_CAUSES.iter().any(|opening| rest.starts_with(opening)) {
        rest.split_once(';').map_or(rest, |(own_words, _)| own_words)
    } else if rest.starts_with("could not start") {
        "could not be started"
    } else {
        "did not answer with a legal move"
    };
    format!("the policy `{policy}` {what}")
}

/// A study written out again, unless it cannot be read. It lacks its commands, and its comments, which may hold
/// earlier commands or private notes.
pub(crate) fn study(text: &str) -> Option<String> {
    let study = Node::parse("the study", text).ok()?;
    let (mut plain, mut tables) = (study.clone(), String::new());
    for (key, table) in study.entries().ok()?.iter().filter(|(_, value)| value.is_table()) {
        let key = key.as_str()?;
        plain = plain.without(key);
        match key {
            "policies" => tables.extend(table.entries().ok()?.iter().map(policy)),
            _ => tables += &format!("\n[{key}]\n{}", table.to_toml()),
        }
    }
    Some(plain.to_toml() + &tables)
}

fn policy((name, keys): &(Node, Node)) -> String {
    let note = if keys.get("command").is_some() { "# Its command is left out.\n" } else { "" };
    let (name, keys) = (name.as_str().unwrap_or_default(), keys.without("command").to_toml());
    format!("\n[policies.{name}]\n{note}{keys}")
}
