//! Fitting `standard` with the generic trainer.

use brink_agents::train::{Fit, Trainer};
use brink_twilight::{Rules, Side};
use brink_twilight_players::{Player, Weights, shipped_weights};

fn trainer(start: Option<Weights>, games: u64) -> Trainer<Player> {
    Trainer::new(vec![Rules::official().with_handicap(Side::Us, 2)], Fit::new(start, games, 1))
}

#[test]
fn a_fit_that_is_resumed_ends_as_an_unbroken_one_does() {
    let [mut unbroken, mut resumed] = [(); 2].map(|()| trainer(Some(shipped_weights()), 512));
    assert!(unbroken.stage(|_| {}).is_none());
    let mut checkpoint = unbroken.checkpoint(7);
    assert!(!resumed.resume(8, &checkpoint), "another fit's");
    assert!(!resumed.resume(7, &checkpoint[..checkpoint.len() / 2]), "cut short");
    assert!(resumed.resume(7, &checkpoint) && resumed.progress() == (256, 512));
    for trainer in [&mut unbroken, &mut resumed] {
        assert!(trainer.stage(|_| {}).is_some());
    }
    assert!(unbroken.checkpoint(7) == resumed.checkpoint(7));
    assert!(
        unbroken.weights() != trainer(Some(shipped_weights()), 512).weights(),
        "nothing was learned"
    );
    checkpoint[1_000] ^= 1;
    assert!(!resumed.resume(7, &checkpoint), "damaged");
}

#[test]
fn a_fit_from_nothing_soon_beats_random_play() {
    let (mut trainer, rules) = (trainer(None, 5_000), Rules::official());
    let lead = |weights: &Weights| {
        let players =
            [Player::with_weights("standard", &rules, weights).unwrap(), Player::enduring()];
        let games =
            (0..60).map(|deal| brink_kernel::play(&rules, &players, 1, deal, &mut ()).unwrap());
        games.filter(|game| game.outcome.winner == brink_kernel::Winner::Side(0)).count()
    };
    assert!(lead(&trainer.weights()) < 52);
    trainer.stage(|_| {});
    assert!(lead(&trainer.weights()) >= 58);
}
