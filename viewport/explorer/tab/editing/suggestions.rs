//! Places that have been found for a paste, which the user steps through.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use coordlife::circuit::{self, Part, Way};
use coordlife::{Cell, Colony, Pattern, Progress};

use super::piece::Piece;
use crate::explorer::tab::document::{Original, Version};

/// Cells in the place where they do something.
#[derive(Debug)]
pub struct Suggestion {
    pub cells: Colony,
    /// What they do there, such as "turns a glider left".
    pub caption: String,
    /// The signals that go in and come out, for the part of a circuit.
    pub way: Option<Way>,
    /// The ships that are in the way, and go when the cells are put down.
    pub displaced: Colony,
}

#[derive(Clone, Debug)]
pub struct Suggestions {
    /// There is at least one.
    all: Arc<[Suggestion]>,
    index: usize,
    /// The pattern that they are for.
    pub(super) version: Version,
    /// The part that has been fitted. It knows signals that its body alone may not show.
    pub(super) part: Option<Arc<Part>>,
}

impl Suggestions {
    pub fn new(all: Arc<[Suggestion]>, index: usize, version: Version) -> Option<Self> {
        (index < all.len()).then_some(Self { all, index, version, part: None })
    }

    pub fn current(&self) -> &Suggestion {
        &self.all[self.index]
    }

    /// Such as `2 of 8`.
    pub fn position(&self) -> String {
        format!("{} of {}", self.index + 1, self.all.len())
    }

    pub(super) fn stepped(&self, is_forwards: bool) -> Self {
        let count = self.all.len();
        Self {
            index: (self.index + if is_forwards { 1 } else { count - 1 }) % count,
            ..self.clone()
        }
    }

    /// The places `near` a cell where `piece` works on a stream. `known` is the part that it is, if
    /// that has been worked out before.
    pub(super) fn on_streams(
        piece: &Piece,
        known: Option<Arc<Part>>,
        near: Cell,
        original: &Original,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let part = match known {
            Some(part) => part,
            None => part_of(piece.alone(original.pattern()), progress)?.context(
                "only a reflector, an eater or a conduit can snap: this survives no signal",
            )?,
        };
        let fits = circuit::fits(&part, original.pattern(), near, progress)?;
        if let Some(obstacle) = fits.obstacle.filter(|_| fits.cramped.is_empty()) {
            bail!("{obstacle}");
        }
        let all = fits.places.into_iter().chain(fits.cramped).map(|fit| Suggestion {
            cells: fit.body,
            caption: match fit.displaced.is_empty() {
                true => format!("it {}", fit.way),
                false => format!("it {}, and erases the ships that are in its way now", fit.way),
            },
            way: Some(fit.way),
            displaced: fit.displaced,
        });
        let found = Self::new(all.collect(), 0, original.version()).context("it fits nowhere")?;
        Ok(Self { part: Some(part), ..found })
    }
}

/// The reflector, eater or conduit that `pattern` is, if it is one.
pub fn part_of(pattern: Pattern, progress: &dyn Progress) -> Result<Option<Arc<Part>>> {
    Ok(Part::of(&pattern.without_marks(), progress)?.map(Arc::new))
}
