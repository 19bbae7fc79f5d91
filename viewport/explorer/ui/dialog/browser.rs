//! The dialog that picks a file: a path to type, over the entries of its folder.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Dialog, Editor, Field, ListKind, Outcome, Row, Value};
use crate::explorer::command::{Command, FilePurpose, Question};
use crate::explorer::filing::{File, UserPattern};
use crate::explorer::host::Host;
use crate::files::Files;
use crate::files::export::{FileKind, Target};

/// The most entries of a folder that are looked at.
const MOST_ENTRIES: usize = 20_000;
/// The most characters of a pattern's name that go into a file's.
const LONGEST_STEM: usize = 40;

impl FilePurpose {
    fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::ReadUserPattern => "Read your pattern",
            Self::Save => "Save",
            Self::WriteUserPattern => "Write your pattern",
            Self::Png => "Export a PNG",
            Self::Gif => "Export an animated GIF",
            Self::Population => "Export the population",
        }
    }

    /// If the file is to be written, how its name ends unless the user says.
    fn ending(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::ReadUserPattern => None,
            Self::Save | Self::WriteUserPattern => Some(".rle"),
            Self::Png => Some(".png"),
            Self::Gif => Some(".gif"),
            Self::Population => Some(".population.csv"),
        }
    }

    fn reading(self, path: PathBuf) -> Command {
        if self == Self::Open { File::Open(path).into() } else { UserPattern::Read(path).into() }
    }

    fn command(self, files: &dyn Files, mut path: PathBuf) -> Result<Command> {
        let Some(ending) = self.ending() else { return Ok(self.reading(path)) };
        if path.extension().is_none() {
            path.as_mut_os_string().push(ending);
        }
        let mut target = Target::writable(files, &path)?;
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
        Ok(if files.exists(&path) {
            Question::Overwrite(target, Box::new(command)).into()
        } else {
            command
        })
    }
}

/// For a pattern with a `name`, which may have a `file` already.
pub fn dialog(
    purpose: FilePurpose,
    file: Option<&Target>,
    name: &str,
    host: Arc<dyn Host>,
) -> Dialog {
    let suggestion = match (purpose.ending(), file) {
        (None, _) => String::new(),
        (_, Some(file)) if purpose == FilePurpose::Save => file.path.display().to_string(),
        (Some(ending), _) => stem(name) + ending,
    };
    let formats = match purpose {
        FilePurpose::Save | FilePurpose::WriteUserPattern => {
            "The ending picks the format: .rle, .cells, .lif, .life, .csv or .mc.\n"
        }
        _ => "",
    };
    let folder = host.files().resolve(Path::new(".")).unwrap_or_default();
    let text = format!("{formats}A name alone is in {}", folder.display());
    let field = Field { label: "File", value: Value::Text(Editor::suggesting(&suggestion)) };
    let lister = host.clone();
    let source = move |typed: &str| entries(lister.files(), purpose, typed, &suggestion);
    let mut dialog = Dialog::listing(purpose.title(), &text, field, source);
    dialog.verb = if purpose.ending().is_some() { "Save" } else { "Open" };
    dialog.answer = Some(Box::new(move |fields| {
        let files = host.files();
        let typed = fields[0].text();
        ensure!(!typed.trim().is_empty(), "type a file's name, or choose one");
        Ok(match expanded(files, typed) {
            folder if files.is_folder(&folder) => Outcome::Type(inside(files, &folder)),
            file => Outcome::Do(purpose.command(files, file)?),
        })
    }));
    dialog.of_kind(ListKind::Files)
}

fn stem(name: &str) -> String {
    let safe = |symbol: char| if symbol.is_alphanumeric() { symbol } else { '-' };
    match name.chars().take(LONGEST_STEM).map(safe).collect::<String>().trim_matches('-') {
        "" => "colony".into(),
        stem => stem.to_lowercase(),
    }
}

/// A path with `~` for the home folder.
fn expanded(files: &dyn Files, typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), files.home()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

/// The text that lists `folder`.
fn inside(files: &dyn Files, folder: &Path) -> String {
    let folder = files.resolve(folder).unwrap_or(folder.into()).display().to_string();
    format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(is_separator))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The entries of the folder in `typed` that hold the rest of it, folders first.
fn entries(files: &dyn Files, purpose: FilePurpose, typed: &str, suggestion: &str) -> Vec<Row> {
    let (typed_folder, typed_name) =
        typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    // A suggested name hides nothing, so that the folder can be browsed from the start.
    let suggested = name_of(Path::new(suggestion));
    let part = if typed_name == suggested { String::new() } else { typed_name.to_lowercase() };
    let folder = Path::new(".").join(expanded(files, typed_folder));
    let mut found = Vec::new();
    for path in files.list(&folder, MOST_ENTRIES) {
        let name = name_of(&path).to_lowercase();
        let is_hidden = name.starts_with('.') && !part.starts_with('.');
        if name.contains(&part) && !is_hidden {
            found.push((!files.is_folder(&path), name, path));
        }
    }
    found.sort();

    let enter = |folder: &Path| Outcome::Type(inside(files, folder) + &suggested);
    let mut rows = Vec::new();
    if part.is_empty() {
        rows.push(Row::new("..", "up", enter(&folder.join(".."))));
    }
    for (is_file, _, path) in found {
        let name = name_of(&path);
        rows.push(match purpose.ending() {
            _ if !is_file => Row::new(format!("{name}{MAIN_SEPARATOR}"), "folder", enter(&path)),
            Some(_) => Row::new(&name, "", Outcome::Type(format!("{typed_folder}{name}"))),
            None => Row::new(name, "", Outcome::Do(purpose.reading(path))),
        });
    }
    rows
}
