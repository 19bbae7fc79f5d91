//! After any commands, a quit and a restore, every drawing that was not undone can be reached.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::explorer::filing::File;
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::Look;
use crate::files::Files;

/// Each drawing is a block with a place of its own. A block lasts under all the rules used here.
const DRAW: &str = "draw";
const SPACING: i64 = 10;
const COMMANDS: &[&str] = &[
    DRAW,
    DRAW,
    DRAW,
    DRAW,
    "N",
    "N N N",
    "B",
    "B B B",
    "<",
    "0",
    "J",
    "%",
    "U S",
    "Ctrl+D",
    "Ctrl+U H I G H Enter",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+R",
    "Ctrl+S Enter",
    "wait",
    "quit",
];

fn drawings_in(pattern: &Pattern) -> BTreeSet<i64> {
    pattern.live_cells().cells().map(|cell| cell.x / SPACING).collect()
}

/// The drawings in every generation of all the unsaved work, in the saved files and in the user's stamp.
fn reachable(sitting: &mut Sitting) -> BTreeSet<i64> {
    let mut found = BTreeSet::new();
    for path in sitting.files.list(Path::new("."), usize::MAX) {
        if path.extension().is_some_and(|extension| extension == "rle" || extension == "mc") {
            found.extend(drawings_in(&sitting.saved(path.to_str().unwrap())));
        }
    }
    let files = Vec::from_iter(sitting.explorer.parts().document.recovery.unsaved_work());
    for file in files {
        let state = sitting.order(File::Restore(file)).explorer.parts().document.state().clone();
        for generation in state.edits().chain([state.beginning()]) {
            found.extend(drawings_in(&sitting.order(Time::To(generation)).pattern()));
        }
    }
    found
}

proptest! {
    #![proptest_config(repeatable(400))]

    #[test]
    fn every_drawing_that_was_not_undone_can_be_reached(
        script in prop::collection::vec(select(COMMANDS), 0..40),
    ) {
        let mut sitting = Sitting::empty();
        let mut kept = BTreeSet::new();
        for (number, keys) in (0..).zip(script) {
            let before = drawings_in(&sitting.pattern());
            match keys {
                DRAW => {
                    sitting.order(Look::Cell(Cell::new(number * SPACING + 2, 0)));
                    sitting.copy("2o$2o!").press("Ctrl+V Enter");
                    kept.insert(number);
                }
                "wait" => _ = sitting.wait(A_WHILE),
                "quit" => sitting = sitting.close_and_restart(),
                _ => _ = sitting.press(keys),
            }
            // The answer to any question is no.
            if sitting.dialog_title().is_some() {
                sitting.press("Esc");
            }
            let after = drawings_in(&sitting.pattern());
            match (keys, &*sitting.hint()) {
                ("Ctrl+Z", "Undid the paste") => kept.retain(|it| !before.contains(it) || after.contains(it)),
                ("Ctrl+Y", "Redid the paste") => kept.extend(after.difference(&before)),
                _ => {}
            }
        }
        let found = reachable(&mut sitting.close_and_restart());
        prop_assert!(kept.is_subset(&found), "lost {:?}", kept.difference(&found));
    }
}
