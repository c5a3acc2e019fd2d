//! `[sweeps.NAME]`: the variants that a sweep stands for, their names, and its mistakes.

use brink_input::{Diagnostic, Node};
use brink_kernel::Description;
use brink_study::{Benchmark, GamePlugin, Overrides, Plan, Variant};

use crate::games::duel::DuelModule;
use crate::sandbox::{Sandbox, fails, fingerprints, succeeds};

/// A game that takes any rules at all.
struct Lenient;

impl GamePlugin for Lenient {
    fn description(&self) -> &Description {
        DuelModule { is_fitted: false }.description()
    }

    fn policies(&self) -> Vec<&str> {
        DuelModule { is_fitted: false }.policies()
    }

    fn compile(&self, _: &Node) -> Result<Box<dyn Variant>, Diagnostic> {
        DuelModule { is_fitted: false }.compile(&Node::empty_table())
    }

    fn benchmark(&self) -> Benchmark {
        DuelModule { is_fitted: false }.benchmark()
    }
}

fn plan(study: &str) -> Plan<'static> {
    Plan::new("study.toml", study, None, &[&Lenient], Overrides::default()).unwrap()
}

#[test]
fn a_sweep_plays_as_its_variants_written_out_would() {
    let rows = |study: &str| Sandbox::after(study, &["--games", "20", "--no-report"]).rows();
    let swept = rows("rules.turns = 3\n[sweeps.goal]\nkey = 'goal'\nvalues = [5, 9]");
    let by_hand = rows("rules.turns = 3\nvariants.goal-5.goal = 5\nvariants.goal-9.goal = 9");
    assert!(swept.equals_missing(&by_hand));
    assert_ne!(fingerprints(&swept)[20..40], fingerprints(&swept)[40..]);
}

#[test]
fn values_are_spelt_out_where_they_can_be_and_else_numbered() {
    let long = format!("[[1], {:?}]", [1; 30]);
    for (values, names) in [
        ("[2, -2, 0]", "s-2 s-minus-2 s-0"),
        ("[true, false]", "s-true s-false"),
        ("[0.5, -1.5]", "s-0_5 s-minus-1_5"),
        ("['Late War', 'positions/cuba.toml']", "s-late-war s-cuba"),
        ("[[2, 3, 3], []]", "s-2-3-3 s-none"),
        ("[{ us = 2 }, [{ vp = -1 }]]", "s-us-2 s-vp-minus-1"),
        ("['a b', 'a-b']", "s-1 s-2"),
        ("['é', 'a']", "s-1 s-2"),
        (&long, "s-1 s-2"),
    ] {
        let plan = plan(&format!("sweeps.s = {{ key = 'k', values = {values} }}"));
        let variants: Vec<_> =
            plan.arms[1..].iter().map(|arm| arm.record.variant.as_str()).collect();
        assert_eq!(variants.join(" "), names);
    }
}

#[test]
fn a_key_may_have_quoted_parts_and_a_sweep_its_own_handicap() {
    let plan = plan(
        "handicap.us = 1\nrules.a.kept = 1
         [sweeps.s]\nkey = 'a.\"b.c\" . d'\nvalues = [7]\nhandicap.ussr = [2, 3]",
    );
    let names: Vec<_> = plan.arms.iter().map(|arm| arm.record.arm.as_str()).collect();
    assert_eq!(names, ["baseline/standard/us+1", "s-7/standard/ussr+3", "s-7/standard/ussr+2"]);
    assert_eq!(plan.arms[1].rules.to_toml(), "a = { kept = 1, \"b.c\" = { d = 7 } }\n");
}

#[test]
fn a_swept_variant_can_be_shown() {
    let sandbox = Sandbox::after("games = 3\nsweeps.g = { key = 'goal', values = [5] }", &[]);
    assert!(succeeds(sandbox.show("g-5/standard/none", 2, &[])).contains("This matches"));
}

#[test]
fn a_mistake_is_refused_at_its_place() {
    for (sweep, place, cause) in [
        ("key = 'goal'\nvalues = [5, 300]", "3:14", "in `goal`: expected a whole number"),
        ("key = 'start.position'\nvalues = [{ fox = -1 }]", "3:19", "in `start.position.fox`"),
        ("key = 'gaol'\nvalues = [5]", "2:7", "did you mean `goal`?"),
        ("key = 'goal..x'\nvalues = [5]", "2:7", "expected a dotted key"),
        ("key = 'faulty = true #'\nvalues = [5]", "2:7", "expected a dotted key"),
        ("key = ''\nvalues = [5]", "2:7", "expected a dotted key"),
        ("key = 'handicap.fox'\nvalues = [5]", "2:7", "needs no sweep"),
        ("key = 'goal'\nvalues = []", "3:10", "found 0"),
        ("key = 'goal'\nvalues = 5", "3:10", "expected a list"),
        ("key = 'goal'\nvalues = [5, 5]", "3:14", "listed twice"),
        ("key = 'goal'", "1:1", "`values` is missing"),
        ("key = 'goal'\nvalues = [5]\nturns = 3", "4:1", "unknown key `turns`"),
        ("key = 'goal'\nvalues = [5]\n[variants.S-5]", "3:11", "already a variant called `S-5`"),
        ("key = 'goal'\nvalues = [9, 5]\nhandicap.fox = 6", "4:16", "in the variant `s-5`"),
    ] {
        let run = || Sandbox::new().run(&format!("[sweeps.s]\n{sweep}"), &[]);
        fails(run(), 2, &format!("study.toml:{place}:"));
        fails(run(), 2, cause);
    }
    fails(Sandbox::new().run("[sweeps]\nkey = 'goal'", &[]), 2, "under `[sweeps.NAME]`");
}
