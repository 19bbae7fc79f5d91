//! The real program, timed by what reaches an X server's screen. It needs `xdotool`:
//!
//! ```sh
//! xvfb-run -s '-screen 0 1920x1080x24' cargo bench --bench display
//! ```

#[cfg(not(target_os = "linux"))]
fn main() {}

#[cfg(target_os = "linux")]
fn main() {
    if std::env::var_os("DISPLAY").is_none() {
        return println!("display: skipped, since there is no X server");
    }
    let desk = desk::Desk::new();
    desk.first_frame();
    desk.key_to_screen();
    desk.panning();
    desk.pop();
}

#[cfg(target_os = "linux")]
mod desk {
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use tempfile::TempDir;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
    use x11rb::rust_connection::RustConnection;

    /// Left, top, width and height.
    type Patch = (i16, i16, u16, u16);
    /// The cursor's place in the header, and some cells well away from the cursor.
    const PLACE: Patch = (30, 28, 100, 24);
    const CELLS: Patch = (200, 150, 200, 100);

    pub struct Desk {
        server: RustConnection,
        home: TempDir,
    }

    struct Program(Child);

    impl Drop for Program {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).unwrap();
            sleep(Duration::from_millis(200));
        }
    }

    fn xdotool(words: &str) {
        assert!(Command::new("xdotool").args(words.split(' ')).status().unwrap().success());
    }

    fn report(name: &str, mut times: Vec<Duration>) {
        times.sort();
        println!(
            "{name}: median {:.1?}, slowest {:.1?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }

    impl Desk {
        pub fn new() -> Self {
            Self { server: x11rb::connect(None).unwrap().0, home: TempDir::new().unwrap() }
        }

        fn start(&self, args: &str) -> Program {
            let mut command = Command::new(env!("CARGO_BIN_EXE_coordlife"));
            command.args(args.split_whitespace()).current_dir(&self.home).stdout(Stdio::null());
            command.env("XDG_CONFIG_HOME", self.home.path()).env("XDG_DATA_HOME", self.home.path());
            Program(command.spawn().unwrap())
        }

        /// Starts the program, and gives it keyboard focus.
        fn open(&self, args: &str) -> Program {
            let before = self.look(CELLS);
            let program = self.start(args);
            self.wait_for_change(CELLS, &before);
            xdotool("search --class coordlife windowfocus --sync");
            program
        }

        fn look(&self, (x, y, width, height): Patch) -> Vec<u8> {
            let root = self.server.setup().roots[0].root;
            let request =
                self.server.get_image(ImageFormat::Z_PIXMAP, root, x, y, width, height, !0);
            request.unwrap().reply().unwrap().data
        }

        fn wait_for_change(&self, patch: Patch, before: &[u8]) -> Vec<u8> {
            let deadline = Instant::now() + Duration::from_secs(20);
            loop {
                sleep(Duration::from_millis(1));
                match self.look(patch) {
                    seen if seen != before => return seen,
                    _ => assert!(Instant::now() < deadline, "the screen does not change"),
                }
            }
        }

        fn time_to_change<T>(&self, patch: Patch, cause: impl FnOnce() -> T) -> Duration {
            let before = self.look(patch);
            let start = Instant::now();
            let _cause = cause();
            self.wait_for_change(patch, &before);
            start.elapsed()
        }

        fn frames_a_second(&self, patch: Patch) -> f64 {
            const FRAMES: u32 = 180;
            let start = Instant::now();
            (0..FRAMES).fold(self.look(patch), |last, _| self.wait_for_change(patch, &last));
            f64::from(FRAMES) / start.elapsed().as_secs_f64()
        }

        pub fn first_frame(&self) {
            let times = (0..10).map(|_| self.time_to_change(PLACE, || self.start("")));
            report("from launch to the first frame", times.collect());
        }

        /// The times include starting `xdotool`.
        pub fn key_to_screen(&self) {
            let _explorer = self.open("soup:4096x4096");
            xdotool(&format!("key {}g", "plus ".repeat(7)));
            let times = (0..30).map(|_| {
                sleep(Duration::from_millis(30));
                self.time_to_change(PLACE, || xdotool("key --delay 0 Right"))
            });
            report("from a key to the screen, with a 4096² soup flat out", times.collect());
        }

        pub fn panning(&self) {
            let _explorer = self.open("soup:4096x4096");
            xdotool("key l g keydown Right");
            sleep(Duration::from_millis(500));
            let rate = self.frames_a_second(PLACE);
            xdotool("keyup Right");
            println!("panning over a running 4096² soup: {rate:.0} frames a second");
        }

        /// Under this rule the screen stays busy for ever.
        pub fn pop(&self) {
            let mut picture = self.start("run soup:1918x1078 --cell-size 1 --output soup.png");
            assert!(picture.0.wait().unwrap().success());
            let _pop = self.open("pop soup.png --rule B34/S34");
            xdotool("key F8");
            println!("pop at 1920×1080: {:.0} frames a second", self.frames_a_second(CELLS));
        }
    }
}
