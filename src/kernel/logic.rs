//! A rule as logic on hundreds of cells at once. Every engine steps with these few functions.
//!
//! The values are *bit-sliced*: bit `i` of each vector speaks of the same cell `i`, and a small
//! number is spread over several vectors, one for each binary digit. A 3×3 neighbourhood is three
//! [`Triple`]s of three cells, and each line is added up once for the three cells that need it.
//!
//! Everything here is `#[inline(always)]`, because a kernel only gets the processor's vector
//! instructions if it is inlined into the function that chose them.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::vector::{Bits, Vector, Words};

/// Three cells in a line, with their sums. The compiler drops whatever a rule does not read.
#[derive(Clone, Copy)]
pub(crate) struct Triple<V> {
    pub first: V,
    pub middle: V,
    pub last: V,
    /// The first and the last added up.
    ends: Sum<V>,
    /// All three added up.
    all: Sum<V>,
}

/// A number from 0 to 3.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

#[inline(always)]
fn add<V: Words>(a: V, b: V, c: V) -> Sum<V> {
    const ODD: i32 = 0b1001_0110;
    const MAJORITY: i32 = 0b1110_1000;
    Sum {
        ones: V::gate::<ODD>(a, b, c).unwrap_or(a ^ b ^ c),
        twos: V::gate::<MAJORITY>(a, b, c).unwrap_or(a & b | (a ^ b) & c),
    }
}

impl<V: Words> Triple<V> {
    #[inline(always)]
    pub fn new(first: V, middle: V, last: V) -> Self {
        let ends = Sum { ones: first ^ last, twos: first & last };
        let mut all = add(first, last, middle);
        // A gate overwrites an input. Without `first`, which the other gate has used, it needs no copy.
        const CARRY: i32 = 0b1101_0100;
        all.twos = V::gate::<CARRY>(last, middle, all.ones).unwrap_or(all.twos);
        Triple { first, middle, last, ends, all }
    }

    /// The line with its cells moved to other bits.
    #[inline(always)]
    pub fn moved(&self, to: impl Fn(V) -> V) -> Self {
        Triple {
            first: to(self.first),
            middle: to(self.middle),
            last: to(self.last),
            ends: Sum { ones: to(self.ends.ones), twos: to(self.ends.twos) },
            all: Sum { ones: to(self.all.ones), twos: to(self.all.twos) },
        }
    }
}

/// One generation of a rule.
pub(crate) trait Logic: Sync {
    /// Whether, in narrow vectors, it is so slow that wasted cells matter more than the overhead of
    /// short steps.
    const IS_COSTLY: bool = false;

    /// The next state of the middle of `here`.
    fn next<V: Vector>(&self, before: &Triple<V>, here: &Triple<V>, after: &Triple<V>) -> V;

    /// The same, for the first or the second of two lines that are stepped in turn. The compiler
    /// then finds the work that they share.
    #[inline(always)]
    fn next_in_pair<V: Vector>(&self, _is_first: bool, lines: [&Triple<V>; 3]) -> V {
        self.next(lines[0], lines[1], lines[2])
    }

    /// The next state of the middle of three rows, if it has a quicker way than [`next`](Self::next)
    /// when the low bit of a word is its western end. It must have been compiled for `TripleAxis::Rows`.
    #[inline(always)]
    fn next_in_words<V: Vector>(&self, _rows: [V; 3]) -> Option<V> {
        None
    }

    /// The next state of four rows of 64 cells, of which the first and last bit are lost.
    /// The logic must have been compiled for `TripleAxis::Columns`.
    #[inline(always)]
    fn next_rows<S: Simd>(&self, above: u64x4<S>, here: u64x4<S>, below: u64x4<S>) -> u64x4<S> {
        let column = Triple::<Bits<S>>::new(above.bitcast(), here.bitcast(), below.bitcast());
        let west = column.moved(
            #[inline(always)]
            |bits| (bits.bitcast::<u64x4<S>>() << 1).bitcast(),
        );
        let east = column.moved(
            #[inline(always)]
            |bits| (bits.bitcast::<u64x4<S>>() >> 1).bitcast(),
        );
        self.next(&west, &column, &east).bitcast()
    }
}

/// `B3/S23`.
pub(crate) struct Conway;

impl Conway {
    /// Seven instructions, where there are gates of three inputs. A cell lives if the nine add up
    /// to 3, or to 4 and it is one of them. The last three tables come from an exhaustive search.
    #[inline(always)]
    fn in_gates<V: Vector>([a, b, c]: [Sum<V>; 3], cell: V) -> Option<V> {
        let (low, high) = (add(a.ones, b.ones, c.ones), add(a.twos, b.twos, c.twos));
        let just_one = V::gate::<0x16>(high.twos, low.twos, low.ones)?;
        let wrong_sum = V::gate::<0x9E>(just_one, high.twos, high.ones)?;
        V::gate::<0x0E>(wrong_sum, cell, low.ones)
    }

    /// The same in fourteen gates of two inputs, which come from a random search. The first four
    /// read only `a` and `b`, so they serve the cells of both.
    #[inline(always)]
    fn from_pair<V: Vector>([a, b]: [Sum<V>; 2], outer: Sum<V>, cell: V) -> V {
        let (ones, twos, fours) = (a.ones ^ b.ones, a.twos ^ b.twos, a.twos & b.twos);
        let twos_and_one = twos ^ b.ones;
        let ones_differ = ones | b.ones ^ outer.ones;
        let is_odd_or_alive = ones ^ outer.ones | cell;
        let is_near = (ones_differ | twos_and_one) ^ fours;
        is_odd_or_alive & is_near & !(ones_differ ^ twos ^ outer.twos)
    }
}

impl Logic for Conway {
    #[inline(always)]
    fn next<V: Vector>(&self, before: &Triple<V>, here: &Triple<V>, after: &Triple<V>) -> V {
        if let Some(next) = Self::in_gates([before.all, here.all, after.all], here.middle) {
            return next;
        }
        let Sum { ones, twos: carry } = add(before.all.ones, after.all.ones, here.ends.ones);
        // Two or three neighbours means that exactly one of the four twos is set.
        let (a, b, c, d) = (before.all.twos, after.all.twos, here.ends.twos, carry);
        (ones | here.middle) & ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d))
    }

    #[inline(always)]
    fn next_in_pair<V: Vector>(&self, is_first: bool, lines: [&Triple<V>; 3]) -> V {
        let sums @ [before, here, after] = [lines[0].all, lines[1].all, lines[2].all];
        let (pair, outer) =
            if is_first { ([here, after], before) } else { ([before, here], after) };
        let cell = lines[1].middle;
        Self::in_gates(sums, cell).unwrap_or(Self::from_pair(pair, outer, cell))
    }
}

/// Any function of a cell and its number of neighbours, as a polynomial over XOR and AND.
/// Term `i` is the product of the digits of the number that are set in `i`, and the second
/// half of the terms is also multiplied by the cell.
pub(super) struct Polynomial([[u32; 9]; 2]);

impl Polynomial {
    pub fn new([dead, alive]: [[bool; 9]; 2]) -> Self {
        let terms = |lives: [bool; 9]| {
            let term =
                |i: usize| (0..=i).filter(|&count| count & i == count && lives[count]).count() % 2;
            std::array::from_fn(|i| if term(i) == 1 { u32::MAX } else { 0 })
        };
        Self([terms(dead), terms(std::array::from_fn(|count| dead[count] != alive[count]))])
    }

    #[inline(always)]
    fn at<V: Vector>(&self, cell: V, [ones, twos, fours, eights]: [V; 4]) -> V {
        let half = {
            #[inline(always)]
            |terms: &[u32; 9]| {
                let pair = {
                    #[inline(always)]
                    |i: usize| ones & cell.filled(terms[i + 1]) ^ cell.filled(terms[i])
                };
                let (low, high) = (pair(0) ^ twos & pair(2), pair(4) ^ twos & pair(6));
                low ^ fours & high ^ eights & cell.filled(terms[8])
            }
        };
        half(&self.0[0]) ^ cell & half(&self.0[1])
    }
}

/// The binary digits of the number of live neighbours, lowest first.
#[inline(always)]
pub(super) fn count_neighbours<V: Words>(
    before: &Triple<V>,
    here: &Triple<V>,
    after: &Triple<V>,
) -> [V; 4] {
    let low = add(before.all.ones, after.all.ones, here.ends.ones);
    let high = add(before.all.twos, after.all.twos, here.ends.twos);
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, carry ^ high.twos, carry & high.twos]
}

/// Any rule that counts all eight neighbours.
pub(crate) struct Counting(pub(super) Polynomial);

impl Logic for Counting {
    #[inline(always)]
    fn next<V: Vector>(&self, before: &Triple<V>, here: &Triple<V>, after: &Triple<V>) -> V {
        self.0.at(here.middle, count_neighbours(before, here, after))
    }
}

/// Any rule that counts six hexagonal neighbours, or the four of them that are von Neumann's.
pub(crate) struct Hexagonal {
    pub(super) polynomial: Polynomial,
    /// All ones if north-west and south-east count.
    pub(super) corners: u32,
}

impl Logic for Hexagonal {
    #[inline(always)]
    fn next<V: Vector>(&self, before: &Triple<V>, here: &Triple<V>, after: &Triple<V>) -> V {
        let corners = here.middle.filled(self.corners);
        let a = add(before.first & corners, before.middle, here.first);
        let b = add(after.last & corners, after.middle, here.last);
        let high = add(a.twos, b.twos, a.ones & b.ones);
        let never = here.middle.filled(0);
        self.polynomial.at(here.middle, [a.ones ^ b.ones, high.ones, high.twos, never])
    }
}
