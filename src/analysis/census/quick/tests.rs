use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::analysis::census::stabiliser::{Fate, Stabiliser};
use crate::analysis::input::Search;
use crate::format::codec::hashsoup::SoupSymmetry;
use crate::model::Vectors;
use crate::store::{Colony, Pattern};

fn codes<'a>(shapes: impl Iterator<Item = &'a ObjectShape>) -> Vec<String> {
    let mut codes = Vec::from_iter(shapes.filter_map(|shape| shape.periodic.apgcode.clone()));
    codes.sort();
    codes
}

/// Both censuses under one rule. The quick one learns from the other.
struct Pair(QuickCensus, Stabiliser);

impl Pair {
    fn new(rule: &str, vectors: Vectors) -> Self {
        let rule: TwoStateRule = rule.parse().unwrap();
        let search = Search { generations: Some(2 * soup::MAX_AGE), ..Search::default() };
        Self(
            QuickCensus::new(rule, &Options { vectors, ..Options::default() }),
            Stabiliser::new(&Pattern { rule: rule.into(), ..Pattern::default() }, &search).unwrap(),
        )
    }

    /// Runs as many at once as there is room for, and returns how many the quick census answered.
    fn compare(&mut self, soups: &[Colony]) -> usize {
        let Self(quick, stabiliser) = self;
        let mut waiting = soups.iter().zip(0..);
        let (mut ended, mut answered) = (0, 0);
        loop {
            while quick.has_room()
                && let Some((soup, number)) = waiting.next()
            {
                quick.start(number, soup.cells());
            }
            let Some((number, age)) = quick.next_ended() else { break };
            let soup = &soups[number as usize];
            let ending = stabiliser.run(soup, &|_| true).unwrap();
            if let Some(age) = age {
                assert_eq!(ending.fate, Fate::Settled);
                let expected = codes(ending.objects.iter().map(|object| &*object.shape));
                assert_eq!(codes(quick.objects()), expected);
                assert!(stabiliser.lifespan(soup, &ending, &|_| true).unwrap() <= age);
                answered += 1;
            }
            quick.learn(&ending.objects);
            ended += 1;
        }
        assert_eq!(ended, soups.len());
        answered
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1982),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_finds_the_objects_that_the_full_census_does(
        rule in select(vec!["B3/S23", "B3/S23", "B2-a/S12", "B3/S2-i34q", "B3678/S34678", "B2/S34H", "B0124/S0123"]),
        symmetry in select(SoupSymmetry::ALL),
        vectors in select(Vectors::available()),
        root: u32,
    ) {
        let soups = Vec::from_iter((0..16).map(|index| symmetry.soup(&format!("{root}_{index}"))));
        let mut pair = Pair::new(rule, vectors);
        // Once it has learnt their ships, it must answer for most of the soups that settle early.
        pair.compare(&soups);
        let answered = pair.compare(&soups);
        let is_early = |soup: &&Colony| {
            let ending = pair.1.run(soup, &|_| true).unwrap();
            ending.fate == Fate::Settled && ending.age < 5000
        };
        let early = soups.iter().filter(is_early).count();
        prop_assert!(2 * answered >= early, "{answered} of {early}");
    }

    /// Gliders and blocks far enough apart that the gliders are lifted before they meet anything.
    #[test]
    fn ships_that_were_lifted_still_hit_what_is_in_their_way(
        objects in prop::collection::vec((0..5usize, 12..60i64, -5..5i64), 2..6),
    ) {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let mut cells = Vec::new();
        for (kind, distance, lane) in objects {
            if let Some(&(x, y)) = [(1, 1), (1, -1), (-1, 1), (-1, -1)].get(kind) {
                let corner = Cell::new(lane - 2 * distance, -2 * distance);
                cells.extend(glider.map(|(dx, dy)| ((corner.x + dx) * x, (corner.y + dy) * y)));
            } else {
                cells.extend([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (x + lane, y)));
            }
        }
        let colony: Colony = cells.into_iter().collect();
        let mut pair = Pair::new("B3/S23", Vectors::default());
        let heading = |(x, y)| glider.into_iter().map(|(dx, dy)| (dx * x, dy * y)).collect();
        pair.compare(&[(1, 1), (1, -1), (-1, 1), (-1, -1)].map(heading));
        // It may give up on ships that escape side by side, since it cannot lift those.
        let ending = pair.1.run(&colony, &|_| true).unwrap();
        let ships = ending.objects.iter().filter(|object| object.shape.moves()).count();
        prop_assert!(pair.compare(&[colony]) == 1 || ships > 1);
    }
}

#[test]
fn it_answers_for_two_gliders_that_share_a_tile() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let mut pair = Pair::new("B3/S23", Vectors::default());
    pair.compare(&[glider.into_iter().collect()]);
    for (dx, dy) in [(11, 0), (0, 11), (11, 11), (-11, 11), (6, 0), (0, 6), (6, 2)] {
        let cells = glider.into_iter().flat_map(|(x, y)| [(x, y), (x + dx, y + dy)]);
        assert_eq!(pair.compare(&[cells.collect()]), 1, "{dx}, {dy}");
    }
}

#[test]
fn it_answers_for_nearly_every_soup_of_life() {
    let mut pair = Pair::new("B3/S23", Vectors::default());
    let soups = (0..300).map(|index| SoupSymmetry::C1.soup(&format!("k_{index}")));
    let answered = pair.compare(&Vec::from_iter(soups));
    assert!(answered > 280, "{answered}");
}
