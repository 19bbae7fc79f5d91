//! The dialogs that are made of fields.

use anyhow::{Context, Result, anyhow, ensure};
use coordlife::soup::FillSymmetry;
use coordlife::{Board, Cell, Pattern, Rect, Topology, printable};

use super::{Dialog, Editor, Effect, Field, Value};
use crate::explorer::command::{Clipboard, Command};
use crate::explorer::filing::{Export, File};
use crate::explorer::settings::{Configure, Preferences, Settings};
use crate::explorer::shared::host::{IN_BROWSER, is_embedded};
use crate::explorer::shared::palette::{Colours, Palette};
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::{Document, Milestone, Time};
use crate::explorer::tab::editing::Edit;
use crate::explorer::tab::navigation::Look;
use crate::text::{grouped, parse_count, shortened};
use coordlife::save::{DEFAULT_GIF_GENERATIONS, FileKind, Target};

const TOPOLOGIES: [(Option<Topology>, &str); 8] = [
    (None, "Plane"),
    (Some(Topology::Sheet), "Sheet"),
    (Some(Topology::Cylinder), "Cylinder"),
    (Some(Topology::Mobius), "Möbius strip"),
    (Some(Topology::Torus), "Torus"),
    (Some(Topology::Klein), "Klein bottle"),
    (Some(Topology::Cross), "Cross-surface"),
    (Some(Topology::Sphere), "Sphere"),
];

pub(super) fn form<C: Into<Command>>(
    title: &str,
    text: &str,
    fields: Vec<Field>,
    answer: impl Fn(&[Field]) -> Result<C> + 'static,
) -> Dialog {
    let answer = Box::new(move |fields: &[Field]| Ok(Effect::Do(answer(fields)?.into())));
    Dialog { fields, answer: Some(answer), ..Dialog::message(title, text) }
}

pub(super) fn entry(label: &'static str, suggestion: impl ToString) -> Field {
    Field { label, value: Value::Text(Editor::suggesting(suggestion.to_string())) }
}

fn switch(label: &'static str, is_on: bool) -> Field {
    Field { label, value: Value::Switch(is_on) }
}

fn choice<T: PartialEq>(label: &'static str, options: &[(T, &'static str)], current: &T) -> Field {
    let chosen = options.iter().position(|(option, _)| option == current).unwrap_or(0);
    Field {
        label,
        value: Value::Choice { options: options.iter().map(|&(_, name)| name).collect(), chosen },
    }
}

pub(super) fn count(field: &Field) -> Result<u64> {
    parse_count(field.text()).map_err(|problem| anyhow!("{}: {problem}", field.label))
}

pub fn about() -> Dialog {
    let text = "The Game of Life on a plane with no edge. A live cell with two or three live \
        neighbours lives on, and a dead cell with three comes alive.\n\
        It continues Coordinate Life (P. Whittaker, 1982), PopLife (Olaf Seibert, 1987), life.i \
        (Louis Howell, 1991) and Life for Windows (Thomas Digby, 1996). The game is John Conway's.\n\
        Free software, under the MIT licence.";
    Dialog::message(concat!("coordlife ", env!("CARGO_PKG_VERSION")), text)
}

pub fn cell(cursor: Cell) -> Dialog {
    form(
        "Go to a cell",
        "x grows to the right, and y downward.",
        vec![entry("x,y", cursor)],
        |fields| {
            let number = |text: &str| match text.strip_prefix('-') {
                Some(digits) => Some(-i64::try_from(parse_count(digits).ok()?).ok()?),
                None => parse_count(text).ok()?.try_into().ok(),
            };
            let parts =
                fields[0].text().split([',', ' ', '(', ')']).filter(|part| !part.is_empty());
            let numbers: Option<Vec<i64>> = parts.map(number).collect();
            let Some(&[x, y]) = numbers.as_deref() else {
                anyhow::bail!("expected two whole numbers, such as -200,1e6");
            };
            ensure!(Rect::PLANE.contains(Cell::new(x, y)), "|x| and |y| must stay below 2^62");
            Ok(Look::Cell(Cell::new(x, y)))
        },
    )
}

pub fn auto_pan() -> Dialog {
    const WAYS: [((i64, i64), &str); 9] = [
        ((0, -1), "Up"),
        ((1, -1), "Up right"),
        ((1, 0), "Right"),
        ((1, 1), "Down right"),
        ((0, 1), "Down"),
        ((-1, 1), "Down left"),
        ((-1, 0), "Left"),
        ((-1, -1), "Up left"),
        ((0, 0), "Off"),
    ];
    let text = "The view moves one cell every so many generations. A glider takes 4.";
    form("Auto-pan", text, vec![choice("Way", &WAYS, &(1, 1)), entry("Every", 4)], |fields| {
        let (step, period) = (Cell::from(WAYS[fields[0].chosen()].0), count(&fields[1])?);
        ensure!(period > 0, "Every: it must be at least 1");
        Ok(Look::AutoPan((step != Cell::default()).then_some((step, period))))
    })
}

pub fn picture() -> Dialog {
    let rows = Field { label: "Rows", value: Value::Text(Editor::multiline(String::new())) };
    form("Type a picture or RLE", "O is alive, and a full stop is dead.", vec![rows], |fields| {
        // A mistake is shown while the text can still be mended.
        fields[0].text().parse::<Pattern>()?;
        Ok(Clipboard::Paste(fields[0].text().into()))
    })
}

pub fn generation(present: u64, beginning: u64) -> Dialog {
    let text =
        "For example 5206, 1e12 or 2^40. Start with + or - to count from the current generation.";
    form("Go to a generation", text, vec![entry("Generation", present)], move |fields| {
        let text = fields[0].text().trim();
        let number = parse_count(text.strip_prefix(['+', '-']).unwrap_or(text))
            .map_err(anyhow::Error::msg)?;
        let goal = match text.chars().next() {
            Some('+') => {
                Some(present.checked_add(number).ok_or(coordlife::Error::GenerationLimit)?)
            }
            Some('-') => present.checked_sub(number),
            _ => Some(number),
        };
        let goal = goal.filter(|&goal| goal >= beginning);
        Ok(Time::To(
            goal.with_context(|| {
                format!("the history begins at generation {}", grouped(beginning))
            })?,
        ))
    })
}

pub fn export(target: Target, selection: Option<Rect>, settings: &Settings) -> Dialog {
    let is_gif = target.kind == FileKind::Gif;
    let mut fields = Vec::new();
    if is_gif {
        fields.extend([entry("Generations", DEFAULT_GIF_GENERATIONS), entry("Delay, ms", "auto")]);
    }
    let first = fields.len();
    fields.extend([
        // A saved picture shows no ages.
        choice("Colours", &Colours::ALL[..Colours::ALL.len() - 1], &settings.colours),
        switch("Grid lines", settings.grid_lines),
    ]);
    fields.extend(selection.map(|_| switch("Only the selection", true)));
    let (title, text) = if is_gif {
        (
            "Export an animated GIF",
            "Oscillators, spaceships and guns loop exactly. Other patterns run for this many generations.",
        )
    } else {
        ("Export a PNG", "")
    };
    let (theme, on_screen) = (settings.colours, settings.palette());
    let dialog = form(title, text, fields, move |fields| {
        let colours = Colours::ALL[fields[first].chosen()].0;
        let palette = if colours == theme { on_screen } else { Palette::of(colours) };
        let mut export = Export {
            area: selection.filter(|_| fields[first + 2].chosen() == 1),
            style: Some((palette, fields[first + 1].chosen() == 1)),
            ..Export::default()
        };
        if is_gif {
            export.generations = count(&fields[0])?;
            export.delay = delay(&fields[1])?;
        }
        Ok(File::Export(target.clone(), export))
    });
    Dialog { verb: "Export", ..dialog }
}

/// In hundredths of a second.
fn delay(field: &Field) -> Result<Option<u16>> {
    if ["", "auto"].contains(&field.text().trim()) {
        return Ok(None);
    }
    // Browsers take a shorter delay for a mistake, and play it slowly.
    let milliseconds = count(field)?;
    ensure!((20..=60_000).contains(&milliseconds), "the delay must be from 20 to 60,000 ms");
    Ok(Some(((milliseconds + 5) / 10) as u16))
}

const MILESTONES: [(Milestone, &str); 3] = [
    (Milestone::Present, "The present"),
    (Milestone::Start, "The start"),
    (Milestone::LastEdit, "The last edit"),
];

/// For a `document` that has been run, the choice of which generation to save, and its explanation.
pub(super) fn milestone_field(document: &Document) -> Option<(Field, String)> {
    let generation = |milestone| Some(grouped(document.at(milestone)?.pattern.generation));
    let (start, last_edit) = (generation(Milestone::Start)?, generation(Milestone::LastEdit));
    let edit =
        last_edit.as_ref().map(|at| format!(", was last edited at {at}")).unwrap_or_default();
    let now = if document.playback.is_running() {
        "is still going".into()
    } else {
        format!("is now at {}", grouped(document.generation()))
    };
    let options = &MILESTONES[..if last_edit.is_some() { 3 } else { 2 }];
    let text = format!("The run started at generation {start}{edit}, and {now}.");
    Some((choice("Save", options, &Milestone::Present), text))
}

/// What has been chosen in that field, if there is one.
pub(super) fn chosen_milestone(field: Option<&Field>) -> Milestone {
    MILESTONES[field.map_or(0, Field::chosen)].0
}

pub fn start_or_present(target: Target, document: &Document) -> Dialog {
    let (field, text) = milestone_field(document).unzip();
    let text = format!("{}\nThe file is {}.", text.unwrap_or_default(), target.path.display());
    let dialog =
        form("Save the start, or the present?", &text, Vec::from_iter(field), move |fields| {
            Ok(File::Write(target.clone(), chosen_milestone(fields.first())))
        });
    Dialog { verb: "Save", ..dialog }
}

/// If the step is 1, it suggests the `period` of the last identified object. Otherwise it suggests
/// 1.
pub fn step_size(present: u64, period: Option<u64>) -> Dialog {
    let text = "Stepping, stepping back and running all move this many generations at a time. \
        Set it to an oscillator's period, and the oscillator looks still.";
    let suggestion = if present == 1 { period.unwrap_or(1) } else { 1 };
    form("Size of a step", text, vec![entry("Generations", suggestion)], |fields| {
        let generations = count(&fields[0])?;
        ensure!(generations > 0, "a step must be at least 1 generation");
        Ok(Time::StepSize(generations))
    })
}

pub fn comments(pattern: &Pattern) -> Result<Dialog> {
    const MAX_LINE_LENGTH: usize = 4000;
    ensure!(
        !pattern.comments.is_empty(),
        "the pattern has no comments: {} to add some",
        key_or("press Ctrl+E", "choose Name and comments")
    );
    let author = Some(format!("By {}", pattern.author)).filter(|_| !pattern.author.is_empty());
    let lines = author.iter().chain(&pattern.comments);
    let title = if pattern.name.is_empty() { "Comments" } else { &pattern.name };
    Ok(Dialog {
        paragraphs: lines.map(|line| printable(shortened(line, MAX_LINE_LENGTH))).collect(),
        scroll: Some(0),
        ..Dialog::message(&printable(shortened(title, 60)), "")
    })
}

pub fn fill(has_selection: bool) -> Dialog {
    let text = if has_selection {
        "Random cells replace the selection."
    } else {
        "Random cells replace what is on screen."
    };
    let fields =
        vec![entry("Density, %", 50), choice("Symmetry", FillSymmetry::ALL, &FillSymmetry::None)];
    form("Random fill", text, fields, |fields| {
        let percent = fields[0].text().trim().trim_end_matches('%').trim().parse::<f64>().ok();
        let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
        let density = percent.context("the density must be a number from 0 to 100")? / 100.0;
        Ok(Edit::Fill { density, symmetry: FillSymmetry::ALL[fields[1].chosen()].0 })
    })
}

pub fn topology(current: Option<Board>) -> Dialog {
    let (width, height) = current.map_or((40, 30), |board| (board.width(), board.height()));
    let shape = current.map(|board| board.topology());
    let fields =
        vec![choice("Shape", &TOPOLOGIES, &shape), entry("Width", width), entry("Height", height)];
    let text = "The plane has no edge. A board goes round the cursor, and its edges with matching arrows are joined.";
    form("Topology", text, fields, move |fields| {
        let chosen = TOPOLOGIES[fields[0].chosen()].0;
        let board = match chosen {
            None => None,
            Some(topology) => match (count(&fields[1])?, count(&fields[2])?) {
                // A board from a file can have a shift, which this dialog does not show.
                size if (chosen, size) == (shape, (width, height)) => current,
                (width, height) => Some(Board::new(topology, width, height)?),
            },
        };
        Ok(Edit::Board(board))
    })
}

pub fn preferences(settings: &Settings) -> Dialog {
    let mut fields = vec![
        switch("Grid lines", settings.grid_lines),
        switch("Fossils: mark the cells that have ever lived", settings.fossils),
        switch("Save the screen, speed and board on exit", settings.save_on_exit),
        switch("In a terminal, draw with half blocks", settings.half_blocks),
        choice("Colours", &Colours::ALL, &settings.colours),
        switch("Remember preferences and recent files", settings.remember),
    ];
    if IN_BROWSER {
        fields.drain(2..4);
    }
    if is_embedded() {
        fields.pop();
    }
    form("Preferences", "", fields, |fields| {
        let [grid_lines, fossils, rest @ ..] = fields else {
            unreachable!("the form has its fields");
        };
        let (for_desktops, rest) = rest.split_at(if IN_BROWSER { 0 } else { 2 });
        let [grid_lines, fossils] = [grid_lines, fossils].map(|field| field.chosen() == 1);
        let remember = rest.get(1).is_none_or(|field| field.chosen() == 1);
        let [save_on_exit, half_blocks] =
            [0, 1].map(|i| for_desktops.get(i).is_some_and(|field| field.chosen() == 1));
        let colours = Colours::ALL[rest[0].chosen()].0;
        Ok(Configure::Prefer(Preferences {
            grid_lines,
            fossils,
            save_on_exit,
            remember,
            half_blocks,
            colours,
        }))
    })
}

pub fn description(pattern: &Pattern) -> Dialog {
    let comments = Field {
        label: "Comments",
        value: Value::Text(Editor::multiline(pattern.comments.join("\n"))),
    };
    let fields = vec![entry("Name", &pattern.name), entry("Author", &pattern.author), comments];
    let text = key_or(
        "In the comments, Enter starts a new line. To finish, press Tab and then Enter.",
        "",
    );
    form("Name and comments", text, fields, |fields| {
        let [name, author] = [0, 1].map(|i| fields[i].text().trim().to_owned());
        Ok(Edit::Describe {
            name,
            author,
            comments: fields[2].text().lines().map(str::to_owned).collect(),
        })
    })
}
