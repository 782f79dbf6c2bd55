"""Finds the grids that are drawn on a sheet, by their borders or else by their shading."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

from binairo_cp.formats.entry import ReadOptions
from binairo_cp.formats.measures import SMALLEST, is_usual_shape
from binairo_cp.formats.symbols import is_mark
from binairo_cp.formats.text.headings import count_up, heading_span
from binairo_cp.formats.text.tiling import GridArea, hull
from binairo_cp.formats.text.tokens import is_short
from binairo_cp.formats.workbook.cells import Sheet
from binairo_cp.puzzle import MAX_SIDE, MIN_SIDE, Place

_LARGEST = (4 * MAX_SIDE) ** 2
"""The cells of an outline that is still looked into. A larger one is a page's decoration."""


class Frame(NamedTuple):
    """The cells of one grid. ``is_whole`` says that no row of it can have passed for a title."""

    box: GridArea
    is_whole: bool


def places_in(box: GridArea) -> Iterator[Place]:
    return product(box.rows, box.columns)


def frames_on(sheet: Sheet, options: ReadOptions) -> list[Frame]:
    """The frames in reading order. Decoration, such as a box of words, is left out."""
    marks = {place for place, text in sheet.filled() if is_mark(text, options)}
    frames = [frame for frame in _bordered(sheet, options) if _is_grid(sheet, frame.box, marks)]
    if not frames:
        frames = [frame for frame in _shaded(sheet, options) if _is_grid(sheet, frame.box, marks)]
    with_clues = [frame for frame in frames if not marks.isdisjoint(places_in(frame.box))]
    if with_clues or len(marks) >= SMALLEST:  # an empty box is then room for the solver's work
        frames = with_clues
    outside = marks.difference(*(places_in(frame.box) for frame in frames))
    if len(outside) > 1:  # small frames are then clues that were marked out
        frames = [frame for frame in frames if min(frame.box.size) >= SMALLEST]
    return sorted(frames, key=lambda frame: (frame.box.rows.start, frame.box.columns.start))


def _is_grid(sheet: Sheet, box: GridArea, marks: set[Place]) -> bool:
    filled = [place for place in places_in(box) if sheet.text(*place)]
    return min(box.size) >= MIN_SIDE and 2 * len(marks.intersection(filled)) >= len(filled)


def _bordered(sheet: Sheet, options: ReadOptions) -> Iterator[Frame]:
    """Each closed outline. A point is the top left corner of the cell of the same place."""
    tops, lefts = set[Place](), set[Place]()
    for (row, column), look in sheet.looks.items():
        tops.update([(row, column)] * look.top + [(row + 1, column)] * look.bottom)
        lefts.update([(row, column)] * look.left + [(row, column + 1)] * look.right)

    def joined_to(point: Place) -> Iterator[Place]:
        row, column = point
        for step in (0, -1):
            if (row, column + step) in tops:
                yield row, column + (step or 1)
            if (row + step, column) in lefts:
                yield row + (step or 1), column

    for points in _islands(tops, joined_to):
        drawn = _bounds(points)
        for frame in _without_titles(sheet, GridArea(drawn.rows[:-1], drawn.columns[:-1]), options):
            rows, columns = frame.box
            is_closed = tops.issuperset(product((rows.start, rows.stop), columns))
            if is_closed and lefts.issuperset(product(rows, (columns.start, columns.stop))):
                yield frame


def _shaded(sheet: Sheet, options: ReadOptions) -> Iterator[Frame]:
    shaded = {place for place, look in sheet.looks.items() if look.is_shaded}

    def beside(cell: Place) -> set[Place]:
        row, column = cell
        return shaded & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}

    for cells in _islands(shaded, beside):
        for frame in _without_titles(sheet, _bounds(cells), options):
            if cells.issuperset(places_in(frame.box)):
                yield frame


def _islands(
    starts: set[Place], neighbours: Callable[[Place], Iterable[Place]]
) -> Iterator[set[Place]]:
    seen = set[Place]()
    for start in starts:
        if start in seen:
            continue
        island, waiting = {start}, [start]
        while waiting:
            new = set(neighbours(waiting.pop())) - island
            island |= new
            waiting += new
        seen |= island
        yield island


def _bounds(places: set[Place]) -> GridArea:
    return GridArea(hull(row for row, _ in places), hull(column for _, column in places))


def _without_titles(sheet: Sheet, box: GridArea, options: ReadOptions) -> Iterator[Frame]:
    """The parts of a drawn box, once the rows of titles and any headings are cut from it."""
    if min(box.size) < MIN_SIDE or box.size[0] * box.size[1] > _LARGEST:
        return

    def is_title(row: int) -> bool:
        texts = [sheet.text(row, column) for column in box.columns]
        is_words = not is_short(texts[0], options) and not any(
            is_mark(text, options) for text in texts if text
        )
        return is_words or heading_span(texts) is not None

    merged = {merge.rows.start for merge in sheet.merges if merge.columns == box.columns}
    has_words_within = any(is_title(row) and row not in merged for row in box.rows[1:-1])
    if has_words_within and not is_title(box.rows[0]) and is_usual_shape(*box.size):
        yield Frame(box, is_whole=True)  # too low for two grids, so the words are a stray
        return
    is_whole = all(row in merged for row in box.rows if is_title(row))
    for is_words, rows in groupby(box.rows, is_title):
        if not is_words:
            part = GridArea(hull(rows), box.columns)
            if count_up([sheet.text(row, box.columns.start) for row in part.rows]):
                yield Frame(GridArea(part.rows, box.columns[1:]), is_whole=True)
            else:
                yield Frame(part, is_whole)
