//! Finds the rule that a name stands for: in a table that came with the pattern, in a folder of
//! rule files, or built in.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::table_end::Rows;
use crate::format::options::ReadOptions;
use crate::format::text::{Line, Lines, read_text, rle_header, too_large};
use crate::model::rule::looks_like_a_name;
use crate::model::rule::{Table, table};
use crate::model::{Automaton, Error, Result};
use crate::util::text::printable;

/// The most bytes of the rule files that come with a pattern, and of any one in a folder. Several
/// copies are held while a table is read.
fn max_bytes(options: &ReadOptions) -> usize {
    (options.max_memory / 8).clamp(2 << 20, 64 << 20)
}

/// What a rule file takes beyond its text.
const BYTES_A_FILE: usize = 128;
const A_RULE_FILE: &str = "a rule file";
const MAX_NAME_LENGTH: usize = 200;
/// The last two are Golly's older formats. Such a file is one section, and does not name its rule.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];
const SHARED: &str = "-shared";
/// The most lines of prose that are looked through for more rows of a table.
const MAX_PROSE_LINES: usize = 10_000;

/// The rule that `text` spells, or the table of that name. A table is looked for in the
/// [`rule_folders`](ReadOptions::rule_folders), among the names that are built in, and in the
/// [`further_rule_folders`](ReadOptions::further_rule_folders).
///
/// ```
/// let wireworld = coordlife::format::find_rule("WireWorld", &Default::default())?;
/// assert_eq!(wireworld.state_name(3), Some("wire"));
/// # Ok::<(), coordlife::Error>(())
/// ```
pub fn find_rule(text: &str, options: &ReadOptions) -> Result<Automaton> {
    RuleFiles::new(options).find_rule(text, options)
}

/// A name comes from a stranger's file, so it must never be a path.
pub(crate) fn could_name_a_table(text: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&text.len())
        && text.chars().all(is_plain)
        && !text.starts_with('.')
}

fn is_plain(symbol: char) -> bool {
    symbol.is_alphanumeric() || "-_+.,'()".contains(symbol)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub(crate) fn is_rule_file(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

pub(crate) fn is_old_rule_file(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS[1..])
}

struct RuleFile {
    name: String,
    text: String,
    /// Its table, so that the patterns which share the file compile it once.
    compiled: OnceCell<Automaton>,
}

/// The rule files that have come with a pattern.
pub(crate) struct RuleFiles {
    files: Vec<Rc<RuleFile>>,
    size: usize,
    max_bytes: usize,
}

impl RuleFiles {
    pub fn new(options: &ReadOptions) -> Self {
        Self { files: Vec::new(), size: 0, max_bytes: max_bytes(options) }
    }

    /// The names of the rules, without those of files that only give a family its colours.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str()).filter(|name| !name.ends_with(SHARED))
    }

    /// The bytes that the files take, without those that are borrowed.
    pub fn memory(&self) -> usize {
        self.size
    }

    /// Adds the files that came with another pattern. An earlier file of the same name wins.
    pub fn borrow_from(&mut self, other: &RuleFiles) {
        self.files.extend_from_slice(&other.files);
    }

    /// The same files, with the last one first.
    pub fn reversed(&self) -> Self {
        Self { files: self.files.iter().rev().cloned().collect(), ..*self }
    }

    /// Keeps `text`, if it is a rule file.
    pub fn add(&mut self, text: String) -> Result<()> {
        self.add_named(None, text)
    }

    pub fn add_file(&mut self, path: &Path, input: &mut dyn Read) -> Result<()> {
        let stem = path.file_stem().filter(|_| is_old_rule_file(path));
        let name = stem.map(|stem| stem.to_string_lossy().replace(|it| !is_plain(it), "_"));
        self.add_named(name, read_text(input, self.max_bytes, A_RULE_FILE)?)
    }

    /// `name` is used if the text has none.
    fn add_named(&mut self, name: Option<String>, text: String) -> Result<()> {
        self.size += text.len() + BYTES_A_FILE;
        if self.size > self.max_bytes {
            return Err(too_large(A_RULE_FILE, self.max_bytes));
        }
        let name = text.lines().find_map(table::name_in).map(str::to_owned).or(name);
        let file = name.map(|name| RuleFile { name, text, compiled: OnceCell::new() });
        self.files.extend(file.map(Rc::new));
        Ok(())
    }

    /// Keeps the rule file whose first line is `first`. After its transitions, the rule file ends at the
    /// end of the passage, or where another rule file or a pattern starts. Prose after its last row is
    /// left to be read.
    pub fn add_lines(&mut self, first: Line, lines: &mut Lines) -> Result<()> {
        let mut text = String::new();
        let mut number = 1;
        let mut has_transitions = false;
        // Only in a section of transitions.
        let mut rows: Option<Rows> = None;
        // The lines from the first that is not a row. They are the table's after all, if more of it follows.
        let mut prose = Vec::new();
        // A forum may have indented the whole file.
        let margin = indent(&first).to_owned();

        lines.unread(vec![first]);
        while text.len() <= self.max_bytes && prose.len() < MAX_PROSE_LINES {
            let Some(line) = lines.next()? else {
                if has_transitions || !lines.next_passage() {
                    break;
                }
                continue;
            };
            let content = line.trimmed();
            if has_transitions && starts_something_else(content) {
                lines.unread(vec![line]);
                break;
            }
            has_transitions |= table::has_transitions(content);
            let is_prose = if content.starts_with('@') && (prose.is_empty() || is_heading(content))
            {
                rows = table::has_transitions(content).then(Rows::default);
                false
            } else if content.is_empty() || content.starts_with('#') {
                !prose.is_empty()
            } else {
                rows.as_mut().is_some_and(|rows| !rows.accepts(content))
            };
            prose.push(line);
            if is_prose {
                continue;
            }
            for line in prose.drain(..) {
                // Each line keeps its number in the whole text, for a refusal.
                let breaks = (line.number - number).min(self.max_bytes as u64 / 2);
                text += &if breaks == 0 { " ".into() } else { "\n".repeat(breaks as usize) };
                text += indent(&line).strip_prefix(&margin).unwrap_or_default();
                text += line.trimmed();
                number = line.number;
            }
        }
        lines.unread(prose);
        text.push('\n');
        self.add(text)
    }

    /// The rule that `text` spells or names, unless a table is known to have that name.
    pub fn rule_unless_table(&self, text: &str, options: &ReadOptions) -> Option<Automaton> {
        let named = || Automaton::from_notation_or_name(text).ok();
        Automaton::from_notation(text).ok().or_else(|| named().filter(|_| !self.has(text, options)))
    }

    /// The file of the table `name`, if it came with the pattern.
    fn own(&self, name: &str) -> Option<&RuleFile> {
        self.files.iter().find(|file| file.name == name).map(Rc::as_ref)
    }

    /// Whether there is a file for the table `name`.
    pub fn has(&self, name: &str, options: &ReadOptions) -> bool {
        self.own(name).is_some() || path_of(name, options).is_some()
    }

    pub fn find_rule(&self, text: &str, options: &ReadOptions) -> Result<Automaton> {
        let name = text.trim();
        let own = self.own(name);
        if let Some(table) = own.and_then(|file| file.compiled.get()) {
            return Ok(table.clone());
        }
        // Golly ships LifeHistory as a table. That table is the built-in rule, only slower.
        let is_spelt = Automaton::from_notation(name)
            .is_ok_and(|rule| own.is_none() || rule.marks().is_some());
        if is_spelt || !could_name_a_table(name) {
            return name.parse();
        }
        // In Golly, a file with no transitions only gives colours or icons to a rule that it has.
        let is_only_looks = |text: &str| {
            text.contains("@RULE")
                && !text.lines().any(table::has_transitions)
                && name.parse::<Automaton>().is_ok()
        };
        if let Some(text) = self.find(name, options)?.filter(|text| !is_only_looks(text)) {
            let family = name.rsplit_once('-').map(|(prefix, _)| format!("{prefix}{SHARED}"));
            let shared = family.and_then(|family| self.find(&family, options).ok()?);
            let table = Table::parse(name, &text, &shared.unwrap_or_default(), options.max_memory)?;
            return Ok(match own {
                Some(file) => file.compiled.get_or_init(|| table.into()).clone(),
                None => table.into(),
            });
        }
        name.parse().map_err(|error| match error {
            Error::Rule { rule, problem } if looks_like_a_name(name) || !name.contains(',') => {
                Error::Rule { problem: format!("{problem}; {}", not_found(name, options)), rule }
            }
            other => other,
        })
    }

    fn find(&self, name: &str, options: &ReadOptions) -> Result<Option<Cow<'_, str>>> {
        if let Some(file) = self.own(name) {
            return Ok(Some(file.text.as_str().into()));
        }
        let Some(path) = path_of(name, options) else { return Ok(None) };
        let read = |mut file| read_text(&mut file, self.max_bytes, A_RULE_FILE);
        let text = File::open(&path).map_err(Error::from).and_then(read);
        text.map(|text| Some(text.into())).map_err(|error| Error::Rule {
            rule: name.to_owned(),
            problem: format!("cannot read {}: {error}", printable(path.display())),
        })
    }
}

/// The file in a folder for the table `name`. A built-in name hides only the further folders.
fn path_of(name: &str, options: &ReadOptions) -> Option<PathBuf> {
    let first_in = |folders: &[PathBuf]| {
        let paths = |folder: &PathBuf| EXTENSIONS.map(|it| folder.join(format!("{name}.{it}")));
        folders.iter().flat_map(paths).find(|path| path.is_file())
    };
    if !could_name_a_table(name) {
        return None;
    }
    first_in(&options.rule_folders).or_else(|| {
        first_in(&options.further_rule_folders).filter(|_| name.parse::<Automaton>().is_err())
    })
}

/// Whether a line that starts with `@` is the title of a section, and not the name of a forum's member.
fn is_heading(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|title| !title.contains(char::is_lowercase))
}

fn starts_something_else(text: &str) -> bool {
    table::name_in(text).is_some()
        || text.starts_with("#CXRLE")
        || text.starts_with("[M2]")
        || (rle_header::is_one(text) && !text.contains('{'))
}

fn indent(line: &Line) -> &str {
    &line.text[..line.text.len() - line.text.trim_start_matches([' ', '\t']).len()]
}

fn not_found(name: &str, options: &ReadOptions) -> String {
    let shown = |folder: &PathBuf| {
        printable(if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.display())
    };
    let folders: Vec<String> =
        options.rule_folders.iter().chain(&options.further_rule_folders).map(shown).collect();
    let places = match &folders[..] {
        [] => String::new(),
        // No folder can be read there.
        _ if cfg!(all(target_family = "wasm", target_os = "unknown")) => String::new(),
        _ => format!(", and there is no {name}.rule in {}", folders.join(" or ")),
    };
    format!("no rule table of that name was given{places}")
}
