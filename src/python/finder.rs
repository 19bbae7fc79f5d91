//! The class `Finder`, whose constructors are the functions of `coordlife.find`.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use super::arguments::{self, Coordinate, Count};
use super::calls::{detached, options, stoppable};
use super::errors::LimitError;
use super::files::{self, reading};
use super::pattern::PyPattern;
use crate::format::find_rule;
use crate::model::{Automaton, Error};
use crate::search::finder::{
    Catalyst, Collision, FindOptions, Finder, OscillatorOrShip, Parent, Question, Stable,
    StillLifes,
};
use crate::store::{Colony, Pattern};

/// An iterator of the patterns that answer a question. It searches only while it is asked for the next.
///
/// It ends when the whole space is covered, so a finder that gives nothing has proved that there is
/// nothing. `timeout` seconds after it was made, it raises `TimeoutError` instead. After Ctrl-C it
/// can go on from where it was. `threads` replaces the limit of `set_limits`.
#[pyclass(name = "Finder", module = "coordlife")]
pub struct PyFinder {
    /// The lock is only there because a Python object must be `Sync`.
    finder: Mutex<Finder>,
    rule: Automaton,
    /// A result that came together with Ctrl-C.
    waiting: Option<Colony>,
}

impl PyFinder {
    fn start(
        py: Python,
        question: Question,
        rule: Automaton,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let timeout = timeout.map(Duration::try_from_secs_f64).transpose().map_err(|_| {
            PyValueError::new_err("expected a timeout in seconds that is finite and not negative")
        })?;
        let limits = options();
        let threads = threads.map(small::<usize>).transpose()?.filter(|&threads| threads > 0);
        let options = FindOptions {
            threads: threads.or(limits.threads),
            max_memory: limits.max_memory,
            timeout,
            ..FindOptions::default()
        };
        let finder = detached(py, || Finder::new(&question, &rule, &options))?;
        Ok(Self { finder: Mutex::new(finder), rule: rule.without_marks(), waiting: None })
    }

    fn finder(&self) -> MutexGuard<'_, Finder> {
        self.finder.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pattern(&self, colony: Colony) -> PyPattern {
        PyPattern(Pattern { rule: self.rule.clone(), ..colony.into() })
    }
}

#[pymethods]
impl PyFinder {
    /// The oscillators of this least `period` that stay in a box of `size`, as `(width, height)`.
    ///
    /// The box starts at (0, 0). The symmetry is one of `C1 C2 C4 D2| D2- D2\ D2/ D4+ D4X D8`.
    #[staticmethod]
    #[pyo3(signature = (*, period, size, symmetry="C1", rule="B3/S23", timeout=None, threads=None))]
    fn oscillator(
        py: Python,
        period: Count,
        size: [Count; 2],
        symmetry: &str,
        rule: &str,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let question = Question::OscillatorOrShip(periodic(period, size, symmetry)?);
        Self::start(py, question, named_rule(rule)?, timeout, threads)
    }

    /// The spaceships that `move` by `(dx, dy)` in this least `period`, within a box of `size`.
    ///
    /// The box and the symmetry are as for `oscillator`.
    #[staticmethod]
    #[pyo3(signature = (*, period, r#move, size, symmetry="C1", rule="B3/S23", timeout=None, threads=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn ship(
        py: Python,
        period: Count,
        r#move: [Coordinate; 2],
        size: [Count; 2],
        symmetry: &str,
        rule: &str,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let [dx, dy] = r#move.map(|step| i32::try_from(step.0).map_err(|_| too_large()));
        let shift = (dx?, dy?);
        if shift == (0, 0) {
            return Err(PyValueError::new_err("a ship must move: ask for an oscillator instead"));
        }
        let question = Question::OscillatorOrShip(OscillatorOrShip {
            shift,
            ..periodic(period, size, symmetry)?
        });
        Self::start(py, question, named_rule(rule)?, timeout, threads)
    }

    /// The still lifes of so many `cells` that cannot be split into stable parts.
    #[staticmethod]
    #[pyo3(signature = (cells, *, rule="B3/S23", timeout=None, threads=None))]
    fn still_life(
        py: Python,
        cells: Count,
        rule: &str,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let question = Question::StillLifes(StillLifes { cells: small(cells)? });
        Self::start(py, question, named_rule(rule)?, timeout, threads)
    }

    /// The still lifes that have all the cells of `pattern` and none of `dead`, the smallest first.
    #[staticmethod]
    #[pyo3(signature = (pattern, *, dead=None, timeout=None, threads=None))]
    fn stable(
        pattern: &Bound<PyAny>,
        dead: Option<&Bound<PyAny>>,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let drawing = opened(pattern)?;
        let mut stable = Stable::of(&drawing)?;
        if let Some(dead) = dead {
            stable.dead = stable.dead.union(&opened(dead)?.live_cells());
        }
        Self::start(pattern.py(), Question::Stable(stable), drawing.rule, timeout, threads)
    }

    /// The patterns that become `pattern` after so many `generations`.
    ///
    /// A parent reaches at most `margin` cells outside the pattern's box, which `bounds` can enlarge.
    /// With `orphan`, only the cells inside the box must come out right, so no result proves a Garden
    /// of Eden. With `smallest`, it gives only the parents with the fewest cells. With none of these,
    /// the results may never run out.
    #[staticmethod]
    #[pyo3(signature = (pattern, *, generations=Count(1), bounds=None, margin=None, orphan=false, smallest=false, timeout=None, threads=None))]
    #[pyo3(
        text_signature = "(pattern, *, generations=1, bounds=None, margin=None, orphan=False, smallest=False, timeout=None, threads=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn parent(
        pattern: &Bound<PyAny>,
        generations: Count,
        bounds: Option<[Coordinate; 4]>,
        margin: Option<Count>,
        orphan: bool,
        smallest: bool,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let child = opened(pattern)?;
        let parent = Parent {
            area: bounds.map(arguments::bounds).transpose()?,
            generations: small(generations)?,
            margin: margin.map(small).transpose()?,
            orphan,
            smallest,
            ..Parent::of(&child)?
        };
        Self::start(pattern.py(), Question::Parent(parent), child.rule, timeout, threads)
    }

    /// The collisions of two or three `gliders`, or only those that leave just the object `makes`.
    ///
    /// A third glider arrives within so many `generations` of the first two meeting. The rule is that
    /// of `makes` unless it is given, and otherwise Life.
    #[staticmethod]
    #[pyo3(signature = (*, gliders=None, makes=None, generations=None, rule=None, timeout=None, threads=None))]
    fn collision(
        py: Python,
        gliders: Option<Count>,
        makes: Option<&Bound<PyAny>>,
        generations: Option<Count>,
        rule: Option<&str>,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let object = makes.map(opened).transpose()?;
        let collision = Collision {
            gliders: gliders.map(small).transpose()?,
            generations: generations.map(small).transpose()?,
            ..object.as_ref().map(Collision::making).transpose()?.unwrap_or_default()
        };
        let rule = rule.map(named_rule).transpose()?.or(object.map(|object| object.rule));
        Self::start(py, Question::Collision(collision), rule.unwrap_or_default(), timeout, threads)
    }

    /// The reaction `pattern` with one still life added, which takes part and is then whole again.
    ///
    /// The still life is one of the `catalysts`, or of a few common ones. It is first touched within
    /// so many `generations`. With `survives_for`, it may be wrecked once it has been whole again for
    /// that many generations.
    #[staticmethod]
    #[pyo3(signature = (pattern, *, catalysts=None, generations=None, survives_for=None, timeout=None, threads=None))]
    fn catalyst(
        pattern: &Bound<PyAny>,
        catalysts: Option<Vec<Bound<PyAny>>>,
        generations: Option<Count>,
        survives_for: Option<Count>,
        timeout: Option<f64>,
        threads: Option<Count>,
    ) -> PyResult<Self> {
        let reaction = opened(pattern)?;
        let with = catalysts.iter().flatten().map(opened).collect::<PyResult<Vec<_>>>()?;
        let catalyst = Catalyst {
            generations: generations.map(small).transpose()?,
            survives_for: survives_for.map(small).transpose()?,
            ..Catalyst::of(&reaction, &with)?
        };
        Self::start(pattern.py(), Question::Catalyst(catalyst), reaction.rule, timeout, threads)
    }

    /// `found` once there is a result, `none` once it is proved that there is none, or else `stopped`.
    #[getter]
    fn outcome(&self) -> String {
        self.finder().outcome().to_string()
    }

    /// Whether the whole space is covered, and every result has been given.
    #[getter]
    fn complete(&self) -> bool {
        self.waiting.is_none() && self.finder().is_complete()
    }

    /// A rough measure of how much of the space is covered, from 0 to 1.
    #[getter]
    fn covered(&self) -> f64 {
        self.finder().covered()
    }

    /// The nearest that the search has come to a result, or `None`.
    #[getter]
    fn partial(&self) -> Option<PyPattern> {
        self.finder().partial().map(|colony| self.pattern(colony.clone()))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyPattern>> {
        let finder = self.finder.get_mut().unwrap_or_else(PoisonError::into_inner);
        // The work may be called twice, and what it returns is dropped after Ctrl-C. So it keeps its result here.
        let waiting = &mut self.waiting;
        let has_timed_out = stoppable(py, |progress| {
            if waiting.is_none() {
                match finder.next(progress) {
                    Ok(found) => *waiting = found.map(|found| found.colony),
                    Err(Error::Cancelled) if finder.has_timed_out() => return Ok(true),
                    Err(error) => return Err(error),
                }
            }
            Ok(false)
        })?;
        if has_timed_out {
            return Err(PyTimeoutError::new_err("the time ran out before the space was covered"));
        }
        Ok(self.waiting.take().map(|colony| self.pattern(colony)))
    }
}

fn periodic(
    period: Count,
    [width, height]: [Count; 2],
    symmetry: &str,
) -> PyResult<OscillatorOrShip> {
    Ok(OscillatorOrShip {
        size: (small(width)?, small(height)?),
        period: small(period)?,
        symmetry: symmetry.parse()?,
        ..OscillatorOrShip::default()
    })
}

fn named_rule(rule: &str) -> PyResult<Automaton> {
    Ok(find_rule(rule, &reading(None))?)
}

/// A `Pattern`, or anything that `Pattern` opens.
fn opened(source: &Bound<PyAny>) -> PyResult<Pattern> {
    match source.cast::<PyPattern>() {
        Ok(pattern) => Ok(pattern.get().0.clone()),
        Err(_) => files::open(source, reading(None)),
    }
}

fn small<T: TryFrom<u64>>(Count(count): Count) -> PyResult<T> {
    T::try_from(count).map_err(|_| too_large())
}

fn too_large() -> PyErr {
    LimitError::new_err("the number is too large for the finder")
}
