//! Finds the places in a scene where a part works.

use super::fit::{Fit, Fits, Obstacle};
use super::part::Part;
use super::rehearsal::Rehearsal;
use super::sandbox::{Bitboard, Lane, Outline, Runner, SHIP_PERIOD, Signal, Signals};
use super::survey::{INTERVAL, Sighting, Survey};
use super::way::{Port, Way};
use crate::model::{Cell, Rect, Result, Symmetry};
use crate::store::{Colony, Pattern};
use crate::util::Progress;

/// How far a stream may be from a part that is centred on the point.
const REACH: i64 = 24;
/// How many of a ship's periods a part may slide along a lane, each way, to find room.
const MAX_SLIDE: i64 = 24;
const MAX_PLACES: usize = 32;
const MAX_WORK: u64 = 60_000_000;

/// The places about `near` where `part` works on the signals that pass there, now or later. There
/// is one for each lane and orientation, with the middle of the body as close to `near` as it can be.
///
/// Each place is checked by running the scene with the part, for up to eight signals. An output that
/// is not a spaceship is taken out as it appears, because it needs a next part.
///
/// Only the cells within 1024 of `near` are run, for about 3000 generations, and less of both in a
/// crowded scene. They are run on the plane, so a signal is not followed across a board's seam.
/// `progress` is told a count of the work done.
pub fn fits(part: &Part, scene: &Pattern, near: Cell, progress: impl Progress) -> Result<Fits> {
    find(part, scene, near, &progress)
}

fn find(part: &Part, scene: &Pattern, near: Cell, progress: &dyn Progress) -> Result<Fits> {
    let none =
        |obstacle| Ok(Fits { places: Vec::new(), obstacle: Some(obstacle), cramped: Vec::new() });
    let is_same_rule = scene.rule.two_state().is_ok_and(|rule| rule.phases() == part.rule.phases());
    if !is_same_rule || part.rule.has_b0() {
        return none(Obstacle::OtherRule);
    }
    let (Some(bounds), Some(best)) = (part.body.bounds(), part.ways.first()) else {
        return none(Obstacle::NoStream("signal"));
    };
    if !Rect::PLANE.grown(-4096).contains(near) {
        return none(Obstacle::NoRoom);
    }
    let mut runner = Runner::new(&part.rule);
    let signals = Signals::new(&mut runner);
    let turned: Vec<Turned> = (runner.symmetries().into_iter())
        .flat_map(|symmetry| part.ways.iter().map(move |way| (symmetry, way)))
        .filter_map(|(symmetry, way)| Turned::new(part, way, symmetry, bounds.centre(), &signals))
        .collect();
    let reach = REACH + bounds.longer_side() as i64 / 2;
    let area = Rect::of_cell(Cell::default()).grown(reach + 2 * MAX_SLIDE);
    let wanted =
        [true, false].map(|ship| turned.iter().any(|it| signals.is_ship(it.input) == ship));
    let survey = Survey::of(scene, near, area, wanted, &signals, &mut runner, progress)?;

    let mut lanes: Vec<Lane> = survey.streams.keys().copied().collect();
    lanes.retain(|&lane| distance(lane, &signals) <= reach * reach);
    tiny_sort::stable::sort_by_key(&mut lanes, |&lane| distance(lane, &signals));
    let obstacle = Obstacle::NoStream(best.input.signal);
    let mut search = Search {
        part,
        scene,
        near,
        signals: &signals,
        survey: &survey,
        runner,
        progress,
        obstacle,
        may_displace: false,
    };
    let places = search.places(&lanes, &turned)?;
    if !places.is_empty() {
        return Ok(Fits { places, obstacle: None, cramped: Vec::new() });
    }
    // This second look has its own allowance of work.
    (search.may_displace, search.runner.work) = (true, 0);
    let cramped = search.places(&lanes, &turned)?;
    let obstacle = if cramped.is_empty() { search.obstacle } else { Obstacle::NoGap };
    Ok(Fits { places, obstacle: Some(obstacle), cramped })
}

fn square(cell: Cell) -> i64 {
    cell.x * cell.x + cell.y * cell.y
}

/// The multiple of `shift` that brings `cell` nearest to the origin.
fn steps_to_origin(cell: Cell, shift: Cell) -> i64 {
    let along = -(cell.x * shift.x + cell.y * shift.y);
    (2 * along + square(shift)).div_euclid(2 * square(shift))
}

/// The square of the distance from the origin to `lane`.
fn distance(lane: Lane, signals: &Signals) -> i64 {
    let signal = Signal { lane, age: 0 };
    let middle = |signal| signals.extent(signal).centre();
    let steps = signals.of(signal).shift.map_or(0, |shift| steps_to_origin(middle(signal), shift));
    square(middle(signal.after(steps * SHIP_PERIOD)))
}

/// One way of a part in one orientation, with the middle of the body at the origin.
struct Turned<'a> {
    way: &'a Way,
    symmetry: Symmetry,
    body: Vec<Cell>,
    input: Signal,
    outputs: Vec<Signal>,
}

impl<'a> Turned<'a> {
    fn new(
        part: &Part,
        way: &'a Way,
        symmetry: Symmetry,
        middle: Cell,
        signals: &Signals,
    ) -> Option<Self> {
        let turn = |colony: &Colony| {
            let cells =
                colony.cells().map(|cell| symmetry.apply(cell.offset(-middle.x, -middle.y)));
            let mut cells: Vec<Cell> = cells.collect();
            cells.sort_unstable();
            cells
        };
        let signal = |port: &Port| signals.recognise(&turn(&port.cells));
        let outputs = way.outputs.iter().map(signal).collect::<Option<_>>()?;
        Some(Self { way, symmetry, body: turn(&part.body), input: signal(&way.input)?, outputs })
    }
}

struct Search<'a> {
    part: &'a Part,
    scene: &'a Pattern,
    near: Cell,
    signals: &'a Signals,
    survey: &'a Survey,
    runner: Runner,
    progress: &'a dyn Progress,
    /// The obstacle that was met furthest along.
    obstacle: Obstacle,
    /// Whether ships of the stream may be erased to make room.
    may_displace: bool,
}

impl<'a> Search<'a> {
    fn places(&mut self, lanes: &[Lane], turned: &[Turned]) -> Result<Vec<Fit>> {
        let mut places: Vec<Fit> = Vec::new();
        for &lane in lanes {
            let start = places.len();
            for turned in turned.iter().filter(|it| it.input.lane.species == lane.species) {
                let is_known = places[start..].iter().any(|fit| fit.symmetry == turned.symmetry);
                if !is_known
                    && places.len() < MAX_PLACES
                    && let Some(fit) = self.slide(turned, lane)?
                    && places.iter().all(|known| known.body != fit.body)
                {
                    places.push(fit);
                }
            }
            tiny_sort::stable::sort_by_key(&mut places[start..], |fit| {
                let middle = fit.body.bounds().map_or(self.near, Rect::centre);
                let offset = middle.offset(-self.near.x, -self.near.y);
                (fit.symmetry != Symmetry::Identity, square(offset))
            });
        }
        Ok(places)
    }

    /// The nearest place on `lane` where the `turned` part works.
    fn slide(&mut self, turned: &Turned, lane: Lane) -> Result<Option<Fit>> {
        let (phase, origin) = self.signals.place(turned.input);
        let offset = |input| self.signals.place(input).1.offset(-origin.x, -origin.y);
        let start = Signal { lane, age: phase as i64 };
        let mut inputs = vec![start];
        if let Some(shift) = self.signals.of(start).shift {
            let nearest = steps_to_origin(offset(start), shift);
            let steps = nearest - MAX_SLIDE..=nearest + MAX_SLIDE;
            inputs = steps.map(|steps| start.after(steps * SHIP_PERIOD)).collect();
            tiny_sort::stable::sort_by_key(&mut inputs, |&input| square(offset(input)));
        }
        for input in inputs {
            self.progress.check(self.runner.work)?;
            if self.runner.work > MAX_WORK {
                break;
            }
            let Some((rehearsal, phase)) = self.rehearsal(turned, input, offset(input)) else {
                continue;
            };
            if !rehearsal.works_alone(&mut self.runner, self.progress)? {
                let gaps = || rehearsal.arrivals.windows(2).map(|pair| pair[1] - pair[0]);
                let is_in_step = gaps().all(|gap| gap % rehearsal.period == 0);
                let period = self.part.period;
                let obstacle =
                    if is_in_step { Obstacle::TooDense } else { Obstacle::OutOfStep(period) };
                self.obstacle = self.obstacle.max(obstacle);
                break;
            }
            let displaced = self.displaced(lane, &rehearsal.body);
            if self.may_displace && displaced.population() == 0 {
                continue;
            }
            let scene = self.survey.scene.difference(&displaced);
            if self.is_clear(&rehearsal.body, &scene)
                && rehearsal.works_in(&scene, &mut self.runner, self.progress)?
            {
                return Ok(Some(self.fit(turned, &rehearsal, phase, &displaced)));
            }
            self.obstacle = Obstacle::NoRoom;
        }
        Ok(None)
    }

    /// The part moved by `offset`, and its phase, if any signal comes to its `input` there.
    fn rehearsal(
        &mut self,
        turned: &Turned,
        input: Signal,
        offset: Cell,
    ) -> Option<(Rehearsal<'a>, i64)> {
        let arrival = |seen: &Sighting| {
            let when = seen.epoch + input.age;
            let is_there = seen.first - INTERVAL < when && when < seen.last + INTERVAL;
            (when >= 0 && (is_there || !self.signals.is_ship(input))).then_some(when)
        };
        let arrivals: Vec<i64> =
            self.survey.streams[&input.lane].iter().filter_map(arrival).collect();
        let (way, period) = (turned.way, self.part.period.max(1) as i64);
        let entry = way.input.generation as i64;
        let phase = (entry - arrivals.first()?).rem_euclid(period);
        let body = turned.body.iter().map(|cell| cell.offset(offset.x, offset.y)).collect();
        let outputs = turned.outputs.iter().zip(&way.outputs).map(|(&output, port)| {
            let (phase, origin) = self.signals.place(output.after(port.lag));
            let origin = origin.offset(offset.x, offset.y);
            (
                self.signals.signal(output.lane.species, phase, origin),
                port.generation as i64 + port.lag - entry,
            )
        });
        let rehearsal = Rehearsal {
            signals: self.signals,
            outputs: outputs.collect(),
            body: self.runner.after(&body, phase as u32),
            period,
            input,
            duration: way.finish as i64 - entry,
            arrivals,
            horizon: self.survey.horizon,
        };
        Some((rehearsal, phase))
    }

    /// The ships on `lane` that may be erased because they are now within reach of `body`.
    fn displaced(&self, lane: Lane, body: &Bitboard) -> Bitboard {
        if !self.may_displace {
            return Bitboard::default();
        }
        let reach = body.grown().grown();
        let present = self.survey.streams[&lane].iter().filter(|seen| seen.first == 0);
        let ships = present.map(|seen| Signal { lane, age: -seen.epoch });
        let is_near = |&ship: &Signal| self.signals.board([ship]).common(&reach) > 0;
        self.signals.board(ships.filter(|&ship| self.signals.is_ship(ship)).filter(is_near))
    }

    /// Whether `body` is on the board, and neither beside anything in the scene nor touching it.
    fn is_clear(&self, body: &Bitboard, scene: &Bitboard) -> bool {
        let bounds = body.bounds().map(|bounds| bounds.translated(self.near.x, self.near.y));
        self.scene.board.is_none_or(|board| board.check_holds(bounds).is_ok())
            && scene.common(&body.grown()) == 0
            && !Outline::of(body).touches(Cell::default(), scene, &self.runner)
    }

    fn fit(&self, turned: &Turned, rehearsal: &Rehearsal, phase: i64, displaced: &Bitboard) -> Fit {
        let arrival = rehearsal.arrivals[0];
        let port =
            |signal, delay| Port::of_output(signal, arrival + delay, self.signals, self.near);
        let way = Way {
            input: Port::of(rehearsal.input, arrival, self.signals, self.near),
            outputs: rehearsal.outputs.iter().map(|&(output, delay)| port(output, delay)).collect(),
            finish: (arrival + rehearsal.duration) as u64,
            is_drawn: turned.way.is_drawn,
        };
        let body = rehearsal.body.colony_at(self.near);
        let displaced = displaced.colony_at(self.near);
        Fit { body, symmetry: turned.symmetry, phase: phase as u64, way, displaced }
    }
}
