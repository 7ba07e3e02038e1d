"""Which lines of a gradebook each hand-in is for. In doubt there are none, and a reason."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridlib.teach.lms.gradebook import Gradebook, Line, key
from gridlib.teach.lms.handins import HandIn

GROUPS = {"group", "groupname", "team"}
MAX_WORDS = 10  # that may move from the start of a name to its end
ANONYMOUS = (
    "Canvas hides who this is, because the assignment is graded anonymously. Enter the marks in "
    "SpeedGrader, or turn anonymous grading off and download the work again."
)
CANVAS_GROUP = (
    "Canvas gives a group's file the group's name and one member's id, and its sheet does not say "
    "who the others are, so they count as missing. Add a column Group to the sheet, or set the "
    "assignment to grade each student individually and download the work again."
)


@dataclass(frozen=True)
class Match:
    lines: tuple[Line, ...] = ()
    by: str = ""  # id, name or group
    doubt: str = ""  # for the teacher


def match_handins(book: Gradebook, handins: Sequence[HandIn]) -> list[Match]:
    """A match for each hand-in, and no line in two of them."""
    by_id, by_name, by_group = defaultdict(list), defaultdict(list), defaultdict(list)
    for line, group in zip(book.lines, groups(book, handins), strict=True):
        for each in {each.casefold() for each in line.ids}:
            by_id[each].append(line)
        for each in _spellings(line):
            by_name[each].append(line)
        if key(group):
            by_group[key(group)].append((group, line))

    def by_both(handin: HandIn) -> list[Line]:
        same_id = by_id.get(handin.id.casefold(), [])
        return [line for line in same_id if _is_named(handin, line, book)]

    # Where the sheet has the download's ids, someone whose id it lacks is not in it.
    ids_decide = {handin.lms for handin in handins if by_both(handin)} - {"Brightspace"}
    ids_decide |= {"Moodle"} if book.participant else {"Canvas"} if book.points_row else set()

    def match(handin: HandIn) -> Match:
        name = key(handin.student)
        same_id, same_name = by_id.get(handin.id.casefold(), []), by_name.get(name, [])
        if handin.id.startswith("anon_"):
            return Match(doubt=ANONYMOUS)
        if name in by_group and not set(same_id) & set(same_name):
            spellings, members = zip(*by_group[name], strict=True)
            if len(set(spellings)) > 1 or set(same_name) - set(members):
                return Match(doubt="That name fits more than one group or student in the sheet.")
            return Match(members, "group")
        if lines := by_both(handin):
            return _only(lines, "id")
        # These two put a student's id on every file. Moodle may put a group's.
        if handin.lms in ("Canvas", "Blackboard") and len(same_id) == 1 and not same_name:
            return Match((same_id[0],), "id", CANVAS_GROUP if handin.lms == "Canvas" else "")
        if handin.lms in ids_decide:
            return Match(doubt=_why_not(same_id, book))
        return _only(same_name, "name")

    matches = [match(handin) for handin in handins]
    claims = Counter(line for each in matches for line in each.lines)
    if len(claims) == len(book.lines):  # nobody is left over to be in a group
        matches = [replace(m, doubt="") if m.doubt == CANVAS_GROUP else m for m in matches]
    return [_uncontested(each, claims) for each in matches]


def groups(book: Gradebook, handins: Sequence[HandIn]) -> list[str]:
    """Each line's group. In another language, the column is the one with the hand-ins' names."""
    columns = book.columns(GROUPS)
    if book.participant and not columns:
        names = {key(handin.student) for handin in handins} - {key(book.participant)}
        names -= {spelling for line in book.lines for spelling in _spellings(line)}
        columns = [
            column
            for column in range(2, len(book.headings))
            if 2 * len(names & set(map(key, book.values(column)))) > len(names)
        ]
    return book.values(columns[0]) if len(columns) == 1 else [""] * len(book.lines)


def _spellings(line: Line) -> set[str]:
    """`Doe, Jane`, `Jane Doe`, a login, or a login and then the name."""
    words = _words(line.name)
    names = ["".join(words[i:] + words[:i]) for i in range(min(len(words), MAX_WORDS))]
    logins = [key(login) for login in line.logins]
    return {*names, *logins, *(login + name for login in logins for name in names)} - {""}


def _words(name: str) -> list[str]:
    return [key(word) for word in name.replace(",", " ").replace("_", " ").split() if key(word)]


def _is_named(handin: HandIn, line: Line, book: Gradebook) -> bool:
    """Whether the hand-in's name bears out its id."""
    name, words = key(handin.student), _words(line.name)
    if name in _spellings(line) or name == key(book.participant):
        return True
    if handin.lms == "Moodle":  # before version 4.1, a group's name came before each member's
        is_shortened = len(own := _words(handin.student)) > 1 and set(own) <= set(words)
        return is_shortened or (bool(words) and name.endswith("".join(words)))
    return handin.lms == "Canvas" and all(word in name for word in words if len(word) > 1)


def _only(lines: list[Line], by: str) -> Match:
    if len(lines) == 1:
        return Match((lines[0],), by)
    if lines:
        return Match(doubt=f"That {by} is on {len(lines)} lines of the sheet.")
    return Match(doubt="No line of the sheet has that name, login or group.")


def _why_not(same_id: list[Line], book: Gradebook) -> str:
    if not same_id:
        return "No line of the sheet has that id. Is the sheet of this course and assignment?"
    advice = " If this is a group, the sheet needs its Group column." if book.participant else ""
    return f"The sheet has that id under another name.{advice}"


def _uncontested(match: Match, claims: Counter[Line]) -> Match:
    lines = tuple(line for line in match.lines if claims[line] == 1)
    if lines == match.lines:
        return match
    names = "; ".join(line.name or line.id for line in match.lines if claims[line] > 1)
    return Match(lines, match.by, f"Another hand-in is also for {names}: keep only one of them.")
