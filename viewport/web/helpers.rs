//! The explorer's end of its helpers. The page runs each in a worker, and passes their messages on.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use super::bridge::{self, Message};
use crate::explorer::shared::host::Channel;

#[derive(Clone, Default)]
pub struct Helpers(Arc<Mutex<Inboxes>>);

#[derive(Default)]
struct Inboxes {
    started: u32,
    /// What each helper has sent. A helper that has died sends an empty message.
    messages: BTreeMap<u32, VecDeque<Vec<u8>>>,
}

struct HelperChannel {
    helper: u32,
    helpers: Helpers,
}

impl Helpers {
    fn inboxes(&self) -> MutexGuard<'_, Inboxes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self) -> Box<dyn Channel> {
        let mut inboxes = self.inboxes();
        inboxes.started += 1;
        let helper = inboxes.started;
        inboxes.messages.insert(helper, VecDeque::new());
        Box::new(HelperChannel { helper, helpers: self.clone() })
    }

    pub fn deliver(&self, helper: u32, message: &[u8]) {
        if let Some(inbox) = self.inboxes().messages.get_mut(&helper) {
            inbox.push_back(message.into());
        }
    }
}

impl Channel for HelperChannel {
    fn send(&mut self, message: &[u8]) {
        bridge::send(&Message::ToHelper { helper: self.helper }, message);
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>> {
        match self.helpers.inboxes().messages.get_mut(&self.helper).and_then(VecDeque::pop_front) {
            Some(message) if message.is_empty() => {
                bail!(
                    "the browser ended the worker that was doing this, perhaps for want of memory"
                )
            }
            message => Ok(message),
        }
    }
}

impl Drop for HelperChannel {
    fn drop(&mut self) {
        self.helpers.inboxes().messages.remove(&self.helper);
        bridge::send(&Message::StopHelper { helper: self.helper }, &[]);
    }
}
