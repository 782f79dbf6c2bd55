"""Files that assign values to names: MiniZinc data, and Python that does nothing else."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from binairo_cp.formats import foreign, json_text
from binairo_cp.formats.doubt import MANUAL, advised
from binairo_cp.formats.entry import BadEntry, Entry, Found, Origin, ReadOptions, Size, storable
from binairo_cp.formats.flat import SHORTEST
from binairo_cp.formats.measures import SMALLEST, misfit
from binairo_cp.formats.notation import FAULTS, FILE, literal
from binairo_cp.formats.notes import key_of, note_in, noted_entry
from binairo_cp.formats.pairing_keys import with_keys
from binairo_cp.formats.places import item_of, names_signs
from binairo_cp.formats.run_lengths import cut
from binairo_cp.formats.stated_rules import GAME_KEYS, names_rule
from binairo_cp.puzzle import PuzzleError

_AS_PYTHON = re.compile(
    r'(?P<keep>""".*?"""|"(?:[^"\\\n]|\\.)*+"|\'[^\'\n]*+\'|#[^\n]*+|: *\w+\[[][\w, |]+(?==))'
    r"|(?P<aside>(?:%|//|```)[^\n]*+|/\*.*?(?:\*/ *|\Z)|(?m:^[ \t]+))"
    r"|(?P<other>\[\|\s*\|\]|\|\s*\]|\[\|\s*|\|\s*|=\s*\n|<>|\.\.)",
    re.DOTALL,
)
_NAMES_GRID = re.compile(
    f"(?:very|easy|medium|normal|hard|expert|puzzle|grid|board|level|x|{foreign.KEY_WORD})+"
)
_SPELLINGS = {"[||]": "[]", "|]": "\n]]", "[|": "[\n[", "|": "],\n[", "<>": "None", "..": ","}


class Assigned(NamedTuple):
    """A name, its value, and the line of each of its rows, or else its one line."""

    name: str
    value: Any
    lines: list[int]


def not_plain(line: int) -> PuzzleError:
    cause = f"this is not the assignment of a plain value or a whole array; {MANUAL}"
    return PuzzleError(cause, line)


def entries_of(
    found: Sequence[Assigned], text: str, first: int, origin: Origin, options: ReadOptions
) -> Found:
    """The puzzles of a file that starts at line ``first``. A PuzzleError's row counts from it."""
    comments = (line for line in text.split("\n") if line.startswith("%"))
    notes = dict(filter(None, (note_in(line, options) for line in comments)))
    notes |= dict(filter(None, map(_as_note, found)))
    grids = [each for each in found if _is_array(each.value) and not _as_note(each, True)]
    _check_all_are_puzzles(grids)
    names = {each.name for each in grids}
    values = {each.name.lower(): each.value for each in found if each.name not in names}
    bare = []
    for grid in grids:
        numbers = [first + line - 1 for line in grid.lines]
        if json_text.holds_records(grid.value):
            document = values | {"data": grid.value}
            yield from json_text.entries_in(document, numbers[0], origin, options)
            continue
        _check_rows_are_whole(grid, text, values, options)
        entry = _entry(grid.value, _size(grid.value, values), notes, numbers, origin, options)
        caption = " ".join(re.findall(r"[^\W\d_]+|\d+", grid.name))
        bare.append(replace(entry, caption=caption) if isinstance(entry, Entry) else entry)
    yield from origin.numbered(with_keys(bare))


def _check_all_are_puzzles(grids: Sequence[Assigned]) -> None:
    """A second bare array may be a rule that is not known here, unless its name tells."""
    bare = [each.name for each in grids if not json_text.holds_records(each.value)]
    stems = {re.sub(r"[\d_]+", "", name.lower()) for name in bare}
    if not grids or (len(stems) > 1 and not all(map(_NAMES_GRID.fullmatch, stems))):
        cause = "one array of cells must be assigned, or several with numbered names"
        raise PuzzleError(f"{cause}, not {len(grids)}; any other array may add rules; {MANUAL}")


def _check_rows_are_whole(
    grid: Assigned, text: str, values: Mapping[str, Any], options: ReadOptions
) -> None:
    """A line of ``[| ... |]`` that loses its bar joins the next, which leaves few long rows."""
    rows = grid.value
    if "[|" not in text or options.size or foreign.size_in(values) or not isinstance(rows, list):
        return
    if rows and isinstance(rows[0], list) and len(rows) < min(SMALLEST, len(rows[0])):
        cause = f"there are only {len(rows)} rows, so a | may be lost"
        raise PuzzleError(f"{cause}; if not, assign height and width", grid.lines[0])


def _is_array(value: object) -> bool:
    return isinstance(value, list | dict) or len(str(value)) >= SHORTEST


def _as_note(each: Assigned, even_if_absent: bool = False) -> tuple[str, str] | None:
    """The note that an assignment makes, if it is no grid and no size."""
    name, value = each.name.lower(), each.value
    key = "distinct" if name == "unique" else key_of(name)
    is_named = len(name) > 1 and (names_signs(each.name) or foreign.SOLUTION.fullmatch(name))
    if key in ("puzzle", "size") or not (key or is_named or name in GAME_KEYS or names_rule(name)):
        return None
    if value is None and not even_if_absent:
        return None
    if key in foreign.SIGN_KEYS and value is not None:
        value = _pairs(name, value, each.lines[0])
    return key or each.name, value if isinstance(value, str) else json.dumps(value)


def _size(grid: Any, values: Mapping[str, Any]) -> Size | None:
    """The grid's shape, which must agree with the sizes. Some models give half of each side."""
    size = foreign.size_in(values)
    if "n" in values and "m" in values:
        size = foreign.size_in({"size": [values["n"], values["m"]]})
    if not isinstance(grid, list) or not grid or not isinstance(grid[0], list):
        return size
    shape = len(grid), len(grid[0])
    foreign.check_lone_sides(values, shape)
    ways = [size, size[::-1]] if size and not foreign.sides_in(values) else [size]
    if size and not any(way and shape in (way, (2 * way[0], 2 * way[1])) for way in ways):
        raise misfit(size, shape)
    return None


def _entry(
    grid: object,
    size: Size | None,
    notes: dict[str, str],
    numbers: Sequence[int],
    origin: Origin,
    options: ReadOptions,
) -> Entry | BadEntry:
    sized = notes | ({"size": f"{size[0]}x{size[1]}"} if size else {})
    attempt = partial(noted_entry, grid, sized, origin.place(numbers[0]))
    try:
        return attempt(options)
    except PuzzleError as error:
        place = origin.place(numbers[min(error.row or 1, len(numbers)) - 1])
        cause = advised(error, attempt, options)
        return BadEntry(storable(notes.get("name", "")), f"{place}: {cause}")


def assigned(text: str) -> list[Assigned]:
    """Each name's value, in Python or MiniZinc. Any other statement might change them."""
    found, line = list[Assigned](), 1
    try:
        statements = ast.parse(_AS_PYTHON.sub(_respelt, text), FILE).body
        # MiniZinc lets the sizes come after the array that uses them.
        names = dict(filter(None, map(_constant, statements)))
        for statement in statements:
            line = statement.lineno
            if (target := _target(statement)) and not _lists_arrays(target[1], found):
                name, node = target
                rows = [row.lineno for row in getattr(node, "elts", ())]
                found.append(Assigned(name, _array(node, names), rows or [line]))
    except FAULTS as error:
        raise not_plain(getattr(error, "lineno", None) or line) from None
    return found


def _respelt(token: re.Match[str]) -> str:
    """A piece of MiniZinc as Python, on as many lines."""
    ends, bare = "\n" * token[0].count("\n"), "".join(token[0].split())
    if not token["other"]:
        return token["keep"] or ends
    return "=" + ends.replace("\n", "\\\n") if bare == "=" else _SPELLINGS[bare].replace("\n", ends)


def _constant(statement: ast.stmt) -> tuple[str, Any] | None:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant() | ast.UnaryOp() as node):
            return name, ast.literal_eval(node)
    return None


def _target(statement: ast.stmt) -> tuple[str, ast.expr | None] | None:
    """The name and the value that a statement assigns, or None if it does nothing."""
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant(str())):
            return None
        case ast.Assign([ast.Name(name)], node) | ast.AnnAssign(ast.Name(name), _, node):
            return name, node
        case ast.Expr(ast.Tuple() | ast.List() as node):
            return "grid", node
    raise ValueError(statement)


def _lists_arrays(node: ast.expr | None, found: Sequence[Assigned]) -> bool:
    """Whether a value only lists arrays that were assigned above, as ``[easy1, easy2]`` does."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else []
    if not items or not all(isinstance(item, ast.Name) for item in items):
        return False
    arrays = {each.name for each in found if isinstance(each.value, list)}
    return all(getattr(item, "id", "") in arrays for item in items)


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
    return int(literal(node, names))


def _pairs(name: str, signs: Any, line: int) -> Any:
    """Signs as a record has them, from rows of four numbers or one list of all."""
    rows = signs if isinstance(signs, list) else [[]]
    rows = rows if rows and isinstance(rows[0], list) else cut(rows, 4)
    for number, row in enumerate(rows, 1):
        if len(item_of(row).numbers) != 4:
            raise PuzzleError(f"sign {number} of {name} is not row, column, row, column", line)
    return [cut(row, 2) if len(row) == 4 else row for row in rows]
