//! A colony's cells in reading order, as the writers need them.

use crate::model::Cell;
use crate::store::block::Block;

/// Live cells side by side in a row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Cell,
    pub length: u64,
}

/// The longest runs in `blocks`, which must be in reading order.
pub(super) fn runs(blocks: &[Block]) -> impl Iterator<Item = Run> + '_ {
    let bands = blocks.chunk_by(|a, b| a.corner.y == b.corner.y);
    let rows = bands
        .flat_map(|band| (0..8).flat_map(move |row| band.iter().map(move |block| (block, row))));
    let mut pieces = rows
        .flat_map(|(block, row)| runs_in(block.corner.offset(0, row as i64), block.row(row)))
        .peekable();
    std::iter::from_fn(move || {
        let mut run = pieces.next()?;
        while let Some(more) =
            pieces.next_if(|next| next.first == run.first.offset(run.length as i64, 0))
        {
            run.length += more.length;
        }
        Some(run)
    })
}

fn runs_in(start: Cell, mut bits: u8) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let gap = (bits != 0).then(|| bits.trailing_zeros())?;
        let length = (bits >> gap).trailing_ones();
        bits &= bits.wrapping_add(1 << gap);
        Some(Run { first: start.offset(gap.into(), 0), length: length.into() })
    })
}
