"""What is sent to the browser: scenes as plain data, and the files in `static/`."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from gridlib.ui.scene import Scene, Shape, Sprite


@cache
def static(*names: str) -> str:
    folder = Path(__file__).parent / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def pack(views: Mapping[str, Sequence[Scene]]) -> dict[str, Any]:
    """Scenes for `scene.js`. Frames repeat most shapes, so each is listed once and numbered."""
    numbers: dict[Shape, int] = {}
    shapes: list[dict[str, Any]] = []

    def number(shape: Shape) -> int:
        found = numbers.get(shape)
        if found is None:
            fields = {"kind": type(shape).__name__, **vars(shape)}
            if isinstance(shape, Sprite):
                fields["shapes"] = [number(part) for part in shape.shapes]
            found = numbers[shape] = len(shapes)
            shapes.append(fields)
        return found

    def frame(scene: Scene) -> dict[str, Any]:
        return {**vars(scene), "shapes": [number(shape) for shape in scene.shapes]}

    packed = [{"name": name, "frames": list(map(frame, views[name]))} for name in views]
    return {"shapes": shapes, "views": packed}
