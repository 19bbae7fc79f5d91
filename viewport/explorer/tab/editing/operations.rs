//! The edits themselves. Each runs in a job, and makes a revision from a copy of the document.

use anyhow::{Context, Result, ensure};
use coordlife::analysis;
use coordlife::soup::{self, FillSymmetry};
use coordlife::{Anchor, AnchorKind, Cell, Colony, Pattern, Progress, Rect};

use super::piece::Piece;
use super::placing::{line, shift_to_centre};
use super::{Edited, Floating, Lifted, Outcome, PasteMode, Placement, clipboard};
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::Original;
use crate::explorer::tab::study;

/// The most cells in the area of a random fill.
const MAX_FILL_AREA: u128 = 1 << 26;
/// A random pattern covers the cursor and this many cells around it, with this much life.
const RANDOM_MARGIN: i64 = 3;
const RANDOM_DENSITY: f64 = 0.45;
const DRAWING: &str = "drawing";

/// The state that a key or a click gives. A cell that is in the state of the `pen` already is emptied.
fn toggled_state(original: &Original, cell: Cell, pen: u8) -> Result<u8> {
    ensure!(original.ground().contains(cell), "that cell is off the board");
    Ok(if original.colony().state(cell) == pen { 0 } else { pen })
}

pub fn toggle(original: &Original, cell: Cell, pen: u8) -> Result<Edited> {
    let colony = original.colony().with_cell(cell, toggled_state(original, cell, pen)?);
    Ok(original.with_colony("typing", colony)?.into())
}

/// A stroke gives every cell the state that its first click gave.
pub fn start_stroke(original: &Original, cell: Cell, pen: u8) -> Result<Edited> {
    let state = toggled_state(original, cell, pen)?;
    Ok(Edited {
        revision: original.with_colony(DRAWING, original.colony().with_cell(cell, state))?,
        outcome: Outcome::Stroke(state),
    })
}

/// Draws on as far as the board goes.
pub fn continue_stroke(original: &Original, from: Cell, to: Cell, state: u8) -> Result<Edited> {
    let cells: Colony = line(from, to).filter(|&cell| original.ground().contains(cell)).collect();
    let colony = match state {
        0 => original.colony().difference(&cells),
        _ => original.colony().union(&cells.with_state(state)),
    };
    Ok(original.with_colony(DRAWING, colony)?.map(|revision| revision.continuing(true)).into())
}

pub fn stamp(original: &Original, piece: Piece, centre: Cell) -> Result<Edited> {
    let mut pattern = original.pattern().clone();
    if piece.would_be_flattened(&pattern) {
        return Ok(Outcome::HeldBack(Some(Floating::new(piece))).into());
    }
    let is_blank = pattern == pattern.rule_and_board().into() && !original.state().has_history();
    let is_lone_stamp = is_blank && piece.entry.is_some();
    let piece = piece.moved(shift_to_centre(&piece.cells, centre))?;
    let lifted = Lifted::stamp(&mut pattern, piece);
    let revision = original.revised("stamp", lifted.placed(&pattern)?)?;
    Ok(Edited {
        revision: revision.map(|revision| revision.reproducible(is_lone_stamp)),
        outcome: Outcome::Stamped(lifted),
    })
}

/// Unless the user `is_sure`, a paste that would lose its states stays afloat.
pub fn land(original: &Original, paste: &Placement, is_sure: bool) -> Result<Edited> {
    let mut pattern = original.pattern().clone();
    if !is_sure && paste.piece.would_be_flattened(&pattern) {
        return Ok(Outcome::HeldBack(None).into());
    }
    if let Some(places) = paste.snapped_to(original.version()) {
        pattern.colony = pattern.colony.difference(&places.current().displaced);
    }
    let lifted = Lifted::stamp(&mut pattern, paste.piece.moved(paste.shift)?);
    let mut landed = lifted.placed(&pattern)?;
    // A paste can be moved again only if it erased no cells.
    let can_move = paste.mode == PasteMode::Or;
    if !can_move {
        landed.colony = paste.onto(&pattern)?;
    }
    Ok(Edited {
        revision: original.revised("paste", landed)?,
        outcome: Outcome::Landed(can_move.then_some(lifted)),
    })
}

/// Replaces each copy of the cells in `area`, keeping the relative position of `paste`.
pub fn replace_copies(
    original: &Original,
    area: Rect,
    paste: &Placement,
    progress: &dyn Progress,
) -> Result<Edited> {
    ensure!(
        !paste.piece.would_be_flattened(original.pattern()),
        "this rule does not have the paste's states: {} switches to its rule",
        key_or("!", "Its rule")
    );
    let replacement = &paste.cells_for(original.pattern())?;
    let object = original.colony().inside(area);
    let search = study::search(original.options());
    let (colony, count) =
        analysis::replace_copies(original.pattern(), &object, replacement, &search, progress)?;
    ensure!(count > 0, "nothing was replaced: every copy of the selection touches other cells");
    Ok(Edited {
        revision: original.with_colony("replacing", colony)?,
        outcome: Outcome::Replaced(count),
    })
}

/// Adds a small random pattern.
pub fn sprinkle(original: &Original, cursor: Rect, seed: u64, pen: u8) -> Result<Edited> {
    let area = cursor.grown(RANDOM_MARGIN);
    let cells =
        random_cells(original, area, RANDOM_DENSITY, FillSymmetry::None, seed)?.with_state(pen);
    Ok(original.with_colony("random pattern", original.colony().union(&cells))?.into())
}

pub fn fill(
    original: &Original,
    area: Rect,
    density: f64,
    symmetry: FillSymmetry,
    seed: u64,
    pen: u8,
) -> Result<Edited> {
    let cells = random_cells(original, area, density, symmetry, seed)?.with_state(pen);
    Ok(original.with_colony("fill", original.colony().outside(area).union(&cells))?.into())
}

/// Random cells, as far as the board goes.
fn random_cells(
    original: &Original,
    area: Rect,
    density: f64,
    symmetry: FillSymmetry,
    seed: u64,
) -> Result<Colony> {
    let area = area.intersection(original.ground()).context("that is outside the board")?;
    ensure!(
        area.area() <= MAX_FILL_AREA.min(original.max_memory() as u128 / 2),
        "{}x{} cells are too many to fill: select a smaller area, or open soup:WxH",
        area.width(),
        area.height()
    );
    Ok(soup::fill(area, density, symmetry, seed)?)
}

pub fn erase(original: &Original, area: Rect) -> Result<Edited> {
    Ok(original.with_colony("erasing", original.colony().outside(area))?.into())
}

pub fn erase_outside(original: &Original, area: Rect) -> Result<Edited> {
    Ok(original.with_colony("erasing", original.colony().inside(area))?.into())
}

pub fn invert(original: &Original, area: Rect, pen: u8) -> Result<Edited> {
    let all = random_cells(original, area, 1.0, FillSymmetry::None, 0)?;
    let gaps = all.difference(original.colony()).with_state(pen);
    Ok(original.with_colony("inverting", original.colony().outside(area).union(&gaps))?.into())
}

pub fn cut(original: &Original, area: Rect) -> Result<Edited> {
    let clip = clipboard::copy(&clipboard::excerpt(original.pattern(), area))?;
    let revision = original.revised("cut", without(original.pattern(), area))?;
    Ok(Edited { revision, outcome: Outcome::Cut(clip) })
}

/// Takes the cells in `area` off the plane, to be the user's pattern.
pub fn store(original: &Original, area: Rect) -> Result<Edited> {
    let stored = clipboard::excerpt(original.pattern(), area);
    ensure!(!stored.colony.is_empty(), "there are no cells here to store");
    let revision = original.revised("storing", without(original.pattern(), area))?;
    Ok(Edited { revision, outcome: Outcome::UserPattern(stored) })
}

/// `pattern` after the cells in `area` have been taken away with their labels and bookmarks.
fn without(pattern: &Pattern, area: Rect) -> Pattern {
    let mut rest = pattern.with_colony(pattern.colony.outside(area));
    let reach = clipboard::reach(pattern, area);
    rest.move_anchors(|anchor| Some(anchor.cell).filter(|&cell| !reach.contains(cell)));
    rest
}

pub fn toggle_bookmark(original: &Original, cell: Cell, zoom: f64) -> Result<Edited> {
    let mut pattern = original.pattern().clone();
    pattern.move_anchors(|anchor| {
        let is_here = anchor.cell == cell && matches!(anchor.kind, AnchorKind::Bookmark { .. });
        (!is_here).then_some(anchor.cell)
    });
    let news = if pattern.comments == original.pattern().comments {
        pattern.add_anchor(&Anchor { cell, kind: AnchorKind::Bookmark { zoom } });
        format!("Bookmarked {cell}. The {} lists the bookmarks", key_or("' key", "View menu"))
    } else {
        format!("Removed the bookmark at {cell}")
    };
    let revision = original.revised("change of bookmarks", pattern)?;
    Ok(Edited { revision, outcome: Outcome::News(news) })
}

pub fn describe(
    original: &Original,
    name: String,
    author: String,
    comments: Vec<String>,
) -> Result<Edited> {
    let mut pattern = original.pattern().clone();
    pattern.name = name;
    pattern.author = author;
    pattern.comments = comments;
    Ok(Edited {
        revision: original.revised("change of name or comments", pattern)?,
        outcome: Outcome::Nothing,
    })
}
