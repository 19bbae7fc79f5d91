//! A phone: panels that take room of their own, and messages that name no key.

use super::*;
use crate::draw::canvas::Canvas;
use crate::draw::{self, Layout};
use crate::explorer::shared::touch::IS_TOUCH;
use crate::explorer::ui::keymap::{MENUS, Menu};

impl Sitting {
    /// Draws a frame of that size, and checks that each panel is whole and clear of the view.
    fn count_docked_panels(&mut self, (width, height): (usize, usize)) -> usize {
        let layout = Layout::without_words((width, height), 1.0, Some(self.explorer.panels()));
        self.explorer.set_room(layout.room());
        let (scene, mut pixels) = (self.scene(), vec![0; width * height]);
        let canvas = &mut Canvas::new(&mut pixels, width);
        let panels = draw::frame(canvas, &scene, &self.explorer, &layout).panels;
        for place in &panels {
            assert!(canvas.bounds().encloses(place.whole));
            assert_eq!(place.whole.intersection(layout.frame(self.explorer.camera())), None);
        }
        panels.len()
    }
}

#[test]
fn panels_are_whole_and_cover_no_cell() {
    for size in [(320, 390), (390, 540), (568, 200), (360, 150), (60, 60)] {
        let mut sitting = Sitting::on("x = 3, y = 1, rule = LifeHistory\n3A!");
        assert_eq!(sitting.count_docked_panels(size), 1);
        for key in ["E", "M", "D"] {
            assert_eq!(sitting.press(key).count_docked_panels(size), 2, "{key} at {size:?}");
        }
    }
}

#[test]
fn a_panel_does_not_push_the_pattern_out_of_view() {
    let mut sitting = Sitting::on(&"o$".repeat(24));
    sitting.count_docked_panels((320, 390));
    sitting.press("E").count_docked_panels((320, 390));
    assert_eq!(sitting.lit(), 24);
}

fn names_a_key(text: &str) -> bool {
    const WORDS: [&str; 11] =
        ["Esc", "Ctrl", "Alt", "Shift", "Enter", "Space", "Tab", "key", "press", "Press", "Click"];
    let is_function_key =
        |word: &str| word.strip_prefix('F').is_some_and(|it| it.parse::<u8>().is_ok());
    text.split(|symbol: char| !symbol.is_alphanumeric())
        .any(|word| WORDS.contains(&word) || is_function_key(word))
}

#[test]
fn on_a_touch_screen_no_command_speaks_of_a_key() {
    let words_after = |prelude: &Command, command: &Command| {
        let mut sitting = Sitting::on("#C A remark\nb2o$2o!");
        sitting.order(prelude.clone()).order(command.clone()).scene();
        let paragraphs = sitting.explorer.dialog().map(|dialog| dialog.paragraphs.join(" "));
        format!("{} {}", sitting.hint(), paragraphs.unwrap_or_default())
    };
    let command_of =
        |key| crate::explorer::ui::keymap::command_for(stroke(key).chord().into()).unwrap();
    assert!(names_a_key(&words_after(&command_of("N"), &command_of("J"))));
    IS_TOUCH.set(true);
    let floating = crate::explorer::command::Clipboard::Paste("3o!".into()).into();
    let mut faults = Vec::new();
    for prelude in [command_of("N"), command_of("Ctrl+A"), floating] {
        for binding in MENUS.iter().flat_map(Menu::bindings) {
            let words = words_after(&prelude, &binding.command);
            faults.extend(names_a_key(&words).then_some(words));
        }
    }
    assert_eq!(faults, [""; 0]);
}
