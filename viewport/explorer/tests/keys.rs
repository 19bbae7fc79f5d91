//! The keymap, other keyboards, and keys that are held down.

use std::fmt::Write;

use super::*;
use crate::explorer::ui::keymap::{MENUS, Menu};
use crate::explorer::ui::{CELL_KEYS, Labels};

#[test]
fn every_binding_has_keys_of_its_own_that_can_be_pressed() {
    let mut seen = Vec::new();
    for shortcut in MENUS.iter().flat_map(Menu::bindings).flat_map(|binding| &binding.shortcuts) {
        assert!(!seen.contains(shortcut), "{shortcut:?} is bound twice");
        seen.push(*shortcut);
        assert_eq!(stroke(&shortcut.chord.to_string()).chord(), shortcut.chord);
    }
}

/// `UPDATE_DOCS=1 cargo test` rewrites the table.
#[test]
fn the_docs_list_every_key() {
    const MARK: &str =
        "<!-- From here on, `UPDATE_DOCS=1 cargo test` writes this page from the keymap. -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut expected = format!("{}{MARK}", page.split(MARK).next().unwrap());
    for menu in MENUS.iter() {
        write!(expected, "\n## {}\n\n| Command | Keys |\n|---|---|\n", menu.title).unwrap();
        for item in menu.items() {
            let keys = match &item.bindings[..] {
                [only] => only
                    .shortcuts
                    .iter()
                    .map(|shortcut| shortcut.spelt(Labels::default()))
                    .collect(),
                _ => vec![item.shown_keys(Labels::default())],
            };
            let shown = keys.iter().filter(|key| !key.is_empty());
            // In a table, a bar ends the cell even if it is in code.
            let code =
                |key: &String| format!("`{}`", key.replace(", ", "` then `").replace('|', "\\|"));
            let keys = Vec::from_iter(shown.map(code));
            writeln!(expected, "| {} | {} |", item.label, keys.join(" or ")).unwrap();
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert!(page == expected, "docs/keys.md is out of date: run UPDATE_DOCS=1 cargo test");
}

#[test]
fn the_cell_keys_go_by_place_and_the_others_by_label() {
    let block = cells(&[(0, -2), (1, -2), (0, -1), (1, -1), (0, 0), (1, 0)]);
    let key = |label, position| {
        Input::Key(Stroke { position: Some(position), ..Key::Char(label).into() })
    };
    for labels in [
        ['a', 'z', 'q', 's', 'w', 'x'],
        ['й', 'ц', 'ф', 'ы', 'я', 'ч'],
        ['q', 'w', 'a', 's', 'y', 'x'],
    ] {
        let mut sitting = Sitting::empty();
        for (label, place) in labels.into_iter().zip(CELL_KEYS) {
            sitting.give(key(label, place));
        }
        assert_eq!(sitting.colony(), block, "{labels:?}");
    }
    // On QWERTZ the random pattern trades places with the cell key that took its Y.
    let qwertz = Labels(['q', 'w', 'a', 's', 'y', 'x']);
    let mut sitting = Sitting::empty();
    sitting.explorer.set_labels(qwertz);
    assert!(sitting.give(key('z', 'y')).colony().population() > 6);
    assert_eq!(qwertz.of('Y').to_string(), "Z");
}

#[test]
fn a_russian_keyboard_works_in_sequences_and_dialogs() {
    let key = |label, position, ctrl| {
        Input::Key(Stroke { position: Some(position), ctrl, ..Key::Char(label).into() })
    };
    let mut sitting = Sitting::on("3o!");
    sitting.give(key('г', 'u', false)).give(key('ы', 's', false)).assert_says("Took 3 cells");
    sitting.copy("а");
    sitting.press("Ctrl+E").give(key('д', 'l', false)).give(key('м', 'v', true)).press("Enter");
    assert_eq!(sitting.pattern().name, "да");
}

#[test]
fn arrows_move_by_a_character_a_screen_or_a_cell() {
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.press("Right Down").cursor(), (2, 3));
    assert_eq!(sitting.press("Shift+Left Alt+Up").cursor(), (-94, 2));
    assert_eq!(sitting.press("O O Right").cursor(), (-86, 2));
    assert!(sitting.explorer.status().title().contains("at -86,2"));
}

#[test]
fn a_held_arrow_scrolls_evenly_until_it_is_let_go() {
    let mut sitting = Sitting::empty();
    sitting.give(Input::Arrow(Direction::Right, true)).wait(300);
    let places = [(); 20].map(|()| sitting.wait(20).cursor().0);
    assert!(places.windows(2).all(|pair| (1..=2).contains(&(pair[1] - pair[0]))), "{places:?}");
    assert_eq!(
        sitting.give(Input::Arrow(Direction::Right, false)).wait(500).cursor().0,
        places[19]
    );
}

#[test]
fn a_sequence_says_what_it_waits_for_and_escape_ends_it() {
    let mut sitting = Sitting::empty();
    sitting.press("U").assert_says("S stores").press("Esc S");
    assert_eq!(sitting.colony(), cells(&[(1, -1)]));
    sitting.press("P Right Down").assert_says("down right").press("Enter").assert_says("a number");
}

#[test]
fn the_clock_sets_the_pace() {
    let mut sitting = Sitting::new(launch(None));
    assert_eq!(sitting.wait(990).generation(), 30);
    assert_eq!(sitting.press("Space").wait(1000).generation(), 30);
    assert_eq!(sitting.press(&["-"; 20].join(" ")).press("G").wait(150_000).generation(), 32);
    let start = sitting.press("Space <").pattern();
    assert_eq!(
        sitting
            .answer("F1", "speed")
            .give(Input::Text("2^40".into()))
            .press("Enter G")
            .generation(),
        1 << 40
    );
    assert_eq!(sitting.colony(), after(&start, 1 << 40));
}
