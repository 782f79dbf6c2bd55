"""A grid that is held in one value: a string, a list of rows or a list of cells."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence

from binairo_cp.formats import notation, runs
from binairo_cp.formats.doubt import DoubtError
from binairo_cp.formats.entry import ReadOptions, Size, quoted, unstyled
from binairo_cp.formats.line import BAR, separator_of, split
from binairo_cp.formats.measures import misfit, parse_size
from binairo_cp.formats.symbols import Cells, Decoded, alphabets, decode, is_cell
from binairo_cp.puzzle import MAX_SIDE, PuzzleError

_PLAIN = re.compile(r"[01.]*")
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+")
_ROW_END = re.compile(r" ?/ ?|[\r\n]+")


def grid_of(value: object, options: ReadOptions, size: Size | None) -> Decoded:
    """The grid in a value. ``size`` shapes a flat one."""
    if isinstance(value, str):
        return _from_text(unstyled(value).strip(), options, size)
    if not isinstance(value, list | tuple):
        raise PuzzleError(f"a grid is a list of rows or a string, not {spelt(value)}")
    if _is_plain(value, options):
        return Decoded(tuple(value))
    if value and all(_is_cell(item, options) for item in value):
        return decode(_shaped([spelt(item) for item in value], size), options)
    return decode([_row(row, n, options) for n, row in enumerate(value, 1)], options)


def is_square(count: int) -> bool:
    return math.isqrt(count) ** 2 == count


def _is_plain(rows: Sequence[object], options: ReadOptions) -> bool:
    """Whether these are a pack's own rows, which need no decoding."""
    cells = "".join([row if isinstance(row, str) else "?" for row in rows])
    is_respelt = options.symbols or (options.blank and "." not in cells)
    return not is_respelt and len(cells) > len(rows) and _PLAIN.fullmatch(cells) is not None


def _is_cell(item: object, options: ReadOptions) -> bool:
    if isinstance(item, str):
        return is_cell(unstyled(item), alphabets(options.symbols, options.blank))
    return not isinstance(item, list | tuple | dict)


def spelt(cell: object) -> str:
    """A cell of JSON as text."""
    if isinstance(cell, str):
        return unstyled(cell).strip()
    return str(int(cell)) if isinstance(cell, bool) else json.dumps(cell, default=str)[:40]


def _row(row: object, number: int, options: ReadOptions) -> Cells:
    if isinstance(row, list | tuple):
        return [spelt(cell) for cell in row]
    if not isinstance(row, str):
        raise PuzzleError(f"row {number} is {spelt(row)}, not a string or a list", number)
    row = unstyled(row)
    if " " in (options.blank, *(options.symbols or "")):
        return row
    parts = _parts(row)
    return parts if len(parts) > 1 and all(_is_cell(p, options) for p in parts) else row.strip()


def _parts(text: str) -> list[str]:
    parts = split(text, separator_of(text))
    return parts[1:-1] if text.strip()[:1] == text.strip()[-1:] == BAR else parts


def _from_text(text: str, options: ReadOptions, size: Size | None) -> Decoded:
    if options.format == "unruly" or runs.is_game_id(text):
        grid, distinct = runs.read_game_id(text)
        return Decoded(grid, distinct=distinct)
    if options.format == "task" or (not options.symbols and runs.is_task(text, size)):
        return Decoded(tuple(_shaped(runs.read_task(text), size)))
    if text.startswith("["):
        try:
            rows = notation.parse(text)
        except ValueError:
            raise PuzzleError(f"the list of rows {quoted(text)} is broken JSON") from None
        return grid_of(rows, options, size)
    if len(rows := _ROW_END.split(text.removesuffix("/"))) > 1:
        return _sized(rows, options)
    if _ROUNDED.fullmatch(text):
        cause = f"a spreadsheet has rounded the grid to the number {quoted(text)}"
        raise PuzzleError(f"{cause}; format its cell as text, and enter it again")
    parts = _parts(text)
    if len(parts) > 1 and all(_is_cell(part, options) for part in parts):
        return decode(_shaped(parts, size), options)
    return _sized(parts, options) if len(parts) > 1 else decode(_shaped(text, size), options)


def _sized(rows: list[str], options: ReadOptions) -> Decoded:
    """The grid of some rows, of which the first may be its size instead."""
    size = parse_size(rows[0]) if len(rows[0]) != len(rows[1]) or rows[0].strip("012xX") else None
    found = grid_of(rows[bool(size) :], options, size)
    if size and size not in (shape := (len(found.grid), len(found.grid[0])), shape[::-1]):
        raise misfit(size, shape)
    return found


def _shaped(cells: runs.Flat, size: Size | None) -> list[runs.Flat]:
    """The rows of a flat grid, which is square unless ``size`` is given."""
    if not (count := len(cells)):
        raise PuzzleError("the grid is empty")
    if count > MAX_SIDE**2:
        raise PuzzleError(f"the flat grid has {count} cells, but {runs.SIDES}")
    height, width = size or (math.isqrt(count),) * 2
    if height * width == count:
        return runs.cut(cells, width)
    if size:
        raise PuzzleError(f"the flat grid has {count} cells, but its size is {height}x{width}")
    shapes = [(rows, count // rows) for rows in range(2, MAX_SIDE + 1, 2) if not count % rows]
    tries = [{"size": f"{h}x{w}"} for h, w in shapes if max(h, w) <= 2 * min(h, w)]
    raise DoubtError(f"the flat grid has {count} cells, which make no square", *tries)
