"""A chapter in real JupyterLab: run it, play with it, save it, and come back to it.

The tests share one visit, in their order here.
"""

import json
import os
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from gridlib.course.quiz import check_yourself
from gridlib.course.quiz.answers import written
from gridlib.ui.stills import HOW_TO_WAKE, WIDGET_VIEW

pytestmark = pytest.mark.slow

CHAPTER = "02_the_ghost.ipynb"
PATIENCE = 180_000
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
)
FITS_ITS_WIDGET = """image => innerWidth === 800 && image.getBoundingClientRect().right <=
    Math.min(innerWidth, image.closest('.gridlib-widget').getBoundingClientRect().right)"""
CONFIG = {
    "IdentityProvider": {"token": "test"},
    "ServerApp": {"ip": "127.0.0.1"},
    "LabApp": {"expose_app_in_browser": True, "extension_manager": "readonly"},
}
# Cells that are out of view must be in the page too, so that they can be counted.
NOTEBOOK_SETTINGS = "@jupyterlab/notebook-extension/tracker.jupyterlab-settings"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The address and the folder of a `gridlib lab` that has been started for the first time."""
    home = tmp_path_factory.mktemp("home")
    (home / "jupyter_lab_config.json").write_text(json.dumps(CONFIG), encoding="utf-8")
    settings = home / "lab" / "user-settings" / NOTEBOOK_SETTINGS
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}', encoding="utf-8")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "gridlib", "lab", "--no-browser", f"--port={port}"]
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(home)}
    with subprocess.Popen(command, cwd=home, env=environment) as server:
        try:
            wait_until_it_answers(f"http://127.0.0.1:{port}/api")
            yield f"http://127.0.0.1:{port}", home / "my-course"
        finally:
            server.terminate()


def run(page, command):
    page.evaluate("async command => { await jupyterapp.commands.execute(command) }", command)


def session(page, method):
    call = f"jupyterapp.shell.currentWidget.sessionContext.{method}()"
    page.evaluate(f"async () => {{ await {call} }}")


def is_a_save(response):
    return "/contents/" in response.url and response.request.method == "PUT"


@pytest.fixture(scope="module")
def page(new_context):
    with new_context() as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.fixture(scope="module")
def chapter(lab, page):
    """The learner's copy of the chapter, open in `page`, after Run All."""
    address, folder = lab
    page.goto(f"{address}/lab/tree/{CHAPTER}?token=test&reset")
    page.wait_for_function(KERNEL_IS_IDLE)
    run(page, "notebook:run-all-cells")
    return folder / CHAPTER


@pytest.fixture
def start_cell(chapter, page):
    """Starts some code in a new cell, which is gone after the test."""

    def start(source):
        page.evaluate(
            """source => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.model.sharedModel.insertCell(0, { cell_type: "code", source });
                notebook.activeCellIndex = 0;
                notebook.deselectAll();
                jupyterapp.commands.execute("notebook:run-cell");
            }""",
            source,
        )
        return page.locator(".jp-Notebook .jp-Cell").first

    yield start
    page.evaluate("jupyterapp.shell.currentWidget.content.model.sharedModel.deleteCell(0)")


def wait_until_it_answers(address):
    for _ in range(480):
        try:
            return urlopen(address, timeout=30).close()
        except OSError:
            time.sleep(0.25)
    pytest.fail("JupyterLab did not start")


def test_a_chapter_is_live_in_jupyterlab(chapter, page):
    assert not page.get_by_text("Jupyter news").count()
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()

    image = page.locator(".widget-html-content img").first
    page.set_viewport_size({"width": 800, "height": 900})
    page.wait_for_function(FITS_ITS_WIDGET, arg=image.element_handle())
    before = image.get_attribute("src")
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(image).not_to_have_attribute("src", before, timeout=PATIENCE)

    game = page.locator(".gridlib-game", has_text="Restart").first
    canvas = game.locator("canvas")
    game.focus()
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    page.keyboard.press("ArrowLeft")
    expect(game.locator(".gridlib-caption")).to_have_text("29 moves left.", timeout=PATIENCE)
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before

    player = page.locator(".gridlib-game[data-film]").first
    player.get_by_label("Step forward").click()
    expect(player.locator(".gridlib-caption")).to_have_text("Move 1: N", timeout=PATIENCE)


def test_a_practice_question_is_answered_by_keyboard(start_cell, page):
    cell = start_cell("from gridlib.course.quiz import check_yourself\ncheck_yourself('astar')")
    sheet = cell.locator(".gridlib-practice")
    mistake, boxes = next(iter(check_yourself("astar").question.wrong_keys.items()))
    for label, value in boxes.items():
        sheet.get_by_label(label).press_sequentially(written(value))
    page.keyboard.press("Enter")
    expect(sheet.get_by_role("status")).to_contain_text(mistake.name, timeout=PATIENCE)
    sheet.get_by_role("button", name="Another question").press("Enter")
    expect(sheet.get_by_role("status")).to_be_empty(timeout=PATIENCE)
    page.keyboard.type("dd")  # anywhere else, this deletes the cell
    expect(sheet.get_by_label("Cost")).to_be_empty()


def test_a_game_and_a_replay_take_only_their_own_keys(chapter, page):
    active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    count = "jupyterapp.shell.currentWidget.content.widgets.length"
    cells = page.evaluate(count)
    for box in (".gridlib-widget .gridlib-game", ".gridlib-game[data-film]"):
        page.locator(box).first.locator(".gridlib-caption").click()
        cell, saved = page.evaluate(active), chapter.stat().st_mtime_ns
        for key in ("ArrowLeft", "ArrowUp") if "widget" in box else ("ArrowRight",):
            page.keyboard.press(key)
        page.keyboard.type("dd")  # anywhere else, this deletes the cell
        assert page.evaluate(f"[{active}, {count}]") == [cell, cells]
        with page.expect_response(is_a_save):
            page.keyboard.press("ControlOrMeta+s")
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{active} === {cell + 1}")
        assert chapter.stat().st_mtime_ns > saved


def test_slow_work_shows_a_bar_and_leaves_nothing_behind(start_cell, chapter, page):
    start_cell(
        "import os, time\nfrom gridlib.ui import progress\n"
        "for _ in progress(range(3000), 'waiting <b>here'):\n"
        "    time.sleep(0 if os.path.exists('go on') else 0.1)"
    )
    expect(page.get_by_text("of 3,000: waiting <b>here")).to_be_visible(timeout=PATIENCE)
    chapter.with_name("go on").touch()
    expect(page.locator(".jp-OutputArea progress")).to_have_count(0, timeout=PATIENCE)


def test_a_widget_is_a_still_picture_whenever_its_kernel_is_gone(chapter, page):
    run(page, "docmanager:save")
    widgets = sum(WIDGET_VIEW in str(cell) for cell in nbformat.read(chapter, 4).cells)
    assert widgets >= 2

    def expect_widgets(alive):
        counts = {
            ".gridlib-widget:visible": alive * widgets,
            ".gridlib-stand-in img:visible": (not alive) * widgets,
            f"small:text-is('{HOW_TO_WAKE}'):visible": (not alive) * widgets,
        }
        for selector, count in counts.items():
            expect(page.locator(selector)).to_have_count(count, timeout=PATIENCE)

    expect_widgets(alive=True)
    session(page, "restartKernel")
    expect_widgets(alive=False)

    with page.expect_console_message(lambda message: "model not found" in message.text):
        page.reload()
    page.wait_for_function(KERNEL_IS_IDLE)
    expect_widgets(alive=False)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)

    run(page, "notebook:run-all-cells")
    expect_widgets(alive=True)
    session(page, "shutdown")
    expect_widgets(alive=False)
