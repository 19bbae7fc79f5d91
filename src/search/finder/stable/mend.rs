//! Finds some completion, of any size, or proves that there is none.

use super::budget::{Budget, End};
use super::draft::Draft;
use super::drawing::Drawing;
use super::grid::Grid;
use super::search::Search;
use crate::model::{Cell, Cells, Rect, Result};

/// Unstable cells within this distance of one are mended together with it.
const SPOT_RADIUS: i64 = 12;
/// The nodes for each search of the first window.
const FIRST_BUDGET: u64 = 1_000;
/// The nodes before the first restart of a search.
const FIRST_RUN: u64 = 100;

/// A stable draft, or `None` if there is none in the arena.
pub(super) async fn mend(drawing: &Drawing) -> Result<Option<Draft<'_>>> {
    let mut draft = Draft::new(drawing, []);
    let mut mended = Cells::new();
    // A task may move to another thread at any pause, and a colony's own iterator cannot.
    let blocks = drawing.unstable.blocks(drawing.max_memory)?;
    for cell in blocks.iter().flat_map(|block| block.cells()) {
        if mended.contains(cell) {
            continue;
        }
        let near = Rect::of_cell(cell).grown(SPOT_RADIUS);
        let spot: Vec<Cell> =
            drawing.unstable.cells_in(near).filter(|&cell| !mended.contains(cell)).collect();
        mended.extend(spot.iter().copied());
        if !mend_spot(&mut draft, Rect::around(spot).unwrap_or(near), &mended).await? {
            return Ok(None);
        }
    }
    Ok(Some(draft))
}

/// Makes a draft stable at all the `mended` cells, of which the new ones are in `spot`. It returns
/// `false` if the drawing has no completion.
///
/// Two searches take turns, on a growing window and budget. One looks for cells that fit the rest of
/// the draft. The other assumes nothing about the cells outside the window, so if it fails, that is a
/// proof. Once the window is the whole arena, a large enough budget settles the matter.
async fn mend_spot(draft: &mut Draft<'_>, spot: Rect, mended: &Cells) -> Result<bool> {
    let drawing = draft.drawing;
    let (mut distance, mut nodes) = (2, FIRST_BUDGET);
    loop {
        let window = drawing.window(spot, distance);
        let mut grid = draft.reopened(window)?;
        let unstable = drawing.unstable.cells_in(window.grown(1));
        unstable.filter(|&cell| !mended.contains(cell)).for_each(|cell| grid.excuse(cell));
        let fit = run_with_restarts(grid, nodes).await;
        if let End::Stable(cells) = &fit {
            draft.replace(window, cells);
            return Ok(true);
        }
        if let End::Exhausted = run_with_restarts(drawing.grid(window.grown(1))?, nodes).await {
            return Ok(false);
        }
        if window != drawing.arena {
            distance += 1 + distance / 4;
        }
        if matches!(fit, End::OutOfBudget) || window == drawing.arena {
            nodes = nodes.saturating_mul(2);
        }
    }
}

/// An early wrong guess can cost more than the whole search would without it. So this starts again,
/// at longer and longer intervals.
async fn run_with_restarts(grid: Grid, mut nodes: u64) -> End {
    let mut search = Search::learning(grid);
    let mut run = FIRST_RUN;
    loop {
        match Budget(run).run(&mut search).await {
            End::OutOfBudget if run < nodes => search.restart(),
            end => return end,
        }
        nodes -= run;
        run += run / 4;
    }
}
