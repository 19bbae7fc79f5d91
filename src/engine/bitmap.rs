//! A rectangle of cells as one plane of bits, stepped in place.
//!
//! Bit `x % 64` of word `x / 64` is column `x`. A row is overwritten as soon as it is stepped, so
//! the old state of three rows is kept aside, each with a dead word at both ends:
//!
//! ```text
//!  above   0 | w w w w w w w w | 0     already overwritten in the plane
//!  here    0 | w w w w w w w w | 0     being overwritten
//!  below   0 | w w w w w w w w | 0
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Setup;
use crate::kernel::circuit::{Circuit, TripleAxis};
use crate::kernel::dispatch::with_logic;
use crate::kernel::logic::{Logic, Triple};
use crate::kernel::vector::Bits;
use crate::model::{Cell, Error, Options, Rect, Result};
use crate::store::block::Block;
use crate::store::colony::ColonyBuilder;
use crate::store::{Colony, Pattern};

/// The leanest way to run a full rectangle: one bit a cell, and three rows of scratch.
///
/// Nothing lives beyond the rectangle, as on a [`Topology::Sheet`](crate::Topology::Sheet). A
/// [`Universe`](crate::Universe) gives the same cells faster, in several times the memory.
///
/// ```
/// use coordlife::{Bitmap, Cell, Pattern, Rect};
///
/// let blinker: Pattern = "$3o!".parse()?;
/// let area = Rect::spanning(Cell::new(0, 0), Cell::new(2, 2));
/// let mut bitmap = Bitmap::new(&blinker, area, 1 << 20)?;
/// bitmap.step()?;
/// assert!(bitmap.colony(area).contains(Cell::new(1, 0)));
/// # Ok::<(), coordlife::Error>(())
/// ```
pub struct Bitmap {
    area: Rect,
    /// The words in a row: a multiple of 4.
    stride: usize,
    words: Vec<u64>,
    generation: u64,
    circuit: Circuit,
    setup: Setup,
}

impl Bitmap {
    /// Takes the rule and the generation of `pattern`, and those of its cells that are in `area`.
    /// It fails if the area is off the plane, or needs more than `max_memory` bytes.
    pub fn new(pattern: &Pattern, area: Rect, max_memory: usize) -> Result<Self> {
        if area.left > area.right || area.top > area.bottom || !Rect::PLANE.encloses(area) {
            return Err(Error::EdgeOfPlane);
        }
        let rule = pattern.rule.two_state()?;
        if pattern.rule.marks().is_some() {
            return Err(Error::Unsupported(format!(
                "a bitmap has no room for the marks of {}",
                pattern.rule
            )));
        }
        let stride = area.width().div_ceil(256) * 4;
        if u128::from(stride) * (u128::from(area.height()) + 3) > max_memory as u128 / 8 {
            return Err(Error::Memory { limit: max_memory });
        }
        let stride = stride as usize;
        let height = area.height() as usize;
        let mut words = vec![0; stride * height];
        for Cell { x, y } in pattern.colony.cells_in(area) {
            let (x, y) = ((x - area.left) as usize, (y - area.top) as usize);
            words[y * stride + x / 64] |= 1 << (x % 64);
        }
        let circuit = Circuit::compile(&rule, TripleAxis::Rows);
        let setup = Setup::new(rule.into(), None, &Options::default());
        Ok(Self { area, stride, words, generation: pattern.generation, circuit, setup })
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Runs one generation. It fails only at the last generation that a `u64` can count.
    pub fn step(&mut self) -> Result<()> {
        let phase = (self.generation % 2) as usize;
        self.generation = self.generation.checked_add(1).ok_or(Error::GenerationLimit)?;
        let words = &mut self.words;
        let stride = self.stride;
        let width = self.area.width() as usize;
        with_logic!(self.setup.level(), &self.circuit, |simd, logic| {
            step_in_place(simd, &logic[phase], words, stride, width);
        });
        Ok(())
    }

    /// A copy of the live cells in `part`.
    pub fn colony(&self, part: Rect) -> Colony {
        let Some(part) = part.intersection(self.area) else { return Colony::default() };
        let mut builder = ColonyBuilder::default();
        let bytes = self.area.width().div_ceil(8) as usize;
        for top in (part.top..=part.bottom).step_by(8) {
            let rows = self.words[(top - self.area.top) as usize * self.stride..]
                .chunks(self.stride)
                .take(8);
            for byte in 0..bytes {
                let cells = rows.clone().map(|row| (row[byte / 8] >> (8 * (byte % 8))) & 0xFF);
                let bits = cells.enumerate().map(|(y, cells)| cells << (8 * y)).sum();
                for block in
                    Block::straddling(Cell::new(self.area.left + 8 * byte as i64, top), bits)
                {
                    builder.add(Block { bits: block.bits & block.mask(part), ..block });
                }
            }
        }
        builder.finish()
    }
}

#[inline(always)]
fn step_in_place<S: Simd>(
    simd: S,
    logic: &impl Logic,
    words: &mut [u64],
    stride: usize,
    width: usize,
) {
    let line = {
        #[inline(always)]
        |row: &[u64], x: usize| {
            let (west, middle, east) = (
                u64x4::from_slice(simd, &row[x..x + 4]),
                u64x4::from_slice(simd, &row[x + 1..x + 5]),
                u64x4::from_slice(simd, &row[x + 2..x + 6]),
            );
            Triple::<Bits<S>>::new(
                ((middle << 1) | (west >> 63)).bitcast(),
                middle.bitcast(),
                ((middle >> 1) | (east << 63)).bitcast(),
            )
        }
    };
    let mut rows = [(); 3].map(|()| vec![0; stride + 2]);
    rows[2][1..=stride].copy_from_slice(&words[..stride]);
    for start in (0..words.len()).step_by(stride) {
        rows.rotate_left(1);
        match words.get(start + stride..start + 2 * stride) {
            Some(below) => rows[2][1..=stride].copy_from_slice(below),
            None => rows[2].fill(0),
        }
        let row = &mut words[start..start + stride];
        for (x, target) in (0..).step_by(4).zip(row.as_chunks_mut::<4>().0) {
            let next = logic.next(&line(&rows[0], x), &line(&rows[1], x), &line(&rows[2], x));
            *target = next.bitcast::<u64x4<S>>().to_array();
        }
        // Cells can be born in the first column past the right edge.
        if let Some(word) = row.get_mut(width / 64) {
            *word &= (1 << (width % 64)) - 1;
        }
    }
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Bitmap")
            .field("area", &self.area)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
