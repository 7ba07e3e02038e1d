"""Making one of our modules shorter for export, while it stays readable Python."""

import ast
import io
import tokenize

Documented = ast.Module | ast.ClassDef | ast.FunctionDef


def shrink(source: str) -> str:
    """The same code without docstrings, comments and blank lines, and indented with tabs."""
    lines = dict(enumerate(source.split("\n"), 1))
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row] = lines[row][:column].rstrip()
    inside_text: set[int] = set()
    docstrings: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant | ast.JoinedStr):
            inside_text.update(_rows(node)[1:])
        elif isinstance(node, Documented) and ast.get_docstring(node) and len(node.body) > 1:
            docstrings.update(_rows(node.body[0]))  # one that is the whole body has to stay
    return "\n".join(
        line if row in inside_text else _with_tabs(line)
        for row, line in lines.items()
        if row not in docstrings and (line or row in inside_text)
    )


def _rows(node: ast.expr | ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _with_tabs(line: str) -> str:
    code = line.lstrip(" ")
    return "\t" * ((len(line) - len(code)) // 4) + code
