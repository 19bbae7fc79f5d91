//! Lists of cells: turned, or in their least form.

use crate::model::Cell;
use crate::model::rule::GridSymmetry;

/// `cells` in reading order, turned about `centre` and moved so that it is at (0, 0).
pub(crate) fn turned(cells: &[Cell], centre: Cell, symmetry: GridSymmetry) -> Vec<Cell> {
    let turn = |cell: &Cell| symmetry.apply(cell.offset(-centre.x, -centre.y));
    let mut image = Vec::from_iter(cells.iter().map(turn));
    image.sort_unstable();
    image
}

/// The same cells for every place and orientation of `cells`, which must be near each other.
pub(super) fn least_form(cells: &[Cell], symmetries: &[GridSymmetry]) -> Vec<Cell> {
    let form = |&symmetry: &GridSymmetry| {
        let mut image = turned(cells, *cells.first()?, symmetry);
        let first = image[0];
        image.iter_mut().for_each(|cell| *cell = cell.offset(-first.x, -first.y));
        Some(image)
    };
    symmetries.iter().filter_map(form).min().unwrap_or_default()
}
