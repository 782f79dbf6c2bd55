"""Lines that are meant as one grid, and the shapes that it may have."""

from __future__ import annotations

import re
from statistics import mode

from binairo_cp.formats import headings, lattice
from binairo_cp.formats.entry import ReadOptions, Size
from binairo_cp.formats.line import BAR, ROWS, SHEET, Kind, Line
from binairo_cp.formats.symbols import BLANKS


class Block:
    """Lines in which each row, damaged or not, has the kind ROW or EMPTY.

    ``size`` is the stated one. ``cut`` counts the rows above a line that may part two grids.
    ``signs`` has each choice of the marks that are signs, the likeliest first. By that one,
    ``counts`` are the cells in each of the ``rows``, and ``length`` is the usual count. ``used``
    runs from the first to the last row that is not empty. ``whole`` has the heights of a square,
    or of the stated size either way round.
    """

    def __init__(self, lines: list[Line], options: ReadOptions, size: Size | None, cut: int = 0):
        self.lines, self.options, self.size, self.cut = lines, options, size, cut
        self.signs = lattice.sign_choices(lines, options)
        rows = [(line, len(line.cells)) for line in lines if line.kind in ROWS]
        if self.signs[0]:
            rows = [(s.line, len(s.cells)) for s in lattice.strips(lines, self.signs[0]) if s.cells]
        self.rows, self.counts = [row for row, _ in rows], [count for _, count in rows]
        self.used = hull([at for at, row in enumerate(self.rows) if row.kind is Kind.ROW])
        self.length = mode([count for row, count in rows if row.filled] or [len(lines[0].cells)])
        self.is_uneven = self._is_uneven()
        self.widths = self._widths()
        self.whole = {size[self.widths == {size[0]}]} if size else self.widths
        self.is_whole = self.height(self.whole) in self.whole

    def _is_uneven(self) -> bool:
        """Whether rows write no blank and are unevenly spaced, as when spaces are the blanks."""
        marks = set("".join(row.text for row in self.rows).lower()) - {" ", BAR}
        if len(marks) > 2 or marks & BLANKS or any(row.separator for row in self.rows):
            return False
        outlines = [re.sub(r"\S", "0", row.text.rstrip()) for row in self.rows]
        return len({*outlines[1:]}) > 1 or len({outline.lstrip() for outline in outlines}) > 1

    def _widths(self) -> set[int]:
        """The widths that the grid may have, without its labels, signs and padding."""
        filled = [row for row in self.rows if row.filled]
        labels = headings.count_up([row.filled[0] for row in filled])
        width, separator = self.length - labels, self.lines[0].separator
        if self.signs[0] or not separator:
            return {len(self.rows[0].text.strip(BAR)) if self.is_uneven else width}
        clues = [at for row in filled for at, cell in enumerate(row.cells) if 0 < len(cell) <= 2]
        span = len(hull(clues or [0])) - labels
        if separator == SHEET:
            return {len(next((row.drawn for row in filled if row.drawn), range(span + span % 2)))}
        if separator == BAR and not any(row.cells[0] or row.cells[-1] for row in filled):
            return {width - 2}
        return {width, width - width % 2, *[span] * (span % 2 == 0 and span >= len(self.used) > 3)}

    def height(self, whole: set[int]) -> int:
        """The likeliest number of rows, as empty ones at the ends may be padding."""
        least = len(self.rows) - 1 if self.lines[0].separator == BAR else 0  # Markdown's header
        heights = range(max(least, len(self.used)), len(self.rows) + 1)
        return min(heights, key=lambda height: (height not in whole, height % 2), default=0)

    def is_padding(self, is_first: bool) -> bool:
        """Whether there is no grid here. Empty rows are one if drawn, or a file's first square."""
        first = self.lines[0]
        if first.separator == SHEET:
            return sum(len(row.filled) + (len(row.drawn or ()) > 1) for row in self.lines) < 2
        is_square = is_first and len(self.lines) == len(first.cells)
        return not (any(line.filled for line in self.lines) or is_square or BAR in first.text)


def hull(indexes: list[int]) -> range:
    return range(min(indexes), max(indexes) + 1) if indexes else range(0)
