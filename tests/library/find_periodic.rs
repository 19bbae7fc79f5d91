//! The finder's oscillators and spaceships, against brute force, the plain search and known objects.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use coordlife::search::finder::{
    BoxSymmetry, FindOptions, Finder, OscillatorOrShip, Question, SearchPart,
};
use coordlife::{Automaton, Cell, Colony, Error};
use proptest::prelude::*;
use proptest::sample::select;

use crate::strategies::{MOORE, Spelt, config, counting, life, mapped};

type Shape = BTreeSet<(i64, i64)>;

fn ask(size: (u32, u32), period: u32, shift: (i32, i32), symmetry: &str) -> OscillatorOrShip {
    OscillatorOrShip {
        size,
        period,
        shift,
        symmetry: symmetry.parse().unwrap(),
        ..OscillatorOrShip::default()
    }
}

fn finder_with(
    question: &OscillatorOrShip,
    rule: &str,
    options: FindOptions,
) -> Result<Finder, Error> {
    let rule: Automaton = rule.parse().unwrap();
    Finder::new(&Question::OscillatorOrShip(question.clone()), &rule, &options)
}

fn finder(question: &OscillatorOrShip, rule: &str) -> Result<Finder, Error> {
    finder_with(question, rule, FindOptions { threads: Some(1), ..FindOptions::default() })
}

fn results(mut finder: Finder) -> impl Iterator<Item = Shape> {
    let found = std::iter::from_fn(move || finder.next(|_| true).unwrap());
    found.map(|found| found.colony.cells().map(|cell| (cell.x, cell.y)).collect())
}

fn colony(cells: &[(i64, i64)]) -> Colony {
    cells.iter().copied().collect()
}

fn bit(dx: i64, dy: i64) -> usize {
    1 << (4 - dx - 3 * dy)
}

fn block() -> impl Iterator<Item = (i64, i64)> + Clone {
    (0..9).map(|index| (index % 3 - 1, index / 3 - 1))
}

fn step(shape: &Shape, rule: &Spelt) -> Shape {
    let mut seen = std::collections::BTreeMap::new();
    for (&(x, y), (dx, dy)) in shape.iter().flat_map(|cell| block().map(move |d| (cell, d))) {
        *seen.entry((x - dx, y - dy)).or_insert(0) |= bit(dx, dy);
    }
    seen.into_iter().filter(|&(_, cells)| rule.table[cells]).map(|(cell, _)| cell).collect()
}

fn moved(shape: &Shape, (dx, dy): (i64, i64)) -> Shape {
    shape.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn at_origin(shape: &Shape) -> Shape {
    shape.first().map_or_else(Shape::new, |&(x, y)| moved(shape, (-x, -y)))
}

fn phases<'a>(shape: &Shape, rule: &'a Spelt) -> impl Iterator<Item = Shape> + use<'a> {
    std::iter::successors(Some(shape.clone()), |shape| Some(step(shape, rule)))
}

/// The images of a cell under the mirrors and turns that generate the question's symmetry.
fn images(question: &OscillatorOrShip, (x, y): (i64, i64)) -> Vec<(i64, i64)> {
    let (right, bottom) = (i64::from(question.size.0) - 1, i64::from(question.size.1) - 1);
    let (across, down) = ((right - x, y), (x, bottom - y));
    match question.symmetry.name() {
        "C1" => vec![],
        "C2" => vec![(right - x, bottom - y)],
        "C4" => vec![(y, right - x)],
        "D2|" => vec![across],
        "D2-" => vec![down],
        "D2\\" => vec![(y, x)],
        "D2/" => vec![(bottom - y, right - x)],
        "D4+" => vec![across, down],
        "D4X" => vec![(y, x), (bottom - y, right - x)],
        _ => vec![across, (y, x)],
    }
}

/// The definition of an answer.
fn answers(question: &OscillatorOrShip, rule: &Spelt, shape: &Shape) -> bool {
    let (width, height) = (i64::from(question.size.0), i64::from(question.size.1));
    let fits = |phase: &Shape| {
        phase.iter().all(|&(x, y)| {
            let is_symmetric = images(question, (x, y)).iter().all(|image| phase.contains(image));
            (0..width).contains(&x) && (0..height).contains(&y) && is_symmetric
        })
    };
    let mut run = phases(shape, rule);
    let is_new =
        |generation, phase: &Shape| generation == 0 || at_origin(phase) != at_origin(shape);
    !shape.is_empty()
        && question.alive.cells().all(|Cell { x, y }| shape.contains(&(x, y)))
        && !question.dead.cells().any(|Cell { x, y }| shape.contains(&(x, y)))
        && (0..question.period).zip(&mut run).all(|(t, phase)| fits(&phase) && is_new(t, &phase))
        && run.next() == Some(moved(shape, (question.shift.0.into(), question.shift.1.into())))
}

/// The matrices that map the rule's neighbourhood onto itself, and keep its table.
fn symmetries(rule: &Spelt) -> Vec<[i64; 4]> {
    let is_hexagonal = rule.text.ends_with('H') && !rule.text.starts_with("MAP");
    let near: Vec<_> = block().filter(|&(x, y)| !is_hexagonal || x * y >= 0).collect();
    let keeps = |&[a, b, c, d]: &[i64; 4]| {
        let turn = |&(x, y): &(i64, i64)| (a * x + b * y, c * x + d * y);
        let image = |cells: usize| -> usize {
            let alive = near.iter().filter(|&&(x, y)| cells & bit(x, y) != 0);
            alive.map(turn).map(|(x, y)| bit(x, y)).sum()
        };
        near.iter().map(turn).collect::<Shape>() == near.iter().copied().collect()
            && (0..512).all(|cells| rule.table[image(cells)] == rule.table[cells])
    };
    block().flat_map(|(a, b)| block().map(move |(c, d)| [a, b, c, d])).filter(keeps).collect()
}

/// For each shape, a form that is the same in every place, phase and symmetry. They are sorted.
fn forms(shapes: impl Iterator<Item = Shape>, period: u32, rule: &Spelt) -> Vec<Shape> {
    let symmetries = symmetries(rule);
    let least_turn = |phase: Shape| {
        let turned = |[a, b, c, d]: &[i64; 4]| {
            at_origin(&phase.iter().map(|(x, y)| (a * x + b * y, c * x + d * y)).collect())
        };
        symmetries.iter().map(turned).min().unwrap()
    };
    let form = |shape| phases(&shape, rule).take(period as usize).map(least_turn).min().unwrap();
    let mut forms: Vec<Shape> = shapes.map(form).collect();
    forms.sort();
    forms
}

/// The forms of all that the finder gives, each of which must be an answer.
fn all(question: &OscillatorOrShip, rule: &Spelt) -> Vec<Shape> {
    let check = |shape: &Shape| assert!(answers(question, rule, shape), "{shape:?}");
    forms(results(finder(question, &rule.text).unwrap()).inspect(check), question.period, rule)
}

/// The same for a ship, by the search that goes a cell at a time. Fixing a cell selects that search.
fn all_by_cells(question: &OscillatorOrShip, rule: &Spelt) -> Vec<Shape> {
    let corner = colony(&[(0, 0)]);
    let mut forms = all(&OscillatorOrShip { alive: corner.clone(), ..question.clone() }, rule);
    forms.extend(all(&OscillatorOrShip { dead: corner, ..question.clone() }, rule));
    forms.sort();
    forms.dedup();
    forms
}

/// A rule in which two neighbourhoods agree if `class` gives them the same number. Small patterns
/// often repeat in it, since no cell is born from a single neighbour.
fn classed(lives: &[bool], class: impl Fn(usize) -> usize) -> Spelt {
    let lives = |cells: usize| (cells.count_ones() > 1 || cells == 16) && lives[class(cells)];
    let byte = |byte: usize| (0..8).map(|i| u8::from(lives(8 * byte + i)) << (7 - i)).sum();
    mapped(&(0..64).map(byte).collect::<Vec<u8>>())
}

/// Rules without B0: totalistic on each grid, isotropic, with one mirror, and with no symmetry.
fn rule() -> impl Strategy<Value = Spelt> {
    let turned = |cells: usize, turn: fn(i64, i64) -> usize| -> usize {
        block().filter(|&(x, y)| cells & bit(x, y) != 0).map(|(x, y)| turn(x, y)).sum()
    };
    let mirror = move |cells| turned(cells, |x, y| bit(-x, y));
    let isotropic = move |cells: usize| {
        let turns =
            std::iter::successors(Some(cells), |&cells| Some(turned(cells, |x, y| bit(y, -x))));
        turns.take(4).map(|cells| cells.min(mirror(cells))).min().unwrap()
    };
    let table = || prop::collection::vec(prop::bool::weighted(0.35), 512);
    let grid = select(vec![MOORE, ("H", 0b110_101_011), ("V", 0b010_101_010)]);
    prop_oneof![
        2 => (0..512u32, 0..512u32, grid).prop_map(|(b, s, grid)| counting(b & !3, s, grid)),
        4 => table().prop_map(move |lives| classed(&lives, isotropic)),
        1 => table().prop_map(move |lives| classed(&lives, |cells| cells.min(mirror(cells)))),
        1 => table().prop_map(|lives| classed(&lives, |cells| cells)),
    ]
}

/// The question that the end of a seed's run answers, if the run ends in a cycle, with that answer.
fn question_for(
    seed: Shape,
    symmetry: BoxSymmetry,
    rule: &Spelt,
) -> Option<(OscillatorOrShip, Shape)> {
    let is_small = |phase: &Shape| (1..=20).contains(&phase.len());
    let mut run: Vec<Shape> = Vec::new();
    let (start, last) = phases(&seed, rule).take(16).take_while(is_small).find_map(|phase| {
        let start = run.iter().position(|earlier| at_origin(earlier) == at_origin(&phase));
        run.extend(start.is_none().then(|| phase.clone()));
        Some((start?, phase))
    })?;
    let cycle = &run[start..];
    let bounds = cycle.iter().flatten().copied().collect::<Colony>().bounds()?;
    let (from, to) = (cycle[0].first()?, last.first()?);
    let question = OscillatorOrShip {
        size: (bounds.width() as u32, bounds.height() as u32),
        period: cycle.len() as u32,
        shift: ((to.0 - from.0) as i32, (to.1 - from.1) as i32),
        symmetry,
        ..OscillatorOrShip::default()
    };
    let answer = moved(&cycle[0], (-bounds.left, -bounds.top));
    let can_be_asked = || finder(&question, &rule.text).is_ok();
    (answers(&question, rule, &answer) && can_be_asked()).then_some((question, answer))
}

/// A rule, and questions that small patterns in it are known to answer. Ships come first.
fn answered_questions() -> impl Strategy<Value = (Spelt, Vec<(OscillatorOrShip, Shape)>)> {
    let cells = prop::collection::vec((0..4i64, 0..4i64), 1..5);
    let symmetry = prop_oneof![Just(BoxSymmetry::C1), select(&BoxSymmetry::ALL[..])];
    let seeds = prop::collection::vec((cells, 4..6u32, symmetry), 24);
    (rule(), seeds).prop_map(|(rule, seeds)| {
        let grow = |(mut cells, side, symmetry): (Vec<_>, u32, BoxSymmetry)| {
            let square = ask((side, side), 1, (0, 0), symmetry.name());
            for _ in 0..4 {
                let more: Shape = cells.iter().flat_map(|&cell| images(&square, cell)).collect();
                cells.extend(more);
            }
            question_for(cells.into_iter().collect(), symmetry, &rule)
        };
        let mut questions: Vec<_> = seeds.into_iter().filter_map(grow).collect();
        questions.sort_by_key(|(question, _)| (question.shift == (0, 0), !question.period));
        questions.dedup_by_key(|(q, _)| (q.size, q.period, q.shift, q.symmetry));
        (rule, questions)
    })
}

/// The same question with some cells of `answer` fixed, as they are in it.
fn with_fixed_cells(
    question: &OscillatorOrShip,
    answer: &Shape,
    picks: &[(i64, i64)],
) -> OscillatorOrShip {
    let (width, height) = (i64::from(question.size.0), i64::from(question.size.1));
    let cells = picks.iter().map(|(x, y)| (x % width, y % height));
    let (alive, dead): (Vec<_>, Vec<_>) = cells.partition(|cell| answer.contains(cell));
    OscillatorOrShip { alive: colony(&alive), dead: colony(&dead), ..question.clone() }
}

fn picks() -> impl Strategy<Value = Vec<(i64, i64)>> {
    prop_oneof![3 => Just(vec![]), 1 => prop::collection::vec((0..12i64, 0..12i64), 1..4)]
}

/// The cells of the box that can be chosen freely in one generation, roughly.
fn freedom(question: &OscillatorOrShip) -> u32 {
    question.size.0 * question.size.1 / (1 + images(question, (0, 0)).len() as u32)
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn both_searches_equal_brute_force((rule, questions) in answered_questions(), picks in picks()) {
        let is_tiny = |(question, _): &&(OscillatorOrShip, Shape)| {
            question.size.0 * question.size.1 <= 9 && question.period <= 4
        };
        for (question, answer) in questions.iter().filter(is_tiny).take(2) {
            let question = with_fixed_cells(question, answer, &picks);
            let (width, area) = (i64::from(question.size.0), question.size.0 * question.size.1);
            let shape = |bits: u32| -> Shape {
                let alive = (0..i64::from(area)).filter(|index| bits >> index & 1 == 1);
                alive.map(|index| (index % width, index / width)).collect()
            };
            let found = (0..1 << area).map(shape).filter(|shape| answers(&question, &rule, shape));
            let mut expected = forms(found, question.period, &rule);
            expected.dedup();
            prop_assert_eq!(&all(&question, &rule), &expected, "{:?}", question);
            prop_assert_eq!(all(&OscillatorOrShip { plain: true, ..question }, &rule), expected);
        }
    }

    #[test]
    fn the_fast_searches_equal_the_plain_one(
        (rule, questions) in answered_questions(),
        picks in picks(),
        more in (0..2u32, 0..2u32),
        repeats in 1..3u8,
    ) {
        let widened = questions.iter().map(|(question, answer)| {
            // Twice the period and the shift asks for something that this answer only seems to be.
            let mut question = with_fixed_cells(question, answer, &picks);
            question.period *= u32::from(repeats);
            question.shift = (question.shift.0 * i32::from(repeats), question.shift.1 * i32::from(repeats));
            if question.symmetry == BoxSymmetry::C1 {
                question.size = (question.size.0 + more.0, question.size.1 + more.1);
            }
            question
        });
        let is_small = |q: &OscillatorOrShip| freedom(q) <= 16 && q.size.0 * q.period <= 12 && freedom(q) * q.period <= 48;
        for question in widened.filter(is_small).take(2) {
            let plain = OscillatorOrShip { plain: true, ..question.clone() };
            prop_assert_eq!(all(&question, &rule), all(&plain, &rule), "{:?}", question);
        }
    }

    #[test]
    fn rows_and_cells_find_the_same_ships((rule, questions) in answered_questions()) {
        let is_modest = |(q, _): &&(OscillatorOrShip, Shape)| q.shift != (0, 0) && freedom(q) * q.period <= 120;
        for (question, answer) in questions.iter().filter(is_modest).take(2) {
            let by_rows = all(question, &rule);
            let known = forms([answer.clone()].into_iter(), question.period, &rule);
            prop_assert!(by_rows.contains(&known[0]), "{:?}", question);
            prop_assert_eq!(by_rows, all_by_cells(question, &rule), "{:?}", question);
        }
    }
}

#[test]
fn famous_objects_are_found_in_the_smallest_boxes_that_hold_them() {
    for (question, population) in [
        (ask((4, 4), 4, (1, 1), "C1"), 5),
        (ask((4, 4), 4, (-1, 1), "C1"), 5),
        (ask((16, 5), 3, (0, 1), "C1"), 25),
        (ask((3, 3), 2, (0, 0), "D4+"), 3),
        (ask((8, 8), 5, (0, 0), "D8"), 16),
    ] {
        let first = results(finder(&question, "Life").unwrap()).next().unwrap();
        assert!(answers(&question, &life(), &first));
        let least = phases(&first, &life()).take(5).map(|phase| phase.len()).min();
        assert_eq!(least, Some(population), "{question:?}");
    }
    for question in [
        ask((3, 3), 4, (1, 1), "C1"),
        ask((15, 5), 3, (0, 1), "C1"),
        ask((11, 14), 5, (0, 2), "D2|"),
        ask((6, 6), 3, (0, 0), "C1"),
    ] {
        assert_eq!(results(finder(&question, "Life").unwrap()).count(), 0, "{question:?}");
    }
}

#[test]
fn a_small_answer_in_a_huge_box_is_found_at_once() {
    for question in [ask((100, 100), 4, (0, -2), "C1"), ask((101, 101), 2, (0, 0), "C2")] {
        let first = results(finder(&question, "Life").unwrap()).next().unwrap();
        assert!(answers(&question, &life(), &first));
    }
}

#[test]
fn a_wide_mirrored_box_is_swept_from_its_side() {
    let seeds = || counting(0b100, 0, MOORE);
    for (question, rule) in [
        (ask((21, 2), 1, (0, 1), "D2|"), seeds()),
        (ask((3, 22), 1, (-1, 0), "D2-"), seeds()),
        (ask((35, 5), 3, (0, 1), "D2|"), life()),
    ] {
        let by_rows = all(&question, &rule);
        assert!(!by_rows.is_empty(), "{question:?}");
        assert_eq!(by_rows, all_by_cells(&question, &rule));
    }
}

#[test]
fn a_wick_that_never_ends_is_not_followed_down_every_branch() {
    // Without the table of dead ends, the work would grow exponentially with the height.
    assert_eq!(results(finder(&ask((7, 100), 2, (0, 1), "C1"), "B25/S478").unwrap()).count(), 0);
}

#[test]
fn parts_threads_and_pauses_change_no_result() {
    for question in [ask((7, 8), 4, (0, 2), "C1"), ask((12, 12), 3, (0, 0), "D8")] {
        let whole = all(&question, &life());
        assert!(whole.len() > 1);

        let part = |number| {
            let options =
                FindOptions { part: SearchPart::new(number, 3).unwrap(), ..FindOptions::default() };
            results(finder_with(&question, "Life", options).unwrap())
        };
        let mut parts = forms((1..=3).flat_map(part), question.period, &life());
        parts.dedup();
        assert_eq!(parts, whole);

        let (mut finder, calls) = (finder(&question, "Life").unwrap(), AtomicU64::new(0));
        let mut count = 0;
        loop {
            match finder.next(|_| calls.fetch_add(1, Relaxed) % 3 != 2) {
                Ok(Some(_)) => count += 1,
                Ok(None) => break,
                Err(error) => assert!(matches!(error, Error::Cancelled)),
            }
        }
        assert_eq!(count, whole.len());
    }
}

#[test]
fn a_search_that_finds_nothing_shows_its_best_partial_result() {
    for question in [ask((11, 14), 5, (0, 2), "D2|"), ask((6, 6), 3, (0, 0), "C1")] {
        let mut finder = finder(&question, "Life").unwrap();
        assert_eq!(finder.next(|_| true).unwrap(), None);
        let bounds = finder.partial().and_then(Colony::bounds).unwrap();
        assert!(bounds.left >= 0 && bounds.right < question.size.0.into(), "{bounds:?}");
        assert!(bounds.top >= 0 && bounds.bottom < question.size.1.into(), "{bounds:?}");
    }
}

#[test]
fn a_search_too_large_for_the_memory_limit_is_refused() {
    let question = OscillatorOrShip { dead: colony(&[(0, 0)]), ..ask((200, 200), 5, (0, 0), "C1") };
    let options = FindOptions { max_memory: 1 << 20, ..FindOptions::default() };
    let next = finder_with(&question, "Life", options).unwrap().next(|_| true);
    assert!(matches!(next, Err(Error::Memory { .. })));
}

#[test]
fn a_question_that_cannot_be_asked_is_refused_with_its_reason() {
    let fixing = |alive, dead| OscillatorOrShip {
        alive: colony(&[alive]),
        dead: colony(&[dead]),
        ..ask((5, 5), 2, (0, 0), "D2|")
    };
    for (question, reason) in [
        (ask((0, 5), 2, (0, 0), "C1"), "holds no cells"),
        (ask((5, 5), 0, (0, 0), "C1"), "at least 1"),
        (ask((u32::MAX, u32::MAX), u32::MAX, (0, 0), "C1"), "up to 250,000"),
        (ask((5, 5), 2, (0, 3), "C1"), "too fast"),
        (ask((5, 5), 2, (i32::MIN, 0), "C1"), "too fast"),
        (ask((5, 6), 2, (0, 0), "C4"), "needs a square box"),
        (ask((5, 5), 4, (2, 0), "D2|"), "use C1 or D2-"),
        (ask((5, 5), 4, (1, -1), "C2"), "use C1 or D2/"),
        (fixing((5, 0), (1, 1)), "must be alive is outside"),
        (fixing((0, 0), (1, -1)), "must be dead is outside"),
        (fixing((1, 1), (1, 1)), "both alive and dead"),
        (fixing((1, 1), (3, 1)), "makes them equal"),
    ] {
        let error = finder(&question, "Life").err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_symmetry_parses_from_both_its_names_in_any_case() {
    for symmetry in BoxSymmetry::ALL {
        assert!(symmetry.plain_name().chars().all(|symbol| symbol.is_ascii_alphanumeric()));
        for name in [symmetry.to_string(), symmetry.plain_name().to_lowercase()] {
            assert_eq!(name.parse::<BoxSymmetry>().unwrap(), symmetry);
        }
    }
    let error = "D2\x1b".parse::<BoxSymmetry>().unwrap_err().to_string();
    assert!(error.contains("D2| (D2v)") && !error.contains('\x1b'), "{error}");
}
