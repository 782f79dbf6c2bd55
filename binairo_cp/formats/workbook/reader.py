"""Reads every sheet of a workbook. One that has no puzzle, but only notes, is passed over."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from binairo_cp.formats.entry import BadEntry, Entry, Found, Origin, ReadOptions
from binairo_cp.formats.limits import MAX_WHOLE, UnreadableError
from binairo_cp.formats.measures import SMALLEST
from binairo_cp.formats.pairing_keys import with_keys
from binairo_cp.formats.stated_rules import TANGO
from binairo_cp.formats.text import puzzle_tables
from binairo_cp.formats.text.blocks import MOST_ROWS
from binairo_cp.formats.text.line_kinds import END, Lines, TextLine, classify
from binairo_cp.formats.text.reader import TextReader
from binairo_cp.formats.workbook.cells import UNCALCULATED, Sheet, sheets_of
from binairo_cp.formats.workbook.framed import FramedSheet, cell_name
from binairo_cp.formats.workbook.frames import frames_on
from binairo_cp.puzzle import MAX_SIDE, Place

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil|Blad|Hoja|Foglio) ?\d*")
_MOST_CELLS = MAX_WHOLE // len("<c r='A1'/>")
"""As many as a workbook at the limit could store. A sheet may not span more, if they are empty."""


def read_workbook(data: bytes, origin: Origin, options: ReadOptions) -> Found:
    """The puzzles of every sheet, with their keys from any sheet."""
    options = replace(options, format=None)
    entries = [entry for sheet in sheets_of(data) for entry in _of_sheet(sheet, origin, options)]
    return origin.numbered(with_keys(entries, hold=len(entries) + 1))


def _of_sheet(sheet: Sheet, book: Origin, options: ReadOptions) -> list[Entry | BadEntry]:
    origin = Origin(f"{book.title}, sheet {sheet.title!r}", book.stem, "row")
    origin.is_tango = bool(TANGO.search(sheet.title))
    is_table = _has_table(sheet, options)
    if not is_table and (frames := frames_on(sheet, options)):
        entries = list(FramedSheet(sheet, frames, origin, options).entries())
    else:
        reader = TextReader(_lines(sheet, options), origin, options)
        entries = list(chain(reader.entries(), reader.leftovers()))
        if unseen := _unseen(sheet, is_table, bool(entries)):
            place, what = unseen
            entries = [BadEntry("", f"{origin.place(place[0])}: cell {cell_name(place)} {what}")]
    if sheet.is_hidden and entries:
        cause = "the sheet is hidden, and may hold drafts; show it to have it read, or delete it"
        return [BadEntry("", f"{origin.title}: {cause}")]
    return _named_after_sheet(entries, sheet.title)


def _named_after_sheet(entries: list[Entry | BadEntry], title: str) -> list[Entry | BadEntry]:
    """A sheet's one grid takes the sheet's name, if it has no title."""
    if len(entries) != 1 or entries[0].name or _UNNAMED.fullmatch(title):
        return entries
    if isinstance(entry := entries[0], BadEntry):
        return [replace(entry, name=title)]
    caption = None if entry.caption is None else entry.caption or title
    return [replace(entry, name=title, is_named=True, caption=caption)]


def _has_table(sheet: Sheet, options: ReadOptions) -> bool:
    """Whether a table of puzzles starts near the top. Its borders then frame no grids."""
    lines = Lines(islice(_lines(sheet, options), MAX_SIDE))
    while lines[0] is not END:
        if puzzle_tables.starts_table(lines):
            return True
        lines.take()
    return False


def _unseen(sheet: Sheet, is_table: bool, has_entries: bool) -> tuple[Place, str] | None:
    """Without frames, any cell that is not what it seems may be of a grid.

    A table is read whatever it hides, as its rows and columns have names. A few formulas on a
    sheet with no puzzle are a summary.
    """
    unseen = {
        place: why for place, why in sheet.unseen.items() if why == UNCALCULATED or not is_table
    }
    if unseen and (has_entries or min(len({p[n] for p in unseen}) for n in (0, 1)) >= SMALLEST):
        return min(unseen), f"holds {unseen[min(unseen)]}"
    hidden = [place for place, _ in sheet.filled() if sheet.hides(*place)]
    if hidden and has_entries and not is_table:
        return min(hidden), "is in a hidden row or column; show it or delete it"
    return None


def _lines(sheet: Sheet, options: ReadOptions) -> Iterator[TextLine]:
    """The rows, and empty ones around them. Empty stretches are cut to what a grid could span."""
    index, last = dict[int, int](), 0
    for column in sorted({column for texts in sheet.texts.values() for column in texts}):
        index[column] = index.get(last, -1) + min(column - last, MOST_ROWS)
        last = column
    if len(sheet.texts) * index.get(last, 0) > _MOST_CELLS:
        raise UnreadableError(f"sheet {sheet.title!r} spans more than {_MOST_CELLS:,} cells")
    merged = defaultdict[int, list[range]](list)
    for rows, columns in sheet.merges:
        if (start := index.get(columns.start)) is not None:
            merged[rows.start].append(range(start, start + len(columns)))
    empty, last = classify(0, (), options), 0
    for row in sorted(row for row, texts in sheet.texts.items() if texts):
        yield from (replace(empty, number=n) for n in range(max(last + 1, row - MAX_SIDE), row))
        cells = [""] * (index[max(sheet.texts[row])] + 1)
        for column, text in sheet.texts[row].items():
            cells[index[column]] = text
        yield replace(classify(row, cells, options), merged=merged.get(row, ()))
        last = row
    yield from (replace(empty, number=last + n) for n in range(1, MAX_SIDE))
