//! Drawing a pack's invented values afresh. A value that is not marked as invented is never changed.

use std::ops::RangeInclusive;

use brink_input::{Node, Pack, Path};
use brink_kernel::Stream;
use serde_json::Value;

/// A pack that is being drawn. A *pattern* is a dotted key in which `*` stands for any part. It matches every value that it
/// leads to, at any depth.
pub struct Redraw<'a> {
    pack: &'a Pack,
    stream: Stream,
    /// The invented values, and whether each has been changed.
    values: Vec<(Path, Value, bool)>,
}

impl<'a> Redraw<'a> {
    pub(crate) fn new(pack: &'a Pack, seed: u64) -> Redraw<'a> {
        let invented =
            pack.values().leaves().into_iter().filter(|(path, _)| pack.is_invented(path));
        let values = invented.map(|(path, value)| (path, value.to_json(), false)).collect();
        Redraw { pack, stream: Stream::new(seed), values }
    }

    pub(crate) fn finish(self) -> Pack {
        let changed = self.values.into_iter().filter(|of| of.2);
        let set = |tree: Node, (path, value, _): (Path, Value, bool)| {
            tree.with_at(&path, Some(&Node::from_json(&value)))
        };
        self.pack.with_values(changed.fold(self.pack.values().clone(), set))
    }

    /// The pack as it is written.
    pub fn written(&self) -> &'a Node {
        self.pack.values()
    }

    /// A number in `range`.
    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        number(&mut self.stream, range)
    }

    /// Has `change` draw each value that matches `pattern`. It is given the keys that lead there.
    pub fn each(
        &mut self,
        pattern: &str,
        mut change: impl FnMut(&mut Stream, &[String], &mut Value),
    ) {
        for (path, value, is_changed) in self.values.iter_mut().filter(|of| matches(pattern, &of.0))
        {
            let before = value.clone();
            change(&mut self.stream, path, value);
            *is_changed |= *value != before;
        }
    }

    /// Draws each number that matches `pattern` from `range`.
    pub fn numbers(&mut self, pattern: &str, range: RangeInclusive<i64>) {
        self.each(pattern, |stream, _, value| *value = number(stream, range.clone()).into());
    }

    /// Moves each number that matches `pattern`, even in a list, by up to `step` within `range`.
    pub fn nudge(&mut self, pattern: &str, step: i64, range: RangeInclusive<i64>) {
        self.each(pattern, |stream, _, value| match value {
            Value::Array(items) => {
                items.iter_mut().for_each(|item| Redraw::nudged(stream, item, step, range.clone()))
            }
            _ => Redraw::nudged(stream, value, step, range.clone()),
        });
    }

    /// Deals the values that match `pattern` out again among the entries that pass `test`.
    pub fn shuffle(&mut self, pattern: &str, test: impl Fn(&Node) -> bool) {
        let is_dealt = |path: &Path| {
            matches(pattern, path) && self.written().at(&path[..2]).is_some_and(&test)
        };
        let places =
            Vec::from_iter((0..self.values.len()).filter(|&at| is_dealt(&self.values[at].0)));
        for (count, &place) in places.iter().enumerate() {
            let other = places[self.stream.below(count + 1)];
            let value = self.values[other].1.clone();
            self.values[other].1 = std::mem::replace(&mut self.values[place].1, value);
            self.values[place].2 = true;
        }
    }

    /// Has `change` draw each part of the effects that match `pattern`, however deep. It is given the key above that part.
    pub fn effects(&mut self, pattern: &str, change: impl Fn(&mut Stream, &str, &mut Value)) {
        fn walk(
            stream: &mut Stream,
            key: &str,
            value: &mut Value,
            change: &impl Fn(&mut Stream, &str, &mut Value),
        ) {
            match value {
                Value::Array(items) => {
                    items.iter_mut().for_each(|item| walk(stream, key, item, change))
                }
                Value::Object(parts) => {
                    parts.iter_mut().for_each(|(key, part)| walk(stream, key, part, change))
                }
                _ => change(stream, key, value),
            }
        }
        self.each(pattern, |stream, path, value| {
            walk(stream, &path[path.len() - 1], value, &change)
        });
    }

    /// Moves `value`, if it is a number, by up to `step`, and no further outside `range` than it was. One that is not 0
    /// keeps its sign, unless `range` starts at 0.
    pub fn nudged(stream: &mut Stream, value: &mut Value, step: i64, range: RangeInclusive<i64>) {
        let Some(old) = value.as_i64() else { return };
        let new = (old + number(stream, -step..=step))
            .clamp(old.min(*range.start()), old.max(*range.end()));
        let keeps_sign =
            range.contains(&0) && *range.start() == 0 || new.signum() == old.signum() || old == 0;
        *value = if keeps_sign { new } else { old }.into();
    }

    /// If `value` is a name in one of `groups`, puts any name of that group in its place.
    pub fn renamed(stream: &mut Stream, value: &mut Value, groups: &[Vec<&str>]) {
        if let Some(group) =
            groups.iter().find(|group| value.as_str().is_some_and(|name| group.contains(&name)))
        {
            *value = group[stream.below(group.len())].into();
        }
    }
}

fn number(stream: &mut Stream, range: RangeInclusive<i64>) -> i64 {
    range.start() + stream.below((range.end() - range.start() + 1) as usize) as i64
}

fn matches(pattern: &str, path: &[String]) -> bool {
    let mut keys = path.iter();
    pattern.split('.').all(|part| keys.next().is_some_and(|key| part == "*" || part == key))
}
