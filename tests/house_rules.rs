//! What a report says of house rules: their titles, how often they act, and a handicap that is in VP.

use crate::inert::report;
use crate::policies::run;
use crate::process::errors;
use crate::sandbox::Sandbox;

#[test]
fn readers_see_a_variants_title_and_programs_its_name() {
    let sandbox = Sandbox::new();
    let (printed, summary) = report(
        &sandbox,
        "games = 20\nplayers = 'random'\nrules.turns = 1
         [variants.ahead]
         title = ' The US starts  <b>far</b> ahead'
         start.vp = 19",
    );
    assert!(printed.contains("“The US starts <b>far</b> ahead”"), "{printed}");
    let page = sandbox.page();
    assert!(page.contains("The US starts &lt;b&gt;far") && !page.contains("<b>far"));

    let arm = &summary["arms"][1];
    assert_eq!([&arm["variant"], &arm["title"]], ["ahead", "The US starts <b>far</b> ahead"]);
    assert!(summary["arms"][0]["title"].is_null());
    assert!(sandbox.read("tables/variants.csv").lines().nth(1).unwrap().starts_with("ahead,"));
}

#[test]
fn a_title_that_could_be_taken_for_another_variant_is_refused() {
    let sandbox = Sandbox::new();
    for (study, other) in [
        ("variants.one.title = 'Short'\nvariants.two.title = 'short'", "one"),
        ("variants.one.turns = 2\nvariants.two.title = 'Baseline'", "baseline"),
        ("\nvariants.one.title = 'Two'\nvariants.two.turns = 2", "two"),
    ] {
        let message = errors(&mut run(&sandbox, study), 2);
        let cause = format!("the variant `{other}` is shown with the same words");
        assert!(message.contains(&cause) && message.contains("study.toml:2:"), "{message}");
    }
}

#[test]
fn a_house_rule_is_counted_each_time_that_it_acts() {
    // The one turn starts once, for each of two sides. Nobody can reach DEFCON 6.
    let (printed, summary) = report(
        &Sandbox::new(),
        "games = 10\nplayers = 'random'\nrules.turns = 1
         [variants.aid]
         start.effects = [
           { name = 'Aid', as = { side = 'both', do.lasting.trigger = { on = 'turn-start', do.milops = 1 } } },
           { name = 'Calm', as = { side = 'us', do.lasting.trigger = { on = 'turn-start', do = { if.equal = ['defcon', 6], then.vp = 1 } } } },
         ]",
    );
    let rules = summary["usage"].as_array().unwrap().iter().filter(|item| item["kind"] == "rule");
    let counts: Vec<_> = rules
        .map(|rule| (rule["item"].as_str().unwrap(), rule["used"]["times"].as_u64().unwrap()))
        .collect();
    assert_eq!(counts, [("aid", 20), ("calm", 0)], "{printed}");
}

#[test]
fn a_handicap_in_vp_is_never_called_influence() {
    let sandbox = Sandbox::new();
    let (printed, summary) = report(
        &sandbox,
        "games = 400\nplayers = 'novice'\nhandicap = { us = [0, 8], ussr = 8 }\nrules.turns = 1
         [variants.in-vp]
         handicap_in = 'vp'",
    );
    let fair = &summary["fair_handicap"];
    assert_eq!([&fair[0]["unit"], &fair[1]["unit"]], ["influence", "VP"]);
    assert!(fair[1]["estimate"].is_number(), "{printed}");
    // A difference between so much influence and so many VP would mean nothing.
    assert!(summary["variants"][0]["worth"].is_null());
    assert!(sandbox.page().contains(" with that change, in VP."));
}
