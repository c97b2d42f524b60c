//! The shape of the source, which the book's page on architecture describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::program::ROOT;

/// A folder imports only from those before it.
const FOLDERS: [&str; 11] = [
    "text",
    "syntax",
    "draw",
    "search",
    "model",
    "hypergraph",
    "games",
    "play",
    "tools",
    "api",
    "cli",
];

/// Each Rust file below a folder of `src`, and its code without comments or tests.
fn sources(folder: &str) -> Vec<(String, String)> {
    let src = Path::new(ROOT).join("src");
    let paths =
        walkdir::WalkDir::new(src.join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
        let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        (path.strip_prefix(&src).unwrap().to_str().unwrap().replace('\\', "/"), code.join("\n"))
    };
    let found: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
        .filter(|path| !path.ends_with("tests.rs"))
        .map(read)
        .collect();
    assert!(!found.is_empty(), "{folder}");
    found
}

fn subfolders(folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(format!("{ROOT}/src/{folder}")).unwrap().map(Result::unwrap);
    entries
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect()
}

/// The word after each `prefix`.
fn after<'a>(prefix: &'a str, code: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix)
        .skip(1)
        .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn imports_go_one_way() {
    assert_eq!(subfolders(""), FOLDERS.map(String::from).into());
    for (rank, folder) in FOLDERS.iter().enumerate() {
        for (file, code) in sources(folder) {
            for import in after("crate::", &code) {
                assert!(FOLDERS[..=rank].contains(&import), "{file} imports `{import}`");
            }
            let depth = file.matches('/').count() - usize::from(file.ends_with("mod.rs"));
            assert!(
                !code.contains(&"super::".repeat(depth + 1)),
                "{file} climbs out of its folder"
            );
        }
    }
}

#[test]
fn tools_import_in_no_circle() {
    let imports = |tool: String| {
        let code: String =
            sources(&format!("tools/{tool}")).into_iter().map(|(_, code)| code).collect();
        let others: Vec<_> = after("crate::tools::", &code)
            .filter(|other| *other != tool)
            .map(String::from)
            .collect();
        (tool, others)
    };
    let mut left: BTreeMap<_, _> = subfolders("tools").into_iter().map(imports).collect();
    while let Some((free, _)) =
        left.iter().find(|(_, others)| others.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&free.clone());
    }
    assert_eq!(left, BTreeMap::new());
}

/// The ways in which code, in lower case, could name the game of a folder. A pebble is also a thing
/// that any picture may show, so that word counts only as a name: quoted, in a path, or beside `game`.
fn names_of(game: &str) -> Vec<String> {
    match game {
        "pebble" => {
            ["\"pebble\"", "pebble::", "game pebble", "pebble game"].map(String::from).into()
        }
        _ => vec![game.to_owned(), game.replace('_', "-"), game.replace('_', "")],
    }
}

/// Only the list of games may import or name one, and the examples of `--help` may name one.
#[test]
fn shared_code_names_no_game() {
    let games = subfolders("games");
    for (file, code) in FOLDERS.into_iter().flat_map(sources) {
        let code = code.to_lowercase();
        assert!(!code.contains("downcast"), "{file}");
        if ["games/mod.rs", "play/games.rs"].contains(&&*file) {
            continue;
        }
        assert!(
            file.starts_with("games/") || !code.contains("crate::games"),
            "{file} imports a game"
        );
        if file == "cli/help.rs" {
            continue;
        }
        for game in games.iter().filter(|game| !file.starts_with(&format!("games/{game}"))) {
            for name in names_of(game) {
                assert!(!code.contains(&name), "{file} names {game}");
            }
        }
    }
}

/// A message of the core recommends a `Remedy`, which each front end names in its own way.
#[test]
fn only_the_program_names_a_flag() {
    let starts_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase() || c == '{');
    for (file, code) in FOLDERS.into_iter().filter(|&folder| folder != "cli").flat_map(sources) {
        if file.ends_with("/tests.rs") {
            continue;
        }
        for line in code.lines() {
            // `var(--ink)` is a colour of a style sheet.
            let line = line.replace("var(--", "");
            assert!(!line.split("--").skip(1).any(starts_flag), "{file} names a flag: {line}");
        }
    }
}

#[test]
fn only_the_program_touches_the_world() {
    for (file, code) in FOLDERS.into_iter().filter(|&folder| folder != "cli").flat_map(sources) {
        for call in [
            "std::fs",
            "std::env",
            "std::process",
            "stdin()",
            "stdout()",
            "stderr()",
            "println!",
            "std::time::Instant",
        ] {
            assert!(!code.contains(call), "{file} has `{call}`");
        }
    }
}

/// A game's own checker may import the shared one, and neither imports anything else.
#[test]
fn the_proof_checkers_stand_alone() {
    for owner in ["hypergraph", "games/gttt", "games/positional"] {
        for (file, code) in sources(&format!("{owner}/proof/checker")) {
            let code = code.replace("crate::hypergraph::proof::checker::", "");
            let way_out = if file.ends_with("mod.rs") { "super::" } else { "super::super::" };
            assert!(!code.contains("crate::") && !code.contains(way_out), "{file}");
        }
    }
}

#[test]
fn every_code_is_in_the_book_and_every_error_has_an_example() {
    let page = fs::read_to_string(format!("{ROOT}/book/src/errors.md")).unwrap();
    let code: String = FOLDERS.into_iter().flat_map(sources).map(|(_, code)| code).collect();
    let mut found = 0;
    for declaration in code.split("::new(Kind::").skip(1) {
        let (kind, rest) = declaration.split_once(", \"").unwrap();
        let name = rest.split('"').next().unwrap();
        assert!(
            name.starts_with(&kind.to_lowercase()) && page.contains(&format!("`{name}`")),
            "{name}"
        );
        // An example of a limit on size would be a very large file.
        let needs_example = !["Undecided", "Notice"].contains(&kind) && !name.ends_with("-size");
        let example = format!("{ROOT}/examples/invalid/{}.kifr", name.replace("::", "-"));
        assert!(!needs_example || Path::new(&example).exists(), "{example}");
        found += 1;
    }
    assert_eq!(
        found,
        page.split("\n| `")
            .skip(1)
            .map(|row| row.split(" | ").next().unwrap().matches("::").count())
            .sum::<usize>()
    );
}
