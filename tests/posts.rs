//! The short forms of a report: the forum posts, and what the terminal shows.

use crate::report::duel;
use crate::sandbox::{Sandbox, succeeds};

/// With this lean the US scores 44.5% with no handicap, and 50.5% at +2.
const HANDICAPS: &str =
    "games = 20_000\nrules.lean = 2\nhandicap = { us = [0, 1, 2, 3, 4, 5, 6], ussr = [1, 2] }";

#[test]
fn a_post_has_the_verdict_one_table_and_a_recommendation() {
    let sandbox = duel(HANDICAPS);
    let (markdown, bbcode) = (sandbox.read("summary.md"), sandbox.read("summary.bbcode"));
    assert!(
        markdown.contains("**Give the US 2 extra influence")
            && bbcode.contains("[b]Give the US 2 extra influence")
    );
    assert_eq!([markdown.matches("\n|---|").count(), bbcode.matches("[c]").count()], [1, 1]);
    for post in [markdown, bbcode] {
        assert!(
            post.contains("Sides are drawn by lot, and the US starts with 2 extra influence."),
            "{post}"
        );
        assert!(post.contains("simulated games"), "{post}");
    }
}

#[test]
fn a_post_stays_within_250_words_however_much_there_is_to_say() {
    let variant = |number: i32| {
        format!(
            "[variants.v{number}]\ntitle = 'A rule of a few more words than is usual, {number}'\nlean = {}\n",
            number % 20
        )
    };
    let title = "word ".repeat(55);
    let sandbox = duel(&format!(
        "title = '{title}'\ngames = 2000\n{}",
        String::from_iter((0..60).map(variant))
    ));
    for post in ["summary.md", "summary.bbcode"].map(|name| sandbox.read(name)) {
        assert!(post.split_whitespace().count() <= 250 && post.contains("the US"), "{post}");
    }
}

#[test]
fn the_terminal_shows_a_study_of_handicaps_in_under_25_lines() {
    let printed = succeeds(Sandbox::new().run(&format!("game = 'duel'\n{HANDICAPS}"), &[]));
    assert!(printed.contains("Give the US 2") && printed.contains("US wins"), "{printed}");
    assert!(printed.lines().count() < 25, "{printed}");
}

#[test]
fn markup_in_a_title_stays_text_in_each_post() {
    let sandbox = duel(
        "title = '[url=x]a[/url] *b* <i>'\ngames = 2000
         variants.one = { title = '[/c][img]y[/img] | _z_', lean = 20 }",
    );
    let (markdown, bbcode) = (sandbox.read("summary.md"), sandbox.read("summary.bbcode"));
    assert!(markdown.starts_with(r"# \[url=x\]a\[/url\] \*b\* &lt;i\>"), "{markdown}");
    assert!(markdown.contains(r"|\[/c\]\[img\]y\[/img\] \| \_z\_|"), "{markdown}");
    assert!(
        !bbcode.contains("[url") && !bbcode.contains("[img") && bbcode.contains("［img］y"),
        "{bbcode}"
    );
    assert_eq!(bbcode.matches("[/c]").count(), 1);
}

#[test]
fn no_handicap_is_not_called_the_most_even_game_when_another_was_more_even() {
    let study = "games = 5_000\nrules.lean = 2\nhandicap.us = [0, 2]\nvariants = { a.lean = -8, b.lean = -12 }";
    let post = duel(study).read("summary.md");
    assert!(post.contains("With no handicap, the most even game is the baseline."), "{post}");
    assert!(!post.contains("For the most even game"), "{post}");
}

/// Each point of lean is a point of score, so at US +1 the game is even at 4.5. Neither value played is near that.
#[test]
fn a_sweep_recommends_no_value_that_is_far_from_even() {
    let study = "games = 5_000\nhandicap.us = 1\nsweeps.tilt = { key = 'lean', values = [-6, 16] }";
    let post = duel(study).read("summary.md");
    assert!(["try lean = 4,", "try lean = 5,"].iter().any(|of| post.contains(of)), "{post}");

    let sandbox = duel(&study.replace("[-6, 16]", "[-20, 30]"));
    let (post, fair) = (sandbox.read("summary.md"), &sandbox.json("summary.json")["fair_value"][0]);
    assert!(post.contains("somewhere between -20 and 30") && !post.contains("try lean"), "{post}");
    assert_eq!([&fair["low"], &fair["high"]], [-20.0, 30.0]);
}

/// The US scores 42.5% in the baseline, and 32.5% and 22.5% in the variants.
#[test]
fn the_least_uneven_of_uneven_games_is_not_recommended() {
    let post = duel("games = 5_000\nhandicap.us = 0\nvariants = { a.lean = -10, b.lean = -20 }")
        .read("summary.md");
    assert!(post.contains("most even game is the published rules"), "{post}");
    assert!(!post.contains("Recommendation"), "{post}");
}

/// The US scores 49.5% in the baseline, which no variant can better, and 50.5% in the nearest one.
#[test]
fn a_variant_is_called_the_most_even_only_if_it_surely_beats_the_baseline() {
    let study =
        "games = 3_000\nhandicap.us = 0\nrules.lean = 7\nvariants = { a.lean = 8, b.lean = 30 }";
    let posts = (1..=6).map(|seed| duel(&format!("seed = {seed}\n{study}")).read("summary.md"));
    let posts = String::from_iter(posts);
    assert!(posts.contains("No variant is surely more even than the baseline."), "{posts}");
    assert!(!posts.contains("to be “a”"), "{posts}");
}

#[test]
fn a_post_says_when_its_table_leaves_rows_out() {
    let is_cut = |values: &str| {
        let study = format!(
            "games = 500\nhandicap.us = 0\nsweeps.s = {{ key = 'lean', values = {values} }}"
        );
        duel(&study).read("summary.md").contains("The full report has more rows.")
    };
    assert!(is_cut("[-1, -2, -3, -4, -5, -6, -7]") && !is_cut("[-1, -2]"));
}

/// The US is behind at every value.
#[test]
fn a_post_says_if_a_sweep_never_evens_the_game() {
    let study = "games = 3_000\nhandicap.us = 0\nsweeps.s = { key = 'lean', values = [-8, -4] }";
    let post = duel(study).read("summary.md");
    assert!(post.contains("No value of lean is found that makes the game even."), "{post}");
}
