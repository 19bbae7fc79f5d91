//! `auto` with a fake clock. Most tests also have imitation engines, which change no cell and only
//! report work and make that clock tick.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::*;
use crate::engine::Headway;
use crate::model::{Options, Rect, TwoStateRule};

/// How an imitation engine spends its seconds.
#[derive(Clone, Copy)]
enum Speed {
    /// So many for each generation.
    Steady(f64),
    /// So many for each leap, which is twice as long as the one before.
    Leaping(f64),
    /// It takes no colony.
    Full,
}

#[derive(Clone)]
struct FakeMachine {
    clock: Arc<Mutex<f64>>,
    /// For coords, tiles and HashLife.
    speeds: [Speed; 3],
}

struct FakeEngine {
    clock: Arc<Mutex<f64>>,
    speed: Speed,
    colony: Colony,
    leap: u64,
}

impl Machine for FakeMachine {
    fn now(&self) -> f64 {
        *self.clock.lock().unwrap()
    }

    fn load(
        &self,
        engine: Engine,
        colony: &Colony,
        _: &Setup,
        _: usize,
    ) -> Result<Box<dyn Stepper>, Halt> {
        match self.speeds[engine as usize - Engine::Coords as usize] {
            Speed::Full => Err(Halt::OutOfMemory),
            speed => {
                let clock = self.clock.clone();
                Ok(Box::new(FakeEngine { clock, speed, colony: colony.clone(), leap: 1 }))
            }
        }
    }
}

impl Stepper for FakeEngine {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        while run.remaining() > 0 {
            let (Speed::Steady(time) | Speed::Leaping(time)) = self.speed else { unreachable!() };
            *self.clock.lock().unwrap() += time;
            run.advanced(self.leap.min(run.remaining()));
            if let Speed::Leaping(_) = self.speed {
                self.leap = self.leap.saturating_mul(2);
            }
            run.worked((time * 1e9) as u64)?;
        }
        Ok(())
    }

    fn set(&mut self, _: Cell, _: bool) -> Result<(), Halt> {
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        self.colony.clone()
    }

    fn population(&self) -> u128 {
        self.colony.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.colony.bounds()
    }
}

/// The real engines, with a clock that ticks ten microseconds whenever it is read.
#[derive(Default)]
struct TickingMachine(AtomicU32);

impl Machine for TickingMachine {
    fn now(&self) -> f64 {
        f64::from(self.0.fetch_add(1, Ordering::Relaxed)) * 1e-5
    }

    fn load(
        &self,
        engine: Engine,
        colony: &Colony,
        setup: &Setup,
        limit: usize,
    ) -> Result<Box<dyn Stepper>, Halt> {
        RealMachine::default().load(engine, colony, setup, limit)
    }
}

struct Bench<M = FakeMachine> {
    driver: Driver<M>,
    statistics: Statistics,
}

impl Bench {
    fn new(population: i64, speeds: [Speed; 3]) -> Self {
        Self::on_threads(1, population, speeds)
    }

    fn on_threads(threads: usize, population: i64, speeds: [Speed; 3]) -> Self {
        let machine = FakeMachine { clock: Arc::default(), speeds };
        let options = Options { threads: Some(threads), ..Options::default() };
        let setup = Setup::new(TwoStateRule::LIFE.into(), None, &options);
        let driver = Driver::on(machine, Engine::Auto, &row(population), setup).unwrap();
        Self { driver, statistics: Statistics::default() }
    }
}

impl<M: Machine> Bench<M> {
    /// Returns the seconds that it took.
    fn advance(&mut self, generations: u64, pace: Option<f64>) -> f64 {
        let start = self.driver.machine.now();
        let mut never_stop = |_| true;
        let mut run = Run::new(0, generations, pace, &mut self.statistics, &mut never_stop);
        self.driver.advance(&mut run).unwrap();
        assert_eq!(run.remaining(), 0);
        self.driver.machine.now() - start
    }
}

fn row(population: i64) -> Colony {
    (0..population).map(|x| (x, 0)).collect()
}

const SLOW: Speed = Speed::Steady(1e-3);
const QUICK: Speed = Speed::Steady(1e-5);

#[test]
fn a_hashlife_that_runs_away_is_found_and_kept() {
    let mut bench = Bench::new(10_000, [SLOW, QUICK, Speed::Leaping(1e-3)]);
    let time = bench.advance(1 << 40, None);
    assert_eq!((bench.driver.engine(), bench.statistics.switches), (Engine::HashLife, 1));
    assert!(time < 0.05, "{time}");
}

#[test]
fn a_hashlife_that_never_catches_up_costs_a_small_part() {
    let mut bench = Bench::new(10_000, [SLOW, QUICK, SLOW]);
    let time = bench.advance(1_000_000, None);
    assert_eq!(bench.driver.engine(), Engine::Tiles);
    assert!(bench.statistics.switches >= 2, "HashLife was never tried");
    let most = 10.0 * (1.0 + Guesses::of(&TwoStateRule::LIFE.into()).trial_share);
    assert!((10.0..most.min(13.0)).contains(&time), "{time} s, against 10 on tiles alone");
}

#[test]
fn a_short_run_risks_no_trial() {
    let mut bench = Bench::new(10_000, [SLOW, QUICK, Speed::Leaping(1e-3)]);
    bench.advance(300, None);
    assert_eq!(bench.statistics.switches, 0);
}

#[test]
fn a_soup_gets_no_trial_until_it_stops_thinning() {
    let mut policy = AutoPolicy::new(10_000, Guesses::of(&TwoStateRule::LIFE.into()));
    let mut review = |population| {
        policy.ran_on_tiles(policy.until_review(), 1e7);
        policy.review(population, 1 << 30).is_some()
    };
    assert_eq!([9000, 8000, 7000, 6990].map(&mut review), [false, false, false, true]);
}

/// It has a credit of 1 ms, and a generation on tiles takes 1 µs.
fn trial() -> Trial {
    Trial::new(1e6, 0.2, 1e3, 100)
}

#[test]
fn a_leap_is_seen_through_only_if_its_rest_is_quicker_than_tiles() {
    // Tiles would take 2 ms for the leap, which has had 2.5 ms.
    let goes_on = |leap_done| {
        let now = Headway { generation: 0, nanos: 2_500_000, leap: 2000, leap_done };
        trial().ran(Headway::default(), now)
    };
    assert_eq!([0.0, 0.3, 0.6].map(goes_on), [false, false, true]);
}

#[test]
fn a_trial_is_judged_by_what_tiles_would_cost_now() {
    let goes_on = |nanos, cost| {
        let (mut trial, now) = (trial(), Headway { generation: 1000, nanos, ..Headway::default() });
        trial.ran(Headway::default(), now);
        trial.reconsider(&row(100), cost, now, 5000)
    };
    assert_eq!([goes_on(3_000_000, 1e3), goes_on(3_000_000, 1e4)], [false, true]);
    assert_eq!([goes_on(1_000_000, 1e3), goes_on(1_000_000, 1e2)], [true, false]);
}

#[test]
fn looks_alone_lower_the_cost_of_tiles_only_as_the_population_falls() {
    let cost = |population| trial().by_looks().judge(&row(population), 10.0, || None);
    assert_eq!([100, 50, 200].map(cost), [1e3, 5e2, 1e3]);
}

#[test]
fn a_large_colony_is_judged_less_often() {
    let is_judged = |population| {
        let mut trial = trial();
        trial.allow_for(&row(population));
        let now = Headway { generation: 10_000, nanos: 5_000_000, ..Headway::default() };
        !trial.ran(Headway::default(), now)
    };
    assert_eq!([100, 200_000].map(is_judged), [true, false]);
}

#[test]
fn on_a_spare_thread_a_lost_trial_takes_nothing_from_tiles() {
    let speeds = [SLOW, Speed::Steady(1e-6), Speed::Steady(1e-4)];
    let switches = |threads| {
        let mut bench = Bench::on_threads(threads, 10_000, speeds);
        let time = bench.advance(200_000, None);
        assert!(time > 0.21, "HashLife was never tried");
        (bench.driver.engine(), bench.statistics.switches > 0)
    };
    assert_eq!([1, 2].map(switches), [(Engine::Tiles, true), (Engine::Tiles, false)]);
}

#[test]
fn on_a_spare_thread_hashlife_takes_over_once_it_is_level() {
    let mut bench = Bench::on_threads(2, 10_000, [SLOW, Speed::Steady(1e-6), Speed::Leaping(2e-4)]);
    bench.advance(500_000, None);
    assert_eq!((bench.driver.engine(), bench.statistics.switches), (Engine::HashLife, 1));
}

#[test]
fn a_caller_that_keeps_asking_for_short_runs_gets_a_trial() {
    let mut bench = Bench::new(10_000, [SLOW, QUICK, Speed::Leaping(1e-5)]);
    for _ in 0..200 {
        bench.advance(256, None);
    }
    assert_eq!(bench.driver.engine(), Engine::HashLife);
}

#[test]
fn a_colony_stays_on_tiles_if_hashlife_has_no_room() {
    let mut bench = Bench::new(10_000, [SLOW, QUICK, Speed::Full]);
    bench.advance(100_000, None);
    assert_eq!((bench.driver.engine(), bench.statistics.switches), (Engine::Tiles, 0));
}

#[test]
fn coords_has_the_colony_while_it_keeps_the_pace() {
    let mut bench = Bench::new(1000, [Speed::Steady(1e-4), QUICK, SLOW]);
    let mut engine_at = |pace| {
        for _ in 0..50 {
            bench.advance(1, Some(pace));
        }
        bench.driver.engine()
    };
    // At 1000 a second it would take a tenth of the time: enough to stay, and too much to return.
    let engines = [30.0, 1000.0, 10_000.0, 1000.0, 30.0].map(&mut engine_at);
    use Engine::{Coords, Tiles};
    assert_eq!(engines, [Coords, Coords, Tiles, Tiles, Coords]);
    assert_eq!(bench.statistics.switches, 2);
}

#[test]
fn with_no_pace_coords_keeps_only_the_shortest_runs() {
    let mut bench = Bench::new(5, [Speed::Steady(1e-7), QUICK, SLOW]);
    bench.advance(100, None);
    assert_eq!(bench.driver.engine(), Engine::Coords);
    bench.advance(2000, None);
    assert_eq!(bench.driver.engine(), Engine::Tiles);
}

#[test]
fn a_machine_starts_on_hashlife_and_scattered_objects_do_not() {
    let setup = Setup::new(TwoStateRule::LIFE.into(), None, &Options::default());
    let first_engine = |corner: fn(i64) -> (i64, i64)| {
        let blocks = (0..10_000).map(corner);
        let colony = blocks.flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
        Start::of(&colony.collect(), &setup).engines[0]
    };
    assert_eq!(first_engine(|n| (n % 100 * 20, n / 100 * 20)), Engine::HashLife);
    assert_eq!(first_engine(|n| (n * n * 7919 % 1_000_003, n * 104_729 % 999_983)), Engine::Tiles);
}

#[test]
fn objects_in_a_line_need_a_smaller_tree_than_as_many_that_are_scattered() {
    let can_afford = |place: fn(i64) -> (i64, i64)| {
        estimate::can_afford_tree(&(0..10_000).map(place).collect(), 4e7)
    };
    assert!(can_afford(|n| (100 * n, 100 * n)));
    assert!(!can_afford(|n| (n % 100 * 10_000, n / 100 * 10_000)));
}

#[test]
fn real_engines_hand_the_colony_back_and_forth_without_losing_a_cell() {
    let setup = Setup::new(TwoStateRule::LIFE.into(), None, &Options::default());
    for seed in 0..8 {
        let soup = crate::soup::soup(40, 40, seed).unwrap();
        let [mut auto, mut reference] = [Engine::Auto, Engine::Coords].map(|engine| Bench {
            driver: Driver::on(TickingMachine::default(), engine, &soup, setup.clone()).unwrap(),
            statistics: Statistics::default(),
        });
        let (watched, unwatched) = ((1, Some(30.0), Engine::Coords), (700, None, Engine::Tiles));
        for (generations, pace, engine) in [watched, unwatched, watched, unwatched, watched] {
            auto.advance(generations, pace);
            reference.advance(generations, None);
            assert_eq!(auto.driver.engine(), engine);
            assert_eq!(auto.driver.stepper().snapshot(), reference.driver.stepper().snapshot());
        }
        assert_eq!((auto.statistics.switches, auto.statistics.probed_generations), (4, 3));
    }
}

#[test]
fn the_choice_does_not_depend_on_the_clock() {
    let gun = crate::catalogue::find("glider gun").unwrap().colony();
    let colony = gun.union(&crate::soup::soup(30, 30, 3).unwrap().translated(-200, 0).unwrap());
    let setup = Setup::new(
        TwoStateRule::LIFE.into(),
        None,
        &Options { threads: Some(1), ..Options::default() },
    );
    fn choices(machine: impl Machine, colony: &Colony, setup: &Setup) -> (Vec<Engine>, Statistics) {
        let driver = Driver::on(machine, Engine::Auto, colony, setup.clone()).unwrap();
        let mut bench = Bench { driver, statistics: Statistics::default() };
        let engine_after = |generations| {
            bench.advance(generations, None);
            bench.driver.engine()
        };
        ([3000, 30_000, 3_000_000].map(engine_after).into(), bench.statistics)
    }
    let by_the_real_clock = choices(RealMachine::default(), &colony, &setup);
    assert_eq!(by_the_real_clock, choices(TickingMachine::default(), &colony, &setup));
    assert_eq!(by_the_real_clock.0[2], Engine::HashLife);
}
