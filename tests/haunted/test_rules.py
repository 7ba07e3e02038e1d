import pytest

from gridlib.common.errors import InputError
from gridlib.haunted import SHORTEST_PATH, House, evaluate, noisy, outcomes
from gridlib.haunted.house import walled

OPEN = walled(4, 4)


def test_the_exit_is_north_of_room_one():
    assert outcomes(OPEN, (1, 2), "N") == [(1, "escaped")]
    assert outcomes(House(["N", "", "", ""]), (1, 4), "N") == [(1, "blocked")]


@pytest.mark.parametrize(("room", "move"), [(2, "N"), (1, "W"), (4, "E"), (5, "W"), (16, "S")])
def test_other_outer_doors_lose(room, move):
    assert outcomes(OPEN, (room, 7), move) == [(1, "blocked")]


def test_a_wall_loses():
    assert outcomes(walled(4, 4, [(16, "N")]), (16, 1), "N") == [(1, "blocked")]


def test_the_ghost_answers_stephans_new_room_and_tosses_for_ties():
    assert outcomes(OPEN, (16, 1), "N") == [(1, (12, 2))]
    assert dict(map(reversed, outcomes(OPEN, (12, 1), "S"))) == {(16, 2): 0.5, (16, 5): 0.5}


def test_the_ghost_catches_by_arriving():
    assert outcomes(OPEN, (3, 1), "W") == [(1, "caught")]


def test_stephan_may_enter_the_ghosts_room_because_it_must_leave():
    assert {outcome for _, outcome in outcomes(OPEN, (2, 1), "W")} == {(1, 2), (1, 5)}


def test_a_ghost_with_no_door_stays_and_catches_whoever_enters():
    house = House(["SE", "", "", ""])
    assert outcomes(house, (4, 1), "N") == [(1, (2, 1))]
    assert outcomes(house, (2, 1), "W") == [(1, "caught")]


def test_the_escape_may_be_the_last_move_but_no_later():
    def straight_out(house, stephan, ghost):
        return "N"

    corridor = walled(1, 2)
    assert evaluate(corridor, straight_out, turns=2) == 1
    assert evaluate(corridor, straight_out, turns=1) == 0


def test_the_shortest_path_ghost_goes_round_walls():
    house = walled(3, 3, [(5, "E"), (5, "S"), (2, "E")])
    assert outcomes(house, (9, 4), "N") == [(1, (6, 5))]
    assert outcomes(house, (9, 4), "N", SHORTEST_PATH) == [(1, (6, 7))]


def test_a_noisy_ghost_mixes_its_usual_move_with_any_door():
    chances = dict(map(reversed, outcomes(OPEN, (16, 1), "N", noisy(0.2))))
    assert chances == pytest.approx({(12, 2): 0.9, (12, 5): 0.1})
    assert outcomes(OPEN, (16, 1), "N", noisy(0)) == outcomes(OPEN, (16, 1), "N")
    with pytest.raises(InputError, match="30"):
        noisy(30)


def test_a_move_that_is_no_direction_is_named():
    with pytest.raises(InputError, match="'up'"):
        outcomes(OPEN, (16, 1), "up")
