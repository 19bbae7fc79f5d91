//! A grid of dots, drawn as block characters.

use std::sync::LazyLock;

use coordlife::{Cell, Rect};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Position};
use ratatui::style::Color;
use ratatui::symbols::pixel::SEXTANTS;

use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::shared::thumbnail::Thumbnail;

/// The lowest and highest rank of a dot. Live cells lie between them, ranked by density.
pub const FAINT: u32 = 0;
pub const BOLD: u32 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// 2×3 dots a character, as on the Nascom.
    Sextants,
    Halves,
}

impl Blocks {
    /// The dots across and down a character.
    pub fn dots(self) -> (usize, usize) {
        if self == Self::Sextants { (2, 3) } else { (1, 2) }
    }
}

/// The nearest colour that this terminal can show.
pub fn colour(rgb: Rgb) -> Color {
    static HAS_ALL: LazyLock<bool> = LazyLock::new(|| {
        std::env::var("COLORTERM").is_ok_and(|depth| depth == "truecolor" || depth == "24bit")
    });
    let [red, green, blue] = rgb.channels();
    if *HAS_ALL {
        return Color::Rgb(red, green, blue);
    }
    // The 256 colours have a cube with levels 0, 95, 135 and so on, and a finer ramp of greys.
    let level = |value: u8| if value < 48 { 0 } else { value.saturating_sub(35).max(40) / 40 };
    match 36 * level(red) + 6 * level(green) + level(blue) {
        0 if green > 8 => Color::Indexed(232 + (green - 3) / 10),
        cube => Color::Indexed(16 + cube),
    }
}

/// A character has only two colours, so all its dots take the colour of the highest-ranked dot.
#[derive(Clone, Copy)]
struct Dot {
    ink: Option<(u32, Rgb)>,
    paper: (u32, Rgb),
}

pub struct Dots {
    width: usize,
    dots: Vec<Dot>,
}

impl Dots {
    pub fn new((width, height): (usize, usize), paper: Rgb) -> Self {
        Self { width, dots: vec![Dot { ink: None, paper: (0, paper) }; width * height] }
    }

    /// Fills the characters of `area` with dots that `paint` has drawn on.
    pub fn paint(
        frame: &mut Frame,
        area: layout::Rect,
        blocks: Blocks,
        paper: Rgb,
        paint: impl FnOnce(&mut Self),
    ) {
        if area.is_empty() {
            return;
        }
        let (across, down) = blocks.dots();
        let mut dots =
            Self::new((usize::from(area.width) * across, usize::from(area.height) * down), paper);
        paint(&mut dots);
        dots.render(blocks, area.as_position(), frame.buffer_mut());
    }

    pub fn thumbnail(&mut self, picture: &Thumbnail, palette: &Palette) {
        self.tint(self.bounds(), picture.paper(palette), 1.0);
        for (square, colour) in picture.within(self.bounds(), palette) {
            self.ink(square, (colour == palette.accent).into(), colour);
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            left: 0,
            top: 0,
            right: self.width as i64 - 1,
            bottom: (self.dots.len() / self.width.max(1)) as i64 - 1,
        }
    }

    fn each(&mut self, area: Rect, change: impl Fn(&mut Dot)) {
        let Some(Rect { left, top, right, bottom }) = area.intersection(self.bounds()) else {
            return;
        };
        for y in top as usize..=bottom as usize {
            for dot in &mut self.dots[y * self.width..][left as usize..=right as usize] {
                change(dot);
            }
        }
    }

    pub fn ink(&mut self, area: Rect, rank: u32, colour: Rgb) {
        self.each(area, |dot| {
            dot.ink = dot.ink.filter(|&(old, _)| old > rank).or(Some((rank, colour)))
        });
    }

    /// Replaces the background colour.
    pub fn tint(&mut self, area: Rect, colour: Rgb, part: f32) {
        self.each(area, |Dot { paper, .. }| *paper = (paper.0 + 1, paper.1.towards(colour, part)));
    }

    /// Inks the outermost dots of `area`.
    pub fn outline(&mut self, area: Rect, rank: u32, colour: Rgb) {
        for side in area.sides() {
            self.ink(side, rank, colour);
        }
    }

    pub fn render(&self, blocks: Blocks, corner: Position, buffer: &mut Buffer) {
        let (across, down) = blocks.dots();
        let bounds = self.bounds();
        for (row, y) in (0..=bounds.bottom).step_by(down).zip(corner.y..) {
            for (column, x) in (0..=bounds.right).step_by(across).zip(corner.x..) {
                let place = |n: usize| {
                    bounds.clamp(Cell::new(column + (n % across) as i64, row + (n / across) as i64))
                };
                let dots = (0..across * down)
                    .map(|n| self.dots[place(n).y as usize * self.width + place(n).x as usize]);
                let lit = dots
                    .clone()
                    .enumerate()
                    .map(|(n, dot)| usize::from(dot.ink.is_some()) << n)
                    .sum::<usize>();
                let ink = dots.clone().filter_map(|dot| dot.ink).max_by_key(|&(rank, _)| rank);
                let paper = dots.map(|dot| dot.paper).max_by_key(|&(rank, _)| rank);
                let Some(character) = buffer.cell_mut((x, y)) else { continue };
                character.reset();
                character.set_char(if blocks == Blocks::Sextants {
                    SEXTANTS[lit]
                } else {
                    [' ', '▀', '▄', '█'][lit]
                });
                if let Some((_, ink)) = ink {
                    character.set_fg(colour(ink));
                }
                if let Some((_, paper)) = paper {
                    character.set_bg(colour(paper));
                }
            }
        }
    }
}
