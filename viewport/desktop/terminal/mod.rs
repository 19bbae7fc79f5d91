//! The explorer in a terminal. No other folder uses ratatui.

mod border;
mod cells;
mod dialogs;
mod dots;
mod header;
mod keys;
mod menus;
mod mouse;
mod panels;
mod screen;
mod takeover;

use std::io;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{self, Event};

use self::dots::Blocks;
use self::mouse::Places;
use self::takeover::Takeover;
use crate::desktop::clipboard;
use crate::desktop::ending::{SharedExplorer, without_panic};
use crate::desktop::host::{DesktopHost, user_folders};
use crate::desktop::interrupt::Interrupt;
use crate::explorer::ui::Input;
use crate::explorer::{Explorer, Launch};

/// Frames come half as often as in a window, so that a slow connection keeps up.
const FRAME: Duration = Duration::from_millis(33);

/// Events that are this close together were not typed one by one. The gap cannot be zero, because
/// crossterm on macOS then reads no events.
const BURST_GAP: Duration = Duration::from_millis(2);

enum Message {
    Events(io::Result<Vec<Event>>),
    Wake,
}

/// Runs the explorer until the user quits or something fails. Returns whether the work was saved.
pub fn run(launch: Launch, half_blocks: bool, interrupt: &Interrupt) -> Result<bool> {
    let mut takeover = Takeover::start()?;
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    let wake = move || waker.send(Message::Wake).unwrap_or_default();
    let clipboard = clipboard::of_terminal();
    let host = DesktopHost::new(user_folders(), clipboard.clone(), wake);
    let room = screen::room(takeover.terminal.size()?, Blocks::Sextants, false);
    let explorer = SharedExplorer::new(Explorer::new(launch, room, host)?);
    std::thread::Builder::new().name("keyboard".into()).spawn(move || read_events(&sender))?;
    // The Linux console's font has no sextants.
    let half_blocks = half_blocks || std::env::var_os("TERM").is_some_and(|name| name == "linux");
    let outcome = without_panic(|| {
        explore(&mut explorer.get(), &mut takeover, &messages, half_blocks, interrupt)
    });
    // Restore the ordinary screen first, so that the explorer's last messages stay visible.
    drop(takeover);
    let is_work_saved = explorer.close();
    clipboard.close();
    outcome.map(|()| is_work_saved)
}

fn read_events(sender: &mpsc::Sender<Message>) {
    loop {
        let events = read_burst();
        let has_failed = events.is_err();
        if sender.send(Message::Events(events)).is_err() || has_failed {
            return;
        }
    }
}

/// The next event, with those that came together with it.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    // A moving mouse sends events without a pause, so a mouse event ends the burst.
    while !events[events.len() - 1].is_mouse() && event::poll(BURST_GAP)? {
        events.push(event::read()?);
    }
    keys::join_alt_arrows(&mut events);
    if cfg!(windows) {
        keys::join_paste(&mut events);
    }
    Ok(events)
}

fn explore(
    explorer: &mut Explorer,
    takeover: &mut Takeover,
    messages: &mpsc::Receiver<Message>,
    half_blocks: bool,
    interrupt: &Interrupt,
) -> Result<()> {
    let mut is_stale = true;
    let mut next_frame = Instant::now();
    let mut room = None;
    let mut places = Places::default();
    while !explorer.is_over() && !interrupt.is_requested() {
        let now = Instant::now();
        explorer.tick();
        is_stale |= explorer.take_stale();
        if is_stale && now >= next_frame {
            let blocks = if half_blocks || explorer.settings().half_blocks {
                Blocks::Halves
            } else {
                Blocks::Sextants
            };
            let new_room =
                screen::room(takeover.terminal.size()?, blocks, !explorer.tab_strip().is_empty());
            if room != Some(new_room) {
                room = Some(new_room);
                explorer.set_room(new_room);
            }
            let scene = explorer.scene();
            // A request for the clipboard must not land in the middle of a frame.
            let _whole_frame = io::stdout().lock();
            takeover
                .terminal
                .draw(|frame| places = screen::draw(frame, &scene, explorer, blocks))?;
            is_stale = false;
            next_frame = now + FRAME;
        }

        let deadlines = [is_stale.then_some(next_frame), explorer.is_over().then_some(now)];
        let deadline = deadlines.into_iter().flatten().fold(explorer.deadline(), Instant::min);
        let first = messages.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        for message in first.into_iter().chain(messages.try_iter()) {
            let Message::Events(events) = message else { continue };
            for event in events? {
                match event {
                    Event::Key(key) => {
                        if let Some(stroke) = keys::stroke(key) {
                            explorer.input(Input::Key(stroke));
                        }
                    }
                    Event::Paste(text) => explorer
                        .input(Input::Text(text.replace("\r\n", "\n").replace('\r', "\n").into())),
                    Event::Mouse(event) => {
                        explorer.hover(places.topic_at(event));
                        if let Some(input) = places.input(event, explorer) {
                            explorer.input(input);
                        }
                    }
                    Event::Resize(..) => is_stale = true,
                    _ => {}
                }
            }
        }
    }
    Ok(())
}
