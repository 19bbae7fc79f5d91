//! Squares of one level whose middles are wanted, on their way through the memo.

use super::memo::{Place, SharedMemo, Sought};
use crate::store::tree::{Id, Quarters, SquareGrid};

/// A square to work out, and where its middle is to go.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub square: Quarters,
    pub place: Place,
}

/// The lists are kept between uses.
#[derive(Default)]
pub(super) struct Batch {
    pub squares: Vec<Quarters>,
    pub answers: Vec<Id>,
    /// The squares that a quick look did not find.
    pub open: Vec<Sought>,
    /// Of those, the ones that have no answer yet: their numbers, and where the answers will be.
    pub waiting: Vec<(u32, Place)>,
    /// Of those, the ones that this thread is to work out, each once.
    pub tasks: Vec<Task>,
}

impl Batch {
    /// Adds each two-by-two group of `grid`, in reading order.
    #[inline(always)]
    pub fn add_groups<const SIDE: usize, const GROUPS: usize>(&mut self, grid: &SquareGrid<SIDE>) {
        let group = |i: usize| grid.group(i % (SIDE - 1), i / (SIDE - 1));
        self.squares.extend_from_slice(&std::array::from_fn::<_, GROUPS, _>(group));
    }

    /// Replaces each nine squares by the four that their answers form.
    #[inline]
    pub fn regroup(&mut self) {
        let answers = std::mem::take(&mut self.answers);
        self.squares.clear();
        for &nine in answers.as_chunks::<9>().0 {
            self.add_groups::<3, 4>(&SquareGrid(bytemuck::cast(nine)));
        }
        self.answers = answers;
    }

    /// Takes the answers that have come, and says whether all have.
    #[inline]
    pub fn take_answers(&mut self, memo: SharedMemo) -> bool {
        self.waiting.retain(|&(number, place)| {
            let Some(answer) = memo.get(place) else { return true };
            self.answers[number as usize] = answer;
            false
        });
        self.waiting.is_empty()
    }

    /// Makes a task of each square that is still waited for.
    pub fn take_over(&mut self) {
        self.tasks.clear();
        for &(number, place) in &self.waiting {
            self.tasks.push(Task { square: self.squares[number as usize], place });
        }
        self.tasks.sort_unstable_by_key(|task| task.place);
        self.tasks.dedup_by_key(|task| task.place);
    }
}
