//! Dividing deals among shards.

use std::collections::BTreeSet;

use brink_kernel::{Shard, Split};

#[test]
fn every_deal_has_one_shard_and_no_shard_has_two_games_more_than_another() {
    let arms = [1, 5, 255, 256, 257, 1000, 3, 5000, 2];
    for total in [1, 2, 3, 7, 19, 300] {
        let mut played = vec![0; total as usize];
        for (games, split) in arms.into_iter().zip(Split::even(total, arms)) {
            let mut shard_of = vec![0; games as usize];
            for number in 1..=total {
                for deal in split.parts(Shard::new(number, total).unwrap(), 0..games).flatten() {
                    assert_eq!(std::mem::replace(&mut shard_of[deal as usize], number), 0);
                    played[number as usize - 1] += 1;
                }
            }
            assert!(!shard_of.contains(&0));
            assert!(played.iter().max().unwrap() - played.iter().min().unwrap() <= 1);
            for deals in [0..games, 0..1, games / 3..games.div_ceil(2), games - 1..games] {
                let expected = deals.clone().map(|deal| shard_of[deal as usize]);
                assert_eq!(BTreeSet::from_iter(split.shards_of(deals)), expected.collect());
            }
        }
    }
}
