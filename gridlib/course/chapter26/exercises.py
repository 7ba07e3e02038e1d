"""Exercises of chapter 26: two kinds of mistake, cross-validation, and naive Bayes for words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import exp, log
from random import Random

from gridlib.course.case import ROUNDING, Case
from gridlib.course.chapter26.world import GHOSTS, Classifier, Night, credit
from gridlib.course.exercise import Attempt, exercise
from gridlib.ui.tables import listing

Diary = list[tuple[list[str], str]]
Learner = Callable[[list[Night]], Classifier]
SOUNDS = ["moan", "knock", "creak", "sigh"]


def accuracy(classifier: Classifier, nights: Sequence[Night]) -> float:
    """The chapter has the same function, so a worked solution may use it."""
    return sum(credit(classifier(trail), ghost) for trail, ghost in nights) / len(nights)


def _judge_false_alarms(attempt: Attempt) -> str:
    dice = Random(26)
    lists = [[("hunter", "drifter")], [("hunter", "hunter")]]
    for count in (2, 3, 3, 4, 5, 6, 8, 8):
        rest = [(dice.choice(list(GHOSTS)), dice.choice(list(GHOSTS))) for _ in range(count - 1)]
        lists.append([*rest, ("hunter", dice.choice(list(GHOSTS)))])
    for results in [*lists, [("drifter", "hunter")]]:
        rows = [(said, f"and it was the {real}") for said, real in results]
        case = Case(f"For `{results}`:", partial(listing, rows, "What it said, and the truth"))
        case.compare(attempt, false_alarms.answer, results, within=ROUNDING)
    return "One minus this share is called the precision."


@exercise(
    _judge_false_alarms,
    hints=(
        'Only the nights on which it said "hunter" count. Make a list of the real ghosts on those.',
        'Divide the number of "drifter" in that list by its length, unless the list is empty.',
    ),
    why="This is not the share of drifters that are missed. If hunters are rare, most alarms can "
    "be false even though few drifters are missed, because there are so many drifters.",
)
def false_alarms(results: list[tuple[str, str]]) -> float:
    alarms = [real for said, real in results if said == "hunter"]
    return alarms.count("drifter") / len(alarms) if alarms else 0


def _vote(nights: list[Night], letters: int) -> Classifier:
    """Goes by the nights whose trails begin with the same few letters."""

    def classifier(trail: str) -> float:
        ghosts = [ghost for other, ghost in nights if other[:letters] == trail[:letters]]
        return ghosts.count("hunter") / len(ghosts) if ghosts else 0.5

    return classifier


def _judge_leave_one_out(attempt: Attempt) -> str:
    dice, sets = Random(26), [[("LL", "hunter"), ("ss", "drifter")], [("LL", "hunter")] * 2]
    for count in (3, 3, 4, 4, 5, 6, 8):
        trails = dice.choices(["LL", "Ls", "sL", "ss"], k=count)
        sets.append([(trail, dice.choice(list(GHOSTS))) for trail in trails])
    for nights in sets:
        for letters, name in (2, "`memorise`"), (1, "a learner that hears only the first footstep"):
            case = Case(f"For {name}, and `{nights}`:", partial(listing, nights, "The nights"))
            learn = partial(_vote, letters=letters)
            case.compare(attempt, leave_one_out.answer, learn, nights, within=ROUNDING)
    return "That is cross-validation. Try `leave_one_out(memorise, train)`."


@exercise(
    _judge_leave_one_out,
    hints=(
        "`nights[:i] + nights[i + 1 :]` is every night but number `i`. Another night may look just "
        "the same, and that one must stay in.",
        "For each `i`, call `learn` on the other nights, and find its `accuracy` on `[nights[i]]`. "
        "Return the mean.",
    ),
    why="No night is ever tested by a classifier that has seen it, yet every night is used. This "
    "is a fair way to choose a smoothing or a penalty, and it leaves the test set untouched.",
)
def leave_one_out(learn: Learner, nights: list[Night]) -> float:
    total = 0.0
    for i in range(len(nights)):
        classifier = learn(nights[:i] + nights[i + 1 :])
        total += accuracy(classifier, [nights[i]])
    return total / len(nights)


def _diaries() -> Iterator[tuple[Diary, list[str]]]:
    two: Diary = [(["moan"], "banshee"), (["knock"], "imp")]
    yield from [(two, ["moan"]), (two, ["moan", "moan"]), ([*two, (["knock"], "imp")], [])]
    uneven: Diary = [(["moan", "moan", "knock"], "banshee"), (["knock"], "imp")]
    yield uneven, ["moan"]
    dice = Random(26)
    for count in (2, 3, 4, 5, 6, 7):
        ghosts = dice.choices(["banshee", "imp", "phantom"], k=count)
        diary = [(dice.choices(SOUNDS, k=dice.randint(1, 4)), ghost) for ghost in ghosts]
        yield diary, dice.choices([sound for sounds, _ in diary for sound in sounds], k=3)
    yield uneven, ["howl", "moan"]
    yield two, ["moan", "knock"] * 1000 + ["moan"]
    yield two, ["knock"] * 2000


def _judge_which_ghost(attempt: Attempt) -> str:
    for diary, heard in _diaries():
        tonight = f"`{heard}`" if len(heard) < 9 else f"{len(heard):,} sounds (a long night)"
        draw = partial(listing, [(ghost, " ".join(sounds)) for sounds, ghost in diary], "The diary")
        case = Case(f"For the diary `{diary}`, hearing {tonight}:", draw)
        if len(heard) > 1000:
            case = case.saying("A product of so many chances is too small for a float.")
        case.compare(attempt, which_ghost.answer, diary, heard, within=1e-6)
    return "With words for sounds, you have written a spam filter."


@exercise(
    _judge_which_ghost,
    hints=(
        "A sound's chance is (the times that this ghost made it + 1) / (all the sounds that this "
        "ghost made + the number of different sounds in the whole diary).",
        "For each ghost, add up `log` of the prior and of each chance. Take the largest total "
        "from every total, and only then use `exp` and rescale.",
    ),
    why="A product of 2,000 chances is too small for a float, and becomes 0 for every ghost. "
    "Logarithms add instead. Taking the same amount from each total changes no ratio.",
)
def which_ghost(diary: Diary, heard: list[str]) -> dict[str, float]:
    known = {sound for sounds, _ in diary for sound in sounds}
    logs = {}
    for ghost, nights in Counter(ghost for _, ghost in diary).items():
        made = Counter(sound for sounds, who in diary if who == ghost for sound in sounds)
        total = sum(made.values()) + len(known)
        logs[ghost] = log(nights / len(diary))
        for sound in heard:
            if sound in known:
                logs[ghost] += log((made[sound] + 1) / total)
    shares = {ghost: exp(logs[ghost] - max(logs.values())) for ghost in logs}
    return {ghost: shares[ghost] / sum(shares.values()) for ghost in shares}
