//! Long work for a *helper*: another copy of the program, which shares no memory with this one.
//!
//! A page has one thread, so it gives each search or study to helpers. A helper is sent an [`Assignment`]
//! and then some orders, and answers each order with a report. All of them travel as JSON.

use std::marker::PhantomData;

use anyhow::{Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::host::{Channel, Host};
use super::jobs::{Step, Worker};

/// The desktop program has threads instead. This keeps the JSON code for every message out of its build.
const MAY_HAVE_HELPERS: bool = cfg!(any(test, target_family = "wasm"));

pub trait Assignment: Serialize + DeserializeOwned + Send + 'static {
    /// It tells a helper what kind of assignment it has.
    const NAME: &str;
    type Order: Serialize + DeserializeOwned;
    type Report: Serialize + DeserializeOwned;

    fn work(&mut self, order: Self::Order, worker: &Worker) -> Result<Self::Report>;
}

/// Dropping it stops its work.
pub struct Helper<A> {
    channel: Box<dyn Channel>,
    assignment: PhantomData<fn(A)>,
}

impl<A: Assignment> Helper<A> {
    /// The host must have [`helpers`](Host::helpers).
    pub fn start(assignment: &A, host: &dyn Host) -> Result<Self> {
        let mut channel = match host.start_helper() {
            Some(channel) if MAY_HAVE_HELPERS => channel,
            _ => bail!("there is no helper"),
        };
        let mut message = format!("{}\n", A::NAME).into_bytes();
        serde_json::to_writer(&mut message, assignment)?;
        channel.send(&message);
        Ok(Self { channel, assignment: PhantomData })
    }

    pub fn order(&mut self, order: &A::Order) -> Result<()> {
        self.channel.send(&serde_json::to_vec(order)?);
        Ok(())
    }

    /// The report on the oldest order that has had none, if it has come.
    pub fn report(&mut self) -> Result<Option<A::Report>> {
        if !MAY_HAVE_HELPERS {
            return Ok(None);
        }
        let Some(message) = self.channel.receive()? else { return Ok(None) };
        serde_json::from_slice::<Result<_, String>>(&message)?.map(Some).map_err(anyhow::Error::msg)
    }
}

/// Gives `assignment` to a helper, or does it here if the host has none. `finish` gets the report.
pub fn assign<A: Assignment<Order = ()>, T: 'static>(
    mut assignment: A,
    worker: &Worker,
    finish: impl FnOnce(Result<A::Report>) -> Result<T> + Send + 'static,
) -> Result<Step<T>> {
    if worker.host.helpers() == 0 {
        return finish(assignment.work((), worker)).map(Step::Done);
    }
    let mut helper = Helper::start(&assignment, &*worker.host)?;
    helper.order(&())?;
    wait_for(helper, finish)
}

fn wait_for<A: Assignment, T: 'static>(
    mut helper: Helper<A>,
    finish: impl FnOnce(Result<A::Report>) -> Result<T> + Send + 'static,
) -> Result<Step<T>> {
    match helper.report().transpose() {
        Some(report) => finish(report).map(Step::Done),
        None => Ok(Step::Waiting(Box::new(|_| wait_for(helper, finish)))),
    }
}

/// Each of so many `helpers`' share of `max_memory`. Any search needs a little.
pub fn memory_of_each(helpers: usize, max_memory: usize) -> usize {
    (max_memory / helpers).max(max_memory.min(32 << 20))
}

/// A helper's own end: it turns each order into a report.
#[cfg(any(test, target_family = "wasm"))]
pub type Service = Box<dyn FnMut(&[u8], &Worker) -> Vec<u8> + Send>;

/// The service for a helper's first `message`, if that is an `A`.
#[cfg(any(test, target_family = "wasm"))]
pub fn service<A: Assignment>(message: &[u8]) -> Option<Service> {
    let json = message.strip_prefix(A::NAME.as_bytes())?.strip_prefix(b"\n")?;
    let mut assignment = serde_json::from_slice::<A>(json);
    Some(Box::new(move |order, worker| {
        let mut work = || {
            let assignment = assignment.as_mut().map_err(|error| anyhow::anyhow!("{error}"))?;
            let report = assignment.work(serde_json::from_slice(order)?, worker)?;
            anyhow::Ok(serde_json::to_vec(&Ok::<_, ()>(report))?)
        };
        let failure = |error| serde_json::json!({ "Err": format!("{error:#}") }).to_string().into();
        work().unwrap_or_else(failure)
    }))
}
