//! Pictures of a pattern for people to look at: a PNG, or an animated GIF.

mod framing;
mod gif;
mod png;

pub use self::gif::write_gif;
pub use self::png::write_png;

/// The colours of a picture: the background, then shades up to full life.
const SHADES: usize = 16;

/// How to draw a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The most pixels each way. A larger pattern is halved until it fits, and shaded by density.
    /// `None` is 4096 for a PNG and 1024 for a GIF.
    pub largest_side: Option<u16>,
    /// The pixels across one cell, if that fits. `None` magnifies a small pattern.
    pub cell_size: Option<u8>,
    /// Red, green and blue of live cells.
    pub alive: [u8; 3],
    /// Red, green and blue of the background.
    pub dead: [u8; 3],
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            largest_side: None,
            cell_size: None,
            alive: [0x5C, 0xFF, 0x8A],
            dead: [0x04, 0x0A, 0x06],
        }
    }
}

impl PictureOptions {
    /// These options with another [`largest_side`](Self::largest_side).
    #[must_use]
    pub fn with_largest_side(self, largest_side: u16) -> Self {
        Self { largest_side: Some(largest_side), ..self }
    }

    /// These options with another [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn with_cell_size(self, cell_size: u8) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    fn palette(&self) -> Vec<u8> {
        let channel = |shade: usize, i: usize| {
            (usize::from(self.dead[i]) * (SHADES - 1 - shade) + usize::from(self.alive[i]) * shade)
                / (SHADES - 1)
        };
        (0..3 * SHADES).map(|at| channel(at / 3, at % 3) as u8).collect()
    }
}
