//! The order in which the methods of completing a drawing are used.

use super::budget::{Budget, End};
use super::coroutine::Outbox;
use super::draft::Draft;
use super::drawing::Drawing;
use super::improve::{centres, shrink, shrink_clusters, variations};
use super::in_order::InOrder;
use super::mend::mend;
use crate::model::{Cell, Rect, Result};
use crate::search::finder::space::Step;

/// The radius of the windows in each pass over a draft, and the nodes for each window.
const PASSES: [(i64, u64); 4] = [(3, 1_000), (4, 3_000), (6, 10_000), (8, 20_000)];
/// Before each pass, the search in order of size gets the nodes of so many windows.
const IN_ORDER_PER_WINDOW: u64 = 7;
/// After the passes, the nodes for each of several far-apart clusters.
const CLUSTER_NODES: u64 = 200_000;
/// The nodes that the search in order of size gets for each result after the first.
const NODES_IN_ORDER: u64 = 300_000;

/// A variation changes one window of the first result, and has at most so many extra cells.
const VARIATION_RADIUS: i64 = 5;
const VARIATION_NODES: u64 = 20_000;
const MAX_EXTRA_CELLS: usize = 8;

/// Sends all the completions that have no needless cells. Some may be sent twice.
pub(super) async fn complete(drawing: Drawing, outbox: Outbox) -> Result<()> {
    let Some(mut best) = mend(&drawing).await? else { return Ok(()) };
    let mut in_order = InOrder::new(&drawing);
    improve(&mut best, &mut in_order, &outbox).await?;
    outbox.send(Step::Found(best.colony().into())).await;
    if send_in_order(&drawing, &mut in_order, NODES_IN_ORDER, &outbox).await? {
        return Ok(());
    }
    // The next in order is far off, so those that are easy to find go first.
    send_variations(&best, &outbox).await?;
    while !send_in_order(&drawing, &mut in_order, u64::MAX, &outbox).await? {
        drawing.check_room(in_order.area())?;
    }
    Ok(())
}

/// Works from above and from below in turn, until `best` is known to be a smallest completion or the
/// budgets are spent.
async fn improve<'a>(
    best: &mut Draft<'a>,
    in_order: &mut InOrder<'a>,
    outbox: &Outbox,
) -> Result<()> {
    for (radius, nodes) in PASSES {
        let score = u64::MAX - best.added.len() as u64;
        outbox.send(Step::Partial { colony: best.colony(), score }).await;
        let mut budget = Budget(nodes * IN_ORDER_PER_WINDOW);
        if let End::Stable(cells) = in_order.next(&mut budget).await? {
            *best = Draft::new(best.drawing, cells);
        }
        if best.added.len() <= in_order.size {
            return Ok(());
        }
        shrink(best, radius, nodes).await?;
    }
    shrink_clusters(best, CLUSTER_NODES).await?;
    best.trim().await
}

/// Sends completions until one takes more than so many `nodes`. It returns whether there are no more.
async fn send_in_order(
    drawing: &Drawing,
    in_order: &mut InOrder<'_>,
    nodes: u64,
    outbox: &Outbox,
) -> Result<bool> {
    let mut budget = Budget(nodes);
    loop {
        match in_order.next(&mut budget).await? {
            End::Stable(cells) => {
                if send_if_lean(Draft::new(drawing, cells), outbox).await? {
                    budget = Budget(nodes);
                }
            }
            End::Exhausted => return Ok(true),
            End::OutOfBudget => return Ok(false),
        }
    }
}

/// Sends the completions that differ from `best` in one window, the smaller first.
async fn send_variations(best: &Draft<'_>, outbox: &Outbox) -> Result<()> {
    for extra in 0..=MAX_EXTRA_CELLS {
        for centre in centres(best.added.iter().copied(), VARIATION_RADIUS) {
            let window = best.drawing.window(Rect::of_cell(centre), VARIATION_RADIUS);
            let present: Vec<Cell> = best.added_in(window).collect();
            for cells in variations(best, window, extra, Budget(VARIATION_NODES)).await? {
                if !present.iter().all(|cell| cells.contains(cell)) {
                    let mut draft = best.clone();
                    draft.replace(window, &cells);
                    send_if_lean(draft, outbox).await?;
                }
            }
        }
    }
    Ok(())
}

/// Sends a completion unless it has needless cells, and says whether it did.
async fn send_if_lean(mut draft: Draft<'_>, outbox: &Outbox) -> Result<bool> {
    let size = draft.added.len();
    draft.trim().await?;
    if draft.added.len() == size {
        outbox.send(Step::Found(draft.colony().into())).await;
    }
    Ok(draft.added.len() == size)
}
