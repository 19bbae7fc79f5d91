//! Some areas of the plane, in a coarse form that is quick to ask about any place.

use hashbrown::HashMap;

use crate::model::{Cell, Rect};

/// For each square region of the plane, the box around the areas that reach into it.
pub(super) struct Regions {
    /// A region is two to this power across.
    scale: u32,
    boxes: HashMap<Cell, Rect>,
}

/// Whether cells in the two areas could have a neighbour in common.
pub(super) fn touch(a: Rect, b: Rect) -> bool {
    a.grown(2).intersection(b).is_some()
}

impl Regions {
    /// For questions about areas that are about so `wide`.
    pub fn new(wide: u64, areas: impl IntoIterator<Item = Rect>) -> Self {
        let mut regions = Self { scale: wide.ilog2(), boxes: HashMap::new() };
        // Tiles come in reading order, so most join the one before, and need no look-up.
        let mut joined: Option<Rect> = None;
        for area in areas {
            let region = |area: Rect| regions.indices(area).top_left();
            joined = match joined {
                Some(earlier) if region(earlier) == region(area) => Some(earlier.union(area)),
                earlier => {
                    if let Some(earlier) = earlier {
                        regions.add(earlier);
                    }
                    Some(area)
                }
            };
        }
        if let Some(last) = joined {
            regions.add(last);
        }
        regions
    }

    fn indices(&self, Rect { left, top, right, bottom }: Rect) -> Rect {
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge >> self.scale);
        Rect { left, top, right, bottom }
    }

    fn each_region(&self, area: Rect) -> impl Iterator<Item = Cell> + use<> {
        let Rect { left, top, right, bottom } = self.indices(area);
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Cell::new(x, y)))
    }

    pub fn add(&mut self, area: Rect) {
        for region in self.each_region(area) {
            self.boxes.entry(region).and_modify(|known| *known = known.union(area)).or_insert(area);
        }
    }

    pub fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.boxes.values().copied()
    }

    pub fn touch(&self, area: Rect) -> bool {
        let mut boxes =
            self.each_region(area.grown(2)).filter_map(|region| self.boxes.get(&region));
        boxes.any(|&known| touch(area, known))
    }
}
