//! A report gets published, so it shows neither where a file lies on the user's machine, nor an outside program's
//! command and output, which may hold keys. Whatever could quote them passes through here.

use std::cmp::Reverse;

use brink_dataset::Study;
use brink_input::Node;

/// The results may come from another system than the one that reports on them.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// A cause of failure that starts with one of these is Brink's own text, safe to publish, up to its first semicolon.
const PLAIN_CAUSES: [&str; 4] =
    ["ended without answering", "closed its output", "gave no answer", "answered with a line"];

/// `path` if it stays within the folder that it starts from, and otherwise only the name of its file.
pub(crate) fn path(path: &str) -> &str {
    let leaves_folder = path.starts_with(SEPARATORS)
        || path.split(SEPARATORS).any(|part| part == ".." || part.ends_with(':'));
    if leaves_folder { path.rsplit(SEPARATORS).next().unwrap_or(path) } else { path }
}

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

/// The study's TOML, fit to publish, or `None` if it cannot be parsed. Commands and private paths are removed, and so
/// are comments, which may hold earlier commands or private notes.
pub(crate) fn study(study: &Study) -> Option<String> {
    let mut files: Vec<_> = study.files.keys().chain(study.packs.keys()).collect();
    // Replace the longest paths first, since one path may end with another.
    files.sort_by_key(|file| Reverse(file.len()));
    let mut text = study.text.clone();
    for file in files.into_iter().filter(|file| path(file) != *file) {
        // Between double quotes, TOML doubles each backslash.
        text = text.replace(&file.replace('\\', r"\\"), path(file)).replace(file, path(file));
    }
    let study = Node::parse("the study", &text).ok()?;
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
