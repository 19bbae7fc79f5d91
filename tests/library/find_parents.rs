//! Parents and Gardens of Eden.

use std::collections::BTreeSet;

use coordlife::search::finder::{FindOptions, Finder, Outcome, Parent, Question};
use coordlife::{Automaton, Cell, Cells, Colony, Error, Rect, Symmetry};
use proptest::prelude::*;

use crate::strategies::{Spelt, config, rule};
use crate::{built_in, pattern};

/// A published orphan of 11x9.
const ORPHAN: &str =
    "2b2ob3obo$bo2bobobo$ob3o2b3o$bobobo2bobo$b3o2b2o2bo$2o3b2o2bo$obobob3o$o2bobo2bo$b3o2b4o!";

fn finder_in(rule: &Automaton, parent: Parent, threads: usize) -> coordlife::Result<Finder> {
    let options = FindOptions { threads: Some(threads), ..FindOptions::default() };
    Finder::new(&Question::Parent(parent), rule, &options)
}

fn parents(parent: Parent, most: usize) -> Vec<Colony> {
    take(&mut finder_in(&Automaton::default(), parent, 1).unwrap(), most)
}

fn take(finder: &mut Finder, most: usize) -> Vec<Colony> {
    std::iter::from_fn(|| finder.next(|_| true).unwrap())
        .take(most)
        .map(|found| found.colony)
        .collect()
}

fn of(child: &Colony) -> Parent {
    Parent { child: child.clone(), ..Parent::default() }
}

fn in_life(colony: &Colony, generations: u32) -> Colony {
    let mut cells = Cells::from(colony);
    (0..generations).for_each(|_| cells.step().unwrap());
    Colony::from(&cells)
}

fn cells_of(area: Rect) -> Vec<Cell> {
    (area.top..=area.bottom)
        .flat_map(|y| (area.left..=area.right).map(move |x| Cell::new(x, y)))
        .collect()
}

/// Steps a grid of 16x16 whose middle is (0, 0), by the table alone.
fn run(table: &[bool], cells: impl Iterator<Item = Cell>, generations: u32) -> [u32; 16] {
    let mut rows = [0; 16];
    cells.for_each(|cell| rows[(cell.y + 6) as usize] |= 1 << (9 - cell.x));
    for _ in 0..generations {
        let old = rows;
        for y in 1..15 {
            let [above, level, below] = [old[y - 1], old[y], old[y + 1]];
            let index = |x: u32| (above >> x & 7) << 6 | (level >> x & 7) << 3 | below >> x & 7;
            let columns = if above | level | below == 0 { 0..0 } else { 0..14 };
            rows[y] = columns.map(|x| u32::from(table[index(x) as usize]) << (x + 1)).sum();
        }
    }
    rows
}

/// The turns and mirrors of the square that do not change a rule.
fn symmetries(table: &[bool]) -> Vec<Symmetry> {
    let around = cells_of(Rect::of_cell(Cell::default()).grown(1));
    let bit = |cell: Cell| 1 << (4 - cell.x - 3 * cell.y);
    let image = |turn: Symmetry, index: usize| -> usize {
        around
            .iter()
            .filter(|&&cell| index & bit(cell) != 0)
            .map(|&cell| bit(turn.apply(cell)))
            .sum()
    };
    let keeps = |turn: &Symmetry| (0..512).all(|index| table[image(*turn, index)] == table[index]);
    Symmetry::ALL.into_iter().filter(keeps).collect()
}

fn shape(cells: &[Cell], symmetries: &[Symmetry]) -> Vec<Cell> {
    let turned = |turn: &Symmetry| {
        let cells = BTreeSet::from_iter(cells.iter().map(|&cell| turn.apply(cell)));
        Vec::from_iter(
            cells
                .iter()
                .map(|cell| cell.offset(-cells.first().unwrap().x, -cells.first().unwrap().y)),
        )
    };
    symmetries.iter().map(turned).min().unwrap()
}

/// The shapes of all the subsets of `room` that answer `asked`.
fn by_brute_force(rule: &Spelt, asked: &Parent, room: Rect) -> BTreeSet<Vec<Cell>> {
    let judged = if asked.orphan { asked.area.unwrap() } else { room.grown(2) };
    let judged = run(&[], cells_of(judged).into_iter(), 0);
    let child = run(&[], asked.child.cells(), 0);
    let (room, symmetries) = (cells_of(room), symmetries(&rule.table));
    let subset = |bits: u32| {
        (0..).zip(&room).filter(move |(at, _)| bits >> at & 1 == 1).map(|(_, &cell)| cell)
    };
    let works = |&bits: &u32| {
        let rows = run(&rule.table, subset(bits), asked.generations);
        (0..16).all(|y| rows[y] & judged[y] == child[y])
    };
    let mut all = Vec::from_iter((0..1 << room.len()).filter(works));
    let fewest = all.iter().map(|bits| bits.count_ones()).min();
    all.retain(|bits| !asked.smallest || Some(bits.count_ones()) == fewest);
    all.into_iter().map(|bits| shape(&Vec::from_iter(subset(bits)), &symmetries)).collect()
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn every_parent_is_given_once_as_brute_force_has_them(
        // A hexagonal grid has turns that the square lacks.
        rule in rule().prop_filter("square, with no B0", |rule| !rule.table[0] && !rule.text.ends_with('H')),
        (bits, is_random, orphan, smallest) in (1..4096u32, any::<bool>(), any::<bool>(), any::<bool>()),
        (generations, threads) in (1..=2u32, 1..=2usize),
    ) {
        let room = Rect::spanning(Cell::new(0, 0), Cell::new(3, 2));
        let seed = (0..).zip(cells_of(room)).filter(|(at, _)| bits >> at & 1 == 1).map(|(_, cell)| cell);
        let generations = if orphan { 1 } else { generations };
        let rows = run(&rule.table, seed, if is_random { 0 } else { generations });
        let area = if orphan { room.grown(-1) } else { room };
        let is_alive = |cell: &Cell| rows[(cell.y + 6) as usize] >> (9 - cell.x) & 1 == 1;
        let child: Colony = cells_of(area).into_iter().filter(is_alive).collect();
        prop_assume!(!child.is_empty());
        let margin = (!orphan).then_some(0);
        let asked = Parent { child, area: Some(area), generations, margin, orphan, smallest };

        let expected = by_brute_force(&rule, &asked, room);
        let mut finder = finder_in(&rule.text.parse().unwrap(), asked, threads).unwrap();
        let symmetries = symmetries(&rule.table);
        let found = take(&mut finder, usize::MAX);
        let mut shapes = Vec::from_iter(found.iter().map(|parent| shape(&Vec::from_iter(parent.cells()), &symmetries)));
        shapes.sort();
        prop_assert_eq!(shapes, Vec::from_iter(expected));
        prop_assert!(finder.is_complete());
    }

    #[test]
    fn with_no_margin_a_parent_is_found_in_any_rule(
        rule in rule().prop_filter("no B0", |rule| !rule.table[0]),
        cells in prop::collection::vec((0..3i64, 0..3i64), 1..8),
    ) {
        let rule: Automaton = rule.text.parse().unwrap();
        let step = |mut cells: Cells| cells.step_under(&rule.two_state().unwrap(), None, 0).map(|()| cells).unwrap();
        let child = step(cells.into_iter().collect());
        prop_assume!(!child.is_empty());
        let parent = take(&mut finder_in(&rule, of(&Colony::from(&child)), 1).unwrap(), 1);
        prop_assert_eq!(step(Cells::from(&parent[0])), child);
    }
}

#[test]
fn a_garden_of_eden_is_proved_and_one_cell_less_is_not() {
    let orphan = pattern(ORPHAN).colony;
    for (is_orphan, threads) in [(true, 1), (true, 2), (false, 1)] {
        let asked = Parent { orphan: is_orphan, ..of(&orphan) };
        let mut finder = finder_in(&Automaton::default(), asked, threads).unwrap();
        assert_eq!((finder.next(|_| true).unwrap(), finder.outcome()), (None, Outcome::None));
    }
    let area = Rect::spanning(Cell::new(0, 0), Cell::new(9, 8));
    let part = orphan.inside(area);
    let parent = &parents(Parent { orphan: true, ..of(&part) }, 1)[0];
    assert_eq!(in_life(parent, 1).inside(area), part);
}

#[test]
fn a_margin_is_the_most_that_a_parent_may_stick_out() {
    let blinker = pattern("3o!").colony;
    assert_eq!(parents(Parent { margin: Some(0), ..of(&blinker) }, 1), []);
    let smallest = parents(Parent { margin: Some(1), smallest: true, ..of(&blinker) }, 9);
    assert_eq!(smallest, [[(1, -1), (1, 0), (1, 1)].into_iter().collect()]);
}

#[test]
fn the_smallest_parent_needs_no_margin() {
    let smallest = parents(Parent { smallest: true, ..of(&built_in("block").colony) }, 9);
    assert_eq!(Vec::from_iter(smallest.iter().map(Colony::population)), [3]);
}

#[test]
fn a_ship_or_an_oscillator_comes_from_its_own_earlier_phase() {
    for (name, period) in [("glider", 4), ("pulsar", 3)] {
        let start = built_in(name).colony;
        for generations in [1, 2, period + 1, 22] {
            let asked = Parent { generations, ..of(&in_life(&start, generations)) };
            assert_eq!(parents(asked, 1)[0], start, "{name}");
        }
    }
}

#[test]
fn each_further_parent_is_new_and_has_no_needless_cell() {
    let child = built_in("acorn").colony;
    let found = parents(of(&child), 12);
    assert_eq!(found.len(), 12);
    for (index, parent) in found.iter().enumerate() {
        assert_eq!(in_life(parent, 1), child);
        assert!(parent.population() <= 16, "{parent:?}");
        assert!(found[..index].iter().all(|earlier| !earlier.difference(parent).is_empty()));
        assert!(parent.cells().all(|cell| in_life(&parent.with_cell(cell, 0), 1) != child));
    }
}

#[test]
fn far_clusters_are_solved_apart() {
    let piece = built_in("r-pentomino").colony;
    let copies = (0..20).map(|n| piece.translated(n << 40, (n * n % 7) << 30).unwrap());
    let child = copies.fold(Colony::default(), |all, copy| all.union(&copy));
    let parent = &parents(of(&child), 1)[0];
    assert_eq!(in_life(parent, 1), child);
    assert!(parent.population() <= 20 * 6);
}

#[test]
fn a_long_pattern_is_solved_in_patches_that_agree() {
    let cells = (0..150i64)
        .flat_map(|x| (0..4).map(move |y| (x, y)))
        .filter(|(x, y)| (x * x + 3 * x * y + y) % 7 < 3);
    let child = in_life(&cells.collect(), 2);
    assert_eq!(in_life(&parents(of(&child), 1)[0], 1), child);
}

#[test]
fn an_ancestor_stays_small() {
    let child = built_in("acorn").colony;
    for ancestor in parents(Parent { generations: 4, ..of(&child) }, 2) {
        assert_eq!(in_life(&ancestor, 4), child);
        assert!(ancestor.population() < 50, "{ancestor:?}");
    }
}

#[test]
fn a_question_that_cannot_be_asked_is_refused() {
    let block = of(&built_in("block").colony);
    let at_edge = block.child.translated(Rect::PLANE.right - 2, 0).unwrap();
    for (asked, cause) in [
        (Parent::default(), "no live cell"),
        (Parent { generations: 0, ..block.clone() }, "from 1 to 64 generations"),
        (Parent { margin: Some(1), orphan: true, ..block.clone() }, "takes no margin"),
        (Parent { margin: Some(u32::MAX), ..block.clone() }, "its limit is 2,097,152"),
        (Parent { margin: Some(30), smallest: true, ..block.clone() }, "at most 2500 cells"),
        (of(&at_edge), "edge of the plane"),
    ] {
        let error = finder_in(&Automaton::default(), asked, 1).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_memory_limit_is_an_error_and_never_a_proof() {
    let question = Question::Parent(Parent { margin: Some(40), ..of(&built_in("block").colony) });
    let options = FindOptions { max_memory: 1 << 20, ..FindOptions::default() };
    let mut finder = Finder::new(&question, &Automaton::default(), &options).unwrap();
    for _ in 0..2 {
        assert!(matches!(finder.next(|_| true), Err(Error::Memory { limit: 0x10_0000 })));
    }
    assert_eq!(finder.outcome(), Outcome::Stopped);
}
