//! Study files: the arms that they stand for, and the mistakes that are refused before play.

use brink_study::{Overrides, Plan};

use crate::games;
use crate::sandbox::{Sandbox, fails};

fn plan(study: &str) -> Plan<'static> {
    Plan::new("study.toml", study, None, games::ALL, Overrides::default()).unwrap()
}

fn arms(plan: &Plan) -> Vec<String> {
    plan.arms.iter().map(|arm| format!("{} {}", arm.record.arm, arm.record.games)).collect()
}

#[test]
fn a_study_with_no_keys_has_the_defaults_but_a_blank_file_is_refused() {
    fails(Sandbox::new().run(" \n", &[]), 2, "is empty");
    let plan = plan("# Nothing to change.");
    assert_eq!(
        (&*plan.study.title, plan.study.seed, &*plan.plugin.description().id),
        ("study", 1, "race")
    );
    assert_eq!(arms(&plan), ["baseline/standard/none 10000"]);
}

#[test]
fn arms_cross_variants_seatings_and_handicaps() {
    let plan = plan(
        "game = 'Duel'
         games = '1.5k'
         players = ['Standard', { between = ['standard', 'RANDOM'], games = 1e2 }]
         handicap.US = [2, 0]
         handicap.ussr = 1
         [variants.own]
         handicap.us = 3",
    );
    let expected = [
        "baseline/standard/ussr+1 1500",
        "baseline/standard/none 1500",
        "baseline/standard/us+2 1500",
        "baseline/standard-v-random/ussr+1 100",
        "baseline/standard-v-random/none 100",
        "baseline/standard-v-random/us+2 100",
        "baseline/random-v-standard/ussr+1 100",
        "baseline/random-v-standard/none 100",
        "baseline/random-v-standard/us+2 100",
        "own/standard/us+3 1500",
        "own/standard-v-random/us+3 100",
        "own/random-v-standard/us+3 100",
    ];
    assert_eq!(arms(&plan), expected);
}

#[test]
fn three_seats_are_filled_in_every_distinct_order() {
    let plan = plan(
        "games = 1
         players = [
           { between = ['walker', 'random', 'random'] },
           { fox = 'standard', hare = 'walker', tortoise = 'random', games = 2 },
         ]",
    );
    let expected = [
        "baseline/walker-v-random-v-random/none 1",
        "baseline/random-v-walker-v-random/none 1",
        "baseline/random-v-random-v-walker/none 1",
        "baseline/walker-v-random-v-standard/none 2",
    ];
    assert_eq!(arms(&plan), expected);
}

#[test]
fn a_variant_is_the_baseline_with_its_changes() {
    let plan = plan("[rules]\ngoal = 9\nturns = 4\n[variants.far]\ngoal = 30\nhandicap.fox = 1");
    assert_eq!(plan.arms[0].rules.to_toml(), "goal = 9\nturns = 4\n");
    assert_eq!(plan.arms[1].rules.to_toml(), "goal = 30\nturns = 4\n");
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause_and_leaves_no_folder() {
    let many_variants: String = (0..600).map(|n| format!("variants.v{n} = {{}}\n")).collect();
    let many_arms = format!("handicap.fox = {:?}\n{many_variants}", Vec::from_iter(0..20));
    for (study, line, cause) in [
        ("seed = 1\ngamse = 5", 2, "unknown key `gamse`\nhelp: did you mean `games`?"),
        ("precison = 0.01", 1, "did you mean `precision`"),
        ("seed = 1\ngoal = 9", 2, "`goal` is a rule: put it under `[rules]`"),
        ("goal = 'far'", 1, "`goal` is a rule: put it under `[rules]`"),
        ("gaol = 9", 1, "did you mean `goal`, which goes under `[rules]`?"),
        ("colour = 9", 1, "unknown key `colour`\nhelp: none of the"),
        ("handicap.fox = '-1'", 1, "cannot be negative"),
        ("handicap.fox = [2, '+2']", 1, "`fox+2` is listed twice"),
        ("game = 'rase'", 1, "did you mean `race`?"),
        ("games = 0", 1, "expected a count from 1"),
        ("games = '5B'", 1, "expected a count from 1 to 1000000000"),
        ("games = 1e9\nhandicap.fox = [0,1,2,3,4,5,6,7,8,9,10]", 1, "11000000000 games in all"),
        ("seed = -1", 1, "in `seed`: expected a whole number of at least 0, found -1"),
        ("title = 7", 1, "expected text in quotes"),
        ("title = \"\\u001b[2J\"", 1, "printable"),
        ("players = 'standart'", 1, "did you mean `standard`?"),
        ("players = []", 1, "empty"),
        ("players = [\n'random',\n'Random']", 3, "`random` is listed twice"),
        ("players = { hare = 'random', fox = 'random' }", 1, "`tortoise` has no policy"),
        ("players = { betwen = ['random'] }", 1, "did you mean `between`?"),
        ("players = { between = ['random', 'walker'] }", 1, "expected 3 policies"),
        ("players = { between = [], fox = 'random' }", 1, "unknown key `fox`"),
        ("players = 3", 1, "expected a policy's name"),
        ("handicap = 2", 1, "like `handicap.hare = [0, 1, 2]`"),
        ("handicap.tortose = 2", 1, "did you mean `tortoise`?"),
        ("handicap.fox = [\n1,\n-1]", 3, "cannot be negative"),
        ("handicap.fox = 1.5", 1, "found 1.5"),
        ("handicap.fox = []", 1, "empty"),
        ("handicap.fox = 0\nhandicap.hare = [0, 1]", 2, "`none` is listed twice"),
        ("handicap.fox = 9\n[variants.near]\ngoal = 5", 1, "from 0 to 4, found 9"),
        ("[rules]\nhandicap.fox = 1", 2, "does not go under `[rules]`"),
        ("rules = 3", 1, "expected a table"),
        ("[rules]\ngoal = 9\n[variants.a]\ngaol = 9", 4, "in `variants.a`: unknown key `gaol`"),
        ("[variants]\ngoal = 9", 2, "under `[variants.NAME]`"),
        ("[variants.'../up']", 1, "cannot be a variant's name"),
        ("[variants.Baseline]", 1, "the study's own rules"),
        ("[variants.far]\n[variants.Far]", 2, "already a variant called `far`"),
        (&many_arms, 501, "more than 10000 arms"),
    ] {
        let sandbox = Sandbox::new();
        fails(sandbox.run(study, &[]), 2, &format!("study.toml:{line}:"));
        fails(sandbox.run(study, &[]), 2, cause);
        assert!(!sandbox.out().exists());
    }
}

#[test]
fn bad_options_are_refused() {
    for (option, value, cause) in [
        ("--games", "0", "from 1 to"),
        ("--games", "-3", "expected a whole number"),
        ("--seed", "9223372036854775808", "the seed must be"),
        ("--threads", "0", "from 1 to"),
    ] {
        fails(Sandbox::new().run("", &[option, value]), 2, cause);
    }
}

#[test]
fn whole_numbers_may_be_written_as_people_write_them() {
    let games = |handicaps: &str, seed: &str, goals: &str| {
        let study = format!(
            "games = 3\nhandicap.fox = {handicaps}\nseed = {seed}\nsweeps.to = {{ key = 'goal', values = {goals} }}"
        );
        Sandbox::after(&study, &["--no-report"]).contents()
    };
    assert_eq!(games("['+2', 3.0]", "'7'", "[9.0, '+12']"), games("[2, 3]", "7", "[9, 12]"));
}
