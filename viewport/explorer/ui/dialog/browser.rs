//! The file dialog: a field for a path, above the entries of that path's folder.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use anyhow::{Result, ensure};

use super::{Dialog, Editor, Effect, Field, ListKind, Row, Value, forms};
use crate::explorer::command::{Command, FilePurpose, Question};
use crate::explorer::filing::{File, UserPattern};
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::shared::soups::Soups;
use crate::explorer::tab::document::{Document, Milestone};
use crate::explorer::ui::Parts;
use crate::files::{Files, MAX_LISTED};
use coordlife::save::{FileKind, Target};

/// The most characters of a pattern's name that go into a file's.
const MAX_STEM_LENGTH: usize = 40;

impl FilePurpose {
    fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::ReadUserPattern => "Load your stamp",
            Self::Save => "Save",
            Self::WriteUserPattern => "Save your stamp",
            Self::Png => "Export a PNG",
            Self::Gif => "Export an animated GIF",
            Self::Population => "Export the population",
            Self::Haul => "Save the haul",
        }
    }

    /// The default extension of a file that is to be written, or `None` for a file to be read.
    fn ending(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::ReadUserPattern => None,
            Self::Save | Self::WriteUserPattern => Some(".rle"),
            Self::Png => Some(".png"),
            Self::Gif => Some(".gif"),
            Self::Population => Some(".population.csv"),
            Self::Haul => Some("-haul.txt"),
        }
    }

    fn reading(self, path: PathBuf) -> Command {
        if self == Self::Open { File::Open(path).into() } else { UserPattern::Read(path).into() }
    }

    fn command(
        self,
        files: &dyn Files,
        mut path: PathBuf,
        milestone: Milestone,
    ) -> Result<Command> {
        let Some(ending) = self.ending() else { return Ok(self.reading(path)) };
        let command = if self == Self::Haul {
            files.check_writable(&path)?;
            Soups::Save(path.clone()).into()
        } else {
            // What follows the dot in a name such as `gun v1.2` is no extension.
            if Target::new(&path).is_err() {
                path.as_mut_os_string().push(ending);
            }
            self.writing(Target::writable(files, &path)?, milestone)
        };
        let replaces = files.exists(&path) && !IN_BROWSER;
        Ok(if replaces { Question::Overwrite(path, Box::new(command)).into() } else { command })
    }

    fn writing(self, mut target: Target, milestone: Milestone) -> Command {
        if self == Self::Population
            && target.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"))
        {
            target.kind = FileKind::Population;
        }
        if self == Self::WriteUserPattern {
            UserPattern::Write(target).into()
        } else if matches!(target.kind, FileKind::Gif | FileKind::Png) {
            Question::Export(target).into()
        } else {
            File::Write(target, milestone).into()
        }
    }
}

/// The state of the file dialog. A relative path starts from `folder`.
#[derive(Clone)]
struct Browser {
    purpose: FilePurpose,
    folder: PathBuf,
    /// The name that the field begins with.
    suggested: String,
    recent: Vec<PathBuf>,
}

pub fn dialog(
    purpose: FilePurpose,
    Parts { document, searching, filing, host, .. }: Parts,
) -> Dialog {
    let files = host.files();
    let known =
        filing.target_of(document).filter(|_| purpose == FilePurpose::Save).map(|file| file.path);
    let suggestion = match (purpose.ending(), known) {
        (None, _) => String::new(),
        (_, Some(path)) if IN_BROWSER => name_of(&path),
        (_, Some(path)) => files.absolute(&path).display().to_string(),
        (Some(ending), _) => match searching.haul().filter(|_| purpose == FilePurpose::Haul) {
            Some(haul) => stem_of_name(&format!("{} {}", haul.rule(), haul.symmetry())) + ending,
            None => stem(document) + ending,
        },
    };
    let remembered = filing.recent.folder.clone().filter(|folder| files.is_folder(folder));
    let folder = remembered.unwrap_or_else(|| files.absolute(Path::new("")));
    let browser = Browser {
        purpose,
        // A page's user has no folders, so no message may name one.
        folder: if IN_BROWSER { PathBuf::new() } else { folder },
        suggested: name_of(Path::new(&suggestion)),
        recent: if purpose.ending().is_none() { filing.recent.files.clone() } else { Vec::new() },
    };
    let mut lines = Vec::new();
    if matches!(purpose, FilePurpose::Save | FilePurpose::WriteUserPattern) {
        lines.push("The extension sets the format: .rle, .cells, .lif, .life, .csv or .mc.".into());
    }
    let (moment, explanation) =
        forms::milestone_field(document).filter(|_| purpose == FilePurpose::Save).unzip();
    lines.extend(explanation);
    lines.push(match (IN_BROWSER, purpose.ending()) {
        (false, _) => format!("Current folder: {}", browser.folder.display()),
        (true, None) => "Choose a file, or type a name, an apgcode, a soup or a link.".into(),
        (true, Some(_)) => "The file goes to your downloads.".into(),
    });

    let field = Field { label: "File", value: Value::Text(Editor::suggesting(&suggestion)) };
    let (lister, listed) = (host.clone(), browser.clone());
    let source = move |typed: &str| listed.entries(lister.files(), typed);
    let mut dialog = Dialog::listing(purpose.title(), &lines.join("\n"), field, source);
    dialog.fields.extend(moment);
    dialog.verb = if purpose.ending().is_some() { "Save" } else { "Open" };
    let host = host.clone();
    dialog.answer = Some(Box::new(move |fields| browser.answer(host.files(), fields)));
    dialog.of_kind(ListKind::Files)
}

/// The name of the document's file without its extensions, or else one made from the pattern's name.
fn stem(document: &Document) -> String {
    let Some(file) = document.file() else { return stem_of_name(&document.pattern().name) };
    let name = file.name();
    let unpacked = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
    unpacked.file_stem().unwrap_or_default().display().to_string()
}

fn stem_of_name(name: &str) -> String {
    let safe = |symbol: char| if symbol.is_alphanumeric() { symbol } else { '-' };
    match name.chars().take(MAX_STEM_LENGTH).map(safe).collect::<String>().trim_matches('-') {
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

impl Browser {
    fn answer(&self, files: &dyn Files, fields: &[Field]) -> Result<Effect> {
        let typed = fields[0].text();
        ensure!(!typed.trim().is_empty(), "type a file's name, or choose one");
        let path = self.folder.join(expanded(files, typed));
        if files.is_folder(&path) {
            return Ok(Effect::Type(inside(files, &path)));
        }
        // What is not in this folder may still open as it would on the command line.
        let is_named = self.purpose.ending().is_none() && !files.exists(&path);
        Ok(Effect::Do(self.purpose.command(
            files,
            if is_named { expanded(files, typed) } else { path },
            forms::chosen_milestone(fields.get(1)),
        )?))
    }

    /// The entries of the folder in `typed` whose names contain the rest of `typed`, folders first.
    /// Until something is typed, the recent files come before them.
    fn entries(&self, files: &dyn Files, typed: &str) -> Vec<Row> {
        let (typed_folder, typed_name) =
            typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
        // A suggested name hides nothing, so that the folder can be browsed from the start.
        let part =
            if typed_name == self.suggested { String::new() } else { typed_name.to_lowercase() };
        let folder = self.folder.join(expanded(files, typed_folder));
        let mut found = Vec::new();
        for path in files.list(&folder, MAX_LISTED) {
            let name = name_of(&path).to_lowercase();
            let is_hidden = name.starts_with('.') && !part.starts_with('.');
            if name.contains(&part) && !is_hidden {
                found.push((!files.is_folder(&path), name, path));
            }
        }
        tiny_sort::stable::sort(&mut found);

        let enter = |folder: &Path| Effect::Type(inside(files, folder) + &self.suggested);
        let file = |path: &Path, detail: &str| {
            let effect = match self.purpose.ending() {
                Some(_) => Effect::Type(format!("{typed_folder}{}", name_of(path))),
                None => Effect::Do(self.purpose.reading(path.to_owned())),
            };
            Row { unread: Some(path.to_owned()), ..Row::new(name_of(path), detail, effect) }
        };
        let recent = self.recent.iter().filter(|path| typed.is_empty() && files.exists(path));
        let mut rows: Vec<Row> = recent.map(|path| file(path, "recent")).collect();
        if part.is_empty() && !IN_BROWSER {
            rows.push(Row::new("..", "up", enter(&folder.join(".."))));
        }
        for (is_file, _, path) in found {
            let as_folder =
                || Row::new(format!("{}{MAIN_SEPARATOR}", name_of(&path)), "folder", enter(&path));
            rows.push(if is_file { file(&path, "") } else { as_folder() });
        }
        rows
    }
}
