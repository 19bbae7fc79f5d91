//! Draws the panels in the frame's corners: the overview map, the population graph, the card of an
//! identified object and the strip of states.

use coordlife::{Cell, Rect};

use super::canvas::{Canvas, rect};
use super::cells::{Lattice, Shades, squares};
use super::icons::icon;
use super::style::Style;
use crate::explorer::tab::navigation::Spot;
use crate::explorer::tab::scene::{Card, Graph, Overview, Panel, Scene, Strip};

/// Where a panel is.
#[derive(Clone, Copy)]
pub struct PanelPlace {
    pub panel: Panel,
    whole: Rect,
    picture: Rect,
}

impl PanelPlace {
    /// If `pixel` is on the panel, the nearest spot of the panel's picture.
    pub fn spot(&self, pixel: Cell) -> Option<Spot> {
        self.whole.contains(pixel).then(|| Spot::of(pixel, self.picture).clamped())
    }
}

/// Draws the scene's panels, on a canvas that is clipped to the frame.
pub fn draw(canvas: &mut Canvas, scene: &Scene, style: &Style) -> Vec<PanelPlace> {
    let mut places = Vec::new();
    places.extend(scene.overview.as_ref().map(|map| overview(canvas, map, style)));
    places.extend(scene.graph.as_ref().map(|history| graph(canvas, history, style)));
    places.extend(scene.card.as_ref().map(|object| card(canvas, object, style)));
    places.extend(scene.strip.as_ref().map(|states| strip(canvas, states, style)));
    places
}

/// Draws an empty panel around `area`, with lines of text above it.
fn empty(
    canvas: &mut Canvas,
    panel: Panel,
    area: Rect,
    captions: &[&str],
    style: &Style,
) -> PanelPlace {
    let Style { palette, unit, line, .. } = style;
    let top = area.top - style.row() * captions.len() as i64;
    let whole = Rect { top, ..area }.grown(6 * unit);
    canvas.fill(whole, palette.bezel);
    canvas.outline(whole, *unit, palette.line);
    canvas.fill(area, palette.dead);
    for (n, caption) in (0..).zip(captions) {
        canvas.within(whole).write(
            Cell::new(area.left, top + n * style.row()),
            caption,
            *line,
            palette.quiet,
        );
    }
    PanelPlace { panel, whole, picture: area }
}

fn overview(canvas: &mut Canvas, overview: &Overview, style: &Style) -> PanelPlace {
    let Style { palette, unit, .. } = style;
    let view = canvas.bounds();
    let inner = Overview::SIDE as i64 * unit;
    let side = (inner as f64 / Overview::INNER) as i64;
    let area = rect(view.right - side - 14 * unit, view.bottom - side - 14 * unit, side, side);
    let place = empty(canvas, Panel::Overview, area, &[&overview.caption], style);

    let canvas = &mut canvas.within(area);
    let bulk = area.grown((inner - side) / 2);
    let lattice = Lattice::filling(bulk, *unit);
    let shades = Shades::new(palette);
    squares(canvas, lattice, |y, row| shades.colour(overview.bulk.row(y), row), None);
    canvas.outline(bulk, *unit, palette.line);
    for at in overview.outliers.iter().map(|(spot, _)| spot.on(area)) {
        canvas.fill(Rect::of_cell(at).grown(*unit), palette.alive);
    }
    let [first, last] = overview.view.map(|spot| spot.on(area));
    canvas.outline(Rect::spanning(first, last).grown(*unit), *unit, palette.accent);
    place
}

fn graph(canvas: &mut Canvas, graph: &Graph, style: &Style) -> PanelPlace {
    let Style { palette, unit, .. } = style;
    let view = canvas.bounds();
    let (width, height) = (320 * unit, 100 * unit);
    let area = rect(view.left + 15 * unit, view.bottom - height - 14 * unit, width, height);
    let place = empty(canvas, Panel::Graph, area, &[&graph.title, &graph.span], style);

    let strokes = graph.strokes(Rect { top: area.top + 4 * unit, ..area });
    let shadow = palette.dead.towards(palette.alive, 0.15);
    for &stroke in &strokes {
        canvas.fill(Rect { bottom: area.bottom, ..stroke }, shadow);
    }
    for &stroke in &strokes {
        canvas.fill(Rect { top: stroke.top + 1 - unit, ..stroke }, palette.alive);
    }
    for tick in graph.ticks(area) {
        canvas.fill(Rect { left: tick.left + 1 - 2 * unit, ..tick }, palette.selection);
    }
    if graph.present < 1.0 {
        let x = Spot { x: graph.present, y: 0.0 }.on(area).x;
        canvas.fill(Rect { left: x, right: x + unit - 1, ..area }, palette.accent);
    }
    place
}

fn card(canvas: &mut Canvas, card: &Card, style: &Style) -> PanelPlace {
    let Style { palette, unit, line, .. } = style;
    let view = canvas.bounds();
    let (width, height) = (208 * unit, 112 * unit);
    let (left, top) = (view.right - width - 14 * unit, view.top + 15 * unit);
    let area = rect(left, top + style.row() * (1 + card.figures.len() as i64), width, height);
    let place = empty(canvas, Panel::Card, area, &vec![""; 1 + card.figures.len()], style);

    let canvas = &mut canvas.within(place.whole);
    canvas.write(Cell::new(left, top), &card.title, *line, palette.accent);
    for (n, (name, value)) in (1..).zip(&card.figures) {
        let at = Cell::new(left, top + n * style.row());
        canvas.write(at, name, *line, palette.quiet);
        let colour = if *name == "rotor" { palette.accent } else { palette.alive };
        let right = width - value.chars().count() as i64 * line / 2;
        canvas.write(at.offset(right, 0), value, *line, colour);
    }
    canvas.fill(area, card.picture.paper(palette));
    for (square, colour) in card.picture.within(area.grown(-4 * unit), palette) {
        canvas.fill(square, colour);
    }
    place
}

fn strip(canvas: &mut Canvas, strip: &Strip, style: &Style) -> PanelPlace {
    let Style { palette, unit, line, .. } = style;
    let view = canvas.bounds();
    let side = line + 4 * unit;
    let area =
        rect(view.left + 10 * unit, view.top + 10 * unit, side * strip.states.len() as i64, side);
    let caption_width = (strip.caption.chars().count() as i64 + 1) * line / 2;
    let whole = Rect { right: area.right + caption_width, ..area }.grown(3 * unit);
    canvas.fill(whole, palette.bezel);
    canvas.outline(whole, *unit, palette.line);
    // The picture may still be of the last rule, which had fewer states.
    for (n, (state, &colour)) in (0..)
        .zip(strip.states.clone().zip(style.states.iter().skip((*strip.states.start()).into())))
    {
        let square = rect(area.left + n * side, area.top, side, side);
        canvas.fill(square.grown(-2 * unit), style.states[0]);
        let inner = square.grown(-3 * unit);
        match icon(state, inner.width() as usize, style) {
            Some(pixels) => canvas.copy(inner, &pixels),
            None => canvas.fill(inner, colour),
        }
        if state == strip.chosen {
            canvas.outline(square.grown(-unit), *unit, palette.accent);
        }
    }
    canvas.write(
        Cell::new(area.right + line / 2, area.top + 2 * unit),
        &strip.caption,
        *line,
        palette.quiet,
    );
    PanelPlace { panel: Panel::States, whole, picture: area }
}
