//! `brink league`. How tables are read is tested in its own crate, and the model in `brink-stats`.

use serde_json::json;

use crate::process::{brink, errors, said};
use crate::report::{assert_finds, duel};
use crate::sandbox::Sandbox;

/// Strong beats Weak three times in four on either side, and takes the US in nine games of ten, so the US wins 70%.
fn table(bid: impl Fn(usize) -> usize) -> String {
    let row = |at: usize| {
        let sides = if at.is_multiple_of(10) { "<i>Weak,=Strong" } else { "=Strong,<i>Weak" };
        format!(
            "{sides},{},{},{},DEFCON\n",
            if (at / 10).is_multiple_of(4) { "<i>Weak" } else { "=Strong" },
            bid(at),
            3 + at % 2
        )
    };
    format!(
        "US,USSR,Winner,Bid,Turn,Ending\n{}A,B,A,2,1,Forfeit\n",
        String::from_iter((0..4000).map(row))
    )
}

#[test]
fn it_tells_the_side_from_the_player_who_took_it() {
    let sandbox = Sandbox::new();
    sandbox.write("../season.csv", &table(|_| 2));
    let printed = said(&sandbox, &["league", "season.csv", "--out", "out"]).replace('\n', " ");
    assert!(
        printed.contains("row 4002 (it was forfeited)")
            && printed.contains("Between equal players, the US wins 50%"),
        "{printed}"
    );
    let league = &sandbox.json("summary.json")["league"];
    assert_eq!(
        [&league["games"], &league["raw"]["us"]["estimate"], &league["mean_turn"]["estimate"]],
        [&json!(4000), &json!(0.7), &json!(3.5)]
    );
    assert_finds(&league["between_equals"]["ussr"], 0.5, 0.07);
    assert_eq!(
        [
            &league["by_handicap"][0]["handicap"],
            &league["skipped"][0]["row"],
            &league["endings"][3]["wins"]["us"]
        ],
        [2, 4002, 2800]
    );
    // Odds of three to one are 191 Elo points.
    assert_finds(&league["ratings"][0]["rating"], 95.5, 30.0);
    assert!(
        !sandbox.read("index.html").contains("<i>")
            && sandbox.read("tables/ratings.csv").contains("\n'=Strong,")
    );
}

#[test]
fn a_post_keeps_the_handicaps_with_the_most_games() {
    let sandbox = Sandbox::new();
    // Half of the games are at +7, and the rest are spread from 0 to +6.
    sandbox.write("../season.csv", &table(|at| (at % 14).min(7)));
    said(&sandbox, &["league", "season.csv", "--out", "out"]);
    let post = sandbox.read("summary.md");
    assert!(post.contains("\n|US +7|") && post.contains("has more rows"), "{post}");
}

/// In these duels the US scores 44.5% with no handicap, and 3 points more for each point of it. Half of the league bids 2 and
/// half 3, so a bid of 1 or less takes the US at those handicaps, and scores 52%.
#[test]
fn beside_a_simulation_it_gives_the_best_reply_to_the_leagues_bids() {
    let (sandbox, bots) =
        (Sandbox::new(), duel("games = 40_000\nrules.lean = 2\nhandicap.us = [0, 1, 2, 3, 4]"));
    sandbox.write("../season.csv", &table(|at| 2 + at / 2000));
    let dir = bots.out();
    let command = ["league", "season.csv", "--beside", dir.to_str().unwrap(), "--out", "out"];
    assert!(errors(&mut brink(&sandbox, &command), 2).contains("it is of another game"));

    bots.write(
        "run.json",
        &bots.read("run.json").replace(r#""id": "duel""#, r#""id": "twilight-struggle""#),
    );
    said(&sandbox, &command);
    assert!(sandbox.read("charts/answer.svg").contains("simulated bots"));
    let reply = &sandbox.json("summary.json")["league"]["reply"];
    assert!(reply["side"] == "ussr" && reply["bid"].as_u64() <= Some(1), "{reply}");
    assert_finds(&reply["score"], 0.52, 0.02);
}

#[test]
fn the_shipped_example_says_that_it_is_invented_and_no_other_report_is_replaced() {
    let (sandbox, example) = (Sandbox::new(), include_str!("../examples/invented-league.csv"));
    sandbox.write("../one/season.csv", example);
    sandbox.write("../two/season.csv", &table(|_| 2));
    assert!(said(&sandbox, &["league", "one/season.csv"]).starts_with("An invented league"));
    assert!(
        said(&sandbox, &["league", "two/season.csv"])
            .contains("reports/league-season-2/index.html")
    );
    assert!(
        said(&sandbox, &["league", "one/season.csv"]).contains("reports/league-season/index.html")
    );
}
