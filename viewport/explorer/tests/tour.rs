//! `docs/tour.md`, replayed: each piece of code in a numbered step is pressed or typed, in order.

use super::*;
use crate::explorer::tab::navigation::Screen;

const PAGE: &str = include_str!("../../../docs/tour.md");
const NUMBERS: [(&str, usize); 3] = [(" four times", 4), (" five times", 5), (" eight times", 8)];

/// A reader, who has still to do some `steps`.
struct Reader {
    sitting: Sitting,
    steps: std::vec::IntoIter<String>,
}

impl Reader {
    fn new() -> Self {
        let mut steps: Vec<String> = Vec::new();
        for line in PAGE.lines() {
            if line.starts_with(|first: char| first.is_ascii_digit()) {
                steps.push(line.to_owned());
            } else if let (Some(more), Some(step)) = (line.strip_prefix("   "), steps.last_mut()) {
                *step += &format!("\n{more}");
            }
        }
        let mut sitting = Sitting::new(launch(None));
        sitting.wait(10_000);
        Self { sitting, steps: steps.into_iter() }
    }

    /// Does the next step, which must make this `promise`, and watches for some seconds.
    #[track_caller]
    fn next(&mut self, promise: &str) -> &mut Sitting {
        let step = self.steps.next().unwrap();
        assert!(step.contains(promise), "{step}");
        let (words, copied) = step.split_once("```text\n").unwrap_or((&step, ""));
        if !copied.is_empty() {
            self.sitting.copy(copied.trim_end_matches('`'));
        }
        let parts: Vec<&str> = words.split('`').collect();
        for [code, after] in parts[1..].as_chunks().0 {
            let times = NUMBERS
                .iter()
                .find(|(words, _)| after.starts_with(words))
                .map_or(1, |number| number.1);
            for _ in 0..times {
                self.obey(code);
            }
        }
        self.sitting.wait(4000).scene();
        &mut self.sitting
    }

    fn obey(&mut self, code: &str) {
        let code = code.replace('→', "Right").replace('↓', "Down");
        if code.starts_with(char::is_uppercase) {
            self.sitting.press(&code);
        } else {
            self.sitting.write(&code);
        }
    }
}

#[test]
fn every_step_does_what_it_says() {
    let mut reader = Reader::new();
    let view = |sitting: &mut Sitting| sitting.explorer.camera().view();
    let glider = cells(&[(1, -2), (2, -1), (0, 0), (1, 0), (2, 0)]);
    let from_corner = |cells: Colony| {
        let corner = cells.bounds().unwrap().top_left();
        cells.translated(-corner.x, -corner.y).unwrap()
    };

    assert!(!reader.sitting.scene().marks.is_empty());
    assert_eq!(reader.next("for a whole screen").cursor(), (98, 0));
    let scene = reader.next("shows a map").scene();
    assert!(scene.overview.is_some() && scene.graph.is_some());
    let sitting = reader.next("keeps everything in view");
    assert!(view(sitting).shows(sitting.colony().bounds().unwrap()));
    assert_eq!(sitting.explorer.camera().screen(), Screen::Fill);
    let area = view(reader.next("returns to 96×48")).area();
    assert_eq!((area.width(), area.height()), (96, 48));

    let sitting = reader.next("clears the plane");
    assert_eq!((from_corner(sitting.colony()), sitting.lit()), (from_corner(glider.clone()), 5));
    reader.next("a glider, c/4 diagonal").assert_says("glider: spaceship, period 4, c/4 diagonal");
    let sitting = reader.next("follows it");
    assert_eq!((sitting.generation() / 100, sitting.lit()), (2, 5));
    assert_eq!(from_corner(reader.next("rows of a picture").colony()), from_corner(glider));

    assert!(reader.next("two gliders that collide").generation() > 100);
    assert_eq!(reader.next("go straight to a generation").colony().population(), 10);
    let sitting = reader.next("what happens instead");
    let undisturbed = after(&Sitting::empty().press("Shift+C").pattern(), sitting.generation());
    assert_ne!(sitting.colony().population(), undisturbed.population());

    assert_eq!(reader.next("from a forum").colony().population(), 36);
    let sitting = reader.next("fits its stream");
    assert_eq!(sitting.generation(), 10u64.pow(18));
    assert!(view(sitting).shows(sitting.colony().bounds().unwrap()));
    assert_eq!(reader.next("resets it").lit(), 36);
    reader.next("wrecked").assert_says("reacts, and is changed");
    let sitting = reader.next("swallow every glider");
    assert_eq!(after(&sitting.pattern(), 3000), sitting.colony());

    assert_eq!(reader.next("a tab of its own").pattern().name, "Copperhead");
    assert!(reader.next("back to your gun").colony().population() > 40);
    assert_eq!(reader.next("completes your drawing").colony().population(), 4);
    assert_eq!(after(&reader.next("past the start").pattern(), 1).population(), 4);

    assert_eq!(reader.next("take a census").dialog_title(), Some("Census"));
    reader.next("visits each").assert_says("glider 2 of 6");

    assert_eq!(
        reader.next("Klein bottle").pattern().board.unwrap().topology(),
        coordlife::Topology::Klein
    );
    assert!(reader.next("with a soup").generation() > 100);
    assert!(reader.next("save it").saved("soup.rle").board.is_some());
    assert_eq!(reader.steps.next(), None);
}
