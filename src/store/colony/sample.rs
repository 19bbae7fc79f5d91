//! A fair sample of a colony's cells.

use super::{Colony, Form};
use crate::store::block::Block;

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// Passes over `blocks` up to the one that holds the cell of that `rank`, which is then counted from that block.
fn seek(
    blocks: &mut std::iter::Peekable<impl Iterator<Item = Block>>,
    rank: &mut u128,
) -> Option<Block> {
    let cells = |block: &Block| u128::from(block.bits.count_ones());
    while let Some(passed) = blocks.next_if(|block| cells(block) <= *rank) {
        *rank -= cells(&passed);
    }
    blocks.peek().copied()
}

impl Colony {
    /// The blocks of so many cells, which are spread through the colony and are the same each time.
    pub(crate) fn sample(&self, count: usize) -> Vec<Block> {
        // Even gaps could fall in step with a pattern that repeats.
        let part = |i: usize| (i as f64 + (i as f64 * GOLDEN_RATIO + 0.5).fract()) / count as f64;
        let ranks = (0..count).map(|i| (part(i) * self.population as f64) as u128);
        match self.form() {
            Form::Blocks(blocks) => {
                let (mut blocks, mut previous, mut within) =
                    (blocks.iter().copied().peekable(), 0, 0);
                let block = |rank: u128| {
                    within += rank - std::mem::replace(&mut previous, rank);
                    seek(&mut blocks, &mut within)
                };
                ranks.filter_map(block).collect()
            }
            Form::Tree(tree) => {
                let block = |rank| {
                    let (blocks, mut rank) = tree.leaf_of_rank(rank);
                    seek(&mut blocks.peekable(), &mut rank)
                };
                ranks.filter_map(block).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::tree::Forest;

    #[test]
    fn each_part_is_sampled_in_proportion_to_its_cells() {
        let (row, column) = ((0..3000).map(|x| (x, -50)), (0..1000).map(|y| (-90, 9 * y)));
        let blocks: Colony = row.chain(column).collect();
        let mut forest = Forest::default();
        let root = blocks.build_in(&mut forest, usize::MAX).unwrap();
        for colony in [blocks, Colony::from_root(&forest, root)] {
            let sample = colony.sample(100);
            assert!(
                sample.iter().flat_map(|block| block.cells()).all(|cell| colony.contains(cell))
            );
            assert_eq!(
                (sample.len(), sample.iter().filter(|block| block.corner.y < 0).count()),
                (100, 75)
            );
        }
        assert_eq!(Colony::default().sample(5), []);
    }
}
