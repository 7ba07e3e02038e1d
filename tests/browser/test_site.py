"""JupyterLite on the students' site, and what the site's files hold."""

import json
import re
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from gridlib.cli import main
from gridlib.common.folders import NOTEBOOKS
from gridlib.course.chapter02.exercises import safe_moves
from gridlib.teach.homework.assignment import BLOCK, TEMPLATES
from gridlib.teach.homework.course import ASSIGNMENTS
from gridlib.teach.site.book import DOCS, STUDENTS_PAGES
from tests.support.nbgrader_commands import nbgrader
from tests.support.site_visitor import NOTEBOOK, Visitor

pytestmark = pytest.mark.slow

CHAPTERS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
TRIED = "02_the_ghost.ipynb"  # the chapter that is also played with
SOLUTION = safe_moves.solution().code
# Then the book's pages start no Python of their own.
AS_IF_METERED = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
CHECK = "\n\nexercises.safe_moves.check(safe_moves)"


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    return download.value.path()


def download_from_menu(page):
    page.locator(".lm-MenuBar-itemLabel").get_by_text("File", exact=True).click()
    return downloaded(page, page.locator(".lm-Menu").get_by_text("Download", exact=True).click)


def wait_until_saved(page):
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")


def test_a_student_works_through_a_chapter_and_homework(address, page, blocked_requests, tmp_path):
    """One long visit, as JupyterLite and each of its Pythons take many seconds to start."""
    assert main(["homework", str(tmp_path), "--seed", "904417263"]) == 0
    nbgrader(tmp_path, "generate_assignment haunted")
    visitor = Visitor(page, address)
    page.add_init_script(AS_IF_METERED)
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    open_from_the_book(visitor, page)
    formulas_and_replays_work_before_anything_is_run(page)
    assert errors == []
    saves_that_overlap_do_not_clash(page)
    widgets_and_checks_work(visitor, page)
    a_cell_that_never_ends_is_stopped_by_a_restart(visitor, page)
    work_outlives_a_reload(visitor, page)
    homework_is_uploaded_done_downloaded_and_marked(visitor, page, tmp_path)
    assert blocked_requests == []


def open_from_the_book(visitor, page):
    page.goto(visitor.address)
    page.locator("article a[href*='notebooks/02_']").click()
    as_shipped = downloaded(page, page.get_by_role("link", name="Download the notebook").click)
    assert as_shipped.read_bytes() == (NOTEBOOKS / TRIED).read_bytes()
    page.get_by_role("link", name="Run this chapter").click()
    visitor.wait_for(TRIED)


def widgets_and_checks_work(visitor, page):
    assert visitor.run_all() == []

    slider = page.locator(".gridlib-widget:has(.noUi-handle)").first
    slider.scroll_into_view_if_needed()
    before = slider.locator("img").get_attribute("src")
    slider.locator(".noUi-handle").first.press("ArrowRight")
    expect(slider.locator("img")).not_to_have_attribute("src", before)

    game = page.locator(".gridlib-game", has_text="Restart").first
    game.locator(".gridlib-caption").click()
    page.keyboard.press("ArrowLeft")
    expect(game.locator(".gridlib-caption")).to_have_text("29 moves left.")

    def check(function):
        cell = visitor.rewrite(CHECK.strip(), function + CHECK)
        visitor.do("notebook:run-cell")
        cell.scroll_into_view_if_needed()
        return cell.locator(".jp-OutputArea")

    report = check("def safe_moves(*_):\n    return []")
    expect(report).to_contain_text("✗ Not yet.")
    expect(report.locator("img, canvas").first).to_be_visible()
    report.get_by_text("Hint 1").click()
    expect(report.locator("details[open] div")).to_be_visible()
    endless = "def safe_moves(*_):\n    while True:\n        pass"
    expect(check(endless)).to_contain_text("ran out of time")
    expect(check(SOLUTION)).to_contain_text("✓ Correct.")
    wait_until_saved(page)  # nobody pressed Save


def work_outlives_a_reload(visitor, page):
    wait_until_saved(page)
    page.reload()
    visitor.wait_for(TRIED)
    assert SOLUTION + CHECK in [cell["source"] for cell in visitor.cells()]
    kept = nbformat.read(download_from_menu(page), as_version=4)
    [answer] = [cell for cell in kept.cells if cell.source == SOLUTION + CHECK]
    assert "✓ Correct." in answer.outputs[0].data["text/plain"]


def formulas_and_replays_work_before_anything_is_run(page):
    expect(page.locator(".jp-MarkdownCell mjx-container").first).to_be_attached()
    player = page.locator(".gridlib-game[data-film]").first
    before = player.locator(".gridlib-counter").text_content()
    player.get_by_label("Step forward").click()
    expect(player.locator(".gridlib-counter")).not_to_have_text(before)


def saves_that_overlap_do_not_clash(page):
    page.evaluate(
        f"""() => {{
            const {{ contents }} = jupyterapp.serviceManager;
            const save = contents.save.bind(contents);
            const linger = file => new Promise(done => setTimeout(done, 1500, file));
            contents.save = (...all) => save(...all).then(linger);
            const later = ms => new Promise(go => setTimeout(go, ms));
            const saves = [0, 700, 1400].map(ms => later(ms).then(() => {NOTEBOOK}.context.save()));
            Promise.all(saves).then(() => {{ contents.save = save; window.allSaved = true }});
        }}"""
    )
    page.wait_for_function("window.allSaved || document.querySelector('.jp-Dialog')")
    assert page.locator(".jp-Dialog").all_inner_texts() == []


def a_cell_that_never_ends_is_stopped_by_a_restart(visitor, page):
    cell = visitor.rewrite("import", "while True:\n    print(6 * 7)")
    visitor.start("notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("and more, which is not shown")
    stored = "path => jupyterapp.serviceManager.contents.get(path, { content: true })"
    assert "print(6 * 7)" in json.dumps(page.evaluate(stored, TRIED))
    page.locator(".jp-Toolbar [data-command='notebook:interrupt-kernel']").click()
    page.get_by_role("alert").get_by_role("button", name="Restart").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status === 'idle'")
    visitor.rewrite("print(6 * 7)", "for _ in range(5000): print(7 * 8)")
    visitor.do("notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text(re.compile("56.*and more", re.DOTALL))
    visitor.rewrite("range(5000)", "for n in range(50): print(n)\ndisplay(77)\nprint(88, end='')")
    visitor.do("notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text(
        re.compile(r"48\s49\s.*77.*88", re.DOTALL)
    )


def homework_is_uploaded_done_downloaded_and_marked(visitor, page, tmp_path):
    page.goto(visitor.address)
    page.get_by_role("link", name="Open my work").click()
    page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(tmp_path / "release/haunted/haunted.ipynb")
    visitor.wait_for("haunted.ipynb")
    # The chapter has not come back with it, and with a second Python.
    expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
    assert any("NotImplementedError" in fault for fault in visitor.run_all())

    for task in nbformat.read(tmp_path / "source/haunted/haunted.ipynb", as_version=4).cells:
        if task.metadata.nbgrader.solution:
            visitor.rewrite(f"def {task.metadata.nbgrader.grade_id}(", task.source)
    assert visitor.run_all() == []
    assert json.dumps(visitor.cells()).count("passes all 3 cases") == 4

    wait_until_saved(page)
    handed_in = tmp_path / "submitted/student/haunted/haunted.ipynb"
    handed_in.parent.mkdir(parents=True)
    handed_in.write_bytes(download_from_menu(page).read_bytes())
    nbgrader(tmp_path, "autograde haunted", "export")
    assert (tmp_path / "grades.csv").read_text().strip().endswith(",20.0,20.0")


def test_every_chapter_has_its_buttons_and_is_served_unchanged(site):
    for name in CHAPTERS:
        html = (site / "notebooks" / name).with_suffix(".html").read_text(encoding="utf-8")
        assert f'href="../live/lab/index.html?path={name}">Run this chapter' in html
        assert f'href="../live/files/{name}" download' in html
        assert (site / "live/files" / name).read_bytes() == (NOTEBOOKS / name).read_bytes()


def test_nothing_on_the_site_is_for_teachers(site):
    pages = {page.stem for page in (site / "docs").iterdir()}
    assert pages == STUDENTS_PAGES & {page.stem for page in DOCS.glob("*.md")}
    assert not pages & {"teaching", "homework", "tournament", "site"}
    secrets = [b"BEGIN SOLUTION", b"homework/templates", b"docs/teaching", b"docs/homework"]
    for template in (TEMPLATES / f"{name}.md" for name in ASSIGNMENTS):
        blocks = BLOCK.finditer(template.read_text(encoding="utf-8"))
        answers = [block["body"].partition("SOLUTION")[2] for block in blocks if block["name"]]
        assert answers
        secrets += [answer[:150].encode() for answer in answers]
    contents = {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    [wheel] = site.glob("live/wheels/*/gridlib*.whl")
    with ZipFile(wheel) as zipped:
        contents |= {name: zipped.read(name) for name in zipped.namelist()}
    assert [(name, s) for name, data in contents.items() for s in secrets if s in data] == []
