//! Files and settings.

use proptest::prelude::*;

use super::*;
use crate::explorer::filing::File;
use crate::explorer::settings::{Configure, SettingsFile};
use crate::explorer::shared::palette::Colours;
use crate::explorer::tab::document::Speed;
use crate::explorer::tab::navigation::Screen;

/// An explorer whose home has copies of these fixtures.
pub fn with_fixtures(release: &str, names: &[&str]) -> Sitting {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release);
    let files = MemoryFiles::new();
    for name in names {
        files.put(name, std::fs::read(fixtures.join(name)).unwrap());
    }
    Sitting::sharing(&files)
}

#[test]
fn a_saved_file_opens_as_it_was_and_is_not_replaced_unasked() {
    let mut sitting = Sitting::empty();
    let saved =
        sitting.press("Shift+A N").answer("Ctrl+E", "Oak").answer("Ctrl+S", "mine.rle").pattern();
    sitting.press("J Q").answer("F12", "mine.rle").press("Esc");
    assert_eq!(sitting.answer("Ctrl+O", "~/mine.rle").pattern(), saved);
}

#[test]
fn a_failed_open_or_save_changes_nothing() {
    let mut sitting = Sitting::on("3o!");
    let start = sitting.pattern();
    sitting.files.put("bad.rle", "x = 1, y = 1\no%!");
    sitting.order(File::Open("bad.rle".into())).assert_says("line 2").press("Esc");
    sitting.answer("Ctrl+S", "no/such.rle");
    assert!(sitting.explorer.dialog().unwrap().error.as_ref().unwrap().contains("cannot write"));
    assert_eq!(sitting.pattern(), start);
}

#[test]
fn the_file_dialog_browses_folders() {
    let mut sitting = Sitting::empty();
    sitting.files.put("a.rle", "o!");
    sitting.files.put("ships/.hidden", "");
    sitting.files.put("ships/glider.rle", "bo$2bo$3o!");
    sitting.press("Ctrl+O Down Down Enter Down Down Enter");
    assert_eq!(sitting.colony().population(), 5);
}

#[test]
fn settings_that_are_not_remembered_are_written_only_when_asked_and_keep_unknown_keys() {
    let text = "version = 7\nremember = false\n[sound]\nloud = true\n";
    let files = MemoryFiles::new();
    files.put("settings.toml", text);
    let mut sitting = Sitting::sharing(&files);
    sitting.press(", Space Enter");
    let mut sitting = sitting.close_and_restart();
    assert_eq!(files.text("settings.toml").unwrap(), text);

    sitting.press("+ H").order(Configure::Save).assert_says("saved");
    let saved = files.text("settings.toml").unwrap();
    assert!(saved.contains("version = 7") && saved.contains("loud = true"), "{saved}");
    let settings = sitting.restart().explorer.settings().clone();
    assert_eq!((settings.speed, settings.screen), (Speed::Rate(60), Screen::High));
}

#[test]
fn a_wrong_setting_costs_only_itself_and_the_file_is_kept() {
    let files = MemoryFiles::new();
    let wrong = [
        ("speed = 3", "speed: "),
        ("speed = fast", "line 2"),
        ("[[[", "line 2"),
        ("window = [0, 0]", "window: "),
    ];
    for (number, (line, complaint)) in (1..).zip(wrong) {
        let text = format!("fossils = true\n{line}\ncolours = \"AMBER\"\n");
        files.put("settings.toml", text.clone());
        let mut sitting = Sitting::sharing(&files);
        let settings = sitting.assert_says(complaint).explorer.settings();
        assert_eq!((settings.fossils, settings.colours), (true, Colours::Amber));
        sitting.order(Configure::Save);
        assert_eq!(files.text(format!("settings.damaged-{number}.toml")), Some(text));
    }
}

proptest! {
    #![proptest_config(repeatable(256))]

    #[test]
    fn mangled_settings_are_refused_or_read_as_something_that_can_be_written(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = include_bytes!("../../../tests/fixtures/1.0/settings.toml").to_vec();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte % 128;
        }
        let settings = SettingsFile::parse(&bytes).settings;
        let again = SettingsFile::parse(toml::to_string(&settings).unwrap().as_bytes());
        prop_assert_eq!((again.settings, again.problems), (settings, Vec::new()));
    }
}

/// Every later version must pass this with the same files.
#[test]
fn what_version_1_0_stored_still_opens() {
    let mut sitting =
        with_fixtures("1.0", &["settings.toml", "user-pattern.mc", "recovery/1p1-0.mc"]);
    let settings = sitting.explorer.settings().clone();
    assert!(
        settings.grid_lines && settings.fossils && settings.save_on_exit && settings.half_blocks
    );
    assert_eq!(
        (settings.colours, settings.screen, settings.speed),
        (Colours::Amber, Screen::High, Speed::Rate(60))
    );
    assert_eq!((settings.menu_bar, settings.window), (false, Some([1000, 700])));
    assert_eq!(settings.board.unwrap().to_string(), "K40,30*");
    assert_eq!(sitting.press("Shift+U").colony().population(), 7);

    let work = sitting.press("Ctrl+R").pattern();
    assert_eq!(
        (&*work.name, &*work.author, &*work.comments.join("|")),
        ("glider", "guy", "one|two")
    );
    assert_eq!((work.generation, &*work.rule_and_board().to_string()), (4, "B36/S23:K40,30*"));
    assert_eq!(work.colony, cells(&[(2, -1), (3, 0), (1, 1), (2, 1), (3, 1)]));
}

/// Every later version must pass this with the same files.
#[test]
fn what_version_1_1_stored_still_opens() {
    let names = [
        "settings.toml",
        "recent.toml",
        "user-pattern.mc",
        "recovery/a-1.mc",
        "recovery/a-1.history",
    ];
    let mut sitting = with_fixtures("1.1", &names);
    assert!(sitting.explorer.settings().grid_lines);
    assert_eq!(sitting.explorer.parts().filing.recent.files, [Path::new("/home/wire.png")]);
    let work = sitting.press("Ctrl+R").pattern();
    assert_eq!(
        (work.generation, &*work.rule_and_board().to_string(), work.population()),
        (9, "WireWorld", 1)
    );
    assert_eq!(sitting.press("<").generation(), 7);
    assert_eq!(sitting.press("Shift+U").colony().state_counts(), [(1, 1), (2, 1), (3, 2)].into());
}

/// Every later version must pass this with the same files.
#[test]
fn what_version_2_0_stored_still_opens() {
    let tabs = ["a-1", "a-3"]
        .map(|tab| ["mc", "history", "toml"].map(|kind| format!("recovery/{tab}.{kind}")));
    let mut names = vec!["settings.toml", "recent.toml", "user-pattern.mc"];
    names.extend(tabs.as_flattened().iter().map(String::as_str));
    let mut sitting = with_fixtures("2.0", &names);
    assert_eq!(sitting.explorer.parts().filing.recent.files, [Path::new("/home/mine.rle")]);
    assert_eq!(sitting.explorer.settings().palette().alive.0, 0xFF8800);

    let front = sitting.press("Ctrl+R").pattern();
    assert_eq!((front.generation, &*front.rule.to_string()), (2, "B36/S23History"));
    assert_eq!((front.population(), front.colony.state_counts()[&3]), (8, 1));
    // The settings bind F7 to Step.
    assert_eq!(sitting.press("B F7").pattern(), front);

    let behind = sitting.press("Ctrl+PageUp").pattern();
    assert_eq!((behind.generation, &*behind.name, behind.population()), (6, "Mine", 7));
    assert_eq!((sitting.cursor(), &*behind.comments.concat()), ((1, 2), "Bookmark 1 2 0"));
    sitting.press("Alt+K");
    assert!(sitting.clipboard().unwrap().starts_with("https://example.org/life/#life="));
    let selected = sitting.explorer.parts().editing.selected(sitting.explorer.camera());
    assert_eq!(selected, behind.colony.bounds());
    assert_eq!(sitting.answer("Ctrl+G", 0).colony().population(), 5);
    assert_eq!(sitting.press("J Shift+U").colony().population(), 7);
}
