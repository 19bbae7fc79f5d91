//! Commands that work out what things are.

use anyhow::{Context, Result, ensure};
use coordlife::analysis::{self, Fate, Identity, Kind, Periodic, Search, nearest_cell, piece_at};
use coordlife::{Cell, Colony, Pattern, Rect, Universe};

use crate::explorer::dialog::Dialog;
use crate::explorer::jobs::GoOn;
use crate::explorer::tracking::{Course, Tracking};
use crate::explorer::{Explorer, jobs};
use crate::report::{label, verdict};

/// The parts of one object can be this far apart, as a Cordership's are. The nearer are tried first.
const REACHES: [u8; 4] = [2, 4, 10, 24];
const LARGEST_OBJECT: usize = 50_000;
/// How long each guess at the object may take to repeat.
const LONGEST_PERIOD: u64 = 2000;

#[derive(Clone, Debug)]
pub enum Study {
    Follow,
    Identify,
    CopyApgcode,
    Census,
}

impl Explorer {
    pub(in crate::explorer) fn study(&mut self, command: Study) -> Result<()> {
        match command {
            Study::Follow if self.is_following() => {
                self.tracking = None;
                self.say("No longer following");
                Ok(())
            }
            Study::Follow => self.follow(),
            Study::Identify => self.identify(),
            Study::CopyApgcode => {
                let apgcode = self
                    .apgcode
                    .clone()
                    .context("there is no apgcode yet: identify an object first")?;
                self.copy_text(&apgcode);
                self.say(format_args!("Copied {apgcode}"));
                Ok(())
            }
            Study::Census => self.take_census(),
        }
    }

    pub(in crate::explorer) fn is_following(&self) -> bool {
        matches!(self.tracking, Some(Tracking::Object(..) | Tracking::Colony))
    }

    /// A study runs beside the simulation, on a part of its memory.
    pub(super) fn search(&self) -> Search {
        let mut search = Search::default();
        search.options.threads = self.exporter.running.threads;
        search.options.max_memory = self.exporter.running.max_memory / 4;
        search
    }

    fn cell_under_cursor(&self) -> Option<Cell> {
        let near =
            self.camera.cursor_area().grown(4i64.saturating_mul(1 << self.camera.view().scale));
        nearest_cell(self.timeline.colony(), self.camera.centre(), near)
    }

    fn follow(&mut self) -> Result<()> {
        ensure!(!self.timeline.colony().is_empty(), "nothing is alive to follow");
        let (pattern, search, cell) =
            (self.timeline.pattern().clone(), self.search(), self.cell_under_cursor());
        let since = pattern.generation;
        let work = move |go_on: GoOn| repeating_object(&pattern, cell, &search, go_on);
        self.jobs.start(jobs::Kind::Study, "Locking on", work, move |explorer, found| {
            let (name, tracking, area) = match found {
                Some((periodic, area)) => {
                    let course = Course::of(&periodic, since);
                    let now = course.carry(area, explorer.timeline.generation());
                    (label(&periodic), Tracking::Object(course, area), Some(now))
                }
                None => {
                    ("colony".into(), Tracking::Colony, analysis::heart(explorer.timeline.colony()))
                }
            };
            explorer.leave_place();
            area.into_iter().for_each(|area| explorer.camera.centre_on(area.centre()));
            explorer.tracking = Some(tracking);
            explorer.say(format_args!(
                "Following the {name}. {} lets go",
                explorer.keyboard.labels.spell("T")
            ));
            Ok(())
        })
    }

    fn identify(&mut self) -> Result<()> {
        let (pattern, search) = (self.timeline.pattern().clone(), self.search());
        let (selected, cell) = (self.selected(), self.cell_under_cursor());
        ensure!(
            selected.is_some() || cell.is_some(),
            "nothing is under the cursor: Tab goes to the next object"
        );
        let work = move |go_on: GoOn| -> Result<Identity> {
            let cells = match (selected, cell) {
                (Some(area), _) => Some(pattern.colony.inside(area)),
                (None, cell) => match repeating_object(&pattern, cell, &search, go_on) {
                    Some((periodic, _)) => return Ok(Identity::Periodic(periodic)),
                    None => cell.and_then(|cell| {
                        piece_at(&pattern.colony, cell, REACHES[1], LARGEST_OBJECT)
                    }),
                },
            };
            let cells = cells.context("the object is too large to pick out: select it")?;
            Ok(analysis::identify(&on_the_plane(&pattern, cells), &search, go_on)?)
        };
        self.jobs.start(jobs::Kind::Study, "Identifying", work, |explorer, identity| {
            let identity = identity?;
            explorer.apgcode = if let Identity::Periodic(found) = &identity {
                found.apgcode.clone()
            } else {
                None
            };
            match explorer.apgcode.clone() {
                Some(apgcode) => explorer.say(format_args!("{identity}. # copies {apgcode}")),
                None => explorer.say(identity),
            }
            Ok(())
        })
    }

    fn take_census(&mut self) -> Result<()> {
        let (pattern, search) = (self.timeline.pattern().clone(), self.search());
        let work = move |go_on: GoOn| analysis::census(&pattern, &search, go_on);
        self.jobs.start(jobs::Kind::Study, "Taking a census", work, |explorer, census| {
            let census = census?;
            // A dialog that is open may hold typing, and is not pushed aside.
            if census.fate == Fate::Settled
                && !census.objects.is_empty()
                && explorer.dialog.is_none()
            {
                explorer.dialog = Some(Dialog::census(&census));
            }
            explorer.say(verdict(&census));
            Ok(())
        })
    }
}

/// An object is what it is whatever board it lies on.
fn on_the_plane(pattern: &Pattern, cells: Colony) -> Pattern {
    let mut alone = Pattern::from(cells);
    (alone.rule, alone.generation) = (pattern.rule, pattern.generation % 2);
    alone
}

/// The smallest group of cells around `cell` that repeats, with its bounds. One that also does so
/// among its neighbours is preferred, since part of a ship can look like a still life for a moment.
fn repeating_object(
    pattern: &Pattern,
    cell: Option<Cell>,
    search: &Search,
    go_on: GoOn,
) -> Option<(Periodic, Rect)> {
    let colony = &pattern.colony;
    let mut search = search.clone();
    let pieces =
        REACHES.into_iter().filter_map(|reach| piece_at(colony, cell?, reach, LARGEST_OBJECT));
    let whole = Some(colony.clone()).filter(|all| all.population() <= LARGEST_OBJECT as u128);
    let (mut tried, mut fallback) = (0, None);
    for cells in pieces.chain(whole) {
        if std::mem::replace(&mut tried, cells.population()) == cells.population() {
            continue;
        }
        search.generations = Some(LONGEST_PERIOD.min(2_000_000 / cells.population() as u64));
        let alone = on_the_plane(pattern, cells.clone());
        let Ok(Identity::Periodic(periodic)) = analysis::identify(&alone, &search, go_on) else {
            continue;
        };
        // Away from the cursor, only a colony that travels as one is an object.
        if cell.is_none() && periodic.kind() != Kind::Spaceship {
            continue;
        }
        let found = (periodic, cells.bounds()?);
        if lasts(pattern, &cells, &found.0, &search).unwrap_or(false) {
            return Some(found);
        }
        fallback = fallback.or(Some(found));
    }
    fallback
}

/// Whether `cells` are still there, among the rest of `pattern`, some periods later.
fn lasts(pattern: &Pattern, cells: &Colony, periodic: &Periodic, search: &Search) -> Result<bool> {
    let periods = 200u64.div_ceil(periodic.period);
    let generations = periods * periodic.period;
    let around = cells.bounds().context("no cells")?.grown(2 * generations as i64);
    let mut universe = Universe::with_options(
        &on_the_plane(pattern, pattern.colony.inside(around)),
        &search.options,
    )?;
    universe.advance(generations)?;
    let shift = Cell::new(periodic.dx * periods as i64, periodic.dy * periods as i64);
    Ok(cells.translated(shift.x, shift.y)?.difference(&universe.colony()).is_empty())
}
