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
    /// It begins with the squares that a quick look did not find.
    pub open: Vec<Sought>,
    /// Of those, the ones that have no answer yet: their numbers, and where the answers will be.
    pub waiting: Vec<(u32, Place)>,
    /// Of those, the ones that this thread is to work out, each once.
    pub tasks: Vec<Task>,
}

impl Batch {
    /// Replaces each nine squares by the four that their answers form.
    #[inline]
    pub fn regroup(&mut self) {
        let nines = self.answers.as_chunks::<9>().0;
        self.squares.truncate(4 * nines.len());
        for (squares, &nine) in self.squares.as_chunks_mut().0.iter_mut().zip(nines) {
            *squares = SquareGrid::<3>(bytemuck::cast(nine)).groups::<4>();
        }
    }

    /// Takes the answers that have come, and says whether all have.
    #[inline]
    pub fn take_answers(&mut self, memo: SharedMemo) -> bool {
        let mut has_all = true;
        for &(number, place) in &self.waiting {
            let answer = memo.get(place);
            has_all &= answer.is_some();
            self.answers[number as usize] = answer.unwrap_or_default();
        }
        has_all
    }

    /// Makes a task of each square that is still waited for.
    pub fn take_over(&mut self, memo: SharedMemo) {
        self.tasks.clear();
        for &(number, place) in self.waiting.iter().filter(|&&(_, place)| memo.get(place).is_none())
        {
            self.tasks.push(Task { square: self.squares[number as usize], place });
        }
        self.tasks.sort_unstable_by_key(|task| task.place);
        self.tasks.dedup_by_key(|task| task.place);
    }
}
