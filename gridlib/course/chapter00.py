"""The warm-up exercise of chapter 00."""

from gridlib.course.exercise import Attempt, exercise, mismatch, trying
from gridlib.haunted import House, draw
from gridlib.ui.figures import picture


def _judge_room_above(attempt: Attempt) -> str:
    for room in range(5, 17):
        case = f"For room {room}, where Stephan stands:"
        with trying(case):
            actual = attempt(room)
        if actual != room - 4:
            scene = draw.house(House([""] * 16), room, marked=[room - 4])
            raise mismatch(case, room - 4, actual, picture(scene, alt="The room above is lit."))
    return "That is all there is to it. On to chapter 01."


@exercise(
    _judge_room_above,
    hints=("How many rooms are there in a row?", "Room 5 is below room 1, and 6 is below 2."),
    why="A row has four rooms, so the room above has a number that is four less.",
)
def room_above(room: int) -> int:
    return room - 4
