//! The explorer in a terminal. Only this folder knows ratatui.

mod dialogs;
mod dots;
mod keys;
mod screen;
mod takeover;

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{self, Event};

use self::dots::Blocks;
use self::takeover::Takeover;
use crate::desktop::clipboard::Clipboard;
use crate::desktop::interrupt::Interrupt;
use crate::explorer::input::Input;
use crate::explorer::{Effect, Explorer, Launch};

/// Half a window's rate, for the sake of slow lines.
const FRAME: Duration = Duration::from_millis(33);

enum Message {
    Event(std::io::Result<Event>),
    Wake,
}

/// Explores until the user quits. Once there is an explorer it is returned, whatever has failed, so
/// that its work can be saved.
pub fn run(
    launch: Launch,
    half_blocks: bool,
    interrupt: &Interrupt,
) -> Result<(Explorer, Result<()>)> {
    let mut takeover = Takeover::start()?;
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    let wake = Arc::new(move || waker.send(Message::Wake).unwrap_or_default());
    let room = screen::room(takeover.terminal.size()?, Blocks::Sextants);
    let mut explorer = Explorer::new(launch, room, wake, Instant::now())?;
    std::thread::Builder::new().name("keyboard".into()).spawn(move || {
        let mut is_open = true;
        while is_open {
            let event = event::read();
            is_open = event.is_ok() & sender.send(Message::Event(event)).is_ok();
        }
    })?;
    // The Linux console's font has no sextants.
    let half_blocks = half_blocks || std::env::var_os("TERM").is_some_and(|name| name == "linux");
    let outcome = explore(&mut explorer, &mut takeover, &messages, half_blocks, interrupt);
    Ok((explorer, outcome))
}

fn explore(
    explorer: &mut Explorer,
    takeover: &mut Takeover,
    messages: &mpsc::Receiver<Message>,
    half_blocks: bool,
    interrupt: &Interrupt,
) -> Result<()> {
    let (mut clipboard, mut is_stale, mut next_frame) =
        (Clipboard::default(), true, Instant::now());
    let mut room = None;
    while !explorer.is_over() && !interrupt.is_requested() {
        let now = Instant::now();
        explorer.tick(now);
        let effects = explorer.take_effects();
        for effect in &effects {
            match effect {
                Effect::Copy(text) if clipboard.set(text) => {}
                Effect::Copy(text) => takeover.copy(text)?,
                Effect::FetchClipboard => explorer.input(Input::Paste(clipboard.get()), now),
            }
        }
        is_stale |= explorer.take_stale();
        if is_stale && now >= next_frame {
            let blocks = if half_blocks || explorer.settings().half_blocks {
                Blocks::Halves
            } else {
                Blocks::Sextants
            };
            let new_room = screen::room(takeover.terminal.size()?, blocks);
            if room.replace(new_room) != Some(new_room) {
                explorer.set_room(new_room);
            }
            takeover.terminal.draw(|frame| screen::draw(frame, explorer, blocks))?;
            (is_stale, next_frame) = (false, now + FRAME);
        }
        // Input waits behind an effect, so it needs another tick at once.
        let deadlines = [
            is_stale.then_some(next_frame),
            (!effects.is_empty() || explorer.is_over()).then_some(now),
        ];
        let deadline = deadlines.into_iter().flatten().fold(explorer.deadline(), Instant::min);
        let first = messages.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        for message in first.into_iter().chain(messages.try_iter()) {
            let Message::Event(event) = message else { continue };
            match event? {
                Event::Key(key) => keys::stroke(key)
                    .into_iter()
                    .for_each(|stroke| explorer.input(Input::Key(stroke), Instant::now())),
                Event::Paste(text) => explorer.input(
                    Input::Dropped(text.replace("\r\n", "\n").replace('\r', "\n")),
                    Instant::now(),
                ),
                Event::Resize(..) => is_stale = true,
                _ => {}
            }
        }
    }
    Ok(())
}
