//! A background search of Catagolue's soups, which runs as a series of short jobs.

mod kept;
mod runner;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use coordlife::search::{self, Birth, Haul};
use coordlife::soup::SoupSymmetry;
use coordlife::{Automaton, Options, Pattern};

use self::kept::KeptHaul;
use self::runner::Runner;
#[cfg(any(test, target_family = "wasm"))]
pub use self::runner::Share;
use super::host::Host;
use super::jobs::{Job, JobKind};
use crate::clock::Instant;
use crate::explorer::shared::touch::key_or;

/// How often the haul is written. A search that is killed only runs the last few soups again.
const STORE_INTERVAL: Duration = Duration::from_secs(2);

/// The key or the menu's row that starts a search.
pub fn search_key() -> &'static str {
    key_or("F6", "Search soups")
}

pub fn no_haul() -> String {
    format!("there is no haul yet: {} starts a search", search_key())
}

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
pub struct Slice(Runner);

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
        let runner = Runner::new(haul, options, host)?;
        self.is_on = true;
        Ok(self.finish_slice(Slice(runner), host.now()))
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
        let haul = self.haul().with_context(no_haul)?.clone();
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
        let (_, Slice(mut runner)) = self.waiting.take_if(|(due, _)| *due <= now)?;
        Some(Job::new(JobKind::Soups, "Searching soups", move |worker| {
            runner.run(worker)?;
            Ok(Slice(runner))
        }))
    }

    /// Returns the haul so far.
    pub fn finish_slice(&mut self, slice: Slice, now: Instant) -> Arc<Haul> {
        let haul = slice.0.haul.clone();
        if let Some(kept) = self.hauls.last_mut() {
            kept.haul = haul.clone();
        }
        self.waiting = Some((now + slice.0.pause(), slice));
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
