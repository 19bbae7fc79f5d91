//! Commands that jump to another place.

use anyhow::{Context, Result, ensure};
use coordlife::analysis::{nearest_cell, pieces};
use coordlife::{Cell, Colony, Rect, Universe};

use crate::explorer::Explorer;
use crate::explorer::jobs::{GoOn, Kind};
use crate::explorer::tracking::Course;
use crate::text::{counted, grouped};

/// A larger colony is searched for objects only around the cursor.
const MOST_SEARCHED: u128 = 50_000;
/// What comes back after this many generations does not count as changing. All the periods that
/// are common in ash divide it.
const SETTLED_PERIOD: u64 = 120;

#[derive(Clone, Debug)]
pub enum Find {
    NextObject,
    PreviousObject,
    Activity,
    Cell(Cell),
    Bookmark,
    Place(Place),
    Back,
    Tour(Tour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub cursor: Cell,
    pub zoom: i32,
}

#[derive(Default)]
pub struct Places {
    pub bookmarks: Vec<Place>,
    /// Where the view was before each jump.
    trail: Vec<Place>,
}

/// The objects of one row of a census.
#[derive(Clone, Debug)]
pub struct Tour {
    pub name: String,
    /// The generation from which they exist.
    pub generation: u64,
    pub objects: Vec<(Course, Rect)>,
    pub current: usize,
}

impl Explorer {
    pub(in crate::explorer) fn find(&mut self, command: Find) -> Result<()> {
        match command {
            Find::NextObject | Find::PreviousObject => {
                let forwards = matches!(command, Find::NextObject);
                match self.tour.take().filter(|tour| tour.generation <= self.timeline.generation())
                {
                    Some(mut tour) => {
                        let count = tour.objects.len();
                        tour.current =
                            (tour.current + if forwards { 1 } else { count - 1 }) % count;
                        self.visit(tour)?;
                    }
                    None => self.next_object(forwards)?,
                }
            }
            Find::Activity => self.seek_activity()?,
            Find::Cell(cursor) => self.jump(Place { cursor, ..self.place() }),
            Find::Place(place) => self.jump(place),
            Find::Bookmark => {
                let (place, bookmarks) = (self.place(), &mut self.places.bookmarks);
                if bookmarks.extract_if(.., |known| *known == place).count() > 0 {
                    self.say("The bookmark is removed");
                } else {
                    bookmarks.push(place);
                    self.say(format_args!(
                        "Bookmarked {}. The ' key lists the bookmarks",
                        place.cursor
                    ));
                }
            }
            Find::Back => {
                let place = self.places.trail.pop().context("there is no earlier place")?;
                self.go_to(place);
            }
            Find::Tour(tour) => self.visit(tour)?,
        }
        Ok(())
    }

    fn place(&self) -> Place {
        Place { cursor: self.camera.cursor(), zoom: self.camera.zoom() }
    }

    /// Remembers this place, for the way back.
    pub(super) fn leave_place(&mut self) {
        const LONGEST_TRAIL: usize = 1000;
        let (place, trail) = (self.place(), &mut self.places.trail);
        trail.drain(..trail.len().saturating_sub(LONGEST_TRAIL));
        trail.extend(Some(place).filter(|place| trail.last() != Some(place)));
    }

    fn go_to(&mut self, place: Place) {
        self.camera.move_to(place.cursor);
        self.camera.set_zoom(place.zoom);
        self.tracking = None;
    }

    fn jump(&mut self, place: Place) {
        self.leave_place();
        self.go_to(place);
    }

    /// It zooms in on what would be a mere dot.
    fn jump_to(&mut self, area: Rect) {
        self.jump(Place { cursor: area.centre().offset(0, 1), ..self.place() });
        let scale = self.camera.view().scale;
        if scale > 0 && area.longer_side() >> scale < 2 {
            self.camera.fit(area);
        }
    }

    fn visit(&mut self, tour: Tour) -> Result<()> {
        let generation = self.timeline.generation().max(tour.generation);
        if generation > self.timeline.generation() {
            self.timeline.seek(generation)?;
        }
        let (course, area) = tour.objects[tour.current];
        self.jump_to(course.carry(area, generation));
        let (number, count) = (tour.current + 1, grouped(tour.objects.len() as u64));
        self.say(format_args!("{} {number} of {count}. Tab goes to the next, Esc ends", tour.name));
        self.tour = Some(tour);
        Ok(())
    }

    fn next_object(&mut self, forwards: bool) -> Result<()> {
        let objects = objects_near(self.timeline.colony(), self.camera.centre(), 2);
        let next = next_of(&objects, self.camera.centre(), forwards).context("nothing is alive")?;
        self.jump_to(objects[next].0);
        let (count, cells) = (grouped(objects.len() as u64), counted(objects[next].1, "cell"));
        let key = self.keyboard.labels.spell("D");
        self.say(format_args!("Object {} of {count}: {cells}. {key} identifies it", next + 1));
        Ok(())
    }

    fn seek_activity(&mut self) -> Result<()> {
        let (pattern, options) = (self.timeline.pattern().clone(), self.search().options);
        let centre = self.camera.centre();
        let search = move |go_on: GoOn| -> Result<_> {
            let mut universe = Universe::with_options(&pattern, &options)?;
            universe.advance_while(SETTLED_PERIOD, go_on)?;
            let (now, later) = (&pattern.colony, universe.colony());
            let changing = Some(now.difference(&later)).filter(|going| !going.is_empty());
            Ok(objects_near(&changing.unwrap_or_else(|| later.difference(now)), centre, 8))
        };
        self.jobs.start(Kind::Study, "Looking for change", search, move |explorer, places| {
            let places = places?;
            ensure!(!places.is_empty(), "nothing is changing, other than by repeating in place");
            let largest = (0..places.len()).max_by_key(|&i| places[i].1);
            let is_at_one = places.iter().any(|(area, _)| area.grown(4).contains(centre));
            let next =
                if is_at_one { next_of(&places, centre, true) } else { largest }.unwrap_or(0);
            explorer.jump_to(places[next].0);
            explorer.say(format_args!(
                "Changing place {} of {}",
                next + 1,
                grouped(places.len() as u64)
            ));
            Ok(())
        })
    }
}

/// The bounds and the population of each piece, in reading order.
fn objects_near(colony: &Colony, centre: Cell, reach: u8) -> Vec<(Rect, u128)> {
    let mut part = colony.clone();
    if colony.population() > MOST_SEARCHED {
        let nearest = nearest_cell(colony, centre, Rect::PLANE).unwrap_or(centre);
        let around = |power: u32| Rect::of_cell(nearest).grown(1 << power);
        let is_small = |&area: &Rect| colony.cells_in(area).nth(MOST_SEARCHED as usize).is_none();
        let area = (7..62).map(around).take_while(is_small).last().unwrap_or(around(6));
        part = colony.cells_in(area).collect();
    }
    let measure = |piece: Colony| Some((piece.bounds()?, piece.population()));
    let mut objects: Vec<_> = pieces(&part, reach).into_iter().filter_map(measure).collect();
    objects.sort_by_key(|(area, _)| area.centre());
    objects
}

/// The object after the one at `centre`, or else after that cell, going round at the end.
fn next_of(objects: &[(Rect, u128)], centre: Cell, forwards: bool) -> Option<usize> {
    let distance = |&i: &usize| {
        let middle = objects[i].0.centre();
        middle.x.abs_diff(centre.x).max(middle.y.abs_diff(centre.y))
    };
    let count = objects.len();
    let nearest = (0..count).min_by_key(distance)?;
    let after = objects.partition_point(|(area, _)| area.centre() < centre);
    Some(match (objects[nearest].0.grown(4).contains(centre), forwards) {
        (true, true) => (nearest + 1) % count,
        (true, false) => (nearest + count - 1) % count,
        (false, true) => after % count,
        (false, false) => (after + count - 1) % count,
    })
}
