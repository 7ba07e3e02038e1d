"""What CodinGame has: Python 3.11, with numpy 1.23, scipy and pandas.

The Python that exports a bot may be newer, so what has come and gone since is listed here.
"""

import ast
import io
import sys
import tokenize
from collections.abc import Iterator

PYTHON = (3, 11)
HAS = "CodinGame has Python 3.11, numpy 1.23, scipy and pandas"
REMOVED_SINCE = (
    "aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap "
    "nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib"
)
AVAILABLE = {*sys.stdlib_module_names, *REMOVED_SINCE.split(), "numpy", "scipy", "pandas"}
ADDED_SINCE = {
    "": "annotationlib compression",
    "collections.abc": "Buffer",
    "concurrent": "interpreters",
    "copy": "replace",
    "enum": "EnumDict",
    "functools": "Placeholder",
    "heapq": "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max",
    "itertools": "batched",
    "math": "fma sumprod",
    "operator": "is_none is_not_none",
    "os": "process_cpu_count",
    "os.path": "isdevdrive isjunction splitroot",
    "queue": "ShutDown",
    "random": "binomialvariate",
    "re": "PatternError",
    "statistics": "kde kde_random",
    "string": "templatelib",
    "sys": "monitoring",
    "types": "get_original_bases",
    "typing": "NoDefault ReadOnly TypeAliasType TypeIs get_protocol_members is_protocol override",
    "warnings": "deprecated",
    "numpy": "acos acosh asin asinh astype atan atan2 atanh bitwise_count bitwise_invert "
    "bitwise_left_shift bitwise_right_shift concat cumulative_prod cumulative_sum dtypes "
    "exceptions isdtype matrix_transpose matvec permute_dims pow show_runtime strings trapezoid "
    "ulong unique_all unique_counts unique_inverse unique_values unstack vecdot vecmat",
    "numpy.linalg": "cross diagonal matmul matrix_norm matrix_transpose outer svdvals tensordot "
    "trace vecdot vector_norm",
}
ARGUMENTS_ADDED_SINCE = {
    "numpy.argsort": "stable",
    "numpy.asarray": "copy device",
    "numpy.clip": "min max",
    "numpy.hstack": "dtype casting",
    "numpy.reshape": "shape copy",
    "numpy.sort": "stable",
    "numpy.stack": "dtype casting",
    "numpy.unique": "sorted",
    "numpy.vstack": "dtype casting",
}
CATCH_ALLS = ("ImportError", "ModuleNotFoundError", "AttributeError", "Exception")


def needed_nodes(node: ast.AST, optional: bool = False) -> Iterator[tuple[ast.AST, bool]]:
    """Each node that may run, and whether the code is ready for it to be missing."""
    yield node, optional
    children = list(ast.iter_child_nodes(node))
    guarded: list[ast.AST] = []
    if isinstance(node, ast.If | ast.IfExp):
        test = ast.unparse(node.test)
        if isinstance(node, ast.If) and test.endswith("TYPE_CHECKING"):
            children = [*node.orelse]
        elif "version_info" in test or "hasattr(" in test:
            guarded = children
    elif isinstance(node, ast.Try):
        caught = " ".join(ast.unparse(h.type) if h.type else "Exception" for h in node.handlers)
        if any(name in caught for name in CATCH_ALLS):
            guarded = [*node.body]
    for child in children:
        yield from needed_nodes(child, optional or child in guarded)


def too_new(source: str, tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line and the reason, for each use of something that CodinGame lacks."""
    for line in _new_f_strings(source):
        yield line, "not Python 3.11: this f-string needs 3.12; work its value out beforehand"
    nodes = [node for node, optional in needed_nodes(tree) if not optional]
    means: dict[str, str] = {}  # a name in this file: what was imported under it
    used: list[tuple[int, str]] = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                used.append((alias.lineno, prefix + alias.name))
                first = alias.asname or alias.name.partition(".")[0]
                means[first] = prefix + (alias.name if alias.asname else first)
                if alias.name == "*":
                    added = ADDED_SINCE.get(prefix[:-1], "").split()
                    means |= {name: prefix + name for name in added}
    for node in nodes:  # a name that the file also gives a meaning of its own proves nothing
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            means.pop(node.id, None)
        elif isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef):
            means.pop(node.arg if isinstance(node, ast.arg) else node.name, None)

    def full_name(node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{full_name(node.value)}.{node.attr}"
        return means.get(node.id, "?") if isinstance(node, ast.Name) else "?"

    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute):
            used.append((node.lineno, full_name(node)))
        elif isinstance(node, ast.Call):
            name = full_name(node.func)
            for keyword in node.keywords:
                if keyword.arg in ARGUMENTS_ADDED_SINCE.get(name, "").split():
                    yield keyword.lineno, f"{name}({keyword.arg}=...) is too new: {HAS}"
    for line, name in used:
        parts = name.split(".")
        for end, part in enumerate(parts):
            if part in ADDED_SINCE.get(".".join(parts[:end]), "").split():
                yield line, f"{'.'.join(parts[: end + 1])} is too new: {HAS}"


def _new_f_strings(source: str) -> Iterator[int]:
    """Python 3.12 lifted limits on what may stand in braces, and `ast` cannot put them back."""
    if sys.version_info[:2] == PYTHON:  # then `ast` has refused them
        return
    quotes: list[str] = []  # of the f-strings that we are inside
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        around = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
        banned = [*around, "\\", *("\n" for quote in around if len(quote) == 1)]
        if around and (kind == "COMMENT" or any(each in token.string for each in banned)):
            yield token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
