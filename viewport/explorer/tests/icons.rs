//! The icons of a rule table, as they are drawn in a frame.

use super::*;
use crate::draw::canvas::{Canvas, pixel};
use crate::draw::{self, Layout};
use crate::explorer::shared::palette::Palette;
use crate::explorer::tab::navigation::{Look, Place, Screen};

const SIDE: usize = 400;

#[test]
fn a_large_cell_is_an_arrow_and_a_small_one_is_a_square() {
    let mut sitting = Sitting::on("x = 40, y = 1, rule = JvN29\n40I!");
    let layout = Layout::new((SIDE, SIDE), 0, 1.0);
    sitting.explorer.set_room(layout.room());
    sitting.order(Look::Screen(Screen::Fill));
    for (zoom, has_icon) in [(-1.0, false), (-2.0, true), (-4.0, true)] {
        // The row of arrows runs off both sides of the view, where the icons are clipped.
        let scene = sitting.order(Look::Place(Place { cursor: Cell::new(20, 2), zoom })).scene();
        let mut pixels = vec![0; SIDE * SIDE];
        draw::frame(&mut Canvas::new(&mut pixels, SIDE), &scene, &sitting.explorer, &layout);

        let camera = &scene.picture.camera;
        let square =
            camera.sheet().placed_at(layout.view(camera).top_left()).cell(Cell::new(24, 0));
        let size = square.width() as i64;
        let at = |x, y| pixels[(square.top + y) as usize * SIDE + (square.left + x) as usize];
        let (palette, states) = Palette::of(Default::default()).under(&scene.picture.rule);
        assert_eq!(at(size / 2, size / 2 - 1), pixel(states[9]), "{zoom}");
        assert_eq!(at(0, 0), pixel(if has_icon { palette.dead } else { states[9] }), "{zoom}");
    }
}
