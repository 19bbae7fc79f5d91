//! All the completions, in order of size.

use super::budget::{Budget, End};
use super::drawing::Drawing;
use super::search::Search;
use crate::model::{Rect, Result};

/// Searches the whole drawing for completions that add no cell, then one cell, and so on.
pub(super) struct InOrder<'a> {
    drawing: &'a Drawing,
    /// Every completion that adds fewer cells than this has been given.
    pub size: usize,
    /// The search for this size, and its area.
    search: Option<(Search, Rect)>,
}

impl<'a> InOrder<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        Self { drawing, size: 0, search: None }
    }

    /// The cells that the next completion adds. They may include some that it could do without.
    /// No budget is enough if there is no room for its [`area`](Self::area).
    pub async fn next(&mut self, budget: &mut Budget) -> Result<End> {
        loop {
            let area = self.area();
            let search = match &mut self.search {
                Some((search, old_area)) if *old_area == area => search,
                old => {
                    // Making a grid costs about a node for every few cells.
                    let cost = area.area() / 4;
                    if self.drawing.check_room(area).is_err() || cost > budget.0.into() {
                        return Ok(End::OutOfBudget);
                    }
                    budget.spend(cost as u64);
                    &mut old.insert((Search::new(self.drawing.grid(area)?, self.size), area)).0
                }
            };
            match budget.run(search).await {
                End::Stable(cells) if cells.len() < self.size => {}
                End::Exhausted if search.was_limited => {
                    self.size += 1;
                    search.deepen();
                }
                end => return Ok(end),
            }
        }
    }

    /// All the neighbourhoods that the search can disturb. Each cell that it adds is within two of an
    /// unstable cell, or of one that it added before.
    pub fn area(&self) -> Rect {
        let Drawing { unstable, arena, .. } = self.drawing;
        let reach = 2 * (self.size + 1).next_multiple_of(8) as i64;
        let start = unstable.bounds().unwrap_or(Rect::of_cell(arena.top_left()));
        self.drawing.window(start, reach).grown(1)
    }
}
