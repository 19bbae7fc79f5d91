//! The Python module `coordlife._native`. The package around it is in `coordlife/`.
//!
//! The docstrings are the `///` comments of what Python can see.

mod arguments;
mod arrays;
mod background;
mod calls;
mod errors;
mod files;
mod finder;
mod findings;
mod pattern;
mod stoppable_disk;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::python::calls::set_limits;
    #[pymodule_export]
    use crate::python::errors::LimitError;
    #[pymodule_export]
    use crate::python::finder::PyFinder;
    #[pymodule_export]
    use crate::python::findings::{library, search};
    #[pymodule_export]
    use crate::python::pattern::PyPattern;

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
