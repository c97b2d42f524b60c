//! The book's figures are the snapshots. `UPDATE_FIGURES=1 cargo test` redraws them; look at each
//! before you commit it.

use std::fs;

use crate::program::{ROOT, folder, kifu, kifu_in};

const FIGURES: [(&str, &str); 26] = [
    ("hex", "draw examples/positional/hex.kifr --turn 0"),
    ("fano", "draw examples/positional/fano.kifr"),
    ("pebble-board", "draw examples/pebble/figure-4.kifr --turn 8"),
    ("pebble-27", "draw examples/pebble/figure-4.kifr"),
    ("pebble-243", "draw examples/pebble/figure-6.kifr --record 6"),
    ("pebble-125", "draw examples/pebble/figure-7.kifr --record 4"),
    ("turns", "table pebble --cells 8"),
    ("turns-by-cells", "table pebble --cells 1-64 --pebbles 4-8"),
    ("bennett", "table pebble --cells 1-64 --pebbles 4-7 --log-y --bennett"),
    ("adder", "draw examples/pebble-graph/adder.kifr --turn 14"),
    ("ghosts", "draw examples/pebble-graph/ghosts.kifr --record 1"),
    ("tradeoff", "table tradeoff examples/pebble-graph/pyramid.kifr --record 2 --time 3600"),
    ("tree", "draw examples/gttt/tree.kifr --tree"),
    ("reach", "table reach"),
    ("animals", "table animals"),
    ("copies", "draw examples/gttt/figure-3.kifr --copies"),
    ("mobius", "draw examples/gttt/surfaces.kifr --record 1 --copies"),
    ("nine", "draw examples/gttt/nine-in-a-row.kifr"),
    ("torus-win", "draw examples/gttt/torus-win.kifr --record 1"),
    ("basket", "draw examples/gttt/pairings.kifr --record 4"),
    ("theorem-3", "draw examples/gttt/theorem-3.kifr"),
    ("reasons", "draw examples/gttt/reasons.kifr"),
    ("problem", "draw examples/quantum-reversi/problem.kifr"),
    ("entangled", "draw examples/quantum-reversi/problem.kifr --turn 7"),
    ("collapse", "draw examples/quantum-reversi/worked-game.kifr --steps"),
    ("collapse-ja", "draw examples/quantum-reversi/worked-game.kifr --steps --lang ja"),
];

/// The exit status, and the file if one was written.
fn draw(arguments: &[&str], name: &str) -> (i32, Option<String>) {
    let folder = folder(&[]);
    let path = folder.path().join(name);
    (
        kifu(&[arguments, &["-o", path.to_str().unwrap()]].concat()).status,
        fs::read_to_string(path).ok(),
    )
}

#[test]
fn the_books_figures_are_fresh() {
    for (name, call) in FIGURES {
        let drawn = draw(&call.split(' ').collect::<Vec<_>>(), "figure.svg").1.unwrap();
        roxmltree::Document::parse(&drawn).unwrap();
        let path = format!("{ROOT}/book/src/figures/{name}.svg");
        if std::env::var_os("UPDATE_FIGURES").is_some() {
            fs::write(&path, &drawn).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == drawn, "{name}.svg is out of date");
    }
}

#[test]
fn titles_and_comments_stay_text() {
    let record = "game quantum-reversi title \"<b>&\u{7}\" tag k \"<b>\"\n(a1, b1) # </p><b>";
    let figure = draw(&["draw", "-e", record], "a.svg").1.unwrap();
    assert!(
        roxmltree::Document::parse(&figure)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("<b>&␇"))
    );
    let page = draw(&["draw", "-e", record], "a.html").1.unwrap();
    assert!(
        !page.contains("<b>")
            && page.contains("&lt;/p&gt;&lt;b&gt;")
            && !page.contains("http:")
            && !page.contains("https:")
    );
}

#[test]
fn a_long_record_gives_a_small_chart_and_no_page() {
    let long = ["draw", "-e", "game pebble cells 4096; bennett(2, 12)"];
    assert!(draw(&long, "a.svg").1.unwrap().len() < 100_000);
    assert_eq!(draw(&long, "a.html"), (2, None));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let record = "game gttt board 3x3 line 3; a1";
    assert_eq!(draw(&["draw", "-e", record, "--turn", "2"], "a.svg"), (2, None));
    assert_eq!(draw(&["draw", "-e", record, "--copies"], "a.svg"), (2, None));
    assert_eq!(draw(&["draw", "-e", record, "--tree"], "a.html"), (2, None));
    assert_eq!(draw(&["draw", "-e", record], "a.gif"), (2, None));
    assert_eq!(draw(&["draw", "-e", "game gttt board 3x3 line 3; a1 a1"], "a.svg"), (1, None));
}

#[test]
fn a_figure_has_its_formats_its_panels_and_its_game() {
    let (place, records) = (
        folder(&[]),
        "game gttt board 3x3 torus animal El title \"5% \\\\x 図\"; a1\ngame pebble cells 2",
    );
    let file = |name: &str, more: &[&str]| {
        let ran = kifu_in(&place, &[&["draw", "-e", records, "-o", name], more].concat(), "");
        assert_eq!(ran.status, 0, "{}", ran.err);
        fs::read(place.path().join(name.replace("%02d", "02"))).unwrap()
    };
    assert!(file("a.pdf", &[]).starts_with(b"%PDF") && file("a.png", &[]).starts_with(b"\x89PNG"));
    let [svg, tex] = ["a.svg", "a.tex"].map(|name| String::from_utf8(file(name, &[])).unwrap());
    assert!(["(a) 5%", "(b)", "El, 3x3 torus"].iter().all(|words| svg.contains(words)));
    assert!(tex.contains(r"{(a) 5\% {\textbackslash}x \kifuwide{図}}"), "{tex}");
    assert!(file("slide-%02d.svg", &["--steps"]).starts_with(b"<svg"));
}

/// Draws `records`, which must go well, and returns the file and what was said.
fn drawn(records: &str, name: &str, options: &[&str]) -> (Vec<u8>, String) {
    let place = folder(&[]);
    let ran = kifu_in(&place, &[&["draw", "-", "-o", name], options].concat(), records);
    assert_eq!(ran.status, 0, "{}", ran.err);
    (fs::read(place.path().join(name)).unwrap(), ran.err)
}

fn drawn_text(records: &str, name: &str, options: &[&str]) -> String {
    String::from_utf8_lossy(&drawn(records, name, options).0).into_owned()
}

/// The width of a PNG in dots, and its dots an inch.
fn dots_and_resolution(file: &[u8]) -> (u32, f64) {
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let dots_per_metre = reader.info().pixel_dims.unwrap().xppu;
    (reader.info().width, (f64::from(dots_per_metre) * 0.0254).round())
}

/// The width and height of each page of a PDF, in whole points.
fn pages(pdf: &str) -> Vec<(f64, f64)> {
    let size = |rest: &str| {
        let corners = rest.trim_start_matches([' ', '[']).split(']').next().unwrap();
        let corners: Vec<f64> = corners.split(' ').map(|number| number.parse().unwrap()).collect();
        (corners[2].round(), corners[3].round())
    };
    pdf.split("/MediaBox").skip(1).map(size).collect()
}

const NOUGHTS: &str = "game gttt board 3x3 line 3 title \"Erdős\"; b2";

fn homework() -> String {
    fs::read_to_string(format!("{ROOT}/examples/homework/problems.kifr")).unwrap()
}

#[test]
fn figures_suit_pdflatex() {
    assert!(drawn_text(NOUGHTS, "a.pdf", &[]).starts_with("%PDF-1.4"));
    let (tex, said) = drawn(NOUGHTS, "a.tex", &[]);
    assert!(String::from_utf8(tex).unwrap().contains(r"{Erd\H{o}s}") && said.is_empty());
    assert!(drawn(&NOUGHTS.replace('ő', "ж"), "a.tex", &[]).1.contains("lack ж"));
}

#[test]
fn a_width_holds_in_every_format() {
    let two_inches = ["--width", "5.08cm"];
    assert!(drawn_text(NOUGHTS, "a.svg", &two_inches).contains(r#" width="5.08cm" "#));
    assert!(drawn_text(NOUGHTS, "a.html", &two_inches).contains("max-width: 5.08cm"));
    assert!(drawn_text(NOUGHTS, "a.tex", &two_inches).contains("rectangle (144.54,"));
    assert_eq!(pages(&drawn_text(NOUGHTS, "a.pdf", &two_inches))[0].0, 144.0);
    assert_eq!(dots_and_resolution(&drawn(NOUGHTS, "a.png", &two_inches).0), (600, 300.0));
    assert_eq!(dots_and_resolution(&drawn(NOUGHTS, "a.png", &["--width", "333px"]).0), (333, 96.0));
    assert_eq!(dots_and_resolution(&drawn(NOUGHTS, "a.png", &[]).0).1, 192.0);
    assert_eq!(draw(&["draw", "-e", NOUGHTS, "--width", "8"], "a.svg"), (2, None));
    assert_eq!(draw(&["table", "reach", "--width", "8cm"], "a.csv"), (2, None));
    let table = draw(&["table", "reach", "--width", "345pt"], "a.tex").1.unwrap();
    assert!(table.contains(r"\resizebox{345.00pt}"));
}

#[test]
fn a_handout_in_latex_is_paragraphs_between_which_pages_can_end() {
    let tex = drawn_text(&homework().repeat(6), "a.tex", &[]);
    assert_eq!(tex.matches(r"\begin{minipage}").count(), 18);
    assert!(tex.contains(r"\bfseries Q18. How many stones"));
}

#[test]
fn model_answers_are_numbered_and_on_a4() {
    let solved = kifu_in(ROOT, &["solve", "-"], homework()).out;
    let svg = drawn_text(&solved, "a.svg", &[]);
    for words in ["Model answers", "Q1. Clear eight cells (2 points)", "Q3.", "best 25", "● 8 ○ 5"]
    {
        assert!(svg.contains(words), "{words}");
    }
    let pages = pages(&drawn_text(&solved, "a.pdf", &[]));
    assert!(!pages.is_empty() && pages.iter().all(|&page| page == (595.0, 842.0)));
    assert!(drawn_text(&solved, "a.html", &[]).contains("<script"));
}

#[test]
fn a_claim_after_a_problem_is_printed_only_on_request() {
    let problems = "game pebble cells 8 pebbles 4\nask best\nexpect best 25\n".repeat(2);
    let (handout, said) = drawn(&problems, "a.html", &[]);
    assert!(!String::from_utf8(handout).unwrap().contains("best 25") && said.contains("--answers"));
    assert!(drawn_text(&problems, "a.html", &["--answers"]).contains("best 25"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_png_that_memory_cannot_hold_is_an_error() {
    let place = folder(&[]);
    let ran = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 220000 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_kifu")])
        .args(["draw", "--lang", "en", "-e", NOUGHTS, "--width", "100cm", "-o", "a.png"])
        .current_dir(&place)
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8(ran.stderr).unwrap().contains("not enough memory"));
}
