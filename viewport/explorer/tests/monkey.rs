//! Gives random commands faster than the tasks can answer, and runs the tasks in a random order.

use std::collections::BTreeSet;

use coordlife::{Engine, Rect};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout};
use crate::explorer::command::{FilePurpose, Question};
use crate::explorer::filing::{Export, File};
use crate::explorer::tab::document::{Milestone, Speed, Time};
use crate::explorer::tab::scene::Panel;
use crate::explorer::ui::dialog::Click;
use crate::explorer::ui::keymap::{MENUS, Menu};

const ROUNDS: u32 = 20_000;
const MAX_MEMORY: usize = 2 << 20;
const STUDIES: &[&str] = &[
    "Locking on",
    "Identifying",
    "Taking a census",
    "Looking for copies",
    "Searching soups",
    "Looking for its birth",
    "Finding",
];
const FILES: &[&str] = &["a.rle", "b.mc.gz", "c.cells", "d.png", "e.population.csv", "gone/f.rle"];
const TEXTS: &[&str] = &[
    "0",
    "7",
    "-3",
    "1e18",
    "2^64",
    "4611686018427387903,-4611686018427387903",
    "B0/S8",
    "B2/S",
    "B2/S34H",
    "#C [[ LABEL 3 -1e30 4 \"\x1b[2J\" ]]\nx = 1, y = 1, rule = B2/S34H:T30,20\n3o!",
    "b36s23",
    "LifeSuper",
    "R2,C3,S5-9,B6-8",
    "x = 3, y = 1, rule = WireWorld\nABC!",
    "x = 3, y = 1, rule = /2/256\nAByO!",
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
    keys: Vec<Stroke>,
}

impl Monkey {
    fn new(seed: u8) -> Self {
        // On one thread, nothing could interrupt a GIF or a step whose length was typed at random,
        // so the commands that lead to their dialogs are left out.
        let is_safe = |command: &Command| {
            !matches!(
                command,
                Command::Quit
                    | Command::Question(
                        Question::File(FilePurpose::Gif) | Question::Command | Question::StepSize
                    )
                    | Command::Menu(_)
            )
        };
        let bindings =
            || MENUS.iter().flat_map(Menu::bindings).filter(|binding| is_safe(&binding.command));
        let mut commands: Vec<Command> =
            bindings().map(|binding| binding.command.clone()).collect();
        commands.extend(Speed::ladder().step_by(4).map(|speed| Time::Speed(speed).into()));
        for name in FILES {
            commands.extend([
                File::Write(target(name), Milestone::Present).into(),
                File::Open(name.into()).into(),
            ]);
        }
        commands.push(
            File::Export(target(".hidden.gif"), Export { generations: 3, ..Export::default() })
                .into(),
        );
        let shortcuts = bindings().flat_map(|binding| &binding.shortcuts);
        Self {
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
            commands,
            keys: shortcuts.map(|shortcut| stroke(&shortcut.chord.to_string())).collect(),
        }
    }

    fn input(&mut self, has_dialog: bool) -> Input {
        fn any<T: Clone>(random: &mut TestRng, all: &[T]) -> T {
            all[random.random_range(0..all.len())].clone()
        }
        let random = &mut self.random;
        let spot = Spot { x: random.random_range(-0.2..1.2), y: random.random_range(-0.2..1.2) };
        let few = random.random_range(0..9);
        let notches = random.random_range(-30..40);
        match (random.random_range(0..10), has_dialog) {
            (0, _) => Input::Text(any(random, TEXTS).into()),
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
            (3 | 4, _) => Input::Key(Stroke { repeat: few == 0, ..any(random, &self.keys) }),
            (5, _) if few == 8 => Input::Command(Command::Point(
                any(random, &[Panel::Overview, Panel::Graph, Panel::Card]),
                spot.clamped(),
            )),
            (5, _) if few < 3 => Input::Arrow(any(random, &Direction::ALL), few == 0),
            _ => Input::Command(any(random, &self.commands)),
        }
    }
}

fn draw_at_any_size(explorer: &mut Explorer, random: &mut TestRng) {
    let (width, height) = (random.random_range(1..700), random.random_range(1..400));
    let layout = Layout::new((width, height), 0, 1.0);
    explorer.set_room(layout.room());
    let scene = explorer.scene();
    draw::frame(&mut Canvas::new(&mut vec![0; width * height], width), &scene, explorer, &layout);
}

/// `MONKEY_SEED`, from 0 to 255, picks another sequence of commands.
#[test]
fn nothing_panics_and_nothing_is_lost() {
    let seed = std::env::var("MONKEY_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut monkey = Monkey::new(seed);
    let mut launch = Launch { output: Some(target("out.mc")), ..launch(None) };
    // With `auto` or several threads, how far a slice of work gets would vary from run to run.
    launch.exporter.running.engine = Engine::Tiles;
    launch.exporter.running.threads = Some(1);
    launch.exporter.running.max_memory = MAX_MEMORY;
    launch.exporter.picture.max_side = Some(64);
    launch.reading.max_memory = MAX_MEMORY;
    let mut sitting = Sitting::new(launch);
    // Exporting a GIF may look for a gun in a pattern that grows for minutes.
    sitting.host.stop_tasks_after(50_000);
    let mut tasks_run = BTreeSet::new();
    for round in 0..ROUNDS {
        let input = monkey.input(sitting.explorer.dialog().is_some());
        sitting.explorer.input(input);
        let random = &mut monkey.random;
        sitting.host.pass(Duration::from_millis(random.random_range(0..200)));
        for _ in 0..random.random_range(0..4) {
            let tasks = sitting.host.tasks();
            if !tasks.is_empty() {
                let index = random.random_range(0..tasks.len());
                tasks_run.insert(tasks[index]);
                // With one thread nothing could stop a long study, so most of them die instead.
                if STUDIES.contains(&tasks[index]) && random.random_range(0..20) > 0 {
                    sitting.host.kill(tasks[index]);
                } else {
                    sitting.host.run(index);
                }
            }
            sitting.tick();
        }
        if round % 50 == 0 {
            draw_at_any_size(&mut sitting.explorer, random);
        }

        let words = sitting.hint() + &sitting.explorer.status().title();
        assert!(!words.contains(char::is_control), "{words}");
        let document = sitting.explorer.parts().document;
        let ground = document.pattern().board.map_or(Rect::PLANE, |board| board.area());
        assert!(document.colony().bounds().is_none_or(|bounds| ground.encloses(bounds)));
    }
    for name in ["Saving", "Reading", "Exporting", "Restoring", "Editing", "Backing up", "Drawing"]
    {
        assert!(tasks_run.contains(name), "the monkey never got as far as {name}");
    }
    sitting.close();
    let (saved, last) = (sitting.saved("out.mc"), sitting.pattern());
    assert_eq!((saved.generation, saved.colony), (last.generation, last.colony));
}
