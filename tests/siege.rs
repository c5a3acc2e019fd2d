//! Democracy under Siege through the real `brink` binary.

use crate::process::{brink, errors, json, printed, said};
use crate::sandbox::{Sandbox, texts};

const WARNING: &str = "This is not the balance of the published Democracy under Siege";
const PACK: &str = "../democracy-under-siege-pack.toml";

#[test]
fn results_from_the_stand_in_say_so_everywhere_and_two_players_share_the_score() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "game = 'democracy-under-siege'\ngames = 40\nplayers = 'random'\nhandicap.nazism = [0, 2]\nvariants.two.players = 2");
    assert!(said(&sandbox, &["run", "study.toml", "--out", "out"]).contains(WARNING));
    let page = sandbox.page();
    assert!(page.find(WARNING).unwrap() < page.find("class=\"verdict\"").unwrap());
    assert!(
        sandbox.read("summary.md").contains(WARNING) && page.contains("Mean VP after each turn")
    );
    assert!(
        said(&sandbox, &["show", "out", "--arm", "two/random/none", "--deal", "3"])
            .contains(WARNING)
    );

    let (summary, rows) = (sandbox.json("summary.json"), sandbox.rows());
    assert!(summary["stand_in"] == true && summary["effects"].as_array().unwrap().is_empty());
    let winners: Vec<_> = texts(&rows, "arm")
        .into_iter()
        .zip(texts(&rows, "winner"))
        .filter(|of| of.0 == Some("two/random/none"))
        .collect();
    let count = |winner| winners.iter().filter(|of| of.1 == Some(winner)).count() as f64;
    assert!(count("communism") == 0.0 && count("draw") > 0.0);
    let score = &summary["arms"][2]["score"];
    assert_eq!(score["nazism"]["estimate"], (count("nazism") + count("draw") / 2.0) / 40.0);
    assert!(score["communism"]["estimate"].is_null());
}

#[test]
fn a_pack_is_written_out_checked_counted_and_filled_in() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.out()).unwrap();
    said(&sandbox, &["init", "democracy-under-siege"]);
    let plan = ["pack", "check", "democracy-under-siege-pack.toml"];
    let invented = |text: String| {
        text.split(" of its ").next().unwrap().rsplit('\n').next().unwrap().parse::<u32>().unwrap()
    };
    let (before, pack) = (invented(said(&sandbox, &plan)), sandbox.read(PACK));

    sandbox.write(
        PACK,
        &pack.replacen("invented = [\"prestige\", \"red_prestige\", ", "invented = [", 1).replacen(
            "prestige = 12",
            "prestige = 13",
            1,
        ),
    );
    assert_eq!(invented(said(&sandbox, &plan)), before - 2);

    sandbox.write(PACK, &pack.replacen("start = \"riots\"", "start = \"riot\"", 1));
    let line = pack[..pack.find("start = \"riots\"").unwrap()].lines().count() + 1;
    let refusal = errors(&mut brink(&sandbox, &plan), 2);
    assert!(
        refusal.contains(&format!("siege-pack.toml:{line}:9")) && refusal.contains("unknown box"),
        "{refusal}"
    );

    sandbox.write(PACK, &pack.replace("invented = ", "checked = "));
    let study = sandbox.read("../democracy-under-siege.toml");
    sandbox.write("../democracy-under-siege.toml", &format!("adapt = false\n{study}"));
    assert!(
        !said(&sandbox, &["run", "democracy-under-siege.toml", "--games", "2", "--out", "out"])
            .contains(WARNING)
    );
    assert_eq!(sandbox.json("summary.json")["stand_in"], false);
}

#[test]
fn only_a_game_with_components_takes_a_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "pack = 'mine.toml'");
    assert!(
        errors(&mut brink(&sandbox, &["plan", "study.toml"]), 2)
            .contains("Twilight Struggle takes no pack")
    );
}

#[test]
fn a_format_written_as_text_is_not_taken_for_another_format() {
    let sandbox = Sandbox::new();
    sandbox.write("../study.toml", "game = 'democracy-under-siege'\npack = 'mine.toml'");
    sandbox.write("../mine.toml", "pack_format = 'one'");
    let said = errors(&mut brink(&sandbox, &["plan", "study.toml"]), 2);
    assert!(said.contains("expected a whole number"), "{said}");
}

#[test]
fn odds_and_lists_are_printed() {
    let tables = json(&mut brink(&Sandbox::new(), &["odds", "democracy-under-siege", "--json"]), 0);
    let ids: Vec<_> =
        tables.as_array().unwrap().iter().map(|table| table["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["attempts", "coups", "fights", "uprisings", "wars"]);
    assert!(printed(&["odds", "Democracy under Siege"]).contains("55.56%"));
    let list =
        |what: &[&str]| printed(&[&["list"], what, &["--game", "democracy-under-siege"]].concat());
    assert_eq!(list(&["cards"]).lines().count(), 1 + 108);
    assert!(list(&["cards", "Pact with Italy"]).contains("cards.d23.difficulty = 5"));
    assert!(list(&["rules", "readings"]).contains("powers_share_resources"));
}
