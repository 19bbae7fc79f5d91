//! The explorer in a real terminal, 80×24.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{binary, output, wait_for};

struct Tmux(TempDir);

impl Tmux {
    /// Runs the explorer with no display, and then prints its exit status.
    fn start(args: &str, pattern: &str) -> Self {
        let tmux = Self(TempDir::new().unwrap());
        fs::write(tmux.0.path().join("in.rle"), pattern).unwrap();
        let script = format!(
            "before=$(stty -g); echo shell; sh -c 'echo $$ >pid; exec \"$0\" {args}' '{}'; \
            echo status $?; [ $before = $(stty -g) ] && echo restored; read _",
            binary()
        );
        tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        tmux.wait_for("gen ");
        tmux
    }

    fn run(&self, args: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S", "socket"]).args(args).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("LC_ALL", "C.UTF-8");
        command.env("XDG_CONFIG_HOME", self.0.path()).env("XDG_DATA_HOME", self.0.path());
        String::from_utf8(output(&mut command)).unwrap()
    }

    fn press(&self, keys: &str) {
        self.run(&Vec::from_iter(["send-keys"].into_iter().chain(keys.split(' '))));
    }

    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        wait_for(|| self.run(&["capture-pane", "-p"]), |screen| screen.contains(text))
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
fn a_glider_is_typed_in_sextants_and_saved() {
    let tmux = Tmux::start("--output out.rle", "");
    tmux.press("j w z x Right a z Left");
    tmux.wait_for("pop 5");
    // The sextants numbered 256 and 35.
    let screen = tmux.wait_for("\u{1FB2F}\u{1FB13}");
    let inside = screen.lines().filter(|line| line.trim().starts_with('│'));
    assert_eq!(Vec::from_iter(inside.map(|line| line.trim().chars().count() - 2)), [48; 16]);

    tmux.press("n n n n ?");
    tmux.wait_for("Every key and command");
    tmux.press("C-q");
    assert!(tmux.wait_for("restored").starts_with("shell\nstatus 0"));
    let saved = fs::read_to_string(tmux.0.path().join("out.rle")).unwrap();
    assert!(
        saved.starts_with("#CXRLE Pos=1,-1 Gen=4") && saved.ends_with("bo$2bo$3o!\n"),
        "{saved}"
    );
}

#[test]
fn half_blocks_are_drawn_and_a_signal_restores_the_terminal() {
    let tmux = Tmux::start("in.rle --terminal --half-blocks", "4o$4o!");
    tmux.wait_for("pop 8");
    let screen = tmux.wait_for("gen 0");
    assert!(screen.contains("████") || screen.contains("▀▀▀▀"), "{screen}");
    output(Command::new("sh").args(["-c", "kill $(cat pid)"]).current_dir(&tmux.0));
    assert!(tmux.wait_for("restored").starts_with("shell\nstatus 130"));
}

#[test]
fn escape_codes_in_a_name_stay_text() {
    let tmux = Tmux::start("in.rle", "#N \x1b]2;taken\x07\x1b[2J\n3o!");
    tmux.press("C-e");
    tmux.wait_for(r"\u{1b}]2;taken\u{7}");
    assert!(!tmux.run(&["display-message", "-p", "#{pane_title}"]).contains("taken"));
}

#[test]
fn other_terminals_spellings_of_alt_arrow_and_backspace_are_understood() {
    let tmux = Tmux::start("", "");
    tmux.press("j");
    tmux.wait_for("pop 0");
    tmux.press("-H 1b 1b 5b 41");
    assert!(tmux.wait_for("at 0,-1 ").contains("pop 0"));
    tmux.press("C-g 1 2");
    tmux.press("-H 08");
    tmux.press("7 Enter");
    tmux.wait_for("gen 17 ");
}

#[test]
fn a_pattern_has_the_whole_screen_and_the_library_opens_another_in_a_tab() {
    let tmux = Tmux::start("in.rle", "3o!");
    tmux.wait_for("view 160x66");
    tmux.press("C-k e p p s t e i n");
    tmux.wait_for("David Eppstein");
    tmux.press("C-o");
    tmux.wait_for("view 160x63");
    tmux.press("C-PageUp");
    assert!(tmux.wait_for("pop 3 ").contains(" in.rle ×"));
}

#[test]
fn a_copy_reaches_tmux() {
    let tmux = Tmux::start("in.rle", "bo$2bo$3o!");
    tmux.press("C-a C-c");
    wait_for(|| tmux.run(&["show-buffer"]), |text| text.trim().ends_with("bo$2bo$3o!"));
}
