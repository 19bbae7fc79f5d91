//! The explorer with no window: keys are replayed against a clock that the test moves.

mod editing;
mod finding;
mod history;
mod keys;
mod monkey;
mod storing;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use coordlife::{Cell, Colony, Options, Pattern, Universe};

use super::camera::Room;
use super::input::{Direction, Input, Key, Stroke};
use super::store::Folders;
use super::{Command, Effect, Explorer, Launch};
use crate::files::export::Exporter;

const ROOM: Room = Room { width: 1152, height: 576, comfortable_zoom: -3 };
const TYPE_A_GLIDER: &str = "W Z X Right A Z Left";

/// An explorer, with a clock and a clipboard of its own.
struct Sitting {
    explorer: Explorer,
    now: Instant,
    clipboard: Option<String>,
}

fn launch(pattern: Option<Pattern>, home: Option<&Path>) -> Launch {
    Launch {
        pattern,
        reading: Default::default(),
        exporter: Exporter { picture: Default::default(), running: Options::default() },
        output: None,
        folders: home.map(|home| Folders { config: home.into(), data: home.into() }),
        seed: 1982,
    }
}

/// A key as the keymap spells it.
fn stroke(spelling: &str) -> Stroke {
    use Key::*;
    let named = [Enter, Esc, Tab, Backspace, Delete, Home, End, PageUp, PageDown];
    let keys = (' '..='~').filter(|symbol| !symbol.is_uppercase()).map(Char);
    let mut keys = keys.chain(named).chain(Direction::ALL.map(Arrow)).chain((1..=12).map(Function));
    let [ctrl, alt, shift] = ["Ctrl+", "Alt+", "Shift+"].map(|held| spelling.contains(held));
    let held = |key: Key| Stroke { ctrl, alt, shift, ..key.into() };
    held(keys.find(|&key| held(key).to_string() == spelling).expect(spelling))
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
        let (now, thread) = (Instant::now(), std::thread::current());
        let explorer = Explorer::new(launch, ROOM, Arc::new(move || thread.unpark()), now).unwrap();
        let mut sitting = Self { explorer, now, clipboard: None };
        sitting.settle();
        sitting
    }

    fn empty() -> Self {
        Self::new(launch(Some(Pattern::default()), None))
    }

    fn on(text: &str) -> Self {
        Self::new(launch(Some(text.parse().unwrap()), None))
    }

    /// Takes in what is ready, without waiting for the other threads.
    fn tick(&mut self) {
        self.explorer.tick(self.now);
        for effect in self.explorer.take_effects() {
            match effect {
                Effect::Copy(text) => self.clipboard = Some(text),
                Effect::FetchClipboard => {
                    self.explorer.input(Input::Paste(self.clipboard.clone()), self.now)
                }
            }
        }
    }

    /// Lets the other threads finish, while the clock stands still.
    fn settle(&mut self) -> &mut Self {
        loop {
            self.tick();
            if let Some(sequel) = self.explorer.jobs.wait() {
                self.explorer.attempt(sequel);
            } else if self.explorer.timeline.is_waiting() {
                std::thread::park_timeout(Duration::from_millis(10));
            } else {
                return self;
            }
        }
    }

    fn give(&mut self, input: Input) -> &mut Self {
        self.explorer.input(input, self.now);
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
        self.press(keys).give(Input::Dropped(text.to_string())).press("Enter")
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        for _ in 0..milliseconds / 10 {
            self.now += Duration::from_millis(10);
            self.settle();
        }
        self
    }

    fn pattern(&self) -> Pattern {
        self.explorer.timeline.pattern().clone()
    }

    fn colony(&self) -> Colony {
        self.pattern().colony
    }

    fn generation(&self) -> u64 {
        self.pattern().generation
    }

    fn cursor(&self) -> (i64, i64) {
        let Cell { x, y } = self.explorer.camera.cursor();
        (x, y)
    }

    /// The squares of the view that show life.
    fn lit(&self) -> usize {
        let raster = self.explorer.scene().cells;
        (0..raster.height()).flat_map(|y| raster.row(y)).filter(|&&density| density > 0).count()
    }

    #[track_caller]
    fn assert_says(&mut self, words: &str) -> &mut Self {
        let hint = self.explorer.hint().text;
        assert!(hint.contains(words), "{hint}");
        self
    }
}
