//! The state of editing: the selection, the floating paste, a typed picture and the user's own
//! stamp. The changes to cells are made by jobs.

mod clipboard;
mod commands;
mod floating;
mod jobs;
mod lifted;
mod operations;
mod piece;
mod placing;
mod runner;
mod setting;
mod sketch;
mod solving;
mod suggestions;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use coordlife::RuleAndBoard;
use coordlife::{Pattern, Rect};

pub use self::clipboard::{Clip, Paste, suits};
pub use self::commands::{Choose, Edit, Edited, Loss, Outcome};
pub use self::floating::{Floating, PasteMode, Placement};
pub use self::lifted::Lifted;
pub use self::placing::{centred, middle};
pub use self::sketch::Sketch;
pub use self::solving::{Goal, Solver};
pub use self::suggestions::{Suggestion, Suggestions, part_of};
use super::document::Version;
use super::navigation::Camera;
use crate::clock::Instant;
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::explorer::shared::touch::key_or;

pub fn no_selection() -> &'static str {
    key_or(
        "nothing is selected: press V and move, or drag with Shift",
        "nothing is selected: choose Dragging selects in the Edit menu",
    )
}

/// How many generations ahead a paste's forecast looks: the default, and the limits.
const FORESIGHT: u64 = 128;
const MIN_FORESIGHT: u64 = 8;
const MAX_FORESIGHT: u64 = 4096;

#[derive(Clone, Copy, Debug)]
enum Selection {
    /// From here to wherever the cursor is.
    Growing(Rect),
    Made(Rect),
}

#[derive(Default)]
pub struct Editing {
    selection: Option<Selection>,
    floating: Option<Floating>,
    /// Where the paste was when it was last refused, because it would have lost its states.
    held_back: Option<Placement>,
    /// The rule and board that the last paste named, if they differ from the pattern's.
    offered: Option<RuleAndBoard>,
    sketch: Option<Sketch>,
    /// The cells that were last stamped, moved or turned, and the version of the document just after.
    lifted: Option<(Lifted, Version)>,
    /// The search that gave the last edit, and the version of the document just after.
    solver: Option<(Solver, Version)>,
    /// The state that keys and the mouse draw, if the rule has it.
    pen: u8,
    /// The state that the stroke of the mouse gives, once its first click has worked.
    stroke: Option<u8>,
    toolbox: Toolbox,
}

/// What goes with the user from tab to tab.
#[derive(Default)]
struct Toolbox {
    paste_mode: PasteMode,
    /// The generations ahead that a paste's preview looks, or 0 if there is no preview.
    foresight: u64,
    /// The last text copied, for where there is no clipboard.
    copied: Option<Arc<str>>,
    user_pattern: Pattern,
    seed: u64,
}

impl Editing {
    pub fn new(user_pattern: Pattern, seed: u64) -> Self {
        let toolbox = Toolbox { foresight: FORESIGHT, user_pattern, seed, ..Toolbox::default() };
        Self { toolbox, ..Self::default() }
    }

    /// Takes the user's stamp, clipboard and way of pasting from the tab that has been `left`.
    pub fn take_toolbox(&mut self, left: &mut Editing) {
        self.toolbox = std::mem::take(&mut left.toolbox);
    }

    pub fn selected(&self, camera: &Camera) -> Option<Rect> {
        Some(match self.selection? {
            Selection::Growing(anchor) => anchor.union(camera.cursor_area()),
            Selection::Made(area) => area,
        })
    }

    pub fn is_selecting(&self) -> bool {
        matches!(self.selection, Some(Selection::Growing(_)))
    }

    pub fn select(&mut self, area: Option<Rect>) {
        self.selection = area.map(Selection::Made);
        self.lifted = None;
    }

    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    /// The selection stays, but no longer grows.
    pub fn float(&mut self, floating: Floating, camera: &Camera) {
        self.select(self.selected(camera));
        self.sketch = None;
        self.floating = Some(floating);
    }

    /// Floats the current one of some places.
    pub fn snap(&mut self, suggestions: Suggestions, camera: &Camera) {
        self.offered = None;
        self.float(Floating::snapped(self.floating.as_ref(), suggestions, camera), camera);
    }

    pub fn keep_solver(&mut self, solver: Solver, version: Version) {
        self.solver = Some((solver, version));
    }

    /// Where the typed picture or the paste would land.
    pub fn placement(&self, camera: &Camera) -> Option<Placement> {
        let paste = || Some(self.floating.as_ref()?.placement(camera, self.toolbox.paste_mode));
        self.sketch.as_ref().map(Sketch::placement).or_else(paste)
    }

    pub fn note_landed(&mut self) {
        self.floating = None;
        self.held_back = None;
        self.sketch = None;
    }

    /// Keeps the paste afloat, and offers its own rule.
    pub fn hold_back(&mut self, camera: &Camera) {
        self.held_back = self.placement(camera);
        let rule = self.held_back.as_ref().and_then(|paste| paste.piece.rule.clone());
        if self.offered.as_ref().map(|offered| &offered.rule) != rule.as_ref() {
            self.offered = rule.map(|rule| RuleAndBoard { rule, board: None });
        }
    }

    /// Whether the paste has been refused where it is now, so that the user knows what it would lose.
    pub fn is_held_back(&self, camera: &Camera) -> bool {
        self.held_back.is_some() && self.held_back == self.placement(camera)
    }

    pub fn paste_mode(&self) -> PasteMode {
        self.toolbox.paste_mode
    }

    pub fn foresight(&self) -> u64 {
        self.toolbox.foresight
    }

    pub fn offered(&self) -> Option<&RuleAndBoard> {
        self.offered.as_ref()
    }

    pub fn offer(&mut self, setting: Option<RuleAndBoard>) {
        self.offered = setting;
    }

    pub fn sketch(&self) -> Option<&Sketch> {
        self.sketch.as_ref()
    }

    /// Keeps cells that have just been worked on, in the document that now has this `version`. If
    /// there is a box, it moves to them, since they are what the next turn will act on.
    pub fn keep_lifted(&mut self, lifted: Lifted, version: Version) {
        if !lifted.is_stamp || self.selection.is_some() {
            self.select(Some(lifted.frame));
        }
        self.lifted = Some((lifted, version));
    }

    /// Forgets the lifted cells or the finder's answer, which become ordinary cells of the colony.
    pub fn let_go(&mut self) {
        self.lifted = None;
        self.solver = None;
    }

    pub fn set_stroke(&mut self, state: u8) {
        self.stroke = Some(state);
    }

    /// The state that is drawn in `pattern`.
    pub fn pen(&self, pattern: &Pattern) -> u8 {
        if (1..pattern.rule.states()).contains(&self.pen.into()) { self.pen } else { 1 }
    }

    pub fn user_pattern(&self) -> Result<Pattern> {
        ensure!(
            !self.toolbox.user_pattern.colony.is_empty(),
            "you have no stamp of your own yet: {} to take what is on screen",
            key_or("press U then S", "choose Make this your stamp")
        );
        Ok(self.toolbox.user_pattern.clone())
    }

    /// Returns the one before.
    pub fn set_user_pattern(&mut self, pattern: Pattern) -> Pattern {
        std::mem::replace(&mut self.toolbox.user_pattern, pattern)
    }

    /// Drops the typed picture, or else the paste, or else the selection. Says whether there was any.
    pub fn cancel(&mut self) -> bool {
        self.let_go();
        self.sketch.take().is_some()
            || self.floating.take().is_some()
            || self.selection.take().is_some()
    }

    /// Resets the state for a new document.
    pub fn start_over(&mut self) {
        self.select(None);
        self.let_go();
        self.note_landed();
        self.offered = None;
        self.pen = 1;
        self.stroke = None;
    }

    pub fn choose(
        &mut self,
        command: Choose,
        pattern: &Pattern,
        camera: &Camera,
        now: Instant,
    ) -> Result<()> {
        match command {
            Choose::Corner if self.is_selecting() => self.select(self.selected(camera)),
            Choose::Corner => {
                self.let_go();
                self.selection = Some(Selection::Growing(camera.cursor_area()));
            }
            Choose::Area(area) => self.select(area),
            Choose::All => self.select(Some(pattern.colony.bounds().context("nothing is alive")?)),
            Choose::PastePlace(centre) => match (&mut self.floating, centre) {
                (Some(floating), Some(centre)) => floating.carry_to(centre, camera, now),
                (Some(floating), None) => floating.return_to_aim(now),
                (None, _) => {}
            },
            Choose::PasteMode => self.toolbox.paste_mode = self.toolbox.paste_mode.next(),
            Choose::Foresight { is_further: true } => {
                self.toolbox.foresight =
                    (2 * self.toolbox.foresight).clamp(MIN_FORESIGHT, MAX_FORESIGHT)
            }
            Choose::Foresight { .. } if self.toolbox.foresight > MIN_FORESIGHT => {
                self.toolbox.foresight /= 2
            }
            Choose::Foresight { .. } => self.toolbox.foresight = 0,
            Choose::Pen(state) => self.pen = state.max(1),
            Choose::NextPen { is_forwards } => {
                let count = pattern.rule.states() - 1;
                ensure!(count > 1, "this rule has only one state to draw");
                let step = if is_forwards { 1 } else { count - 1 };
                self.pen = ((usize::from(self.pen(pattern)) - 1 + step) % count + 1) as u8;
            }
            Choose::Sketch => {
                self.select(self.selected(camera));
                self.floating = None;
                self.sketch = Some(Sketch::new(camera.cursor_area().top_left()));
            }
            Choose::Type(text) => {
                if let Some(sketch) = &mut self.sketch {
                    sketch.add(&text)?;
                }
            }
            Choose::TakeBack => {
                if let Some(sketch) = &mut self.sketch {
                    sketch.take_back()?;
                }
            }
        }
        Ok(())
    }

    /// Copies the selection, or else all of `pattern`.
    pub fn copy(&self, pattern: &Pattern, camera: &Camera) -> Job<Clip> {
        let area = self.selected(camera).unwrap_or(Rect::PLANE);
        let pattern = pattern.clone();
        Job::new(JobKind::Clipboard, "Copying", move |_| {
            clipboard::copy(&clipboard::excerpt(&pattern, area))
        })
    }

    pub fn note_copied(&mut self, text: Arc<str>) {
        self.toolbox.copied = Some(text);
    }

    /// Fetches the clipboard's text, or else what was last copied here.
    pub fn fetch(&self) -> Job<Arc<str>> {
        let copied = self.toolbox.copied.clone();
        Job::new(JobKind::Clipboard, "Pasting", move |worker| {
            let text = worker.host.clipboard().get().context("cannot paste")?;
            text.map(Arc::from)
                .or(copied)
                .context("cannot read the clipboard: use your terminal's or browser's own paste")
        })
    }
}
