//! The class `Pattern`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PySlice, PyType};

use super::arguments::{self, Coordinate, Count};
use super::arrays;
use super::background::{in_background, is_small};
use super::calls::{check_room, detached, options, stoppable};
use super::errors::LimitError;
use super::files;
use super::findings::{self, result_class, searching};
use crate::analysis;
use crate::catalogue;
use crate::format::{self, Format, ReadOptions};
use crate::model::{Cell, Options, Rect, Result};
use crate::save::{DEFAULT_GIF_GENERATIONS, FileKind};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::text::printable;

/// What a cell takes as a tuple in a list, and while the pieces of a pattern are found.
const BYTES_A_TUPLE: u128 = 140;
const BYTES_IN_A_PIECE: u128 = 100;

/// Cells on a plane with no edge or on a board, with their rule and generation. It never changes.
///
/// The source is a pattern's text, a built-in name, an apgcode, a soup (`soup:16x16`, which the seed
/// picks, or `soup:C1/k_abc123`), the path of a file, or a file's bytes. A rule replaces its own,
/// and may end in a board, as in `B3/S23:T40,30`.
///
/// Two are equal if their cells, rule and board are. `|`, `&`, `^` and `-` work on the cells.
/// `p[n]` is `p.advance(n)`, `p[x, y]` is a cell's state, and `p[x0:x1, y0:y1]` is a part.
#[pyclass(name = "Pattern", module = "coordlife", frozen)]
pub struct PyPattern(pub(super) Pattern);

impl PyPattern {
    /// Refuses cells that are off the board, or in a state that the rule lacks.
    fn checked(pattern: Pattern) -> Result<Self> {
        Universe::check(&pattern, &options()).map(|()| Self(pattern))
    }

    /// `colony` under `rule`, where it is.
    fn of(colony: Colony, rule: Option<String>) -> Result<Self> {
        let setting = format::apply_options(Pattern::default(), &files::reading(rule))?.pattern;
        Self::checked(setting.with_colony(colony))
    }

    fn edited(
        &self,
        py: Python,
        edit: impl FnOnce(&Colony) -> Result<Colony> + Send + 'static,
    ) -> PyResult<Self> {
        self.edited_with(py, Colony::default(), |mine, _| edit(mine))
    }

    fn edited_with(
        &self,
        py: Python,
        other: Colony,
        edit: impl FnOnce(&Colony, &Colony) -> Result<Colony> + Send + 'static,
    ) -> PyResult<Self> {
        let is_quick = is_small(self.0.colony.population().max(other.population()));
        let pattern = self.0.clone();
        in_background(py, is_quick, move |_| {
            Self::checked(pattern.with_colony(edit(&pattern.colony, &other)?))
        })
    }

    fn has_rule_of(&self, other: &Self) -> bool {
        self.0.board == other.0.board && self.0.rule == other.0.rule
    }

    fn combined(
        &self,
        py: Python,
        other: &Self,
        combine: fn(&Colony, &Colony) -> Colony,
    ) -> PyResult<Self> {
        if !self.has_rule_of(other) {
            let [mine, theirs] = [self, other].map(|pattern| printable(pattern.0.rule_and_board()));
            return Err(PyValueError::new_err(format!(
                "one pattern is under {mine}, and the other under {theirs}"
            )));
        }
        if self.0.rule.alternates() && self.0.generation % 2 != other.0.generation % 2 {
            return Err(PyValueError::new_err(
                "the background is alive in one pattern, and dead in the other",
            ));
        }
        self.edited_with(py, other.0.colony.clone(), move |mine, theirs| Ok(combine(mine, theirs)))
    }

    fn parts(&self, colonies: impl IntoIterator<Item = Colony>) -> Vec<Self> {
        // Without the comments, which each would copy.
        let bare = Pattern {
            board: self.0.board,
            generation: self.0.generation,
            ..self.0.part(Colony::default())
        };
        colonies.into_iter().map(|colony| Self(bare.with_colony(colony))).collect()
    }
}

#[pymethods]
impl PyPattern {
    #[new]
    #[pyo3(signature = (source=None, rule=None, *, seed=Count(0)))]
    #[pyo3(text_signature = "(source=None, rule=None, *, seed=0)")]
    fn new(source: Option<&Bound<PyAny>>, rule: Option<String>, seed: Count) -> PyResult<Self> {
        match source {
            None => Ok(Self::of(Colony::default(), rule)?),
            Some(source) => {
                files::open(source, ReadOptions { seed: seed.0, ..files::reading(rule) }).map(Self)
            }
        }
    }

    /// The library's pattern of this name, even if a file has the name too.
    #[staticmethod]
    fn _from_library(name: &str) -> PyResult<Self> {
        let entry = catalogue::find(name);
        let entry = entry.ok_or_else(|| PyValueError::new_err("the library has no such name"))?;
        Ok(Self(entry.pattern()))
    }

    /// The pattern of these `(x, y)` pairs.
    #[staticmethod]
    #[pyo3(signature = (cells, rule=None))]
    fn from_cells(cells: &Bound<PyAny>, rule: Option<String>) -> PyResult<Self> {
        let cell = |(pair, count): (PyResult<Bound<PyAny>>, u128)| {
            cells.py().check_signals()?;
            check_room(count, size_of::<Cell>() as u128)?;
            arguments::cell(pair?.extract()?)
        };
        Ok(Self::of(cells.try_iter()?.zip(0..).map(cell).collect::<PyResult<_>>()?, rule)?)
    }

    /// The pattern whose states are `array[y, x]`, with `array[0, 0]` at `origin`.
    #[staticmethod]
    #[pyo3(signature = (array, rule=None, *, origin=[Coordinate(0); 2]))]
    #[pyo3(text_signature = "(array, rule=None, *, origin=(0, 0))")]
    fn from_numpy(
        array: &Bound<PyAny>,
        rule: Option<String>,
        origin: [Coordinate; 2],
    ) -> PyResult<Self> {
        Ok(Self::of(arrays::from_array(array, arguments::cell(origin)?)?, rule)?)
    }

    /// How many cells are alive. The marks of History and Super are not.
    #[getter]
    fn population(&self) -> u128 {
        self.0.population()
    }

    /// `(left, top, right, bottom)`, inclusive, or `None` if it is empty.
    #[getter]
    fn bounds(&self) -> Option<(i64, i64, i64, i64)> {
        self.0.colony.bounds().map(|Rect { left, top, right, bottom }| (left, top, right, bottom))
    }

    /// The rule in its canonical spelling, with any board.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule_and_board().to_string()
    }

    /// The generation that the cells belong to.
    #[getter]
    fn generation(&self) -> u64 {
        self.0.generation
    }

    /// The name that its file gave it, or nothing.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// The `(x, y)` of each cell that is not empty, in no particular order.
    fn cells(&self, py: Python) -> PyResult<Vec<(i64, i64)>> {
        check_room(self.0.colony.population(), BYTES_A_TUPLE)?;
        detached(py, || Ok(self.0.colony.cells().map(|cell| (cell.x, cell.y)).collect()))
    }

    /// Its states as `uint8`, indexed `[y, x]`, within `bounds` or else its own.
    #[pyo3(signature = (bounds=None))]
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        bounds: Option<[Coordinate; 4]>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let area = bounds.map(arguments::bounds).transpose()?;
        arrays::to_array(py, &self.0.colony, area.or(self.0.colony.bounds()))
    }

    /// The pattern so many generations later. The engine is `auto`, `coords`, `tiles` or `hashlife`.
    #[pyo3(signature = (generations, *, engine="auto"))]
    fn advance(&self, py: Python, generations: Count, engine: &str) -> PyResult<Self> {
        let options = Options { engine: engine.parse()?, ..options() };
        let mut running = None;
        stoppable(py, |progress| {
            let universe = match &mut running {
                Some(universe) => universe,
                None => running.insert(Universe::with_options(&self.0, &options)?),
            };
            universe.run(generations.0 - (universe.generation() - self.0.generation), progress)?;
            Ok(Self(Pattern {
                colony: universe.colony(),
                generation: universe.generation(),
                ..self.0.clone()
            }))
        })
    }

    /// The pattern moved to the right and down.
    fn shift(&self, py: Python, dx: Coordinate, dy: Coordinate) -> PyResult<Self> {
        let mut moved = self.edited(py, move |colony| colony.translated(dx.0, dy.0))?;
        moved.0.shift_anchors(dx.0, dy.0);
        Ok(moved)
    }

    /// The pattern turned or mirrored about the cell (0, 0).
    ///
    /// The name is `identity`, `flip_x`, `flip_y`, `rot180`, `rcw`, `rccw`, `swap_xy` or `swap_xy_flip`.
    fn transform(&self, py: Python, name: &str) -> PyResult<Self> {
        let symmetry = arguments::transform(name)?;
        let mut turned =
            self.edited(py, move |colony| colony.transformed(symmetry, Cell::default()))?;
        turned.0.move_anchors(|anchor| Some(symmetry.apply(anchor.cell)));
        Ok(turned)
    }

    /// The same cells under another rule.
    ///
    /// If the new rule does not have a cell's state, a live cell becomes state 1 and a dead one state 0.
    fn with_rule(&self, py: Python, rule: String) -> PyResult<Self> {
        let pattern = self.0.clone();
        in_background(py, is_small(pattern.colony.population()), move |_| {
            let Self(setting) = Self::of(Colony::default(), Some(rule))?;
            Self::checked(Pattern {
                board: setting.board,
                ..pattern.converted(setting.rule.clone())
            })
        })
    }

    /// Its separate pieces. Cells are in one if a chain of steps within `reach` joins them.
    #[pyo3(signature = (reach=Count(2)), text_signature = "($self, reach=2)")]
    fn components(&self, py: Python, reach: Count) -> PyResult<Vec<Self>> {
        let reach =
            u8::try_from(reach.0).map_err(|_| PyValueError::new_err("the reach is at most 255"))?;
        check_room(self.0.colony.population(), BYTES_IN_A_PIECE)?;
        Ok(self.parts(stoppable(py, |progress| analysis::pieces(&self.0.colony, reach, progress))?))
    }

    /// Each copy of `object` that touches no other cell, in any phase and orientation.
    fn find(&self, py: Python, object: &Self) -> PyResult<Vec<Self>> {
        let copies = stoppable(py, |progress| {
            analysis::find_copies(&self.0, &object.0.colony, &searching(None), progress)
        })?;
        Ok(self.parts(copies.into_iter().map(|copy| copy.colony)))
    }

    /// The pattern with `replacement` in place of each copy that `find` finds.
    ///
    /// The replacement stands to each copy as it stands to `object`, and is turned and run alike.
    fn replace(&self, py: Python, object: &Self, replacement: &Self) -> PyResult<Self> {
        stoppable(py, |progress| {
            let (old, new) = (&object.0.colony, &replacement.0.colony);
            let (colony, _) =
                analysis::replace_copies(&self.0, old, new, &searching(None), progress)?;
            Self::checked(self.0.with_colony(colony))
        })
    }

    /// Whether it repeats, dies or grows, within so many generations or a number that suits it.
    #[pyo3(signature = (generations=None))]
    fn identify<'py>(
        &self,
        py: Python<'py>,
        generations: Option<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        findings::identify(py, &self.0, &searching(generations))
    }

    /// Runs it until it has settled, for at most so many generations, and counts what is left.
    #[pyo3(signature = (generations=None))]
    fn census<'py>(
        &self,
        py: Python<'py>,
        generations: Option<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        findings::census(py, &self.0, &searching(generations))
    }

    /// The pattern as RLE, with its place, generation and rule.
    fn rle(&self, py: Python) -> PyResult<String> {
        let bytes = files::encode(py, &self.0, FileKind::Text(Format::Rle), 0)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Writes a file, whose ending picks the format. It warns of anything that is left out, and
    /// refuses a format that would not run as the pattern does.
    ///
    /// The endings are `.rle`, `.cells`, `.lif`, `.life`, `.csv` and `.mc`, each with or without `.gz`,
    /// `.png` and `.gif`.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        files::save(py, &self.0, &path)
    }

    /// Its run as a GIF that loops: one period if it repeats, or else so many generations.
    #[pyo3(signature = (generations=Count(DEFAULT_GIF_GENERATIONS)), text_signature = "($self, generations=200)")]
    fn animate<'py>(&self, py: Python<'py>, generations: Count) -> PyResult<Bound<'py, PyAny>> {
        let gif = files::encode(py, &self.0, FileKind::Gif, generations.0)?;
        result_class(py, "Animation")?.call1((PyBytes::new(py, &gif),))
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        files::encode(py, &self.0, FileKind::Png, 0)
    }

    fn __repr__(&self) -> String {
        let rule = printable(self.0.rule_and_board());
        format!(
            "<Pattern of population {} under {rule}, at generation {}>",
            self.0.population(),
            self.0.generation
        )
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        if let Ok((across, down)) = key.extract::<(Bound<PySlice>, Bound<PySlice>)>() {
            let area = arguments::sliced(&across, &down)?;
            let part = self.edited(py, move |colony| {
                Ok(area.map(|area| colony.inside(area)).unwrap_or_default())
            })?;
            Ok(Bound::new(py, part)?.into_any())
        } else if let Ok(pair) = key.extract::<(Bound<PyAny>, Bound<PyAny>)>() {
            let cell = arguments::cell([pair.0.extract()?, pair.1.extract()?])?;
            Ok(self.0.colony.state(cell).into_pyobject(py)?.into_any())
        } else if key.is_instance_of::<PySlice>() {
            Err(PyTypeError::new_err("a part needs two slices, as in [0:10, 0:10]"))
        } else {
            Ok(Bound::new(py, self.advance(py, key.extract()?, "auto")?)?.into_any())
        }
    }

    fn __contains__(&self, cell: &Bound<PyAny>) -> PyResult<bool> {
        match cell.extract().and_then(arguments::cell) {
            Ok(cell) => Ok(self.0.colony.contains(cell)),
            Err(error) if error.is_instance_of::<LimitError>(cell.py()) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.cells(py)?.into_pyobject(py)?.try_iter()
    }

    fn __bool__(&self) -> bool {
        !self.0.colony.is_empty()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.has_rule_of(other) && self.0.colony == other.0.colony
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.colony.hash(&mut hasher);
        hasher.finish()
    }

    fn __or__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Colony::union)
    }

    fn __and__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Colony::intersection)
    }

    fn __xor__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, |mine, theirs| {
            mine.difference(theirs).union(&theirs.difference(mine))
        })
    }

    fn __sub__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Colony::difference)
    }

    /// A macrocell file holds everything about a pattern, at any size.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((
            py.get_type::<Self>(),
            (files::encode(py, &self.0, FileKind::Text(Format::Macrocell), 0)?,),
        ))
    }
}
