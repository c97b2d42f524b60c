//! Adding a file to `examples/` adds a test.

use std::path::Path;

use crate::program::{ROOT, kifu};

fn relative(path: &Path) -> String {
    path.strip_prefix(Path::new(ROOT).canonicalize().unwrap())
        .unwrap()
        .to_str()
        .unwrap()
        .replace('\\', "/")
}

#[test]
fn valid() {
    insta::glob!(
        "../../examples",
        "{pebble,pebble-graph,gttt,positional,quantum-reversi}/*.kifr",
        |path| {
            let ran = kifu(&["run", &relative(path)]);
            assert_eq!((ran.status, ran.err.as_str()), (0, ""));
            insta::assert_snapshot!(ran.transcript());
            assert_eq!(kifu(&["fmt", "--check", &relative(path)]).status, 0);
        }
    );
}

#[test]
fn invalid() {
    insta::glob!("../../examples", "invalid/*.kifr", |path| {
        let (file, name) = (relative(path), path.file_stem().unwrap().to_str().unwrap());
        let mut arguments = vec!["check", &file, "--max-steps", "30000000"];
        if name == "claim-not-the-problem" {
            arguments.extend(["--against", "examples/pebble/figure-4.kifr"]);
        }
        let [english, japanese] =
            ["en", "ja"].map(|language| kifu(&[&arguments[..], &["--lang", language]].concat()));
        assert_eq!(english.status, 1);
        assert!(
            name.starts_with("problem")
                || english.err.contains(&format!("[{}]", name.replacen('-', "::", 1))),
            "{}",
            english.err
        );
        insta::assert_snapshot!(format!("{}\n\n{}", english.transcript(), japanese.transcript()));
    });
}

#[test]
fn a_collapse_is_told_stage_by_stage() {
    insta::assert_snapshot!(
        kifu(&["run", "--steps", "examples/quantum-reversi/worked-game.kifr"]).transcript()
    );
}
