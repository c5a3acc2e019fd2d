//! Weights files that users have stored.

use std::fs;

use crate::process::{brink, errors};
use crate::sandbox::{Sandbox, fingerprints};

/// The shipped weights, as the release with weights format 2 wrote them.
fn format_2() -> String {
    fs::read_to_string("tests/formats/weights-2.toml").unwrap()
}

fn run(weights: &str, status: i32) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("../old.toml", weights);
    sandbox.write(
        "../study.toml",
        "games = 8\nplayers = ['standard', 'old']\npolicies.old.weights = 'old.toml'\n\
         variants.first.edition = 'first'\n\
         variants.zero = { scenario = 'turn-zero', promo_cards = true, chinese_civil_war = true }",
    );
    let command = ["run", "study.toml", "--out", "out", "--no-report"];
    let said = errors(&mut brink(&sandbox, &command), status);
    (sandbox, said)
}

#[test]
fn a_file_of_format_2_plays_the_games_that_it_played() {
    let games = fingerprints(&run(&format_2(), 0).0.rows());
    assert_eq!(games.len(), 3 * 2 * 8);
    for variant in games.chunks(16) {
        assert_eq!(variant[..8], variant[8..]);
    }
}

#[test]
fn a_file_whose_terms_mostly_match_nothing_is_refused() {
    let (_, said) = run(&format_2().replace("\n\"", "\n\"renamed-"), 2);
    assert!(said.contains("only 0 of these 4600 terms") && said.contains("old.toml"), "{said}");
}
