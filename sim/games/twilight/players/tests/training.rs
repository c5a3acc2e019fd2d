//! Fitting `standard` with the generic trainer.

use brink_agents::train::{Fit, Trainer};
use brink_input::Node;
use brink_twilight::{Rules, Side};
use brink_twilight_players::{Player, Weights};

#[test]
fn a_fit_that_is_resumed_ends_as_an_unbroken_one_does() {
    // The two arms number their features differently, so a row left over from one would spoil the other's step.
    let rules = |changes| Rules::with_changes(&Node::parse("rules", changes).unwrap()).unwrap();
    let arms = ["turns = 2", "turns = 2\nvictory_vp = 21"].map(rules);
    let new = || Trainer::<Player>::new(arms.to_vec(), Fit::new(None, 512, 1));
    let (mut unbroken, mut resumed) = (new(), new());
    assert!(unbroken.stage(|_| {}).is_none());
    let mut checkpoint = unbroken.checkpoint(7);
    assert!(!resumed.resume(8, &checkpoint), "another fit's");
    assert!(!resumed.resume(7, &checkpoint[..checkpoint.len() / 2]), "cut short");
    assert!(resumed.resume(7, &checkpoint) && resumed.progress() == (256, 512));
    for trainer in [&mut unbroken, &mut resumed] {
        assert!(trainer.stage(|_| {}).is_some());
    }
    assert!(unbroken.checkpoint(7) == resumed.checkpoint(7));
    assert!(unbroken.weights() != new().weights(), "nothing was learned");
    checkpoint[1_000] ^= 1;
    assert!(!resumed.resume(7, &checkpoint), "damaged");
}

#[test]
fn a_fit_from_nothing_soon_beats_random_play() {
    let rules = Rules::official();
    let arms = vec![rules.clone().with_handicap(Side::Us, 2)];
    let mut trainer = Trainer::<Player>::new(arms, Fit::new(None, 5_000, 1));
    let lead = |weights: &Weights| {
        let players =
            [Player::with_weights("standard", &rules, weights).unwrap(), Player::cautious_random()];
        let games =
            (0..60).map(|deal| brink_kernel::play(&rules, &players, 1, deal, &mut ()).unwrap());
        games.filter(|game| game.outcome.winner == brink_kernel::Winner::Side(0)).count()
    };
    assert!(lead(&trainer.weights()) < 52);
    trainer.stage(|_| {});
    assert!(lead(&trainer.weights()) >= 58);
}
