//! What a worker keeps from one task to the next, and from one leap to the next.

use super::batch::Batch;

/// No root is higher: the plane is 2^63 wide, and a leap needs a margin.
const LEVELS: usize = 68;

pub(super) struct Scratch<L> {
    /// How many entries the worker may add to the memo before it must report again.
    pub allowance: usize,
    /// The guessed cost of its work since its last report.
    pub nanos: u64,
    pub batches: Vec<Batch>,
    pub leaves: Vec<L>,
    /// How many squares the worker has worked out.
    pub work: u64,
    /// For each level, a running average of how many squares must be worked out to answer one.
    /// It is boxed because every leap moves the scratch.
    pub work_for_a_square: Box<[f32; LEVELS]>,
}

impl<L> Default for Scratch<L> {
    fn default() -> Self {
        Self {
            allowance: 0,
            nanos: 0,
            batches: Vec::new(),
            leaves: Vec::new(),
            work: 0,
            // A first guess, which is 1 at level 6, the bottom of the recursion for two states.
            work_for_a_square: Box::new(std::array::from_fn(|level| level.pow(2) as f32 / 36.0)),
        }
    }
}
