//! What reading and writing return.

use crate::model::Rect;
use crate::store::Pattern;

/// A pattern that has been read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// What the user should be told about the file.
    pub warnings: Vec<String>,
    /// Whether the pattern has everything that the file held. If it does not, it should not be saved
    /// over the file. A warning says what is missing, unless that is only the file's other patterns.
    pub is_complete: bool,
    /// For a picture, the cells that its pixels cover.
    pub frame: Option<Rect>,
    /// For an RLE, the box that its header declares. It may have dead borders, or miss some cells.
    pub header_box: Option<Rect>,
    /// Whether the text names its rule. Text that names none is read as Life.
    pub names_rule: bool,
}

/// A pattern that has been written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    /// What the user should be told: what the file lacks, or what Golly would misread in it.
    pub warnings: Vec<String>,
    /// Whether reading the file gives the whole pattern again, with its name and comments.
    pub is_complete: bool,
}
