//! The arrows that show how a board's edges are joined.

use coordlife::{Board, Cell, Topology};

use crate::explorer::tab::navigation::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub side: Direction,
    /// `None` for an edge that is not joined to another.
    pub join: Option<Join>,
}

/// The two edges of a pair are glued so that their arrows agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Join {
    /// 0 or 1.
    pub pair: usize,
    pub arrow: Direction,
}

pub fn of(board: &Board) -> [Edge; 4] {
    use Direction::{Down, Left, Right, Up};
    let area = board.area();
    let is_sphere = board.topology() == Topology::Sphere;
    Direction::ALL.map(|side| {
        let (spot, along, back) = match side {
            Left => (Cell::new(area.left.saturating_sub(1), 0), Down, Up),
            Right => (Cell::new(area.right.saturating_add(1), 0), Down, Up),
            Up => (Cell::new(0, area.top.saturating_sub(1)), Right, Left),
            Down => (Cell::new(0, area.bottom.saturating_add(1)), Right, Left),
        };
        let (dx, dy) = back.step();
        let join = board.land(spot).map(|landing| {
            // Two neighbours along the edge land in the same order or the opposite one, unless the
            // second goes round the end of the edge.
            let gap = board
                .land(spot.offset(dx, dy))
                .map_or(1, |before| (landing.x - before.x) + (landing.y - before.y));
            let is_reversed = matches!(side, Right | Down) && !is_sphere && (gap == -1 || gap > 1);
            let pair =
                if is_sphere { matches!(side, Right | Down) } else { matches!(side, Up | Down) };
            Join { pair: pair.into(), arrow: if is_reversed { back } else { along } }
        });
        Edge { side, join }
    })
}
