//! The dialog that picks a file: a path to type, over the entries of its folder.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use anyhow::{Result, ensure};

use super::{Dialog, Editor, Field, ListKind, Outcome, Question, Row, Value};
use crate::explorer::Command;
use crate::explorer::actions::{File, UserPattern};
use crate::files::export::{FileKind, Target};

/// The most entries of a folder that are looked at.
const MOST_ENTRIES: usize = 20_000;

/// What the file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Open,
    Save,
    Png,
    Gif,
    Population,
    ReadUserPattern,
    WriteUserPattern,
}

impl Errand {
    /// The dialog's title, and how a file that is written ends unless it is told.
    fn words(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Open => ("Open", None),
            Self::ReadUserPattern => ("Read your pattern", None),
            Self::Save => ("Save", Some(".rle")),
            Self::WriteUserPattern => ("Write your pattern", Some(".rle")),
            Self::Png => ("Export a PNG", Some(".png")),
            Self::Gif => ("Export an animated GIF", Some(".gif")),
            Self::Population => ("Export the population", Some(".population.csv")),
        }
    }

    fn command(self, mut path: PathBuf) -> Result<Command> {
        let Some(ending) = self.words().1 else {
            return Ok(if self == Self::Open {
                File::Open(path).into()
            } else {
                UserPattern::Read(path).into()
            });
        };
        if path.extension().is_none() {
            path.as_mut_os_string().push(ending);
        }
        let mut target = Target::writable(&path)?;
        if self == Self::Population
            && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"))
        {
            target.kind = FileKind::Population;
        }
        let command = match (self, target.kind) {
            (Self::WriteUserPattern, _) => UserPattern::Write(target.clone()).into(),
            (_, FileKind::Gif) => Question::Length(target.clone()).into(),
            _ => File::Write(target.clone()).into(),
        };
        Ok(if path.exists() {
            Question::Overwrite(target, Box::new(command)).into()
        } else {
            command
        })
    }
}

pub fn dialog(errand: Errand, document: Option<&Target>, name: &str) -> Dialog {
    let (title, ending) = errand.words();
    let stem: String =
        name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let stem = Some(stem.trim_matches('-').to_lowercase()).filter(|stem| !stem.is_empty());
    let suggestion = match (ending, document) {
        (None, _) => String::new(),
        (_, Some(document)) if errand == Errand::Save => document.path.display().to_string(),
        (Some(ending), _) => stem.unwrap_or("colony".into()) + ending,
    };
    let folder = std::env::current_dir().unwrap_or_default();
    let text = match errand {
        Errand::Save | Errand::WriteUserPattern => {
            "The ending picks the format: .rle, .cells, .lif, .life, .csv or .mc.\n"
        }
        _ => "",
    };
    let field = Field { label: "File", value: Value::Text(Editor::suggesting(&suggestion)) };
    // A suggested name hides nothing, so that the folder can be browsed from the start.
    let source = move |typed: &str| entries(errand, typed, &suggestion);
    let mut dialog = Dialog::listing(
        title,
        &format!("{text}A name alone is in {}", folder.display()),
        field,
        source,
    );
    dialog.verb = if ending.is_some() { "Save" } else { "Open" };
    dialog.answer = Some(Box::new(move |fields| {
        let typed = fields[0].text();
        ensure!(!typed.trim().is_empty(), "type a file's name, or choose one");
        Ok(match expanded(typed) {
            folder if folder.is_dir() => Outcome::Type(inside(&folder)),
            file => Outcome::Do(errand.command(file)?),
        })
    }));
    dialog.of_kind(ListKind::Files)
}

/// A path with `~` for the home folder.
fn expanded(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

/// The text that lists `folder`.
fn inside(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or(folder.into()).display().to_string();
    format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(is_separator))
}

/// The entries of the folder in `typed` that hold the rest of it, folders first.
fn entries(errand: Errand, typed: &str, suggestion: &str) -> Vec<Row> {
    let (folder, name) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let suggested = Path::new(suggestion).file_name().unwrap_or_default().to_string_lossy();
    let part = if name == suggested { String::new() } else { name.to_lowercase() };
    let path = Path::new(".").join(expanded(folder));
    let found = path.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES);
    let mut found: Vec<(bool, String, PathBuf)> = found
        .map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()))
        .filter(|(name, _)| {
            name.contains(&part) && (part.starts_with('.') || !name.starts_with('.'))
        })
        .map(|(name, path)| (!path.is_dir(), name, path))
        .collect();
    found.sort();
    let enter = |folder: &Path| Outcome::Type(inside(folder) + &suggested);
    let up = part.is_empty().then(|| Row::new("..", "up", enter(&path.join(".."))));
    let row = |(is_file, _, path): (bool, String, PathBuf)| {
        let name = path.file_name().unwrap_or_default().display().to_string();
        match errand.words().1 {
            _ if !is_file => Row::new(format!("{name}{MAIN_SEPARATOR}"), "folder", enter(&path)),
            Some(_) => Row::new(&name, "", Outcome::Type(format!("{folder}{name}"))),
            None => Row::new(
                name,
                "",
                errand.command(path).map_or(Outcome::Type(typed.into()), Outcome::Do),
            ),
        }
    };
    up.into_iter().chain(found.into_iter().map(row)).collect()
}
