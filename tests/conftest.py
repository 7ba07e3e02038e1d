import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

REFERENCE = Path(
    os.environ.get("GRIDLIB_REFERENCE_DIR") or Path(__file__).resolve().parents[2] / "shared"
)
STARTUP = Path(__file__).resolve().parent / "support" / "startup"
# The first is the same engine with no window around it, and opens a tab far sooner.
CHROMIUM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
THIS_MACHINE = ["127.0.0.1", "localhost"]
CHROMIUM_OPTIONS = [
    # Playwright's own way to block requests would slow every one, and switch off the cache.
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {', EXCLUDE '.join(THIS_MACHINE)}",
    "--no-proxy-server",
    "--disable-gpu",  # or one is imitated, slowly
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# Spinners would take half a core from the Python that they wait for.
STILL_SPINNERS = """{
    const sheet = new CSSStyleSheet();
    const spinners = "[class*=pinner], [class*=pinner]::before, #jupyterlite-loading-indicator *";
    sheet.replaceSync(`${spinners}, .gridlib-pulsing::before { animation: none !important }`);
    document.adoptedStyleSheets.push(sheet);
}"""
# Where the solvers, Jupyter and IPython would otherwise read and write the user's own files.
USER_FOLDERS = ["XDG_CACHE_HOME", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]


def pytest_configure(config):
    """Give the whole run one temporary set of user folders. Workers and kernels inherit it."""
    if hasattr(config, "workerinput"):
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would spin on the other core
    paths = filter(None, [os.environ.get("PYTHONPATH"), str(STARTUP)])
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    home = tempfile.TemporaryDirectory(prefix="gridlib-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    for variable in USER_FOLDERS:
        folder = Path(home.name, variable.lower())
        folder.mkdir()
        os.environ[variable] = str(folder)


def forbid_skip(report):
    """CI with the reference data has all that any test needs, so a skip there hides a fault."""
    complete = os.environ.get("CI") == "true" and REFERENCE.is_dir()
    if complete and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skip((yield))


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's data, which is never committed."""
    if not REFERENCE.is_dir():
        pytest.skip("no reference data: set GRIDLIB_REFERENCE_DIR to its folder")
    return REFERENCE


@pytest.fixture(scope="session")
def browser():
    """Playwright, driving the chromium on PATH."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("GRIDLIB_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)  # for all tests; Python can be slow to start in a page
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture(scope="session")
def new_context(browser):
    """Makes a browser profile with no network: it can load only files and loopback addresses."""

    def new(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
        context.add_init_script(STILL_SPINNERS)
        return context

    return new


@pytest.fixture
def blocked_requests():
    """The addresses that `page` tried to load from other machines."""
    return []


@pytest.fixture
def page(new_context, blocked_requests):
    """A tab in a fresh profile."""

    def note(request):
        if urlsplit(request.url).hostname not in [None, *THIS_MACHINE]:
            blocked_requests.append(request.url)

    with new_context() as context:
        context.on("request", note)
        yield context.new_page()
