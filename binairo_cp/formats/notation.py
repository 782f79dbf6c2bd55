"""JSON, and the values of Python and numpy, which are read as the JSON that they would be.

Brackets are counted first, so that the limits hold before anything is parsed.
"""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Mapping
from typing import Any

from binairo_cp.formats.limits import DEEP_JSON, LONG_LINE, MAX_LINE, MAX_NESTING, exceeds
from binairo_cp.puzzle import PuzzleError

ARRAY_START = r"(?:np\.|numpy\.)?array\("
ARRAY_END = r"(?:,\s*dtype=[\w.'<]+)?\)"
FILE = "<puzzles>"
FAULTS = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
"""What Python's parser may raise."""

_NEXT_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.)*+"?)*+([\[\]{}])')
_NOT_JSON = re.compile(r'"(?:[^"\\]++|\\.)*+"|Infinity|NaN')
_WORDS = {"null": None, "nan": None, "NaN": None, "true": True, "false": False}
_TOKEN = re.compile(r"""("[^"\n]*"|'[^'\n]*'|[\w.\]])(\s+(?=[-\w"'\[]))?""")
_UNFINISHED = re.compile(r'\],$|"\s*\n\s*"')  # more rows may follow, or a comma is lost

warnings.filterwarnings("ignore", module=FILE)


def value_end(text: str, start: int = 0, depth: int = 0) -> int:
    """Where the list or object at ``start``, inside ``depth`` others, ends; else the text's end.

    Raises PuzzleError if it is larger than a record may be, or nested too deeply.
    """
    level, at = depth, start
    while bracket := _NEXT_BRACKET.match(text, at, start + MAX_LINE):
        level, at = level + (1 if bracket[1] in "[{" else -1), bracket.end()
        if level > MAX_NESTING:
            raise PuzzleError(DEEP_JSON)
        if level <= depth:
            return at
    if len(text) - start > MAX_LINE:
        raise PuzzleError(LONG_LINE)
    return len(text)


def check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_NESTING:
        value_end(text)


def parse(text: str) -> Any:
    """The value of one record. Raises the fault of the JSON if it is broken or past a limit."""
    if exceeds(text, MAX_LINE):
        raise PuzzleError(LONG_LINE)
    check_nesting(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        text = text.strip()
        if "," not in text and text.startswith("[["):  # numpy leaves out the commas
            text = _TOKEN.sub(lambda token: token[1] + "," * bool(token[2]), text)
        if _UNFINISHED.search(text):
            raise
        try:
            return literal(ast.parse(text, FILE, "eval").body, None)
        except FAULTS:
            raise error from None


def literal(node: ast.expr | None, names: Mapping[str, Any] | None) -> Any:
    """A node's value. Given ``names``, a name is its value there, or else a mark such as ``_``."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [literal(item, names) for item in items]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return {str(literal(key, names)): literal(value, names) for key, value in pairs}
        case ast.Call(ast.Name("array") | ast.Attribute(_, "array"), [rows]):
            return literal(rows, names)
        case ast.Name(name) | ast.Attribute(_, "nan" as name) if name in _WORDS:
            return _WORDS[name]
        case ast.Name(name) if names is not None and not isinstance(names.get(name), list | dict):
            return names.get(name, name)
    if node and isinstance(value := ast.literal_eval(node), str | int | float | None):
        return value
    raise ValueError(node)


def json_fault(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON at column {error.colno}: {error.msg}"
    return str(error) if isinstance(error, PuzzleError) else "broken JSON: a number is too long"


def as_json(value: object) -> str:
    """JSON, which has no words for a number that is too large or for a missing one."""
    if "Infinity" not in (text := json.dumps(value)) and "NaN" not in text:
        return text
    return _NOT_JSON.sub(lambda m: {"Infinity": "1e999", "NaN": "null"}.get(m[0], m[0]), text)
