//! The jobs that read and write patterns, pictures and the user's own stamp.

mod browsing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use coordlife::catalogue::Entry;
use coordlife::files;
use coordlife::format::{BoardChoice, Loaded, ReadOptions, Written};
use coordlife::source::{self, Link, LinkView};
use coordlife::{Board, Cell, Pattern, Rect};

pub use self::browsing::{Preview, neighbour, preview};
use super::shared::host::{Folders, Host, IN_BROWSER};
use super::shared::jobs::{Job, JobKind};
use super::shared::palette::Palette;
use super::shared::recent::Recent;
use super::tab::document::{Document, DocumentFile, Milestone, RecoveryFile, Save};
use super::tab::editing::{Clip, Paste, centred};
use crate::files::Files;
use coordlife::save::{Exporter, FileKind, Target};

/// The commands that replace or write the document.
#[derive(Clone, Debug)]
pub enum File {
    Clear,
    Open(PathBuf),
    /// Opens each pattern of a text.
    OpenText(Arc<str>),
    /// Opens a pattern of the library, and runs it.
    OpenEntry(&'static Entry),
    /// Opens the next file in the folder of the last one, or the one before.
    Browse {
        is_forwards: bool,
    },
    Save,
    /// Saves or exports, as the target's kind says.
    Write(Target, Milestone),
    Export(Target, Export),
    RestoreLatest,
    Restore(RecoveryFile),
    Delete(RecoveryFile),
}

/// How to make a PNG or a GIF.
#[derive(Clone, Copy, Debug, Default)]
pub struct Export {
    /// The length of a GIF that does not loop, or 0 for the usual one.
    pub generations: u64,
    /// In hundredths of a second.
    pub delay: Option<u16>,
    pub area: Option<Rect>,
    /// The colours, and whether there are grid lines.
    pub style: Option<(Palette, bool)>,
}

/// The commands that keep the user's own stamp.
#[derive(Clone, Debug)]
pub enum UserPattern {
    Clear,
    Write(Target),
    Read(PathBuf),
}

/// A pattern that a job has read.
pub struct Opened {
    pub loaded: Loaded,
    /// A name, a code or a link is no file.
    pub file: Option<DocumentFile>,
    /// Where to look, if it came from a link that says.
    pub view: Option<LinkView>,
}

impl Opened {
    fn new(files: &dyn Files, source: &Path, loaded: Loaded) -> Self {
        let file = file_at(files, source, loaded.is_complete);
        Self { loaded, file, view: linked_place(files, source) }
    }
}

impl From<Loaded> for Opened {
    fn from(loaded: Loaded) -> Self {
        Self { loaded, file: None, view: None }
    }
}

/// What the clipboard's text holds.
// Each value is short-lived, so its size does not matter.
#[allow(clippy::large_enum_variant)]
pub enum Pasted {
    One(Paste),
    Several(Vec<Opened>),
}

/// A file that a job has written.
pub struct Filed {
    pub target: Target,
    pub file: DocumentFile,
    /// What the file lacks, or what Golly would misread in it.
    pub warning: Option<String>,
    /// The copy of the document that the file is, if it is one.
    pub save: Option<Save>,
    /// Whether the pattern can be opened again as it was.
    pub is_whole: bool,
}

impl Filed {
    fn new(files: &dyn Files, target: Target, save: Option<Save>, written: Written) -> Self {
        let Written { warnings, is_complete } = written;
        // The user may cancel a download, and a page is never told. So the stored copy must stay.
        let save = save.map(|save| Save { has_history: save.has_history && !IN_BROWSER, ..save });
        Self {
            file: DocumentFile::new(files, &target.path, true),
            target,
            warning: (!warnings.is_empty()).then(|| warnings.join("; ")),
            save: save.filter(|_| is_complete),
            is_whole: is_complete,
        }
    }
}

/// What to say when a file has been written.
pub fn wrote(path: &Path) -> String {
    if IN_BROWSER {
        format!("Sent {} to your downloads", path.file_name().unwrap_or_default().display())
    } else {
        format!("Wrote {}", path.display())
    }
}

/// The file at `source`, if there is one. It `is_whole` if the pattern has all that the file held.
pub fn file_at(files: &dyn Files, source: &Path, is_whole: bool) -> Option<DocumentFile> {
    files.about(source)?.is_file.then(|| DocumentFile::new(files, source, is_whole))
}

/// Where `source` looks, if it is a link that says.
pub fn linked_place(files: &dyn Files, source: &Path) -> Option<LinkView> {
    source::link_at(files, source)?.view().ok()?
}

pub struct Filing {
    pub reading: ReadOptions,
    pub exporter: Exporter,
    /// The file of `--output`.
    output: Option<Target>,
    pub recent: Recent,
}

impl Filing {
    pub fn new(
        mut reading: ReadOptions,
        exporter: Exporter,
        output: Option<Target>,
        recent: Recent,
    ) -> Self {
        // The command line's rule and board were for its own pattern, and not for those opened later.
        reading.rule = None;
        reading.board = BoardChoice::Own;

        Self { reading, exporter, output, recent }
    }

    /// How to read what is pasted or typed. Its rule table may lie beside the file that is open.
    pub fn reading_text(&self, open_file: Option<&Path>) -> ReadOptions {
        let mut reading = self.reading.clone();
        let folder = open_file.and_then(Path::parent);
        reading.rule_folders.splice(0..0, folder.map(PathBuf::from));
        reading
    }

    /// The file that Save writes.
    pub fn target_of(&self, document: &Document) -> Option<Target> {
        document.file().and_then(DocumentFile::target).or(self.output.clone())
    }

    /// Reads the first pattern at `path`.
    pub fn read(&self, path: PathBuf) -> Job<Opened> {
        let reading = self.reading.clone();
        Job::new(JobKind::Read, "Reading", move |worker| {
            let files = worker.files();
            let loaded = files.open_unattended(&path, &reading)?;
            Ok(Opened::new(files, &path, loaded))
        })
    }

    /// A link to the host's own page, or else to the user's `address`.
    pub fn link(&self, pattern: Pattern, view: LinkView, address: Option<String>) -> Job<Clip> {
        let max_memory = self.exporter.running.max_memory;
        Job::new(JobKind::Clipboard, "Making a link", move |worker| {
            let page = worker.host.address().or(address.as_deref());
            let text = Link::make(page.unwrap_or("coordlife:"), &pattern, view, max_memory)?.into();
            let description = if page.is_some() {
                "a link"
            } else {
                "a link, which opens when pasted into coordlife"
            };
            Ok(Clip { text, description: description.into() })
        })
    }

    pub fn write(&self, document: &Document, milestone: Milestone, target: Target) -> Job<Filed> {
        if target.kind == FileKind::Population {
            return write_populations(document, target);
        }
        let state = document.at(milestone).unwrap_or_else(|| document.state().clone());
        self.write_pattern(state.pattern.clone(), target, Some(Save::of(&state)))
    }

    /// Writes a pattern, which may be a `save` of the document.
    pub fn write_pattern(
        &self,
        pattern: Pattern,
        target: Target,
        save: Option<Save>,
    ) -> Job<Filed> {
        if !target.is_pattern_file() {
            return self.export(pattern, target, Export::default());
        }
        let exporter = self.exporter.clone();
        Job::new(JobKind::Save, "Saving", move |worker| {
            let written = exporter.save(worker.files(), &pattern, &target)?;
            Ok(Filed::new(worker.files(), target, save, written))
        })
    }

    /// Writes a picture or an animation.
    pub fn export(&self, pattern: Pattern, target: Target, export: Export) -> Job<Filed> {
        let Export { generations, delay, area, style } = export;
        let mut exporter = self.exporter.clone();
        let picture = &mut exporter.picture;
        picture.delay = delay;
        picture.area = area;
        if let Some((palette, has_grid)) = style {
            picture.alive = palette.alive.channels();
            picture.dead = palette.dead.channels();
            picture.grid = has_grid.then(|| palette.line.channels());
        }
        Job::new(JobKind::Export, "Exporting", move |worker| {
            let encoded = files::write(worker.files(), &target.path, |file| {
                let encoded =
                    exporter.encode(&pattern, generations, target.kind, file, worker.progress())?;
                // Esc keeps the frames so far, but at the program's end nobody would hear of that.
                if worker.is_abandoned() { Err(coordlife::Error::Cancelled) } else { Ok(encoded) }
            })?;
            let written = encoded.outcome(&target)?;
            Ok(Filed::new(worker.files(), target, None, written))
        })
    }

    /// Writes the file of `--output`, if there is one.
    pub fn write_output(&self, document: &Document) -> Option<Job<Filed>> {
        let target = self.output.clone()?;
        if target.kind == FileKind::Population {
            return Some(write_populations(document, target));
        }
        let save = Some(Save::of(document.state()));
        let pattern = document.pattern().clone();
        let exporter = self.exporter.clone();
        Some(Job::new(JobKind::Save, "Saving", move |worker| {
            let written = exporter.save_or_rescue(worker.files(), &pattern, &target)?;
            Ok(Filed::new(worker.files(), target, save, written))
        }))
    }

    /// The user's stamp as it was last kept. It is empty if there is none.
    pub fn load_user_pattern(&self, host: &dyn Host) -> Pattern {
        // The name of a missing file would be looked up, which unpacks the whole library.
        let path = host.folders().map(user_pattern_path).filter(|path| host.files().exists(path));
        let Some(path) = path else { return Pattern::default() };
        let options = ReadOptions { max_memory: self.reading.max_memory, ..ReadOptions::default() };
        let loaded = host.files().open_unattended(&path, &options);
        loaded.map(|loaded| loaded.pattern).unwrap_or_default()
    }

    /// Writes the user's stamp for the next start.
    pub fn keep_user_pattern(&self, pattern: Pattern) -> Job<()> {
        let exporter = self.exporter.clone();
        Job::new(JobKind::Store, "Keeping your stamp", move |worker| {
            let Some(folders) = worker.host.folders() else { return Ok(()) };
            worker.files().create_folder(&folders.data)?;
            Ok(exporter.save_macrocell(worker.files(), &pattern, &user_pattern_path(folders))?)
        })
    }
}

/// Reads every pattern at `path`.
pub fn open(path: PathBuf, reading: ReadOptions) -> Job<Vec<Opened>> {
    Job::new(JobKind::Open, "Reading", move |worker| {
        let files = worker.files();
        files.check_unattended(&path)?;
        let all = source::open_all(files, &path, &reading)?.into_iter();
        Ok(all.map(|loaded| Opened::new(files, &path, loaded)).collect())
    })
}

pub fn open_text(text: Arc<str>, reading: ReadOptions) -> Job<Vec<Opened>> {
    Job::new(JobKind::Open, "Reading", move |_| {
        let all = source::all_from_text(&text, &reading).context("the clipboard")?;
        Ok(all.into_iter().map(Opened::from).collect())
    })
}

pub fn paste(text: Arc<str>, reading: ReadOptions) -> Job<Pasted> {
    Job::new(JobKind::Read, "Pasting", move |_| {
        let all = source::all_from_text(&text, &reading).context("cannot paste")?;
        Ok(match <[Loaded; 1]>::try_from(all) {
            Ok([only]) => Pasted::One(Paste::new(only)?),
            Err(several) => Pasted::Several(several.into_iter().map(Opened::from).collect()),
        })
    })
}

fn user_pattern_path(folders: &Folders) -> PathBuf {
    folders.data.join("user-pattern.mc")
}

/// It is waited for at the end like a save, since the history cannot be had again.
fn write_populations(document: &Document, target: Target) -> Job<Filed> {
    let mut history = document.traces.populations().clone();
    // After a rewind, this drops what lay ahead.
    history.record(document.generation(), document.pattern().population());
    Job::new(JobKind::Save, "Writing", move |worker| {
        files::write(worker.files(), &target.path, |file| history.write_csv(file))?;
        Ok(Filed::new(worker.files(), target, None, Written::default()))
    })
}

/// The acorn under the cursor, on the board of the command line or else the `usual` one.
pub fn demonstration(reading: &ReadOptions, usual: Option<Board>) -> Result<Pattern> {
    let mut pattern = source::from_text("acorn", reading)?.pattern;
    let acorn = centred(&pattern.colony, Cell::new(0, -1))?;
    let fits = |board: &Board| acorn.bounds().is_some_and(|bounds| board.area().encloses(bounds));
    if pattern.board.is_none() && reading.board == BoardChoice::Own {
        pattern.board = usual.filter(fits);
    }
    if pattern.board.as_ref().is_none_or(fits) {
        pattern.colony = acorn;
    }
    Ok(pattern)
}
