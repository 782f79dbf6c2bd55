"""Writing puzzles in each format that ``convert`` offers."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

from binairo_cp.formats import table
from binairo_cp.formats.entry import Entry
from binairo_cp.formats.lattice import lattice_text
from binairo_cp.formats.notes import COLUMNS, note_lines, notes_of
from binairo_cp.formats.pack import pack_line
from binairo_cp.formats.runs import game_id
from binairo_cp.output import picture
from binairo_cp.puzzle import BLANK, Rules

_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_CAPTION, _PADDING, _PAGE_WIDTH, _LETTER = 44, 16, 1000, 9


@dataclass(frozen=True, slots=True)
class Writer:
    """``write`` takes only entries for which ``objection`` gives None."""

    pieces: Callable[[Iterable[Entry]], Iterable[str | bytes]]
    objection: Callable[[Entry], str | None] = lambda entry: None
    holds_one: bool = False
    binary: bool = False

    def write(self, entries: Iterable[Entry], file: BinaryIO) -> None:
        for piece in self.pieces(entries):
            file.write(piece.encode(errors="backslashreplace") if isinstance(piece, str) else piece)
            file.flush()


def _text(entries: Iterable[Entry]) -> Iterator[str]:
    """Signs are drawn, unless two are between the same cells."""
    for index, entry in enumerate(entries):
        drawn = 0 < len({sign[:2] for sign in entry.puzzle.signs}) == len(entry.puzzle.signs)
        grid = lattice_text(entry.puzzle) if drawn else entry.puzzle
        yield "\n" * bool(index) + f"{note_lines(entry, '#', signs=not drawn)}{grid}\n"


def _dzn(entry: Entry) -> str:
    """A data file for ``models/binairo.mzn``, whose blanks are -1."""

    def array(rows: Iterable[Iterable[object]]) -> str:
        text = " |\n  ".join(", ".join(map(str, row)) for row in rows)
        return f"[|\n  {text} |]" if text else "[||]"

    puzzle = entry.puzzle
    cells = array(("-1" if c == BLANK else f" {c}" for c in row) for row in puzzle.grid)
    same, different = (array(a + b for a, b in pairs) for pairs in (puzzle.same, puzzle.different))
    odd = f'odd = "{puzzle.rules.odd}";\n' if puzzle.rules.odd else ""
    return (
        f"{note_lines(entry, '%')}height = {puzzle.height};\nwidth = {puzzle.width};\n"
        f"distinct = {str(puzzle.rules.distinct).lower()};\n{odd}puzzle = {cells};\n"
        f"same = {same};\ndifferent = {different};\n"
    )


def _csv(entries: Iterable[Entry]) -> Iterator[str]:
    line_of = csv.writer(SimpleNamespace(write=str)).writerow
    yield line_of(COLUMNS)
    for entry in entries:
        notes = {"distinct": "true", "puzzle": "".join(entry.puzzle.grid)} | notes_of(entry)
        yield line_of([table.as_text(notes.get(column, "")) for column in COLUMNS])


def _xlsx(entries: Iterable[Entry]) -> Iterator[bytes]:
    from binairo_cp.formats.workbook import workbook_of

    yield workbook_of(entries)


def _beyond_unruly(entry: Entry) -> str | None:
    if entry.puzzle.signs:
        return "a game ID of Unruly cannot hold signs (same, different)"
    if entry.puzzle.height % 2 or entry.puzzle.width % 2:
        return "a game ID of Unruly cannot hold the rule for odd sides (rules.odd)"
    if min(entry.puzzle.height, entry.puzzle.width) < 6:
        return "Unruly opens no game ID with a side under 6"
    return None


def _svg(entries: Iterable[Entry]) -> Iterator[str]:
    """One picture of all the puzzles, in rows, each under its name and any unusual rule."""
    page = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    SubElement(page, "rect", width="100%", height="100%", fill="#fff")
    x = y = right = bottom = _PADDING
    for entry in entries:
        grid = picture.picture(entry.puzzle, numbered=False)
        name, rules = _NOT_IN_XML.sub(" ", entry.name), _unusual(entry.puzzle.rules)
        width = int(grid.attrib["width"])
        room = max(width, _LETTER * len(name), 7 * len(rules))
        if x + room > _PAGE_WIDTH and x > _PADDING:
            x, y = _PADDING, bottom
        for text, below, font in [(name, 16, "16"), *[(rules, 34, "12")] * bool(rules)]:
            place = {"x": str(x), "y": str(y + below), "font-size": font}
            SubElement(page, "text", place).text = text
        del grid.attrib["xmlns"]
        grid.attrib |= {"x": str(x), "y": str(y + _CAPTION)}
        page.append(grid)
        x += room + _PADDING
        right = max(right, x)
        bottom = max(bottom, y + _CAPTION + int(grid.attrib["height"]) + _PADDING)
    page.attrib |= {"width": str(right), "height": str(bottom), "viewBox": f"0 0 {right} {bottom}"}
    yield picture.markup(page) + "\n"


def _unusual(rules: Rules) -> str:
    more = {"ones": "1", "zeros": "0", "either": "0 or 1"}.get(rules.odd or "")
    odd = f" An odd line has one more {more}." if more else ""
    return ("Lines may repeat." * (not rules.distinct) + odd).strip()


WRITERS = {
    "jsonl": Writer(lambda entries: (pack_line(entry) + "\n" for entry in entries)),
    "text": Writer(_text),
    "csv": Writer(_csv),
    "xlsx": Writer(_xlsx, binary=True),
    "unruly": Writer(lambda entries: (game_id(e.puzzle) + "\n" for e in entries), _beyond_unruly),
    "dzn": Writer(lambda entries: map(_dzn, entries), holds_one=True),
    "svg": Writer(_svg),
}
