//! Cells as text, on their way to and from the clipboard.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use coordlife::catalogue::Entry;
use coordlife::format::{self, Format, Loaded};
use coordlife::{Pattern, Rect, RuleAndBoard};

use super::piece::Piece;
use crate::explorer::shared::host::Delivery;
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::text::counted;

/// A larger population is copied as a macrocell, which does not list every cell.
const MAX_COPIED_AS_RLE: u128 = 20_000_000;

pub struct Clip {
    pub text: Arc<str>,
    /// What it is, as in "Copied 5 cells".
    pub description: String,
}

impl Clip {
    /// The job that puts the text on the clipboard, and returns the message to show.
    pub fn deliver(self) -> Job<String> {
        let Self { text, description } = self;
        Job::new(JobKind::Clipboard, "Copying", move |worker| {
            let delivery = worker.host.clipboard().set(&text).with_context(|| {
                format!("copied {description}, but only for pasting within coordlife")
            })?;
            Ok(match delivery {
                Delivery::Confirmed => format!("Copied {description}"),
                Delivery::Requested => format!(
                    "Sent {description} to the terminal's clipboard. If the terminal refuses, Ctrl+V still works here"
                ),
            })
        })
    }
}

/// Where the labels and bookmarks lie that go with the cells in `area`.
pub fn reach(pattern: &Pattern, area: Rect) -> Rect {
    let is_all = pattern.colony.bounds().is_some_and(|bounds| area.encloses(bounds));
    if is_all { Rect::PLANE } else { area }
}

/// The cells in `area` with their labels and bookmarks. If that is all of the cells, then the name and
/// all the comments come too.
pub fn excerpt(pattern: &Pattern, area: Rect) -> Pattern {
    if reach(pattern, area) == Rect::PLANE {
        return Pattern { board: None, generation: 0, ..pattern.clone() };
    }
    let mut part = Pattern { generation: 0, ..pattern.part(pattern.colony.inside(area)) };
    for anchor in pattern.anchors().iter().filter(|anchor| area.contains(anchor.cell)) {
        part.add_anchor(anchor);
    }
    part
}

pub fn copy(pattern: &Pattern) -> Result<Clip> {
    let cells = &pattern.colony;
    ensure!(!cells.is_empty(), "there are no cells to copy");
    let format =
        if cells.population() > MAX_COPIED_AS_RLE { Format::Macrocell } else { Format::Rle };
    let text = format::to_string(pattern, format)?;
    // Copied cells have no position, so the `#CXRLE` line is dropped.
    let snippet = match text.split_once('\n') {
        Some((first_line, rest)) if first_line.starts_with("#CXRLE") => rest,
        _ => &text,
    };
    Ok(Clip { text: snippet.into(), description: counted(cells.population(), "cell") })
}

pub struct Paste {
    pub piece: Piece,
    /// There is none unless the text names a rule.
    pub setting: Option<RuleAndBoard>,
    pub warning: Option<String>,
}

/// Whether cells that were copied under `source` run the same in `pattern`. Cells from the plane suit
/// any board, and cells of a two-state rule suit its History and Super forms.
pub fn suits(source: &RuleAndBoard, pattern: &Pattern) -> bool {
    (source.rule == pattern.rule || source.rule == pattern.rule.without_marks())
        && (source.board.is_none() || source.board == pattern.board)
}

impl Paste {
    /// A pattern of Life suits any rule, since people try a glider in all of them.
    pub fn built_in(entry: &'static Entry) -> Self {
        let setting = (!entry.is_life()).then(|| entry.pattern().rule_and_board());
        let mut piece = Piece::built_in(entry);
        piece.rule = setting.as_ref().map(|setting| setting.rule.clone());
        Self { piece, setting, warning: None }
    }

    pub fn of(pattern: Pattern) -> Self {
        Self { setting: Some(pattern.rule_and_board()), piece: Piece::of(pattern), warning: None }
    }

    pub fn new(Loaded { pattern, warnings, names_rule, .. }: Loaded) -> Result<Self> {
        ensure!(!pattern.colony.is_empty(), "cannot paste: the pattern has no live cells");
        Ok(Self {
            setting: names_rule.then(|| pattern.rule_and_board()),
            warning: (!warnings.is_empty()).then(|| warnings.join("; ")),
            piece: Piece::of(pattern),
        })
    }
}
