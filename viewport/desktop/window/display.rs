//! Connects to the desktop's display, or says what is missing.

use anyhow::{Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::window::{Icon, WindowAttributes};

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY")
}

/// Whether there is a desktop to open a window on.
pub fn is_present() -> bool {
    !cfg!(all(unix, not(target_os = "macos"))) || is_set("DISPLAY") || is_wayland()
}

pub fn event_loop() -> Result<EventLoop<()>> {
    const INSTEAD: &str = "`coordlife --terminal` and `coordlife run` work without a display";
    if !is_present() {
        return Err(anyhow!("there is no display: set DISPLAY or WAYLAND_DISPLAY. {INSTEAD}"));
    }
    #[cfg(all(unix, not(target_os = "macos")))]
    check_libraries().map_err(|missing| anyhow!("{missing}. {INSTEAD}"))?;
    EventLoop::new().map_err(|error| {
        // The message begins with a place in winit's own source.
        let cause = error.to_string();
        let cause = cause.rsplit(": ").next().unwrap_or_default();
        anyhow!("cannot open the display ({cause}): check DISPLAY or WAYLAND_DISPLAY. {INSTEAD}")
    })
}

/// Runs `app` until it exits. `app` is a trait object so that winit's large event loop is compiled
/// once, for both the explorer and `pop`.
pub fn run(event_loop: EventLoop<()>, mut app: &mut dyn ApplicationHandler) -> Result<()> {
    Ok(event_loop.run_app(&mut app)?)
}

/// Checks for the libraries that winit loads as it starts, because winit panics if some are missing.
#[cfg(all(unix, not(target_os = "macos")))]
#[expect(unsafe_code, reason = "loading a C library runs its code")]
fn check_libraries() -> Result<(), String> {
    const X11: &[(&str, &str)] = &[
        ("libxkbcommon.so.0", "libxkbcommon0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
    ];
    let needed = if is_wayland() { &X11[..1] } else { X11 };
    // SAFETY: loading runs a library's initialisers, and these are the ones that winit runs next.
    let is_missing =
        |name: &str| unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_err();
    let (files, packages): (Vec<&str>, Vec<&str>) =
        needed.iter().copied().filter(|(name, _)| is_missing(name)).unzip();
    if files.is_empty() {
        return Ok(());
    }
    let files = files.join(", ");
    let packages = packages.join(" ");
    Err(format!("the window needs {files}: on Debian or Ubuntu, run `sudo apt install {packages}`"))
}

/// The title, icon and name that every window of the program has.
pub fn attributes(title: &str) -> WindowAttributes {
    let attributes = WindowAttributes::default().with_title(title).with_window_icon(icon());
    // The desktop finds `coordlife.desktop` by this name.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
        attributes,
        "coordlife",
        "coordlife",
    );
    attributes
}

/// A glider.
fn icon() -> Option<Icon> {
    const SIDE: u32 = 64;
    let glider = coordlife::catalogue::find("glider")?.colony();
    let palette = crate::explorer::shared::palette::Palette::of(Default::default());
    let pixels = (0..SIDE * SIDE).flat_map(|at| {
        let [x, y] = [at % SIDE, at / SIDE].map(|pixel| i64::from(pixel) - 9);
        let is_lit = x % 16 < 14 && y % 16 < 14 && glider.contains((x >> 4, y >> 4).into());
        let [red, green, blue] = if is_lit { palette.alive } else { palette.bezel }.channels();
        [red, green, blue, 255]
    });
    Icon::from_rgba(pixels.collect(), SIDE, SIDE).ok()
}
