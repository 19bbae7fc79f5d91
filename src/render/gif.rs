//! An animation, which loops if the pattern repeats.

use std::io::{self, Write};

use super::PictureOptions;
use super::framing::Framing;
use crate::analysis::{Identity, Search, identify};
use crate::model::{Cell, Error, Options, Rect, Result};
use crate::store::Pattern;
use crate::universe::{RunEnd, Universe};

const DEFAULT_SIDE: u16 = 1024;
/// The most frames of a loop, and of anything else.
const LONGEST_LOOP: u64 = 1000;
const MOST_FRAMES: u64 = 300;
/// The steps of a cell that may go into looking for a loop.
const LOOP_SEARCH_WORK: u128 = 200_000_000;
/// A frame's time in hundredths of a second. A loop of few frames is slowed, so that it can be followed.
const DELAY: u16 = 6;
const SHORT_LOOP: usize = 8;
const SHORT_LOOP_DELAY: u16 = 20;

type GoOn<'a> = &'a mut (dyn FnMut(u64) -> bool + Send);

/// Writes an animated GIF, and returns a warning if it had to be scaled down.
///
/// A pattern that repeats within 1000 generations becomes an exact loop, which follows it if it
/// moves. Any other is shown for `generations`, in at most 300 frames. `go_on` is told the
/// generations that have been run, and can cut the animation short.
pub fn write_gif(
    pattern: &Pattern,
    generations: u64,
    mut output: impl Write,
    options: &PictureOptions,
    running: &Options,
    mut go_on: impl FnMut(u64) -> bool + Send,
) -> Result<Option<String>> {
    let frames = Frames::of(pattern, generations, running, &mut go_on)?;
    let mut universe = Universe::with_options(pattern, running)?;
    // The picture must hold every generation, so there is one run to measure and one to draw.
    let (count, area) = frames.measure(&mut universe, &mut go_on)?;
    let framing =
        Framing::new(area, options.largest_side.unwrap_or(DEFAULT_SIDE), options.cell_size);
    universe.replace(&pattern.colony, pattern.generation)?;
    frames.encode(count, &mut universe, &framing, &options.palette(), &mut output)?;
    Ok(framing.warning())
}

struct Frames {
    /// The generations from the start to each frame.
    ages: Vec<u64>,
    /// How far the picture moves over all the frames, to keep up with a ship.
    shift: Cell,
}

impl Frames {
    fn of(pattern: &Pattern, generations: u64, running: &Options, go_on: GoOn) -> Result<Self> {
        let affordable = LOOP_SEARCH_WORK / pattern.colony.population().saturating_add(1);
        let longest = LONGEST_LOOP.min(affordable as u64);
        let search = Search::default().with_generations(longest).with_options(running.clone());
        if let Identity::Periodic(periodic) = identify(pattern, &search, |_| go_on(0))? {
            let shift = Cell::new(periodic.dx, periodic.dy);
            return Ok(Self { ages: (0..periodic.period).collect(), shift });
        }
        let stride = generations.div_ceil(MOST_FRAMES - 1).max(1);
        let mut ages: Vec<u64> = (0..generations.div_ceil(stride)).map(|i| i * stride).collect();
        ages.push(generations);
        Ok(Self { ages, shift: Cell::default() })
    }

    /// How far the picture has moved by `frame`, counting `unit` for each cell.
    fn travelled(&self, frame: usize, unit: i64) -> Cell {
        let part = |distance: i64| distance * unit * frame as i64 / self.ages.len() as i64;
        Cell::new(part(self.shift.x), part(self.shift.y))
    }

    /// How many frames were reached before `go_on` said no, and the area that holds them all.
    fn measure(&self, universe: &mut Universe, go_on: GoOn) -> Result<(usize, Option<Rect>)> {
        let first = universe.generation();
        let mut count = 0;
        let mut area: Option<Rect> = None;
        for &age in &self.ages {
            let target = first.checked_add(age).ok_or(Error::GenerationLimit)?;
            let end = universe.run(target - universe.generation(), |now| go_on(now - first))?;
            if end == RunEnd::Stopped || (!go_on(age) && age > 0) {
                break;
            }
            if let Some(bounds) = universe.bounds() {
                let back = self.travelled(count, -1);
                let bounds = bounds.translated(back.x, back.y).grown(1);
                area = Some(area.map_or(bounds, |area| area.union(bounds)));
            }
            count += 1;
        }
        Ok((count, area))
    }

    fn encode(
        &self,
        count: usize,
        universe: &mut Universe,
        framing: &Framing,
        palette: &[u8],
        output: &mut dyn Write,
    ) -> Result<()> {
        let (width, height) = (framing.width() as u16, framing.height() as u16);
        let mut encoder = gif::Encoder::new(output, width, height, palette).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let delay = if self.ages.len() <= SHORT_LOOP { SHORT_LOOP_DELAY } else { DELAY };
        let first = universe.generation();
        for (index, age) in self.ages[..count].iter().enumerate() {
            universe.advance(first + age - universe.generation())?;
            let pan = self.travelled(index, framing.size as i64);
            let pan = Cell::new(pan.x >> framing.scale, pan.y >> framing.scale);
            let pixels = framing.draw(&universe.colony(), pan);
            let frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
            encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(gif_error)?;
        }
        encoder.into_inner().map_err(gif_error)?;
        Ok(())
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
