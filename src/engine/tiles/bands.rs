//! Steps the stacks of a [`Dense`](super::dense::Dense) board in place, a band of rows at a time.
//!
//! A large board waits for memory, not for logic. Working in place halves what the cache must hold.
//! And the bands are taken downward and upward in turn, so that each generation begins with those
//! that the last one left in the cache.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::panes::{Panes, Stack};
use super::seams::Seams;
use crate::engine::crew::Crew;
use crate::kernel::logic::{Circuit, Logic, Triple, with_logic};
use crate::kernel::vector::{Bits, Vector, is_wide};

/// About the bytes in a band, which is well within a core's own cache, and the fewest rows.
const BAND_MEMORY: usize = 256 << 10;
const FEWEST_ROWS: usize = 32;

pub(super) struct Bands {
    seams: Seams,
    /// The stacks in a row.
    stride: usize,
    /// For each band, the rows above and below it as they were before this generation.
    margins: Vec<Stack>,
    goes_upward: bool,
}

impl Bands {
    pub fn new(seams: Seams, stride: usize) -> Self {
        Self { seams, stride, margins: Vec::new(), goes_upward: false }
    }

    /// Steps all but the border of `stacks`.
    pub fn step(
        &mut self,
        stacks: &mut [Stack],
        level: Level,
        circuit: &Circuit,
        phase: usize,
        crew: Crew,
    ) {
        let threads = crew.size();
        let stride = self.stride;
        let rows = stacks.len() / stride - 2;
        let usual_rows = (BAND_MEMORY / size_of::<Stack>() / stride).max(FEWEST_ROWS);
        let bands_a_thread = rows.div_ceil(threads * usual_rows);
        let band_rows = rows.div_ceil(threads * bands_a_thread);

        dispatch!(level, _simd => self.copy_margins(stacks, band_rows));
        self.goes_upward = !self.goes_upward;

        let Self { seams, margins, goes_upward, .. } = self;
        let (share_rows, band_length) = (bands_a_thread * band_rows, band_rows * stride);
        let shares = stacks[stride..][..rows * stride].chunks_mut(share_rows * stride);
        let shares = shares.zip(margins.chunks_mut(bands_a_thread * 2 * stride)).enumerate();
        crew.share(shares, |(share, (stacks, margins))| {
            let mut bands =
                stacks.chunks_mut(band_length).zip(margins.chunks_mut(2 * stride)).enumerate();
            while let Some((i, (rows, margins))) =
                if *goes_upward { bands.next_back() } else { bands.next() }
            {
                let (above, below) = margins.split_at_mut(stride);
                let band =
                    Band { first: 1 + share * share_rows + i * band_rows, above, rows, below };
                with_logic!(level, circuit, |simd, logic| band.step(simd, &logic[phase], seams));
            }
        });
    }

    /// Joins the first and the last row of each band, and gives a copy to the bands beside it.
    #[inline(always)]
    fn copy_margins(&mut self, stacks: &mut [Stack], band_rows: usize) {
        let stride = self.stride;
        let end = stacks.len() / stride - 1;
        let bands =
            (1..end).step_by(band_rows).map(|first| (first, end.min(first + band_rows) - 1));
        self.seams.join_between_rows(stacks);
        for (first, last) in bands.clone() {
            for y in [first, last] {
                self.seams.join_row(y, &mut stacks[y * stride..][..stride]);
            }
        }
        Panes::fill_ends(stacks, stride);
        self.margins.clear();
        for (first, last) in bands {
            for y in [first - 1, last + 1] {
                self.margins.extend_from_slice(&stacks[y * stride..][..stride]);
            }
        }
    }
}

struct Band<'a> {
    /// The number of the first row.
    first: usize,
    above: &'a mut [Stack],
    rows: &'a mut [Stack],
    below: &'a [Stack],
}

impl Band<'_> {
    #[inline(always)]
    fn step<S: Simd, L: Logic>(self, simd: S, logic: &L, seams: &Seams) {
        let Self { first, above, mut rows, below } = self;
        let stride = above.len();
        for (row, y) in rows.chunks_exact_mut(stride).zip(first..) {
            seams.join_row(y, row);
        }
        while let Some(here) = rows.split_off_mut(..stride) {
            let below = rows.get(..stride).unwrap_or(below);
            if const { is_wide::<S>() || !L::IS_COSTLY } {
                step_row::<S, u32x16<S>>(simd, logic, 0, above, here, below);
            } else {
                for half in 0..2 {
                    step_row::<S, Bits<S>>(simd, logic, half, above, here, below);
                }
            }
        }
    }
}

/// Steps one `part` of each stack of `here`, and leaves in `above` what it was, for the next row.
#[inline(always)]
fn step_row<S: Simd, V: Vector<S>>(
    simd: S,
    logic: &impl Logic,
    part: usize,
    above: &mut [Stack],
    here: &mut [Stack],
    below: &[Stack],
) {
    let width = (here.len() - 2) & !1;
    let (above, here, below) =
        (&mut above[..width + 2], &mut here[..width + 2], &below[..width + 2]);
    let load = {
        #[inline(always)]
        |stack: &Stack| {
            V::from_slice(
                simd,
                &bytemuck::cast_ref::<_, [u32; 16]>(stack)[part * V::LEN..][..V::LEN],
            )
        }
    };
    let store = {
        #[inline(always)]
        |cells: V, stack: &mut Stack| {
            cells.store_slice(
                &mut bytemuck::cast_mut::<_, [u32; 16]>(stack)[part * V::LEN..][..V::LEN],
            )
        }
    };
    let column = {
        #[inline(always)]
        |above: &mut Stack, here: &Stack, below: &Stack| {
            let column = Triple::new(load(above), load(here), load(below));
            store(column.middle, above);
            column
        }
    };
    let mut west = column(&mut above[0], &here[0], &below[0]);
    let mut middle = column(&mut above[1], &here[1], &below[1]);
    // Two at a time, so that the columns pass along without being moved between registers.
    for pair in 0..width / 2 {
        for x in [2 * pair + 2, 2 * pair + 3] {
            let east = column(&mut above[x], &here[x], &below[x]);
            store(logic.next(&west, &middle, &east), &mut here[x - 1]);
            (west, middle) = (middle, east);
        }
    }
}
