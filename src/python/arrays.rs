//! Cells as a NumPy array with a byte each, indexed `[y, x]`. NumPy is imported only when it is needed.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use super::calls::{check_room, detached};
use crate::model::{Cell, Error, Rect};
use crate::store::Colony;

pub fn to_array<'py>(
    py: Python<'py>,
    colony: &Colony,
    area: Option<Rect>,
) -> PyResult<Bound<'py, PyAny>> {
    let numpy = py.import("numpy")?;
    let Some(area) = area else { return numpy.call_method1("zeros", ((0, 0), "uint8")) };
    check_room(area.area(), 1)?;
    let (width, height) = (area.width() as usize, area.height() as usize);
    let bytes = PyByteArray::new_with(py, width * height, |bytes| {
        detached(py, || {
            for (cell, state) in colony.inside(area).states() {
                bytes[(cell.y - area.top) as usize * width + (cell.x - area.left) as usize] = state;
            }
            Ok(())
        })
    })?;
    numpy.call_method1("frombuffer", (bytes, "uint8"))?.call_method1("reshape", (height, width))
}

pub fn from_array(array: &Bound<PyAny>, corner: Cell) -> PyResult<Colony> {
    let py = array.py();
    let numpy = py.import("numpy")?;
    let array = numpy.call_method1("asarray", (array,))?;
    let [height, width] = array.getattr("shape")?.extract::<Vec<usize>>()?[..] else {
        return Err(PyValueError::new_err("expected an array of two dimensions"));
    };
    check_room(height as u128 * width as u128, 2)?;
    let states = array.call_method1("astype", ("uint8",))?;
    if !numpy.call_method1("array_equal", (&states, &array))?.is_truthy()? {
        return Err(PyValueError::new_err(
            "expected states, which are whole numbers from 0 to 255",
        ));
    }
    let bytes = states.call_method0("tobytes")?.cast_into::<PyBytes>()?;
    let bytes = bytes.as_bytes();
    detached(py, || {
        let rows = bytes.chunks(width.max(1)).zip(corner.y..);
        let cells = rows.flat_map(|(row, y)| {
            row.iter().zip(corner.x..).map(move |(&state, x)| ((x, y), state))
        });
        let colony = Colony::from_states(cells.filter(|&(_, state)| state != 0));
        let is_on_the_plane = colony.bounds().is_none_or(|bounds| Rect::PLANE.encloses(bounds));
        if is_on_the_plane { Ok(colony) } else { Err(Error::EdgeOfPlane) }
    })
}
