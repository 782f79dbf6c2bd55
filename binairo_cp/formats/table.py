"""Tables with a puzzle in each row, under named columns."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from dataclasses import replace

from binairo_cp.formats.entry import Found, Origin, ReadOptions
from binairo_cp.formats.flat import is_puzzle
from binairo_cp.formats.limits import LONG_LINE
from binairo_cp.formats.line import BAR, END, SHEET, Kind, Line, Lines, split
from binairo_cp.formats.notes import key_of, tried_entry
from binairo_cp.formats.preamble import note_on
from binairo_cp.puzzle import MAX_SIDE

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_GUARD = re.compile(f"^'(?={_FORMULA.pattern})")
_KEEPS_ZEROS = re.compile(r"""^'|^="(.*)"$""", re.DOTALL)
_PUNCTUATION = re.compile(r"""[][\s,'"=]""")


def as_text(value: str) -> str:
    """A CSV field that a spreadsheet will not run as a formula."""
    return f"'{value}" if _FORMULA.match(value) else value


def starts_table(lines: Lines) -> bool:
    """Whether the next line is a table's header, rather than a title or a note."""
    line = lines[0]
    if line.kind is not Kind.WORDS or not (line.separator or len(line.fields) == 1):
        return False
    keys = list(map(key_of, line.fields))
    if len({*keys} - {None}) > 1 and {*keys} & {"puzzle", "solution"}:
        note = note_on(lines[1])  # it may be the note "name, Puzzle" above "size, 6x6"
        return not (note_on(line) and note and note[0] == "size")
    return "puzzle" in keys and _holds_puzzle(lines[1], line.separator, keys)


def _holds_puzzle(row: Line, separator: str, keys: Sequence[str | None]) -> bool:
    """Whether a line has a whole puzzle in the column for one."""
    if separator != SHEET and _ends_inside_quotes(row.raw, separator or ","):
        return True
    if not separator:  # other lines need no table to be read
        return row.raw.startswith('"[')
    cells = row.fields if separator == SHEET else split(row.raw, separator)
    grid = cells[keys.index("puzzle")] if len(cells) == len(keys) else ""
    return is_puzzle(_PUNCTUATION.sub("", grid), ReadOptions())


def read_table(lines: Lines, origin: Origin, options: ReadOptions) -> Found:
    """The puzzles from a header to the end."""
    header = lines.take()
    keys = _keys(header.fields)
    if "puzzle" not in keys:
        yield origin.bad(header.number, "the table has no column named puzzle")
    while lines[0] is not END:
        line = _take_row(lines, header.separator or ",")
        if line.kind is Kind.TOO_LONG:
            yield origin.bad(line.number, LONG_LINE)
        elif "puzzle" not in keys or _is_aside(line, header, keys.index("puzzle")):
            continue
        elif any(line.fields[len(keys) :]):
            yield origin.bad(line.number, f"the row has more fields than the {len(keys)} headings")
        else:
            cells = [f if header.separator == SHEET else _GUARD.sub("", f) for f in line.fields]
            notes = {key: cell for key, cell in zip(keys, cells, strict=False) if key}
            grid, key = (_KEEPS_ZEROS.sub(r"\1", notes.pop(k, "")) for k in ("puzzle", "solution"))
            yield tried_entry(grid, notes | {"solution": key}, [line.number], origin, options)


def _take_row(lines: Lines, separator: str) -> Line:
    """The next row of a table, which takes several lines if a quoted field does."""
    text = (line := lines.take()).raw
    if separator == SHEET:
        return line
    if _ends_inside_quotes(text, separator):
        last = next((at for at in range(2 * MAX_SIDE + 2) if lines[at].raw.count('"') % 2), -1)
        text = "\n".join([text, *(lines.take().raw for _ in range(last + 1))])
    return replace(line, fields=split(text, separator))


def _ends_inside_quotes(text: str, separator: str) -> bool:
    rows = csv.reader([text, ""], delimiter=separator, skipinitialspace=True)
    return '"' in text and separator != BAR and len(list(rows)) == 1


def _keys(headings: Sequence[str]) -> list[str]:
    """Our key for each column. One that we do not know keeps its heading, as an unknown key."""
    exact, keys = [heading.lower() for heading in headings], list[str]()
    for heading in headings:
        key = key_of(heading)
        taken = key in keys or (key != heading.lower() and key in exact)
        keys.append(heading if key is None or taken else key)
    if "grid" in keys and "puzzle" in keys:  # as in a record, the grid is then under "grid"
        keys = [{"puzzle": "puzzle id", "grid": "puzzle"}.get(key, key) for key in keys]
    return keys


def _is_aside(line: Line, header: Line, at: int) -> bool:
    """Whether a line is empty, the header again, a border or a comment. Puzzles are ``at``."""
    is_comment = line.kind is Kind.COMMENT and (at == 0 or not any(line.fields[at : at + 1]))
    is_border = header.separator == BAR and line.kind is Kind.RULE
    return line.filled in ([], header.filled) or is_border or is_comment
