//! Drawing and rewinding, with no window: `cargo bench --bench explorer`.

// A benchmark cannot link to a program, so the parts that know no window are compiled in.
#![allow(unused)]

#[path = "../viewport/draw/mod.rs"]
mod draw;
#[path = "../viewport/explorer/mod.rs"]
mod explorer;
#[path = "../viewport/export.rs"]
mod export;
#[path = "../viewport/files.rs"]
mod files;
#[path = "../viewport/palette.rs"]
mod palette;
#[path = "../viewport/report.rs"]
mod report;
#[path = "../viewport/text.rs"]
mod text;

use std::sync::Arc;
use std::time::Instant;

use crate::draw::canvas::Canvas;
use crate::explorer::actions::{Find, Look, Place, Time};
use crate::explorer::camera::Screen;
use crate::explorer::input::Input;
use crate::explorer::{Command, Explorer, Launch};
use coordlife::soup::soup;
use divan::Bencher;

const SIZE: (usize, usize) = (1920, 1080);

fn main() {
    divan::main();
}

fn layout() -> draw::Layout {
    draw::Layout::new(SIZE, 24, 1.0)
}

fn on_a_soup(side: u64) -> Explorer {
    let launch = Launch {
        pattern: Some(soup(side, side, 1).unwrap().into()),
        reading: Default::default(),
        exporter: export::Exporter { picture: Default::default(), running: Default::default() },
        output: None,
        folders: None,
        seed: 0,
    };
    let thread = std::thread::current();
    Explorer::new(launch, layout().room(), Arc::new(move || thread.unpark()), Instant::now())
        .unwrap()
}

fn order(explorer: &mut Explorer, command: impl Into<Command>) {
    explorer.input(Input::Command(command.into()), Instant::now());
}

fn wait_for(explorer: &mut Explorer, generation: u64) {
    while !explorer.title().contains(&format!("gen {generation} ")) {
        std::thread::park();
        explorer.tick(Instant::now());
    }
}

/// A million live cells, at each zoom: a dot is two to that power cells across.
fn frame(bencher: Bencher, screen: Screen, zoom: i32) {
    let mut explorer = on_a_soup(1415);
    order(&mut explorer, Look::Screen(screen));
    let cursor = explorer.camera().cursor();
    order(&mut explorer, Find::Place(Place { cursor, zoom }));
    let mut pixels = vec![0; SIZE.0 * SIZE.1];
    bencher
        .bench_local(|| draw::frame(&mut Canvas::new(&mut pixels, SIZE.0), &explorer, &layout()));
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
    let after_the_run = || {
        let mut explorer = on_a_soup(1024);
        order(&mut explorer, Time::To(20_000));
        wait_for(&mut explorer, 20_000);
        explorer
    };
    bencher.with_inputs(after_the_run).bench_local_refs(|explorer| {
        order(explorer, Time::Back(1));
        wait_for(explorer, 19_999);
    });
}
