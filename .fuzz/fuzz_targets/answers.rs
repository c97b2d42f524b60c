//! Whatever is handed in, as a student's file, a form or a roster, there is a sheet, and nobody
//! else's marks change.

#![no_main]

const PROBLEMS: &str = "game pebble cells 2; title \"Clear\"; goal result cleared; goal by-hand
game gttt board 3x3 line 3; b2 b1; goal win in 3
game quantum-reversi; (a1, b4) (a1, b4) -> a1; ask score
game pebble-graph graph path 2; ask moves";
const OTHER: (&str, &[u8]) = ("z/other.txt", "name 𠮷𠮷\nQ1 +1 +2 -1\nQ4 +v1".as_bytes());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((kind, bytes)) = input.split_first() else { return };
    let roster = if kind % 4 == 0 { String::from_utf8_lossy(bytes) } else { "".into() };
    let paper = (if kind % 2 == 0 { "a.txt" } else { "a.csv" }, bytes);
    let marked =
        kifu::bindings::mark(PROBLEMS, &roster, [OTHER, paper].into_iter(), &kifu_fuzz::options());
    let (sheet, _) = marked.unwrap();
    let rows = sheet.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
    assert!(rows.into_iter().any(|row| row["file"] != OTHER.0 && row["student"] == "𠮷𠮷"
        || row["file"] == OTHER.0 && row["total"] == 2));
});
