"""Positional games that are built from lists of sets."""

import pickle
from itertools import combinations

import pytest

import kifu
from kifu import Colour, Game


def test_the_second_player_wins_sim():
    triangles = [list(combinations(corners, 2)) for corners in combinations(range(6), 3)]
    game = Game.from_sets(triangles, avoid=True)
    assert game.fact("sets") == 20
    assert game.fact("best").winner == Colour.WHITE


def test_every_setting_reaches_the_record():
    game = Game.from_sets(
        [{"b1", "a1"}],
        black=[[7, (3, -2)]],
        white=[["a1", 7]],
        cells=["a1", "b1", 7, (3, -2), "z9"],
        stones=(1, 2),
        opening=1,
        first=Colour.WHITE,
        tiling="points",
    )
    assert game.record().splitlines() == [
        "game positional stones ● 1 ○ 2 opening 1 first ○ tiling points",
        "cells [a1, b1, c7, c3_m2, z9]",
        "set [a1, b1]",
        "set ● [c7, c3_m2]",
        "set ○ [a1, c7]",
    ]
    game.play("a1 c7")
    assert game.fact("board") == ["○ a1", "● c7"]
    assert pickle.loads(pickle.dumps(game)).fact("best") == game.fact("best")


def test_pairs_of_numbers_are_their_own_places():
    cells = [(0, 0), (1, 0), (0, -1)]
    assert "place c0_m1 (0, -1)" in Game.from_sets([cells], tiling="hexagons").record()
    places = {cell: (index, 5) for index, cell in enumerate(cells)}
    assert "place c0_m1 (2, 5)" in Game.from_sets([cells], places=places).record()


def test_a_proof_of_such_a_game_verifies():
    assert "wins within 2" in kifu.verify(Game.from_sets([[1, 2], [1, 3]]).proof())


@pytest.mark.parametrize(
    "sets", [[["top"]], [["a1] set [b1"]], [[7, "c7"]], [[1.5]], [[]], [[1, 1]], []]
)
def test_what_is_no_set_of_cells_is_refused(sets):
    with pytest.raises(kifu.Error):
        Game.from_sets(sets)


def test_one_list_of_names_is_not_taken_for_sets_of_letters():
    with pytest.raises(TypeError, match="list of cells"):
        Game.from_sets(["a1", "b1"])
