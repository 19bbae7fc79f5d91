//! The finder's still lifes and completions, against brute force and published counts.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use coordlife::search::finder::{
    FindOptions, Finder, Outcome, Question, SearchPart, Stable, StillLifes,
};
use coordlife::{Automaton, Cell, Cells, Colony, Error, Rect, TwoStateRule};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::strategies::{MOORE, config, counting, mapped};

const SCRIBBLE: &str = "o3bo2bo$2bo$6bo$bo2b2o2$o2bo3bo$5bo!";

/// Cells in reading order, as `(y, x)`.
type Shape = Vec<(i64, i64)>;
/// The `a`, `b`, `c` and `d` that take `(y, x)` to `(ay + bx, cy + dx)`.
type Turn = [i64; 4];

fn shape_of(colony: &Colony) -> Shape {
    BTreeSet::from_iter(colony.cells().map(|cell| (cell.y, cell.x))).into_iter().collect()
}

fn colony_of(shape: &[(i64, i64)]) -> Colony {
    shape.iter().map(|&(y, x)| (x, y)).collect()
}

fn square(from: i64, to: i64) -> Shape {
    (from..=to).flat_map(|y| (from..=to).map(move |x| (y, x))).collect()
}

fn subset<T: Copy>(items: &[T], mask: usize) -> Vec<T> {
    (0..items.len()).filter(|index| mask >> index & 1 == 1).map(|index| items[index]).collect()
}

fn at_origin(mut shape: Shape) -> Shape {
    shape.sort_unstable();
    let first = shape[0];
    shape.iter().map(|&(y, x)| (y - first.0, x - first.1)).collect()
}

fn turned(shape: &[(i64, i64)], [a, b, c, d]: Turn) -> Shape {
    shape.iter().map(|&(y, x)| (a * y + b * x, c * y + d * x)).collect()
}

/// What a rule does, found by running it.
struct Oracle {
    /// A cell and its neighbours.
    around: Shape,
    /// For each subset of `around`, whether the centre stays as it is.
    stays: Vec<bool>,
    turns: Vec<Turn>,
}

impl Oracle {
    fn new(text: &str) -> Self {
        let rule: TwoStateRule = text.parse().unwrap();
        let mut around = square(-1, 1);
        around.retain(|&(y, x)| match text.chars().last() {
            _ if text.starts_with("MAP") => true,
            Some('H') => x * y != -1,
            Some('V') => x * y == 0,
            _ => true,
        });
        let stays = |mask| {
            let mut cells = Cells::from(&colony_of(&subset(&around, mask)));
            let before = cells.contains(Cell::default());
            cells.step_under(&rule, None, 0).unwrap();
            cells.contains(Cell::default()) == before
        };
        let stays: Vec<bool> = (0..1 << around.len()).map(stays).collect();
        let is_symmetry = |&turn: &Turn| {
            let place = |cell| around.iter().position(|other| other == cell);
            let places: Option<Vec<_>> = turned(&around, turn).iter().map(place).collect();
            let Some(places) =
                places.filter(|_| (turn[0] * turn[3] - turn[1] * turn[2]).abs() == 1)
            else {
                return false;
            };
            let image = |mask| subset(&places, mask).iter().map(|place| 1 << place).sum::<usize>();
            (0..stays.len()).all(|mask| stays[image(mask)] == stays[mask])
        };
        let turns = (0..81).map(|n| [1, 3, 9, 27].map(|power| n / power % 3 - 1));
        Self { turns: turns.filter(is_symmetry).collect(), around, stays }
    }

    fn is_stable(&self, shape: &[(i64, i64)]) -> bool {
        let stays = |y: i64, x: i64| {
            let is_alive = self.around.iter().map(|(dy, dx)| shape.contains(&(y + dy, x + dx)));
            self.stays[is_alive.rev().fold(0, |mask, bit| 2 * mask + usize::from(bit))]
        };
        self.around.iter().all(|(dy, dx)| shape.iter().all(|(y, x)| stays(y + dy, x + dx)))
    }

    /// Whether `shape` is made of stable parts that do not touch. If `is_cut`, one part will do.
    fn splits(&self, shape: &[(i64, i64)], is_cut: bool) -> bool {
        let all = (1 << shape.len()) - 1;
        let touch = |a: &(i64, i64), b: &(i64, i64)| self.around.contains(&(a.0 - b.0, a.1 - b.1));
        (is_cut && self.is_stable(shape))
            || (1..all).step_by(2).any(|mask| {
                let (part, rest) = (subset(shape, mask), subset(shape, all ^ mask));
                !part.iter().any(|a| rest.iter().any(|b| touch(a, b)))
                    && self.is_stable(&part)
                    && self.splits(&rest, true)
            })
    }

    fn least_form(&self, shape: &[(i64, i64)]) -> Shape {
        self.turns.iter().map(|&turn| at_origin(turned(shape, turn))).min().unwrap()
    }

    /// The least forms of `shapes`, sorted, with any duplicates.
    fn forms<'a>(&self, shapes: impl IntoIterator<Item = &'a Shape>) -> Vec<Shape> {
        let mut forms = Vec::from_iter(shapes.into_iter().map(|shape| self.least_form(shape)));
        forms.sort_unstable();
        forms
    }
}

/// For 1 to 5 cells, every shape whose cells are joined by steps of up to two.
static SHAPES: LazyLock<Vec<BTreeSet<Shape>>> = LazyLock::new(|| {
    let grow = |shapes: &BTreeSet<Shape>| {
        let mut larger = BTreeSet::new();
        for shape in shapes {
            for (dy, dx) in square(-2, 2) {
                let near = shape.iter().map(|(y, x)| (y + dy, x + dx));
                let new = near.filter(|cell| !shape.contains(cell));
                larger.extend(new.map(|cell| at_origin([&shape[..], &[cell]].concat())));
            }
        }
        larger
    };
    let mut sizes = vec![BTreeSet::from([vec![(0, 0)]])];
    for size in 1..5 {
        sizes.push(grow(&sizes[size - 1]));
    }
    sizes
});

/// Rules of every kind, with few enough births that most have small still lifes.
fn calm_rule() -> impl Strategy<Value = String> {
    let kinds = select(vec![MOORE, ("H", 0b110_101_011), ("V", 0b010_101_010)]);
    let totalistic = (any::<[u32; 4]>(), kinds).prop_map(|([a, b, c, d], kind)| {
        counting(a & (b | 0b1000) & !1 & (c | !0b10), d, kind).text
    });
    let letters = |count: u32, letters: &str| {
        let letters = Vec::from_iter(letters.chars());
        subsequence(letters.clone(), 1..letters.len())
            .prop_map(move |chosen| format!("{count}{}", String::from_iter(chosen)))
    };
    let (two, three) = ("aceikn", "aceijknqry");
    let births = (prop::option::of(letters(2, two)), letters(3, three));
    let survivals = (select(vec!["", "0", "1", "1c", "01e"]), letters(2, two), letters(3, three));
    let isotropic = (births, survivals).prop_map(|((b2, b3), (s1, s2, s3))| {
        format!("B{}{b3}/S{s1}{s2}{s3}", b2.unwrap_or_default())
    });
    let map = prop::collection::vec(any::<[u8; 3]>(), 64).prop_map(|bytes| {
        // Bytes 2 and 3 of every 4 are for a live centre.
        let byte = |(index, [a, b, c]): (usize, [u8; 3])| match index {
            0 => a & b & c & 0x7f,
            _ if index & 2 == 0 => a & b & c,
            _ => a | b,
        };
        mapped(&Vec::from_iter(bytes.into_iter().enumerate().map(byte))).text
    });
    prop_oneof![2 => totalistic, 1 => isotropic, 1 => map]
}

fn finder(question: &Question, rule: &str, part: SearchPart) -> Finder {
    let options = FindOptions { threads: Some(1), part, ..FindOptions::default() };
    Finder::new(question, &rule.parse::<Automaton>().unwrap(), &options).unwrap()
}

fn results(mut finder: Finder) -> impl Iterator<Item = Shape> {
    std::iter::from_fn(move || finder.next(|_| true).unwrap()).map(|found| shape_of(&found.colony))
}

fn still_lifes(cells: u32, rule: &str, part: SearchPart) -> Vec<Shape> {
    results(finder(&Question::StillLifes(StillLifes { cells }), rule, part)).collect()
}

fn completer(alive: &Colony, dead: &Colony, rule: &str) -> Finder {
    finder(
        &Question::Stable(Stable { alive: alive.clone(), dead: dead.clone() }),
        rule,
        SearchPart::WHOLE,
    )
}

/// The first completion in Life, which is checked whole.
fn completion(alive: &Colony) -> Option<Colony> {
    let whole = completer(alive, &Colony::default(), "Life").next(|_| true).unwrap()?.colony;
    let mut next = Cells::from(&whole);
    next.step().unwrap();
    assert!(Colony::from(&next) == whole && alive.difference(&whole).is_empty(), "{whole:?}");
    Some(whole)
}

fn drawing(rle: &str) -> Colony {
    crate::pattern(rle).colony
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn still_lifes_are_those_of_brute_force(rule in calm_rule(), size in select(vec![1, 2, 3, 4, 4, 5, 5])) {
        let oracle = Oracle::new(&rule);
        let is_strict = |shape: &&Shape| oracle.is_stable(shape) && !oracle.splits(shape, false);
        let mut expected = oracle.forms(SHAPES[size - 1].iter().filter(is_strict));
        expected.dedup();
        prop_assert_eq!(oracle.forms(&still_lifes(size as u32, &rule, SearchPart::WHOLE)), expected);
    }

    #[test]
    fn completions_in_a_walled_box_are_those_of_brute_force(
        rule in calm_rule(),
        cells in Just(square(0, 3)).prop_shuffle(),
        alive in 2..6usize,
        dead in 0..3usize,
    ) {
        let oracle = Oracle::new(&rule);
        let (alive, others) = cells.split_at(alive);
        let free = &others[dead..];
        let filled = |mask| [alive, &subset(free, mask)].concat();
        let mut lean: Vec<usize> = Vec::new();
        for mask in 0..1 << free.len() {
            if lean.iter().all(|less| less & !mask != 0) && oracle.is_stable(&filled(mask)) {
                lean.push(mask);
            }
        }
        let mut expected = oracle.forms(&Vec::from_iter(lean.into_iter().map(filled)));
        expected.dedup();

        let wall = colony_of(&square(-2, 5)).difference(&colony_of(&[alive, free].concat()));
        let found = Vec::from_iter(results(completer(&colony_of(alive), &wall, &rule)));
        prop_assert!(found.is_sorted_by_key(Vec::len));
        prop_assert_eq!(oracle.forms(&found), expected);
    }
}

#[test]
fn the_counts_of_still_lifes_are_the_published_ones() {
    let counts = |rule, sizes| {
        Vec::from_iter((1..=sizes).map(|cells| still_lifes(cells, rule, SearchPart::WHOLE).len()))
    };
    assert_eq!(counts("B3/S23", 14), [0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121, 240, 619]);
    assert_eq!(counts("B36/S23", 13), [0, 0, 0, 2, 1, 4, 4, 9, 9, 25, 44, 111, 218]);
}

#[test]
fn parts_share_the_still_lifes_with_none_twice() {
    let parts =
        [1, 2, 3].map(|number| still_lifes(16, "Life", SearchPart::new(number, 3).unwrap()));
    assert!(parts.iter().all(|part| part.len() > 300));
    let forms = Oracle::new("B3/S23").forms(parts.iter().flatten());
    assert_eq!((forms.len(), BTreeSet::from_iter(&forms).len()), (3286, 3286));
}

#[test]
fn where_everything_is_stable_the_still_lifes_are_the_polyforms() {
    let count = |rule| still_lifes(6, rule, SearchPart::WHOLE).len();
    assert_eq!(["B/S01234V", "B/S0123456H", "B/S012345678"].map(count), [35, 82, 524]);
}

#[test]
fn islands_that_split_only_into_three_parts_are_not_strict() {
    // These three dots are stable, and so is each alone, but any two give birth between them.
    let dots = shape_of(&drawing("obo2$bo!"));
    let mut table = [0; 64];
    for cells in [0o020, 0o500, 0o402, 0o102] {
        table[cells / 8] |= 0x80 >> (cells % 8);
    }
    let rule = mapped(&table).text;
    let oracle = Oracle::new(&rule);
    let stable = (1..8).filter(|&mask| oracle.is_stable(&subset(&dots, mask)));
    assert!(stable.eq([0b001, 0b010, 0b100, 0b111]));
    assert_eq!(still_lifes(3, &rule, SearchPart::WHOLE), [] as [Shape; 0]);
}

#[test]
fn most_of_a_still_life_is_completed_with_no_more_cells() {
    for whole in still_lifes(12, "Life", SearchPart::WHOLE) {
        assert!(completion(&colony_of(&whole[..8])).unwrap().population() <= 12, "{whole:?}");
    }
}

#[test]
fn completions_come_in_order_of_size() {
    let finder = completer(&drawing("2o$o!"), &Colony::default(), "Life");
    let sizes = Vec::from_iter(results(finder).take(40).map(|shape| shape.len()));
    // The block, the boat, the snake and the carrier. The ship is a boat with a needless cell.
    assert!(sizes.is_sorted() && sizes.starts_with(&[4, 5, 6, 6, 7]), "{sizes:?}");
}

#[test]
fn a_still_life_is_its_only_completion() {
    let tub = drawing("bo$obo$bo!");
    assert!(results(completer(&tub, &Colony::default(), "Life")).eq([shape_of(&tub)]));
}

#[test]
fn an_impossible_drawing_has_none() {
    let far_off = drawing("3o$3o!").translated(500, 500).unwrap().union(&drawing("o!"));
    for (alive, rule) in [(far_off, "Life"), (drawing("o!"), "B1/S23"), (drawing("o!"), "B2/S34H")]
    {
        let mut finder = completer(&alive, &Colony::default(), rule);
        assert_eq!((finder.next(|_| true).unwrap(), finder.outcome()), (None, Outcome::None));
    }
}

#[test]
fn far_apart_spots_each_get_their_fewest_cells() {
    let spot = |x: i64, y: i64| drawing("3o!").translated(x, y).unwrap();
    let far = Rect::PLANE.right - 20;
    let alive = (0..6).fold(spot(far, -far), |all, n| all.union(&spot(20 * n, 7 * n)));
    let one = completion(&spot(0, 0)).unwrap().population();
    assert_eq!(completion(&alive).unwrap().population(), 7 * one);
    let sizes = Vec::from_iter(results(completer(&alive, &Colony::default(), "Life")).take(3));
    assert_eq!(Vec::from_iter(sizes.iter().map(|shape| shape.len() as u128)), [7 * one; 3]);
}

#[test]
fn far_apart_scribbles_are_each_completed_as_if_alone() {
    let one = drawing(SCRIBBLE);
    let two = one.union(&one.translated(41, 5).unwrap());
    assert_eq!(completion(&two).unwrap().population(), 2 * completion(&one).unwrap().population());
}

#[test]
fn one_flaw_in_a_large_still_life_is_mended() {
    let blocks = square(0, 199).into_iter().filter(|(y, x)| y % 4 < 2 && x % 4 < 2);
    let whole = colony_of(&Vec::from_iter(blocks));
    assert_eq!(completion(&whole.with_cell(Cell::new(100, 100), 0)), Some(whole));
}

#[test]
fn pauses_do_not_change_the_completions() {
    let scribble = drawing(SCRIBBLE);
    let start = || completer(&scribble, &Colony::default(), "Life");
    let (mut finder, reports, mut found) = (start(), AtomicU64::new(0), Vec::new());
    while found.len() < 3 {
        match finder.next(|_| reports.fetch_add(1, Relaxed) % 3 != 2) {
            Err(Error::Cancelled) => {}
            next => found.push(shape_of(&next.unwrap().unwrap().colony)),
        }
    }
    assert!(results(start()).take(3).eq(found));
    assert!(scribble.difference(finder.partial().unwrap()).is_empty());
}

#[test]
fn questions_that_cannot_be_asked_are_refused() {
    let stable = |alive, dead| Question::Stable(Stable { alive, dead });
    for (question, message) in [
        (Question::StillLifes(StillLifes { cells: 0 }), "1 to 40 cells"),
        (Question::StillLifes(StillLifes { cells: 41 }), "1 to 40 cells"),
        (stable(Colony::default(), drawing("o!")), "no live cells"),
        (stable(drawing("2o!"), drawing("o!")), "both alive and dead"),
    ] {
        let error = Finder::new(&question, &Automaton::default(), &FindOptions::default()).err();
        assert!(error.unwrap().to_string().contains(message), "{message}");
    }
}
