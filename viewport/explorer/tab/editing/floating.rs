//! Cells that are being placed, and have not yet joined the colony.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use coordlife::{Automaton, Cell, Colony, Pattern, Progress, Raster, Rect};

use super::piece::{Piece, Rework};
use super::placing::{cleared, middle, shift_to_centre};
use super::suggestions::Suggestions;
use crate::clock::Instant;
use crate::explorer::tab::document::{Original, Version};
use crate::explorer::tab::navigation::{Camera, View};

/// A pointer that stays on one cell for this long is aiming there.
const REST: Duration = Duration::from_millis(300);

/// The pointer must go this many cells to pull a paste off a place that was found for it.
const GRIP: i64 = 8;

/// How a paste meets the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Xor,
    /// All within its bounds goes.
    Replace,
}

impl PasteMode {
    pub fn next(self) -> Self {
        match self {
            Self::Or => Self::Xor,
            Self::Xor => Self::Replace,
            Self::Replace => Self::Or,
        }
    }
}

impl fmt::Display for PasteMode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A paste. It keeps its distance from the cursor, so that panning moves it too.
#[derive(Clone)]
pub struct Floating {
    pub(super) piece: Arc<Piece>,
    /// From the cursor's centre to its own.
    offset: Cell,
    /// While the pointer is moving it: its offset before that, and when it last moved.
    carried: Option<(Cell, Instant)>,
    /// If it has snapped to a place, all the places. The piece's own cells are then in that place.
    suggestions: Option<Suggestions>,
    /// Where the pointer may wander without moving it.
    held_within: Option<Rect>,
}

impl Floating {
    pub fn new(piece: Piece) -> Self {
        let piece = Arc::new(piece);
        Self { piece, offset: Cell::default(), carried: None, suggestions: None, held_within: None }
    }

    /// A paste in the current one of these places. It is otherwise like the `earlier` paste.
    pub(super) fn snapped(
        earlier: Option<&Self>,
        suggestions: Suggestions,
        camera: &Camera,
    ) -> Self {
        let cells = suggestions.current().cells.clone();
        let bounds = cells.bounds().unwrap_or(Rect::of_cell(camera.centre()));
        let mut piece =
            earlier.map_or_else(Piece::default, |paste| (*paste.piece).clone()).with_cells(cells);
        piece.anchors.clear();
        let mut paste = Self { suggestions: Some(suggestions), ..Self::new(piece) };
        paste.move_to(middle(bounds), camera);
        let grip = earlier.map(|paste| {
            paste.held_within.unwrap_or(Rect::of_cell(paste.centre(camera)).grown(GRIP))
        });
        Self { held_within: Some(grip.map_or(bounds, |grip| grip.union(bounds))), ..paste }
    }

    fn centre(&self, camera: &Camera) -> Cell {
        Rect::PLANE.clamp(camera.centre().offset(self.offset.x, self.offset.y))
    }

    /// Follows the pointer to `centre`.
    pub(super) fn carry_to(&mut self, centre: Cell, camera: &Camera, now: Instant) {
        let aim = self.aim(now);
        if self.move_to(centre, camera) {
            self.carried = Some((aim, now));
        }
    }

    /// The pointer has left the view, so it was on its way to something else.
    pub(super) fn return_to_aim(&mut self, now: Instant) {
        self.offset = self.aim(now);
        self.carried = None;
    }

    /// The last offset at which it rested.
    fn aim(&self, now: Instant) -> Cell {
        self.carried.filter(|&(_, moved)| now < moved + REST).map_or(self.offset, |(aim, _)| aim)
    }

    /// Says whether that is another place.
    pub(super) fn move_to(&mut self, centre: Cell, camera: &Camera) -> bool {
        self.held_within.take_if(|area| !area.contains(centre));
        if self.held_within.is_some() {
            return false;
        }
        let cursor = camera.centre();
        let offset = Cell::new(centre.x - cursor.x, centre.y - cursor.y);
        std::mem::replace(&mut self.offset, offset) != offset
    }

    pub(super) fn move_by(&mut self, by: Cell) {
        self.offset = self.offset.offset(by.x, by.y);
        self.carried = None;
    }

    /// A turned paste stays centred. An advanced or rewound paste moves with its cells.
    pub(super) fn reworked(
        &self,
        rework: Rework,
        original: &Original,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let frame = self.piece.cells.bounds().context("the paste has no cells")?;
        let (piece, _) = self.piece.reworked(rework, frame, original, progress)?;
        piece.cells.bounds().context("the paste would die out")?;
        let mut floating = Self { offset: self.offset, ..Self::new(piece) };
        if !matches!(rework, Rework::Turn(_)) {
            let [before, after] =
                [self, &floating].map(|paste| shift_to_centre(&paste.piece.cells, Cell::default()));
            floating.move_by(Cell::new(before.x - after.x, before.y - after.y));
        }
        Ok(floating)
    }

    pub(super) fn placement(&self, camera: &Camera, mode: PasteMode) -> Placement {
        Placement {
            shift: shift_to_centre(&self.piece.cells, self.centre(camera)),
            suggestions: self.suggestions.clone(),
            piece: self.piece.clone(),
            mode,
        }
    }
}

/// Cells, and where and how they would land.
#[derive(Clone)]
pub struct Placement {
    /// Shared, so that two can be told apart without comparing their cells.
    pub(super) piece: Arc<Piece>,
    /// From the piece's own cells to where they would land.
    pub shift: Cell,
    pub suggestions: Option<Suggestions>,
    pub mode: PasteMode,
}

impl Placement {
    /// Its cells, wherever they happen to be.
    pub fn unplaced(&self) -> &Colony {
        &self.piece.cells
    }

    pub fn bounds(&self) -> Option<Rect> {
        Some(self.unplaced().bounds()?.translated(self.shift.x, self.shift.y))
    }

    /// The places that it is stepping through, unless it or the pattern has changed since it snapped.
    pub fn snapped_to(&self, version: Version) -> Option<&Suggestions> {
        let is_in_place = self.shift == Cell::default();
        self.suggestions.as_ref().filter(|places| is_in_place && places.version == version)
    }

    /// Its cells by themselves, under the rule that they would have in `pattern`.
    pub fn alone(&self, pattern: &Pattern) -> Pattern {
        self.piece.alone(pattern)
    }

    /// Whether `other` has the same cells, wherever it is.
    pub fn is_same_piece(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.piece, &other.piece)
    }

    /// The rule that its states are drawn under, on a document with `rule`.
    pub fn rule(&self, rule: &Automaton) -> Automaton {
        self.piece.alone(&Pattern { rule: rule.clone(), ..Pattern::default() }).rule
    }

    /// Its cells where they would land, in states that `pattern` has.
    pub fn cells_for(&self, pattern: &Pattern) -> Result<Colony> {
        self.piece.moved(self.shift)?.cells_for(pattern)
    }

    /// The cells of `pattern` once it has landed there.
    pub fn onto(&self, pattern: &Pattern) -> Result<Colony> {
        let colony = &pattern.colony;
        let cells = self.cells_for(pattern)?;
        Ok(match (self.mode, self.bounds()) {
            (PasteMode::Xor, _) => {
                colony.union(&cells).difference(&cells.intersection(&pattern.live_cells()))
            }
            (PasteMode::Replace, Some(bounds)) => cleared(pattern, bounds)?.union(&cells),
            _ => colony.union(&cells),
        })
    }

    /// It shifts the view instead of the cells, so the cost depends only on what is on screen. When
    /// zoomed out, the result may be off by one square.
    pub fn raster(&self, view: &View, rule: &Automaton) -> Raster {
        let first = view.first.offset(-(self.shift.x >> view.scale), -(self.shift.y >> view.scale));
        Raster::of(self.unplaced(), rule, first, view.scale, view.columns, view.rows)
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_piece(other) && self.shift == other.shift && self.mode == other.mode
    }
}
