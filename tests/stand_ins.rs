//! Studies of a game whose components are invented: the packs that take turns, and what the report may say.

use serde_json::{Value, json};

use crate::process::{brink, errors, said};
use crate::sandbox::Sandbox;

const MIDNIGHT: &str = "game = 'two-minutes-to-midnight'\nrules.scenario = 'introductory'\n";

fn run(study: &str) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", study);
    said(&sandbox, &["run", "study.toml", "--out", "out"]);
    let summary = sandbox.json("summary.json");
    (sandbox, summary)
}

#[test]
fn the_packs_take_turns_and_the_first_is_the_one_that_is_written() {
    let games = |packs: &str| {
        let (sandbox, summary) = run(&format!("{MIDNIGHT}games = 6\n{packs}"));
        let rows = sandbox.rows();
        let packs = Vec::from_iter(rows.column("pack").unwrap().i32().unwrap().iter());
        let fingerprints =
            Vec::from_iter(rows.column("fingerprint").unwrap().i64().unwrap().iter());
        (packs, fingerprints, summary["arms"][0]["covers"].clone())
    };
    let (three, one) = (games("packs = 3"), games("packs = 1"));
    assert_eq!(
        (three.0, three.2),
        ([0, 1, 2, 0, 1, 2].map(Some).to_vec(), json!("chance-and-packs"))
    );
    assert_eq!(one.0, [None; 6]);
    let is_same = Vec::from_iter(three.1.iter().zip(&one.1).map(|(a, b)| a == b));
    assert_eq!(is_same, [true, false, false, true, false, false]);
}

#[test]
fn a_report_leads_with_the_odds_gives_no_advice_and_marks_its_charts() {
    let (sandbox, summary) =
        run(&format!("{MIDNIGHT}games = 200\nhandicap = {{ us = [0, 12], ussr = 12 }}"));
    let (page, post) = (sandbox.page(), sandbox.read("summary.md"));
    // A roll needs a 6. With +1 and a re-roll it fails (4/6)² of the time.
    assert!(
        post.contains("with no modifier succeeds 17% of the time")
            && post.contains("56% of the time"),
        "{post}"
    );
    assert!(summary["fair_handicap"][0]["estimate"].is_null() && summary["formats"] == json!([]));
    for word in ["Recommendation", "fair handicap", " bid", "Glass", "Twilight"] {
        assert!(!post.contains(word) && !page.contains(word), "{word}");
    }
    for chart in
        std::fs::read_dir(sandbox.out().join("charts")).unwrap().map(|of| of.unwrap().path())
    {
        let (name, text) =
            (chart.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&chart));
        if name.ends_with(".svg") {
            assert_eq!(text.unwrap().contains("stand-in"), !name.starts_with("odds"), "{name}");
        }
    }
    // Three turns are too few for sudden death.
    assert!(summary["never_occur"]["endings"].as_array().unwrap().contains(&json!("sudden-death")));
}

#[test]
fn a_script_can_forbid_an_action_and_the_report_then_lists_it() {
    let study = "games = 100\npacks = 2\nplayers = 'idle'\npolicies.idle = { never = ['research'], always = ['borrow'] }";
    let (_, summary) = run(&format!("{MIDNIGHT}{study}"));
    let unused = summary["never_occur"]["actions"].as_array().unwrap();
    assert!(
        unused.contains(&json!("research")) && !unused.contains(&json!("borrow")),
        "{unused:?}"
    );
}

#[test]
fn a_script_whose_action_is_never_on_offer_is_said_not_to_have_fired() {
    // Only the USSR can occupy a country, and the US may research in every turn.
    let study = "games = 20\npacks = 1\nplayers = [{ us = 'occupier', ussr = 'standard' }, { us = 'idle', ussr = 'standard' }]\n\
                 policies = { occupier.always = ['occupy', 'occupy'], idle.never = ['research'] }";
    let (sandbox, summary) = run(&format!("{MIDNIGHT}{study}"));
    let page = sandbox.page();
    assert!(page.contains("“occupier” never fired") && !page.contains("“idle” never fired"));
    let fired = summary["scripts"].as_array().unwrap().iter().map(|of| &of["games_fired"]);
    assert_eq!(Vec::from_iter(fired), [0, 20]);
}

#[test]
fn luck_has_a_mean_of_zero_and_explains_some_of_the_result() {
    for (study, side) in
        [(MIDNIGHT, "us"), ("game = 'democracy-under-siege'\nrules.turns = 2\n", "nazism")]
    {
        let (sandbox, summary) = run(&format!("{study}games = 600\npacks = 1\nadapt = false"));
        for source in ["dice", "cards"] {
            let rows = sandbox.rows();
            let terms = rows
                .column(&format!("luck_{source}_{side}"))
                .unwrap()
                .f32()
                .unwrap()
                .into_no_null_iter();
            let (sum, squares) =
                terms.fold((0.0, 0.0), |(sum, squares), term| (sum + term, squares + term * term));
            assert!(sum.abs() <= 3.5 * f32::sqrt(squares), "{side} {source}: {sum} {squares}");
        }
        assert!(
            summary["arms"][0]["game_worth"].as_f64().unwrap() > 1.05,
            "{}",
            summary["arms"][0]
        );
    }
}

#[test]
fn a_pilot_adapts_the_players_to_a_house_rule_but_not_to_a_published_mode() {
    let variants = "variants.extended.extended = true\nvariants.short.turns = 1";
    let (_, summary) = run(&format!(
        "game = 'democracy-under-siege'\ngames = 2\npacks = 2\nadapt = 200\n{variants}"
    ));
    let piloted =
        Vec::from_iter(summary["pilots"].as_array().unwrap().iter().map(|of| &of["variant"]));
    assert_eq!(piloted, ["short"]);
}

#[test]
fn a_script_cannot_force_what_is_only_counted() {
    for (game, action) in
        [(MIDNIGHT, "progressive"), ("game = 'democracy-under-siege'\n", "upgrade")]
    {
        let sandbox = Sandbox::new();
        sandbox.write(
            "../study.toml",
            &format!("{game}players = 'keen'\npolicies.keen.always = ['{action}']"),
        );
        let error = errors(&mut brink(&sandbox, &["run", "study.toml", "--out", "out"]), 2);
        assert!(error.contains("this is only counted"), "{error}");
    }
}

#[test]
fn a_race_tries_no_other_handicap_and_recommends_nothing() {
    let sandbox = Sandbox::new();
    let study = "games = 60\nhandicap.us = [0, 6]\nadapt = false\nvariants.dear.progress.us = 7";
    sandbox.write("../study.toml", &format!("{MIDNIGHT}{study}"));
    let output = said(&sandbox, &["balance", "study.toml", "--out", "out"]);
    assert!(output.contains("cannot say what would even the real game"), "{output}");
    let summary = sandbox.json("summary.json");
    let finalists = summary["balance"].as_array().unwrap();
    let [only] = &finalists[..] else { panic!("{finalists:?}") };
    assert_eq!((&only["change"], &only["recommended"]), (&json!("progress.us = 7"), &json!(false)));
}

#[test]
fn a_cards_worth_is_said_to_be_that_in_invented_packs_and_no_number_of_games_is_promised() {
    let (sandbox, _) = run(&format!("{MIDNIGHT}games = 60\nmeasure.cards = ['soviet-oil']"));
    let page = sandbox.page();
    assert!(page.contains("Across 20 invented packs: ") && !page.contains("To settle"));
}

/// With two players the game is drawn if Communism finishes on top, which it does from such a start.
#[test]
fn a_game_that_is_even_because_it_is_drawn_is_said_to_be_drawn() {
    let sandbox = Sandbox::new();
    let study = "game = 'democracy-under-siege'\ngames = 60\nadapt = false\nrules.players = 2
                 variants.rich.start.mr.communism = 30";
    sandbox.write("../study.toml", study);
    let output = said(&sandbox, &["balance", "study.toml", "--out", "out"]).replace("\n# ", " ");
    assert!(output.contains("Draws: ") && !output.contains("No large change"), "{output}");
}

#[test]
fn a_finished_study_keeps_its_report_when_it_is_run_again_without_one() {
    // The odds in this game's record are numbers that only an exact parser reads back the same.
    let (sandbox, _) = run("game = 'democracy-under-siege'\ngames = 2\nplayers = 'random'");
    said(&sandbox, &["run", "study.toml", "--out", "out", "--no-report"]);
    assert!(sandbox.out().join("index.html").exists());
}

#[test]
fn repeating_an_invented_value_fixes_it_in_every_pack_and_so_makes_another_arm() {
    let key = |rules: &str| {
        let study =
            format!("game = 'democracy-under-siege'\ngames = 1\nplayers = 'random'\n{rules}");
        run(&study).0.json("run.json")["arms"][0]["key"].clone()
    };
    assert_ne!(key(""), key("rules.limits.coups = 2"));
}
