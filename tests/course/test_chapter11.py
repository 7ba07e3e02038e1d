"""Each check of chapter 11 against plausible mistakes, and against another right answer."""

from dataclasses import replace

import pytest

from gridlib.course.chapter11 import must_pass, possible_cells, who_ate_it
from gridlib.course.pacbot.lookout import correct, predict, routes_between, step_chances


def only_the_last_look(maze, start, views):
    near = {cell for cell, moves in maze.distances(start).items() if moves <= len(views)}
    return near.difference(*views[-1:])


def by_the_filter(maze, start, views):
    belief, chances = {start: 1}, step_chances(maze, {}, 1)
    for view in views:
        belief = correct(predict(belief, chances), view)
    return list(belief)


def in_proportion(weight):
    def attempt(beliefs, cell):
        weights = [weight(belief.get(cell, 0)) for belief in beliefs]
        return [each / sum(weights) for each in weights]

    return attempt


def by_listing(maze, start, goal, moves):
    routes = routes_between(maze, start, goal, moves)
    return set(routes[0]).intersection(*routes)


def on_every_shortest_route(maze, start, goal, moves):
    return must_pass.answer(maze, start, goal, maze.distances(start)[goal])


def from_the_other_end(maze, start, goal, moves):
    return sorted(must_pass.answer(maze, goal, start, moves))


def test_listing_the_routes_is_stopped_in_the_hall():
    report = replace(must_pass, seconds=1).check(by_listing)
    assert report.verdict == "wrong" and "time was up" in report.message


MISTAKES = [
    (possible_cells, only_the_last_look),
    (who_ate_it, in_proportion(lambda chance: chance)),
    (must_pass, on_every_shortest_route),
]
OTHER_RIGHT_ANSWERS = [
    (possible_cells, by_the_filter),
    (who_ate_it, in_proportion(lambda chance: chance / (1 - chance + 1e-9))),
    (must_pass, from_the_other_end),
]


@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES)
def test_a_plausible_mistake_fails_with_a_picture(exercise, mistake):
    report = exercise.check(mistake)
    assert report.verdict == "wrong" and report.shown
    assert "Expected" in report.message and "Actual" in report.message


@pytest.mark.parametrize(("exercise", "answer"), OTHER_RIGHT_ANSWERS)
def test_another_right_answer_passes(exercise, answer):
    report = exercise.check(answer)
    assert report.passed, report
