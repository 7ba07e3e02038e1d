from random import Random

import pytest

from gridlib.sliding import Board
from gridlib.sliding.generate import fully_mixed, random_goal
from gridlib.sliding.layout import goal_cells
from gridlib.sliding.staged import staged


def test_fully_mixed_boards_with_any_walls():
    random = Random(0)
    for seed in range(400):
        width, height = random.randint(2, 6), random.randint(2, 6)
        goal = random_goal(width, height, random.randint(0, width * height // 3), seed)
        board = fully_mixed(goal, seed)
        assert board.is_solved_by(staged(board).moves), board


@pytest.mark.parametrize(
    ("rows", "most_moves"),
    [
        ("...... ...... ...... ...... ...... ......", 550),
        ("...... .====. .====. .====. .====. ......", 200),  # a ring
        ("...... .====. .====. ...... .====. ......", 3000),  # three corridors
        ("..... .=.=. ..... .=.=. .....", 1000),  # no two-by-two block anywhere
        ("...=== .=.=== ...... ===.=. ===... ===...", 600),  # two rooms and a passage
        ("..... .=.=. .....", 600),
    ],
)
def test_corridors_are_solved_in_a_reasonable_number_of_moves(rows, most_moves):
    rows = rows.split()
    goal = Board(len(rows[0]), len(rows), goal_cells("".join(rows)))
    for seed in range(3):
        board = fully_mixed(goal, seed)
        moves = staged(board).moves
        assert board.is_solved_by(moves)
        assert len(moves) <= most_moves
