"""A reader whose browser holds an older chapter gets the new one, with their work in it."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from gridlib.course.updates.versions import BASE, released, version_of
from gridlib.teach.courses.arranging import METADATA
from tests.browser.test_reading import ANSWER, NAME, START, STORE, download
from tests.course.test_updates import notebook
from tests.support.site_visitor import PATIENCE_MS, PHONE, Visitor, hosted, retype

pytestmark = pytest.mark.slow

STORED = """async () => {
    const [{ name }] = await indexedDB.databases();
    const result = (asked) => new Promise((go) => (asked.onsuccess = () => go(asked.result)));
    const database = await result(indexedDB.open(name));
    const files = await result(database.transaction("files").objectStore("files").getAll());
    database.close();
    return Object.fromEntries(files.map((file) => [file.path, file.content]));
}"""


def test_a_released_copy_is_updated_and_the_old_one_kept(new_context, site, address):
    [*_, version] = released(NAME)
    old = notebook(
        c._replace(source=ANSWER) if "room_above.check" in c.source else c for c in version
    )
    old["metadata"] = METADATA
    today = version_of(json.loads((site / "live/files" / NAME).read_bytes()))
    with new_context(**PHONE) as context:  # where the page's own Python waits
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(address + "docs/browser.html")
        page.evaluate(STORE, [NAME, old])
        other_tab = context.new_page()
        other_tab.route("**/pyodide.mjs", lambda route: route.abort())
        other_tab.goto(address + START)

        page.bring_to_front()
        Visitor(page, address).open(NAME)
        page.get_by_role("button", name="Update my copy").click()
        expect(page.locator(".gridlib-notice")).to_contain_text("up to date, with your work")
        expected = [ANSWER if "room_above.check" in c.source else c.source for c in today]
        assert download(page) == expected
        files = page.evaluate(STORED)
        assert files.pop(NAME)["metadata"][BASE] == [list(cell) for cell in today]
        [kept] = files.values()
        assert version_of(kept) == version_of(old)

        with other_tab.expect_navigation():  # its cells' ids are the old chapter's
            other_tab.evaluate("addEventListener('focus', e => e.stopImmediatePropagation(), true)")
            retype(other_tab.locator("[data-exercise]"), "stale")
        assert [cell.source for cell in version_of(page.evaluate(STORED)[NAME])] == expected
        page.reload()
        expect(page.locator("[data-exercise] .cm-content")).to_contain_text("# mine")
        expect(page.locator(".gridlib-notice")).to_have_count(0)


def test_jupyterlite_takes_a_mend_and_not_the_browsers_cache(new_context, site, tmp_path):
    folder = tmp_path / "site"
    shutil.copytree(site, folder, copy_function=os.symlink, ignore=lambda *_: ["pyodide.mjs"])
    chapter = folder / "live/files" / NAME
    text = chapter.read_text(encoding="utf-8")
    chapter.unlink()
    chapter.write_text(text, encoding="utf-8")
    os.utime(chapter, (1e9, 1e9))  # the older a file, the longer a browser keeps it unasked
    with hosted(folder) as host, new_context() as context:
        page = context.new_page()
        Visitor(page, host.address).open(NAME)
        expect(page.locator(".jp-Notebook h1")).to_contain_text("00")
        chapter.write_text(text.replace("# 00", "# Mended", 1), encoding="utf-8")
        page.goto("about:blank")
        Visitor(page, host.address).open(NAME)
        assert "Mended" in page.locator(".jp-Notebook h1").inner_text()
