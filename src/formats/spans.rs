//! A colony's cells in reading order, as the writers need them.

use crate::model::Cell;
use crate::store::block::Block;

/// Live cells side by side in a row.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub first: Cell,
    pub length: u64,
}

/// The longest spans in `blocks`, which must be in reading order.
pub(super) fn spans(blocks: &[Block]) -> impl Iterator<Item = Span> + '_ {
    let bands = blocks.chunk_by(|a, b| a.corner.y == b.corner.y);
    let rows = bands
        .flat_map(|band| (0..8).flat_map(move |row| band.iter().map(move |block| (block, row))));
    let mut pieces = rows
        .flat_map(|(block, row)| spans_in(block.corner.offset(0, row as i64), block.row(row)))
        .peekable();
    std::iter::from_fn(move || {
        let mut span = pieces.next()?;
        while let Some(more) =
            pieces.next_if(|next| next.first == span.first.offset(span.length as i64, 0))
        {
            span.length += more.length;
        }
        Some(span)
    })
}

fn spans_in(start: Cell, mut bits: u8) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let gap = (bits != 0).then(|| bits.trailing_zeros())?;
        let length = (bits >> gap).trailing_ones();
        bits &= bits.wrapping_add(1 << gap);
        Some(Span { first: start.offset(gap.into(), 0), length: length.into() })
    })
}
