//! The layers point one way: each uses only itself and those before it.
//!
//! A name that is gathered in `lib.rs` belongs to no layer, so using one is a fault too.

use std::fs;
use std::path::{Path, PathBuf};

const LIBRARY: &[&str] = &[
    "model", "store", "kernel", "engine", "universe", "formats", "sources", "analysis", "render",
    "python",
];

const PROGRAM: &[&str] =
    &["text", "report", "link", "files", "explorer", "draw", "desktop", "web", "cli"];
const EXPLORER: &[&str] = &[
    "host",
    "notices",
    "jobs",
    "thumbnail",
    "document",
    "navigation",
    "study",
    "soups",
    "editing",
    "scene",
    "settings",
    "palette",
    "recent",
    "filing",
    "command",
    "ui",
    "wiring",
];

#[test]
fn in_the_library() {
    assert_layered("src", &[], LIBRARY);
}

#[test]
fn in_the_program() {
    assert_layered("viewport", &[], PROGRAM);
}

#[test]
fn in_the_explorer() {
    assert_layered("viewport", &["explorer"], EXPLORER);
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
    for file in source_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("viewport/explorer")) {
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_used = |name: &&str| line.contains(name);
            let found = world.into_iter().find(is_used);
            assert_eq!(found, None, "{}: {line}", file.display());
        }
    }
}

#[test]
fn a_path_is_followed_however_it_is_spelt() {
    let code = "use crate::{store::Colony, Universe};\n// crate::render\nsuper::super::engine::load(); super::x";
    let module = ["model", "rule"].map(String::from);
    let used: Vec<String> = paths_in(code, &module).iter().map(|path| path.join("::")).collect();
    assert_eq!(used, ["store::Colony", "Universe", "engine::load", "model::x"]);
}

/// Checks the modules directly inside `parent`, in the crate whose folder is `root`.
fn assert_layered(root: &str, parent: &[&str], layers: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
    let layer_of = |path: &[String]| {
        let is_inside = path.len() > parent.len() && path[..parent.len()] == *parent;
        is_inside.then(|| path[parent.len()].clone())
    };
    let rank = |layer: &str| layers.iter().position(|&known| known == layer);
    let mut faults = Vec::new();
    let mut unseen = layers.to_vec();
    for file in source_files(&root) {
        let module = module_of(file.strip_prefix(&root).unwrap());
        let Some(layer) = layer_of(&module) else { continue };
        unseen.retain(|&known| known != layer);
        let own_rank = rank(&layer).unwrap_or_else(|| panic!("{layer} is not a known layer"));
        for path in paths_in(&fs::read_to_string(&file).unwrap(), &module) {
            let Some(used) = layer_of(&path) else { continue };
            if rank(&used).is_none_or(|used_rank| used_rank > own_rank) {
                faults.push(format!("{} uses {}", file.display(), path.join("::")));
            }
        }
    }
    assert!(unseen.is_empty(), "there is no code for {unseen:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Tests may use anything, and are left out.
fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("tests") {
            continue;
        }
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn module_of(file: &Path) -> Vec<String> {
    let stem = file.with_extension("");
    let mut module: Vec<String> = stem.iter().map(|part| part.display().to_string()).collect();
    module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
    module
}

/// Each path in `code` that starts with `crate` or `super`, counted from the crate's root.
fn paths_in(code: &str, module: &[String]) -> Vec<Vec<String>> {
    // In a test module at the foot of a file, `super` is the file itself.
    let (code, _) = code.split_once("mod tests {").unwrap_or((code, ""));
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let mut spaced = lines.collect::<Vec<_>>().join(" ");
    for mark in ["::", "{", "}", ",", ";", "(", ")", "<", ">", "[", "]", "&", "$", "|", "."] {
        spaced = spaced.replace(mark, &format!(" {mark} "));
    }
    let tokens: Vec<&str> = spaced.split_whitespace().collect();
    let mut rest = &tokens[..];
    let mut paths = Vec::new();
    while !rest.is_empty() {
        rest = match rest {
            ["crate" | "super", "::", ..] => read_paths(rest, module.to_vec(), &mut paths),
            _ => &rest[1..],
        };
    }
    paths
}

/// Reads a path, or a group of them in braces, and returns the tokens that follow.
fn read_paths<'a>(
    mut tokens: &'a [&'a str],
    mut path: Vec<String>,
    paths: &mut Vec<Vec<String>>,
) -> &'a [&'a str] {
    match tokens[0] {
        "{" => {
            while tokens[0] != "}" {
                tokens = match tokens {
                    ["{" | ",", "}", ..] => &tokens[1..],
                    ["{" | ",", rest @ ..] => read_paths(rest, path.clone(), paths),
                    _ => &tokens[1..],
                };
            }
            return &tokens[1..];
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name.to_owned()),
    }
    if let [_, "::", rest @ ..] = tokens {
        return read_paths(rest, path, paths);
    }
    paths.push(path);
    &tokens[1..]
}
