//! Steps a sorted list of live coordinates, in which neighbours in a row share a word.
//!
//! ```text
//! bit    0    1  2  …  62    63
//! x     -1    0  1  …  61    62     plus 62 times the word's column
//! ```
//!
//! A word owns bits 1 to 62. A generation first *widens* each word, lending it the nearest cell
//! of the words beside it in bits 0 and 63. One sweep then brings every word together with those
//! above and below it. Nothing is hashed, and empty space is never looked at.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::circuit::{Circuit, TripleAxis};
use super::dispatch::with_logic;
use super::logic::Logic;
use crate::model::{Board, Cell, Rect, TwoStateRule, Vectors};
use crate::store::block::{ones, span};

const WIDTH: i64 = 62;
const OWN: u64 = ((1 << WIDTH) - 1) << 1;

/// A row and a column of words in one number that sorts in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(8))]
struct Place(i128);

impl Place {
    const END: Place = Place(i128::MAX - (1 << 65));

    fn offset(self, columns: i128, rows: i128) -> Place {
        Place(self.0 + columns + (rows << 64))
    }

    /// The cell of bit 0.
    fn start(self) -> Cell {
        let column = self.0 as i64;
        Cell::new(column * WIDTH - 1, ((self.0 - i128::from(column)) >> 64) as i64)
    }
}

#[derive(Clone, Copy)]
struct Word {
    place: Place,
    bits: u64,
}

impl Word {
    fn of_cell(Cell { x, y }: Cell) -> Word {
        Word {
            place: Place(0).offset(x.div_euclid(WIDTH).into(), y.into()),
            bits: 2 << x.rem_euclid(WIDTH),
        }
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let start = self.place.start();
        ones(self.bits).map(move |bit| start.offset(bit.into(), 0))
    }

    /// The cells that lie within `area`.
    fn inside(self, area: Rect) -> u64 {
        let start = self.place.start();
        let in_rows = (area.top..=area.bottom).contains(&start.y);
        if in_rows { self.bits & span(area.left, area.right, start.x + 1, WIDTH) << 1 } else { 0 }
    }
}

fn merge_equal(words: &mut Vec<Word>) {
    words.dedup_by(|later, earlier| {
        let same = later.place == earlier.place;
        if same {
            earlier.bits |= later.bits;
        }
        same
    });
}

/// The cells of one run. Between runs the lists are empty.
#[derive(Clone)]
pub(crate) struct SortedRows {
    circuit: Arc<Circuit>,
    level: fearless_simd::Level,
    board: Option<Board>,
    current: Vec<Word>,
    wide: Vec<Word>,
    next: Vec<Word>,
}

impl SortedRows {
    /// The bytes that one word takes.
    pub const SIZE: usize = size_of::<Word>();

    pub fn new(rule: &TwoStateRule, board: Option<Board>, vectors: Vectors) -> Self {
        Self {
            circuit: Arc::new(Circuit::compile(rule, TripleAxis::Columns)),
            level: vectors.level(),
            board,
            current: vec![],
            wide: vec![],
            next: vec![],
        }
    }

    pub fn load(&mut self, cells: impl Iterator<Item = Cell>) {
        self.current.clear();
        self.current.extend(cells.map(Word::of_cell));
        self.put_in_order();
    }

    /// Not part of the generic `load`, so that the sort is compiled once.
    fn put_in_order(&mut self) {
        self.current.sort_unstable_by_key(|word| word.place);
        merge_equal(&mut self.current);
        self.current.shrink_to(4096);
    }

    pub fn len(&self) -> usize {
        self.current.len()
    }

    /// The current cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.current.iter().copied().flat_map(Word::cells)
    }

    /// Frees all but the current cells.
    pub fn trim(&mut self) {
        self.wide = vec![];
        self.next = vec![];
    }

    /// Hands over the current cells, with their number.
    pub fn unload(&mut self) -> (usize, impl Iterator<Item = Cell> + use<>) {
        (
            population(&self.current),
            std::mem::take(&mut self.current).into_iter().flat_map(Word::cells),
        )
    }

    /// Steps one generation, whatever memory that takes.
    pub fn step(&mut self, phase: usize) {
        self.step_within(phase, &|_, _| true);
    }

    /// Steps one generation, unless `fits` refuses its numbers of words and of cells. That is
    /// `dyn`, so that the kernels are compiled once and not for each caller.
    pub fn step_within(&mut self, phase: usize, fits: &dyn Fn(usize, usize) -> bool) -> bool {
        self.next.clear();
        if let Some(board) = &self.board {
            // The cells that show across the seams join in for one generation.
            let inner = board.area().grown(-1);
            let on_edge =
                |&word: &Word| Word { bits: word.bits ^ word.inside(inner), ..word }.cells();
            self.next.extend(
                self.current
                    .iter()
                    .flat_map(on_edge)
                    .flat_map(|cell| board.ghosts(cell))
                    .map(Word::of_cell),
            );
        }
        if self.next.is_empty() {
            widen(&self.current, &mut self.wide);
        } else {
            self.next.extend(&self.current);
            self.next.sort_by_key(|word| word.place);
            merge_equal(&mut self.next);
            widen(&self.next, &mut self.wide);
            self.next.clear();
        }
        let population = with_logic!(self.level, &*self.circuit, |simd, logic| {
            sweep(simd, &logic[phase], &self.wide, &mut self.next, fits)
        });
        if !fits(self.next.len(), population) {
            return false;
        }
        if let Some(area) = self.board.map(|board| board.area()) {
            self.next.retain_mut(|word| {
                word.bits = word.inside(area);
                word.bits != 0
            });
        }
        std::mem::swap(&mut self.current, &mut self.next);
        true
    }
}

fn population(words: &[Word]) -> usize {
    words.iter().map(|word| word.bits.count_ones() as usize).sum()
}

/// Lends each word's outermost cells to the words beside it, and ends the list with a sentinel.
fn widen(words: &[Word], wide: &mut Vec<Word>) {
    wide.clear();
    for &Word { place, mut bits } in words {
        // The word before may already have lent a cell to this place.
        if let Some(lent) = wide.pop_if(|last| last.place == place) {
            bits |= lent.bits;
        }
        if bits & 2 != 0 {
            match wide.last_mut() {
                Some(west) if west.place == place.offset(-1, 0) => west.bits |= 1 << 63,
                _ => wide.push(Word { place: place.offset(-1, 0), bits: 1 << 63 }),
            }
        }
        wide.push(Word { place, bits });
        if bits >> WIDTH != 0 {
            wide.push(Word { place: place.offset(1, 0), bits: 1 });
        }
    }
    wide.push(Word { place: Place::END, bits: 0 });
}

/// Steps every place that has a widened word in it, above it or below it, and returns the
/// population. It gives up as soon as the result no longer `fits`.
#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    logic: &impl Logic,
    wide: &[Word],
    next: &mut Vec<Word>,
    fits: &dyn Fn(usize, usize) -> bool,
) -> usize {
    const BATCH: usize = 32;
    // Three cursors walk the list, one row apart.
    let mut cursors = [0; 3];
    let mut population = 0;
    while cursors[0] + 1 < wide.len() && fits(next.len(), population) {
        let mut places = [Place::END; BATCH];
        let mut rows = [[0; BATCH]; 3];
        let mut count = 0;
        while count < BATCH && cursors[0] + 1 < wide.len() {
            let words = [&wide[cursors[0]], &wide[cursors[1]], &wide[cursors[2]]];
            // Bare numbers stay in registers. Packed ones would be compared in memory, at half the speed.
            let reached =
                [words[0].place.offset(0, 1).0, words[1].place.0, words[2].place.offset(0, -1).0];
            let first = reached[0].min(reached[1]).min(reached[2]);
            places[count] = Place(first);
            for row in 0..3 {
                let hit = reached[row] == first;
                rows[row][count] = std::hint::select_unpredictable(hit, words[row].bits, 0);
                cursors[row] += usize::from(hit);
            }
            count += 1;
        }
        let mut born = [Word { place: Place::END, bits: 0 }; BATCH];
        let mut kept = 0;
        for at in (0..count).step_by(4) {
            let (above, here, below) =
                (&rows[0][at..at + 4], &rows[1][at..at + 4], &rows[2][at..at + 4]);
            let bits = logic.next_rows(
                u64x4::from_slice(simd, above),
                u64x4::from_slice(simd, here),
                u64x4::from_slice(simd, below),
            );
            for (&place, bits) in places[at..].iter().zip((bits & OWN).to_array()) {
                born[kept % BATCH] = Word { place, bits };
                kept += usize::from(bits != 0);
                population += bits.count_ones() as usize;
            }
        }
        next.extend_from_slice(&born[..kept]);
    }
    population
}
