//! An animation, which loops if the pattern repeats.

use std::io::{self, Write};

use super::PictureOptions;
use super::framing::Framing;
use crate::analysis::{Identity, Search, identify};
use crate::model::{Cell, Error, Options, Rect, Result};
use crate::store::{Colony, Pattern};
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

/// What is kept of the first run, in case there is no second: so many frames, in this part of the memory.
const MOST_SAMPLES: usize = 24;
const SAMPLES_SHARE: usize = 8;

type GoOn<'a> = &'a mut (dyn FnMut(u64) -> bool + Send);

/// Writes an animated GIF, and returns a warning if it had to be scaled down.
///
/// A pattern that repeats within 1000 generations becomes an exact loop, which follows it if it
/// moves. Any other is shown for `generations`, in at most 300 frames. `go_on` is told the
/// generations that have been run, and can cut the animation short. If the run reaches a limit, a
/// whole GIF of the frames so far is written before the error is returned.
pub fn write_gif(
    pattern: &Pattern,
    generations: u64,
    mut output: impl Write,
    options: &PictureOptions,
    running: &Options,
    mut go_on: impl FnMut(u64) -> bool + Send,
) -> Result<Option<String>> {
    let frames = Frames::of(pattern, generations, running, &mut go_on)?;
    // The picture must hold every generation, so there is one run to measure and one to draw.
    let mut survey = Survey::new(running.max_memory / SAMPLES_SHARE);
    survey.add(0, pattern.colony.bounds(), || pattern.colony.clone());
    let mut end = frames.visit(pattern, running, &mut go_on, |index, universe| {
        let back = frames.travelled(index, -1);
        let bounds = universe.bounds().map(|bounds| bounds.translated(back.x, back.y));
        survey.add(index, bounds, || universe.colony());
        Ok(())
    });

    let largest_side = options.largest_side.unwrap_or(DEFAULT_SIDE);
    let framing = Framing::new(survey.area, largest_side, options.cell_size);
    let mut film = Film::start(&mut output, &frames, &framing, &options.palette())?;
    if let Ok(RunEnd::Finished) = end {
        drop(survey);
        film.add(0, &pattern.colony)?;
        let go_on = &mut |_| go_on(frames.ages[frames.ages.len() - 1]);
        end = frames
            .visit(pattern, running, go_on, |index, universe| film.add(index, &universe.colony()));
    } else {
        for (index, colony) in &survey.samples {
            film.add(*index, colony)?;
        }
    }
    film.finish()?;
    end.map(|_| framing.warning())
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
        match identify(pattern, &search, |_| go_on(0)) {
            Ok(Identity::Periodic(periodic)) => {
                let shift = Cell::new(periodic.dx, periodic.dy);
                return Ok(Self { ages: (0..periodic.period).collect(), shift });
            }
            Ok(_) | Err(Error::Memory { .. } | Error::EdgeOfPlane) => {}
            Err(error) => return Err(error),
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

    /// Runs `pattern`, and shows `look` the number and the cells of each frame after the first.
    fn visit(
        &self,
        pattern: &Pattern,
        running: &Options,
        go_on: GoOn,
        mut look: impl FnMut(usize, &Universe) -> Result<()>,
    ) -> Result<RunEnd> {
        let first = pattern.generation;
        let mut universe = Universe::with_options(pattern, running)?;
        for (index, &age) in self.ages.iter().enumerate().skip(1) {
            let target = first.checked_add(age).ok_or(Error::GenerationLimit)?;
            let end = universe.run(target - universe.generation(), |now| go_on(now - first))?;
            if end == RunEnd::Stopped || !go_on(age) {
                return Ok(RunEnd::Stopped);
            }
            look(index, &universe)?;
        }
        Ok(RunEnd::Finished)
    }
}

/// What the first run finds.
struct Survey {
    /// It holds every frame.
    area: Option<Rect>,
    /// Every `stride`th frame, with its number. The first is always there.
    samples: Vec<(usize, Colony)>,
    stride: usize,
    budget: usize,
}

impl Survey {
    fn new(budget: usize) -> Self {
        Self { area: None, samples: Vec::new(), stride: 1, budget }
    }

    fn add(&mut self, index: usize, bounds: Option<Rect>, colony: impl FnOnce() -> Colony) {
        if let Some(bounds) = bounds.map(|bounds| bounds.grown(1)) {
            self.area = Some(self.area.map_or(bounds, |area| area.union(bounds)));
        }
        if index.is_multiple_of(self.stride) {
            self.samples.push((index, colony()));
        }
        while self.samples.len() > MOST_SAMPLES || self.memory() > self.budget {
            self.stride *= 2;
            self.samples.retain(|(index, _)| index.is_multiple_of(self.stride));
        }
    }

    /// The first sample is the caller's own colony, and takes no more.
    fn memory(&self) -> usize {
        self.samples.iter().skip(1).map(|(_, colony)| colony.memory()).sum()
    }
}

/// A GIF that is being written.
struct Film<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    frames: &'a Frames,
    framing: &'a Framing,
}

impl<'a> Film<'a> {
    fn start(
        output: &'a mut dyn Write,
        frames: &'a Frames,
        framing: &'a Framing,
        palette: &[u8],
    ) -> Result<Self> {
        let (width, height) = (framing.width() as u16, framing.height() as u16);
        let mut encoder = gif::Encoder::new(output, width, height, palette).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        Ok(Self { encoder, frames, framing })
    }

    fn add(&mut self, index: usize, colony: &Colony) -> Result<()> {
        let Self { frames, framing, .. } = *self;
        let pan = frames.travelled(index, framing.size as i64);
        let pan = Cell::new(pan.x >> framing.scale, pan.y >> framing.scale);
        let pixels = framing.draw(colony, 0..framing.height(), pan);
        let (width, height) = (framing.width() as u16, framing.height() as u16);
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
        let delay = if frames.ages.len() <= SHORT_LOOP { SHORT_LOOP_DELAY } else { DELAY };
        Ok(self.encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(gif_error)?)
    }

    fn finish(self) -> Result<()> {
        self.encoder.into_inner().map_err(gif_error)?;
        Ok(())
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
