//! The report, on games whose true odds are known.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, fails, succeeds, texts};

pub(crate) fn duel(study: &str) -> Sandbox {
    Sandbox::after(&format!("game = 'duel'\n{study}"), &[])
}

/// Allows twice the interval's reach, so that the test does not hang on its seed.
#[track_caller]
pub(crate) fn assert_finds(interval: &Value, truth: f64, within: f64) {
    let [estimate, low, high] =
        ["estimate", "low", "high"].map(|key| interval[key].as_f64().unwrap());
    assert!(low < estimate && estimate < high && high - low < within, "{interval}");
    assert!((estimate - truth).abs() < high - low, "{interval} is far from {truth}");
}

/// The anchors of the main sections of the page's evidence, once it is clear that no figure on it is broken.
pub(crate) fn sections(sandbox: &Sandbox) -> Vec<String> {
    let page = sandbox.page();
    let page = page.split_once("<script>").unwrap().0;
    for broken in ["NaN", ">inf", " inf ", "214748364", "src="] {
        assert!(!page.contains(broken), "the page holds `{broken}`");
    }
    let values = |before| page.split(before).skip(1).map(|rest| rest.split('"').next().unwrap());
    for link in values("<a href=\"").filter(|link| !link.starts_with('#')) {
        assert!(sandbox.out().join(link).is_file(), "{link} is missing");
    }
    values("<section id=\"")
        .skip_while(|&id| id != "evidence")
        .skip(1)
        .filter(|id| !id.contains('-'))
        .map(str::to_owned)
        .collect()
}

#[test]
fn it_finds_the_true_handicap_bid_and_effects() {
    let sandbox = duel(
        "games = 12_000
         handicap.us = [0, 2, 3, 5]
         [variants.gift]
         lean = 6
         [variants.same]",
    );
    let summary = sandbox.json("summary.json");
    assert_eq!(summary["format"], 1);
    assert_finds(&summary["arms"][0]["score"]["us"], 0.425, 0.02);
    assert_finds(&summary["arms"][0]["score"]["ussr"], 0.575, 0.02);
    assert_finds(&summary["fair_handicap"][0], 2.5, 1.0);
    assert_finds(&summary["fair_handicap"][1], 0.5, 1.0);

    let auction = &summary["formats"][0];
    let bid = json!([{ "player": "standard", "side": "ussr", "bid": 2, "probability": 1.0 }]);
    assert_eq!((&auction["format"], &auction["bids"]), (&json!("glass"), &bid));
    assert!((auction["side_score"].as_f64().unwrap() - 0.485).abs() < 0.02);
    let overbid = auction["costs"].as_array().unwrap().iter().find(|cost| cost["bid"] == 5);
    assert_finds(overbid.unwrap(), 0.075, 0.02);

    let (gift, same) = (&summary["effects"][1], &summary["effects"][5]);
    assert_eq!([&gift["arm"], &gift["against"]], ["gift/standard/us+2", "baseline/standard/us+2"]);
    assert_finds(gift, 0.06, 0.02);
    assert!((gift["worth_in_influence"].as_f64().unwrap() - 2.0).abs() < 0.6);
    assert_eq!([&gift["verdict"], &same["verdict"]], ["helps", "inert"]);
    assert_finds(same, 0.0, 0.001);

    let all = "handicap bidding variants scores course provenance";
    assert_eq!(sections(&sandbox).join(" "), all);
    assert!(sandbox.page().contains("bid 2 to play the USSR"));
    assert!(sandbox.read("charts/handicap.svg").contains("“standard” bots"));
    let png = std::fs::read(sandbox.out().join("charts/handicap.png")).unwrap();
    assert!(png.starts_with(b"\x89PNG"));
}

#[test]
fn many_fair_handicaps_are_set_side_by_side() {
    let sandbox = duel(
        "games = 12_000
         handicap = { us = [0, 2, 4], ussr = [2, 4] }
         rules.lean = -2
         [variants]
         one.lean = 4
         also-one.lean = 4
         tilted.lean = 16
         once.handicap.us = 0
         once-more.handicap.us = 2",
    );
    let page = sandbox.page();
    // The true ones are 3.17, 1.17, 1.17 and −2.83.
    let summary = sandbox.json("summary.json");
    let whole = |at: usize| summary["fair_handicap"][at]["best_whole"]["handicap"].clone();
    assert_eq!([0, 1, 2, 3].map(whole), [3, 1, 1, -3]);
    assert!(page.contains("<strong>once; once-more:</strong> Only one handicap was tried"));
    let chart = sandbox.read("charts/fair-handicap.svg");
    assert!(chart.contains("tilted") && !chart.contains("once"));
}

#[test]
fn several_players_share_one_chart_and_one_remark() {
    let sandbox =
        duel("games = 2000\nhandicap.us = [0, 2, 3, 5]\nplayers = ['standard', 'random']");
    assert!(sandbox.page().contains("With other bots, the most even handicap looks to be"));
    let chart = sandbox.read("charts/handicap-2.svg");
    assert!(chart.contains("standard") && chart.contains("random"));
    assert!(!sandbox.out().join("charts/handicap-3.svg").exists());
}

#[test]
fn three_sides_get_scores_but_no_fair_handicap() {
    let sandbox =
        Sandbox::after("games = 400\nhandicap.fox = [0, 9]\nvariants.near.goal = 12", &[]);
    let (summary, rows) = (sandbox.json("summary.json"), sandbox.rows());
    let games: Vec<_> = texts(&rows, "arm").into_iter().zip(texts(&rows, "winner")).collect();
    for arm in summary["arms"].as_array().unwrap() {
        let won =
            |side| games.iter().filter(|&&game| game == (arm["arm"].as_str(), Some(side))).count();
        assert_eq!(arm["draws"], won("draw"));
        for side in ["hare", "tortoise", "fox"] {
            assert_eq!(arm["wins"][side], won(side));
            assert_finds(
                &arm["score"][side],
                (won(side) as f64 + won("draw") as f64 / 3.0) / 400.0,
                0.1,
            );
        }
    }
    assert_eq!([&summary["fair_handicap"], &summary["formats"]], [&json!([]); 2]);
    assert_eq!(summary["effects"].as_array().unwrap().len(), 2 * 3);
    assert_eq!(sections(&sandbox).join(" "), "handicap variants scores course provenance");
}

#[test]
fn it_claims_nothing_that_the_games_cannot_carry() {
    for (study, answer, reason) in [
        ("games = 1", "cannot tell whether the sides are even", "Only one handicap"),
        ("games = 10\nhandicap.us = [0, 2, 4]", "cannot place the fair handicap", "Play more"),
        (
            "games = 200\nrules.lean = 90",
            "The US is ahead in the bots' games.",
            "Only one handicap",
        ),
        (
            "games = 200\nrules.lean = 90\nhandicap.us = [0, 1]",
            "No handicap tried makes the bots' games even.",
            "The US is ahead at every one, so add handicaps from USSR +1 onward.",
        ),
    ] {
        let sandbox = duel(study);
        assert!(sandbox.page().contains(answer), "{study}");
        assert!(!sections(&sandbox).contains(&"bidding".to_owned()));
        let fair = &sandbox.json("summary.json")["fair_handicap"][0];
        assert!(
            fair["estimate"].is_null() && fair["reason"].as_str().unwrap().contains(reason),
            "{fair}"
        );
    }
}

#[test]
fn unequal_players_in_one_seating_get_a_handicap_but_no_auction() {
    let study =
        "games = 2000\nplayers = { us = 'standard', ussr = 'random' }\nhandicap.ussr = [0, 8]";
    let sandbox = duel(study);
    let summary = sandbox.json("summary.json");
    assert_finds(&summary["fair_handicap"][0], (7.5 - 20.0) / 3.0, 2.0);
    assert_eq!(summary["formats"], json!([]));
    assert!(sandbox.page().contains("standard as US, random as USSR"));
}

/// With so few games the scores are out of order, and the one nearest 50% is often far from the crossing.
#[test]
fn the_arm_that_stands_for_a_series_is_the_one_nearest_the_fair_handicap() {
    let mut differed = false;
    for seed in 1..=4 {
        let sandbox = duel(&format!(
            "games = 150\nseed = {seed}\nhandicap = {{ us = [0, 1, 2, 3, 4, 5, 12], ussr = 8 }}"
        ));
        let summary = sandbox.json("summary.json");
        let nearest = |distance: &dyn Fn(&Value) -> f64| {
            let arms = summary["arms"].as_array().unwrap().iter();
            let arms = arms.filter(|arm| arm["handicap_side"] != "ussr");
            arms.min_by(|a, b| distance(a).abs().total_cmp(&distance(b).abs())).unwrap()
        };
        let fair = summary["fair_handicap"][0]["estimate"].as_f64().unwrap();
        let fitted = nearest(&|arm| arm["handicap"].as_f64().unwrap() - fair);
        let flattered = nearest(&|arm| arm["score"]["us"]["estimate"].as_f64().unwrap() - 0.5);
        let command = format!("--arm {} --deal", fitted["arm"].as_str().unwrap());
        assert!(sandbox.page().contains(&command), "{seed}");
        differed |= fitted != flattered;
    }
    assert!(differed, "these seeds no longer tell the two apart");
}

#[test]
fn a_variant_with_its_own_handicap_meets_the_baselines_nearest() {
    let sandbox = duel("games = 30\nhandicap.us = [0, 2]\nvariants.own.handicap.us = 3");
    let effect = &sandbox.json("summary.json")["effects"][0];
    assert_eq!(
        [&effect["against"], &effect["verdict"]],
        ["baseline/standard/us+2", "too-few-games"]
    );
    assert!(
        sandbox.read("summary.md").contains("whether “own” with US +3 in place of US +2 moves")
    );
    assert!(sandbox.read("charts/variants.svg").contains("own with US +3 in place of US +2"));
}

#[test]
fn text_from_a_folder_stays_text() {
    let sandbox = duel("games = 5\ntitle = '<script>alert(1)</script>'\nhandicap.us = [0, 1]");
    let run = sandbox.read("run.json").replace(r#""US""#, r#""<script>""#);
    sandbox.write("run.json", &run.replace(r#": "baseline""#, r#": "=1+1""#));
    succeeds(sandbox.report());
    assert!(!sandbox.read("summary.md").contains('<'));
    for name in ["index.html", "charts/handicap.svg"] {
        let text = sandbox.read(name);
        assert!(text.contains("&lt;script&gt;"), "{name}");
        assert_eq!(text.matches("<script").count(), usize::from(name == "index.html"), "{name}");
    }
    assert!(sandbox.read("tables/fair-handicap.csv").contains("\n'=1+1,standard,"));
}

#[test]
fn the_margin_decides_what_is_too_small_to_matter() {
    let verdict = |margin: &str| {
        let sandbox = duel(&format!("games = 4000\n{margin}\nvariants.gift.lean = 4"));
        sandbox.json("summary.json")["effects"][0]["verdict"].clone()
    };
    assert_eq!([verdict(""), verdict("margin = 0.1")], ["helps", "no-effect"]);
    fails(Sandbox::new().run("margin = 2", &[]), 2, "a number from 0.0001 to 0.25");
}

#[test]
fn three_hundred_inert_arms_give_a_few_sentences_and_no_finding() {
    let values = Vec::from_iter((0..299).map(|number| format!("[variants.v{number}]\n"))).concat();
    let sandbox = duel(&format!("games = 10\n{values}"));
    let summary = sandbox.read("summary.md");
    assert!(
        summary.contains("No variant ever acted") && summary.split_whitespace().count() <= 250,
        "{summary}"
    );
    assert!(sandbox.page().contains("and 283 others never acted either"));
    assert!(sections(&sandbox).contains(&"variants".to_owned()));
}
