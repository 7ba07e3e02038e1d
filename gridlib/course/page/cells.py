"""Running a notebook's cell."""

import ast
import linecache
import sys
from typing import Any

from gridlib.course.page.shell import CELL, Shell


def run_cell(shell: Shell, names: dict[str, Any], source: str, label: str, drawn: bool) -> None:
    """Run `source` among `names`, and show the value of its last line.

    `drawn` says that the page shows that value already. If one of gridlib's functions made it, it
    is not made again: such figures take most of a chapter's time, and change nothing.
    """
    file = f"{CELL}{label}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    statements = _parse(source, file).body
    last = statements[-1] if statements else None
    shown = last.value if isinstance(last, ast.Expr) and not source.rstrip().endswith(";") else None
    exec(compile(ast.Module(statements[:-1] if shown else statements, []), file, "exec"), names)
    if shown and not (drawn and _calls_gridlib(shown, names)):
        value = eval(compile(ast.Expression(shown), file, "eval"), names)
        if value is not None:
            names["_"] = value
            data, metadata = shell.format(value)
            result = {"data": data, "metadata": metadata, "execution_count": None}
            if data:
                shell.output({"output_type": "execute_result", **result})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.show()


def _parse(source: str, file: str) -> ast.Module:
    try:
        return ast.parse(source, file)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        python = TransformerManager().transform_cell(source)  # for lines such as %matplotlib
    return ast.parse(python, file)


def _calls_gridlib(expression: ast.expr, names: dict[str, Any]) -> bool:
    def named(node: ast.expr) -> object:
        if isinstance(node, ast.Attribute):
            return getattr(named(node.value), node.attr, None)
        return names.get(node.id) if isinstance(node, ast.Name) else None

    called = named(expression.func) if isinstance(expression, ast.Call) else None
    return str(getattr(called, "__module__", "")).startswith("gridlib.")
