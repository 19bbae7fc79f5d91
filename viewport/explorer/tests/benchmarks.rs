//! Drawing and rewinding, with no window. A benchmark cannot link to a program, so these run as a test:
//!
//! `cargo test --release --bin coordlife benchmarks -- --ignored --nocapture`

use coordlife::soup::soup;
use divan::Bencher;

use super::*;
use crate::desktop::host::DesktopHost;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout};
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::{Look, Place, Screen};

const SIZE: (usize, usize) = (1920, 1080);

#[test]
#[ignore = "benchmarks"]
fn run() {
    divan::Divan::default().run_benches();
}

fn layout() -> Layout {
    Layout::new(SIZE, 24, 1.0)
}

fn on(pattern: Pattern) -> Explorer {
    Explorer::new(launch(Some(pattern)), layout().room(), DesktopHost::bare()).unwrap()
}

fn order(explorer: &mut Explorer, command: impl Into<Command>) {
    explorer.input(Input::Command(command.into()));
}

fn wait_for(explorer: &mut Explorer, generation: u64) {
    while explorer.parts().document.generation() != generation {
        explorer.parts().host.wait();
        explorer.tick();
    }
}

/// Going to a generation. The population is counted on the way to the nearer two, but not the furthest.
#[divan::bench(args = [10_000, 100_000, 200_000], sample_count = 5)]
fn seek_in_the_acorn(bencher: Bencher, generation: u64) {
    bencher.with_inputs(|| on("bo$3bo$2o2b3o!".parse().unwrap())).bench_local_refs(|explorer| {
        order(explorer, Time::To(generation));
        wait_for(explorer, generation);
    });
}

/// A million live cells, at each zoom: a dot is two to that power cells across. The view moves
/// before each frame, so that no picture is used twice.
fn frame(bencher: Bencher, screen: Screen, zoom: i32) {
    let mut explorer = on(soup(1415, 1415, 1).unwrap().into());
    order(&mut explorer, Look::Screen(screen));
    let cursor = explorer.camera().cursor();
    order(&mut explorer, Look::Place(Place { cursor, zoom: zoom.into() }));
    let mut pixels = vec![0; SIZE.0 * SIZE.1];
    let mut step = 1;
    bencher.bench_local(|| {
        step = -step;
        order(&mut explorer, Look::Scroll(step, 0));
        explorer.tick();
        let scene = explorer.scene();
        draw::frame(&mut Canvas::new(&mut pixels, SIZE.0), &scene, &explorer, &layout());
    });
}

#[divan::bench(args = [-3, 0, 1, 2, 3, 5, 20, 58])]
fn frame_of_96_by_48(bencher: Bencher, zoom: i32) {
    frame(bencher, Screen::Nascom, zoom);
}

#[divan::bench(args = [-6, -3, -2, -1, 0, 1, 2, 3, 5, 20, 54])]
fn frame_that_fills_the_window(bencher: Bencher, zoom: i32) {
    frame(bencher, Screen::Fill, zoom);
}

/// Each sample is the first step back after a run of its own.
#[divan::bench(sample_count = 10, sample_size = 1)]
fn step_back_from_20_000(bencher: Bencher) {
    step_back(bencher, &soup(1024, 1024, 1).unwrap().into(), 20_000, 0);
}

/// It times one step, after so many `earlier` ones.
fn step_back(bencher: Bencher, pattern: &Pattern, from: u64, earlier: u64) {
    let back_to = |explorer: &mut Explorer, generation| {
        order(explorer, Time::Back(1));
        wait_for(explorer, generation);
    };
    let after_the_run = || {
        let mut explorer = on(pattern.clone());
        order(&mut explorer, Time::To(from));
        wait_for(&mut explorer, from);
        for step in 1..=earlier {
            back_to(&mut explorer, from - step);
        }
        explorer
    };
    bencher
        .with_inputs(after_the_run)
        .bench_local_refs(|explorer| back_to(explorer, from - earlier - 1));
}

/// `GEMINI` is the path of that pattern's file. Each sample is the first, third or ninth step back from
/// generation 100,000. The later ones have no checkpoint of their own.
#[divan::bench(args = [1, 3, 9], sample_count = 2, sample_size = 1, ignore = std::env::var_os("GEMINI").is_none())]
fn step_back_in_gemini(bencher: Bencher, step: u64) {
    let file = std::fs::File::open(std::env::var_os("GEMINI").unwrap()).unwrap();
    let gemini = coordlife::format::read(file, &Default::default()).unwrap().pattern;
    step_back(bencher, &gemini, 100_000, step - 1);
}
