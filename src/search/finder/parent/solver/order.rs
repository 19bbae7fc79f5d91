//! Which variable to decide next: the one that was most in the latest conflicts.

const ABSENT: u32 = u32::MAX;

/// A heap of variables by their activity.
#[derive(Default)]
pub(super) struct Order {
    activity: Vec<f64>,
    heap: Vec<u32>,
    /// Where each variable is in the heap.
    position: Vec<u32>,
    /// What a conflict adds. It grows, so that older conflicts count for less.
    bump: f64,
}

impl Order {
    pub fn new() -> Self {
        Self { bump: 1.0, ..Self::default() }
    }

    /// Makes room for another variable, which is not yet in the heap.
    pub fn add_variable(&mut self, activity: f64) {
        self.activity.push(activity);
        self.position.push(ABSENT);
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.position[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1, variable as u32);
        }
    }

    pub fn peek(&self) -> Option<usize> {
        self.heap.first().map(|&variable| variable as usize)
    }

    pub fn activity(&self, variable: usize) -> f64 {
        self.activity[variable]
    }

    pub fn pop(&mut self) -> Option<usize> {
        let top = self.peek()?;
        let last = self.heap.pop()?;
        self.position[top] = ABSENT;
        if !self.heap.is_empty() {
            self.sift_down(last);
        }
        Some(top)
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.position[variable] != ABSENT {
            self.sift_up(self.position[variable] as usize, variable as u32);
        }
    }

    pub fn decay(&mut self) {
        // This is far slower than is usual, which keeps the search on the hardest spot of the child.
        const DECAY: f64 = 0.9998;
        const MAX_BUMP: f64 = 1e150;
        self.bump /= DECAY;
        if self.bump > MAX_BUMP {
            self.activity.iter_mut().for_each(|activity| *activity /= MAX_BUMP);
            self.bump /= MAX_BUMP;
        }
    }

    fn put(&mut self, at: usize, variable: u32) {
        self.heap[at] = variable;
        self.position[variable as usize] = at as u32;
    }

    fn sift_up(&mut self, mut at: usize, variable: u32) {
        let activity = self.activity[variable as usize];
        while at > 0 && self.activity[self.heap[(at - 1) / 2] as usize] < activity {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, variable);
    }

    fn sift_down(&mut self, variable: u32) {
        let mut at = 0;
        while 2 * at + 1 < self.heap.len() {
            let activity_at = |at: usize| self.activity[self.heap[at] as usize];
            let (left, right) = (2 * at + 1, (2 * at + 2).min(self.heap.len() - 1));
            let child = if activity_at(right) > activity_at(left) { right } else { left };
            if activity_at(child) <= self.activity[variable as usize] {
                break;
            }
            self.put(at, self.heap[child]);
            at = child;
        }
        self.put(at, variable);
    }
}
