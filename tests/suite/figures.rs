//! The book's figures are the snapshots. `UPDATE_FIGURES=1 cargo test` redraws them; look at each
//! before you commit it.

use std::fs;

use crate::program::{ROOT, folder, kifu, kifu_in};

const FIGURES: [(&str, &str); 23] = [
    ("pebble-board", "draw examples/pebble/figure-4.kifr --turn 8"),
    ("pebble-27", "draw examples/pebble/figure-4.kifr"),
    ("pebble-243", "draw examples/pebble/figure-6.kifr --record 6"),
    ("pebble-125", "draw examples/pebble/figure-7.kifr --record 4"),
    ("turns", "table pebble --cells 8"),
    ("turns-by-cells", "table pebble --cells 1-64 --pebbles 4-8"),
    ("bennett", "table pebble --cells 1-64 --pebbles 4-7 --log-y --bennett"),
    ("adder", "draw examples/pebble-graph/adder.kifr --turn 14"),
    ("ghosts", "draw examples/pebble-graph/ghosts.kifr --record 1"),
    ("tradeoff", "table tradeoff examples/pebble-graph/pyramid.kifr --record 2"),
    ("tree", "draw examples/gttt/tree.kifr --tree"),
    ("reach", "table reach"),
    ("animals", "table animals"),
    ("copies", "draw examples/gttt/figure-3.kifr --copies"),
    ("mobius", "draw examples/gttt/surfaces.kifr --record 1 --copies"),
    ("nine", "draw examples/gttt/nine-in-a-row.kifr"),
    ("torus-win", "draw examples/gttt/torus-win.kifr --record 1"),
    ("basket", "draw examples/gttt/pairings.kifr --record 4"),
    ("theorem-3", "draw examples/gttt/theorem-3.kifr"),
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
