//! Plays the live pictures of the rows that a dialog shows.
//!
//! A job works out the films, so a slow pattern never holds up typing.

use std::time::Duration;

use super::film::{Film, Subject};
use super::list::List;
use crate::clock::Instant;
use crate::explorer::shared::jobs::{Job, JobKind};

const FRAME: Duration = Duration::from_millis(80);
/// Films are kept after their rows have gone, since the next key often brings them back.
const MAX_FILMS: usize = 64;

/// Films that a job has made.
pub struct Films(Vec<(Subject, Film)>);

#[derive(Default)]
pub struct Projector {
    /// Each film, and how many of its frames have been shown. The oldest come first.
    films: Vec<(Subject, Film, usize)>,
    /// What the last job was asked for.
    ordered: Vec<Subject>,
    due: Option<Instant>,
}

impl Projector {
    /// The job that makes the films that are wanted, unless they have been asked for already.
    pub fn job(&mut self, list: &List) -> Option<Job<Films>> {
        let shown = list.rows[list.pictured()].iter().filter_map(|row| row.film.as_ref());
        let is_made = |subject: &Subject| self.films.iter().any(|(made, ..)| made == subject);
        let wanted = Vec::from_iter(shown.filter(|subject| !is_made(subject)).cloned());
        if wanted.is_empty() || wanted == self.ordered {
            return None;
        }
        self.ordered.clone_from(&wanted);
        Some(Job::new(JobKind::Preview, "Running a sample", move |worker| {
            // What cannot be run has no picture. Choosing its row says why.
            let film = |subject: Subject| {
                (subject.clone(), Film::of(subject, worker.progress()).unwrap_or_default())
            };
            Ok(Films(wanted.into_iter().take_while(|_| !worker.is_abandoned()).map(film).collect()))
        }))
    }

    pub fn take(&mut self, Films(new): Films) {
        let Projector { films, ordered, .. } = self;
        ordered.clear();
        films.extend(new.into_iter().map(|(subject, film)| (subject, film, 0)));
        films.drain(..films.len().saturating_sub(MAX_FILMS));
    }

    /// When the next frames are due.
    pub fn deadline(&self) -> Option<Instant> {
        self.due
    }

    /// Shows the frames that are due, and says whether there were any.
    pub fn animate(&mut self, list: &mut List, now: Instant) -> bool {
        let Self { films, due, .. } = self;
        let is_beat = due.is_none_or(|due| now >= due);
        let (mut has_changed, mut is_moving) = (false, false);
        let pictured = list.pictured();
        for row in &mut list.rows[pictured] {
            let is_own =
                |(subject, ..): &&mut (Subject, Film, usize)| row.film.as_ref() == Some(subject);
            let Some((_, film, shown)) = films.iter_mut().find(is_own) else { continue };
            let moves = is_beat && !film.is_still();
            is_moving |= !film.is_still();
            if moves || row.preview.is_none() {
                *shown += usize::from(moves && row.preview.is_some());
                row.preview = film.frame(*shown);
                has_changed |= row.preview.is_some();
            }
        }
        *due = if is_beat { Some(now + FRAME) } else { *due }.filter(|_| is_moving);
        has_changed
    }
}
