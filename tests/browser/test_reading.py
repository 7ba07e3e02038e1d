"""What a page does before it has Python: saved work, search, and reading with no JavaScript."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from gridlib.common.folders import NOTEBOOKS
from gridlib.course.outline import read_outline
from tests.support.site_visitor import NOTEBOOK, PATIENCE_MS, PHONE, Visitor, cell_with, retype

pytestmark = pytest.mark.slow

NAME, START = "00_start_here.ipynb", "notebooks/00_start_here.html"
ANSWER = (
    "def room_above(room):\n    return room - 4  # mine\nexercises.room_above.check(room_above)"
)
# As the first release's site stored a notebook, and where.
STORE = """([name, content]) => new Promise((done) => {
    const live = new URL("../live/", location).pathname;
    const opening = indexedDB.open(`JupyterLite Storage - ${live}`, 2);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
        const writing = opening.result.transaction("files", "readwrite");
        const time = "2020-01-01T10:00:00.000Z";
        writing.objectStore("files").put({
            name, path: name, last_modified: time, created: time, format: "json", content,
            mimetype: "application/x-ipynb+json", size: 1, writable: true, type: "notebook",
        }, name);
        writing.oncomplete = () => done(opening.result.close());
    };
})"""


@pytest.fixture
def page(new_context):
    """A phone's tab, in which Pyodide never arrives."""
    with new_context(**PHONE) as context:
        context.route("**/pyodide.mjs", lambda route: route.abort())
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(started.value.path(), as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def test_the_page_and_jupyterlite_work_on_one_copy(page, address):
    page.goto(address + START)
    exercise = page.locator("[data-exercise]")
    retype(exercise, ANSWER)
    page.keyboard.type("  # last keys")
    page.reload()
    expect(exercise.locator(".cm-content")).to_contain_text("# last keys")
    assert f"{ANSWER}  # last keys" in download(page)

    page.get_by_role("link", name="Run this chapter").click()
    lab = Visitor(page, address)
    lab.wait_for(NAME)
    assert f"{ANSWER}  # last keys" in [cell["source"] for cell in lab.cells()]
    page.wait_for_function("document.querySelector('.jp-Notebook').offsetWidth > 300")
    lab.rewrite("check_setup", "from_the_lab = 1")
    lab.do("notebook:insert-cell-below")
    page.evaluate(f"{NOTEBOOK}.content.activeCell.model.sharedModel.source = 'new'")
    page.get_by_role("link", name="Back to the book").click()
    expect(page).to_have_url(address + START)
    expect(page.locator(".cm-content").nth(1)).to_have_text("from_the_lab = 1")
    expect(page.locator(".cm-content").nth(2)).to_have_text("new")
    expect(page.locator(".gridlib-notice")).to_have_count(0)
    page.go_back()
    lab.wait_for(NAME)
    page.go_back()
    expect(page).to_have_url(address + START)
    expect(page.locator(".cm-content").nth(2)).to_have_text("new")


def test_work_stored_by_the_first_release_is_there(page, address):
    old = json.loads((NOTEBOOKS / NAME).read_text(encoding="utf-8"))
    old["cells"].insert(0, nbformat.v4.new_raw_cell())
    for number, cell in enumerate(old["cells"]):  # so its ids mean other cells today
        cell |= {"id": f"cell-{number}", "source": "".join(cell["source"]).replace("Stephan", "He")}
    [answer] = [cell for cell in old["cells"] if "room_above.check" in cell["source"]]
    report = nbformat.v4.new_output("execute_result", {"text/plain": "✓ Correct. That is all."})
    answer |= {"source": ANSWER, "outputs": [report]}
    page.goto(address + "docs/browser.html")
    page.evaluate(STORE, [NAME, old])

    page.goto(address)
    expect(page.locator(".gridlib-passed")).to_have_text("✓ 1 of 1 passed: room_above")
    page.goto(address + START)
    exercise = page.locator("[data-exercise]")
    expect(exercise.locator(".cm-content")).to_contain_text("# mine")
    expect(exercise).to_contain_text("✓ Correct.")
    retype(cell_with(page, "check_setup"), "today = 1")
    kept = [cell["source"].replace("tour.check_setup()", "today = 1") for cell in old["cells"]]
    assert download(page) == kept

    page.get_by_role("button", name="Update my copy").click()  # which needs Python
    expect(page.get_by_role("status").filter(has_text="The update failed")).to_be_visible()
    assert download(page) == kept


def test_a_reader_is_told_if_python_or_saving_fails(page, address):
    page.add_init_script("IDBObjectStore.prototype.put = () => { throw new Error('disk full') }")
    page.goto(address + START)
    retype(page.locator("[data-exercise]"), ANSWER)
    expect(page.get_by_role("alert").last).to_contain_text("not saving your work")
    expect(page.locator(".gridlib-widget").first).to_contain_text("Python could not be loaded")
    assert ANSWER in download(page)


def test_slides_with_no_python_say_so_only_at_their_widgets(page, address):
    page.goto(address + "slides/01_shortest_way_out.slides.html")
    slider = page.locator(".gridlib-widget").first
    slider.get_by_role("button", name="Tap here").dispatch_event("click")
    expect(slider).to_contain_text("Python could not be loaded")
    expect(page.locator(".gridlib-status:not([hidden])")).to_have_css("display", "none")


def test_the_front_page_lists_the_chapters_in_their_parts(page, address):
    page.goto(address)
    parts = read_outline().parts
    titles = page.locator("article h2").evaluate_all("all => all.map(h => h.firstChild.data)")
    assert titles == [part.title for part in parts]
    cards = page.locator(".gridlib-chapters li")
    assert cards.count() == len(list(NOTEBOOKS.glob("*.ipynb")))
    expect(cards.filter(has_text="14 ·")).to_contain_text("A*")
    page.get_by_role("link", name="Start the course").click()
    expect(page).to_have_url(address + START)


@pytest.mark.parametrize(("term", "chapters"), [("A*", ["06", "14"]), ("Q-learning", ["18"])])
def test_a_search_leads_to_the_term_and_then_its_chapters(page, address, term, chapters):
    page.goto(f"{address}search.html?q={term}")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    first, *rest = page.locator("#search-results li > a").all_inner_texts()
    assert first == f"Glossary > {term}"
    assert sorted(title[:2] for title in rest[: len(chapters)]) == chapters
    page.get_by_role("link", name=first, exact=True).click()
    expect(page.locator("h2", has_text=term).first).to_be_in_viewport()


def test_with_no_javascript_a_chapter_has_its_code_and_pictures(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address + START)
        expect(page.locator(".gridlib-widget img:visible")).to_have_count(3)
        expect(page.locator("[data-exercise=room_above] pre").first).to_contain_text("def room_")
        expect(page.locator("article button")).to_have_count(0)
