//! The editing commands, and their results.

use coordlife::catalogue::Entry;
use coordlife::soup::FillSymmetry;
use coordlife::{Automaton, Board, Cell, Pattern, Rect, RuleAndBoard, Symmetry};

use super::{Clip, Floating, Goal, Lifted, Solver, Suggestions};
use crate::explorer::tab::document::Revision;

/// The commands that choose what an edit will work on.
#[derive(Clone, Debug)]
pub enum Choose {
    /// Starts a selection at the cursor, or ends it there.
    Corner,
    Area(Option<Rect>),
    All,
    /// The cell that the pointer has carried the paste to, or `None` if the pointer has left the view.
    PastePlace(Option<Cell>),
    /// The next way for a paste to meet the cells under it.
    PasteMode,
    /// Doubles or halves how far ahead a paste's forecast looks.
    Foresight {
        is_further: bool,
    },
    /// The state to draw.
    Pen(u8),
    NextPen {
        is_forwards: bool,
    },
    /// Starts a picture at the cursor, to be typed row by row.
    Sketch,
    Type(String),
    TakeBack,
}

/// The commands that work on cells.
#[derive(Clone, Debug)]
pub enum Edit {
    /// One of the cursor's cells, in reading order.
    Toggle(usize),
    StartStroke(Cell),
    ContinueStroke {
        from: Cell,
        to: Cell,
    },
    Stamp(&'static Entry),
    StampUserPattern,
    /// Takes the selection, or else what is on screen.
    StoreUserPattern,

    /// Places the typed picture or the paste. If a cell is given, the paste is centred there.
    Land(Option<Cell>),
    Random,
    Fill {
        density: f64,
        symmetry: FillSymmetry,
    },
    /// These five work on the paste, the stamp just made or the selection.
    Turn(Symmetry),
    Nudge(Cell),
    /// All the steps of one drag are undone together.
    Drag {
        by: Cell,
        is_first: bool,
    },
    Advance,
    Rewind,
    /// Moves the paste to the next place where it works on a stream, or the one before.
    Snap {
        is_forwards: bool,
    },
    /// Replaces the selection, or else the pattern, with an answer of the finder's. The same edit
    /// again gives another answer.
    Solve(Goal),
    /// Puts the paste in place of each copy of the selection.
    ReplaceCopies,
    /// Takes the rule and the board that the last paste named.
    TakePasteRule,
    Erase,
    EraseOutside,
    /// Empties the selection's cells, and fills its empty places.
    Invert,
    /// Shrinks the selection to its cells.
    Shrink,
    Cut,
    Rule(Automaton),
    /// The rule that a text spells, or the table that it names. A board may follow.
    RuleNamed(String),
    /// From a two-state rule to its History form, then to its Super form, and back.
    NextMarks,
    Board(Option<Board>),
    /// The user has been told what this loses.
    SetAnyway(RuleAndBoard),
    /// Goes back to the start under the present rule and board.
    Reset,
    /// Adds or removes a bookmark at a cell, or else at the cursor.
    Bookmark(Option<Cell>),
    Describe {
        name: String,
        author: String,
        comments: Vec<String>,
    },
}

/// What the job of an [`Edit`] has made.
pub struct Edited {
    /// There is none if the pattern stays as it is.
    pub revision: Option<Revision>,
    pub outcome: Outcome,
}

/// What else follows from an edit that has worked.
pub enum Outcome {
    Nothing,
    /// A stroke has begun, and draws this state.
    Stroke(u8),
    News(String),
    /// The rule or the board has changed.
    Set {
        /// This many cells had states that the new rule does not have.
        flattened: u128,
        /// If the board is new, the cell that has become 0,0.
        board_centre: Option<Cell>,
    },
    /// Nothing has changed, because the user must be asked first.
    WouldLose(RuleAndBoard, Loss),
    NoSuchRule {
        text: String,
        problem: String,
    },
    Reset,
    Selected(Rect),
    Stamped(Lifted),
    /// Cells that can be worked on again.
    Lifted(Lifted),
    Floating(Floating),
    Snapped(Suggestions),
    Solved(Solver),
    /// The paste has not landed, or the stamp floats instead, since it would lose its states.
    HeldBack(Option<Floating>),
    /// The paste or the typed picture is down.
    Landed(Option<Lifted>),
    Replaced(usize),
    Cut(Clip),
    UserPattern(Pattern),
}

/// The cells that a change of the rule or the board would harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    /// The new rule does not have their states.
    pub flattened: u128,
    /// They are outside the new board.
    pub dropped: u128,
}

impl From<Outcome> for Edited {
    fn from(outcome: Outcome) -> Self {
        Self { revision: None, outcome }
    }
}

impl From<Option<Revision>> for Edited {
    fn from(revision: Option<Revision>) -> Self {
        Self { revision, outcome: Outcome::Nothing }
    }
}
