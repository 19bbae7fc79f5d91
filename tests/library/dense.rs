//! Life as a plain array, which shares no code with the engines and is what they are judged by.

use coordlife::{Cell, Colony};

/// How the edges of the array join, with the spelling that the product knows it by.
#[derive(Clone, Copy, Debug)]
pub enum Edges {
    Open,
    Cylinder,
    Mobius,
    Torus { across: i64, down: i64 },
    KleinAcross { shift: i64 },
    KleinDown { shift: i64 },
    Cross,
    Sphere,
}

impl Edges {
    pub fn suffix(self, w: i64, h: i64) -> String {
        let shifted = |shift: i64| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match self {
            Self::Open => format!("P{w},{h}"),
            Self::Cylinder => format!("Y{w},{h}"),
            Self::Mobius => format!("M{w},{h}"),
            Self::Torus { across, down } => format!("T{w}{},{h}{}", shifted(across), shifted(down)),
            Self::KleinAcross { shift } => format!("K{w},{h}*{}", shifted(shift)),
            Self::KleinDown { shift } => format!("K{w}*{},{h}", shifted(shift)),
            Self::Cross => format!("C{w},{h}"),
            Self::Sphere => format!("S{w}"),
        }
    }

    pub fn source(self, x: i64, y: i64, w: i64, h: i64) -> Option<(i64, i64)> {
        let off_x = x.div_euclid(w);
        let off_y = y.div_euclid(h);
        let flip = |value: i64, size: i64, shift: i64| {
            size - 1 - value - if size % 2 == 0 { shift } else { 0 }
        };
        let (x, y) = match (self, off_x != 0, off_y != 0) {
            (_, false, false) => (x, y),
            (Self::Open, ..) | (Self::Cylinder | Self::Mobius, _, true) => return None,
            (Self::Cross | Self::Sphere, true, true) => (x - off_x, y - off_y),
            (Self::Torus { across, down }, ..) => (x + across * off_y, y + down * off_x),
            (Self::Mobius | Self::Cross, true, _) => (x, flip(y, h, 0)),
            (Self::Cross, ..) => (flip(x, w, 0), y),
            (Self::KleinAcross { shift }, true, _) => (x, flip(y, h, shift)),
            (Self::KleinDown { shift }, _, true) => (flip(x, w, shift), y),
            (Self::Sphere, ..) => (y - off_y, x - off_x),
            _ => (x, y),
        };
        Some((x.rem_euclid(w), y.rem_euclid(h)))
    }
}

pub struct Dense {
    /// The next state for each neighbourhood, read as nine binary digits from north-west.
    pub table: Vec<bool>,
    pub edges: Edges,
    pub corner: Cell,
    pub width: i64,
    pub height: i64,
    /// The true states, of which the product shows those that differ from `background`.
    states: Vec<bool>,
    background: bool,
}

impl Dense {
    pub fn new(
        table: Vec<bool>,
        edges: Edges,
        corner: Cell,
        (width, height): (i64, i64),
        generation: u64,
    ) -> Self {
        let background = table[0] && (table[511] || generation % 2 == 1);
        Self {
            table,
            edges,
            corner,
            width,
            height,
            states: vec![background; (width * height) as usize],
            background,
        }
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        self.states[((cell.y - self.corner.y) * self.width + cell.x - self.corner.x) as usize] =
            alive != self.background;
    }

    pub fn step(&mut self) {
        let (w, h) = (self.width, self.height);
        let state = |x, y| {
            self.edges
                .source(x, y, w, h)
                .map_or(self.background, |(x, y)| self.states[(y * w + x) as usize])
        };
        let padded: Vec<bool> = (-1..=h).flat_map(|y| (-1..=w).map(move |x| state(x, y))).collect();
        let stride = w as usize + 2;
        for (y, row) in self.states.chunks_mut(w as usize).enumerate() {
            for (x, state) in row.iter_mut().enumerate() {
                let index = (0..9).fold(0, |index, i| {
                    2 * index + usize::from(padded[(y + i / 3) * stride + x + i % 3])
                });
                *state = self.table[index];
            }
        }
        self.background = self.table[if self.background { 511 } else { 0 }];
    }

    pub fn colony(&self) -> Colony {
        let shown = (0..).zip(&self.states).filter(|&(_, &state)| state != self.background);
        shown.map(|(i, _)| self.corner.offset(i % self.width, i / self.width)).collect()
    }
}
