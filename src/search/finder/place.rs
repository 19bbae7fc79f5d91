//! The file in which a search saves its place.
//!
//! ```text
//! coordlife place 1
//! question B3/S23 part 1/1 still-life 4
//! tasks 64 of release 2.0.0
//! finished 0-17 19-19
//! result 0,0 1,0 0,1 1,1
//! end 8c2f10aa
//! ```
//!
//! The result of a reaction goes on with `leaves GENERATION` and more cells. The last line has the
//! CRC-32 of the lines before it. Another release may number the tasks in another way, so `finished`
//! counts only if the `tasks` line is the very same. The results always count.

use std::fmt::Write as _;
use std::io::{Read, Write};

use flate2::Crc;

use super::found::Found;
use super::options::SearchPart;
use super::question::Question;
use super::{Catalyst, Collision, OscillatorOrShip, Parent, Stable, StillLifes};
use crate::model::{Cell, Error, Rect, Result, TwoStateRule};
use crate::search::index_set::IndexSet;
use crate::store::Colony;
use crate::util::Progress;
use crate::util::text::{decoded, quoted};

const TITLE: &str = "coordlife place";
const VERSION: u32 = 1;
/// No search follows a reaction for this long, and checking such a result would seem to hang.
const MAX_GENERATION: u64 = 1 << 20;

/// The two lines that say which search a file belongs to.
pub(super) struct Heading {
    question: String,
    tasks: String,
    task_count: u64,
    /// No cell of a true result lies outside this.
    reach: Rect,
}

/// What a file held.
pub(super) struct Place {
    /// It is `None` if the file numbers its tasks in another way.
    pub finished: Option<IndexSet>,
    pub results: Vec<Found>,
}

impl Heading {
    pub fn new(
        question: &Question,
        rule: &TwoStateRule,
        part: SearchPart,
        task_count: u64,
    ) -> Self {
        Self {
            question: format!("question {} part {part} {}", rule.simplest(), words_of(question)),
            tasks: format!("tasks {task_count} of release {}", env!("CARGO_PKG_VERSION")),
            task_count,
            reach: reach_of(question),
        }
    }

    pub fn write(
        &self,
        finished: &IndexSet,
        results: &[Found],
        output: &mut dyn Write,
    ) -> Result<()> {
        let ranges =
            finished.ranges().iter().map(|range| format!(" {}-{}", range.start, range.end - 1));
        let head = [
            format!("{TITLE} {VERSION}"),
            self.question.clone(),
            self.tasks.clone(),
            format!("finished{}", String::from_iter(ranges)),
        ];
        let result = |Found { colony, leaves, generation }: &Found| match leaves {
            Some(leaves) => {
                format!("result{} leaves {generation}{}", listed(colony), listed(leaves))
            }
            None => format!("result{}", listed(colony)),
        };
        let mut checksum = Crc::new();
        for line in head.into_iter().chain(results.iter().map(result)) {
            add_line(&mut checksum, &line);
            writeln!(output, "{line}")?;
        }
        Ok(writeln!(output, "{}", last_line(&checksum))?)
    }

    /// Refuses a file that is not a place, is damaged or newer, or belongs to another search.
    pub fn read(
        &self,
        input: &mut dyn Read,
        max_memory: usize,
        progress: &dyn Progress,
    ) -> Result<Place> {
        let refuse = |problem: String| Err(Error::Unsupported(problem));
        let mut text = Vec::new();
        decoded(input).take(max_memory as u64).read_to_end(&mut text)?;
        let is_cut_short = text.len() == max_memory;
        let text = String::from_utf8_lossy(&text);
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let lines: Vec<(u64, &str)> = lines.collect();

        let version =
            lines.first().and_then(|(_, line)| line.strip_prefix(TITLE)?.trim().parse().ok());
        match version {
            Some(VERSION) if is_cut_short => return Err(Error::Memory { limit: max_memory }),
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return refuse(format!(
                    "it is a place of version {newer}, which needs a newer coordlife"
                ));
            }
            _ => return refuse("it is not the saved place of a search".into()),
        }
        let mut checksum = Crc::new();
        lines[..lines.len() - 1].iter().for_each(|(_, line)| add_line(&mut checksum, line));
        let [_, (_, question), (_, tasks), finished, results @ .., (_, last)] = &lines[..] else {
            return refuse("the saved place is damaged: it is cut short".into());
        };
        if *last != last_line(&checksum) {
            return refuse("the saved place is damaged: its last line is not its checksum".into());
        }
        if *question != self.question {
            let other = quoted(question.trim_start_matches("question "));
            return refuse(format!("it is the place of another search: {other}"));
        }

        let damaged = |line| Error::Syntax { line, problem: "the saved place is damaged".into() };
        let finished = (*tasks == self.tasks)
            .then(|| self.read_finished(finished.1).ok_or_else(|| damaged(finished.0)));
        let result = |&(number, line): &(u64, &str)| {
            progress.check(0)?;
            read_result(line, self.reach).ok_or_else(|| damaged(number))
        };
        Ok(Place {
            finished: finished.transpose()?,
            results: results.iter().map(result).collect::<Result<_>>()?,
        })
    }

    fn read_finished(&self, line: &str) -> Option<IndexSet> {
        let mut finished = IndexSet::default();
        let mut least = 0;
        for range in line.strip_prefix("finished")?.split_whitespace() {
            let (first, last) = range.split_once('-')?;
            let (first, last) = (first.parse().ok()?, last.parse().ok()?);
            if !(least <= first && first <= last && last < self.task_count) {
                return None;
            }
            least = last + 1;
            finished.insert(first..least);
        }
        Some(finished)
    }
}

fn add_line(checksum: &mut Crc, line: &str) {
    checksum.update(line.as_bytes());
    checksum.update(b"\n");
}

fn last_line(checksum: &Crc) -> String {
    format!("end {:08x}", checksum.sum())
}

fn read_result(line: &str, reach: Rect) -> Option<Found> {
    let colony = |cells: std::str::SplitWhitespace| -> Option<Colony> {
        cells.map(|cell| cell.parse().ok().filter(|&cell: &Cell| reach.contains(cell))).collect()
    };
    let line = line.strip_prefix("result")?;
    let Some((cells, leaves)) = line.split_once("leaves") else {
        return Some(colony(line.split_whitespace())?.into());
    };
    let mut leaves = leaves.split_whitespace();
    let generation =
        leaves.next()?.parse().ok().filter(|&generation| generation <= MAX_GENERATION)?;
    Some(Found {
        colony: colony(cells.split_whitespace())?,
        leaves: Some(colony(leaves)?),
        generation,
    })
}

/// A search checks and compares its results on the understanding that they are near its question.
fn reach_of(question: &Question) -> Rect {
    let asked_about = match question {
        Question::Stable(Stable { alive, .. }) => alive.bounds(),
        Question::Parent(Parent { child, .. }) => child.bounds(),
        Question::Catalyst(Catalyst { reaction, .. }) => reaction.bounds(),
        Question::OscillatorOrShip(_) | Question::StillLifes(_) | Question::Collision(_) => None,
    };
    let near =
        asked_about.unwrap_or(Rect::of_cell(Cell::default())).grown(2 * MAX_GENERATION as i64);
    near.intersection(Rect::PLANE).unwrap_or(Rect::PLANE)
}

/// Each cell in reading order, after a space.
fn listed(colony: &Colony) -> String {
    let mut cells: Vec<Cell> = colony.cells().collect();
    cells.sort_unstable();
    cells.iter().fold(String::new(), |mut text, cell| {
        _ = write!(text, " {cell}");
        text
    })
}

/// Words that are equal for two questions only if they have the same answers and the same tasks.
/// Every field is named here, so that a new one cannot be forgotten.
fn words_of(question: &Question) -> String {
    let or_auto = |number: &Option<u32>| number.map_or("auto".into(), |number| number.to_string());
    let if_so = |is_so: &bool, word: &'static str| if *is_so { word } else { "" };
    match question {
        Question::OscillatorOrShip(OscillatorOrShip {
            size,
            period,
            shift,
            symmetry,
            alive,
            dead,
            plain,
        }) => {
            let (plain, alive, dead) = (if_so(plain, "plain "), listed(alive), listed(dead));
            let ((width, height), (dx, dy)) = (size, shift);
            format!(
                "{plain}period {period} move {dx},{dy} size {width}x{height} symmetry {symmetry} \
                 alive{alive} dead{dead}"
            )
        }
        Question::StillLifes(StillLifes { cells }) => format!("still-life {cells}"),
        Question::Stable(Stable { alive, dead }) => {
            format!("stable alive{} dead{}", listed(alive), listed(dead))
        }
        Question::Parent(Parent { child, area, generations, margin, orphan, smallest }) => {
            let (smallest, orphan) = (if_so(smallest, "smallest "), if_so(orphan, " orphan"));
            let area = area.map(|area| format!(" box {} {}", area.top_left(), area.bottom_right()));
            let (margin, area, child) = (or_auto(margin), area.unwrap_or_default(), listed(child));
            format!("{smallest}parent gens {generations} margin {margin}{orphan}{area} of{child}")
        }
        Question::Collision(Collision { gliders, makes, generations }) => {
            let makes = makes.as_ref().map(|object| format!(" makes{}", listed(object)));
            let (gliders, generations) = (or_auto(gliders), or_auto(generations));
            format!("collision gliders {gliders} gens {generations}{}", makes.unwrap_or_default())
        }
        Question::Catalyst(Catalyst { reaction, with, generations, survives_for }) => {
            let with = String::from_iter(with.iter().map(|one| format!(" with{}", listed(one))));
            let (generations, survives) = (or_auto(generations), or_auto(survives_for));
            format!("catalyst gens {generations} survives {survives} for{}{with}", listed(reaction))
        }
    }
}
