//! A hundred thousand random commands, given faster than the other threads can answer.

use coordlife::Rect;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout};
use crate::explorer::actions::{File, Time};
use crate::explorer::dialog::{Click, Question};
use crate::explorer::input::keymap::{MENUS, Menu};
use crate::explorer::input::{Button, Pointer, Spot};
use crate::explorer::time::Speed;

const TEXTS: &[&str] = &[
    "0",
    "7",
    "-3",
    "1e18",
    "2^64",
    "4611686018427387903,-4611686018427387903",
    "B0/S8",
    "B2/S",
    "b36s23",
    "xq4_153",
    "3o$\x1b[2J!",
    "#CXRLE Pos=-4611686018427387903,0\n3o!",
    "é\u{202E}\n\n",
    "",
];
const DIALOG_KEYS: &[&str] = &[
    "Enter",
    "Enter",
    "Enter",
    "Esc",
    "Tab",
    "Down",
    "PageDown",
    "Right",
    "Left",
    "Space",
    "Backspace",
    "1",
    "Ctrl+V",
];

struct Monkey {
    random: TestRng,
    commands: Vec<Command>,
    keys: Vec<&'static str>,
}

impl Monkey {
    fn new(seed: u8) -> Self {
        // Random names would be written in the folder that the test runs in.
        let is_safe = |command: &Command| {
            use Command as C;
            !matches!(
                command,
                C::Quit | C::File(File::Save) | C::Question(Question::File(_) | Question::Command)
            )
        };
        let bindings =
            || MENUS.iter().flat_map(Menu::bindings).filter(|binding| is_safe(&binding.command));
        let speeds = Speed::ladder().step_by(4).map(|speed| Time::Speed(speed).into());
        Self {
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
            commands: bindings().map(|binding| binding.command.clone()).chain(speeds).collect(),
            keys: bindings()
                .flat_map(|binding| &binding.keys)
                .map(String::as_str)
                .filter(|keys| !keys.contains(", "))
                .collect(),
        }
    }

    fn input(&mut self, has_dialog: bool) -> Input {
        fn any<T: Clone>(random: &mut TestRng, all: &[T]) -> T {
            all[random.random_range(0..all.len())].clone()
        }
        let random = &mut self.random;
        let spot = Spot { x: random.random_range(-0.2..1.2), y: random.random_range(-0.2..1.2) };
        let (few, notches) = (random.random_range(0..9), random.random_range(-30..40));
        match (random.random_range(0..10), has_dialog) {
            (0, _) => Input::Dropped(any(random, TEXTS).into()),
            (1, true) => Input::Dialog(any(
                random,
                &[
                    Click::Field(few),
                    Click::Row(few),
                    Click::Option { field: few / 2, option: few },
                ],
            )),
            (_, true) => Input::Key(stroke(any(random, DIALOG_KEYS))),
            (1 | 2, _) => {
                let press = Pointer::Press(
                    spot,
                    any(random, &[Button::Left, Button::ShiftLeft, Button::Other]),
                );
                Input::Pointer(any(
                    random,
                    &[press, Pointer::Move(spot), Pointer::Release, Pointer::Wheel(spot, notches)],
                ))
            }
            (3 | 4, _) => {
                Input::Key(Stroke { repeat: few == 0, ..stroke(any(random, &self.keys)) })
            }
            (5, _) if few < 3 => Input::Arrow(any(random, &Direction::ALL), few == 0),
            _ => Input::Command(any(random, &self.commands)),
        }
    }
}

#[test]
fn nothing_panics_and_the_pattern_stays_sound() {
    let seed = std::env::var("MONKEY_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (home, mut monkey) = (tempfile::tempdir().unwrap(), Monkey::new(seed));
    let mut launch = launch(None, Some(home.path()));
    (launch.exporter.running.max_memory, launch.reading.max_memory) = (2 << 20, 2 << 20);
    let mut sitting = Sitting::new(launch);
    for round in 0..100_000 {
        let input = monkey.input(sitting.explorer.dialog().is_some());
        sitting.explorer.input(input, sitting.now);
        sitting.now += Duration::from_millis(monkey.random.random_range(0..200));
        sitting.tick();

        let (explorer, random) = (&mut sitting.explorer, &mut monkey.random);
        if round % 100 == 0 {
            let (width, height) = (random.random_range(1..700), random.random_range(1..400));
            let layout = Layout::new((width, height), 0, 1.0);
            explorer.set_room(layout.room());
            draw::frame(&mut Canvas::new(&mut vec![0; width * height], width), explorer, &layout);
        }
        let (hint, pattern) = (explorer.hint().text, explorer.timeline.pattern());
        assert!(!hint.ends_with(" failed"), "a thread panicked: {hint}");
        assert!(!(hint + &explorer.title()).contains(char::is_control));
        let ground = pattern.board.map_or(Rect::PLANE, |board| board.area());
        assert!(pattern.colony.bounds().is_none_or(|bounds| ground.encloses(bounds)));
    }
    // The simulation thread is still there, and still right.
    sitting.explorer.jobs.stop();
    sitting.explorer.waiting.clear();
    sitting.explorer.timeline.start_over("test", "3o!".parse().unwrap());
    assert_eq!(sitting.order(Time::Step).colony(), cells(&[(1, -1), (1, 0), (1, 1)]));
    sitting.explorer.close().unwrap();
}
