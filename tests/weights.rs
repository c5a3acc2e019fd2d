//! Weights files that users have stored.

use std::fs;

use brink_agents::network::Features;
use brink_agents::train::Trainable;
use brink_input::Node;
use brink_twilight::Rules;
use brink_twilight_players::{Player, TwilightFeatures, read_weights};

use crate::process::{brink, errors};
use crate::sandbox::{Sandbox, texts};

/// The shipped weights, as the release with weights format 2 wrote them.
fn format_2() -> String {
    fs::read_to_string("tests/formats/weights-2.toml").unwrap()
}

fn run(weights: &str, status: i32) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("../old.toml", weights);
    sandbox.write(
        "../study.toml",
        "games = 10\nplayers.between = ['old', 'novice']\npolicies.old.weights = 'old.toml'\n\
         variants.first.edition = 'first'\n\
         variants.zero = { scenario = 'turn-zero', promo_cards = true, chinese_civil_war = true }",
    );
    let command = ["run", "study.toml", "--out", "out", "--no-report"];
    let said = errors(&mut brink(&sandbox, &command), status);
    (sandbox, said)
}

#[test]
fn a_file_of_format_2_still_plays_far_better_than_novice() {
    let rows = run(&format_2(), 0).0.rows();
    let games = texts(&rows, "players").into_iter().zip(texts(&rows, "winner"));
    let is_won = |game: &(Option<&str>, Option<&str>)| {
        matches!(game, (Some("old-v-novice"), Some("us")) | (Some("novice-v-old"), Some("ussr")))
    };
    assert_eq!(rows.height(), 60);
    assert!(games.filter(is_won).count() >= 50);
}

#[test]
fn every_term_of_format_2_that_the_deluxe_game_uses_keeps_its_numbers() {
    let (rules, file) = (Rules::official(), Node::parse("old.toml", &format_2()).unwrap());
    let weights = Player::prepare(read_weights(&file).unwrap(), std::slice::from_ref(&rules));
    let features = TwilightFeatures::new(&rules);
    // A card's terms are the ones that are renamed.
    let unseen = features
        .set()
        .factor_names()
        .filter(|name| name.starts_with("tracks/card:") && name.ends_with("/unseen"));
    let unseen = Vec::from_iter(unseen.filter(|name| weights.factors.contains_key(&**name)));
    assert_eq!(unseen.len(), rules.deck().played_with().len() - 1, "all but the China Card");

    // Its text begins "0//i/wsA", which is the values -45, -30 and 11. The 16 values are followed by 16 gates.
    let factor = weights.factors["doorstep/-1"];
    assert_eq!((&factor[..3], &factor[32..35]), (&[-45, -30, 11][..], &[-7, 15, -4][..]));
    assert_eq!([&factor[16..32], &factor[48..]], [[0; 16]; 2]);
}

#[test]
fn a_file_whose_terms_mostly_match_nothing_is_refused() {
    let (_, said) = run(&format_2().replace("\n\"", "\n\"renamed-"), 2);
    assert!(said.contains("only 0 of these 4600 terms") && said.contains("old.toml"), "{said}");
}
