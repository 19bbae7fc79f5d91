//! The finder's collisions and catalysts, against known counts and against brute force.

use std::collections::{BTreeMap, BTreeSet};

use coordlife::analysis::identify;
use coordlife::search::finder::{Catalyst, Collision, FindOptions, Finder, Found, Question};
use coordlife::{Automaton, Cell, Cells, Colony, Error, Pattern, Result, Symmetry, TwoStateRule};

use crate::{after, built_in, pattern};

/// Rules that have the glider and the block, and in which small reactions end soon.
const RULES: [&str; 3] = ["B3/S23", "B36/S23", "B3-q/S23-k"];

type Shape = Vec<Cell>;

fn finder(question: &Question, rule: &str) -> Result<Finder> {
    let options = FindOptions { threads: Some(1), ..FindOptions::default() };
    Finder::new(question, &rule.parse::<Automaton>()?, &options)
}

fn all(question: &Question, rule: &str) -> Vec<Found> {
    let mut finder = finder(question, rule).unwrap();
    std::iter::from_fn(|| finder.next(|_| true).unwrap()).collect()
}

fn collision(gliders: u32, makes: Option<&str>) -> Question {
    let makes = makes.map(|name| built_in(name).colony);
    Question::Collision(Collision { gliders: Some(gliders), makes, ..Collision::default() })
}

fn next(cells: &Cells, rule: &TwoStateRule) -> Cells {
    let mut next = cells.clone();
    next.step_under(rule, None, 0).unwrap();
    next
}

fn union(a: &Cells, b: &Cells) -> Cells {
    a.iter().chain(b.iter()).collect()
}

fn turned(cells: &Cells, symmetry: Symmetry) -> Shape {
    let mut shape: Shape = cells.iter().map(|cell| symmetry.apply(cell)).collect();
    shape.sort();
    shape.iter().map(|cell| cell.offset(-shape[0].x, -shape[0].y)).collect()
}

/// The same for every place and orientation.
fn shape(cells: &Cells) -> Shape {
    Symmetry::ALL.map(|symmetry| turned(cells, symmetry)).into_iter().min().unwrap()
}

/// The shapes of the results some generations on, of which no two may be the same.
fn shapes(results: &[Found], generations: u32, rule: &TwoStateRule) -> BTreeSet<Shape> {
    let later =
        |found: &Found| (0..generations).fold((&found.colony).into(), |it, _| next(&it, rule));
    let shapes: BTreeSet<Shape> = results.iter().map(|found| shape(&later(found))).collect();
    assert_eq!(shapes.len(), results.len());
    shapes
}

fn history(start: Cells, generations: usize, rule: &TwoStateRule) -> Vec<Cells> {
    std::iter::successors(Some(start), |cells| Some(next(cells, rule)))
        .take(generations + 1)
        .collect()
}

/// Whether `a` and `b` step otherwise together than they do apart.
fn touch(a: &Cells, b: &Cells, rule: &TwoStateRule) -> bool {
    let is_near =
        a.bounds().zip(b.bounds()).is_some_and(|(a, b)| a.grown(2).intersection(b).is_some());
    is_near && next(&union(a, b), rule) != union(&next(a, rule), &next(b, rule))
}

#[test]
fn two_gliders_collide_in_71_ways() {
    let found = all(&collision(2, None), "Life");
    let mut left = BTreeMap::new();
    for found in &found {
        let leaves = found.leaves.clone().unwrap();
        assert_eq!(after(&found.colony.clone().into(), found.generation).colony(), leaves);
        *left.entry(leaves.population()).or_insert(0) += 1;
    }
    assert_eq!((found.len(), left[&0], left[&3]), (71, 28, 3));
    assert_eq!(all(&collision(2, Some("block")), "Life").len(), 6);
    assert_eq!(all(&collision(2, Some("pond")), "Life").len(), 2);
    assert_eq!(all(&collision(2, Some("tub")), "Life"), []);
}

#[test]
fn the_pairs_are_those_that_brute_force_finds() {
    for name in RULES {
        let rule: TwoStateRule = name.parse().unwrap();
        let glider = Cells::from(&built_in("glider").colony);
        let flight = |start| history(start, 48, &rule);
        let first = flight(glider.clone());
        let mut expected = BTreeSet::new();
        // Two orientations and two phases give the four phases of each direction.
        for (symmetry, phase) in Symmetry::ALL.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let second = flight(first[phase].iter().map(|cell| symmetry.apply(cell)).collect());
            let (a, b) =
                (first[44].bounds().unwrap().centre(), second[44].bounds().unwrap().centre());
            for (dx, dy) in (-6..=6).flat_map(|dx| (-6..=6).map(move |dy| (dx, dy))) {
                let second =
                    |time: usize| second[time].translated(a.x - b.x + dx, a.y - b.y + dy).unwrap();
                let touches = |&time: &usize| touch(&first[time], &second(time), &rule);
                if let Some(time) = (0..48).find(touches).filter(|&time| time >= 40) {
                    expected.insert(shape(&union(&first[time], &second(time))));
                }
            }
        }
        assert_eq!(shapes(&all(&collision(2, None), name), 12, &rule), expected, "{name}");
    }
}

#[test]
fn three_gliders_make_a_tub_and_an_lwss() {
    for (name, code) in [("tub", "xs4_252"), ("LWSS", "xq4_6frc")] {
        let found =
            finder(&collision(3, Some(name)), "Life").unwrap().next(|_| true).unwrap().unwrap();
        assert_eq!(found.colony.population(), 15);
        let made = Pattern::from(after(&found.colony.into(), 600).colony());
        let identity = identify(&made, &Default::default(), |_| true).unwrap();
        assert!(format!("{identity:?}").contains(code), "{identity:?}");
    }
}

#[test]
fn a_search_that_is_often_paused_finds_the_same() {
    let question = Question::Catalyst(Catalyst {
        reaction: built_in("glider").colony,
        generations: Some(8),
        ..Catalyst::default()
    });
    for question in [question, collision(2, Some("blinker"))] {
        let mut finder = finder(&question, "Life").unwrap();
        let calls = std::sync::atomic::AtomicU64::new(0);
        let progress = |_| calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 3 != 2;
        let mut found = Vec::new();
        loop {
            match finder.next(progress) {
                Ok(Some(next)) => found.push(next),
                Ok(None) => break,
                Err(error) => assert!(matches!(error, Error::Cancelled)),
            }
        }
        assert!(!found.is_empty());
        assert_eq!(found, all(&question, "Life"));
    }
}

#[test]
fn an_eater_eats_a_glider() {
    let (reaction, eater) = (built_in("glider").colony, built_in("Eater 1").colony);
    let far = reaction.translated(1 << 40, -7).unwrap();
    let question = Catalyst {
        reaction: far.clone(),
        with: vec![eater],
        generations: Some(20),
        survives_for: None,
    };
    let found = all(&Question::Catalyst(question), "Life");
    assert!(found.iter().any(|found| found.leaves == Some(Colony::default())));
    for found in found {
        let eater = found.colony.difference(&far);
        assert_eq!((found.colony.population(), eater.population()), (12, 7));
        let end = after(&found.colony.into(), found.generation).colony();
        assert_eq!(end, found.leaves.unwrap().union(&eater));
    }
}

/// Whether `catalyst` is touched by `reaction`, and is then whole for eight generations.
fn survives(reaction: &[Cells], catalyst: &Cells, rule: &TwoStateRule) -> bool {
    let ring = |cell: Cell| (0..9).map(move |at| cell.offset(at % 3 - 1, at / 3 - 1));
    let around: Cells = catalyst.iter().flat_map(ring).collect();
    let is_whole =
        |cells: &Cells| around.iter().all(|it| cells.contains(it) == catalyst.contains(it));
    let contact = reaction.iter().find(|cells| touch(cells, catalyst, rule));
    let Some(contact) = contact.filter(|_| !reaction[0].iter().any(|it| around.contains(it)))
    else {
        return false;
    };
    let (mut cells, mut whole_for, mut broken_for) = (union(contact, catalyst), 0, 0);
    while whole_for < 8 && broken_for <= 64 {
        cells = next(&cells, rule);
        (whole_for, broken_for) =
            if is_whole(&cells) { (whole_for + 1, 0) } else { (0, broken_for + 1) };
    }
    whole_for == 8
}

#[test]
fn the_catalysts_are_those_that_brute_force_finds() {
    let cases = [("b2o$2o$bo!", "Eater 1"), ("3o$obo$obo!", "block"), ("o$obo$3o$2bo!", "boat")];
    for (name, (reaction, catalyst)) in RULES.into_iter().zip(cases) {
        let rule: TwoStateRule = name.parse().unwrap();
        let (reaction, catalyst) = (pattern(reaction).colony, built_in(catalyst).colony);
        let alone = history((&reaction).into(), 6, &rule);
        let mut expected = BTreeSet::new();
        for orientation in BTreeSet::from(Symmetry::ALL.map(|it| turned(&(&catalyst).into(), it))) {
            for (dx, dy) in (-14..=14).flat_map(|dx| (-14..=14).map(move |dy| (dx, dy))) {
                let placed = orientation.iter().map(|cell| cell.offset(dx, dy)).collect();
                if survives(&alone, &placed, &rule) {
                    expected.insert(shape(&union(&alone[0], &placed)));
                }
            }
        }
        let with = vec![catalyst];
        let question = Catalyst { reaction, with, generations: Some(6), survives_for: Some(8) };
        assert!(!expected.is_empty(), "{name}");
        assert_eq!(shapes(&all(&Question::Catalyst(question), name), 0, &rule), expected, "{name}");
    }
}

#[test]
fn a_question_that_cannot_be_asked_is_refused() {
    let refusal = |question: Question, rule| finder(&question, rule).err().unwrap().to_string();
    assert!(refusal(collision(4, None), "Life").contains("2 or 3 gliders"));
    assert!(refusal(collision(2, None), "B2/S").contains("does not fly"));
    let catalyst = |reaction: &str, with: &[&str], generations| {
        let with = with.iter().map(|text| pattern(text).colony).collect();
        Question::Catalyst(Catalyst {
            reaction: pattern(reaction).colony,
            with,
            generations,
            survives_for: None,
        })
    };
    assert!(refusal(catalyst("3o!", &["3o!"], None), "Life").contains("must be a still life"));
    assert!(refusal(catalyst("3o!", &[], None), "B2/S").contains("usual catalysts"));
    assert!(refusal(catalyst("x = 0, y = 0\n!", &[], None), "Life").contains("no cells"));
    assert!(refusal(catalyst("o9999bo!", &[], None), "Life").contains("must fit"));
    assert!(refusal(catalyst("3o!", &[], Some(5000)), "Life").contains("within 1000"));
    assert!(refusal(catalyst("500o!", &[], None), "Life").contains("passes the limit"));
}
