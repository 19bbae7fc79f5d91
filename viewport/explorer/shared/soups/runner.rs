//! Runs a search's soups: on the program's own threads, or else on helpers.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use coordlife::Options;
use coordlife::search::{Haul, SoupSearch};
use serde::{Deserialize, Serialize};

use crate::explorer::shared::helper::{Assignment, Helper, memory_of_each};
use crate::explorer::shared::host::Host;
use crate::explorer::shared::jobs::Worker;
use crate::explorer::shared::packed::{Limits, Packed};

/// About how long each batch of soups takes, and so how often the table changes.
const SLICE: Duration = Duration::from_millis(250);
/// The soups of the first batch. A rule with more states or a wider reach is slower, so it starts with one.
const FIRST_BATCH: u64 = 16;
/// A helper has its next order before it has finished the last, so that it never waits.
const ORDERS_AHEAD: usize = 2;

pub(super) struct Runner {
    pub haul: Arc<Haul>,
    /// The index of the first soup that has not been begun, and how many to begin at once.
    next: u64,
    batch: u64,
    hands: Hands,
}

enum Hands {
    Own(Box<Share>),
    Helpers(Vec<Helper<Share>>),
}

/// A part of a search. Its report has the soups of one order, and how many the next should have.
#[derive(Serialize, Deserialize)]
pub struct Share {
    /// It is empty, and says what search this is.
    haul: Packed<Haul>,
    limits: Limits,
    #[serde(skip)]
    search: Option<SoupSearch>,
}

impl Assignment for Share {
    const NAME: &str = "soups";
    type Order = Range<u64>;
    type Report = (Packed<Haul>, u64);

    fn work(&mut self, indices: Range<u64>, worker: &Worker) -> Result<Self::Report> {
        let options = self.limits.search().options;
        let search = self
            .search
            .take()
            .map_or_else(|| SoupSearch::new(self.haul.0.clone(), &options), Ok)?;
        let search = self.search.insert(search);
        let (start, soups) = (worker.host.now(), indices.end - indices.start);
        search.run(indices, worker.progress())?;
        let is_short = worker.host.now() < start + SLICE;
        let soups = if is_short { soups + soups / 2 + 1 } else { soups.div_ceil(2) };
        Ok((Packed(search.take_haul()), soups))
    }
}

impl Runner {
    pub fn new(haul: Arc<Haul>, options: &Options, host: &dyn Host) -> Result<Self> {
        let helpers = host.helpers();
        let share = Share {
            haul: Packed(Haul::new(haul.rule(), haul.symmetry(), haul.root())?),
            limits: Limits {
                max_memory: memory_of_each(helpers.max(1), options.max_memory),
                ..Limits::of(options)
            },
            search: None,
        };
        let mut next = haul.indices().last().map_or(0, |done| done.end);
        let batch = if haul.rule().two_state().is_ok() { FIRST_BATCH } else { 1 };
        let mut start_helper = |_| {
            let mut helper = Helper::start(&share, host)?;
            for _ in 0..ORDERS_AHEAD {
                helper.order(&begin(&mut next, batch))?;
            }
            Ok(helper)
        };
        let hands = match helpers {
            0 => Hands::Own(Box::new(share)),
            _ => Hands::Helpers((0..helpers).map(&mut start_helper).collect::<Result<_>>()?),
        };
        Ok(Self { haul, next, batch, hands })
    }

    /// How long to wait between two calls of [`run`](Self::run).
    pub fn pause(&self) -> Duration {
        match self.hands {
            Hands::Own(_) => Duration::from_millis(1),
            Hands::Helpers(_) => SLICE / 3,
        }
    }

    /// Runs a batch, or collects the batches that helpers have run.
    pub fn run(&mut self, worker: &Worker) -> Result<()> {
        match &mut self.hands {
            Hands::Own(share) => {
                let (part, batch) = share.work(begin(&mut self.next, self.batch), worker)?;
                Arc::make_mut(&mut self.haul).merge(&part)?;
                self.batch = batch;
            }
            Hands::Helpers(helpers) => {
                for helper in helpers {
                    while let Some((part, batch)) = helper.report()? {
                        Arc::make_mut(&mut self.haul).merge(&part)?;
                        helper.order(&begin(&mut self.next, batch))?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn begin(next: &mut u64, soups: u64) -> Range<u64> {
    std::mem::replace(next, *next + soups)..*next
}
