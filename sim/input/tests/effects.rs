//! The shared control flow, through a language whose effects add numbers and whose tests ask of one.

use brink_input::effects::{Condition, EffectList, Grammar, Language, Predicate, Script};
use brink_input::{Diagnostic, Node};

struct Divides(i32);

impl Predicate for Divides {
    type Context<'a> = i32;

    fn holds(&self, number: Self::Context<'_>) -> bool {
        number % self.0 == 0
    }
}

enum Effect {
    Add(i32),
    If(Condition<Divides>, Script, Script),
    Choose(Vec<Script>),
}

#[derive(Default)]
struct Sums(EffectList<Effect>);

const EFFECTS: Grammar =
    Grammar { kind: "effect", words: &[], keys: &["add", "choose"], phrases: &[Grammar::IF] };

impl Language for Sums {
    type Test = Divides;
    type Effect = Effect;
    type Block = Script;

    const TESTS: Grammar = Grammar { kind: "condition", words: &[], keys: &["by"], phrases: &[] };
    const MAX_DEPTH: usize = 2;
    const MAX_EFFECTS: usize = 4;

    fn compiled(&mut self) -> &mut EffectList<Effect> {
        &mut self.0
    }

    fn test(&mut self, _: &str, by: &Node, _: &Node) -> Result<Condition<Divides>, Diagnostic> {
        Ok(Condition::Test(Divides(by.number(1..=9)?)))
    }

    fn block(&mut self, effects: &[Node]) -> Result<Script, Diagnostic> {
        let effect = |node| match EFFECTS.read(node)? {
            ("add", amount) => amount.number(1..=99).map(Effect::Add),
            ("choose", options) => self.options(options).map(Effect::Choose),
            _ => self.branch(node).map(|(test, then, other)| Effect::If(test, then, other)),
        };
        let effects = effects.iter().map(effect).collect::<Result<_, _>>()?;
        Ok(self.0.add(effects))
    }
}

impl Sums {
    /// A choice takes its last option.
    fn run(&self, script: Script, number: i32) -> i32 {
        self.0.of(script).iter().fold(number, |number, effect| match effect {
            Effect::Add(amount) => number + amount,
            Effect::If(test, then, _) if test.holds(number) => self.run(*then, number),
            Effect::If(_, _, otherwise) => self.run(*otherwise, number),
            Effect::Choose(options) => self.run(options[options.len() - 1], number),
        })
    }
}

fn node(text: &str) -> Node {
    Node::parse("test.toml", &format!("x = {text}")).unwrap().need("x").unwrap().clone()
}

fn run(effects: &str, number: i32) -> Result<i32, Diagnostic> {
    let mut sums = Sums::default();
    sums.effects(&node(effects)).map(|script| sums.run(script, number))
}

#[test]
fn all_any_and_not_combine_tests() {
    for (text, expected) in [
        ("[{ by = 2 }, { by = 3 }]", &[6][..]),
        ("{ all = [{ by = 2 }, { by = 3 }] }", &[6]),
        ("{ any = [{ by = 2 }, { by = 3 }] }", &[2, 3, 4, 6]),
        ("{ not = { any = [{ by = 2 }, { by = 3 }] } }", &[1, 5]),
        ("[]", &[1, 2, 3, 4, 5, 6]),
        ("{ any = [] }", &[]),
    ] {
        let condition = Sums::default().condition(&node(text)).unwrap();
        assert_eq!(Vec::from_iter((1..=6).filter(|&of| condition.holds(of))), expected, "{text}");
    }
}

#[test]
fn a_branch_takes_one_way_and_play_goes_on_after_it() {
    let effects = "[{ if = { by = 2 }, then = { add = 10 }, else = { add = 20 } }, { add = 1 }]";
    assert_eq!([4, 5].map(|number| run(effects, number).unwrap()), [15, 26]);
    assert_eq!(run("{ choose = [[], [{ add = 1 }, { add = 2 }]] }", 0).unwrap(), 3);
}

#[test]
fn a_mistake_names_its_place_and_cause() {
    for (effects, cause) in [
        ("{ if = [] }", "1:5: in `x`: an `if` needs a `then` or an `else`"),
        ("{ if = [], than = [] }", "did you mean `then`?"),
        ("{ if = { anny = [] }, then = [] }", "did you mean `any`?"),
        ("{ if = { any = { by = 2 } }, then = [] }", "in `x.if.any`: expected a list"),
        ("{ add = 1, choose = [] }", "1:16: in `x`: a table holds one effect only"),
        ("'add'", "expected a table, as in `{ add = ... }`"),
        ("{}", "this effect is empty"),
        ("{ choose = [[]] }", "from 2 to 12 options"),
        ("{ if = [], then = { if = [], then = [] } }", "at most 2 deep"),
        ("[{ add = 1 }, { add = 1 }, { add = 1 }, { add = 1 }, { add = 1 }]", "at most 4 effects"),
    ] {
        let mistake = run(effects, 0).unwrap_err().to_string();
        assert!(mistake.contains(cause), "{mistake}");
    }
}
