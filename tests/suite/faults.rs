//! Limits, and a world that goes wrong.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::program::{ROOT, command, folder, kifu, kifu_in};

#[test]
fn an_oversized_record_leaves_the_next_one_checked() {
    let text = format!("game pebble cells 1\n#{}\ngame pebble cells 1; +1", "x".repeat(33 << 20));
    let records = kifu_in(ROOT, &["check", "--format", "json", "-"], text).json();
    assert_eq!(records[0]["diagnostics"][0]["code"], "limit::record-size");
    assert!(records[1]["valid"] == true && records[1]["line"] == 3);
}

#[test]
fn long_lines_are_clipped_and_many_errors_are_counted() {
    let ran = kifu_in(
        ROOT,
        &["check", "-"],
        format!("game pebble cells 1\n{}-1", "+1 -1 ".repeat(20_000)),
    );
    assert!(ran.err.contains("-:2:120001") && ran.err.len() < 1000, "{}", ran.err);
    let ran = kifu_in(
        ROOT,
        &["check", "-"],
        format!("game pebble cells 1\n{}", "expect turns 1\n".repeat(5000)),
    );
    assert!(ran.err.matches("claim::false").count() == 100 && ran.err.contains("4900 more"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let record = "game pebble cells 1 title \"\x1b[2J\u{9b}\"; \x1b]0;x\x07";
    for arguments in [&["check"][..], &["run"], &["check", "--format", "csv"]] {
        let ran = kifu(&[arguments, &["-e", record]].concat());
        assert!(ran.status == 1 && ran.transcript().contains("␛[2J"), "{}", ran.transcript());
        assert!(!ran.transcript().contains(['\x1b', '\x07', '\u{9b}']));
    }
}

#[test]
fn huge_tables_are_refused() {
    assert_eq!(kifu(&["table", "pebble", "--cells", "1-1000000000000"]).status, 2);
    assert_eq!(
        kifu(&["table", "pebble", "--cells", "1-100000", "--pebbles", "1-100000"]).status,
        2
    );
    assert_eq!(kifu(&["table", "animals", "--animal-size", "30"]).status, 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut call = command(ROOT);
    call.args(["run", "--steps", "-e", "game pebble cells 65536; bennett(2, 16)"]);
    let mut child = call.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let output = command(ROOT)
        .args(["table", "reach"])
        .stdout(fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write")
    );
}

#[cfg(unix)]
#[test]
fn fmt_keeps_permissions_and_links_and_survives_a_loop() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder =
        folder(&[("real.txt", "GAME pebble cells 1"), ("d/other.kifr", "game pebble cells 1\n")]);
    let path = |name| folder.path().join(name);
    fs::set_permissions(path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("../real.txt", path("d/link.kifr")).unwrap();
    symlink(".", path("d/again")).unwrap();
    let ran = kifu_in(&folder, &["fmt", "d"], "");
    assert!(ran.status == 2 && ran.err.contains("loop"), "{}", ran.err);
    assert_eq!(fs::read_to_string(path("real.txt")).unwrap(), "game pebble cells 1\n");
    assert_eq!(fs::metadata(path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(path("d/link.kifr").is_symlink() && fs::read_dir(folder.path()).unwrap().count() == 2);
}
