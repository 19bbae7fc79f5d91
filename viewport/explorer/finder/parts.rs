//! Splits a search among helpers. The explorer's own finder then only checks and lists their results.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use coordlife::search::finder::{FindOptions, Finder, Found, SearchPart};
use coordlife::{Colony, Error};
use serde::{Deserialize, Serialize};

use super::request::{Place, Request};
use crate::explorer::shared::helper::{Assignment, Helper, memory_of_each};
use crate::explorer::shared::host::Host;
use crate::explorer::shared::jobs::Worker;
use crate::explorer::shared::packed::{Limits, Packed};

/// The partial result and the list are brought up to date this often.
pub(super) const SLICE: Duration = Duration::from_millis(200);
/// The most results in one report.
const MAX_RESULTS: usize = 200;

/// One part of a search. Each order is for another slice of time.
#[derive(Serialize, Deserialize)]
pub struct Part {
    request: Request,
    place: Place,
    /// Its number, and how many parts there are.
    number: (u64, u64),
    max_memory: usize,
    #[serde(skip)]
    finder: Option<Finder>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    results: Vec<(Packed<Colony>, Option<Packed<Colony>>, u64)>,
    partial: Option<Packed<Colony>>,
    covered: f64,
    is_over: bool,
}

impl Part {
    fn start(&self, worker: &Worker) -> Result<Finder> {
        let search = Limits { threads: Some(1), max_memory: self.max_memory }.search();
        let asked = self.request.clone().ask(&self.place, &search, worker.progress())?;
        let part = SearchPart::new(self.number.0, self.number.1)?;
        let options =
            FindOptions { threads: Some(1), max_memory: self.max_memory, part, timeout: None };
        Ok(Finder::new(&asked.question, &self.place.pattern.rule, &options)?)
    }
}

impl Assignment for Part {
    const NAME: &str = "find";
    type Order = ();
    type Report = Report;

    fn work(&mut self, (): (), worker: &Worker) -> Result<Report> {
        let finder = self.finder.take().map_or_else(|| self.start(worker), Ok)?;
        let finder = self.finder.insert(finder);
        let (end, mut report) = (worker.host.now() + SLICE, Report::default());
        while report.results.len() < MAX_RESULTS && !report.is_over {
            match finder.next(|_| worker.host.now() < end) {
                Ok(Some(Found { colony, leaves, generation })) => {
                    report.results.push((Packed(colony), leaves.map(Packed), generation))
                }
                Ok(None) => report.is_over = true,
                Err(Error::Cancelled) => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(Report {
            partial: finder.partial().cloned().map(Packed),
            covered: finder.covered(),
            ..report
        })
    }
}

pub(super) struct Parts {
    /// The helper of each part that is not over, and each part's last report without its results.
    parts: Vec<(Option<Helper<Part>>, Report)>,
    results: VecDeque<Found>,
}

impl Parts {
    /// There are none if the host has no helpers.
    pub fn start(
        request: Request,
        place: Place,
        max_memory: usize,
        host: &dyn Host,
    ) -> Result<Option<Self>> {
        let count = host.helpers();
        if count == 0 {
            return Ok(None);
        }
        let max_memory = memory_of_each(count, max_memory);
        let mut part = Part { request, place, number: (0, count as u64), max_memory, finder: None };
        let start_helper = |number| {
            part.number.0 = number;
            let mut helper = Helper::start(&part, host)?;
            // With a second order it does not wait while its first report is read.
            helper.order(&()).and_then(|()| helper.order(&()))?;
            Ok((Some(helper), Report::default()))
        };
        let parts = (1..=count as u64).map(start_helper).collect::<Result<_>>()?;
        Ok(Some(Self { parts, results: VecDeque::new() }))
    }

    /// Like [`Finder::next`], but it is cancelled when it would have to wait. `finder` drops the results
    /// that two parts have both found.
    pub fn next(&mut self, finder: &mut Finder) -> Result<Option<Found>> {
        if self.results.is_empty() {
            self.read_reports()?;
        }
        while let Some(found) = self.results.pop_front() {
            if finder.add_result(found)? {
                return Ok(finder.next(|_| false)?);
            }
        }
        let is_over = self.parts.iter().all(|(_, report)| report.is_over);
        if is_over { Ok(None) } else { Err(Error::Cancelled.into()) }
    }

    fn read_reports(&mut self) -> Result<()> {
        for (hand, last) in &mut self.parts {
            let Some(helper) = hand else { continue };
            let Some(mut report) = helper.report()? else { continue };
            self.results.extend(report.results.drain(..).map(|(colony, leaves, generation)| {
                Found { colony: colony.0, leaves: leaves.map(|leaves| leaves.0), generation }
            }));
            if report.is_over {
                *hand = None;
            } else {
                helper.order(&())?;
            }
            *last = report;
        }
        Ok(())
    }

    pub fn covered(&self) -> f64 {
        self.parts.iter().map(|(_, report)| report.covered).sum::<f64>() / self.parts.len() as f64
    }

    /// The largest of the parts' partial results.
    pub fn partial(&self) -> Option<&Colony> {
        let all = self.parts.iter().filter_map(|(_, report)| report.partial.as_deref());
        all.max_by_key(|cells| cells.population())
    }
}
