use std::time::Duration;

use brink_kernel::{BLOCK, Shard, Split};

use crate::eta::Eta;
use crate::schedule::{Parts, Schedule};

#[test]
fn a_few_slow_games_do_not_stand_for_the_many_quick_ones() {
    let mut eta = Eta::new(&[1000, 10, 500]);
    assert_eq!(eta.left(Duration::from_secs(1)), Duration::ZERO);
    eta.learn(0, 100, 100.0);
    eta.learn(1, 3, 900.0);
    // 900 games at 1 and 7 at 300 come to 3,000, where 1,000 took 10 seconds.
    assert_eq!(eta.left(Duration::from_secs(10)), Duration::from_secs(30));
    assert!(!eta.has_seen_every_kind());
    // 250 more at 4 make that 4,000, where 2,000 took 20 seconds.
    eta.learn(2, 250, 1000.0);
    assert_eq!(eta.left(Duration::from_secs(20)), Duration::from_secs(40));
    assert!(eta.has_seen_every_kind());
}

#[test]
fn the_shards_give_every_deal_once_in_bounded_batches_block_by_block() {
    let deals = vec![vec![0..300, 310..200_001], vec![], vec![5..7, 7..70_000]];
    let mut seen = vec![vec![0; 200_001]; 3];
    for number in 1..=3 {
        let (split, shard) = (Split::by_blocks(3), Shard::new(number, 3).unwrap());
        let parts = |deals: Vec<_>| -> Parts {
            Box::new(deals.into_iter().flat_map(move |deals| split.parts(shard, deals)))
        };
        let mut schedule = Schedule::new(deals.iter().cloned().map(parts).collect());
        let (mut block, mut batch, mut tasks, mut games) = (0, 0, 0, 0);
        while let Some(task) = schedule.task() {
            assert!(task.deals.start / BLOCK >= block, "a block was returned to");
            block = (task.deals.end - 1) / BLOCK;
            assert_eq!((block % 3 + 1, task.batch), (number.into(), batch));
            task.deals.clone().for_each(|deal| seen[task.arm][deal as usize] += 1);
            (tasks, games) = (tasks + 1, games + task.deals.clone().count());
            if let Some(count) = task.closes {
                assert!(count == tasks && (65_000..=65_536).contains(&games));
                (batch, tasks, games) = (batch + 1, 0, 0);
            }
            schedule.timed(&task, Duration::from_millis(block % 50));
        }
        assert_eq!(batch, 1);
    }
    for (seen, deals) in seen.iter().zip(&deals) {
        let is_asked = |deal| deals.iter().any(|range| range.contains(&deal));
        assert!((0..).zip(seen).all(|(deal, &times)| times == u8::from(is_asked(deal))));
    }
}
