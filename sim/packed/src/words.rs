//! Small helpers for putting a card into English.

use brink_input::Node;
use brink_input::effects::Condition;
use brink_input::listed;
use brink_study::SmallChange;

/// `count` and then the noun that fits it: "1 box", "2 boxes".
pub fn counted(count: impl Into<i32>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count.abs() == 1 { one } else { many })
}

/// `condition` as a clause, where `test` gives the clause for each test.
pub fn condition<T>(whole: &Condition<T>, test: &impl Fn(&T) -> String) -> String {
    let part = |part: &Condition<T>| match part {
        Condition::All(_) | Condition::Any(_) => format!("({})", condition(part, test)),
        _ => condition(part, test),
    };
    match whole {
        _ if whole.is_always() => "always".to_owned(),
        _ if whole.is_never() => "never".to_owned(),
        Condition::Test(one) => test(one),
        Condition::All(parts) => listed(parts.iter().map(part), "and"),
        Condition::Any(parts) => listed(parts.iter().map(part), "or"),
        Condition::Not(inner) => format!("it is not so that {}", part(inner)),
    }
}

/// `heading`, and under it `lines` indented. One line stays beside the heading, and none reads "nothing happens".
pub fn under(heading: impl Into<String>, lines: Vec<String>) -> Vec<String> {
    let heading = heading.into();
    match &lines[..] {
        [] => vec![format!("{heading}: nothing happens.")],
        [only] => vec![format!("{heading}: {only}")],
        _ => [format!("{heading}:")]
            .into_iter()
            .chain(lines.iter().map(|line| format!("  {line}")))
            .collect(),
    }
}

/// The small change that sets the dotted `key` to `value`, which is TOML. `title` can follow "with".
pub fn small_change(
    key: &str,
    value: impl ToString,
    title: String,
    size: u32,
) -> Option<SmallChange> {
    let value = value.to_string();
    let changes = Node::parse("a small change", &format!("{key} = {value}")).ok()?;
    let name = format!("{}-{value}", key.replace(['.', '_'], "-"));
    Some(SmallChange { name, title, changes, size })
}
