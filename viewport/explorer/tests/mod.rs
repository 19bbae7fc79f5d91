//! The explorer with no window: keys are replayed on a host whose clock, tasks and files are the test's.

#[cfg(any(feature = "window", feature = "terminal"))]
mod benchmarks;
mod browsing;
mod building;
mod documents;
mod editing;
mod ending;
mod explaining;
mod files;
mod finder;
mod finding;
mod helpers;
mod history;
mod host;
mod icons;
mod jobs;
mod keys;
mod links;
mod losing;
mod monkey;
mod placing;
mod recovery;
mod rule_dialog;
mod scripts;
mod seeing;
mod small_screen;
mod snapping;
mod soups;
mod states;
mod storing;
mod studying;
mod tabs;
mod time;
mod tour;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use coordlife::format::{self, ReadOptions};
use coordlife::{Cell, Colony, Options, Pattern, Universe};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use self::files::MemoryFiles;
use self::host::TestHost;
use super::command::Command;
use super::shared::host::Clipboard as _;
use super::shared::notices::{Notice, Tone};
use super::tab::navigation::{Direction, Room, Spot};
use super::tab::scene::Scene;
use super::ui::{Button, Chord, Input, Key, Pointer, Stroke};
use super::{Explorer, GivenPattern, Launch};
use coordlife::save::{Exporter, Target};

const ROOM: Room = Room { width: 1152, height: 576, is_fine: true, small_dot: None };
const TYPE_A_GLIDER: &str = "W Z X Right A Z Left";
/// Long enough for a backup to be due.
const A_WHILE: u64 = 2500;

/// An explorer, with a host of its own.
struct Sitting {
    explorer: Explorer,
    host: Arc<TestHost>,
    files: Arc<MemoryFiles>,
}

fn given(pattern: Pattern, source: &str) -> GivenPattern {
    GivenPattern { pattern, source: source.into(), is_whole: true }
}

fn launch(pattern: Option<Pattern>) -> Launch {
    Launch {
        patterns: Vec::from_iter(pattern.map(|pattern| given(pattern, ""))),
        reading: Default::default(),
        exporter: Exporter { picture: Default::default(), running: Options::default() },
        output: None,
        seed: 1982,
    }
}

/// The same `cases` every time, unless `PROPTEST_RNG_SEED` picks others.
fn repeatable(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig::default();
    let rng_seed =
        if usual.rng_seed == RngSeed::Random { RngSeed::Fixed(1982) } else { usual.rng_seed };
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..usual }
}

fn target(name: &str) -> Target {
    Target::new(Path::new(name)).unwrap()
}

/// A key as the keymap spells it.
fn stroke(spelling: &str) -> Stroke {
    let Chord { key, ctrl, alt, shift } = spelling.parse().unwrap();
    Stroke { ctrl, alt, shift, ..key.into() }
}

/// The middle of a cell, counted from the cursor.
fn spot(x: i64, y: i64) -> Spot {
    Spot { x: (x as f64 + 48.5) / 96.0, y: (y as f64 + 26.5) / 48.0 }
}

fn cells(pairs: &[(i64, i64)]) -> Colony {
    pairs.iter().copied().map(Cell::from).collect()
}

fn after(pattern: &Pattern, generations: u64) -> Colony {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.colony()
}

impl Sitting {
    fn new(launch: Launch) -> Self {
        Self::with_files(launch, MemoryFiles::new())
    }

    fn with_files(launch: Launch, files: Arc<MemoryFiles>) -> Self {
        let host = TestHost::new(files.clone());
        let explorer = Explorer::new(launch, ROOM, host.clone()).unwrap();
        let mut sitting = Self { explorer, host, files };
        sitting.settle();
        sitting
    }

    fn empty() -> Self {
        Self::new(launch(Some(Pattern::default())))
    }

    fn on(text: &str) -> Self {
        Self::new(launch(Some(text.parse().unwrap())))
    }

    /// Another explorer, on an empty plane, that shares `files`.
    fn sharing(files: &Arc<MemoryFiles>) -> Self {
        static SEED: AtomicU64 = AtomicU64::new(1_000_000);
        let seed = SEED.fetch_add(1, Ordering::Relaxed);
        Self::with_files(Launch { seed, ..launch(Some(Pattern::default())) }, files.clone())
    }

    /// Ends with no chance to write anything, and starts again.
    fn restart(self) -> Self {
        let files = self.files.clone();
        drop(self);
        Self::sharing(&files)
    }

    /// Ends as after a signal, and returns what is said then.
    fn close(&mut self) -> Vec<Notice> {
        self.explorer.finish_edits();
        self.explorer.close()
    }

    fn close_and_restart(mut self) -> Self {
        assert_eq!(self.close(), []);
        self.restart()
    }

    /// Takes in what is ready, and runs no task.
    fn tick(&mut self) {
        self.explorer.tick();
    }

    /// Runs every task that is not held, while the clock stands still.
    fn settle(&mut self) -> &mut Self {
        self.tick();
        while self.host.run_newest() {
            self.tick();
        }
        self
    }

    /// From now on the tasks of this `name` do not run.
    fn hold(&mut self, name: &'static str) -> &mut Self {
        self.host.hold(name);
        self
    }

    fn release(&mut self) -> &mut Self {
        self.host.release();
        self.settle()
    }

    fn give(&mut self, input: Input) -> &mut Self {
        self.explorer.input(input);
        self.settle()
    }

    fn order(&mut self, command: impl Into<Command>) -> &mut Self {
        self.give(Input::Command(command.into()))
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').fold(self, |sitting, key| sitting.give(Input::Key(stroke(key))))
    }

    /// Opens a dialog with `keys`, types `text` and accepts.
    fn answer(&mut self, keys: &str, text: impl ToString) -> &mut Self {
        self.press(keys).give(Input::Text(text.to_string().into())).press("Enter")
    }

    /// Types `text` key by key.
    fn write(&mut self, text: &str) -> &mut Self {
        text.chars()
            .fold(self, |sitting, symbol| sitting.give(Input::Key(Key::Char(symbol).into())))
    }

    fn drag(&mut self, button: Button, path: &[Spot]) -> &mut Self {
        self.give(Input::Pointer(Pointer::Press(path[0], button)));
        for &spot in &path[1..] {
            self.give(Input::Pointer(Pointer::Move(spot)));
        }
        self.give(Input::Pointer(Pointer::Release))
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        for _ in 0..milliseconds / 10 {
            self.host.pass(Duration::from_millis(10));
            self.settle();
        }
        self
    }

    fn pattern(&self) -> Pattern {
        self.explorer.parts().document.pattern().clone()
    }

    fn colony(&self) -> Colony {
        self.pattern().colony
    }

    fn generation(&self) -> u64 {
        self.pattern().generation
    }

    fn cursor(&self) -> (i64, i64) {
        let Cell { x, y } = self.explorer.camera().cursor();
        (x, y)
    }

    /// The pattern in a file.
    #[track_caller]
    fn saved(&self, name: &str) -> Pattern {
        let text = self.files.text(name).expect(name);
        format::read(text.as_bytes(), &ReadOptions::default()).unwrap().pattern
    }

    /// The scene, once its slow parts have been worked out and the view has come to rest.
    fn scene(&mut self) -> Scene {
        while self.explorer.parts().navigation.is_gliding() {
            self.wait(10);
        }
        self.explorer.scene();
        self.settle().explorer.scene()
    }

    /// The squares of the view that show life.
    fn lit(&mut self) -> usize {
        let raster = &self.scene().picture.cells;
        (0..raster.height()).flat_map(|y| raster.row(y)).filter(|&&density| density > 0).count()
    }

    fn clipboard(&self) -> Option<String> {
        self.host.clipboard.get().unwrap()
    }

    /// As another program would.
    fn copy(&mut self, text: &str) -> &mut Self {
        self.host.clipboard.set(text).unwrap();
        self
    }

    fn hint(&self) -> String {
        self.explorer.status().hint().text
    }

    fn header(&mut self) -> String {
        self.scene();
        let items = self.explorer.status().header(usize::MAX / 2);
        items.iter().map(|item| format!("{}{}  ", item.label, item.value)).collect()
    }

    fn dialog_title(&self) -> Option<&str> {
        self.explorer.dialog().map(|dialog| &*dialog.title)
    }

    #[track_caller]
    fn assert_says(&mut self, words: &str) -> &mut Self {
        assert!(self.hint().contains(words), "{}", self.hint());
        self
    }
}

impl Drop for Sitting {
    /// Tasks and their host hold each other.
    fn drop(&mut self) {
        self.host.kill_all();
    }
}
