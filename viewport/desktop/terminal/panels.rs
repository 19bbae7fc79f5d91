//! The map, the graph and the card of an object, beside the view.

use coordlife::Rect;
use ratatui::Frame;
use ratatui::layout::{self, Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear};

use super::border::framed;
use super::dots::{BOLD, Blocks, Dots, FAINT, colour};
use super::mouse::Places;
use crate::explorer::shared::palette::Palette;
use crate::explorer::shared::thumbnail::lit;
use crate::explorer::tab::navigation::Spot;
use crate::explorer::tab::scene::{Graph, Overview, Panel, Scene};
use crate::text::shortened;

/// The width of a panel in characters, including its border.
pub const WIDTH: u16 = 28;
const MAP_HEIGHT: u16 = 14;
const GRAPH_HEIGHT: u16 = 8;
const CARD_HEIGHT: u16 = 18;

pub fn are_shown(scene: &Scene) -> bool {
    scene.overview.is_some() || scene.graph.is_some() || scene.card.is_some()
}

pub fn draw(
    frame: &mut Frame,
    scene: &Scene,
    column: layout::Rect,
    blocks: Blocks,
    palette: &Palette,
    places: &mut Places,
) {
    // The card was opened last, so it replaces the other panels.
    if let Some(card) = &scene.card {
        let area = layout::Rect { height: CARD_HEIGHT.min(column.height), ..column };
        let inside = open(frame, framed(&*card.title, palette), area);
        let [words, picture] =
            Layout::vertical([Constraint::Length(card.figures.len() as u16), Constraint::Fill(1)])
                .areas(inside);
        for ((name, value), row) in card.figures.iter().zip(words.rows()) {
            let ink = if *name == "rotor" { palette.accent } else { palette.alive };
            frame.render_widget(Line::from(&**name), row);
            frame.render_widget(Line::from(value.as_str().fg(colour(ink))).right_aligned(), row);
        }
        Dots::paint(frame, picture, blocks, palette.dead, |dots| {
            dots.thumbnail(&card.picture, palette)
        });
        places.panels.push((Panel::Card, area));
        return;
    }
    let heights = [Constraint::Max(MAP_HEIGHT), Constraint::Max(GRAPH_HEIGHT), Constraint::Fill(1)];
    let [upper, lower, _] = Layout::vertical(heights).areas(column);
    if let Some(overview) = &scene.overview {
        let inside = open(frame, framed(&*overview.caption, palette), upper);
        Dots::paint(frame, inside, blocks, palette.dead, |dots| map(dots, overview, palette));
        places.panels.push((Panel::Overview, upper));
    }
    if let Some(graph) = &scene.graph {
        // A number that is cut short needs an ellipsis, or it would read as a smaller number.
        let fitted = |text| shortened(text, lower.width.saturating_sub(2).into());
        let block = framed(fitted(&graph.title), palette).title_bottom(fitted(&graph.span));
        let inside = open(frame, block, lower);
        Dots::paint(frame, inside, blocks, palette.dead, |dots| plot(dots, graph, palette));
        places.panels.push((Panel::Graph, lower));
    }
}

/// Draws an empty panel, and returns its inside.
fn open(frame: &mut Frame, block: Block, area: layout::Rect) -> layout::Rect {
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inside
}

fn map(dots: &mut Dots, overview: &Overview, palette: &Palette) {
    let inner =
        |place: i64| 0.5 + ((place as f64 + 0.5) / Overview::SIDE as f64 - 0.5) * Overview::INNER;
    let bulk = lit(&overview.bulk).map(|(at, _)| Spot { x: inner(at.x), y: inner(at.y) });
    for spot in bulk.chain(overview.outliers.iter().map(|&(spot, _)| spot)) {
        dots.ink(Rect::of_cell(spot.on(dots.bounds())), FAINT, palette.alive);
    }
    let [first, last] = overview.view.map(|spot| spot.on(dots.bounds()));
    dots.outline(Rect::spanning(first, last), BOLD, palette.accent);
}

fn plot(dots: &mut Dots, graph: &Graph, palette: &Palette) {
    for stroke in graph.strokes(dots.bounds()) {
        dots.ink(stroke, FAINT, palette.alive);
    }
    for tick in graph.ticks(dots.bounds()) {
        dots.ink(tick, BOLD, palette.selection);
    }
    if graph.present < 1.0 {
        let [top, bottom] = [0.0, 1.0].map(|y| Spot { x: graph.present, y }.on(dots.bounds()));
        dots.ink(Rect::spanning(top, bottom), BOLD, palette.accent);
    }
}
