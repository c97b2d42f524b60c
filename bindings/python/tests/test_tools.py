"""The functions of texts."""

import json
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import kifu

EXAMPLES = Path(__file__).parents[3] / "examples"
HOMEWORK = EXAMPLES / "homework"
NOUGHTS = "game gttt board 3x3 line 3"
JAPANESE = 'game 量子リバーシ\r\n題名 "最初の一手を打った後の局面"\r\n1手目 黒（ａ１、ｂ４）\r\n'


def printed(*arguments):
    call = ["kifu", *arguments, "--lang", "en", "--format", "json"]
    lines = subprocess.run(call, capture_output=True, check=False).stdout.splitlines()
    return [json.loads(line) for line in lines]


def output(*arguments):
    call = ["kifu", *arguments, "--lang", "en"]
    return subprocess.run(call, capture_output=True, check=False).stdout.decode()


def test_a_report_tells_false_from_undecided():
    true, false, unknown = kifu.check(
        'game pebble cells 2 title "T"; expect best 3\n'
        "game pebble cells 2; expect best 4\n"
        "game quantum-reversi board 8x8; expect best draw",
        time=0.01,
    )
    assert true == kifu.Report(1, "pebble", "T", True, False, [])
    assert (false.valid, false.undecided, false.messages[0].line) == (False, False, 2)
    assert (unknown.valid, unknown.undecided) == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp"])
def test_a_file_is_read_however_it_was_saved(encoding, tmp_path):
    path = tmp_path / "game.kifr"
    path.write_bytes(JAPANESE.encode(encoding))
    tidy = 'game quantum-reversi\ntitle "最初の一手を打った後の局面"\n1. ● (a1, b4)\n'
    for source in path, path.read_bytes(), JAPANESE, "\ufeff" + JAPANESE:
        assert kifu.format(source) == kifu.Game(source).record() == tidy


@pytest.mark.parametrize("source", ["", "game.kifr", "\0", b"\x89PNG\0\0", "game gttt; \0"])
def test_what_is_no_record_is_refused(source):
    tools = kifu.solve, kifu.verify, kifu.import_graph, kifu.annotate, kifu.compose, kifu.export
    for call in kifu.Game, kifu.draw, kifu.explain, *tools:
        with pytest.raises(kifu.Error):
            call(source)


def test_solving_gives_a_valid_record_or_undecided():
    assert kifu.solve("game pebble cells 2") == "game pebble cells 2\nexpect best 3\nA 0 A 1 B 0\n"
    with pytest.raises(kifu.Undecided):
        kifu.solve("game quantum-reversi board 8x8", time=0.01)


def test_the_explanations_are_the_programs():
    record = f"{NOUGHTS}; b2 b1"
    assert kifu.explain(record) == output("explain", "-e", record)
    assert "`b1` is a mistake" in kifu.explain(record, last_move=True)
    assert all(report.valid for report in kifu.check(kifu.explain(record, lang="ja")))
    with pytest.raises(kifu.Undecided):
        kifu.explain("game quantum-reversi board 8x8", time=0.01)
    pairs = kifu.Game("game gttt board 4x1 animal Tic").fact("paired")
    assert (pairs, str(pairs)) == ([("b1", "c1")], "[b1-c1]")


def test_the_notes_are_the_programs():
    records = f"# mine\n\n{NOUGHTS}; b2 b1\n# next\ngame pebble cells 2; +1 -1"
    notes = kifu.annotate(records)
    assert notes == output("annotate", "-e", records)
    assert notes.count("# Mistake") == 2
    assert kifu.annotate(notes, lang="ja") == kifu.annotate(records, lang="ja") != notes
    with pytest.raises(kifu.Error) as raised:
        kifu.annotate(f"{NOUGHTS}\nb2 b2")
    assert (raised.value.code, raised.value.line) == ("rule::occupied", 2)
    with pytest.warns(UserWarning, match="(?s)could not be judged.*`time=`"):
        assert "# no mistake" in kifu.annotate("game quantum-reversi board 8x8; (a1, b1)", time=0)


def test_records_are_found():
    records = [f'{NOUGHTS} tag by "me"; b2 b1 a1\n', f"{NOUGHTS}; b2 a2\n", "game pebble cells 1"]

    def lines(*where, **request):
        return [row["line"] for row in kifu.find("".join(records), *where, **request)]

    board = 'board ".W./.B./..."'
    assert lines(board) == []
    assert (lines(board, anywhere=True), lines(board, symmetric=True)) == ([1], [2])
    assert (lines(["turns > 1", "next ●"]), lines(tags={"by": "me"})) == ([2], [1])
    assert kifu.find("".join(records), "turns < 3", show=["next"]) == [
        {"line": 2, "turn": 2, "next": "black", "record": records[1]},
        {"line": 3, "turn": 0, "next": None, "record": records[2]},
    ]
    with pytest.raises(kifu.Error, match="no game can read"):
        lines("turnz 2")
    with pytest.warns(UserWarning, match="rule::occupied"):
        assert kifu.find(f"{NOUGHTS}; b2 b2", "turns 1") == []


def test_the_problems_are_the_programs():
    template = f"{NOUGHTS}; goal win in 2"
    problems = kifu.compose(template, count=3, seed=7)
    assert problems == output("compose", "-e", template, "--count", "3", "--seed", "7")
    assert [report.valid for report in kifu.check(problems)] == [True] * 3
    domino = "game gttt board 2x2 animal Domino; goal win in"
    with pytest.warns(UserWarning, match="1 of 2 problems"):
        assert kifu.compose(f"{domino} 1", count=2).count("goal") == 1
    with pytest.raises(kifu.Undecided):
        kifu.compose(f"{domino} 3")
    for count in -1, 0, 1001, 2**70:
        with pytest.raises(kifu.Error):
            kifu.compose(template, count=count)
    with pytest.raises(kifu.Error, match="must end with"):
        kifu.compose(NOUGHTS)


def test_every_game_has_exercises():
    for template in "game quantum-reversi; ask score", "game pebble cells 8 pebbles 4; ask best":
        problems = kifu.compose(template, count=4, seed=1)
        assert problems == output("compose", "-e", template, "--count", "4", "--seed", "1")
        assert problems.count("\ntitle ") == 4
    with pytest.warns(UserWarning, match="the same value"):
        kifu.compose("game pebble cells 9 pebbles 4; ask best", count=2)


@pytest.mark.parametrize(
    ("extension", "keywords", "flags"),
    [
        ("svg", {}, []),
        ("svg", {"turn": 1, "width": "8cm"}, ["--turn", "1", "--width", "8cm"]),
        ("svg", {"tree": True}, ["--tree"]),
        ("tex", {"steps": True}, ["--steps"]),
        ("html", {}, []),
        ("png", {"copies": True}, ["--copies"]),
        ("pdf", {}, []),
    ],
)
def test_the_figures_are_the_programs(extension, keywords, flags, tmp_path):
    record, path = "game gttt board 3x3 torus line 3; b2 try { a1 } b1", tmp_path / f"f.{extension}"
    output("draw", "-e", record, "-o", path, *flags)
    figure = kifu.draw(record, extension, **keywords)
    assert figure == (path.read_bytes() if extension in ("png", "pdf") else path.read_text())
    assert hasattr(figure, "_repr_svg_") == (extension == "svg")


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"format": "gif"}, "the formats are svg"),
        ({"turn": 1, "steps": True}, "at most one"),
        ({"turn": -1}, "`turn=` cannot be"),
        ({"width": 8}, "one of the units"),
        ({"copies": True}, "joined edges"),
    ],
)
def test_a_wrong_figure_is_explained(keywords, words):
    with pytest.raises(kifu.Error, match=words):
        kifu.draw(f"{NOUGHTS}; b2", **keywords)


def test_a_false_claim_is_drawn_and_an_illegal_move_is_not():
    with pytest.warns(UserWarning, match="claim::false"):
        assert kifu.draw(f"{NOUGHTS}; b2; expect turns 2") == kifu.draw(f"{NOUGHTS}; b2")
    with pytest.raises(kifu.Error) as raised:
        kifu.draw(f"{NOUGHTS}\nb2 b2")
    assert (raised.value.code, raised.value.line) == ("rule::occupied", 2)


def test_the_exports_are_the_programs():
    records = f"game pebble cells 4; bennett(2, 2)\n{NOUGHTS}; b2 try {{ a1 }} b1"
    assert kifu.export(records) == output("export", "-e", records, "--to", "moves")
    assert kifu.export(records).endswith(f"\n\n{NOUGHTS}\n1. ● b2\n2. ○ b1\n")
    assert (
        "#blackturns" in kifu.export(NOUGHTS, "pg") == output("export", "-e", NOUGHTS, "--to", "pg")
    )
    for source, to, words in [
        ("game pebble cells 2", "pg", "only gttt"),
        (NOUGHTS, "pgn", "the formats are moves, tex, pg"),
        (f"{NOUGHTS}\n{NOUGHTS}", "pg", "one record"),
    ]:
        with pytest.raises(kifu.Error, match=words):
            kifu.export(source, to)


def test_a_circuit_is_imported_and_pebbled():
    record = kifu.import_graph(EXAMPLES / "pebble-graph/adder.bench")
    assert kifu.Game(kifu.solve(record, heuristic=True, time=0.2)).result == "cleared"
    with pytest.raises(kifu.Undecided):
        kifu.solve(record + "pebbles 2", heuristic=True, time=0.1)
    with pytest.raises(kifu.Error, match="gttt has no heuristic"):
        kifu.solve("game gttt line 3", heuristic=True)
    with pytest.raises(kifu.Error, match="cycle") as raised:
        kifu.import_graph("digraph {\na -> b\nb -> a }")
    assert raised.value.line == 2
    with pytest.warns(UserWarning, match="left out"):
        kifu.import_graph("INPUT(a)\nOUTPUT(b)\nOUTPUT(c)\nb = OR(a, a)")


def test_a_proof_is_verified():
    proof = kifu.Game("game gttt board 4x4 animal Tippy").proof()
    assert "● wins" in kifu.verify(proof)
    with pytest.raises(kifu.Error):
        kifu.verify(proof.replace("Tippy", "Fatty"))
    with pytest.raises(kifu.Error, match="only these games have proofs"):
        kifu.Game("game pebble cells 2").proof()


def test_a_proof_is_hurried_only_by_a_time_that_is_given():
    proof = kifu.Game("game gttt board 5x5 torus animal F").proof()
    assert "● wins" in kifu.verify(proof)
    with pytest.raises(kifu.Undecided, match="`time=`"):
        kifu.verify(proof, time=0)


def test_the_marks_are_the_programs():
    problems, answers, roster = (HOMEWORK / n for n in ("problems.kifr", "answers", "roster.txt"))
    rows = kifu.mark(problems, answers, roster=roster)
    assert rows == printed("mark", problems, answers, "--roster", roster)
    assert list(pd.DataFrame(rows)["total"]) == [4, 1, 1, 0]


def test_answers_can_be_a_dict_and_nobody_vanishes():
    answers = {"a": "Q1 3", "b.txt": "問1 ４です".encode("utf-16"), "c.png": b"\x89PNG\0"}
    with pytest.warns(UserWarning, match="c.png"):
        rows = kifu.mark("game pebble cells 2; ask best", answers)
    assert [(row["student"], row["total"]) for row in rows] == [("a", 1), ("b", 0), ("c", 0)]
    with pytest.raises(kifu.Error) as raised:
        kifu.mark("game pebble cells 2\n+2; ask best", answers)
    assert (raised.value.code, raised.value.line) == ("rule::no-pebble", 2)
    with pytest.raises(kifu.Error, match="no problem"):
        kifu.mark("game pebble cells 2", answers)


def test_columns_can_be_chosen_and_the_later_answer_taken():
    answers = {"form.csv": "given,family,first\nAda,Byron,4\nAda,Byron,3 turns\n"}
    problem, columns = "game pebble cells 2; ask best", {"name": ["given", "family"], "Q1": "first"}
    with pytest.warns(UserWarning, match="latest=True"):
        assert kifu.mark(problem, answers, columns=columns)[0]["total"] == 0
    [row] = kifu.mark(problem, answers, columns=columns, latest=True)
    assert (row["student"], row["total"]) == ("Ada Byron", 1)


def test_the_tables_are_the_programs():
    rows = kifu.table("gttt", up_to="4x4", animals=["El", "Knobby"], torus=True, weak=False)
    assert rows == printed("table", "gttt", "--up-to", "4x4", "--animals", "El,Knobby", "--torus")
    pyramid = "game pebble-graph graph pyramid 3"
    assert kifu.table("tradeoff", pyramid) == printed("table", "tradeoff", "-e", pyramid)
    frame = pd.DataFrame(kifu.table("pebble", cells=range(1, 9), pebbles=4))
    assert frame.set_index("cells")["turns"][8] == 25


def test_an_open_cell_is_warned_of():
    with pytest.warns(UserWarning, match="`time=`"):
        (row,) = kifu.table("gttt", boards="6x6", animals="Snaky", torus=True, time=0.01)
    assert row["result"] == "undecided"


@pytest.mark.parametrize(
    ("subject", "arguments", "words"),
    [
        ("chess", {}, "the tables are pebble"),
        ("pebble", {}, "needs `cells=RANGE`"),
        ("pebble", {"cells": True}, "needs `cells=RANGE`"),
        ("pebble", {"cells": "x"}, "`cells=` cannot be"),
        ("pebble", {"cell": 3}, "no `cell=`"),
        ("gttt", {"boards": "3x3", "torus": "no"}, "switch"),
        ("tradeoff", {}, "needs records"),
        ("reach", {"records": "game pebble cells 2"}, "no records"),
        ("tradeoff", {"records": "game pebble-graph"}, "missing-setting"),
    ],
)
def test_a_wrong_table_is_explained(subject, arguments, words):
    with pytest.raises(kifu.Error, match=words):
        kifu.table(subject, **arguments)
