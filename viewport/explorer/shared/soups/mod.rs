//! A background search of Catagolue's soups, which runs as a series of short jobs.

mod kept;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use coordlife::search::{self, Birth, Haul, SoupSearch};
use coordlife::soup::SoupSymmetry;
use coordlife::{Automaton, Options, Pattern};

use self::kept::KeptHaul;
use super::host::Host;
use super::jobs::{Job, JobKind};
use crate::clock::Instant;

/// About how long each job takes, and so how often the table changes.
const SLICE: Duration = Duration::from_millis(250);
/// The pause between two, in which a host with one thread can do something else.
const PAUSE: Duration = Duration::from_millis(1);
/// The soups of the first job. A rule with more states or a wider reach is slower, so it starts with one.
const FIRST_SLICE: u64 = 16;
/// How often the haul is written. A search that is killed only runs the last few soups again.
const STORE_INTERVAL: Duration = Duration::from_secs(2);

pub const NO_HAUL: &str = "there is no haul yet: F6 starts a search";

#[derive(Clone, Debug)]
pub enum Soups {
    /// Starts or resumes a search in the current rule, and shows the table. With no symmetry, it
    /// uses that of the last search.
    Search(Option<SoupSymmetry>),
    Stop,
    /// Writes a copy of the haul.
    Save(PathBuf),
    /// Opens the first soup that had the object of a code.
    Open(Arc<Haul>, String),
}

/// The search between two jobs.
pub struct Slice {
    search: Box<SoupSearch>,
    haul: Arc<Haul>,
    /// How many soups the next job runs.
    soups: u64,
}

/// A soup, and where it makes the object that it was opened for.
pub struct Birthplace {
    pub soup: Pattern,
    pub code: String,
    pub birth: Option<Birth>,
}

pub struct Searching {
    seed: u64,
    /// Every haul of this sitting, with the current one last. Their files stay locked.
    hauls: Vec<KeptHaul>,
    next_store: Option<Instant>,
    /// When the next job is due, and what it starts from.
    waiting: Option<(Instant, Slice)>,
    is_on: bool,
}

impl Searching {
    pub fn new(seed: u64) -> Self {
        Self { seed, hauls: Vec::new(), next_store: None, waiting: None, is_on: false }
    }

    pub fn haul(&self) -> Option<&Arc<Haul>> {
        self.hauls.last().map(|kept| &kept.haul)
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Any earlier search must have been stopped, and its haul stored.
    pub fn start(
        &mut self,
        rule: &Automaton,
        symmetry: Option<SoupSymmetry>,
        options: &Options,
        host: &dyn Host,
    ) -> Result<Arc<Haul>> {
        let symmetry = symmetry.or(self.haul().map(|haul| haul.symmetry()));
        let root = Haul::root_from(self.seed);
        let fresh = Haul::new(rule, symmetry.unwrap_or(SoupSymmetry::C1), &root)?;
        let kept = match self.hauls.iter().position(|kept| kept.is_for(&fresh)) {
            Some(place) => self.hauls.remove(place),
            None => KeptHaul::open(host, fresh).context("there is nowhere to keep the haul")?,
        };
        let haul = kept.haul.clone();
        self.hauls.push(kept);
        let search = Box::new(SoupSearch::new(Haul::clone(&haul), options)?);
        self.is_on = true;
        let soups = if haul.rule().two_state().is_ok() { FIRST_SLICE } else { 1 };
        Ok(self.finish_slice(Slice { search, haul, soups }, host.now()))
    }

    /// The job that writes the haul to the data folder, if one is due. It always is after a stop.
    pub fn store_due(&mut self, now: Instant) -> Option<Job<()>> {
        if self.is_on && self.next_store > Some(now) {
            return None;
        }
        let job = self.hauls.last_mut()?.store()?;
        self.next_store = Some(now + STORE_INTERVAL);
        Some(job)
    }

    pub fn save(&self, path: PathBuf) -> Result<Job<PathBuf>> {
        let haul = self.haul().context(NO_HAUL)?.clone();
        Ok(Job::new(JobKind::Save, "Saving", move |worker| {
            haul.save(worker.files(), &path)?;
            Ok(path)
        }))
    }

    pub fn stop(&mut self) {
        self.is_on = false;
        self.waiting = None;
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.waiting.as_ref().map(|&(due, _)| due)
    }

    pub fn job_due(&mut self, now: Instant) -> Option<Job<Slice>> {
        let (_, Slice { search, soups, .. }) = self.waiting.take_if(|(due, _)| *due <= now)?;
        Some(Job::new(JobKind::Soups, "Searching soups", move |worker| {
            let start = worker.host.now();
            let first = search.haul().indices().last().map_or(0, |done| done.end);
            search.run(first..first + soups, worker.progress())?;
            let is_short = worker.host.now() < start + SLICE;
            let soups = if is_short { soups + soups / 2 + 1 } else { soups.div_ceil(2) };
            Ok(Slice { haul: search.haul(), search, soups })
        }))
    }

    /// Returns the haul so far.
    pub fn finish_slice(&mut self, slice: Slice, now: Instant) -> Arc<Haul> {
        let haul = slice.haul.clone();
        if let Some(kept) = self.hauls.last_mut() {
            kept.haul = haul.clone();
        }
        self.waiting = Some((now + PAUSE, slice));
        haul
    }
}

pub fn open(haul: &Haul, code: String, options: Options) -> Job<Birthplace> {
    let first = haul.objects().get(&code).and_then(|find| find.samples.first());
    let soup = haul.soup(first.copied().unwrap_or_default());
    Job::new(JobKind::Read, "Looking for its birth", move |worker| {
        let birth = search::birth(&soup, &code, &options, worker.progress())?;
        Ok(Birthplace { soup, code, birth })
    })
}
