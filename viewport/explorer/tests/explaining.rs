//! What a newcomer is told, and what a user of other programs reaches for.

use super::*;
use crate::explorer::command::Question;
use crate::explorer::filing::File;
use crate::explorer::shared::palette::Rgb;
use crate::explorer::tab::editing::Choose;
use crate::explorer::tab::navigation::Screen;
use crate::explorer::ui::Topic;

fn with_settings(text: &str) -> Sitting {
    let files = MemoryFiles::new();
    files.put("settings.toml", text);
    Sitting::sharing(&files)
}

impl Sitting {
    fn click(&mut self, label: &str) -> &mut Self {
        let button = self.explorer.buttons().into_iter().find(|(own, _)| *own == label);
        self.order(button.expect(label).1)
    }

    fn rows(&self) -> Vec<&str> {
        let list = self.explorer.dialog().unwrap().list.as_ref().unwrap();
        list.rows.iter().map(|row| &*row.label).collect()
    }

    fn select(&mut self, left: i64, top: i64, right: i64, bottom: i64) -> &mut Self {
        self.order(Choose::Area(Some(coordlife::Rect { left, top, right, bottom })))
    }
}

#[test]
fn the_first_screen_names_the_game_and_its_rule_until_the_user_takes_over() {
    let mut sitting = Sitting::new(launch(None));
    sitting
        .wait(500)
        .assert_says("The Game of Life: a cell is born with 3")
        .assert_says("Space pauses");
    assert!(sitting.press("Right Space").hint().contains("Space runs"));
    assert!(!sitting.press("Q").hint().contains("Game of Life"));
}

#[test]
fn the_mouse_alone_pauses_clears_draws_and_pans() {
    let mut sitting = Sitting::new(launch(None));
    assert!(sitting.wait(500).click("Pause").header().contains("paused"));
    assert!(sitting.click("Clear").click("Run").colony().is_empty());
    sitting.drag(Button::Left, &[spot(0, 0), spot(3, 0)]).assert_says("Paused while you draw");
    assert_eq!(sitting.wait(500).colony().population(), 4);
    assert_eq!(
        sitting.click("Pan").drag(Button::Left, &[spot(0, 0), spot(3, 0)]).cursor(),
        (-3, 0)
    );
    assert_eq!(sitting.click("Draw").click("Library").dialog_title(), Some("Library"));
}

#[test]
fn the_header_explains_itself_and_takes_clicks() {
    let mut sitting = Sitting::on("3o!");
    let items = sitting.explorer.status().header(200);
    let rule = items.iter().find(|item| item.value == "B3/S23").unwrap().topic;
    sitting.explorer.hover(Some(rule));
    assert_eq!(
        sitting.assert_says("Born with 3").order(rule.command().unwrap()).dialog_title(),
        Some("Rule")
    );
    sitting.explorer.hover(Some(Topic::Mark));
    sitting.assert_says("out of view");
    sitting.explorer.hover(None);
    sitting.assert_says("Paused.");
}

#[test]
fn the_help_finds_a_command_by_other_words() {
    for (words, command) in [
        ("pause", "Pause, or run"),
        ("torus", "Topology…"),
        ("new", "New tab"),
        ("flip", "Reflect"),
        ("color", "Pick a state from a cell"),
        ("crop", "Clear outside it"),
    ] {
        let mut sitting = Sitting::empty();
        sitting.order(Question::Command).write(words);
        assert!(sitting.rows().iter().take(2).any(|row| *row == command), "{:?}", sitting.rows());
    }
}

#[test]
fn an_opened_pattern_fills_the_room_and_the_frame_is_one_key_away() {
    let room = Room { width: 1900, height: 700, is_fine: true, small_dot: None };
    for side in [30, 100, 180, 240, 360, 400, 720, 1000, 1500, 9000, 1 << 40] {
        let mut sitting = Sitting::new(launch(Some(cells(&[(0, 0), (side, side)]).into())));
        sitting.explorer.set_room(room);
        let camera = *sitting.explorer.camera();
        assert_eq!(camera.frame(), (room.width, room.height));
        assert!(camera.view().shows(sitting.colony().bounds().unwrap()));
        let share = side as f64 / camera.view().area().height() as f64;
        assert!(share > 0.75, "{side} cells fill {share} of the height");
        assert_eq!(sitting.lit(), 2);
        assert!(sitting.press("L").header().contains("view 96x48"));
    }
}

#[test]
fn the_full_screen_is_asked_of_the_front_end_once() {
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.press("F11").explorer.camera().screen(), Screen::Fill);
    assert!(sitting.explorer.take_errand().is_some() && sitting.explorer.take_errand().is_none());
}

#[test]
fn a_selection_shrinks_inverts_crops_and_fits() {
    let mut sitting = Sitting::new(launch(Some(cells(&[(0, 0), (1, 1), (500, 0)]).into())));
    assert!(sitting.select(-5, -5, 9, 9).press("|").header().contains("selection 2x2 from 0,0"));
    assert_eq!(sitting.press("~").colony(), cells(&[(1, 0), (0, 1), (500, 0)]));
    assert!(sitting.press("Shift+Home").explorer.camera().view().columns < 30);
    assert_eq!(sitting.press("Shift+Delete").colony(), cells(&[(1, 0), (0, 1)]));
    sitting.select(5, 5, 6, 6).press("|").assert_says("no cells");
    sitting.press("Esc ~").assert_says("nothing is selected");
}

#[test]
fn a_state_is_picked_from_the_cell_under_the_pointer() {
    let mut sitting = Sitting::on("x = 3, y = 1, rule = WireWorld\nABC!");
    sitting.give(Input::Pointer(Pointer::Move(spot(1, -1)))).press("@").assert_says("state 3");
    sitting.give(Input::Pointer(Pointer::Leave)).press("Shift+Up @").assert_says("point at a cell");
}

#[test]
fn cells_age_and_leave_trails_that_move_with_the_view() {
    let mut sitting = with_settings("colours = \"age\"");
    sitting.order(File::Open("blinker".into()));
    let ages = |sitting: &mut Sitting| {
        let picture = sitting.scene().picture;
        let rows = (0..picture.cells.height()).flat_map(|y| picture.ages.as_ref().unwrap().row(y));
        Vec::from_iter(rows.copied().filter(|&age| age < u8::MAX))
    };
    assert!(ages(&mut sitting).is_empty());
    assert_eq!(ages(sitting.press("N")), [0; 4]);
    assert_eq!(ages(sitting.press("Right Down")), [0; 4]);
    assert!(ages(sitting.press("B")).is_empty());
}

#[test]
fn the_user_has_colours_and_keys_of_their_own_and_a_wrong_line_costs_only_itself() {
    let text = "[palette]\nalive = \"orange\"\ndead = \"#zz\"\n\
        [keys]\nf2 = \"step\"\n\"Ctrl+j\" = \"N\"\nJ = \"nothing\"\n";
    let mut sitting = with_settings(text);
    sitting.assert_says("palette.dead: \"#zz\" is not a colour");
    assert_eq!(sitting.explorer.settings().palette().alive, Rgb(0xFFA500));
    assert_eq!(sitting.press("Shift+W F2 Ctrl+J N J").generation(), 3);
    sitting.order(Question::Command).write("step");
    assert_eq!(sitting.explorer.dialog().unwrap().list.as_ref().unwrap().rows[0].detail, "Ctrl+J");
    sitting.press("Esc F9");
    let saved = sitting.files.text("settings.toml").unwrap();
    assert!(saved.contains("orange") && saved.contains("nothing"), "{saved}");

    with_settings("[keys]\nF2 = \"fly\"").assert_says("\"fly\" is neither a command nor a key");
    with_settings("[keys]\n\"Hyper+A\" = \"Step\"").assert_says("is not a key");
}

#[test]
fn a_link_is_copied_on_the_desktop_and_opens_again() {
    for (settings, start) in
        [("", "coordlife:#"), ("address = \"https://example.org/\"", "https://example.org/#")]
    {
        let mut sitting = with_settings(settings);
        let glider = sitting.press("Shift+W Alt+K").colony();
        assert!(sitting.clipboard().unwrap().starts_with(start));
        assert_eq!(sitting.press("Ctrl+V").colony(), glider);
        assert_eq!(sitting.explorer.tab_strip().len(), 2);
    }
}

#[test]
fn the_library_shows_the_best_and_finds_any_words() {
    let note = |sitting: &Sitting| {
        let dialog = sitting.explorer.dialog().unwrap();
        dialog.list.as_ref().unwrap().note().to_string()
    };
    let mut sitting = Sitting::empty();
    assert!((24..100).contains(&sitting.press("Ctrl+K").rows().len()));
    assert!(sitting.write("eppstein").rows().contains(&"Weekender"));
    assert!(sitting.write(" xyzzy").rows().is_empty());
    assert!(note(&sitting).contains("Nothing matches"));
    assert!(sitting.press("Esc Ctrl+K Tab Tab Tab Tab").rows().contains(&"Loafer"));
    assert!(!sitting.rows().contains(&"Block"));

    sitting.press("Esc Ctrl+K").write("loafer c/7");
    assert!(note(&sitting).contains("Josh Ball, 2013"));
    assert_eq!(sitting.press("Enter Enter").colony().population(), 20);
    sitting.press("Ctrl+K").write("copperhead").press("Ctrl+O").wait(3000);
    assert!(sitting.header().contains("following") && sitting.generation() > 50);
    assert_eq!(sitting.explorer.tab_strip().len(), 2);
}

#[test]
fn the_pictures_on_a_page_of_the_library_move() {
    let mut sitting = Sitting::empty();
    let pictures = |sitting: &Sitting| {
        let list = sitting.explorer.dialog().unwrap().list.as_ref().unwrap();
        Vec::from_iter(
            list.rows[list.pictured()]
                .iter()
                .map(|row| format!("{:?}", row.preview.as_ref().unwrap())),
        )
    };
    let first = pictures(sitting.press("Ctrl+K").write("p3 oscillator").press("PageDown").wait(10));
    let second = pictures(sitting.wait(80));
    assert!(first.len() > 8 && first.iter().zip(&second).all(|(first, second)| first != second));
    assert_eq!(pictures(sitting.wait(160)), first);
}
