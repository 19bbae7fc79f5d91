//! The seams of a [`Dense`](super::dense::Dense) board, compiled from [`Board::land`].
//!
//! Before each generation, every ghost cell copies the cell that it lands on. Ghosts that share a
//! word, and copy from one word, are a line of panes; so is what they copy. One turn of the 8×8
//! word and one rotation then move them all at once, whatever the kind of board.
//!
//! What stays within a row of stacks is kept apart, for the thread that has that row in its cache.

use super::panes::{Panes, Stack};
use crate::model::{Board, Cell, Symmetry};
use crate::store::block::turned;

const WORDS_A_STACK: usize = size_of::<Stack>() / 8;

/// Moves bits from one word to another.
#[derive(Clone, Copy)]
struct Transfer {
    from: usize,
    to: usize,
    rotation: u32,
    /// The bits of `to` that are cleared, and those of them that are written.
    cleared: u64,
    written: u64,
}

impl Transfer {
    #[inline(always)]
    fn make(&self, words: &mut [u64], symmetry: Symmetry) {
        let Self { from, to, rotation, cleared, written } = *self;
        words[to] =
            words[to] & !cleared | turned(words[from], symmetry).rotate_left(rotation) & written;
    }
}

pub(super) struct Seams {
    /// The words in a row of stacks.
    row_words: usize,
    /// For each row, what needs no turn and no other row. These count words from the row's start.
    within_rows: Vec<Vec<Transfer>>,
    /// The rest, by symmetry, in the order of [`Symmetry::ALL`].
    between_rows: [Vec<Transfer>; 8],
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
        let mut seams = Seams {
            row_words: panes.stride() * WORDS_A_STACK,
            within_rows: vec![Vec::new(); panes.len() / panes.stride()],
            between_rows: Default::default(),
        };
        dead.sort_unstable();
        for bits in dead.chunk_by(|a, b| a.0 == b.0) {
            let (word, cleared) = (bits[0].0, bits.iter().map(|bit| bit.1).sum());
            let clearing = Transfer { from: word, to: word, rotation: 0, cleared, written: 0 };
            seams.keep(clearing, Symmetry::Identity);
        }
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
            let rotation = rotation(symmetry, &first);
            self.keep(Transfer { from, to, rotation, cleared: mask, written: mask }, symmetry);
        }
    }

    fn keep(&mut self, transfer: Transfer, symmetry: Symmetry) {
        let row = transfer.to / self.row_words;
        if symmetry == Symmetry::Identity && transfer.from / self.row_words == row {
            let (from, to) = (transfer.from % self.row_words, transfer.to % self.row_words);
            self.within_rows[row].push(Transfer { from, to, ..transfer });
        } else {
            self.between_rows[symmetry as usize].push(transfer);
        }
    }

    /// Fills the ghosts that [`join_row`](Self::join_row) cannot.
    pub fn join_between_rows(&self, stacks: &mut [Stack]) {
        let words = bytemuck::cast_slice_mut(stacks);
        let [unturned, others @ ..] = &self.between_rows;
        // Most boards need nothing else, so these have a loop without the choice of a turn.
        for transfer in unturned {
            transfer.make(words, Symmetry::Identity);
        }
        for (transfers, &symmetry) in others.iter().zip(&Symmetry::ALL[1..]) {
            for transfer in transfers {
                transfer.make(words, symmetry);
            }
        }
    }

    /// Then fills the other ghosts of row number `y`, and the border at its ends.
    #[inline(always)]
    pub fn join_row(&self, y: usize, row: &mut [Stack]) {
        for transfer in &self.within_rows[y] {
            transfer.make(bytemuck::cast_slice_mut(row), Symmetry::Identity);
        }
        Panes::fill_sides(row);
    }
}
