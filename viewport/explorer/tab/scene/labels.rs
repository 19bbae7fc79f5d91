//! The labels of a pattern, ready to draw.

use coordlife::{Anchor, AnchorKind, Cell, Pattern, printable};

use crate::text::shortened;

const MAX_LABELS: usize = 1000;
const MAX_LINE_LENGTH: usize = 200;
/// Only the start of very long comments is looked at.
const MAX_COMMENTS: usize = 5000;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub cell: Cell,
    /// The pixels across a cell at which it is meant to be read.
    pub zoom: f64,
    pub lines: Vec<String>,
}

pub fn of(pattern: &Pattern) -> Vec<Label> {
    let lines = pattern.comments.iter().take(MAX_COMMENTS);
    let comments = lines.map(|line| shortened(line, 20 * MAX_LINE_LENGTH)).collect();
    let anchors = Pattern { comments, ..Pattern::default() }.anchors();
    anchors.into_iter().filter_map(label).take(MAX_LABELS).collect()
}

fn label(Anchor { cell, kind }: Anchor) -> Option<Label> {
    let AnchorKind::Label { text, zoom } = kind else { return None };
    Some(Label {
        cell,
        zoom: if zoom < 0.0 { -1.0 / zoom } else { zoom },
        lines: text.split("\\n").map(|line| printable(shortened(line, MAX_LINE_LENGTH))).collect(),
    })
}
