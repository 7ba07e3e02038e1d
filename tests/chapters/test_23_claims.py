"""What chapter 23 says, and what it shows when it is changed."""

import pytest

from gridlib import logic
from gridlib.common.errors import InputError
from gridlib.course.chapter23 import figures
from gridlib.course.chapter23.house import (
    frontier,
    gallery,
    place,
    possible_worlds,
    random_house,
    read_house,
)


def click(game, room):
    game.handle({"click": [coordinate + 0.5 for coordinate in place(room)]})
    return game.draw(game.state)


def test_three_clues_together_clear_the_corner(chapter):
    chapter.says("Four of the 32 worlds are left", "any of the five rooms", "C2 really is safe")
    clues, worlds = chapter.clues, chapter.all_worlds(frontier(chapter.clues))
    assert (len(worlds), sum(chapter.fits(world, clues) for world in worlds)) == (32, 4)
    assert "leave 4 of the 32" in chapter.output_of("figures.worlds(").text
    assert [room for room in frontier(clues) if chapter.safe_by_models(clues, room)] == ["C3"]
    assert chapter.verdict(clues, "C2") == "unknown" and "C2" not in chapter.house.trapdoors
    for left_out in clues:
        assert not chapter.safe_by_dpll({r: c for r, c in clues.items() if r != left_out}, "C3")


def test_the_truth_table(chapter):
    chapter.says("Two of the formulas have the same column", "The last one is B1's clue")
    _, *rows = chapter.output_of("truth_table").value.rows
    columns = list(zip(*rows, strict=True))[2:]
    assert len(set(columns)) == 3 and columns[-1] == ("False", "True", "True", "False")
    assert chapter.clues["B1"] == (["C1", "C2"], 1)


def test_every_line_of_the_proof_follows(chapter):
    _, *lines = chapter.output_of("figures.proof").value.rows
    formulas = {number: formula for number, formula, _ in lines}
    known = [figures.written(clause) for clause in chapter.knowledge]
    for number, formula, why in lines:
        if why.startswith("resolve"):
            parents = why.split()[1::2]
            assert logic.entails([formulas[each] for each in parents], formula)
            assert max(map(int, parents)) < int(number)
        else:
            assert formula in (known if why == "from a clue" else ["C3"])
    chapter.says("Lines 3 and 4 clash on C3, and what is left of them is line 5")
    assert (lines[2][1], lines[4][2], lines[-1][1]) == ("C3", "resolve 3 and 4", "False")
    chapter.says('Suppose `"C2"` instead, and there is no contradiction')
    chapter.says("gives up at 3,000", about="len(made_from) < 3000")
    other = frozenset(["C2"])
    reached = chapter.resolution([*chapter.knowledge, other])
    assert len(reached) < 3000
    assert "no contradiction" in figures.proof(chapter.knowledge, other, reached).text


def test_dpll_guesses_once_and_then_never_in_the_gallery(chapter):
    chapter.says("One guess, tried both ways", "For 40 rooms, DPLL makes 41 calls")
    log = []
    assert chapter.dpll([*chapter.knowledge, frozenset(["C3"])], log) is None
    lengths = [length for _, length in log]
    assert (len(log), lengths.count(0), sum(length > 1 for length in lengths)) == (10, 2, 1)
    assert "41 for 40" in chapter.output_of("figures.work").text
    chapter.dpll([*chapter.clauses_of(gallery(40)), frozenset(["G00"])], log := [])
    assert max(length or 0 for _, length in log) == 1


def test_proof_ends_with_three_worlds(chapter):
    chapter.says("run out after 16 rooms", "found four trapdoors", "one of these three worlds")
    clues = chapter.house.clues(chapter.explored)
    verdicts = [chapter.verdict(clues, room) for room in frontier(clues)]
    assert len(chapter.explored) == 16 and len(possible_worlds(clues)) == 3
    assert sorted(verdicts) == ["trapdoor"] * 4 + ["unknown"] * 4


def test_the_methods_agree_in_other_houses(chapter):
    assert chapter.output_of("compare_with_gridlib").text.startswith("✓")
    assert "✗" in figures.compare_with_gridlib(chapter.clues, chapter.knowledge, lambda *_: 0).text
    for house in map(random_house, range(12)):
        explored = chapter.explore(house)
        assert explored == house.provable_rooms() and house.trapdoors.isdisjoint(explored)
        clues = house.clues(house.easy_rooms())
        models = [w for w in chapter.all_worlds(frontier(clues)) if chapter.fits(w, clues)]
        assert set(map(frozenset, models)) == set(possible_worlds(clues))


def test_the_game_can_be_won_and_lost(chapter):
    game = figures.explore(chapter.house, chapter.visited)
    assert "next to a visited one" in click(game, "F4").caption
    titles = [click(game, room).title for room in chapter.explored[4:]]
    assert titles[-1] == "3 worlds left. No room is proved safe"
    assert [click(game, room).title for room in ("F3", "F4", "F1")][-1].startswith("All 19")
    assert click(game, "F2").title.startswith("All 19")
    game.handle({"restart": True})
    assert click(game, "C1").title == click(game, "C3").title == "Stephan fell through C1"


def test_a_new_house_is_never_won_already(chapter):
    game = figures.explore(chapter.house, chapter.visited)
    for _ in range(20):
        game.handle({"key": "n"})
        assert "left" in game.draw(game.state).title


def test_supposing_a_trapdoor_in_a_visited_room_gets_a_remark(chapter):
    assert "No clue speaks of A1" in figures.proof(chapter.knowledge, frozenset(["A1"]), {}).text
    assert "no clue speaks of" in figures.search_tree(*chapter.search_for_trapdoor("A1")).alt


def test_the_game_can_be_played_with_keys(chapter):
    game = figures.explore(chapter.house, chapter.visited)
    for key in ("s", "ArrowRight", "ArrowLeft", "ArrowLeft"):
        game.handle({"key": key})
    assert game.draw(game.state).caption.startswith("C3 is chosen")
    game.handle({"key": "s"})
    assert game.state.visited == (*chapter.visited, "C3")


@pytest.mark.parametrize("plan", [".", "...\\n...", ".X\\nXX", "....\\n.X..\\n...X"])
def test_other_plans_run_to_the_end(chapter, plan):
    chapter.run(f"house = read_house('{plan}')\nvisited = house.easy_rooms()")
    assert not any("not agree" in chapter.run(source).text for source in chapter.sources[2:-3])


@pytest.mark.parametrize("plan", ["", "..\n.", ".o", "X.", "." * 9, ".....\n" * 5])
def test_a_plan_that_cannot_be_used_is_refused(plan):
    with pytest.raises(InputError):
        read_house(plan)
