//! The symmetries that a pattern can have about the centre of its box.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

use crate::model::{Error, Result, Symmetry};
use crate::util::text::quoted;

/// A symmetry about the centre of a box.
///
/// It parses in any letter case from its usual name, and from its [plain name](Self::plain_name).
///
/// ```
/// use coordlife::search::finder::BoxSymmetry;
///
/// assert_eq!("d2v".parse::<BoxSymmetry>()?.to_string(), "D2|");
/// # Ok::<(), coordlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BoxSymmetry {
    /// `C1`: none.
    #[default]
    C1,
    /// `C2`: a half turn.
    C2,
    /// `C4`: a quarter turn.
    C4,
    /// `D2|` or `D2v`: a vertical mirror, which swaps left and right.
    D2Vertical,
    /// `D2-` or `D2h`: a horizontal mirror, which swaps top and bottom.
    D2Horizontal,
    /// `D2\` or `D2d`: a mirror from top left to bottom right.
    D2Diagonal,
    /// `D2/` or `D2a`: a mirror from top right to bottom left.
    D2Antidiagonal,
    /// `D4+` or `D4p`: the vertical and the horizontal mirror.
    D4Plus,
    /// `D4X`: both diagonal mirrors.
    D4Cross,
    /// `D8`: every turn and mirror.
    D8,
}

impl BoxSymmetry {
    /// All ten.
    pub const ALL: [Self; 10] = [
        Self::C1,
        Self::C2,
        Self::C4,
        Self::D2Vertical,
        Self::D2Horizontal,
        Self::D2Diagonal,
        Self::D2Antidiagonal,
        Self::D4Plus,
        Self::D4Cross,
        Self::D8,
    ];

    /// The usual name, such as `D2|`.
    pub fn name(self) -> &'static str {
        ["C1", "C2", "C4", "D2|", "D2-", "D2\\", "D2/", "D4+", "D4X", "D8"][self as usize]
    }

    /// A name of letters and digits, such as `D2v`, which needs no quoting in a shell.
    pub fn plain_name(self) -> &'static str {
        ["C1", "C2", "C4", "D2v", "D2h", "D2d", "D2a", "D4p", "D4X", "D8"][self as usize]
    }

    /// Whether it swaps rows with columns, so that only a square box can have it.
    pub fn needs_square(self) -> bool {
        self.turns().iter().any(|turn| turn.transposes())
    }

    /// The turns and mirrors that leave the pattern as it is. The identity is first.
    pub(super) fn turns(self) -> &'static [Symmetry] {
        use Symmetry::*;
        match self {
            Self::C1 => &[Identity],
            Self::C2 => &[Identity, HalfTurn],
            Self::C4 => &[Identity, HalfTurn, Clockwise, Anticlockwise],
            Self::D2Vertical => &[Identity, MirrorX],
            Self::D2Horizontal => &[Identity, MirrorY],
            Self::D2Diagonal => &[Identity, Transpose],
            Self::D2Antidiagonal => &[Identity, AntiTranspose],
            Self::D4Plus => &[Identity, MirrorX, MirrorY, HalfTurn],
            Self::D4Cross => &[Identity, Transpose, AntiTranspose, HalfTurn],
            Self::D8 => &Symmetry::ALL,
        }
    }
}

impl fmt::Display for BoxSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for BoxSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |symmetry: &Self| {
            [symmetry.name(), symmetry.plain_name()].iter().any(|n| n.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(|symmetry| match (symmetry.name(), symmetry.plain_name()) {
                (name, plain) if name == plain => name.to_string(),
                (name, plain) => format!("{name} ({plain})"),
            });
            let names = names.join(", ");
            Error::Unsupported(format!("{} is not a symmetry: choose from {names}", quoted(text)))
        })
    }
}
