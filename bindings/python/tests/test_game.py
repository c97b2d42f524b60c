"""Playing, and the objects that come of it."""

import copy
import multiprocessing
import pickle
import random
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import kifu

NOUGHTS = "game gttt board 3x3 line 3"
FACTS = {
    "game pebble cells 4 pebbles 3": ["board", "at 1", "peak", "optimal", "best"],
    "game pebble-graph graph tree 2 ghosts 1": ["board", "at v1", "fewest-pebbles", "best"],
    NOUGHTS: ["board", "at b2", "next", "best", "winner", "winning-moves"],
    'game gttt board 4x2 animal Fatty pairing "></<>"': ["blocked", "unit"],
    "game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (c1, c4)": [
        "board",
        "at a1",
        "next",
        "score",
    ],
}


def random_play(record, seed):
    game, chance = kifu.Game(record), random.Random(seed)
    for _ in range(30):
        yield game
        if game.is_over:
            break
        game.play(chance.choice(game.legal_moves()))


@pytest.mark.parametrize("record", FACTS)
def test_every_value_prints_as_a_claim_of_itself_and_can_be_pickled(record):
    for game in random_play(record, 1):
        for fact in ["turns", "result", "moves", *FACTS[record]]:
            value = game.fact(fact)
            game.copy().play(f"expect {fact} {value}")
            again = pickle.loads(pickle.dumps(value))
            assert (again, type(again), str(again)) == (value, type(value), f"{value}")
        assert game.legal_moves() == game.fact("moves")
        assert (game.result, game.is_over) == (game.fact("result"), game.result != "open")


@pytest.mark.parametrize("record", FACTS)
def test_the_record_and_undo_follow_the_moves(record):
    seen = []
    for game in random_play(record, 2):
        seen.append((game.record(), game.legal_moves(), game.fact("board")))
        assert kifu.Game(game.record()).fact("board") == game.fact("board")
    assert len(seen) > 2
    seen.pop()
    while seen:
        assert game.undo()
        state = (game.record(), game.legal_moves(), game.fact("board"))
        if state in seen:
            assert state == seen.pop()


def test_values_are_python_values():
    game = kifu.Game(NOUGHTS)
    game.play("b2")
    assert game.to_move is kifu.Colour.WHITE
    game.play("２手目　白　ｂ１")
    best = game.fact("best")
    assert (best, best.winner, best.moves, best.lead) == ("● in 3", kifu.Colour.BLACK, 3, None)
    assert type(game.fact("turns")) is int
    assert game.fact("board")[0] == ["empty", kifu.Colour.WHITE, "empty"]
    assert "a1" in game.best_moves()
    assert {type(move) for move in game.legal_moves() + game.best_moves()} == {kifu.Move}
    pebble = kifu.Game("game pebble cells 1000000000000 pebbles 41")
    assert pebble.fact("best") == 53792822448583885
    assert (pebble.to_move, bool(pebble.fact("optimal"))) == (None, False)
    assert kifu.Game("game quantum-reversi").fact("score").white == 2


@pytest.mark.parametrize(
    ("text", "code", "column"),
    [
        ("b2", "rule::occupied", 1),
        ("a1 a2 d9", "rule::off-board", 7),
        ("5. a1", "rule::wrong-number", 1),
        ("a1; expect turns 1", "claim::false", 18),
        ("a1 ???", "syntax::unreadable", 4),
    ],
)
def test_a_refusal_has_a_code_and_a_place_and_changes_nothing(text, code, column):
    game = kifu.Game(NOUGHTS)
    game.play("b2")
    before = game.record(), game.legal_moves()
    with pytest.raises(kifu.Error) as raised:
        game.play(text)
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert (error.code, error.line, error.column) == (code, 3, column)
        assert str(error).startswith(f"3:{column}: error[{code}]")
    assert (game.record(), game.legal_moves()) == before


def test_a_move_of_another_game_is_refused():
    with pytest.raises(kifu.Error):
        kifu.Game(NOUGHTS).play(kifu.Game("game pebble cells 2").legal_moves()[0])


def test_the_infinite_board_is_played_but_has_no_list_of_moves():
    game = kifu.Game("game gttt animal Domino")
    with pytest.raises(kifu.Error, match="infinite"):
        game.legal_moves()
    while not game.is_over:
        game.play(game.choose_move(time=0.1))
    assert game.result is kifu.Colour.BLACK


def test_undecided_is_no_error_and_names_the_keyword():
    game = kifu.Game("game quantum-reversi board 8x8", time=0.01)
    for ask in game.best_moves, lambda: game.fact("best"), lambda: game.play("expect best draw"):
        with pytest.raises(kifu.Undecided, match="`time=`") as raised:
            ask()
        assert not isinstance(raised.value, kifu.Error)


def test_a_call_can_have_its_own_budget_and_a_game_its_language():
    game = kifu.Game("game pebble cells 64", max_steps=50, lang="ja")
    with pytest.raises(kifu.Error, match="ステップ"):
        game.play("bennett(2, 6)")
    game.play("bennett(2, 6)", max_steps=10**6)
    assert pickle.loads(pickle.dumps(game)).fact("turns") == 3**6


@pytest.mark.parametrize(
    "options",
    [
        {"time": -1},
        {"time": float("nan")},
        {"threads": 0},
        {"threads": np.uint64(2**63)},
        {"memory": -1},
        {"max_steps": 2**70},
        {"lang": "x"},
    ],
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        kifu.Game(NOUGHTS, **options)


def test_a_seed_picks_among_the_best_moves():
    game = kifu.Game(f"{NOUGHTS}; b2")
    chosen = [game.choose_move(time=10, seed=seed) for seed in range(-8, 8)]
    assert set(chosen) == {"a1", "c1", "a3", "c3"}
    assert chosen == [game.choose_move(time=10, seed=seed) for seed in range(-8, 8)]
    game.play("a1 b1 a2 b3")
    with pytest.raises(kifu.Error) as raised:
        game.choose_move()
    assert raised.value.code == "rule::game-over"


@pytest.mark.parametrize("integer", [np.int8, np.int64, np.uint64])
def test_a_numpy_integer_serves_as_any_integer(integer):
    budget = {"memory": integer(64), "threads": integer(1), "max_steps": integer(100)}
    game = kifu.Game(f"{NOUGHTS}; b2", **budget)
    assert game.choose_move(time=10, seed=integer(7)) == game.choose_move(time=10, seed=7) == "c3"
    graph = kifu.Game.from_graph({integer(2): [integer(1)]}, pebbles=integer(2))
    assert graph.record() == "game pebble-graph\npebbles 2\nnode n1\nnode n2(n1)\n"
    template = f"{NOUGHTS}; goal win in 2"
    problems = kifu.compose(template, count=integer(2), seed=integer(7))
    assert problems == kifu.compose(template, count=2, seed=7)


def test_the_opponent_guesses_where_it_cannot_solve():
    game = kifu.Game("game quantum-reversi board 8x8")
    assert game.choose_move(time=0.02, seed=1) in game.legal_moves()


@pytest.mark.parametrize("duplicate", [kifu.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    game = kifu.Game(f"{NOUGHTS}; b2")
    other = duplicate(game)
    other.play("a1")
    assert game.undo()
    assert not game.undo()
    assert (game.fact("turns"), other.fact("turns")) == (0, 2)


class SearchNode(kifu.Game):
    def __init__(self, record, parent=None):
        super().__init__(record, lang="ja")
        self.parent, self.children = parent, []


class SlottedNode(kifu.Game):
    __slots__ = ("unset", "visits")


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("duplicate", [kifu.Game.copy, copy.copy, copy.deepcopy, pickled])
def test_a_subclass_keeps_its_attributes(duplicate):
    root = SearchNode(NOUGHTS)
    root.children.append(SearchNode(f"{NOUGHTS}; b2", root))
    other = duplicate(root)
    (child,) = other.children
    assert (type(other), other.parent, child.fact("turns")) == (SearchNode, None, 1)
    assert child.parent is (other if duplicate in (copy.deepcopy, pickled) else root)
    other.parent = "another"
    other.play("a1")
    assert (root.parent, root.fact("turns")) == (None, 0)

    slotted = SlottedNode(NOUGHTS)
    slotted.visits = 3
    assert duplicate(slotted).visits == 3
    assert not hasattr(duplicate(slotted), "unset")


def test_a_plain_game_is_pickled_as_it_always_was():
    state = (f"{NOUGHTS}\n1. ● b2\n", {"time": 5})
    game = object.__new__(kifu.Game)
    game.__setstate__(state)
    assert (game.fact("turns"), game.__getstate__()) == (1, state)


def test_a_pickled_game_keeps_its_record_and_solves_nothing_again():
    game = kifu.Game('# mine\ngame gttt board 5x5 torus animal F\ntitle "日本"', time=0)
    game.play("expect best ● in 7  # proved\na1\ntry { b1 }", time=60)
    again = pickle.loads(pickle.dumps(game))
    assert again.record() == game.record()
    assert again.undo()


def test_games_and_errors_cross_processes():
    games = [kifu.Game(f"{NOUGHTS}; b2 {reply}", threads=1) for reply in ("a1", "b1")]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.starmap(kifu.Game.fact, [(game, "best") for game in games]) == [
            "draw",
            "● in 3",
        ]
        with pytest.raises(kifu.Error) as raised:
            pool.apply(kifu.Game.play, (games[0], "b2"))
    assert raised.value.code == "rule::occupied"


def test_a_game_shows_itself():
    game = kifu.Game(f'{NOUGHTS}; title "<b>&"; b2')
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert "2 | . ● . |" in str(game)


def test_a_graph_is_a_dict_in_any_order():
    game = kifu.Game.from_graph({"d": {"c"}, "c": ("b", 1, "b"), 1: []}, pebbles=4, outputs=["d"])
    assert game.record() == (
        "game pebble-graph\npebbles 4\nnode b\nnode n1\nnode c(b, n1)\nnode d(c)\noutputs [d]\n"
    )
    assert game.fact("best") == 7


@pytest.mark.parametrize(
    ("needs", "words"),
    [
        ({"a": ["b"], "b": ["a"]}, "cycle"),
        ({"a\nghosts 5": []}, "cannot name"),
        ({(1, 2): []}, "cannot name"),
        ({7: [], "n7": []}, "one name"),
        ({"a": [7], "b": ["n7"]}, "one name"),
        ({}, "graph"),
    ],
)
def test_a_wrong_graph_is_refused(needs, words):
    with pytest.raises(kifu.Error, match=words):
        kifu.Game.from_graph(needs)


def test_a_networkx_edge_leads_to_the_node_that_needs_it():
    edges = [("a", "c"), ("b", "c"), ("c", 7)]
    record = kifu.Game.from_graph({"c": ["a", "b"], 7: ["c"]}).record()
    assert kifu.Game.from_graph(nx.DiGraph(edges)).record() == record
    assert kifu.Game.from_graph(nx.MultiDiGraph(edges * 2)).record() == record
    with pytest.raises(kifu.Error, match="directed"):
        kifu.Game.from_graph(nx.Graph(edges))
    with pytest.raises(TypeError, match="not list"):
        kifu.Game.from_graph(edges)


def test_a_str_is_not_a_list_of_needs():
    with pytest.raises(TypeError):
        kifu.Game.from_graph({"c": "ab"})
