//! Tiles with many ships against the hashed set.

use proptest::prelude::*;
use proptest::sample::select;

use crate::engine::coords::Coords;
use crate::engine::testing::run_between;
use crate::engine::tiles::Sparse;
use crate::engine::{Halt, Run, Setup, Statistics, Stepper};
use crate::model::{Options, Symmetry, TwoStateRule};
use crate::store::{Colony, Pattern};

const GLIDER: &str = "bo$2bo$3o!";
const LWSS: &str = "bo2bo$o$o3bo$4o!";
/// The loafer, of period 7.
const LOAFER: &str = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!";
const BLOCK: &str = "2o$2o!";
const PULSAR_SEED: &str = "5o$o3bo!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
/// A ship of period 5 in tlife.
const T_SHIP: &str = "3o$bo!";

fn cells_of(rle: &str) -> Colony {
    rle.parse::<Pattern>().unwrap().colony
}

fn setup_of(rule: &str) -> Setup {
    Setup::new(rule.parse::<TwoStateRule>().unwrap().into(), None, &Options::default())
}

fn scattered<'a>(things: impl IntoIterator<Item = (&'a str, Symmetry, i64, i64)>) -> Colony {
    let placed = |(rle, symmetry, x, y): (&str, Symmetry, i64, i64)| {
        Vec::from_iter(cells_of(rle).cells().map(|cell| symmetry.apply(cell).offset(x, y)))
    };
    things.into_iter().flat_map(placed).collect()
}

/// The guessed nanoseconds of a run from generation 0.
fn cost_of(tiles: &mut Sparse, generations: u64) -> u64 {
    let mut nanos = 0;
    run_between(0, generations, |run| {
        tiles.advance(run)?;
        nanos = run.headway().nanos;
        Ok(())
    });
    nanos
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

    /// Enough ships for a fleet, which are recalled by collisions, debris, methuselahs and edits.
    #[test]
    fn a_fleet_agrees_with_the_hashed_set(
        rule in select(&["B3/S23", "B3/S23", "B3/S2-i34q"][..]),
        things in prop::collection::vec((0..100usize, select(&Symmetry::ALL[..]), 0..3000i64, 0..3000i64), 60..220),
        squeeze in 1..4i64,
        runs in prop::collection::vec((prop_oneof![1..9u64, 100..900u64], any::<prop::sample::Index>()), 2..5),
    ) {
        let kind = |dice: usize| match dice {
            0 => R_PENTOMINO,
            1..3 => PULSAR_SEED,
            3..8 => BLOCK,
            8..20 => LWSS,
            20..35 => if rule == "B3/S23" { LOAFER } else { T_SHIP },
            _ => GLIDER,
        };
        let colony = scattered(things.into_iter().map(|(dice, turn, x, y)| (kind(dice), turn, x / squeeze - 900, y - 2000)));
        let setup = setup_of(rule);
        let mut tiles = Sparse::load(&colony, &setup, usize::MAX).unwrap();
        let mut coords = Coords::load(&colony, &setup, usize::MAX).unwrap();
        let mut now = 0;
        for (generations, victim) in runs {
            run_between(now, now + generations, |run| tiles.advance(run));
            run_between(now, now + generations, |run| coords.advance(run));
            now += generations;
            let wanted = coords.snapshot();
            prop_assert_eq!(&tiles.snapshot(), &wanted);
            prop_assert_eq!((tiles.population(), tiles.bounds()), (wanted.population(), wanted.bounds()));
            let cell = wanted.cells().nth(victim.index(wanted.population() as usize)).unwrap();
            for (cell, alive) in [(cell, false), (cell.offset(3, 1), true)] {
                tiles.set(cell, alive).unwrap();
                coords.set(cell, alive).unwrap();
            }
        }
    }
}

/// Gliders that go one way, on lanes of their own.
fn squadron(count: i64) -> Colony {
    scattered((0..count).map(|i| (GLIDER, Symmetry::Identity, i * 50, i * i % 97 * 5000 - i * 50)))
}

#[test]
fn ships_that_only_fly_cost_nothing_a_generation() {
    let far = 1 << 40;
    for colony in [squadron(3), squadron(1000)] {
        let mut tiles = Sparse::load(&colony, &setup_of("B3/S23"), usize::MAX).unwrap();
        let nanos = cost_of(&mut tiles, 4 * far as u64);
        assert_eq!(tiles.snapshot(), colony.translated(far, far).unwrap());
        assert!(nanos < 1_000_000, "{nanos}");
    }
}

#[test]
fn ships_of_other_periods_fly_too() {
    for (rule, rle, period) in [("B3/S23", LOAFER, 7), ("B3/S2-i34q", T_SHIP, 5)] {
        let colony = cells_of(rle);
        let mut tiles = Sparse::load(&colony, &setup_of(rule), usize::MAX).unwrap();
        let mut coords = Coords::load(&colony, &setup_of(rule), usize::MAX).unwrap();
        run_between(0, period, |run| coords.advance(run));
        let [from, to] =
            [colony.bounds(), coords.bounds()].map(|bounds| bounds.unwrap().top_left());
        let laps = 1 << 30;
        cost_of(&mut tiles, period * laps as u64);
        assert_eq!(
            tiles.snapshot(),
            colony.translated((to.x - from.x) * laps, (to.y - from.y) * laps).unwrap()
        );
    }
}

#[test]
fn a_far_collision_is_not_flown_past() {
    let (gap, setup) = (1 << 30, setup_of("B3/S23"));
    // Whatever the two make, it is the same if they start nearer.
    let pair = |gap: i64| {
        scattered([
            (GLIDER, Symmetry::Identity, -gap, -gap),
            (GLIDER, Symmetry::HalfTurn, gap, gap + 1),
        ])
    };
    let mut near = Coords::load(&pair(10), &setup, usize::MAX).unwrap();
    run_between(0, 200, |run| near.advance(run));
    let generations = 200 + 4 * (gap - 10);
    let bystanders = squadron(300).translated(1 << 34, 0).unwrap();
    let mut far = Sparse::load(&pair(gap).union(&bystanders), &setup, usize::MAX).unwrap();
    cost_of(&mut far, generations as u64);
    assert_ne!(near.population(), 10);
    assert_eq!(
        far.snapshot(),
        near.snapshot().union(&bystanders.translated(generations / 4, generations / 4).unwrap())
    );
}

#[test]
fn a_run_that_is_always_interrupted_still_gets_on() {
    let turns = Symmetry::ALL.into_iter().cycle();
    let colony =
        scattered((0..2000).zip(turns).map(|(i, turn)| (GLIDER, turn, i * 7919 % 20_011, i * 20)));
    let setup = setup_of("B3/S23");
    let mut tiles = Sparse::load(&colony, &setup, usize::MAX).unwrap();
    let (mut now, mut interruptions) = (0, 0);
    while now < 100 {
        let (mut statistics, mut stop) = (Statistics::default(), |_| false);
        let mut run = Run::new(now, 100, None, &mut statistics, &mut stop);
        interruptions += u32::from(tiles.advance(&mut run) == Err(Halt::Interrupted));
        now = run.generation();
    }
    let mut coords = Coords::load(&colony, &setup, usize::MAX).unwrap();
    run_between(0, 100, |run| coords.advance(run));
    assert!(interruptions > 3);
    assert_eq!(tiles.snapshot(), coords.snapshot());
}
