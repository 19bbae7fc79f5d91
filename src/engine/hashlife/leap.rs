//! Gosper's recursion: the middle of a square, a power of two of generations later.
//!
//! HashLife spends its time waiting for memory. So the recursion works on many squares of a level
//! at once, and each stage asks for all that it will need before it waits for any of it.

use super::ground::Ground;
use super::memo::{Memo, MemoKey};
use crate::engine::{Halt, Run, costs};
use crate::store::tree::{Forest, Id, LeafCells, Quarters, SquareGrid, is_nothing, packed};

/// Marks the key of a single generation that starts from an odd one, under an alternating rule.
/// Longer leaps always start from an even one.
const FROM_ODD: u8 = 0x80;
/// The most squares that are worked out together.
pub(super) const MOST_AT_ONCE: usize = 32;

/// Squares of one level whose middles are wanted. The batches are kept between uses.
#[derive(Default)]
pub(super) struct Batch {
    keys: Vec<MemoKey>,
    answers: Vec<Id>,
    /// The keys that the memo lacks, each with its place in `unknown`.
    open: Vec<(u16, u16)>,
    /// Those keys, each once, and then their answers.
    unknown: Vec<MemoKey>,
    worked_out: Vec<Id>,
}

/// One leap of 2^`power` generations.
pub(super) struct Leap<'a, 'r, G: Ground> {
    pub forest: &'a mut Forest<G::Leaf>,
    pub memo: &'a mut Memo,
    pub ground: &'a G,
    pub power: u32,
    pub phase: usize,
    /// The bytes that the forest and the memo may take together.
    pub memory: usize,
    pub run: &'a mut Run<'r>,
}

impl<G: Ground> Leap<'_, '_, G> {
    /// The middle of a square of `level`, after the leap or after 2^(level − 2) generations,
    /// whichever is less. Nothing from outside the square can reach the middle sooner.
    pub fn middle(
        &mut self,
        square: Quarters,
        level: u32,
        batches: &mut Vec<Batch>,
    ) -> Result<Id, Halt> {
        batches.resize_with(batches.len().max(level as usize + 1), Batch::default);
        let key = self.key(square, level);
        let batches = &mut batches[..=level as usize];
        batches[level as usize].keys = vec![key];
        self.answer(batches)?;
        Ok(batches[level as usize].answers[0])
    }

    #[inline]
    fn key(&self, square: Quarters, level: u32) -> MemoKey {
        let leap = self.power.min(level - 2) as u8;
        MemoKey::new(square, if self.phase == 1 { leap | FROM_ODD } else { leap })
    }

    /// The key of each two-by-two group of `grid`, in reading order.
    #[inline(always)]
    fn keys<const SIDE: usize, const GROUPS: usize>(
        &self,
        grid: &SquareGrid<SIDE>,
        level: u32,
    ) -> [MemoKey; GROUPS] {
        let mut keys = [self.key(grid.group(0, 0), level); GROUPS];
        for (i, key) in keys.iter_mut().enumerate().skip(1) {
            *key = self.key(grid.group(i % (SIDE - 1), i / (SIDE - 1)), level);
        }
        keys
    }

    /// Answers the last of `batches`, which are one for each level from 0.
    fn answer(&mut self, batches: &mut [Batch]) -> Result<(), Halt> {
        let Some((Batch { keys, answers, open, unknown, worked_out }, lower)) =
            batches.split_last_mut()
        else {
            return Ok(());
        };
        self.memo.probe(keys, answers, open);
        if open.is_empty() {
            return Ok(());
        }
        for &(i, _) in open.iter() {
            self.memo.prefetch_overflow(&keys[usize::from(i)]);
            self.forest.prefetch(keys[usize::from(i)].square);
        }
        unknown.clear();
        // Neighbouring squares overlap, so most keys come more than once. A repeat that this
        // small table misses is only worked out twice.
        let mut places = [0u16; 256];
        open.retain_mut(|(i, place)| {
            let key = keys[usize::from(*i)];
            let seen = &mut places[usize::from(key.digest())];
            let earlier = unknown.get(usize::from(*seen));
            let is_repeat = earlier.is_some_and(|known| packed(known.square) == packed(key.square));
            if !is_repeat {
                if let Some(answer) = self.memo.get(&key) {
                    answers[usize::from(*i)] = answer;
                    return false;
                }
                *seen = unknown.len() as u16;
                unknown.push(key);
            }
            *place = *seen;
            true
        });
        worked_out.clear();
        for batch in unknown.chunks(MOST_AT_ONCE) {
            let done = worked_out.len();
            if lower.len() as u32 == G::Leaf::LEVEL + 1 {
                let generations = 1 << self.power.min(G::Leaf::LEVEL - 1);
                self.ground.step(self.forest, batch, self.phase, generations, worked_out);
            } else {
                self.step_branches(batch, lower, worked_out)?;
            }
            self.remember(batch, &worked_out[done..])?;
        }
        for &(i, place) in open.iter() {
            answers[usize::from(i)] = worked_out[usize::from(place)];
        }
        Ok(())
    }

    /// Nine overlapping quarter-size squares make the first half of the leap. Their middles form
    /// four more, which make the second half, unless the first was the whole leap.
    fn step_branches(
        &mut self,
        batch: &[MemoKey],
        lower: &mut [Batch],
        middles: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let level = lower.len() - 1;
        let keys = &mut lower[level].keys;
        keys.clear();
        for key in batch {
            let grid = self.forest.sixteenths(key.square);
            keys.extend_from_slice(&self.keys::<4, 9>(&grid, level as u32));
        }
        self.answer(lower)?;

        let Batch { keys, answers, .. } = &mut lower[level];
        keys.clear();
        for &nine in answers.as_chunks::<9>().0 {
            let grid = SquareGrid::<3>(bytemuck::cast(nine));
            keys.extend_from_slice(&self.keys::<3, 4>(&grid, level as u32));
        }
        if self.power >= level as u32 - 1 {
            self.answer(lower)?;
        } else {
            for key in keys.iter() {
                self.forest.prefetch(key.square);
            }
            answers.clear();
            answers.extend(keys.iter().map(|key| self.unchanged_middle(key.square, level as u32)));
        }

        let quarters = lower[level].answers.as_chunks::<4>().0;
        for &quarters in quarters.iter() {
            self.forest.prefetch_branch(quarters);
        }
        middles.extend(quarters.iter().map(|&quarters| self.forest.intern_branch(quarters)));
        Ok(())
    }

    fn unchanged_middle(&mut self, square: Quarters, level: u32) -> Id {
        if is_nothing(square) {
            Id::EMPTY
        } else if level == G::Leaf::LEVEL + 1 {
            self.forest.intern_leaf(&G::Leaf::middle(square.map(|id| self.forest.leaf(id))))
        } else {
            self.forest.intern_branch(self.forest.sixteenths(square).group(1, 1))
        }
    }

    fn remember(&mut self, keys: &[MemoKey], answers: &[Id]) -> Result<(), Halt> {
        let growth = if self.memo.is_full() { 2 * self.memo.memory() } else { 0 };
        let room = self.memory.saturating_sub(self.memo.memory() + growth);
        self.forest.check(room).map_err(|_| Halt::OutOfMemory)?;
        if growth > 0 {
            self.memo.grow();
        }
        for (key, &answer) in keys.iter().zip(answers) {
            self.memo.insert(key, answer);
        }
        self.run.worked(costs::NEW_SQUARE * keys.len() as u64)
    }
}
