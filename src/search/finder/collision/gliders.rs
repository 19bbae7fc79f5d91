//! Finds the gliders that come from far away and first touch a target in a given generation.

use crate::circuit::sandbox::{Bitboard, Outline, Runner, SHIP_PERIOD, Signal, Signals};
use crate::model::{Cell, Rect};

/// The gliders of a rule.
pub(super) struct Gliders {
    pub signals: Signals,
    /// The outline of each phase of each species.
    outlines: Vec<Outline>,
}

/// Some gliders, and what becomes of them.
pub(super) struct Target {
    /// At generation 0. None has touched another before that.
    pub gliders: Vec<Signal>,
    /// The cells from generation 0 on, with their bounds.
    history: Vec<(Bitboard, Option<Rect>)>,
}

impl Target {
    pub fn new(
        gliders: Vec<Signal>,
        generations: u32,
        signals: &Signals,
        runner: &mut Runner,
    ) -> Self {
        let mut board = signals.board(gliders.iter().copied());
        let moment = |_| {
            let moment = (board.clone(), board.bounds());
            runner.step(&mut board);
            moment
        };
        Self { history: (0..=generations).map(moment).collect(), gliders }
    }

    /// The last generation that is known.
    pub fn end(&self) -> i64 {
        self.history.len() as i64 - 1
    }

    pub fn at(&self, generation: i64, signals: &Signals) -> Bitboard {
        match usize::try_from(generation) {
            Ok(generation) => self.history[generation].0.clone(),
            Err(_) => signals.board(self.gliders.iter().map(|glider| glider.after(generation))),
        }
    }
}

impl Gliders {
    pub fn new(runner: &mut Runner) -> Self {
        let signals = Signals::new(runner);
        let outlines =
            phases(&signals).map(|glider| Outline::of(&signals.board([glider]))).collect();
        Self { signals, outlines }
    }

    /// A glider in each direction and phase.
    pub fn all(&self) -> impl Iterator<Item = Signal> + '_ {
        phases(&self.signals)
    }

    /// The gliders that touch `target` at `generation`, as they are at generation 0. Some of them
    /// may have touched it before.
    pub fn contacts(&self, target: &Target, generation: i64, runner: &Runner) -> Vec<Signal> {
        let target = Outline::of(&target.at(generation, &self.signals));
        let mut contacts = Vec::new();
        for (glider, outline) in self.all().zip(&self.outlines) {
            let place =
                |origin| self.signals.signal(glider.lane.species, glider.age as usize, origin);
            let origins = outline.contacts(&target, runner).into_iter();
            contacts.extend(origins.map(|origin| place(origin).after(-generation)));
        }
        contacts
    }

    /// Whether `glider` has never touched `target` before `generation`, however far back one looks.
    pub fn comes_freely(
        &self,
        glider: Signal,
        target: &Target,
        generation: i64,
        runner: &Runner,
    ) -> bool {
        let beginning = -self.time_together(&[&target.gliders[..], &[glider]].concat());
        (beginning.min(generation - SHIP_PERIOD)..generation).rev().all(|generation| {
            let glider = glider.after(generation);
            let reach = self.signals.extent(glider).grown(2);
            let is_near = |area: Rect| area.intersection(reach).is_some();
            if let Ok(generation) = usize::try_from(generation) {
                let (board, bounds) = &target.history[generation];
                return !(bounds.is_some_and(is_near) && self.touches(glider, board, runner));
            }
            let mut others =
                target.gliders.iter().map(|it| self.signals.extent(it.after(generation)));
            !(others.any(is_near)
                && self.touches(glider, &target.at(generation, &self.signals), runner))
        })
    }

    pub fn touches(&self, glider: Signal, board: &Bitboard, runner: &Runner) -> bool {
        let (phase, origin) = self.signals.place(glider);
        self.outlines[glider.lane.species * SHIP_PERIOD as usize + phase]
            .touches(origin, board, runner)
    }

    /// How many generations ago anything new can have happened between `gliders`. Before that, those
    /// that fly alike only repeat themselves, and the others are out of reach and ever further apart.
    pub fn time_together(&self, gliders: &[Signal]) -> i64 {
        let time = |a: Signal, b: Signal| {
            let (from, to) = (self.signals.of(a).direction, self.signals.of(b).direction);
            let (a, b) = (self.signals.extent(a), self.signals.extent(b));
            // Along an axis on which `a` flies up and `b` down, they were two cells closer each period.
            let across = (from.x > to.x).then_some(a.right - b.left);
            let across = across.or((from.x < to.x).then_some(b.right - a.left));
            let down = (from.y > to.y).then_some(a.bottom - b.top);
            let down = down.or((from.y < to.y).then_some(b.bottom - a.top));
            across
                .into_iter()
                .chain(down)
                .min()
                .map_or(0, |overlap| (overlap + 4) * SHIP_PERIOD / 2)
        };
        let times = gliders.iter().flat_map(|&a| gliders.iter().map(move |&b| time(a, b)));
        times.fold(0, i64::max) + SHIP_PERIOD
    }

    /// The gliders that have just these `cells`, which are in reading order.
    pub fn split(&self, cells: &[Cell]) -> Option<Vec<Signal>> {
        let Some(first) = cells.first() else { return Some(Vec::new()) };
        self.all().find_map(|glider| {
            let own = self.signals.cells(glider).next()?;
            let origin = first.offset(-own.x, -own.y);
            let glider = self.signals.signal(glider.lane.species, glider.age as usize, origin);
            let own: Vec<Cell> = self.signals.cells(glider).collect();
            let rest: Vec<Cell> =
                cells.iter().copied().filter(|cell| !own.contains(cell)).collect();
            let others = (own.len() + rest.len() == cells.len()).then(|| self.split(&rest))??;
            Some([&[glider], &others[..]].concat())
        })
    }
}

/// The gliders are the first species of all.
fn phases(signals: &Signals) -> impl Iterator<Item = Signal> + '_ {
    let count = signals.species.iter().take_while(|species| species.is_glider()).count();
    (0..count).flat_map(move |species| {
        (0..SHIP_PERIOD as usize).map(move |phase| signals.signal(species, phase, Cell::default()))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::model::{Cells, TwoStateRule};

    /// Far enough back for these small targets.
    const BEGINNING: i64 = -100;

    /// Each glider near the target is flown in from far away on `Cells`.
    fn by_brute_force(
        gliders: &Gliders,
        target: &Target,
        contact: i64,
        rule: &TwoStateRule,
    ) -> BTreeSet<Vec<Cell>> {
        let next = |cells: &Cells| cells.successor(&rule.phases()[0], None);
        let start = target.at(BEGINNING, &gliders.signals).cells().collect();
        let history: Vec<Cells> = std::iter::successors(Some(start), |cells| Some(next(cells)))
            .take((contact - BEGINNING) as usize + 2)
            .collect();
        let touches = |glider: Signal, generation: i64| {
            let cells = |generation| gliders.signals.cells(glider.after(generation));
            let [now, then] = [0, 1].map(|step| &history[(generation + step - BEGINNING) as usize]);
            let is_near =
                |a: Cell| now.iter().any(|b| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= 2);
            cells(generation).any(is_near)
                && next(&now.iter().chain(cells(generation)).collect())
                    != then.iter().chain(cells(generation + 1)).collect()
        };
        let mut found = BTreeSet::new();
        let Some(area) = history[history.len() - 2].bounds().map(|it| it.grown(8)) else {
            return found;
        };
        for glider in gliders.all() {
            for origin in
                (area.top..=area.bottom).flat_map(|y| (area.left..=area.right).map(move |x| (x, y)))
            {
                let glider =
                    gliders.signals.signal(glider.lane.species, glider.age as usize, origin.into());
                let glider = glider.after(-contact);
                if touches(glider, contact)
                    && !(BEGINNING..contact).rev().any(|it| touches(glider, it))
                {
                    found.insert(gliders.signals.cells(glider).collect());
                }
            }
        }
        found
    }

    #[test]
    fn the_third_gliders_are_those_that_brute_force_finds() {
        for (rule, stride) in [("B3/S23", 17), ("B36/S238", 23), ("B3-cky/S23-e4c", 29)] {
            let rule: TwoStateRule = rule.parse().unwrap();
            let mut runner = Runner::new(&rule);
            let gliders = Gliders::new(&mut runner);
            let arrivals = |target: &Target, generation, runner: &Runner| {
                let mut all = gliders.contacts(target, generation, runner);
                all.retain(|&glider| gliders.comes_freely(glider, target, generation, runner));
                all
            };
            let first = gliders.all().next().unwrap();
            let alone = Target::new(vec![first], 0, &gliders.signals, &mut runner);
            let seconds = arrivals(&alone, 0, &runner).into_iter().step_by(stride);
            let mut count = 0;
            for (second, contact) in seconds.zip([-3, 0, 5, 14]) {
                let pair = Target::new(vec![first, second], 14, &gliders.signals, &mut runner);
                let thirds = arrivals(&pair, contact, &runner);
                let found: BTreeSet<Vec<Cell>> =
                    thirds.iter().map(|&glider| gliders.signals.cells(glider).collect()).collect();
                assert_eq!(found.len(), thirds.len());
                assert_eq!(found, by_brute_force(&gliders, &pair, contact, &rule));
                count += found.len();
            }
            assert!(count > 100, "{count} under {rule}");
        }
    }
}
