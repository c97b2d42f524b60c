//! `kifu table gttt --resume`, which keeps the rows of an earlier run.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::program::{Ran, command, folder, kifu_in};

const HEADINGS: &str =
    "board,animal,result,moves,reason,longer_than,surface,rules,stones,opening\n";

fn arguments(options: &str) -> Vec<&str> {
    ["table", "gttt", "-o", "t.csv", "--resume"].into_iter().chain(options.split(' ')).collect()
}

fn resume(place: &Path, options: &str) -> Ran {
    kifu_in(place, &arguments(options), "")
}

fn saved(place: &Path) -> String {
    fs::read_to_string(place.join("t.csv")).unwrap_or_default()
}

#[test]
fn decided_rows_are_kept_and_the_rest_are_tried_again() {
    // The first row is false, which shows that it is not solved again. A spreadsheet has saved the file.
    let earlier = format!(
        "\u{FEFF}{HEADINGS}4x4,T4,undecided,,,2,torus,strong,1,1\r\n3x3,T4,win,9,search,,torus,strong,1,1\r\n\
         4x4,L3,win,,search,,torus,strong,1,1\r\n"
    );
    let place = folder(&[("t.csv", &earlier)]);
    let ran = resume(place.path(), "--boards 3x3,4x4 --torus --animals El,Knobby --lengths");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "", ""));
    let rows = "3x3,L3,win,3,search,,torus,strong,1,1\n3x3,T4,win,9,search,,torus,strong,1,1\n\
                4x4,L3,win,3,search,,torus,strong,1,1\n4x4,T4,win,4,search,,torus,strong,1,1\n";
    assert_eq!(saved(place.path()), format!("{HEADINGS}{rows}"));
}

#[test]
fn a_shorter_try_does_not_lower_a_bound() {
    let earlier = format!("{HEADINGS}8x8,Snaky,undecided,,,20,torus,strong,1,1\n");
    let place = folder(&[("t.csv", &earlier)]);
    let options = "--boards 8x8 --torus --animals Snaky --time 0.3";
    assert_eq!(resume(place.path(), options).status, 3);
    assert_eq!(saved(place.path()), earlier);

    fs::remove_file(place.path().join("t.csv")).unwrap();
    assert_eq!(resume(place.path(), options).status, 3);
    let bound: u32 = saved(place.path()).split(',').nth(14).unwrap().parse().unwrap();
    assert!(bound >= 5, "no win of Snaky has fewer than six moves");
}

#[test]
fn a_killed_sweep_leaves_its_finished_rows() {
    let place = folder(&[]);
    let options = "--boards 4x4,9x9 --torus --animals Snaky --time 600";
    let mut sweep = command(place.path()).args(arguments(options)).spawn().unwrap();
    while saved(place.path()).lines().count() < 2 && sweep.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(20));
    }
    sweep.kill().unwrap();
    sweep.wait().unwrap();
    assert_eq!(saved(place.path()), format!("{HEADINGS}4x4,Snaky,undefined,,,,torus,strong,1,1\n"));
}

#[test]
fn the_file_of_another_sweep_is_refused_and_left_alone() {
    let earlier = format!("{HEADINGS}3x3,L3,win,,search,,torus,strong,1,1\n");
    let place = folder(&[("t.csv", &earlier)]);
    let others = [
        "--boards 3x3 --animals El",
        "--boards 3x3 --animals El --torus --weak",
        "--boards 3x3 --animals El --torus --stones 2",
        "--boards 4x4 --animals El --torus",
        "--boards 3x3 --animals El --compare",
    ];
    let mut transcript = others.map(|options| resume(place.path(), options).transcript()).concat();
    for call in ["table gttt --boards 3x3 --resume", "table animals -o t.csv --resume"] {
        transcript += &kifu_in(place.path(), &Vec::from_iter(call.split(' ')), "").transcript();
    }
    assert_eq!(saved(place.path()), earlier);
    insta::assert_snapshot!(transcript);
}
