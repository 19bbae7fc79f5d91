//! The explorer's window, judged by its title and its pixels.

use std::fs;
use std::process::Stdio;

use coordlife::{Cell, Colony, Pattern};

use crate::cells::{TYPE_A_GLIDER, glider, lit, move_to, recovery_files, saved, wait_for_cells};
use crate::screen::Screen;
use crate::{Process, binary, wait_for};

/// By itself, `xclip` waits for ever for an owner that does not answer.
const PRINT_CLIPBOARD: &str = "timeout 60 xclip -o -selection clipboard";

fn screen() -> Screen {
    Screen::new(1280, 800)
}

/// A paused explorer on an empty plane.
fn empty(screen: &Screen, args: &[&str]) -> Process {
    let explorer = screen.launch(args);
    wait_for(|| lit(screen), Option::is_some);
    screen.press("j");
    screen.wait_for_title("gen 0  pop 0  at 0,0");
    explorer
}

#[test]
fn opens_on_the_acorn_running() {
    let screen = screen();
    let mut explorer = screen.launch(&[]);
    wait_for(|| lit(&screen), |lit| lit.as_ref().is_some_and(|lit| lit.len() > 30));
    screen.press("ctrl+q");
    assert!(explorer.status().success());
}

#[test]
fn a_glider_is_typed_stepped_and_panned_on_both_renderers() {
    for renderer in ["cpu", "gpu"] {
        let screen = screen();
        let mut explorer = empty(&screen, &["--renderer", renderer, "--output", "out.rle"]);
        screen.press(TYPE_A_GLIDER);
        wait_for_cells(&screen, &glider(0, 0));
        screen.press("n n n n");
        screen.wait_for_title("gen 4  pop 5  at 0,0");
        wait_for_cells(&screen, &glider(1, 1));
        screen.press("shift+Right Down");
        screen.wait_for_title("at 96,3");
        wait_for_cells(&screen, &[]);
        screen.press("shift+Left Up");
        wait_for_cells(&screen, &glider(1, 1));

        screen.press("ctrl+q");
        assert!(explorer.status().success());
        let saved = saved(&screen, "out.rle");
        assert_eq!((saved.generation, saved.colony), (4, Colony::from_iter(glider(1, 1))));
    }
}

#[test]
fn the_cell_keys_keep_their_shape_on_azerty_under_caps_lock() {
    let screen = screen();
    screen.run("xdotool key Caps_Lock");
    screen.run("setxkbmap fr");
    let _explorer = empty(&screen, &[]);
    // By key code: the places of QWERTY's W, Z, X and A.
    screen.press("25 52 53 Right 38 52 Left");
    wait_for_cells(&screen, &glider(0, 0));
}

#[test]
fn the_mouse_draws_pans_and_uses_the_menus() {
    let screen = screen();
    let _explorer = empty(&screen, &[]);
    let [first, last] = [-10, 10].map(|x| move_to(&screen, x, 5));
    screen.mouse(&[&first, "mousedown 1", &last, "mouseup 1"]);
    wait_for_cells(&screen, &Vec::from_iter((-10..=10).map(|x| Cell::new(x, 5))));
    screen.mouse(&["click 1"]);
    screen.wait_for_title("pop 20");
    screen.mouse(&["mousedown 3", &first, "mouseup 3"]);
    screen.wait_for_title("at 20,0");
    // Undo is the first line of the second menu.
    let [menu, line] =
        ["75 12", "90 42"].map(|place| format!("mousemove --window {} {place}", screen.window()));
    let menu_colour = || screen.shot_of(&screen.window())[(300, 60)];
    let closed = menu_colour();
    screen.mouse(&[&menu, "click 1"]);
    wait_for(menu_colour, |&colour| colour != closed);
    screen.mouse(&[&line, "click 1"]);
    screen.wait_for_title("pop 21");
}

#[test]
fn a_mouse_reaches_the_menus_while_their_bar_is_hidden() {
    let screen = screen();
    let _explorer = empty(&screen, &[]);
    let colour_at = |x, y| screen.shot_of(&screen.window())[(x, y)];
    let (width, height) = screen.shot_of(&screen.window()).dimensions();
    let bare = colour_at(width - 8, height - 12);
    screen.press("F9");
    wait_for(|| colour_at(width - 8, height - 12), |&colour| colour != bare);
    let click = |x, y| {
        screen.mouse(&[&format!("mousemove --window {} {x} {y}", screen.window()), "click 1"]);
    };
    let closed = colour_at(200, 100);
    click(width - 20, height - 12);
    wait_for(|| colour_at(200, 100), |&colour| colour != closed);
    screen.wait_for_title("pop 0");
}

#[test]
fn holding_the_back_button_rewinds() {
    let screen = screen();
    let _explorer = empty(&screen, &[]);
    screen.press("shift+w ctrl+g 3 0 0 Return");
    screen.wait_for_title("gen 300 ");
    screen.mouse(&[&format!("mousemove --window {} 848 12", screen.window()), "mousedown 1"]);
    screen.wait_for_title("gen 0 ");
}

#[test]
fn the_clipboard_goes_both_ways() {
    let screen = screen();
    let _explorer = empty(&screen, &[]);
    screen.press(&format!("{TYPE_A_GLIDER} ctrl+a ctrl+x"));
    wait_for(|| screen.run(PRINT_CLIPBOARD), |text| text.ends_with("bo$2bo$3o!"));

    fs::write(screen.path("post"), "  x = 3, y = 1, rule = B3/S23\n  3o!\nA blinker.").unwrap();
    let mut xclip = screen.command("xclip");
    let _owner = Process::start(
        xclip.args(["-quiet", "-selection", "clipboard", "post"]).stderr(Stdio::null()),
    );
    wait_for(|| screen.run(PRINT_CLIPBOARD), |text| text.contains("blinker"));
    screen.press("ctrl+v r Return");
    wait_for_cells(&screen, &[-2, -1, 0].map(|y| Cell::new(0, y)));
}

#[test]
fn more_is_copied_than_one_request_can_carry() {
    let screen = screen();
    let _explorer = screen.launch(&["soup:5000x5000"]);
    screen.wait_for_title("gen 0");
    screen.press("ctrl+a ctrl+c");
    let copied = wait_for(|| screen.run(PRINT_CLIPBOARD), |text| text.ends_with('!'));
    assert!(copied.len() > 16 << 20, "{}", copied.len());
    let population = copied.parse::<Pattern>().unwrap().colony.population();
    screen.wait_for_title(&format!("pop {population}"));

    // A clipboard manager reads it while the user pastes.
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(screen.run(PRINT_CLIPBOARD).len(), copied.len()));
        }
    });
}

#[test]
fn a_minimised_window_runs_on() {
    for renderer in ["cpu", "gpu"] {
        let screen = screen();
        let mut explorer = empty(&screen, &["--renderer", renderer]);
        let window = screen.window();
        screen.press(&format!("{TYPE_A_GLIDER} g"));
        screen.run(&format!("xdotool windowminimize --sync {window}"));
        let title = || screen.run(&format!("xdotool getwindowname {window}"));
        let hidden = title();
        wait_for(title, |title| *title != hidden);
        screen.run(&format!("xdotool windowactivate --sync {window}"));
        screen.press("ctrl+g 4 Return");
        wait_for_cells(&screen, &glider(1, 1));
        screen.press("ctrl+q");
        assert!(explorer.status().success());
    }
}

#[test]
fn a_dialog_changes_settings_that_outlast_a_restart() {
    let screen = screen();
    let has_grid =
        || screen.shot().pixels().filter(|pixel| pixel.0 == [0x1A, 0x33, 0x23]).count() > 50_000;
    let mut explorer = empty(&screen, &[]);
    screen.press("comma space Escape q");
    screen.wait_for_title("pop 1");
    assert!(!has_grid());
    screen.press("comma space Tab Tab space Return");
    wait_for(has_grid, |&has| has);
    screen.press("ctrl+q");
    assert!(explorer.status().success());

    let _explorer = screen.launch(&[]);
    wait_for(has_grid, |&has| has);
}

#[test]
fn the_work_is_written_when_the_display_goes() {
    for renderer in ["cpu", "gpu"] {
        let screen = screen();
        let mut explorer = empty(&screen, &["--renderer", renderer, "--output", "out.rle"]);
        screen.press(&format!("{TYPE_A_GLIDER} n n n n"));
        screen.wait_for_title("gen 4  pop 5");
        screen.vanish();
        assert_eq!(explorer.status().code(), Some(1), "{renderer}");
        assert_eq!(saved(&screen, "out.rle").colony, Colony::from_iter(glider(1, 1)));
        assert_eq!(recovery_files(&screen), [(4, 5)]);
    }
}

#[test]
fn a_signal_stops_an_endless_export_and_writes_the_output() {
    for signal in ["TERM", "QUIT", "USR1"] {
        let screen = screen();
        let mut explorer =
            screen.launch(&["soup:300x300", "--rule", "B2/S:T300,300", "-o", "out.rle"]);
        screen.wait_for_title("gen 0");
        screen.press("F1 a n i m a t e d Return a period g i f Return 1 e 9 Return");
        let names = || -> Vec<String> {
            let files = fs::read_dir(screen.path("")).unwrap();
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
        };
        let is_export = |name: &String| name.starts_with(".coordlife-") || name.ends_with(".gif");
        // The file has no name until it is complete, so look among the program's open files.
        let is_exporting = || {
            let files = fs::read_dir(format!("/proc/{}/fd", explorer.0.id())).unwrap().flatten();
            let mut paths = files.filter_map(|file| fs::read_link(file.path()).ok());
            paths.any(|path| path.parent() == Some(&screen.path("")))
        };
        wait_for(is_exporting, |&is| is);
        explorer.signal(signal);
        assert_eq!(explorer.status().code(), Some(130), "{signal}");
        assert!(saved(&screen, "out.rle").colony.population() > 40_000);
        assert!(!names().iter().any(is_export), "{:?}", names());
    }
}

#[test]
fn work_is_recovered_after_a_kill() {
    let screen = screen();
    let explorer = empty(&screen, &[]);
    screen.press(&format!("{TYPE_A_GLIDER} n n n n"));
    wait_for(|| recovery_files(&screen), |found| found == &[(4, 5)]);
    drop(explorer);

    let _explorer = screen.launch(&[]);
    wait_for(|| lit(&screen), Option::is_some);
    screen.press("ctrl+r");
    screen.wait_for_title("gen 4  pop 5");
    // The view is restored too, so the glider is where it was.
    wait_for_cells(&screen, &glider(1, 1));
    screen.press("less");
    wait_for_cells(&screen, &glider(0, 0));
}

#[test]
fn a_glider_is_followed_for_a_thousand_generations() {
    let screen = screen();
    let _explorer = empty(&screen, &[]);
    screen.press(&format!("{TYPE_A_GLIDER} t"));
    screen.wait_for_title("at 1,0");
    screen.press("plus plus plus g");
    let generation = || screen.title().split(' ').nth(3).and_then(|word| word.parse::<u64>().ok());
    wait_for(generation, |&generation| generation > Some(1000));
    screen.press("ctrl+g 1 0 0 0 Return");
    screen.wait_for_title("gen 1000  pop 5  at 251,250");
    wait_for_cells(&screen, &glider(-1, 0));
}

#[test]
fn any_size_of_window_is_survived() {
    let screen = screen();
    let _explorer = empty(&screen, &[]);
    screen.press(&format!("{TYPE_A_GLIDER} m e"));
    let window = screen.window();
    let corner = || screen.shot_of(&window)[(0, 0)];
    let bright = corner();
    for size in ["1 1", "30 700", "1200 20", "150 150", "800 600"] {
        screen.run(&format!("xdotool windowsize --sync {window} {size}"));
        // A dialog dims the whole window, which shows that frames are drawn at this size.
        screen.press("F1");
        wait_for(corner, |&colour| colour != bright && colour.0 != [0; 3]);
        screen.press("Escape");
        wait_for(corner, |&colour| colour == bright);
    }
    screen.press("m e e");
    wait_for_cells(&screen, &glider(0, 0));
}

#[test]
fn resizing_faster_than_it_draws_hangs_neither_renderer() {
    for renderer in ["cpu", "gpu"] {
        let screen = screen();
        let _explorer = screen.launch(&["--renderer", renderer]);
        let window = screen.window();
        for step in 0..150 {
            let (width, height) = (700 + step * 37 % 500, 400 + step * 23 % 250);
            screen.run(&format!("xdotool windowsize {window} {width} {height}"));
        }
        screen.press(&format!("j {TYPE_A_GLIDER}"));
        wait_for_cells(&screen, &glider(0, 0));
    }
}

#[test]
fn what_was_meant_for_the_window_manager_changes_no_cell() {
    let screen = Screen::new(1400, 900);
    let _explorer = empty(&screen, &[]);
    screen.press("q super+j n");
    screen.wait_for_title("gen 1  pop 0");
    screen.press("b");
    screen.wait_for_title("gen 0  pop 1");

    let cell = move_to(&screen, 10, 10);
    screen.mouse(&["mousemove 3 3", "click 1"]);
    wait_for(|| screen.run("xdotool getwindowfocus"), |focused| *focused != screen.window());
    screen.mouse(&[&cell, "click 1"]);
    wait_for(|| screen.run("xdotool getwindowfocus"), |focused| *focused == screen.window());
    screen.press("Right");
    screen.wait_for_title("pop 1  at 2,0");
    // Clicks draw again a moment after the focus returns.
    let title_after_click = || {
        screen.mouse(&["click 1"]);
        screen.title()
    };
    wait_for(title_after_click, |title| title.contains("pop 2 "));
}

#[test]
fn a_display_that_is_not_there_is_explained() {
    let screen = screen();
    for display in ["", "/no/such/socket:0"] {
        let ended = screen.command(&binary()).env("DISPLAY", display).output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("coordlife --terminal"));
    }
}
