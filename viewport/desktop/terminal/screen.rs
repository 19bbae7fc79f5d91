//! The explorer's state as a screen of characters.

use coordlife::{Cell, Raster};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use super::dialogs;
use super::dots::{Blocks, Dots, colour};
use crate::draw::palette::{Palette, Rgb};
use crate::explorer::Explorer;
use crate::explorer::navigation::{Direction, Room, Spot};
use crate::explorer::scene::{Graph, Overview, Scene};
use crate::explorer::ui::GAP;

const HINT_LINES: u16 = 2;
/// The characters across and down the map and the graph, with their frames.
const PANEL: Size = Size::new(28, 12);
/// The ranks of ink. Live cells rank by their density, between the first two.
const FAINT: u32 = 0;
const BOLD: u32 = 1 << 16;

pub fn room(size: Size, blocks: Blocks) -> Room {
    let columns = size.width.saturating_sub(2);
    let rows = size.height.saturating_sub(3 + HINT_LINES);
    let (across, down) = blocks.dots();
    Room {
        width: usize::from(columns) * across,
        height: usize::from(rows) * down,
        comfortable_zoom: 0,
    }
}

/// A frame with a title, over whatever was there.
pub fn framed<'a>(title: impl Into<Line<'a>>, palette: &Palette) -> Block<'a> {
    let style = Style::reset().fg(colour(palette.quiet)).bg(colour(palette.bezel));
    Block::bordered().border_type(BorderType::Rounded).style(style).title(title)
}

pub fn draw(frame: &mut Frame, scene: &Scene, explorer: &Explorer, blocks: Blocks) {
    let palette = Palette::of(explorer.settings().colours);
    let camera = &scene.picture.camera;
    let status = explorer.status();
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(HINT_LINES)];
    let [header, middle, foot] = Layout::vertical(rows).areas(frame.area());
    frame.render_widget(Block::new().bg(colour(palette.bezel)), frame.area());
    let items = status.header(header.width.into()).into_iter().flat_map(|item| {
        [
            item.label.fg(colour(palette.quiet)),
            (item.value + &" ".repeat(GAP)).fg(colour(palette.alive)),
        ]
    });
    frame.render_widget(Line::from_iter(items), header);
    let hint = status.hint();
    frame.render_widget(
        Paragraph::new(hint.text).fg(colour(palette.tone(hint.tone))).wrap(Wrap { trim: true }),
        foot,
    );

    let (width, height) = camera.dots();
    let (across, down) = blocks.dots();
    let size = [width.div_ceil(across), height.div_ceil(down)]
        .map(|count| Constraint::Length(count as u16 + 2));
    let has_panels = scene.overview.is_some() || scene.graph.is_some();
    let beside = if has_panels {
        PANEL.width.min(middle.width.saturating_sub(width.div_ceil(across) as u16 + 2))
    } else {
        0
    };
    let view = Rect { width: middle.width - beside, ..middle }.centered(size[0], size[1]);
    frame.render_widget(framed("", &palette), view);
    cells(scene, (width, height), camera.magnification(), &palette).render(
        blocks,
        Position::new(view.x + 1, view.y + 1),
        frame.buffer_mut(),
    );
    for mark in &scene.marks {
        let along =
            |part: f64, size: u16| (part * f64::from(size.saturating_sub(1))).round() as u16;
        let place =
            (view.x + along(mark.spot.x, view.width), view.y + along(mark.spot.y, view.height));
        let shade = palette.mark(mark.nearness);
        let arrow = ['<', '>', '^', 'v'][mark.side() as usize];
        if let Some(rim) = frame.buffer_mut().cell_mut(place) {
            rim.set_char(arrow).set_fg(colour(shade));
        }
    }

    let column =
        Rect { x: middle.right().saturating_sub(PANEL.width), width: PANEL.width, ..middle }
            .intersection(middle);
    let [upper, lower, _] = Layout::vertical([
        Constraint::Max(PANEL.height + 2),
        Constraint::Max(PANEL.height - 4),
        Constraint::Fill(1),
    ])
    .areas(column);
    let mut panel = |block: Block, area: Rect, paint: &dyn Fn(&mut Dots)| {
        let inside = block.inner(area);
        let mut dots = Dots::new(
            (usize::from(inside.width) * across, usize::from(inside.height) * down),
            palette.dead,
        );
        paint(&mut dots);
        frame.render_widget(block, area);
        dots.render(blocks, inside.as_position(), frame.buffer_mut());
    };
    if let Some(overview) = &scene.overview {
        panel(framed(&*overview.caption, &palette), upper, &|dots| map(dots, overview, &palette));
    }
    if let Some(graph) = &scene.graph {
        panel(framed(&*graph.title, &palette).title_bottom(&*graph.span), lower, &|dots| {
            plot(dots, graph, &palette)
        });
    }
    if let Some(dialog) = explorer.dialog() {
        dialogs::draw(frame, dialog, blocks, &palette);
    }
}

fn dot(at: Cell) -> coordlife::Rect {
    coordlife::Rect::of_cell(at)
}

/// The column, the row and the density of each square that has life.
fn lit(raster: &Raster) -> impl Iterator<Item = (Cell, u16)> {
    let row = move |y: usize| {
        (0..).zip(raster.row(y)).map(move |(x, &density)| (Cell::new(x, y as i64), density))
    };
    (0..raster.height()).flat_map(row).filter(|&(_, density)| density > 0)
}

fn cells(scene: &Scene, size: (usize, usize), magnification: u32, palette: &Palette) -> Dots {
    let mut dots = Dots::new(size, palette.dead);
    let magnified = |area: coordlife::Rect| {
        let corner = |cell: Cell| Cell::new(cell.x << magnification, cell.y << magnification);
        coordlife::Rect::spanning(
            corner(area.top_left()),
            corner(area.bottom_right().offset(1, 1)).offset(-1, -1),
        )
    };
    for (at, _) in scene.picture.fossils.iter().flat_map(lit) {
        dots.tint(magnified(dot(at)), palette.fossil, 1.0);
    }
    for (at, density) in lit(&scene.picture.cells) {
        dots.ink(magnified(dot(at)), density.into(), palette.shade(density));
    }
    if let Some((board, edges)) = &scene.board {
        for edge in edges {
            let line = edge.line(magnified(*board), 1);
            let shade = |part| {
                edge.join.map_or(palette.line, |join| {
                    palette.dead.towards(palette.seam(join.pair), part)
                })
            };
            dots.ink(line, FAINT, shade(0.7));
            if let (Some(join), Some(visible)) = (edge.join, line.intersection(dots.bounds())) {
                arrow(&mut dots, visible.centre(), join.arrow, edge.side, shade(1.0));
            }
        }
    }
    for &area in scene.selection.iter().chain(&scene.outlines) {
        dots.tint(magnified(area), palette.selection, 0.4);
    }
    for (at, _) in scene.picture.floating.iter().flat_map(|(_, paste)| lit(paste)) {
        dots.ink(magnified(dot(at)), BOLD, palette.accent);
    }
    if let Some(cursor) = scene.cursor {
        dots.tint(magnified(cursor), palette.accent, 0.5);
    }
    dots
}

/// Half an arrowhead on the `outside` of an edge, where it cannot be taken for cells.
fn arrow(dots: &mut Dots, tip: Cell, direction: Direction, outside: Direction, colour: Rgb) {
    let (dx, dy) = direction.step();
    let (ox, oy) = outside.step();
    for back in 0..4 {
        let base = tip.offset(-dx * back, -dy * back);
        dots.ink(coordlife::Rect::spanning(base, base.offset(ox * back, oy * back)), FAINT, colour);
    }
}

fn map(dots: &mut Dots, overview: &Overview, palette: &Palette) {
    let inner =
        |place: i64| 0.5 + ((place as f64 + 0.5) / Overview::SIDE as f64 - 0.5) * Overview::INNER;
    let heart = lit(&overview.heart).map(|(at, _)| Spot { x: inner(at.x), y: inner(at.y) });
    for spot in heart.chain(overview.outliers.iter().copied()) {
        dots.ink(dot(spot.on(dots.bounds())), FAINT, palette.alive);
    }
    let [first, last] = overview.view.map(|spot| spot.on(dots.bounds()));
    dots.outline(coordlife::Rect::spanning(first, last), BOLD, palette.accent);
}

fn plot(dots: &mut Dots, graph: &Graph, palette: &Palette) {
    for stroke in graph.strokes(dots.bounds()) {
        dots.ink(stroke, FAINT, palette.alive);
    }
}
