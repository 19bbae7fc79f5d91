//! The seams of a [`Dense`](super::dense::Dense) board, compiled from [`Board::land`].
//!
//! Before each generation, every ghost cell copies the cell that it lands on. Ghosts that share a
//! word, and copy from one word, are a line of panes; so is what they copy. One turn of the 8×8
//! word and one rotation then move them all at once, whatever the kind of board.

use super::panes::Panes;
use crate::model::{Board, Cell, Symmetry};
use crate::store::block::turned;

struct Transfer {
    from: usize,
    to: usize,
    rotation: u32,
    /// The bits of `to` that are written.
    mask: u64,
}

pub(super) struct Seams {
    /// By symmetry, in the order of [`Symmetry::ALL`].
    transfers: [Vec<Transfer>; 8],
    /// For each word with ghosts beyond an open edge, their bits.
    dead: Vec<(usize, u64)>,
}

/// One ghost: words to and from, then bits to and from.
type Link = ((usize, usize), (u32, u32));

impl Seams {
    pub fn new(board: &Board, panes: &Panes) -> Self {
        let ring = board.area().grown(1);
        let across = (ring.left..=ring.right)
            .flat_map(|x| [Cell::new(x, ring.top), Cell::new(x, ring.bottom)]);
        let down = (ring.top + 1..ring.bottom)
            .flat_map(|y| [Cell::new(ring.left, y), Cell::new(ring.right, y)]);
        let mut links = Vec::new();
        let mut dead = Vec::new();
        for ghost in across.chain(down) {
            let (to, to_bit) = panes.locate(ghost);
            match board.land(ghost).map(|cell| panes.locate(cell)) {
                Some((from, from_bit)) => links.push(((to, from), (to_bit, from_bit))),
                None => dead.push((to, 1 << to_bit)),
            }
        }
        dead.sort_unstable();
        let dead = dead
            .chunk_by(|a, b| a.0 == b.0)
            .map(|bits| (bits[0].0, bits.iter().map(|bit| bit.1).sum()));
        let mut seams = Seams { transfers: Default::default(), dead: dead.collect() };
        links.sort_unstable();
        for links in links.chunk_by(|a, b| a.0 == b.0) {
            seams.add(links.to_vec());
        }
        seams
    }

    /// Covers links between one pair of words with few transfers, greedily.
    fn add(&mut self, mut links: Vec<Link>) {
        while let Some(&first @ ((to, from), _)) = links.first() {
            let rotation = |symmetry, &(_, (to_bit, from_bit)): &Link| {
                (to_bit + 64 - turned(1 << from_bit, symmetry).trailing_zeros()) % 64
            };
            let alike =
                |symmetry, link: &Link| rotation(symmetry, link) == rotation(symmetry, &first);
            let left_over =
                |&symmetry: &Symmetry| links.iter().filter(|link| !alike(symmetry, link)).count();
            let symmetry = Symmetry::ALL.into_iter().min_by_key(left_over).unwrap_or_default();
            let mask = links
                .extract_if(.., |link| alike(symmetry, link))
                .map(|(_, (to_bit, _))| 1 << to_bit)
                .sum();
            self.transfers[symmetry as usize].push(Transfer {
                from,
                to,
                rotation: rotation(symmetry, &first),
                mask,
            });
        }
    }

    pub fn join(&self, words: &mut [u64]) {
        for (transfers, symmetry) in self.transfers.iter().zip(Symmetry::ALL) {
            for &Transfer { from, to, rotation, mask } in transfers {
                words[to] =
                    words[to] & !mask | turned(words[from], symmetry).rotate_left(rotation) & mask;
            }
        }
        for &(word, mask) in &self.dead {
            words[word] &= !mask;
        }
    }
}
