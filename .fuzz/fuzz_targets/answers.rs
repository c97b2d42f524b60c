//! Whatever is handed in, as a student's file, a form, a page, an archive or a roster, there is a
//! sheet, and nobody else's marks change.

#![no_main]

use kifu::bindings::{AnswerFile, MarkRequest};

const PROBLEMS: &str = "game pebble cells 2; title \"Clear\"; goal result cleared; goal by-hand
game gttt board 3x3 line 3; b2 b1; goal win in 3
game quantum-reversi; (a1, b4) (a1, b4) -> a1; ask score
game pebble-graph graph path 2; ask moves";
const OTHER: AnswerFile<'_> = AnswerFile {
    path: "z/other.txt",
    bytes: "name 𠮷𠮷\nQ1 +1 +2 -1\nQ4 +v1".as_bytes(),
    modified: 0,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((kind, bytes)) = input.split_first() else { return };
    let path = ["a.txt", "a.csv", "a.html"][usize::from(kind % 3)];
    let roster = if kind % 4 == 0 { bytes } else { &[] };
    let files = vec![OTHER, AnswerFile { path, bytes, modified: 0 }];
    let request = MarkRequest { problems: PROBLEMS, roster, files, ..MarkRequest::default() };
    let Ok(sheet) = kifu::bindings::mark(&request, &kifu_fuzz::options()) else {
        assert!(!roster.is_empty(), "only a roster that cannot be read stops the marking");
        return;
    };

    let is_others = |row: serde_json::Value| {
        let shares_the_name = row["file"] != OTHER.path && row["student"] == "𠮷𠮷";
        shares_the_name || row["file"] == OTHER.path && row["total"] == 2
    };
    assert!(sheet.text.lines().map(|row| serde_json::from_str(row).unwrap()).any(is_others));
});
