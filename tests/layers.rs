//! The code depends one way.
//!
//! The top layers have a fixed order, and each uses only itself and the layers before it. A name
//! that is gathered in `lib.rs` belongs to no layer, so using one is a fault too.
//!
//! Inside every folder, the files, the sub-folders and the `mod.rs` must not use each other in a
//! circle. Declaring a module or re-exporting a name is not a use. Using a re-exported name is a
//! use of the file that defines it. Only paths are read, so method calls are not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LIBRARY: &[&str] = &[
    "util",
    "model",
    "store",
    "kernel",
    "engine",
    "universe",
    "format",
    "catalogue",
    "files",
    "source",
    "analysis",
    "circuit",
    "search",
    "render",
    "save",
    "report",
    "python",
];

const PROGRAM: &[&str] =
    &["clock", "text", "report", "files", "explorer", "draw", "desktop", "web", "cli"];

const EXPLORER: &[&str] =
    &["shared", "tab", "finder", "helping", "settings", "filing", "command", "ui", "app"];

const TAB: &[&str] = &["navigation", "document", "study", "editing", "scene"];

#[test]
fn the_library_is_layered() {
    assert_layered("src", &[], LIBRARY);
}

#[test]
fn the_program_is_layered() {
    assert_layered("viewport", &[], PROGRAM);
}

#[test]
fn the_explorer_is_layered() {
    assert_layered("viewport", &["explorer"], EXPLORER);
    assert_layered("viewport", &["explorer", "tab"], TAB);
}

#[test]
fn no_folder_has_a_circle() {
    let found = ["src", "viewport"].map(|root| circles(root, &Crate::new(&sources(root)))).concat();
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn the_explorer_reaches_the_world_only_through_its_host() {
    let world = [
        "Instant::now",
        "SystemTime::now",
        ".elapsed()",
        "thread::",
        "fs::",
        "env::",
        "Disk",
        "winit",
        "ratatui",
    ];
    for (file, code) in sources("viewport/explorer") {
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let found = world.into_iter().find(|name| line.contains(name));
            assert_eq!(found, None, "{file}: {line}");
        }
    }
}

#[test]
fn a_path_is_followed_however_it_is_spelt() {
    let code = r#"use crate::{store::Colony as C, Universe}; // crate::render
        fn f() { super::super::engine::load('"', "crate::a \" crate::b"); super::x }
        mod inner { use super::y; }
        mod tests { use crate::python; }"#;
    let files = [("model/rule.rs", code)];
    let example = Crate::new(&files);
    let used: Vec<String> = example.uses.iter().map(|(_, path)| path.join("::")).collect();
    assert_eq!(used, ["store::Colony", "Universe", "engine::load", "model::x", "model::rule::y"]);
}

#[test]
fn a_circle_is_caught() {
    let circles_with = |mod_rs, c_rs| {
        let a_rs = "use super::B; pub struct A;";
        let files =
            [("f/mod.rs", mod_rs), ("f/a.rs", a_rs), ("f/b/c.rs", c_rs), ("f/b/mod.rs", "")];
        circles("src", &Crate::new(&files))
    };
    let re_exports = "mod a; mod b; pub use a::A; pub(crate) use b::c::C as B;";
    assert!(circles_with(re_exports, "pub struct C;").is_empty());
    assert_eq!(
        circles_with(re_exports, "pub struct C(crate::f::A);"),
        ["src/f has a circle of a, b:\n    a uses f::b::c::C\n    b uses f::a::A"]
    );
    assert_eq!(
        circles_with("mod a; pub use a::A; pub struct B(A);", ""),
        ["src/f has a circle of a, mod.rs:\n    a uses f::B\n    mod.rs uses f::a::A"]
    );
}

/// Checks the modules directly inside `parent`, in the crate whose folder is `root`.
fn assert_layered(root: &str, parent: &[&str], layers: &[&str]) {
    let sources = sources(root);
    let code = Crate::new(&sources);
    let rank = |layer: &str| layers.iter().position(|&known| known == layer);
    let layer_of = |path: &[&str]| Some(path.strip_prefix(parent)?.first()?.to_string());

    let found: BTreeSet<String> = code.files.iter().filter_map(|file| layer_of(file)).collect();
    assert_eq!(found, layers.iter().map(|layer| layer.to_string()).collect(), "the layers");

    let mut faults = Vec::new();
    for (file, path) in code.uses.iter().chain(&code.re_exports) {
        if let (Some(own), Some(used)) = (layer_of(file), layer_of(path))
            && rank(&used).is_none_or(|used| Some(used) > rank(&own))
        {
            faults.push(format!("{} uses {}", file.join("::"), path.join("::")));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Describes each circle: its folder, its members, and the paths by which they use each other.
fn circles(root: &str, code: &Crate) -> Vec<String> {
    let mut folders: BTreeMap<ModulePath, BTreeSet<Edge>> = BTreeMap::new();
    for (file, path) in &code.uses {
        let (defining_file, item) = code.definition(path);
        let depth = file.iter().zip(&defining_file).take_while(|(a, b)| a == b).count();
        let [from, to] = [file, &defining_file].map(|file| *file.get(depth).unwrap_or(&"mod.rs"));
        if from != to {
            folders.entry(file[..depth].to_vec()).or_default().insert((from, to, item.join("::")));
        }
    }
    let mut found = Vec::new();
    for (folder, edges) in &folders {
        let mut circles: BTreeMap<Vec<&str>, String> = BTreeMap::new();
        for (from, to, item) in edges {
            let mut members = Vec::from_iter(reachable(from, edges));
            members.retain(|member| reachable(member, edges).contains(from));
            if members.contains(to) {
                *circles.entry(members).or_default() += &format!("\n    {from} uses {item}");
            }
        }
        let folder = [&[root], &folder[..]].concat().join("/");
        for (members, uses) in circles {
            found.push(format!("{folder} has a circle of {}:{uses}", members.join(", ")));
        }
    }
    found
}

/// A member of a folder, the member that it uses, and the item that it uses.
type Edge<'a> = (&'a str, &'a str, String);

fn reachable<'a>(start: &'a str, edges: &BTreeSet<Edge<'a>>) -> BTreeSet<&'a str> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(member) = pending.pop() {
        if seen.insert(member) {
            pending.extend(edges.iter().filter(|edge| edge.0 == member).map(|edge| edge.1));
        }
    }
    seen
}

/// The name, counted from `root`, and the text of each Rust file. Tests are left out.
fn sources(root: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(root)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().display().to_string();
        if path.is_dir() && name != "tests" {
            let inside = sources(&format!("{root}/{name}"));
            files.extend(inside.into_iter().map(|(file, code)| (format!("{name}/{file}"), code)));
        } else if name.ends_with(".rs") && name != "tests.rs" {
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    files
}

/// A path counted from the crate's root. A file is known by the path of its module.
type ModulePath<'a> = Vec<&'a str>;

#[derive(Default)]
struct Crate<'a> {
    files: BTreeSet<ModulePath<'a>>,
    /// Each file, with a path that it uses.
    uses: Vec<(ModulePath<'a>, ModulePath<'a>)>,
    re_exports: Vec<(ModulePath<'a>, ModulePath<'a>)>,
    /// What each name that a `use` brings into a module stands for.
    imports: BTreeMap<ModulePath<'a>, ModulePath<'a>>,
}

impl<'a> Crate<'a> {
    fn new(sources: &'a [(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let module_of = |file: &'a str| {
            let parts = file.trim_end_matches(".rs").split('/');
            Vec::from_iter(parts.filter(|part| !["mod", "lib", "main"].contains(part)))
        };
        let files = sources.iter().map(|(file, _)| module_of(file.as_ref())).collect();
        let mut code = Crate { files, ..Crate::default() };
        for (file, text) in sources {
            code.read_file(&module_of(file.as_ref()), &tokens(text.as_ref()));
        }
        code
    }

    fn read_file(&mut self, file: &ModulePath<'a>, tokens: &[&'a str]) {
        let mut module = file.clone();
        // For each open brace, how long `module` was before it.
        let mut braces = Vec::new();
        let mut re_exported = BTreeMap::new();
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            at += 1;
            match (before, rest) {
                (_, ["mod", "tests", "{", ..]) => return,
                (_, ["{", ..]) => {
                    braces.push(module.len());
                    if let [.., "mod", name] = before {
                        module.push(name);
                    }
                }
                (_, ["}", ..]) => module.truncate(braces.pop().unwrap()),
                // The rest of another path, or the path in `pub(in …)`.
                ([.., "::"] | [.., "(", "in"], _) => {}
                (_, [first, "::", ..]) if self.starts_a_path(&module, first) => {
                    let mut paths = Vec::new();
                    at = tokens.len() - read_paths(rest, module.clone(), &mut paths).len();
                    for (name, path) in paths {
                        if before.ends_with(&["use"]) {
                            self.imports.insert([&module[..], &[name]].concat(), path.clone());
                        }
                        if let [.., "pub" | ")", "use"] = before {
                            re_exported.insert(name, path.clone());
                            self.re_exports.push((file.clone(), path));
                        } else {
                            self.uses.push((file.clone(), path));
                        }
                    }
                }
                ([.., "." | "fn" | "mod"], _) => {}
                (_, [name, ..]) if re_exported.contains_key(name) => {
                    self.uses.push((file.clone(), re_exported[name].clone()));
                }
                _ => {}
            }
        }
    }

    fn starts_a_path(&self, module: &[&'a str], name: &'a str) -> bool {
        ["crate", "super", "self"].contains(&name)
            || self.files.contains(&[module, &[name]].concat())
    }

    /// Follows re-exports to the file that defines `path`, and gives the item's own path too.
    fn definition(&self, path: &[&'a str]) -> (ModulePath<'a>, ModulePath<'a>) {
        let depth = (1..=path.len()).take_while(|&n| self.files.contains(&path[..n])).count();
        let (item, rest) = path.split_at(path.len().min(depth + 1));
        match self.imports.get(item) {
            Some(origin) if depth < path.len() => self.definition(&[origin, rest].concat()),
            _ => (path[..depth].to_vec(), item.to_vec()),
        }
    }
}

/// Reads a path, or a group of them in braces, with the name that a `use` would give to each.
/// Returns the tokens that follow.
fn read_paths<'a, 't>(
    mut tokens: &'t [&'a str],
    mut path: ModulePath<'a>,
    paths: &mut Vec<(&'a str, ModulePath<'a>)>,
) -> &'t [&'a str] {
    match tokens[0] {
        "{" => {
            while !matches!(tokens, ["}", ..] | [",", "}", ..]) {
                tokens = read_paths(&tokens[1..], path.clone(), paths);
            }
            return &tokens[if tokens[0] == "," { 2 } else { 1 }..];
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name),
    }
    let (name, rest) = match tokens {
        [_, "::", rest @ ..] if rest[0] != "<" => return read_paths(rest, path, paths),
        [_, "as", name, rest @ ..] => (*name, rest),
        _ => (*path.last().unwrap_or(&"crate"), &tokens[1..]),
    };
    paths.push((name, path));
    rest
}

/// Splits code into words, `::` and single marks. Comments and literal text are dropped.
fn tokens(mut code: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let end_of = |mark: &str, from| from + code[from..].find(mark).unwrap() + mark.len();
        let (length, is_kept) = match code.as_bytes() {
            [b'/', b'/', ..] => (end_of("\n", 2), false),
            [b'r', b'#', b'"', ..] => (end_of("\"#", 3), false),
            [b'r', b'"', ..] => (end_of("\"", 2), false),
            [b'\'', b'\\', ..] => (end_of("'", 3), false),
            [b'\'', _, b'\'', ..] => (3, false),
            [b'"', ..] => {
                let mut end = 1;
                while code.as_bytes()[end] != b'"' {
                    end += if code.as_bytes()[end] == b'\\' { 2 } else { 1 };
                }
                (end + 1, false)
            }
            [b':', b':', ..] => (2, true),
            _ if is_in_word(first) => (code.find(|c| !is_in_word(c)).unwrap_or(code.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(is_kept.then_some(&code[..length]));
        code = &code[length..];
    }
    tokens
}
