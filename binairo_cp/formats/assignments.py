"""Files that assign values to names: MiniZinc data, and source code that does nothing else."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Mapping
from typing import Any

from binairo_cp.formats import foreign, json_text
from binairo_cp.formats.doubt import MANUAL
from binairo_cp.formats.entry import Found, Origin, ReadOptions
from binairo_cp.formats.measures import misfit
from binairo_cp.formats.notation import ARRAY_START, FAULTS, FILE, literal
from binairo_cp.formats.notes import key_of, note_in, tried_entry
from binairo_cp.formats.places import item_of, names_signs
from binairo_cp.formats.runs import cut
from binairo_cp.puzzle import PuzzleError

_DECLARED = r"(?:export +)?(?:const|let|var) +"
START = re.compile(
    rf"\s*(?:/\*|\(\s*(?:$|[(\[]|['\"][^'\"]+['\"],)|(?!sep=|[xX= \t]+$)(?:{_DECLARED})?[A-Za-z]\w*"
    rf"(?::[][\w, |]+)?\s*=\s*(?:[\[({{]|array[12]d\b|{ARRAY_START}|\"\"\"|$|[\w\"-]+\s*;))"
)

_AS_PYTHON = re.compile(
    r'(?P<keep>""".*?"""|"(?:[^"\\\n]|\\.)*+"|\'[^\'\n]*+\'|#[^\n]*+|: *\w+\[[][\w, |]+(?==))'
    rf"|(?P<aside>(?:%|//|```)[^\n]*+|/\*.*?(?:\*/ *|\Z)|(?m:^[ \t]+)|\b{_DECLARED})"
    r"|(?P<other>\[\|\s*\|\]|\|\s*\]|\[\|\s*|\|\s*|=\s*\n|<>|\.\.)",
    re.DOTALL,
)
_SPELLINGS = {"[||]": "[]", "|]": "\n]]", "[|": "[\n[", "|": "],\n[", "<>": "None", "..": ","}


def read_assignments(text: str, first: int, origin: Origin, options: ReadOptions) -> Found:
    """The puzzles of a file that starts at line ``first``. A PuzzleError's row counts from it."""
    values, lines = _assigned(_AS_PYTHON.sub(_respelt, text))
    notes = dict(filter(None, (note_in(line) for line in text.split("\n") if line[:1] == "%")))
    grids = {}
    for name, value in values.items():
        key = "distinct" if name == "unique" else key_of(name)
        is_signs = len(name) > 1 and names_signs(name)
        if key in foreign.SIGN_KEYS:
            value = _pairs(name, value, lines[name][0])
        if key not in (None, "puzzle", "size") or name in ("game", "variant") or is_signs:
            notes[key or name] = value if isinstance(value, str) else json.dumps(value)
        elif isinstance(value, list | dict) or len(str(value)) > 15:
            grids[name] = value
    if len({re.sub(r"[\d_]+| .*", "", name) for name in grids}) != 1:
        cause = "one array of cells must be assigned, or several with numbered names"
        raise PuzzleError(f"{cause}, not {len(grids)}; any other array may add rules; {MANUAL}")
    size = None if "m" in values else foreign.size_in(values)
    for name, grid in grids.items():
        numbers = [first + line - 1 for line in lines[name]]
        if json_text.holds_records(grid):
            shared = {key: value for key, value in values.items() if key not in grids}
            yield from json_text.entries_in({**shared, "data": grid}, numbers[0], origin, options)
            continue
        shape = (len(grid), len(grid[0])) if grid and isinstance(grid[0], list) else size
        if size and shape and size != shape and shape != (2 * size[0], 2 * size[1]):
            raise misfit(size, shape)
        sized = notes | {"size": f"{shape[0]}x{shape[1]}" if shape else ""}
        yield tried_entry(grid, sized, numbers, origin, options)


def _respelt(token: re.Match[str]) -> str:
    """A piece of MiniZinc or JavaScript as Python, on as many lines."""
    ends, bare = "\n" * token[0].count("\n"), "".join(token[0].split())
    if not token["other"]:
        return token["keep"] or ends
    return "=" + ends.replace("\n", "\\\n") if bare == "=" else _SPELLINGS[bare].replace("\n", ends)


def _assigned(code: str) -> tuple[dict[str, Any], dict[str, list[int]]]:
    """Each name's value, and the lines of its rows. Any other statement might change them."""
    values, lines, line = dict[str, Any](), {}, 1
    try:
        for statement in ast.parse(code, FILE).body:
            line = statement.lineno
            match statement:
                case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant(str())):
                    continue
                case ast.Assign([ast.Name(name)], node) | ast.AnnAssign(ast.Name(name), _, node):
                    name = name.lower() if len(name) > 1 or name in "NHW" else name
                case ast.Expr(ast.Tuple() | ast.List() as node):
                    name = "grid"
                case _:
                    raise ValueError(statement)
            name += f" {line}" * (name in values)
            values[name] = _array(node, values)
            lines[name] = [row.lineno for row in getattr(node, "elts", ())] or [line]
    except FAULTS as error:
        cause = f"this is not the assignment of a plain value or a whole array; {MANUAL}"
        raise PuzzleError(cause, getattr(error, "lineno", None) or line) from None
    return values, lines


def _array(node: ast.expr | None, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Call(ast.Name("array2d"), [_, _, low, high, cells]):
            return cut(literal(cells, names), _number(high, names) - _number(low, names) + 1)
        case ast.Call(ast.Name("array1d" | "array2d"), [*_, cells]):
            return literal(cells, names)
    return literal(node, names)


def _number(node: ast.expr, names: Mapping[str, Any]) -> int:
    match node:
        case ast.BinOp(left, ast.Mult() | ast.Sub() as operator, right):
            a, b = _number(left, names), _number(right, names)
            return a * b if isinstance(operator, ast.Mult) else a - b
    return int(literal(node, {**names, **{name.upper(): names[name] for name in names}}))


def _pairs(name: str, signs: Any, line: int) -> Any:
    """Signs as a record has them, from rows of four numbers or one list of all."""
    rows = signs if isinstance(signs, list) else [[]]
    rows = rows if rows and isinstance(rows[0], list) else cut(rows, 4)
    for number, row in enumerate(rows, 1):
        if len(item_of(row).numbers) != 4:
            raise PuzzleError(f"sign {number} of {name} is not row, column, row, column", line)
    return [cut(row, 2) if len(row) == 4 else row for row in rows]
