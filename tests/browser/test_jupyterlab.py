"""A chapter in real JupyterLab: run it, move a slider, press a key, see the pictures change."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from gridlib.common.folders import NOTEBOOKS

CHAPTER = "02_the_ghost.ipynb"
PATIENCE = 180_000
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
)
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}
OPTIONS = [
    "--ip=127.0.0.1",
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--IdentityProvider.token=test",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture
def lab(browser, tmp_path):
    """The address of a JupyterLab whose folder holds a copy of the chapter."""
    shutil.copy(NOTEBOOKS / CHAPTER, tmp_path)
    for name, values in SETTINGS.items():
        file = tmp_path / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": str(tmp_path / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "workspaces"),
    }
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "jupyterlab", f"--port={port}", *OPTIONS]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            wait_until_it_answers(f"http://127.0.0.1:{port}/api")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def wait_until_it_answers(address):
    for _ in range(480):
        try:
            return urlopen(address, timeout=30).close()
        except OSError:
            time.sleep(0.25)
    pytest.fail("JupyterLab did not start")


def test_a_chapter_is_live_in_jupyterlab(lab, page):
    page.set_default_timeout(PATIENCE)
    page.goto(f"{lab}/lab/tree/{CHAPTER}?token=test")
    page.wait_for_function(KERNEL_IS_IDLE)
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()

    image = page.locator(".widget-html-content img").first
    before = image.get_attribute("src")
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(image).not_to_have_attribute("src", before, timeout=PATIENCE)

    game = page.locator(".gridlib-game", has_text="Restart").first
    canvas = game.locator("canvas")
    canvas.click()
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    page.keyboard.press("ArrowLeft")
    expect(game.locator(".gridlib-caption")).to_have_text("29 moves left.", timeout=PATIENCE)
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before

    player = page.locator(".gridlib-game[data-film]").first
    player.get_by_label("Step forward").click()
    expect(player.locator(".gridlib-caption")).to_have_text("Move 1: N", timeout=PATIENCE)
