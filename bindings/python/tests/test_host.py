"""Living in a Python process: threads, signals, panics, the program, and the documents."""

import _thread
import doctest
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbclient
import nbformat
import pytest

import kifu
from kifu import _engine, _game, _netlists, _tools

ROOT = Path(__file__).parents[3]
HARD = "game quantum-reversi board 8x8"
FOREVER = {"time": 1e6, "memory": 64}
ENDLESS_CALLS = [
    lambda game: game.fact("best"),
    lambda game: game.choose_move(time=1e6),
    lambda game: game.play("(a1, a2); expect best draw"),
    lambda _: kifu.Game("game gttt board 6x6 torus animal Snaky").proof(time=1e6),
    lambda _: kifu.Game("game pebble cells 1; for i in 1 to 10^17 { +1 -1 }", max_steps=2**62),
    lambda _: kifu.check(f"{HARD}; expect best draw\n" * 100, **FOREVER),
    lambda _: kifu.solve(HARD, **FOREVER),
    lambda _: kifu.annotate(f"{HARD}; (a1, a2)", **FOREVER),
    lambda _: kifu.find(f"{HARD}\n" * 100, "best draw", **FOREVER),
    lambda _: kifu.compose("game gttt board 8x8 animal Snaky; goal win in 12", **FOREVER),
    lambda _: kifu.draw(f"{HARD}; expect best draw", **FOREVER),
    lambda _: kifu.mark(f"{HARD}; ask best", {"a": "draw"}, **FOREVER),
    lambda _: kifu.table("gttt", boards="6x6,7x7,8x8", animals="Snaky", torus=True, **FOREVER),
]


@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_a_search_lets_another_thread_run_and_interrupt_it(call):
    game = kifu.Game(HARD, **FOREVER)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call(game)
    assert game.fact("turns") == 0
    game.play("(a1, a2); expect turns 1")


def test_threads_share_a_game():
    game = kifu.Game("game gttt board 5x5 torus animal F")
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(game.fact, ["best"] * 4)) == {"● in 7"}


def test_a_panic_is_an_exception():
    with pytest.raises(RuntimeError, match="bug"):
        _engine.panic()
    assert kifu.check("game pebble cells 1")[0].valid


@pytest.mark.parametrize("program", [["kifu"], [sys.executable, "-m", "kifu"]])
def test_the_program(program):
    def run(*arguments, **options):
        return subprocess.run([*program, *arguments], capture_output=True, check=False, **options)

    assert run("--version").stdout.decode() == f"kifu {kifu.__version__}\n"
    assert run("check", "-", input=b"game pebble cells 2; expect best 3").returncode == 0
    assert run("check", "-e", "game pebble cells 2; expect best 4").returncode == 1
    assert run("check", os.fsdecode(b"\xff.kifr")).returncode == 2


def test_the_programs_jobs_call_it_again(tmp_path):
    split = "kifu split -e 'game gttt board 4x4 animal Tippy' --jobs jobs | sh"
    subprocess.run(
        f"{split}; {split}; kifu verify jobs/result.proof", shell=True, cwd=tmp_path, check=True
    )


def test_the_examples_of_the_docstrings_and_the_book(monkeypatch):
    monkeypatch.chdir(ROOT)
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    tests = finder.find(kifu.Game, module=False, globs=vars(_game))
    tests += finder.find(_tools) + finder.find(_netlists)
    for name in "python.md", "circuits.md":
        blocks = re.findall(r"(?s)```pycon\n(.*?)```", (ROOT / "book/src" / name).read_text())
        tests.append(doctest.DocTestParser().get_doctest("\n".join(blocks), {}, name, None, 0))
    assert sum(runner.run(test).attempted for test in tests) == 33
    assert runner.failures == 0


def test_the_notebook():
    notebook = nbformat.read(ROOT / "examples/notebook.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)
