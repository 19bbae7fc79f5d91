//! Runs the analyses, and turns their JSON into the classes of `coordlife/results.py`.

use std::hash::{BuildHasher, RandomState};

use pyo3::prelude::*;

use super::arguments::Count;
use super::calls::{detached, options, stoppable};
use super::errors::LimitError;
use super::files::reading;
use crate::analysis::{self, Search};
use crate::catalogue;
use crate::format::find_rule;
use crate::report::{Description, ToJson};
use crate::search::{Haul, SoupSearch};
use crate::store::Pattern;

/// The class of `coordlife.results` that has this name.
pub fn result_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("coordlife.results")?.getattr(name)
}

pub fn searching(generations: Option<Count>) -> Search {
    Search { generations: generations.map(|count| count.0), options: options() }
}

pub fn identify<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    search: &Search,
) -> PyResult<Bound<'py, PyAny>> {
    let json = stoppable(py, |progress| Ok(Description::of(pattern, search, progress)?.to_json()))?;
    result_class(py, "Identity")?.call_method1("_from_json", (json,))
}

pub fn census<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    search: &Search,
) -> PyResult<Bound<'py, PyAny>> {
    let json = stoppable(py, |progress| {
        let census = analysis::census(pattern, search, progress)?;
        let name = analysis::name_after_census(pattern, &census, search, progress)?;
        Ok((&census, name).to_json())
    })?;
    result_class(py, "Census")?.call_method1("_from_json", (json,))
}

/// The entries of the library that match all the `words`, with the best match first.
///
/// A word may be part of a name, a kind, a period (`p19`), a speed (`c/4`), a discoverer, a year, a
/// rule or an apgcode. With no words, it gives every entry.
#[pyfunction]
#[pyo3(signature = (words=""))]
pub fn library<'py>(py: Python<'py>, words: &str) -> PyResult<Bound<'py, PyAny>> {
    let json = detached(py, || Ok(catalogue::search(words).to_json()))?;
    result_class(py, "Entry")?.call_method1("_all_from_json", (json,))
}

/// Runs `count` of Catagolue's soups on all cores, from the index `first`, and counts what they leave.
///
/// The root is random unless it is given.
#[pyfunction]
#[pyo3(signature = (count, *, rule="B3/S23", symmetry="C1", root=None, first=Count(0)))]
#[pyo3(text_signature = "(count, *, rule='B3/S23', symmetry='C1', root=None, first=0)")]
pub fn search<'py>(
    py: Python<'py>,
    count: Count,
    rule: &str,
    symmetry: &str,
    root: Option<String>,
    first: Count,
) -> PyResult<Bound<'py, PyAny>> {
    let end = first.0.checked_add(count.0);
    let end =
        end.ok_or_else(|| LimitError::new_err("the indices would pass their limit of 2^64 - 1"))?;
    let root = root.unwrap_or_else(|| Haul::root_from(RandomState::new().hash_one(0)));
    let rule = find_rule(rule, &reading(None))?;
    let search = SoupSearch::new(Haul::new(&rule, symmetry.parse()?, &root)?, &options())?;
    stoppable(py, |progress| search.run(first.0..end, progress))?;
    let haul = search.haul();
    result_class(py, "Haul")?.call_method1("_from_json", (haul.to_json(), haul.to_string()))
}
