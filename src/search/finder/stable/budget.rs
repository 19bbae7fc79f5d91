//! A limit on work. It counts nodes and not time, so that every machine gives the same results.

use super::coroutine::pause;
use super::search::{Node, Search};
use crate::model::Cell;

const NODES_PER_PAUSE: u64 = 2048;
/// A node takes longer when many neighbourhoods are needy, so it counts again for each so many.
const NEEDY_PER_NODE: usize = 24;

/// How a spell of searching ended.
pub(super) enum End {
    /// These cells make the grid stable. The search can go on to others.
    Stable(Vec<Cell>),
    /// There is no other way.
    Exhausted,
    OutOfBudget,
}

/// How many more nodes may be visited.
pub(super) struct Budget(pub u64);

impl Budget {
    pub const UNLIMITED: Self = Self(u64::MAX);

    pub fn spend(&mut self, nodes: u64) {
        self.0 = self.0.saturating_sub(nodes);
    }

    /// Searches until it has a still life.
    pub async fn run(&mut self, search: &mut Search) -> End {
        let mut next_pause = self.0;
        while self.0 > 0 {
            if self.0 <= next_pause {
                next_pause = self.0.saturating_sub(NODES_PER_PAUSE);
                pause().await;
            }
            self.spend(1 + (search.needy_count() / NEEDY_PER_NODE) as u64);
            match search.visit() {
                None => return End::Exhausted,
                Some(Node::Stable) => return End::Stable(search.added()),
                Some(Node::Needy) => search.split(),
                Some(Node::Failed) => {}
            }
        }
        End::OutOfBudget
    }

    /// Allows fewer cells after each still life, and gives the last.
    pub async fn smallest(mut self, mut search: Search) -> Option<Vec<Cell>> {
        let mut smallest = None;
        while let End::Stable(cells) = self.run(&mut search).await {
            let Some(fewer) = cells.len().checked_sub(1) else { return Some(cells) };
            search.max_added = fewer;
            smallest = Some(cells);
        }
        smallest
    }
}
