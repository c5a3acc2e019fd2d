//! Keyed chance. Stored results depend on its every bit, so the figures here must never change.
//!
//! They come from a separate implementation, in Python's unbounded integers, of SplitMix64,
//! PCG's MCG 128/64 XSL-RR and Lemire's method.

use std::array::from_fn;

use brink_kernel::{Chance, Stream, mix, name_key};

fn rolls(luck: &mut Chance, turn: u32, channel: usize) -> [usize; 10] {
    from_fn(|_| luck.roll(turn, channel, 6))
}

/// Draws five cards of `card-0` to `card-19`, less the one left out.
fn hand(luck: &mut Chance, left_out: Option<usize>) -> [usize; 5] {
    let mut pile: Vec<usize> = (0..20).filter(|&card| Some(card) != left_out).collect();
    from_fn(|_| {
        let keyed = pile.iter().map(|&card| (card, name_key(&format!("card-{card}"))));
        let card = luck.draw(3, 2, keyed).unwrap();
        pile.retain(|&other| other != card);
        card
    })
}

#[test]
fn the_hashes_are_pinned() {
    assert_eq!([1, u64::MAX].map(mix), [0x910a_2dec_8902_5cc1, 0xe4d9_7177_1b65_2c20]);
    assert_eq!(
        ["", "fidel", "red-scare-purge"].map(name_key),
        [0xf4a9_0164_c474_9e1a, 0xfc9e_308f_f556_12a4, 0x79fd_52a1_f823_5a02]
    );
}

#[test]
fn streams_are_pinned() {
    let mut stream = Stream::new(42);
    let words = [0xc2e1_24a9_403a_4670, 0xbf85_2e3f_b3c0_9425, 0x0e18_c16a_48cb_33f4];
    assert_eq!(from_fn(|_| stream.word()), words);

    let mut stream = Stream::new(42);
    assert_eq!(from_fn(|_| stream.below(6)), [4, 4, 0, 5, 0, 2, 1, 1, 1, 4, 1, 2]);
    assert_eq!((stream.below(1), stream.below(0)), (0, 0));
}

/// Just over half the range, where nearly every second word must be rejected.
#[test]
#[cfg(target_pointer_width = "64")]
fn rejection_is_pinned() {
    let mut stream = Stream::new(7);
    assert_eq!(
        from_fn(|_| stream.below((1 << 63) + 1)),
        [669454010081986105, 6464112596701981094, 6773240656707453805, 2006940483903761228]
    );
}

#[test]
fn a_deals_dice_and_cards_are_pinned() {
    let mut luck = Chance::new(1, 5);
    assert_eq!(rolls(&mut luck, 3, 2), [1, 5, 3, 2, 2, 5, 2, 2, 2, 0]);
    assert_eq!(hand(&mut luck, None), [18, 5, 6, 14, 15]);
}

#[test]
fn other_channels_and_earlier_turns_leave_a_channel_as_it_was() {
    let mut busy = Chance::new(1, 5);
    rolls(&mut busy, 2, 2);
    let interleaved: [usize; 10] = from_fn(|channel| {
        hand(&mut busy, None);
        rolls(&mut busy, 3, 6 + channel);
        busy.roll(3, 2, 6)
    });
    assert_eq!(interleaved, rolls(&mut Chance::new(1, 5), 3, 2));
}

#[test]
fn neighbouring_seeds_deals_turns_and_channels_share_no_stream() {
    let mut seen = std::collections::HashSet::new();
    for key in 0..8u64.pow(4) {
        let [seed, deal, turn, channel] = from_fn(|digit| key >> (3 * digit) & 7);
        let mut luck = Chance::new(seed, deal);
        assert!(seen.insert([(); 2].map(|()| luck.roll(turn as u32, channel as usize, 1 << 30))));
    }
}

#[test]
fn taking_a_card_out_changes_only_the_hands_that_held_it() {
    let mut unchanged = 0;
    for deal in 0..400 {
        let whole = hand(&mut Chance::new(1, deal), None);
        if !whole.contains(&0) {
            assert_eq!(hand(&mut Chance::new(1, deal), Some(0)), whole);
            unchanged += 1;
        }
    }
    // Three hands in four lack any one card: 300, with a standard deviation under 9.
    assert!((270..330).contains(&unchanged));
}

#[test]
fn every_card_of_a_pile_is_equally_likely() {
    let keys: Vec<u64> = (0..60).map(|card| name_key(&format!("card-{card}"))).collect();
    let (mut luck, mut drawn) = (Chance::new(1, 0), [0.0f64; 60]);
    for _ in 0..600_000 {
        drawn[luck.draw(1, 0, keys.iter().copied().enumerate()).unwrap()] += 1.0;
    }
    let chi_squared: f64 = drawn.iter().map(|count| (count - 10_000.0).powi(2) / 10_000.0).sum();
    // The 99.9th percentile with 59 degrees of freedom.
    assert!(chi_squared < 98.3, "{chi_squared}");
}
