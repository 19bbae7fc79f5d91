//! The result of a study.

use coordlife::Rect;
use serde::{Deserialize, Serialize};

use super::card::Card;
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::explorer::tab::navigation::{Tour, Tracking};

/// Where a variant has an `index`, that is its place among the `count` that were found.
#[derive(Serialize, Deserialize)]
pub enum Finding {
    /// `area` is where it was when the search began.
    #[serde(skip)]
    ToFollow {
        name: String,
        tracking: Tracking,
        area: Rect,
    },
    Object {
        area: Rect,
        population: u128,
        index: usize,
        count: usize,
    },
    Activity {
        area: Rect,
        index: usize,
        count: usize,
    },
    Identity(Card),
    Copies(Tour),
    Census {
        verdict: String,
        species: Vec<Species>,
    },
}

/// One kind of object in a census.
#[derive(Serialize, Deserialize)]
pub struct Species {
    pub tour: Tour,
    pub apgcode: String,
    pub description: String,
    pub sample: Thumbnail,
}
