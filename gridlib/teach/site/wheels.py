"""The wheels that the browser's kernel needs and Pyodide lacks, made from what is installed."""

from base64 import urlsafe_b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gridlib.common.folders import DATA, NOTEBOOKS, PACKAGE

LIBRARIES = ["anywidget", "charset_normalizer", "comm", "ipywidgets", "merge3", "psygnal"]
FOR_TEACHERS = ("teach", "cli")  # the homework's solutions are in teach, and cli needs it
LESSON_DATA = ("boards", "results")
PURE_PYTHON = b"Wheel-Version: 1.0\nGenerator: gridlib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheels() -> dict[str, bytes]:
    """Each wheel's content, by its file name."""
    contents = {name: library_files(name) for name in LIBRARIES}
    contents["gridlib_tutorials"] = lesson_files()
    return dict(wheel(name, content) for name, content in contents.items())


def library_files(name: str) -> dict[str, bytes]:
    """Only the Python: psygnal's compiled modules each have their source beside them."""
    return {
        f"{name}/{place}": path.read_bytes()
        for place, path in files_in(Path(str(files(name)))).items()
        if path.suffix == ".py" and "tests/" not in place
    }


def lesson_files() -> dict[str, bytes]:
    """All the code but the teacher's, with the data that the chapters read and their outline."""
    paths = {
        place: path
        for place, path in files_in(PACKAGE).items()
        # The underscore marks the command, and the manual and notebooks of an installed gridlib.
        if place.split("/")[0] not in FOR_TEACHERS and not place.startswith("_")
    }
    paths["__init__.py"] = PACKAGE / "__init__.py"
    paths["_notebooks/course.toml"] = NOTEBOOKS / "course.toml"
    for name in LESSON_DATA:
        paths |= {f"_data/{name}/{place}": path for place, path in files_in(DATA / name).items()}
    return {f"gridlib/{place}": path.read_bytes() for place, path in paths.items()}


def files_in(folder: Path) -> dict[str, Path]:
    """Files by their place in the folder, without hidden files and Python's caches."""
    places = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        place.as_posix(): folder / place
        for place in places
        if not any(part.startswith(".") or part == "__pycache__" for part in place.parts)
    }


def wheel(name: str, content: Mapping[str, bytes]) -> tuple[str, bytes]:
    """A wheel's file name and bytes, with the version and licence of what is installed."""
    installed = distribution(name)
    info = f"{name}-{installed.version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {installed.version}\n"
    members = {**content, f"{info}/METADATA": metadata.encode(), f"{info}/WHEEL": PURE_PYTHON}
    for file in installed.files or []:
        if file.parts[0].endswith(".dist-info") and file.name.startswith(("LICENSE", "COPYING")):
            members[f"{info}/{file.name}"] = file.read_binary()
    record = [f"{place},sha256={digest(data)},{len(data)}\n" for place, data in members.items()]
    members[f"{info}/RECORD"] = "".join([*sorted(record), f"{info}/RECORD,,\n"]).encode()
    archive = BytesIO()
    with ZipFile(archive, "w") as zipped:
        for place in sorted(members):  # in order and undated: the same files give the same bytes
            zipped.writestr(ZipInfo(place), members[place], ZIP_DEFLATED)
    return f"{name}-{installed.version}-py3-none-any.whl", archive.getvalue()


def digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
