"""Time the students' site in Chromium, and use every game, slider and exercise on it.

Prints two tables of docs/benchmarks.md, and exits with 1 if anything did not work. It takes
about ten minutes, and wants a quiet machine. Nothing is fetched from Pyodide's CDN.
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from gridlib.course.outline import read_outline
from tests.support.site_visitor import PATIENCE_MS, Host, Visitor, hosted

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = Path(os.environ.get("GRIDLIB_REFERENCE_DIR") or ROOT.parent / "shared")
OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]
OTHER_KEYS = ["1", "h"]  # of the games that have no use for arrows
ARROWS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]
NOTE_WAKINGS = """window.wakings = [];
    addEventListener("gridlib-live", () => wakings.push(performance.now() / 1000))"""
# From a widget's message to Python until the answer is in the page.
NOTE_ANSWERS = """async () => {
    const { python } = await import("../live/page/waking.js");
    const ask = python.ask.bind(python);
    Object.assign(window, { answers: [], pending: 0 });
    python.ask = async (request, onOutput) => {
        if (!request.widget) return ask(request, onOutput);
        const began = performance.now();
        pending++;
        const outcome = await ask(request, onOutput);
        pending--;
        answers.push([(performance.now() - began) / 1000, outcome]);
        return outcome;
    };
}"""
IS_SETTLED = "host => host.dataset.live || /could not/.test(host.lastChild.textContent)"
LOOKS = "host => host.innerHTML + [...host.querySelectorAll('canvas')].map(c => c.toDataURL())"
WORDS = "host => host.querySelector('[role=img]')?.ariaLabel"


@dataclass
class Visit:
    """Times in seconds, and whatever went wrong."""

    wakings: list[float] = field(default_factory=list)
    keys: list[float] = field(default_factory=list)
    sliders: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="built with --pyodide; default: build one")
    parser.add_argument("--rounds", type=int, default=3, help="of the race with JupyterLite")
    parser.add_argument("chapters", nargs="*", help="beginnings of file names; default: all")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    maker = REFERENCE / "browser" / "make_runtime.py"
    if not chromium or not (arguments.site or maker.is_file()):
        parser.error("this needs chromium on PATH, and --site or GRIDLIB_REFERENCE_DIR")
    names = [path.stem for path in read_outline().paths]
    chosen = [name for name in names if name.startswith(tuple(arguments.chapters) or "")]
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = arguments.site or build(Path(scratch), maker)
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        with hosted(site.absolute()) as host:
            print(f"Chromium {browser.version}\n")
            if arguments.rounds:
                print(*race(browser, host, names[0], arguments.rounds), "", sep="\n", flush=True)
            return int(bool(each_chapter(browser, host, chosen)))


def build(scratch: Path, maker: Path) -> Path:
    site, pyodide = scratch / "site", scratch / "pyodide"
    for command in [maker, pyodide], ["-m", "gridlib", "site", "-o", site, "--pyodide", pyodide]:
        subprocess.run([sys.executable, *map(str, command)], check=True, stdout=sys.stderr)
    return site


def race(browser: Browser, host: Host, name: str, rounds: int) -> Iterator[str]:
    """Each in turn, with an empty cache."""

    def first_game(page: Page) -> None:
        page.goto(f"{host.address}notebooks/{name}.html", wait_until="commit")
        page.wait_for_function("document.querySelector('[data-live]')", polling=100)

    def jupyterlite(page: Page) -> None:
        visitor = Visitor(page, host.address)
        visitor.open(f"{name}.ipynb")
        visitor.wait_for_python()

    waits = {"the page's first game answers": first_game, "JupyterLite is ready": jupyterlite}
    seconds: dict[str, list[float]] = {label: [] for label in waits}
    sent = {}
    for label in [*waits] * rounds:
        with browser.new_context() as context:
            context.set_default_timeout(PATIENCE_MS)
            page, already, began = context.new_page(), len(host.sent), time.perf_counter()
            waits[label](page)
            seconds[label].append(time.perf_counter() - began)
            sent[label] = [file.read_bytes() for file in set(host.sent[already:]) if file.is_file()]
    yield "| On a first visit, until | Seconds | Share | MB | MB with gzip |\n|---|---|---|---|---|"
    for label, times in seconds.items():
        share = median(map(float.__truediv__, times, seconds["JupyterLite is ready"]))
        plain, packed = sum(map(len, sent[label])), sum(len(gzip.compress(f)) for f in sent[label])
        megabytes = f"{plain / 1e6:.0f} | {packed / 1e6:.0f}"
        yield f"| {label} | {median(times):.1f} | {share:.2f} | {megabytes} |"


def each_chapter(browser: Browser, host: Host, names: list[str]) -> list[str]:
    print("| Chapter | Widgets | First wakes | Last wakes | A key | A slider's step |")
    print("|---|---|---|---|---|---|")
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(NOTE_WAKINGS)
        for name in names:
            with context.new_page() as page:
                visit = use_everything(page, f"{host.address}notebooks/{name}.html")
            ends = [f"{each:.0f}" for each in (visit.wakings[:1] + visit.wakings[-1:])]
            steps = [f"{median(each):.2f}" if each else "" for each in (visit.keys, visit.sliders)]
            print(
                "|", " | ".join([name[:2], str(len(visit.wakings)), *ends, *steps]), "|", flush=True
            )
            for fault in visit.faults:
                print(f"{name}: {fault}", file=sys.stderr)
            faults += visit.faults
    return faults


def use_everything(page: Page, address: str) -> Visit:
    """Each widget is used as soon as it wakes, while the cells below it are still running."""
    visit = Visit()
    page.on("pageerror", lambda error: visit.faults.append(str(error)))
    # The still pictures, read before any script can replace them.
    stored = page.request.get(address).text()
    page.goto(address)
    page.evaluate(NOTE_ANSWERS)
    for number, widget in enumerate(page.locator(".gridlib-widget").all(), 1):
        page.wait_for_function(IS_SETTLED, arg=widget.element_handle(), polling=100)
        if not widget.get_attribute("data-live"):
            visit.faults.append(f"widget {number}: {widget.inner_text()}")
        elif widget.locator(".gridlib-screen").count():
            words = widget.evaluate(WORDS)
            if words and words not in unescape(stored):
                visit.faults.append(f"widget {number} does not begin as its still picture does")
            for control in widget.locator("input, select").all():
                visit.sliders += use(widget, control, keys_for(control), visit.faults)
        elif widget.locator(".gridlib-practice").count():
            for button in widget.get_by_role("button").all():
                use(widget, button, ["Enter"], visit.faults)
        else:
            keys = ["ArrowUp", "Enter"] if widget.get_by_label("A race").count() else ARROWS
            visit.keys += use(widget, widget.locator(".gridlib-game"), keys, visit.faults)
    visit.wakings = page.evaluate("wakings")
    for exercise in page.locator("[data-exercise]").all():
        exercise.get_by_role("button", name="Check").click()
        exercise.get_by_role("button", name="Check").wait_for()
        visit.faults += exercise.locator(".error").all_inner_texts()
    return visit


def keys_for(control: Locator) -> list[str]:
    is_checkbox = control.get_attribute("type") == "checkbox"
    return [" "] if is_checkbox else ["ArrowDown", "ArrowUp", "End", "Home"]


def use(widget: Locator, control: Locator, keys: list[str], faults: list[str]) -> list[float]:
    """Press the keys, or else others, or else click. Gives the time of each answer."""
    page, looks = widget.page, {widget.evaluate(LOOKS)}
    page.evaluate("answers.length = 0")
    for key in [*keys, *OTHER_KEYS, "click"]:
        if key not in keys and len(looks) > 1:
            break
        if key == "click":
            widget.locator("canvas").first.click()
        else:
            control.press(key)
        page.wait_for_function("pending === 0", polling=50)
        looks.add(widget.evaluate(LOOKS))
    answers = page.evaluate("answers")
    if len(looks) == 1 or {outcome for _, outcome in answers} != {"finished"}:
        faults.append(f"this does not answer: {widget.inner_text()!r} {answers}")
    return [seconds for seconds, _ in answers]


if __name__ == "__main__":
    sys.exit(main())
