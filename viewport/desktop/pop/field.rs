//! The cells of a screen or a picture. Nothing lives beyond its edges.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use coordlife::format::{Loaded, ReadOptions, colony_from_grey};
use coordlife::{
    Bitmap, Board, Cell, Colony, Error, Options, Pattern, Raster, Rect, Topology, Universe,
};

use super::screenshot::Screenshot;
use crate::draw::canvas::{Canvas, rect};
use crate::draw::{Lattice, Shades, squares};
use crate::explorer::shared::palette::{Palette, Rgb};

/// The rows of pixels that are drawn from one raster.
const BAND: usize = 64;

pub struct PopOptions {
    pub reading: ReadOptions,
    pub low_memory: bool,
}

pub struct PixelField {
    /// The rule, the board and the first generation. The cells are in `runner`.
    pattern: Pattern,
    /// The area of the board.
    area: Rect,
    /// The coordinates that the picture gave its top-left cell.
    origin: Cell,
    runner: Runner,
    palette: Palette,
}

enum Runner {
    Fast(Box<Universe>),
    /// Slower, but needs little memory, like PopLife's second routine.
    InPlace(Box<Bitmap>),
}

impl Runner {
    fn new(pattern: &Pattern, area: Rect, low_memory: bool, options: &Options) -> Result<Self> {
        if !low_memory {
            match Universe::with_options(pattern, options) {
                Err(Error::Memory { .. }) => {}
                universe => return Ok(Self::Fast(Box::new(universe?))),
            }
        }
        Ok(Self::InPlace(Box::new(Bitmap::new(pattern, area, options.max_memory)?)))
    }
}

impl PixelField {
    /// The cells are drawn in black and white: light parts of the screen stay light.
    pub fn of_screen(Screenshot { grey, width }: Screenshot, options: &PopOptions) -> Result<Self> {
        let frame = rect(0, 0, width as i64, (grey.len() / width) as i64);
        let mean = grey.iter().map(|&shade| u64::from(shade)).sum::<u64>() / grey.len() as u64;
        let mut pattern =
            Pattern::from(colony_from_grey(grey.clone(), width, options.reading.image));
        if let Some(rule) = &options.reading.rule {
            pattern.rule = rule.parse::<coordlife::RuleAndBoard>()?.rule;
        }
        let lit = pattern
            .colony
            .cells()
            .map(|cell| u128::from(grey[cell.y as usize * width + cell.x as usize]));
        let is_light = lit
            .sum::<u128>()
            .checked_div(pattern.colony.population())
            .map_or(mean < 128, |lit| lit > mean.into());
        let (alive, dead) =
            if is_light { (Rgb(0xFFFFFF), Rgb(0)) } else { (Rgb(0), Rgb(0xFFFFFF)) };
        Self::new(
            pattern,
            frame,
            Palette { alive, dead, bezel: dead, ..Palette::of(Default::default()) },
            options,
        )
    }

    pub fn of_picture(picture: Loaded, options: &PopOptions) -> Result<Self> {
        let frame = picture
            .frame
            .context("pop takes a PNG, JPEG, GIF, BMP or PBM; plain `coordlife` opens patterns")?;
        Self::new(picture.pattern, frame, Palette::of(Default::default()), options)
    }

    fn new(
        mut pattern: Pattern,
        frame: Rect,
        palette: Palette,
        options: &PopOptions,
    ) -> Result<Self> {
        let board = Board::new(Topology::Sheet, frame.width(), frame.height())?;
        let area = board.area();
        let origin = frame.top_left();
        let shift = Cell::new(area.left - origin.x, area.top - origin.y);
        pattern.board = Some(board);
        pattern.colony = pattern.colony.translated(shift.x, shift.y)?;
        let running = Options { max_memory: options.reading.max_memory, ..Options::default() };
        let runner = Runner::new(&pattern, area, options.low_memory, &running)?;
        Ok(Self { pattern: pattern.with_colony(Colony::default()), area, origin, runner, palette })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.area.width() as u32, self.area.height() as u32)
    }

    pub fn generation(&self) -> u64 {
        match &self.runner {
            Runner::Fast(universe) => universe.generation(),
            Runner::InPlace(bitmap) => bitmap.generation(),
        }
    }

    /// Runs one generation, and then more for as long as `time` lasts.
    pub fn run(&mut self, time: Duration) -> Result<()> {
        // The engine skips ahead on a board that repeats, and would soon reach the last generation.
        const MAX_RUN: u64 = 1 << 20;
        let end = Instant::now() + time;
        let first = self.generation();
        let has_time = |done| done == 0 || Instant::now() < end;
        if let Runner::Fast(universe) = &mut self.runner {
            match universe.run(if time.is_zero() { 1 } else { MAX_RUN }, has_time) {
                Err(Error::Cancelled) => {}
                Err(Error::Memory { limit, .. }) => {
                    let mut pattern = self.pattern.with_colony(universe.colony());
                    pattern.generation = universe.generation();
                    self.runner = Runner::InPlace(Bitmap::new(&pattern, self.area, limit)?.into());
                }
                outcome => outcome?,
            }
        }
        if let Runner::InPlace(bitmap) = &mut self.runner {
            while has_time(bitmap.generation() - first) {
                bitmap.step()?;
            }
        }
        Ok(())
    }

    /// The cells with no board, at the coordinates that they had in the picture.
    pub fn pattern(&self) -> Result<Pattern> {
        let colony = match &self.runner {
            Runner::Fast(universe) => universe.colony(),
            Runner::InPlace(bitmap) => bitmap.colony(self.area),
        };
        let shift = Cell::new(self.origin.x - self.area.left, self.origin.y - self.area.top);
        let mut pattern = self.pattern.with_colony(colony.translated(shift.x, shift.y)?);
        pattern.board = None;
        pattern.generation = self.generation();
        Ok(pattern)
    }

    /// Draws the cells as large as they fit, at a whole number of pixels a cell. If one pixel a cell
    /// is too large, they are shrunk by a power of two.
    pub fn draw(&self, canvas: &mut Canvas) {
        let room = canvas.bounds();
        let squares_at = |scale: u32| {
            let square = |cell: Cell| Cell::new(cell.x >> scale, cell.y >> scale);
            Rect::spanning(square(self.area.top_left()), square(self.area.bottom_right()))
        };
        let times =
            |view: Rect| (room.width() / view.width()).min(room.height() / view.height()) as i64;
        let scale = (0..32).find(|&scale| times(squares_at(scale)) > 0).unwrap_or(32);
        let view = squares_at(scale);
        let size = times(squares_at(scale)).max(1);
        let (width, height) = (view.width() as i64 * size, view.height() as i64 * size);
        let whole = rect(
            (room.width() as i64 - width) / 2,
            (room.height() as i64 - height) / 2,
            width,
            height,
        );
        canvas.fill_around(whole, self.palette.bezel);

        let snapshot = if let Runner::Fast(universe) = &self.runner {
            universe.colony()
        } else {
            Colony::default()
        };
        let shades = Shades::new(&self.palette);
        for top in (view.top..=view.bottom).step_by(BAND) {
            let rows = BAND.min((view.bottom + 1 - top) as usize) as i64;
            let cells = match &self.runner {
                Runner::Fast(_) => snapshot.clone(),
                Runner::InPlace(bitmap) => bitmap.colony(Rect {
                    top: top << scale,
                    bottom: ((top + rows) << scale) - 1,
                    ..self.area
                }),
            };
            let raster = Raster::of(
                &cells,
                &Default::default(),
                Cell::new(view.left, top),
                scale,
                view.width() as usize,
                rows as usize,
            );
            let area = rect(whole.left, whole.top + (top - view.top) * size, width, rows * size);
            squares(
                canvas,
                Lattice::filling(area, size),
                |y, row| shades.colour(raster.row(y), row),
                None,
            );
        }
    }
}
