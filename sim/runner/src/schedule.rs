//! The order in which a plan's games are played, and where its batches end.
//!
//! Deals come in fixed blocks, each played in every arm before the next begins. Whatever has been stored
//! when a run stops is therefore the same first deals of every arm, give or take one block.

use std::iter;
use std::ops::Range;

use brink_study::BLOCK;

/// The deals that a thread takes at once: too many for scheduling to cost anything, and too few to
/// leave the other threads waiting long at the end of a batch.
const TASK: u64 = 16;

/// The games at which a batch is full. It takes a few megabytes.
pub(crate) const BATCH: u64 = 1 << 16;

/// Some deals of one arm.
#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) arm: usize,
    pub(crate) deals: Range<u64>,
}

/// Tasks that are played at once.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub(crate) tasks: Vec<Task>,
    /// The deals that every arm has then played, if the stage ends with a block.
    pub(crate) completes: Option<u64>,
}

/// The stages of a run, given the games in each arm. Each ends with a batch or, `by_block`, with a block too.
pub(crate) fn stages(games: Vec<u64>, by_block: bool) -> impl Iterator<Item = Stage> {
    let (arms, longest) = (games.len(), games.iter().copied().max().unwrap_or(0));
    let mut blocks =
        pieces(0..longest, BLOCK).flat_map(move |block| (0..arms).zip(iter::repeat(block)));
    let mut size = 0;
    iter::from_fn(move || {
        let (mut stage, mut next) = (Stage::default(), Some(blocks.next()?));
        while let Some((arm, block)) = next {
            for deals in pieces(block.start..block.end.min(games[arm]), TASK) {
                size += deals.end - deals.start;
                stage.tasks.push(Task { arm, deals });
            }
            stage.completes = (arm + 1 == arms).then_some(block.end);
            let ends = size >= BATCH || by_block && stage.completes.is_some();
            next = if ends { None } else { blocks.next() };
        }
        size = if size >= BATCH { 0 } else { size };
        Some(stage)
    })
}

fn pieces(deals: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = deals.end;
    deals.step_by(size as usize).map(move |start| start..end.min(start + size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_deal_comes_once_in_bounded_batches_block_by_block() {
        let games = vec![100_001, 7, 70_000];
        let (mut next, mut block, mut sizes) = (vec![0; 3], 0, Vec::new());
        for Stage { tasks: batch, .. } in stages(games.clone(), false) {
            sizes.push(batch.iter().map(|task| task.deals.end - task.deals.start).sum::<u64>());
            for Task { arm, deals } in batch {
                assert_eq!(deals.start, next[arm]);
                assert!(deals.start / BLOCK >= block, "a block was returned to");
                (next[arm], block) = (deals.end, deals.start / BLOCK);
            }
        }
        assert_eq!(next, games);
        assert_eq!(sizes.len(), 3);
        assert!(sizes.iter().all(|&size| size < BATCH + BLOCK));
    }
}
