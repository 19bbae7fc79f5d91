//! Files, settings and recovery.

use std::fs;

use tempfile::tempdir;

use super::*;
use crate::explorer::actions::File;
use crate::explorer::camera::Screen;
use crate::explorer::store::Colours;
use crate::explorer::time::Speed;

fn at_home(home: &Path) -> Sitting {
    Sitting::new(launch(Some(Pattern::default()), Some(home)))
}

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[test]
fn a_saved_file_opens_as_it_was_and_is_not_replaced_unasked() {
    let (home, mut sitting) = (tempdir().unwrap(), Sitting::empty());
    let file = home.path().join("mine.rle");
    let saved = sitting
        .press("Shift+A N")
        .answer("Ctrl+E", "Oak")
        .answer("Ctrl+S", file.display())
        .pattern();
    sitting.press("J Q").answer("F12", file.display()).press("Esc");
    assert_eq!(sitting.answer("Ctrl+O", file.display()).pattern(), saved);
}

#[test]
fn a_failed_open_or_save_changes_nothing() {
    let (home, mut sitting) = (tempdir().unwrap(), Sitting::on("3o!"));
    let (start, file) = (sitting.pattern(), home.path().join("bad.rle"));
    fs::write(&file, "x = 1, y = 1\no%!").unwrap();
    sitting.order(File::Open(file)).assert_says("line 2").press("Esc");
    sitting.answer("Ctrl+S", home.path().join("no/such.rle").display());
    assert!(sitting.explorer.dialog().unwrap().error.as_ref().unwrap().contains("cannot write"));
    assert_eq!(sitting.pattern(), start);
}

#[test]
fn unsaved_work_is_offered_once_its_program_has_gone() {
    let home = tempdir().unwrap();
    let mut first = at_home(home.path());
    let work = first.press("Shift+A N N").wait(2500).pattern();
    at_home(home.path()).press("Ctrl+R").assert_says("no unsaved work");
    drop(first);

    let mut second = at_home(home.path());
    assert_eq!(second.assert_says("Ctrl+R").press("Ctrl+R").pattern(), work);
    second.answer("Ctrl+S", home.path().join("a.rle").display());
    second.explorer.close().unwrap();
    at_home(home.path()).press("Ctrl+R").assert_says("no unsaved work");
}

#[test]
fn quitting_keeps_the_last_edit_but_not_the_opening_acorn() {
    let home = tempdir().unwrap();
    let mut watcher = Sitting::new(launch(None, Some(home.path())));
    watcher.wait(3000);
    watcher.explorer.close().unwrap();
    let mut typist = at_home(home.path());
    let work = typist.press("Ctrl+R").assert_says("no unsaved work").press("Q W").colony();
    typist.explorer.close().unwrap();
    assert_eq!(at_home(home.path()).press("Ctrl+R").colony(), work);
}

#[test]
fn quitting_warns_once_if_the_work_cannot_be_kept() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("recovery"), "not a folder").unwrap();
    let mut sitting = at_home(home.path());
    assert!(!sitting.press("Q").assert_says("not safe").press("Ctrl+Q").explorer.is_over());
    assert!(sitting.press("Ctrl+Q").explorer.is_over());
    assert!(sitting.explorer.close().is_err());
}

#[test]
fn settings_are_written_only_when_asked_and_keep_unknown_keys() {
    let home = tempdir().unwrap();
    let (file, text) = (home.path().join("settings.toml"), "version = 7\n[sound]\nloud = true\n");
    fs::write(&file, text).unwrap();
    let mut sitting = at_home(home.path());
    sitting.press(", Space Enter");
    sitting.explorer.close().unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), text);

    at_home(home.path()).press("+").order(File::SaveSettings);
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("version = 7") && saved.contains("loud = true"), "{saved}");
    assert_eq!(at_home(home.path()).explorer.settings.speed, Speed::Rate(60));
}

#[test]
fn damaged_settings_are_reported_and_set_aside() {
    let home = tempdir().unwrap();
    for (number, text) in [(1, "fossils = true\ncolours = 3"), (2, "\n[[[")] {
        fs::write(home.path().join("settings.toml"), text).unwrap();
        at_home(home.path()).assert_says("line 2").order(File::SaveSettings);
        let aside = home.path().join(format!("settings.damaged-{number}.toml"));
        assert_eq!(fs::read_to_string(aside).unwrap(), text);
    }
}

/// Every later version must pass this with the same files.
#[test]
fn what_version_1_0_stored_still_opens() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("recovery")).unwrap();
    for name in ["settings.toml", "user-pattern.mc", "recovery/1p1-0.mc"] {
        fs::copy(fixture("1.0").join(name), home.path().join(name)).unwrap();
    }
    let mut sitting = at_home(home.path());
    let settings = sitting.explorer.settings.clone();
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
    assert_eq!((work.generation, &*work.rule_text()), (4, "B36/S23:K40,30*"));
    assert_eq!(work.colony, cells(&[(2, -1), (3, 0), (1, 1), (2, 1), (3, 1)]));
}
