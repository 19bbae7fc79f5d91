//! What the program does when it is a [helper](super::shared::helper).

use std::sync::Arc;

use super::finder::Part;
use super::shared::helper::{Service, service};
use super::shared::host::Host;
use super::shared::jobs::Worker;
use super::shared::soups::Share;
use super::tab::scene::Foresight;
use super::tab::study::Examination;

pub struct Helping {
    service: Service,
    worker: Worker,
}

impl Helping {
    /// `message` is the first that the helper is sent.
    pub fn new(message: &[u8], host: Arc<dyn Host>) -> Option<Self> {
        let kinds =
            [service::<Share>, service::<Part>, service::<Examination>, service::<Foresight>];
        let service = kinds.iter().find_map(|service| service(message))?;
        Some(Self { service, worker: Worker::alone(host) })
    }

    /// Carries out an `order`, and returns the report.
    pub fn obey(&mut self, order: &[u8]) -> Vec<u8> {
        (self.service)(order, &self.worker)
    }
}
