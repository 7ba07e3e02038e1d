"""worker.js has Python run this before anything else. It only makes Python start sooner."""

import gc
import zipimport


def file_name(self: zipimport.zipimporter, fullname: str) -> str:
    ending = "/__init__.py" if self.is_package(fullname) else ".py"
    return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


if __name__ == "sitecustomize":
    # Pyodide's standard library is a zip file, and zipimport compiles a module to learn its name.
    zipimport.zipimporter.get_filename = file_name  # type: ignore[method-assign]
    gc.set_threshold(100_000)  # imports make many objects, and little garbage
