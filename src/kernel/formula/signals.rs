//! What a formula may ask about a neighbourhood. Every answer is the same when the neighbourhood is
//! turned or mirrored, and all of them together tell its Hensel letter.

use crate::kernel::vector::Words;
use crate::model::rule::{Neighbourhood, TruthTable};

/// In the pictures, the cells that are marked must be alive, in some turn of the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// The cell itself, and the binary digits of its number of neighbours. These are always worked out.
    Cell,
    Ones,
    Twos,
    Fours,
    /// An odd number of the four sides.
    OddSides,
    /// Exactly two sides that are not opposite; and likewise for the corners.
    SideBend,
    CornerBend,
    /// Two opposite sides, or corners.
    SideLine,
    CornerLine,
    /// All four sides, or corners.
    SideCross,
    CornerCross,
    /// ```text
    /// Touch  O O .    Bar  O O O    Elbow  O O .
    ///        . . .         . . .           O . .
    ///        . . .         . . .           . . .
    /// ```
    Touch,
    Bar,
    Elbow,
    /// The dead cells make no such shape.
    NoDeadTouch,
    NoDeadBar,
    NoDeadElbow,
}

use Signal::*;

/// The eight neighbours, by the points of the compass.
struct Around<W> {
    nw: W,
    n: W,
    ne: W,
    w: W,
    e: W,
    sw: W,
    s: W,
    se: W,
}

impl Signal {
    pub const ALL: [Self; 17] = [
        Cell,
        Ones,
        Twos,
        Fours,
        OddSides,
        SideBend,
        CornerBend,
        SideLine,
        CornerLine,
        SideCross,
        CornerCross,
        Touch,
        Bar,
        Elbow,
        NoDeadTouch,
        NoDeadBar,
        NoDeadElbow,
    ];

    /// The time that it takes to work out, counted in the tests that a term could make instead.
    pub fn cost(self) -> u32 {
        match self {
            Cell | Ones | Twos | Fours => 0,
            OddSides | SideBend | CornerBend | SideLine | CornerLine | SideCross | CornerCross => 6,
            Touch | Bar | Elbow | NoDeadTouch | NoDeadBar | NoDeadElbow => 10,
        }
    }

    /// Whether every formula works it out, as part of counting.
    pub fn is_counted(self) -> bool {
        self.cost() == 0
    }

    /// Unless it is counted, puts the signal in `out` for the middle eight of ten `rows`. `sides` gives a
    /// row's western and eastern neighbours.
    #[inline(always)]
    pub fn work_out<W: Words>(self, rows: &[W; 10], sides: impl Fn(W) -> [W; 2], out: &mut [W; 8]) {
        macro_rules! each_row {
            (|$c:ident| $signal:expr) => {
                for y in 0..8 {
                    let (n, here, s) = (rows[y], rows[y + 1], rows[y + 2]);
                    let ([nw, ne], [w, e], [sw, se]) = (sides(n), sides(here), sides(s));
                    let $c = Around { nw, n, ne, w, e, sw, s, se };
                    out[y] = $signal;
                }
            };
        }
        match self {
            Cell | Ones | Twos | Fours => {}
            OddSides => each_row!(|c| (c.n ^ c.s) ^ (c.w ^ c.e)),
            SideBend => each_row!(|c| (c.n ^ c.s) & (c.w ^ c.e)),
            CornerBend => each_row!(|c| (c.nw ^ c.se) & (c.ne ^ c.sw)),
            SideLine => each_row!(|c| c.n & c.s | c.w & c.e),
            CornerLine => each_row!(|c| c.nw & c.se | c.ne & c.sw),
            SideCross => each_row!(|c| (c.n & c.s) & (c.w & c.e)),
            CornerCross => each_row!(|c| (c.nw & c.ne) & (c.sw & c.se)),
            Touch => each_row!(|c| c.n & (c.nw | c.ne)
                | c.s & (c.sw | c.se)
                | c.w & (c.nw | c.sw)
                | c.e & (c.ne | c.se)),
            Bar => {
                each_row!(|c| c.nw & (c.n & c.ne | c.w & c.sw) | c.se & (c.s & c.sw | c.e & c.ne))
            }
            Elbow => {
                each_row!(|c| c.w & (c.n & c.nw | c.s & c.sw) | c.e & (c.n & c.ne | c.s & c.se))
            }
            NoDeadTouch => each_row!(|c| (c.n | c.nw & c.ne)
                & (c.s | c.sw & c.se)
                & (c.w | c.nw & c.sw)
                & (c.e | c.ne & c.se)),
            NoDeadBar => each_row!(
                |c| (c.nw | (c.n | c.ne) & (c.w | c.sw)) & (c.se | (c.s | c.sw) & (c.e | c.ne))
            ),
            NoDeadElbow => each_row!(
                |c| (c.w | (c.n | c.nw) & (c.s | c.sw)) & (c.e | (c.n | c.ne) & (c.s | c.se))
            ),
        }
    }

    /// The signal for one neighbourhood, in the bits of a [`TruthTable`].
    pub fn of(self, cells: usize) -> bool {
        let count = Neighbourhood::Moore.count(cells);
        let (mut rows, mut out) = ([0; 10], [0; 8]);
        rows[..3].copy_from_slice(&[6, 3, 0].map(|shift| cells as u32 >> shift & 7));
        self.work_out(&rows, |row| [row >> 1, row << 1], &mut out);
        match self {
            Cell => cells & TruthTable::CENTRE != 0,
            Ones => count & 1 != 0,
            Twos => count & 2 != 0,
            Fours => count & 4 != 0,
            _ => out[0] & 2 != 0,
        }
    }
}
