//! No file is lost.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::program::{command, folder, kifu_in};

const NOUGHTS: &str = "game gttt board 3x3 line 3\n";

#[test]
fn fmt_keeps_permissions_and_links_and_survives_a_loop() {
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

#[test]
fn no_output_replaces_an_input_or_a_record_under_any_name() {
    let folder = folder(&[("g.txt", NOUGHTS), ("h.kifr", NOUGHTS)]);
    let path = |name| folder.path().join(name);
    fs::hard_link(path("g.txt"), path("hard.svg")).unwrap();
    symlink("h.kifr", path("soft.svg")).unwrap();
    for call in [
        "solve g.txt --proof ./g.txt",
        "solve --proof h.kifr g.txt",
        "draw g.txt -o hard.svg",
        "draw g.txt -o soft.svg",
        "table reach -o h.kifr --format csv",
        "table pairings g.txt -o g.txt",
    ] {
        let ran = kifu_in(&folder, &call.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == 2 && ran.err.contains("would be lost"), "{call}: {}", ran.err);
    }
    let piped = command(&folder)
        .args(["solve", "-", "--proof", "g.txt"])
        .stdin(fs::File::open(path("g.txt")).unwrap())
        .output();
    assert_eq!(piped.unwrap().status.code(), Some(2));
    assert_eq!(
        ["g.txt", "h.kifr"].map(|name| fs::read_to_string(path(name)).unwrap()),
        [NOUGHTS; 2]
    );
}

#[test]
fn the_file_of_standard_output_is_added_to() {
    let folder = folder(&[("log", "before\n")]);
    let log = fs::File::options().append(true).open(folder.path().join("log")).unwrap();
    assert!(
        command(&folder)
            .args(["solve", "-e", NOUGHTS, "--proof", "log"])
            .stdout(log)
            .status()
            .unwrap()
            .success()
    );
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(
        log.starts_with("before\ngame gttt")
            && log.contains("\nkifu-proof 2\n")
            && log.ends_with("end\n"),
        "{log}"
    );
}

#[test]
fn a_read_only_file_is_refused_and_an_owner_is_kept() {
    let untidy = "GAME pebble cells 1";
    let folder = folder(&[("locked.kifr", untidy), ("theirs.kifr", untidy)]);
    let path = |name| folder.path().join(name);
    fs::set_permissions(path("locked.kifr"), fs::Permissions::from_mode(0o444)).unwrap();
    // Only root can give a file away.
    let _ = chown(path("theirs.kifr"), Some(1234), Some(1234));
    let owner = || fs::metadata(path("theirs.kifr")).map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    assert_eq!((kifu_in(&folder, &["fmt", "."], "").status, owner()), (2, before));
    assert_eq!(
        ["locked.kifr", "theirs.kifr"].map(|name| fs::read_to_string(path(name)).unwrap()),
        [untidy, "game pebble cells 1\n"]
    );
}

#[test]
fn a_colleagues_file_is_replaced_and_stays_with_their_group() {
    use std::os::unix::process::CommandExt;

    let folder = folder(&[("theirs.kifr", "GAME pebble cells 1")]);
    let theirs = folder.path().join("theirs.kifr");
    // Only root can play two users.
    if chown(&theirs, Some(1234), Some(4321)).is_err() {
        return;
    }
    fs::set_permissions(&theirs, fs::Permissions::from_mode(0o664)).unwrap();
    // A new file in this folder would get the folder's group, not the user's.
    chown(folder.path(), None, Some(9999)).unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o2777)).unwrap();
    // The other user may not be able to reach the program where it was built.
    let program = folder.path().join("kifu");
    assert!(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_kifu"))
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );

    let status =
        Command::new(program).arg("fmt").arg(&theirs).uid(5678).gid(4321).status().unwrap();
    let after = fs::metadata(&theirs).unwrap();
    assert_eq!((status.code(), after.gid(), after.mode() & 0o777), (Some(0), 4321, 0o664));
    assert_eq!(fs::read_to_string(theirs).unwrap(), "game pebble cells 1\n");
}

#[test]
fn hidden_files_are_passed_over_and_skipped_ones_are_named() {
    let folder = folder(&[
        ("d/a.kifr", NOUGHTS),
        ("d/._a.kifr", "\0\0"),
        ("d/.git/b.kifr", "?"),
        ("d/b.kifr.txt", NOUGHTS),
    ]);
    symlink("nobody.1234", folder.path().join("d/.#a.kifr")).unwrap();
    let ran = kifu_in(&folder, &["check", "d"], "");
    assert_eq!(
        (ran.status, ran.out.lines().last()),
        (0, Some("1 record, 1 valid, 1 other file skipped"))
    );
    assert_eq!(ran.err, "note: these are not .kifr files, and are skipped:\n  d/b.kifr.txt\n");
}

#[test]
fn a_tables_name_gives_its_format() {
    let folder = folder(&[]);
    let written = |arguments: &[&str]| {
        let status = kifu_in(
            &folder,
            &[&["table", "reach", "--pebbles", "4", "-o"], arguments].concat(),
            "",
        )
        .status;
        (status, fs::read_to_string(folder.path().join(arguments[0])).unwrap_or_default())
    };
    assert_eq!(written(&["t.CSV"]), (0, "pebbles,cells\n4,8\n".into()));
    assert_eq!(
        written(&["t.txt", "--format", "json"]),
        (0, "{\"pebbles\":4,\"cells\":8}\n".into())
    );
    assert_eq!(written(&["t.xlsx"]), (2, String::new()));
}

#[test]
fn a_closed_pipe_does_not_drop_the_proof() {
    let (folder, (reader, writer)) = (folder(&[]), std::io::pipe().unwrap());
    drop(reader);
    assert!(
        command(&folder)
            .args(["solve", "-e", NOUGHTS, "--proof", "p"])
            .stdout(writer)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(kifu_in(&folder, &["verify", "p"], "").status, 0);
}

#[test]
fn the_encoding_of_the_answers_is_not_the_problems() {
    let problem = folder(&[("p.kifr", "game 小石並べ cells 1\nexpect result cleared\n")]);
    let answer = encoding_rs::SHIFT_JIS.encode("game 小石並べ cells 1\n+1").0;
    assert_eq!(
        kifu_in(problem, &["check", "-", "--encoding", "shift_jis", "--against", "p.kifr"], answer)
            .status,
        0
    );
}

/// Each call names an unreadable file once its first rows are done, and then takes for ever.
#[test]
fn finished_rows_are_written_when_a_signal_ends_the_program() {
    let endless = "game quantum-reversi board 8x8; expect best draw";
    let folder = folder(&[("a.kifr", "game gttt animal Fatty pairing \"></<>\"")]);
    for (signal, status) in [(Signal::SIGINT, 130), (Signal::SIGTERM, 143)] {
        for (call, row) in
            [(&["check"][..], "a.kifr,1,,valid,"), (&["table", "pairings"], "></<>,O4,yes")]
        {
            let mut child = command(&folder)
                .args(call)
                .args(["a.kifr", "gone.kifr", "-e", endless, "--format", "csv", "--time", "600"])
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap();
            BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
            kill(Pid::from_raw(child.id() as i32), signal).unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.code(), Some(status));
            assert!(String::from_utf8(output.stdout).unwrap().contains(row));
        }
    }
}
