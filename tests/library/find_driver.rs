//! What every kind of search shares: threads, pauses, parts, limits and the saved place.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use coordlife::report::{Describer, ToJson, gallery};
use coordlife::search::finder::{
    FindOptions, Finder, Found, OscillatorOrShip, Outcome, Parent, Question, SearchPart, Stable,
    StillLifes,
};
use coordlife::{Automaton, Cell, Colony, Error, Rect};

use crate::{built_in, pattern};

fn still_lifes(cells: u32, options: &FindOptions) -> Finder {
    Finder::new(&Question::StillLifes(StillLifes { cells }), &Automaton::default(), options)
        .unwrap()
}

fn on_threads(threads: usize) -> FindOptions {
    FindOptions { threads: Some(threads), ..FindOptions::default() }
}

fn rest(finder: &mut Finder) -> Vec<Found> {
    std::iter::from_fn(|| finder.next(|_| true).unwrap()).collect()
}

fn apgcodes(finder: &Finder) -> BTreeSet<String> {
    let mut describer = Describer::new(finder);
    finder
        .results()
        .iter()
        .map(|found| describer.describe(found).periodic.unwrap().apgcode.unwrap())
        .collect()
}

fn place_of(finder: &Finder) -> String {
    let mut text = Vec::new();
    finder.write_place(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn resume(finder: &mut Finder, place: &str) -> coordlife::Result<bool> {
    finder.resume(&mut place.as_bytes(), &|_| true)
}

/// A place with `edit` made to its lines, and a checksum that fits.
fn forged(place: &str, edit: impl Fn(&str) -> String) -> String {
    let text = edit(&place[..place.rfind("end ").unwrap()]);
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    format!("{text}end {:08x}\n", checksum.sum())
}

#[test]
fn a_finder_can_move_to_another_thread() {
    let mut finder = still_lifes(4, &FindOptions::default());
    assert_eq!(std::thread::spawn(move || rest(&mut finder).len()).join().unwrap(), 2);
}

#[test]
fn any_number_of_threads_gives_each_result_once() {
    for threads in [1, 2, 64] {
        let mut finder = still_lifes(11, &on_threads(threads));
        assert_eq!((finder.outcome(), finder.is_complete()), (Outcome::Stopped, false));
        assert_eq!((rest(&mut finder).len(), apgcodes(&finder).len()), (46, 46));
        assert_eq!(
            (finder.outcome(), finder.is_complete(), finder.covered()),
            (Outcome::Found, true, 1.0)
        );
        assert_eq!(finder.next(|_| false).unwrap(), None);
    }
}

#[test]
fn cancelling_loses_nothing_and_keeps_the_order_of_one_thread() {
    let parents = Parent { margin: Some(1), ..Parent::of(&built_in("block")).unwrap() };
    for question in [Question::StillLifes(StillLifes { cells: 10 }), Question::Parent(parents)] {
        let new =
            |threads| Finder::new(&question, &Automaton::default(), &on_threads(threads)).unwrap();
        let expected = rest(&mut new(1));
        for threads in [1, 2] {
            let mut finder = new(threads);
            assert!(matches!(finder.next(|_| false), Err(Error::Cancelled)));
            let reports = AtomicU64::new(0);
            while !matches!(finder.next(|_| reports.fetch_add(1, Relaxed) % 5 != 4), Ok(None)) {}
            assert_eq!(finder.results().len(), expected.len());
            assert!(threads > 1 || finder.results() == expected);
        }
    }
}

#[test]
fn a_timeout_stops_the_search_and_proves_nothing() {
    let mut finder =
        still_lifes(9, &FindOptions { timeout: Some(Duration::ZERO), ..on_threads(1) });
    assert!(matches!(finder.next(|_| true), Err(Error::Cancelled)));
    assert_eq!((finder.has_timed_out(), finder.outcome()), (true, Outcome::Stopped));
}

#[test]
fn the_parts_together_have_every_result_and_none_is_a_proof() {
    for (cells, expected) in [(11, 46), (3, 0)] {
        let mut all = BTreeSet::new();
        for number in 1..=5 {
            let part = SearchPart::new(number, 5).unwrap();
            let mut finder = still_lifes(cells, &FindOptions { part, ..on_threads(2) });
            rest(&mut finder);
            assert!(
                finder.covered() == 1.0
                    && !finder.is_complete()
                    && finder.outcome() != Outcome::None
            );
            all.extend(apgcodes(&finder));
        }
        assert_eq!(all.len(), expected);
    }
    for text in ["0/2", "3/2", "1/0", "1", "-1/2", "a/b"] {
        assert!(text.parse::<SearchPart>().is_err(), "{text}");
    }
}

#[test]
fn results_that_outgrow_the_memory_are_an_error() {
    let mut finder = still_lifes(14, &FindOptions { max_memory: 400_000, ..on_threads(1) });
    let error = loop {
        if let Err(error) = finder.next(|_| true).map(Option::unwrap) {
            break error.to_string();
        }
    };
    assert!(error.contains("the results fill their half of the memory limit"), "{error}");
    assert!(!finder.results().is_empty() && !finder.is_complete());
}

#[test]
fn a_search_goes_on_from_any_saved_place() {
    let mut first = still_lifes(10, &on_threads(2));
    loop {
        let found = first.next(|_| true).unwrap();
        let mut second = still_lifes(10, &on_threads(1));
        assert!(resume(&mut second, &place_of(&first).replace('\n', "\r\n")).unwrap());
        assert_eq!(second.covered(), first.covered());
        assert!(rest(&mut second).starts_with(first.results()));
        assert_eq!((second.results().len(), apgcodes(&second).len()), (25, 25));
        if found.is_none() {
            break;
        }
    }
}

#[test]
fn another_release_keeps_the_results_but_not_the_tasks() {
    let mut first = still_lifes(8, &on_threads(1));
    rest(&mut first);
    let place = forged(&place_of(&first), |text| text.replace("of release ", "of release 0."));
    let mut second = still_lifes(8, &on_threads(1));
    assert!(!resume(&mut second, &place).unwrap());
    assert_eq!(second.covered(), 0.0);
    assert_eq!(std::iter::from_fn(|| second.next(|_| false).ok()?).count(), 9);
    assert_eq!(rest(&mut second), []);
}

#[test]
fn a_place_that_cannot_be_trusted_is_refused() {
    let mut first = still_lifes(6, &on_threads(1));
    rest(&mut first);
    let place = place_of(&first);
    let forge = |from: &str, to: &str| forged(&place, |text| text.replacen(from, to, 1));
    for (text, cause) in [
        (String::new(), "not the saved place"),
        ("x = 3, y = 1\n3o!".into(), "not the saved place"),
        (place.replace("place 1", "place 2"), "needs a newer coordlife"),
        ("coordlife place 1".into(), "cut short"),
        (place[..place.len() - 20].into(), "checksum"),
        (place.replacen("result", "result 9,9", 1), "checksum"),
        (forge("still-life 6", "still-life 7"), "another search: \"B3/S23 part 1/1 still-life 7\""),
        (forge("1/1", "1/2"), "another search"),
        (forge("B3/", "B36/"), "another search"),
        (forge("finished 0-", "finished 0-99999999"), "line 4: the saved place is damaged"),
        (forge("result", "result 1;2"), "line 5: the saved place is damaged"),
        (forge("result", "result 99999999,0"), "line 5: the saved place is damaged"),
        (forge("result", "result 99,99"), "does not answer"),
    ] {
        let error = resume(&mut still_lifes(6, &on_threads(1)), &text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_question_about_a_pattern_reads_its_marks_and_refuses_a_board_or_a_wall() {
    let drawing = pattern("x = 4, y = 2, rule = LifeHistory\nABCD$.E!");
    let cells = |cells: &[(i64, i64)]| Colony::from_iter(cells.iter().copied());
    let Stable { alive, dead } = Stable::of(&drawing).unwrap();
    assert_eq!((alive, dead), (cells(&[(0, 0), (2, 0), (1, 1)]), cells(&[(3, 0)])));
    let boxed = OscillatorOrShip::of(&drawing, Rect::spanning(Cell::new(2, 0), Cell::new(6, 3)), 2)
        .unwrap();
    assert_eq!((boxed.size, boxed.alive, boxed.dead), ((5, 4), cells(&[(0, 0)]), cells(&[(1, 0)])));
    for (rule, cause) in
        [("B3/S23:T9,9\n2o", "on a board"), ("LifeHistory\nAF", "walls"), ("/2/3\nAB", "3 states")]
    {
        let error = Parent::of(&pattern(&format!("x = 2, y = 1, rule = {rule}!"))).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_rule_with_b0_or_more_states_is_refused() {
    for (rule, cause) in [("B03/S23", "B0"), ("WireWorld", "4 states")] {
        let question = Question::StillLifes(StillLifes { cells: 4 });
        let error = Finder::new(&question, &rule.parse().unwrap(), &on_threads(1)).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn results_are_named_and_can_stand_in_rows() {
    let mut finder = still_lifes(6, &on_threads(1));
    rest(&mut finder);
    let json: serde_json::Value = serde_json::from_str(&finder.to_json()).unwrap();
    let results = json["results"].as_array().unwrap();
    let beehive = results.iter().find(|result| result["apgcode"] == "xs6_696").unwrap();
    assert_eq!((&beehive["name"], &beehive["population"]), (&"beehive".into(), &6.into()));
    assert_eq!((&json["outcome"], &json["complete"]), (&"found".into(), &true.into()));
    let rows = gallery(&finder).unwrap();
    assert_eq!(rows.population(), 5 * 6);
    assert_eq!(crate::after(&rows, 1).colony(), rows.colony);
}
