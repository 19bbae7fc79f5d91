//! PopLife: the screen, or a picture, as cells.

mod app;
mod culture;
#[cfg(all(unix, not(target_os = "macos")))]
mod desktop;
#[cfg(not(all(unix, not(target_os = "macos"))))]
#[path = "no_desktop.rs"]
mod desktop;

use std::io::{self, Write};

use anyhow::Result;
use coordlife::format::Loaded;
pub use culture::Recipe;

use self::app::App;
use self::culture::Culture;
use self::desktop::Desktop;
use crate::interrupt::Interrupt;
use crate::window::{Renderer, display};

const NO_GRAB: &str =
    "the screen can be grabbed only under X11: take a screenshot, and run `coordlife pop IMAGE`";

/// What a key, or the desktop, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "only an X server gives the last two")]
pub enum Order {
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
pub struct Shot {
    pub grey: Vec<u8>,
    pub width: usize,
}

pub fn run(
    picture: Option<Loaded>,
    recipe: Recipe,
    renderer: Renderer,
    interrupt: &Interrupt,
) -> Result<()> {
    let say = |text: &str| writeln!(io::stdout(), "{text}").unwrap_or_default();
    if let Some(picture) = picture {
        let culture = Culture::of_picture(picture, &recipe)?;
        let event_loop = display::event_loop()?;
        say(
            "F7 runs one generation, F8 starts and stops, Enter explores it, and F6 or Escape ends.",
        );
        return App::new(None, Some(culture), recipe, renderer, interrupt).run(event_loop);
    }
    let desktop = Desktop::connect()?;
    if desktop.end_the_other(|| {
        say("coordlife pop is already running: ending the first, and this one too.")
    })? {
        return Ok(());
    }
    let event_loop = display::event_loop()?;
    let proxy = event_loop.create_proxy();
    desktop.listen(move |order| proxy.send_event(order).is_ok())?;
    say("coordlife pop is waiting, in any application, for:\n\
        \x20 Super+F6  grab the screen as cells; again, or Escape, let go\n\
        \x20 Super+F7  one generation\n\
        \x20 Super+F8  full speed; again, stop\n\
        While it has the screen, the F-keys need no Super, and Enter explores the colony.\n\
        Ctrl-C ends it, and so does starting it again.");
    App::new(Some(desktop), None, recipe, renderer, interrupt).run(event_loop)
}
