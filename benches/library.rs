//! The engines and the analyses, on one thread: `cargo bench --bench library`.

use coordlife::analysis::{Search, census};
use coordlife::format::ReadOptions;
use coordlife::search::{Haul, SoupSearch, Tally};
use coordlife::{
    Cell, Colony, Engine, Options, Pattern, TwoStateRule, Universe, Vectors, catalogue, soup,
};
use divan::Bencher;
use divan::counter::ItemsCount;

fn main() {
    divan::main();
}

fn alone(engine: Engine) -> Options {
    Options { engine, threads: Some(1), ..Options::default() }
}

/// A named soup on a board such as `T1024`.
fn on_board(soup: &str, board: &str) -> Pattern {
    let options = ReadOptions { rule: Some(format!("Life:{board}")), ..Default::default() };
    coordlife::source::from_text(soup, &options).unwrap().pattern
}

fn built_in(name: &str) -> Pattern {
    catalogue::find(name).unwrap().colony().into()
}

fn random(width: u64, height: u64) -> Pattern {
    soup::soup(width, height, 1).unwrap().into()
}

fn run(bencher: Bencher, pattern: &Pattern, engine: Engine, generations: u64) {
    run_with(bencher, pattern, &alone(engine), generations);
}

/// Times only the generations, without loading the pattern.
fn run_with(bencher: Bencher, pattern: &Pattern, options: &Options, generations: u64) {
    bencher
        .with_inputs(|| Universe::with_options(pattern, options).unwrap())
        .bench_local_refs(|universe| universe.advance(generations).unwrap());
}

#[divan::bench_group(sample_count = 5)]
mod engines {
    use super::*;

    #[divan::bench(args = Engine::ALL)]
    fn acorn_to_5206(bencher: Bencher, &engine: &Engine) {
        run(bencher, &built_in("acorn"), engine, 5206);
    }

    #[divan::bench(args = Engine::ALL)]
    fn gun_to_10_000(bencher: Bencher, &engine: &Engine) {
        run(bencher, &built_in("gun"), engine, 10_000);
    }

    #[divan::bench(args = Engine::ALL)]
    fn soup_256_to_1000(bencher: Bencher, &engine: &Engine) {
        run(bencher, &random(256, 256), engine, 1000);
    }

    #[divan::bench(args = Engine::ALL)]
    fn soup_1024_to_200(bencher: Bencher, &engine: &Engine) {
        run(bencher, &random(1024, 1024), engine, 200);
    }
}

/// An item is a cell of the soup, or a glider, for one generation.
#[divan::bench_group(sample_count = 3)]
mod scale {
    use super::*;

    #[divan::bench(args = [4096, 13_000])]
    fn soup_to_200(bencher: Bencher, side: u64) {
        let bencher = bencher.counter(ItemsCount::new(side * side * 200));
        run(bencher, &random(side, side), Engine::Tiles, 200);
    }

    #[divan::bench(args = [100_000, 1_000_000])]
    fn scattered_gliders_to_200(bencher: Bencher, count: u64) {
        let glider = built_in("glider").colony;
        let scatter = |n: u64, odd: u64| (n.wrapping_mul(odd) >> 24) as i64;
        let places = (0..count)
            .map(|n| (scatter(n, 0x9E37_79B9_7F4A_7C15), scatter(n, 0xC2B2_AE3D_27D4_EB4F)));
        let gliders: Colony =
            places.flat_map(|(x, y)| glider.cells().map(move |cell| cell.offset(x, y))).collect();
        run(bencher.counter(ItemsCount::new(count * 200)), &gliders.into(), Engine::Tiles, 200);
    }

    #[divan::bench(args = ["T", "P", "Y", "M", "K", "C", "S"])]
    fn board_1024_to_1000(bencher: Bencher, kind: &str) {
        run(bencher, &on_board("soup:1024x1024", &format!("{kind}1024")), Engine::Tiles, 1000);
    }
}

/// A 1024² soup for 1000 generations, with each set of vector instructions, oldest first.
#[divan::bench_group(sample_count = 5)]
mod vectors {
    use super::*;

    fn soup(bencher: Bencher, rule: &str, set: usize) {
        let mut pattern = random(1024, 1024);
        let mut options = alone(Engine::Tiles);
        pattern.rule = rule.parse().unwrap();
        options.vectors = Vectors::available()[set];
        run_with(bencher, &pattern, &options, 1000);
    }

    #[divan::bench(args = 0..Vectors::available().len())]
    fn life(bencher: Bencher, set: usize) {
        soup(bencher, "B3/S23", set);
    }

    #[divan::bench(args = 0..Vectors::available().len())]
    fn isotropic(bencher: Bencher, set: usize) {
        soup(bencher, "B2n3/S23-q", set);
    }
}

/// Whittaker's question: up to what population is a generation of coordinates quicker than one of
/// an array that covers the 96×48 screen?
mod break_even {
    use super::*;

    /// Blinkers with `population` cells in all.
    fn blinkers(population: i64) -> Colony {
        let cell = |n: i64| Cell::new(1 + n / 3 % 23 * 4 + n % 3, 2 + n / 3 / 23 * 4);
        (0..population).map(cell).collect()
    }

    #[divan::bench(args = [30, 99, 198, 300, 450, 750])]
    fn coordinates(bencher: Bencher, population: i64) {
        let pattern = blinkers(population).into();
        let mut universe = Universe::with_options(&pattern, &alone(Engine::Coords)).unwrap();
        bencher.bench_local(|| universe.advance(1).unwrap());
    }

    /// A byte a cell, in a dead ring. Its time does not depend on the population.
    #[divan::bench]
    fn array(bencher: Bencher) {
        let mut grid = [[0u8; 98]; 50];
        for cell in blinkers(300).cells() {
            grid[cell.y as usize + 1][cell.x as usize + 1] = 1;
        }
        bencher.bench_local(|| {
            let old = divan::black_box(grid);
            for y in 1..=48 {
                for x in 1..=96 {
                    let all: u8 =
                        old[y - 1..=y + 1].iter().flat_map(|row| &row[x - 1..=x + 1]).sum();
                    grid[y][x] = u8::from((all - old[y][x]) | old[y][x] == 3);
                }
            }
        });
    }
}

#[divan::bench_group(sample_count = 5)]
mod analysis {
    use super::*;

    fn search() -> Search {
        Search { options: alone(Engine::Auto), ..Search::default() }
    }

    #[divan::bench]
    fn census_of_the_acorn() -> usize {
        census(&built_in("acorn"), &search(), |_| true).unwrap().objects.len()
    }

    #[divan::bench(counter = ItemsCount::new(1000u32))]
    fn soups_of_16_by_16() -> u64 {
        let mut tally = Tally::default();
        tally.run(&TwoStateRule::LIFE.into(), (16, 16), 0..1000, &search(), |_| true).unwrap();
        tally.soups
    }

    /// Each sample continues from the previous one, as a long search does.
    #[divan::bench(args = ["B3/S23 C1", "B3/S23 D8_1", "B2-a/S12 C1", "B36/S23 C1"], counter = ItemsCount::new(5000u32))]
    fn search_of_soups(bencher: Bencher, kind: &str) {
        let (rule, symmetry) = kind.split_once(' ').unwrap();
        let haul =
            Haul::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), "k_bench_").unwrap();
        let soups = SoupSearch::new(haul, &search().options).unwrap();
        bencher.bench_local(|| soups.run(0..soups.haul().soups() + 5000, |_| true).unwrap());
    }
}

/// A soup the size of the Amiga's screen, before it settles. An item is a generation.
#[divan::bench(sample_count = 20, counter = ItemsCount::new(1000u32))]
fn pop_640_by_256(bencher: Bencher) {
    run(bencher, &on_board("soup:640x256", "P640,256"), Engine::Auto, 1000);
}

#[divan::bench_group(sample_count = 3)]
mod many_states {
    use super::*;

    fn under(rule: &str, side: u64) -> Pattern {
        let mut pattern = random(side, side);
        coordlife::RuleAndBoard { rule: pattern.rule, board: pattern.board } =
            rule.parse().unwrap();
        pattern
    }

    #[divan::bench(args = ["Life", "LifeHistory", "LifeSuper", "345/2/4", "345/2/256"])]
    fn soup_1024_to_200(bencher: Bencher, rule: &str) {
        run(bencher, &under(rule, 1024), Engine::Tiles, 200);
    }

    /// An item is a cell of the soup for one generation. The first two rules keep every tile active.
    fn wide(bencher: Bencher, reach: u64, shape: char) {
        const SIDE: u64 = 8192;
        let most = if shape == 'M' { 4 } else { 2 } * reach * (reach + 1);
        let soup = under(&format!("R{reach},C2,S0-{most},B{most},N{shape}"), SIDE);
        run(bencher.counter(ItemsCount::new(2 * SIDE * SIDE)), &soup, Engine::Tiles, 2);
    }

    #[divan::bench(args = [2, 7, 20, 100, 500])]
    fn square(bencher: Bencher, reach: u64) {
        wide(bencher, reach, 'M');
    }

    #[divan::bench(args = [2, 7, 20, 100, 500])]
    fn diamond(bencher: Bencher, reach: u64) {
        wide(bencher, reach, 'N');
    }
}
