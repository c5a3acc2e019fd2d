//! Where an arm's rules depart from others, such as those that people played.

use brink_input::Node;

/// The settings of `rules` that are missing or different in `usual`, each as `key = value`. Both are TOML documents.
pub(crate) fn departures(rules: &str, usual: &str) -> Vec<String> {
    let Ok(rules) = Node::parse("the arm's rules", rules) else {
        return vec!["rules that cannot be read".to_owned()];
    };
    let mut found = Vec::new();
    compare("", &rules, Node::parse("people's rules", usual).ok().as_ref(), &mut found);
    found
}

fn compare(path: &str, value: &Node, usual: Option<&Node>, found: &mut Vec<String>) {
    match value.entries() {
        Ok(entries) => {
            for (key, value) in entries {
                let key = key.as_str().unwrap_or_default();
                let path = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
                compare(&path, value, usual.and_then(|usual| usual.get(key)), found);
            }
        }
        Err(_) if usual.is_some_and(|usual| is_same(usual, value)) => {}
        Err(_) => found.push(format!("{path} = {}", value.to_toml())),
    }
}

fn is_same(one: &Node, other: &Node) -> bool {
    one == other || one.as_integer().is_some_and(|number| other.as_integer() == Some(number))
}
