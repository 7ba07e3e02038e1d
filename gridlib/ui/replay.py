"""A replay that plays, pauses, steps and scrubs with no kernel and no network."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from gridlib.common.errors import InputError
from gridlib.ui.browser import pack, static
from gridlib.ui.figures import Picture, picture
from gridlib.ui.scene import Scene


@dataclass(frozen=True)
class Replay:
    """As the last line of a cell, it shows itself. Where scripts may not run, `still` is shown."""

    still: Picture
    film: bytes = field(repr=False)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": self.html(), "text/plain": f"Replay: {self.still.alt}"}

    def html(self) -> str:
        film = "data:application/zlib;base64," + b64encode(self.film).decode()
        return (
            f'<div class="gridlib-game" data-film="{film}">{self.still.html()}</div>'
            f"<style>{static('game.css')}</style>"
            f"<script>(() => {{\n{static('scene.js', 'player.js')}}})()</script>"
        )

    def page(self, title: str) -> str:
        """A whole HTML document that needs no other file."""
        return (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<title>{escape(title)}</title><link rel="icon" href="data:,"></head>'
            '<body style="font-family:system-ui,sans-serif;max-width:48rem;margin:1rem auto">'
            f"<h1>{escape(title)}</h1>{self.html()}</body></html>\n"
        )


def replay(
    frames: Sequence[Scene] | Mapping[str, Sequence[Scene]],
    *,
    alt: str,
    start: int = 0,
    seconds_per_frame: float = 0.45,
    still: Sequence[Scene] = (),
) -> Replay:
    """A player paused at frame `start`. Several named lists of frames become views to switch.

    Where scripts may not run, the reader sees the `still` scenes, or else the starting frame.
    """
    views = frames if isinstance(frames, Mapping) else {"": frames}
    if not views or not all(views.values()):
        raise InputError("a replay needs at least one frame in every view")
    first = next(iter(views.values()))
    start %= len(first)
    poster = picture(*still or [first[start]], alt=alt)
    film = {**pack(views), "start": start, "seconds": seconds_per_frame}
    # `float` turns numpy's numbers into ones that JSON knows.
    return Replay(poster, zlib.compress(json.dumps(film, default=float).encode(), 9))
