//! An X server of one test's own, with a home folder to match.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use image::RgbImage;
use tempfile::TempDir;

use crate::{Process, binary, output, wait_for};

pub struct Screen {
    server: Process,
    display: String,
    home: TempDir,
}

impl Screen {
    pub fn new(width: u32, height: u32) -> Self {
        let mut server = Process::start(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-nocursor"])
                .args(["-screen", "0", &format!("{width}x{height}x24")])
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        Self { server, display, home: TempDir::new().unwrap() }
    }

    /// Starts a window manager, which lasts as long as the result is kept.
    pub fn manage(&self) -> Process {
        let ready = self.path("managed");
        let announce = format!("touch {}", ready.display());
        let mut openbox = self.command("openbox");
        openbox.args(["--startup", &announce]).stdout(Stdio::null()).stderr(Stdio::null());
        let manager = Process::start(&mut openbox);
        wait_for(|| ready.exists(), |&exists| exists);
        manager
    }

    /// Ends the server under its clients.
    pub fn vanish(&self) {
        self.server.signal("TERM");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home.path()).env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", self.home.path());
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    /// Runs a helper program, and returns what it prints.
    pub fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let printed = output(self.command(words.next().unwrap()).args(words));
        String::from_utf8_lossy(&printed).trim().to_owned()
    }

    /// Starts the program, and waits for its window.
    pub fn launch(&self, args: &[&str]) -> Process {
        wait_for(|| self.window(), String::is_empty);
        let process = Process::start(self.command(&binary()).args(args));
        self.focus();
        process
    }

    /// With no window manager, nobody else gives a window the keys.
    pub fn focus(&self) {
        let window = wait_for(|| self.window(), |window| !window.is_empty());
        self.run(&format!("xdotool windowfocus --sync {window}"));
    }

    pub fn window(&self) -> String {
        self.run("xdotool search --onlyvisible --class coordlife")
    }

    pub fn title(&self) -> String {
        self.run(&format!("xdotool getwindowname {}", self.window())) + " "
    }

    #[track_caller]
    pub fn wait_for_title(&self, part: &str) {
        wait_for(|| self.title(), |title| title.contains(&format!("{part} ")));
    }

    pub fn press(&self, keys: &str) {
        self.run(&format!("xdotool key {keys}"));
    }

    /// Does each of xdotool's mouse commands, with time between them for a frame.
    pub fn mouse(&self, steps: &[&str]) {
        for step in steps {
            self.run(&format!("xdotool {step}"));
            std::thread::sleep(Duration::from_millis(250));
        }
    }

    pub fn shot(&self) -> RgbImage {
        let bytes =
            output(self.command("import").args(["-window", "root", "-depth", "8", "ppm:-"]));
        image::load_from_memory(&bytes).unwrap().into_rgb8()
    }
}

impl Drop for Screen {
    /// Asked politely, the server removes its socket.
    fn drop(&mut self) {
        self.server.signal("TERM");
        self.server.0.wait().ok();
    }
}
