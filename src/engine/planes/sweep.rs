//! One step of some tiles, on one thread or shared among several.

use fearless_simd::{Level, dispatch};

use super::aligned::AlignedWords;
use super::drafts::Draft;
use super::kernel::Kernel;
use super::layout::{Layout, RUN};
use super::map::{Present, TileId};
use crate::model::{Cell, Rect};

/// What all threads read.
pub(super) struct Sweep<'a> {
    pub present: &'a Present,
    pub kernel: &'a dyn Kernel,
    /// The tiles that have been worked out already.
    pub drafts: &'a [Draft],
    pub level: Level,
    /// Whether the generation before the present was made here, and so can be compared with.
    pub has_past: bool,
}

#[derive(Default)]
pub(super) struct Swept {
    /// The tiles that have changed, with the bounds of that from their corners.
    pub changed: Vec<(TileId, Rect)>,
    /// The cells near the board's edge that have.
    pub at_edge: Vec<Cell>,
    /// What the changes have cost, by [`Kernel::change_cost`].
    pub nanos: u64,
}

impl Sweep<'_> {
    /// Steps the tiles with `ids`, which are in order, in so many `shares`. Their generation before the
    /// present, which is overwritten, is in `older` from tile `first` on.
    pub fn run(
        &self,
        ids: &[TileId],
        older: &mut [AlignedWords],
        first: usize,
        shares: usize,
    ) -> Swept {
        if shares <= 1 || ids.len() <= 1 {
            return self.visit(ids, older, first);
        }
        let (early, late) = ids.split_at(ids.len() / 2);
        let middle = late[0] as usize;
        let (before, after) = older.split_at_mut(middle - first);
        let (mut swept, more) = rayon::join(
            || self.run(early, before, first, shares / 2),
            || self.run(late, after, middle, shares.div_ceil(2)),
        );
        swept.changed.extend(more.changed);
        swept.at_edge.extend(more.at_edge);
        swept.nanos += more.nanos;
        swept
    }

    fn visit(&self, ids: &[TileId], older: &mut [AlignedWords], first: usize) -> Swept {
        let layout = self.present.layout;
        let mut next = AlignedWords::zeroed(layout.digits * layout.plane());
        let mut scratch = Vec::new();
        let mut swept = Swept { changed: Vec::with_capacity(ids.len()), ..Swept::default() };
        for &id in ids {
            let tile = &mut older[id as usize - first];
            let around = self.present.around(id, self.has_past.then_some(tile));
            match self.drafts.iter().find(|draft| draft.id == id) {
                Some(draft) => next.copy_from_slice(&draft.next),
                None => self.kernel.step(&around, &mut next, &mut scratch),
            }
            let edge = self.present.edge_in(id);
            if let Some(edge) = &edge {
                edge.keep_what_is_beyond(&mut next, tile);
            }
            let Some(changed) = dispatch!(self.level, _ => overwrite(layout, tile, &next)) else {
                continue;
            };
            swept.changed.push((id, changed));
            swept.nanos += self.kernel.change_cost(layout.changes(tile), changed);
            if let Some(edge) = edge {
                edge.add_cells_near(layout.changes(tile), &mut swept.at_edge);
            }
        }
        swept
    }
}

/// Gives `tile` the digits of `next`, and notes in it what that has changed. Returns the bounds of that.
#[inline(always)]
fn overwrite(layout: Layout, tile: &mut [u64], next: &[u64]) -> Option<Rect> {
    let (digits, changes) = tile.split_at_mut(layout.digits * layout.plane());
    for (run, changes) in changes.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        let mut differing = [0; RUN];
        for start in (0..layout.digits).map(|digit| digit * layout.plane() + run * RUN) {
            let mut new = [0; RUN];
            new.copy_from_slice(&next[start..][..RUN]);
            let old = &mut digits[start..][..RUN];
            for i in 0..RUN {
                differing[i] |= old[i] ^ new[i];
            }
            old.copy_from_slice(&new);
        }
        *changes = differing;
    }
    layout.bounds(changes)
}
