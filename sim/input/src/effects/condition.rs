//! Conditions: a game's own tests, joined by `all`, `any` and `not`.

use serde::Serialize;

/// A test that is either true or false of a game in progress.
pub trait Predicate {
    /// What the test looks at.
    type Context<'a>: Copy;

    /// Whether it is true in `context`.
    fn holds(&self, context: Self::Context<'_>) -> bool;
}

/// Tests of type `T`, combined. The order of the cases is part of an [`encode`](crate::encode)d value.
#[derive(Clone, Debug, Serialize)]
pub enum Condition<T> {
    /// The test holds.
    Test(T),
    /// Every part holds.
    All(Vec<Condition<T>>),
    /// At least one part holds.
    Any(Vec<Condition<T>>),
    /// The part does not hold.
    Not(Box<Condition<T>>),
}

impl<T> Condition<T> {
    /// The condition that always holds.
    pub const ALWAYS: Self = Condition::All(Vec::new());
    /// The condition that never holds.
    pub const NEVER: Self = Condition::Any(Vec::new());

    /// Whether this is [`ALWAYS`](Self::ALWAYS).
    pub fn is_always(&self) -> bool {
        matches!(self, Condition::All(parts) if parts.is_empty())
    }

    /// Whether this is [`NEVER`](Self::NEVER).
    pub fn is_never(&self) -> bool {
        matches!(self, Condition::Any(parts) if parts.is_empty())
    }

    /// All of `parts`, simplified so that wrapping a condition in a list does not change its encoding.
    pub(super) fn all(mut parts: Vec<Self>) -> Self {
        match parts.len() {
            1 => parts.remove(0),
            _ if parts.iter().any(Self::is_never) => Self::NEVER,
            _ => Condition::All(parts),
        }
    }

    /// Any of `parts`, simplified in the same way.
    pub(super) fn any(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) }
    }

    /// This condition as text, like `(all A (not B))`, where `test` writes each test.
    pub fn to_text(&self, test: &impl Fn(&T) -> String) -> String {
        let each = |parts: &[Self]| Vec::from_iter(parts.iter().map(|part| part.to_text(test)));
        match self {
            _ if self.is_always() => "always".to_owned(),
            _ if self.is_never() => "never".to_owned(),
            Condition::Test(one) => test(one),
            Condition::All(parts) => format!("(all {})", each(parts).join(" ")),
            Condition::Any(parts) => format!("(any {})", each(parts).join(" ")),
            Condition::Not(part) => format!("(not {})", part.to_text(test)),
        }
    }
}

impl<T: Predicate> Condition<T> {
    /// Whether it is true in `context`.
    pub fn holds(&self, context: T::Context<'_>) -> bool {
        match self {
            Condition::Test(test) => test.holds(context),
            Condition::All(parts) => parts.iter().all(|part| part.holds(context)),
            Condition::Any(parts) => parts.iter().any(|part| part.holds(context)),
            Condition::Not(part) => !part.holds(context),
        }
    }
}
