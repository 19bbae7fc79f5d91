//! PopLife: the screen, or a picture, as cells.

mod app;
mod field;
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod no_x11;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::io::{self, Write};

use anyhow::Result;
use coordlife::format::Loaded;
pub use field::PopOptions;

use self::app::App;
use self::field::PixelField;
#[cfg(not(all(unix, not(target_os = "macos"))))]
use self::no_x11::XServer;
#[cfg(all(unix, not(target_os = "macos")))]
use self::x11::XServer;
use crate::desktop::interrupt::Interrupt;
use crate::desktop::window::{Renderer, display};

const NO_GRAB: &str =
    "the screen can be grabbed only under X11: take a screenshot, and run `coordlife pop IMAGE`";

/// What a key, or the desktop, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "only an X server gives the last two")]
pub enum Request {
    GrabOrLetGo,
    Step,
    RunOrStop,
    Explore,
    /// The screen has this new width and height.
    Resize(u32, u32),
    /// Another `coordlife pop` has started, or the desktop has gone.
    End,
}

/// A screen as shades of grey, in reading order.
pub struct Screenshot {
    pub grey: Vec<u8>,
    pub width: usize,
}

pub fn run(
    picture: Option<Loaded>,
    options: PopOptions,
    renderer: Renderer,
    interrupt: &Interrupt,
) -> Result<()> {
    let say = |text: &str| writeln!(io::stdout(), "{text}").unwrap_or_default();
    if let Some(picture) = picture {
        let field = PixelField::of_picture(picture, &options)?;
        let event_loop = display::event_loop()?;
        say(
            "F7 runs one generation, F8 starts and stops, Enter explores it, and F6 or Escape ends.",
        );
        return App::new(None, Some(field), options, renderer, interrupt).run(event_loop);
    }
    let desktop = XServer::connect()?;
    if desktop.end_the_other(|| {
        say("coordlife pop is already running: ending the first, and this one too.")
    })? {
        return Ok(());
    }
    let event_loop = display::event_loop()?;
    let proxy = event_loop.create_proxy();
    desktop.listen(move |request| proxy.send_event(request).is_ok())?;
    say("coordlife pop is waiting, in any application, for:\n\
        \x20 Super+F6  grab the screen as cells; again, or Escape, let go\n\
        \x20 Super+F7  one generation\n\
        \x20 Super+F8  full speed; again, stop\n\
        While it has the screen, the F-keys need no Super, and Enter explores the colony.\n\
        Ctrl-C ends it, and so does starting it again.");
    App::new(Some(desktop), None, options, renderer, interrupt).run(event_loop)
}
