//! The seams of a [`Dense`](super::dense::Dense) board, compiled from [`Board::land`].
//!
//! After each generation a strip copies out its *edges*: the stacks on which some ghost lands. Before
//! the next, every ghost takes its cell from those. So a thread reads nothing else of another's.
//!
//! Ghosts that share a word, and copy from one word, are a line of panes; so is what they copy. One turn
//! of the 8×8 word and one rotation then move them all at once, whatever the kind of board.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use hashbrown::HashMap;

use super::panes::{Panes, Stack};
use crate::model::{Board, Cell, Rect, Symmetry};
use crate::store::block::turned;

const LANES: usize = size_of::<Stack>() / size_of::<u64>();

/// The copies of a strip's edges, with an empty stack before and after them.
pub(super) type Edges = Vec<Stack>;

/// One way of moving bits from the edges of a `strip` to a stack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transfer {
    strip: usize,
    rotation: u32,
    /// The bits that are written.
    mask: [u64; LANES],
}

/// Where a transfer is made.
struct Ends {
    /// The word of the edges that goes to the first lane.
    from: usize,
    to: usize,
}

/// Those of one strip.
#[derive(Default)]
pub(super) struct Seams {
    /// Most boards need only a few, each in many places.
    transfers: Vec<(Transfer, Vec<Ends>)>,
    /// The stacks that are its edges, and how each is turned as it is copied.
    edges: Vec<(usize, Symmetry)>,
}

/// The stacks that a ghost is copied between, and by how many lanes it moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    strip: u32,
    to: usize,
    from: usize,
    lanes: i8,
}

/// The lane and the bit of a ghost, and the bit that it copies.
#[derive(Clone, Copy)]
struct Ghost {
    lane: u8,
    bit: u8,
    source_bit: u8,
}

impl Ghost {
    fn rotation(self, symmetry: Symmetry) -> u32 {
        (u32::from(self.bit) + 64 - turned(1 << self.source_bit, symmetry).trailing_zeros()) % 64
    }
}

fn ring_around(area: Rect) -> impl Iterator<Item = Cell> {
    let ring = area.grown(1);
    let across = (ring.left..=ring.right)
        .flat_map(move |x| [Cell::new(x, ring.top), Cell::new(x, ring.bottom)]);
    let down = (area.top..=area.bottom)
        .flat_map(move |y| [Cell::new(ring.left, y), Cell::new(ring.right, y)]);
    across.chain(down)
}

fn mask_of(ghosts: impl Iterator<Item = Ghost>) -> [u64; LANES] {
    let mut mask = [0; LANES];
    for ghost in ghosts {
        mask[usize::from(ghost.lane)] |= 1 << ghost.bit;
    }
    mask
}

struct Compiler {
    seams: Vec<Seams>,
    /// The place of each edge among its strip's.
    places: HashMap<(usize, usize, Symmetry), usize>,
    /// Those of the strip in hand.
    transfers: BTreeMap<Transfer, Vec<Ends>>,
}

impl Compiler {
    fn add_strip(&mut self, board: &Board, strips: &[Panes], strip: usize) {
        let mut joined = Vec::new();
        let mut dead = Vec::new();
        for cell in ring_around(strips[strip].area()) {
            let (word, bit) = strips[strip].locate(cell);
            let mut ghost = Ghost { lane: (word % LANES) as u8, bit: bit as u8, source_bit: 0 };
            let Some(cell) = board.land(cell) else {
                dead.push((word / LANES, ghost));
                continue;
            };
            let source = Panes::holding(strips, cell);
            let (source_word, source_bit) = strips[source].locate(cell);
            ghost.source_bit = source_bit as u8;
            let lanes = (source_word % LANES) as i8 - ghost.lane as i8;
            let route =
                Route { strip: source as u32, to: word / LANES, from: source_word / LANES, lanes };
            joined.push((route, ghost));
        }
        dead.sort_unstable_by_key(|&(stack, _)| stack);
        for ghosts in dead.chunk_by(|a, b| a.0 == b.0) {
            let mask = mask_of(ghosts.iter().map(|&(_, ghost)| ghost));
            let from_nothing = Ends { from: 0, to: ghosts[0].0 };
            self.transfers
                .entry(Transfer { strip, rotation: 0, mask })
                .or_default()
                .push(from_nothing);
        }
        joined.sort_unstable_by_key(|&(route, _)| route);
        for ghosts in joined.chunk_by(|a, b| a.0 == b.0) {
            self.add_route(ghosts[0].0, ghosts.iter().map(|&(_, ghost)| ghost).collect());
        }
        self.seams[strip].transfers = std::mem::take(&mut self.transfers).into_iter().collect();
    }

    /// Covers the `ghosts` of one route with few transfers, greedily.
    fn add_route(&mut self, route: Route, mut ghosts: Vec<Ghost>) {
        while let Some(&first) = ghosts.first() {
            let is_alike = |ghost: &Ghost, turn| ghost.rotation(turn) == first.rotation(turn);
            let left_over = |&turn: &Symmetry| ghosts.iter().filter(|g| !is_alike(g, turn)).count();
            let symmetry = Symmetry::ALL.into_iter().min_by_key(left_over).unwrap_or_default();
            let source = route.strip as usize;
            let place = *self.places.entry((source, route.from, symmetry)).or_insert_with(|| {
                self.seams[source].edges.push((route.from, symmetry));
                self.seams[source].edges.len()
            });
            let mask = mask_of(ghosts.extract_if(.., |ghost| is_alike(ghost, symmetry)));
            let transfer = Transfer { strip: source, rotation: first.rotation(symmetry), mask };
            let from = (place * LANES).wrapping_add_signed(route.lanes.into());
            self.transfers.entry(transfer).or_default().push(Ends { from, to: route.to });
        }
    }
}

impl Seams {
    /// One for each of the `strips` of `board`.
    pub fn compile(board: &Board, strips: &[Panes]) -> Vec<Self> {
        let seams = strips.iter().map(|_| Self::default()).collect();
        let mut compiler = Compiler { seams, places: HashMap::new(), transfers: BTreeMap::new() };
        for strip in 0..strips.len() {
            compiler.add_strip(board, strips, strip);
        }
        compiler.seams
    }

    pub fn empty_edges(&self) -> Edges {
        vec![Stack::default(); self.edges.len() + 2]
    }

    #[inline(always)]
    pub fn copy_edges(&self, stacks: &[Stack], edges: &mut Edges) {
        for (edge, &(stack, symmetry)) in edges[1..].iter_mut().zip(&self.edges) {
            *edge = stacks[stack];
            if symmetry != Symmetry::Identity {
                for word in edge.0.as_flattened_mut() {
                    *word = turned(*word, symmetry);
                }
            }
        }
    }

    /// `edges` are those of every strip.
    #[inline(always)]
    pub fn fill_ghosts<S: Simd>(&self, simd: S, stacks: &mut [Stack], edges: &[Edges]) {
        for (transfer, places) in &self.transfers {
            let edges: &[u64] = bytemuck::cast_slice(&edges[transfer.strip]);
            let mask = u64x8::from_slice(simd, &transfer.mask);
            let (left, right) = (transfer.rotation, (64 - transfer.rotation) % 64);
            for &Ends { from, to } in places {
                let source = u64x8::from_slice(simd, &edges[from..from + LANES]);
                let rotated = source << left | source >> right;
                let words = stacks[to].0.as_flattened_mut();
                (u64x8::from_slice(simd, words) & !mask | rotated & mask).store_slice(words);
            }
        }
    }
}
