//! The functions that `site/worker.js` calls.

#![expect(unsafe_code, reason = "JavaScript finds these functions by their unmangled names")]

use std::cell::RefCell;
use std::sync::Arc;

use super::app::App;
use super::bridge::{Message, send};
use super::event::{Event, Start};
use super::host::BrowserHost;
use crate::clock::Instant;
use crate::explorer::helping::Helping;

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    static HELPING: RefCell<Option<Helping>> = const { RefCell::new(None) };
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where the worker is to put the next event, and then its bytes.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Obeys the event in the inbox.
#[unsafe(no_mangle)]
extern "C" fn receive(json_length: usize) {
    let inbox = INBOX.take();
    let (json, bytes) = inbox.split_at(json_length);
    APP.with_borrow_mut(|app| match app {
        Some(app) => match serde_json::from_slice::<Event>(json) {
            Ok(event) => app.obey(event, bytes),
            // It still counts as an event, since the page has counted it.
            Err(error) => app.obey(Event::Problem { text: error.to_string() }, &[]),
        },
        None => {
            std::panic::set_hook(Box::new(|panic| {
                send(
                    &Message::Failure {
                        text: format!("coordlife stopped because of a bug: {panic}"),
                    },
                    &[],
                );
            }));
            let start = serde_json::from_slice::<Start>(json).map_err(Into::into);
            match start.and_then(|start| App::new(start, bytes)) {
                Ok(started) => *app = Some(started),
                Err(error) => send(&Message::Failure { text: format!("{error:#}") }, &[]),
            }
        }
    });
}

/// A helper calls this in place of all the others. The inbox has its assignment at first, and then each order.
#[unsafe(no_mangle)]
extern "C" fn help(json_length: usize) {
    let message = &INBOX.take()[json_length..];
    HELPING.with_borrow_mut(|helping| match helping {
        Some(helping) => send(&Message::Report, &helping.obey(message)),
        None => *helping = Helping::new(message, Arc::new(BrowserHost::new(String::new(), 0))),
    });
}

/// Does what is due, and returns the milliseconds until more is.
#[unsafe(no_mangle)]
extern "C" fn tick() -> f64 {
    let deadline = APP.with_borrow_mut(|app| app.as_mut().map(App::tick));
    let wait = |deadline: Instant| deadline - Instant::now();
    deadline.map_or(f64::INFINITY, |deadline| wait(deadline).as_secs_f64() * 1000.0)
}

#[unsafe(no_mangle)]
extern "C" fn has_work() -> bool {
    APP.with_borrow(|app| app.as_ref().is_some_and(|app| app.host.has_work()))
}

/// Calls one task. The app is not borrowed meanwhile, since the task may pause.
#[unsafe(no_mangle)]
extern "C" fn work() {
    let host = APP.with_borrow(|app| app.as_ref().map(|app| app.host.clone()));
    if let Some(host) = host {
        host.work();
    }
}
