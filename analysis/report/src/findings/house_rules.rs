//! Where an arm's rules depart from others, such as those that people played.

use brink_input::Node;

/// The settings of `rules` that are missing or different in `usual`, each as `key = value`. Both are TOML documents.
pub(crate) fn departures(rules: &str, usual: &str) -> Vec<String> {
    let Ok(rules) = Node::parse("the arm's rules", rules) else {
        return vec!["rules that cannot be read".to_owned()];
    };
    let usual = Node::parse("the usual rules", usual).unwrap_or_else(|_| Node::empty_table());
    rules.settings().iter().filter(|of| !of.is_in(&usual)).map(|of| of.to_line()).collect()
}
