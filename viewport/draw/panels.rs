//! Draws the panels: the overview map, the population graph, the card of an identified object and the
//! strip of states. They lie in the frame's corners, or on a small screen in the [`Dock`].

use coordlife::{Cell, Rect};

use super::canvas::{Canvas, rect};
use super::cells::Shades;
use super::dock::Dock;
use super::icons::icon;
use super::style::Style;
use crate::explorer::tab::navigation::Spot;
use crate::explorer::tab::scene::{Card, Graph, Overview, Panel, Scene, Strip};

/// In units: between a panel's edge and its contents, and between it and the frame.
const PADDING: i64 = 6;
const MARGIN: i64 = 8;
/// A card's picture goes beside its figures if it would be lower than this below them.
const MIN_PICTURE: i64 = 64;

/// Where a panel is.
#[derive(Clone, Copy)]
pub struct PanelPlace {
    pub panel: Panel,
    pub whole: Rect,
    picture: Rect,
}

impl PanelPlace {
    /// If `pixel` is on the panel, the nearest spot of the panel's picture.
    pub fn spot(&self, pixel: Cell) -> Option<Spot> {
        self.whole.contains(pixel).then(|| Spot::of(pixel, self.picture).clamped())
    }
}

/// Draws the scene's panels, on a canvas that is clipped to the frame.
pub fn draw_in_corners(canvas: &mut Canvas, scene: &Scene, style: &Style) -> Vec<PanelPlace> {
    let Style { unit, line, .. } = *style;
    let room = inset(canvas.bounds(), MARGIN * unit);
    // The size of its picture is in units, and that of its corner is 0 or 1 each way.
    let slot = |(width, height): (i64, i64), lines: usize, (x, y): (i64, i64)| {
        let width = ((width + 2 * PADDING) * unit).min(room.width() as i64);
        let height = (height + 2 * PADDING) * unit + lines as i64 * style.row();
        let height = height.min(room.height() as i64);
        let spare = (room.width() as i64 - width, room.height() as i64 - height);
        rect(room.left + x * spare.0, room.top + y * spare.1, width, height)
    };
    let mut places = Vec::new();
    if let Some(map) = &scene.overview {
        let side = (Overview::SIDE as f64 / Overview::INNER) as i64;
        places.push(overview(canvas, map, slot((side, side), 1, (1, 1)), style));
    }
    if let Some(history) = &scene.graph {
        places.push(graph(canvas, history, slot((320, 100), 2, (0, 1)), style));
    }
    if let Some(object) = &scene.card {
        let whole = slot((208, 112), 1 + object.figures.len(), (1, 0));
        places.push(card(canvas, object, whole, style));
    }
    if let Some(states) = &scene.strip {
        let side = line + 4 * unit;
        let caption = (states.caption.chars().count() as i64 + 1) * line / 2;
        let width = side * states.states.len() as i64 + caption + 6 * unit;
        places.push(strip(
            canvas,
            states,
            rect(room.left, room.top, width, side + 6 * unit),
            style,
        ));
    }
    places
}

/// The same for a small screen, which shows one panel at a time besides the strip.
pub fn draw_in_dock(
    canvas: &mut Canvas,
    scene: &Scene,
    dock: Dock,
    style: &Style,
) -> Vec<PanelPlace> {
    let slot = |area: Rect| inset(area, 2 * style.unit);
    let panel = dock.panel.map(slot).and_then(|whole| match scene {
        Scene { card: Some(object), .. } => Some(card(canvas, object, whole, style)),
        Scene { graph: Some(history), .. } => Some(graph(canvas, history, whole, style)),
        Scene { overview: Some(map), .. } => Some(overview(canvas, map, whole, style)),
        _ => None,
    });
    let states = dock.strip.map(slot).zip(scene.strip.as_ref());
    let states = states.map(|(whole, states)| strip(canvas, states, whole, style));
    panel.into_iter().chain(states).collect()
}

/// `area` less a border, though never less than its middle pixel.
fn inset(area: Rect, border: i64) -> Rect {
    area.grown(-border.min((area.width().min(area.height()) as i64 - 1) / 2))
}

/// The height of the largest line, up to `line`, in which so many characters fit `width`.
fn line_to_fit(characters: usize, width: u64, line: i64) -> i64 {
    line.min(width as i64 / characters.max(1) as i64 * 2).max(2)
}

fn background(canvas: &mut Canvas, whole: Rect, style: &Style) {
    canvas.fill(whole, style.palette.bezel);
    canvas.outline(whole, style.unit, style.palette.line);
}

/// Draws an empty panel with `captions` at its top, and returns the room below them.
fn captioned(canvas: &mut Canvas, whole: Rect, captions: &[&str], style: &Style) -> Rect {
    background(canvas, whole, style);
    let mut room = inset(whole, PADDING * style.unit);
    for caption in captions {
        let line = line_to_fit(caption.chars().count(), room.width(), style.line);
        canvas.within(whole).write(room.top_left(), caption, line, style.palette.quiet);
        room.top = (room.top + style.row()).min(room.bottom);
    }
    room
}

fn overview(canvas: &mut Canvas, overview: &Overview, whole: Rect, style: &Style) -> PanelPlace {
    let Style { palette, unit, .. } = style;
    let room = captioned(canvas, whole, &[&overview.caption], style);
    let side = room.width().min(room.height()) as i64;
    let area = rect(room.left + (room.width() as i64 - side) / 2, room.top, side, side);
    let canvas = &mut canvas.within(area);
    canvas.fill(area, palette.dead);

    let inner = ((side as f64 * Overview::INNER).round() as i64).max(1);
    let bulk = rect(area.left + (side - inner) / 2, area.top + (side - inner) / 2, inner, inner);
    canvas.copy(bulk, &scaled(overview, inner as usize, &Shades::new(palette)));
    canvas.outline(bulk, *unit, palette.line);
    for at in overview.outliers.iter().map(|(spot, _)| spot.on(area)) {
        canvas.fill(Rect::of_cell(at).grown(*unit), palette.alive);
    }
    let [first, last] = overview.view.map(|spot| spot.on(area));
    canvas.outline(Rect::spanning(first, last).grown(*unit), *unit, palette.accent);
    PanelPlace { panel: Panel::Overview, whole, picture: area }
}

/// The map's bulk in `side` pixels each way. Each shows the densest square under it, so no life is lost.
fn scaled(overview: &Overview, side: usize, shades: &Shades) -> Vec<u32> {
    let under = |pixel: usize| {
        let first = pixel * Overview::SIDE / side;
        first..((pixel + 1) * Overview::SIDE / side).max(first + 1)
    };
    let densest = |x, y| under(y).flat_map(|row| &overview.bulk.row(row)[under(x)]).max().copied();
    let densities = (0..side).flat_map(|y| (0..side).filter_map(move |x| densest(x, y)));
    let mut pixels = vec![0; side * side];
    shades.colour(&Vec::from_iter(densities), &mut pixels);
    pixels
}

fn graph(canvas: &mut Canvas, graph: &Graph, whole: Rect, style: &Style) -> PanelPlace {
    let Style { palette, unit, .. } = style;
    let area = captioned(canvas, whole, &[&graph.title, &graph.span], style);
    canvas.fill(area, palette.dead);

    let strokes = graph.strokes(Rect { top: (area.top + 4 * unit).min(area.bottom), ..area });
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
    PanelPlace { panel: Panel::Graph, whole, picture: area }
}

fn card(canvas: &mut Canvas, card: &Card, whole: Rect, style: &Style) -> PanelPlace {
    let Style { palette, unit, .. } = style;
    let room = captioned(canvas, whole, &[], style);
    let canvas = &mut canvas.within(whole);
    let lines = 1 + card.figures.len() as i64;
    let row = style.row().min(room.height() as i64 / lines);
    let (mut text, mut area) = (room, room);
    if room.height() as i64 - lines * row >= MIN_PICTURE * unit {
        area.top += lines * row;
    } else {
        text.right = room.left + room.width() as i64 * 11 / 20;
        area.left = (text.right + PADDING * unit).min(room.right);
        area.top = (room.top + row).min(room.bottom);
    }

    let line = row - 2 * unit;
    let title_line = line_to_fit(card.title.chars().count(), room.width(), line);
    canvas.write(room.top_left(), &card.title, title_line, palette.accent);
    let lengths = card.figures.iter().map(|(name, value)| name.len() + 1 + value.chars().count());
    let line = line_to_fit(lengths.max().unwrap_or(0), text.width(), line);
    for (n, (name, value)) in (1..).zip(&card.figures) {
        let at = text.top_left().offset(0, n * row);
        canvas.write(at, name, line, palette.quiet);
        let colour = if *name == "rotor" { palette.accent } else { palette.alive };
        let right = text.width() as i64 - value.chars().count() as i64 * (line / 2);
        canvas.write(at.offset(right, 0), value, line, colour);
    }
    canvas.fill(area, card.picture.paper(palette));
    for (square, colour) in card.picture.within(inset(area, 4 * unit), palette) {
        canvas.fill(square, colour);
    }
    PanelPlace { panel: Panel::Card, whole, picture: area }
}

fn strip(canvas: &mut Canvas, strip: &Strip, whole: Rect, style: &Style) -> PanelPlace {
    let Style { palette, unit, line, .. } = style;
    background(canvas, whole, style);
    let canvas = &mut canvas.within(whole);
    let room = inset(whole, 3 * unit);
    let count = strip.states.len() as i64;
    let side = (room.height() as i64).min(room.width() as i64 / count).max(1);
    let area = rect(room.left, room.top, side * count, side);
    // The picture may still be of the last rule, which had fewer states.
    for (n, (state, &colour)) in (0..)
        .zip(strip.states.clone().zip(style.states.iter().skip((*strip.states.start()).into())))
    {
        let square = rect(area.left + n * side, area.top, side, side);
        canvas.fill(inset(square, 2 * unit), style.states[0]);
        let inner = inset(square, 3 * unit);
        match icon(state, inner.width() as usize, style) {
            Some(pixels) => canvas.copy(inner, &pixels),
            None => canvas.fill(inner, colour),
        }
        if state == strip.chosen {
            canvas.outline(inset(square, *unit), *unit, palette.accent);
        }
    }
    // Where the state's name does not fit, its number still does.
    let at = Cell::new(area.right + line / 2, area.top + (side - line) / 2);
    let fits = at.x + strip.caption.chars().count() as i64 * (line / 2) <= whole.right;
    let caption = if fits { strip.caption.clone() } else { strip.chosen.to_string() };
    canvas.write(at, &caption, *line, palette.quiet);
    PanelPlace { panel: Panel::States, whole, picture: area }
}
