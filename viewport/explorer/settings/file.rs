//! Reads and writes `settings.toml`. A wrong line costs only itself.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::values::{Settings, VERSION};
use crate::explorer::shared::host::{Folders, Host};
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::explorer::shared::notices::Notices;
use crate::files::Files;

const MAX_FILE_BYTES: u64 = 1 << 20;
/// A file with more lines than this that are not TOML is not used at all.
const MAX_BAD_LINES: usize = 20;
/// These keys affect how the next run starts, so they are saved only when the user asks.
const NOT_PREFERENCES: [&str; 4] = ["screen", "speed", "topology", "window"];

impl Settings {
    /// The saved settings. What is missing or wrong in the file has its default.
    pub fn load(host: &dyn Host, notices: &mut Notices) -> Settings {
        let Some(folders) = host.folders() else { return Settings::default() };
        let file = SettingsFile::read(host.files(), &path(folders));
        let file = file.inspect_err(|error| notices.complain(error)).unwrap_or_default();
        if let Some(problem) = file.problems.first() {
            notices.complain(format_args!("settings.toml, {problem}. The other settings are used"));
        }
        file.settings
    }

    #[cfg(target_family = "wasm")]
    pub fn replace_file(host: &dyn Host, text: &[u8]) -> Result<()> {
        let folders = host.folders().context("there is no folder for the settings")?;
        anyhow::ensure!(text.len() as u64 <= MAX_FILE_BYTES, "settings.toml is too large");
        host.files().create_folder(&folders.config)?;
        Ok(coordlife::files::write(host.files(), &path(folders), |file| Ok(file.write_all(text)?))?)
    }

    pub fn save(self) -> Job<()> {
        self.save_all_but(&[])
    }

    pub fn save_preferences(self) -> Job<()> {
        self.save_all_but(&NOT_PREFERENCES)
    }

    fn save_all_but(self, left_out: &'static [&str]) -> Job<()> {
        Job::new(JobKind::Store, "Saving the settings", move |worker| {
            let folders =
                worker.host.folders().context("there is no home folder for the settings")?;
            self.write(worker.files(), folders, left_out)
        })
    }

    /// Writes these over the file as it is now, whose other keys are kept.
    fn write(self, files: &dyn Files, folders: &Folders, left_out: &[&str]) -> Result<()> {
        let path = path(folders);
        let SettingsFile { settings: found, mut table, problems } =
            SettingsFile::read(files, &path)?;
        // What the user typed is about to be dropped, so the old file is kept.
        if !problems.is_empty() {
            let mut names =
                (1..).map(|n| path.with_file_name(format!("settings.damaged-{n}.toml")));
            files.rename(&path, &names.find(|name| !files.exists(name)).unwrap_or_default())?;
        }
        let own = toml::Table::try_from(Settings { version: found.version.max(VERSION), ..self })?;
        table.extend(own.into_iter().filter(|(key, _)| !left_out.contains(&key.as_str())));
        files.create_folder(&folders.config)?;
        Ok(coordlife::files::write(files, &path, |file| Ok(write!(file, "{table}")?))?)
    }
}

fn path(folders: &Folders) -> PathBuf {
    folders.config.join("settings.toml")
}

/// As much of `settings.toml` as makes sense.
#[derive(Default)]
pub struct SettingsFile {
    pub settings: Settings,
    /// Every key that is not wrong, including those that this version does not know.
    table: toml::Table,
    pub problems: Vec<String>,
}

impl SettingsFile {
    fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        match files.read_small(path, MAX_FILE_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => {
                Ok(Self::parse(&bytes.with_context(|| format!("cannot read {}", path.display()))?))
            }
        }
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let mut file = Self::default();
        let text = String::from_utf8_lossy(bytes);
        for (key, mut value) in file.table_of(&text) {
            let alone =
                |value: &toml::Value| toml::Table::from_iter([(key.clone(), value.clone())]);
            if let toml::Value::Table(lines) = &mut value {
                lines.retain(|name, line| {
                    let table = toml::Table::from_iter([(name.to_owned(), line.clone())]);
                    let problem = Settings::of(alone(&table.into())).err();
                    file.problems.extend(problem.iter().map(|it| format!("{key}.{name}: {it}")));
                    problem.is_none()
                });
            }
            let lower = value.as_str().map(|text| text.to_lowercase().into());
            let mut spellings = std::iter::once(value.clone()).chain(lower);
            match spellings.find(|value| Settings::of(alone(value)).is_ok()) {
                Some(value) => _ = file.table.insert(key, value),
                None => file.problems.extend(
                    Settings::of(alone(&value)).err().map(|problem| format!("{key}: {problem}")),
                ),
            }
        }
        file.settings = Settings::of(file.table.clone()).unwrap_or_default();
        file
    }

    /// The table in `text`, without the lines that are not TOML.
    fn table_of(&mut self, text: &str) -> toml::Table {
        let mut lines = Vec::from_iter(text.split('\n'));
        for _ in 0..MAX_BAD_LINES {
            let text = lines.join("\n");
            let error = match text.parse() {
                Ok(table) => return table,
                Err::<_, toml::de::Error>(error) => error,
            };
            let at = error.span().map_or(0, |span| span.start);
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            // A bracket that is never closed is reported at the end.
            let line = lines[..=line].iter().rposition(|line| !line.trim().is_empty()).unwrap_or(0);
            self.problems.push(format!("line {}: {}", line + 1, error.message()));
            lines[line] = "";
        }
        toml::Table::new()
    }
}
