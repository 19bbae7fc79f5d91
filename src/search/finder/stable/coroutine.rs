//! A task that is written as straight-line code.
//!
//! Completing a drawing takes many searches, one inside another's loop. As an `async` function it
//! can still pause anywhere, because the compiler keeps its place. Nothing here waits or spawns.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::{Context, Poll, Waker};

use crate::model::Result;
use crate::search::finder::space::{Step, Task};
use crate::util::Progress;

/// Gives the caller of [`Task::work`] a chance to cancel.
pub(super) async fn pause() {
    let mut has_paused = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await;
}

/// Where a coroutine puts its news.
pub(super) struct Outbox(Sender<Step>);

impl Outbox {
    /// Makes [`Task::work`] return `step`.
    pub async fn send(&self, step: Step) {
        // The receiver lives as long as the coroutine.
        _ = self.0.send(step);
        pause().await;
    }
}

pub(super) struct Coroutine {
    body: Pin<Box<dyn Future<Output = Result<()>> + Send>>,
    news: Receiver<Step>,
}

impl Coroutine {
    pub fn new<F>(body: impl FnOnce(Outbox) -> F) -> Self
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let (sender, news) = channel();
        Self { body: Box::pin(body(Outbox(sender))), news }
    }
}

impl Task for Coroutine {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        loop {
            if let Poll::Ready(end) =
                self.body.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return end.map(|()| Step::Done);
            }
            if let Ok(step) = self.news.try_recv() {
                return Ok(step);
            }
            if !progress.report(0) {
                return Ok(Step::Paused);
            }
        }
    }
}
