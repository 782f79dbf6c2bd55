"""Gathers the rows that are meant as one grid.

A *divider* is the lines between two rows. It is a *break* if it is more than the layout has
between any two rows. Breaks cut a run of like rows into *parts*. A *block* is the first part, and
any further ones that may be of the same grid: the reader then refuses what is in doubt, so that no
piece of a grid passes for a puzzle.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from binairo_cp.formats.entry import ReadOptions, Size
from binairo_cp.formats.fields import BAR
from binairo_cp.formats.flat import SHORTEST
from binairo_cp.formats.measures import SMALLEST, is_usual_shape
from binairo_cp.formats.symbols import BLANKS, SIGNS, SURE_SIGNS
from binairo_cp.formats.text.line_kinds import END, SHEET, Kind, Lines, TextLine, is_numbered_title
from binairo_cp.formats.text.style import Style
from binairo_cp.puzzle import MAX_SIDE

MOST_ROWS = 4 * MAX_SIDE
"""Two grids of the largest size, and as much padding. A longer run is read in pieces."""
_LONGEST_DIVIDER = 8
"""Two borders, a title and its underline, with gaps between. After more, a new grid starts."""
_TITLES = (Kind.WORDS, Kind.NUMBER, Kind.NOTE)
_IN_A_DIVIDER = (Kind.GAP, Kind.COMMENT, Kind.BORDER, Kind.SIGNS, *_TITLES)


class _Row(NamedTuple):
    """A row, its index among the lines to come, and the divider above it."""

    line: TextLine
    at: int
    divider: list[TextLine]


_Part = list[_Row]


@dataclass(frozen=True, slots=True)
class Block:
    """``lines`` run from the first of the ``rows`` to the last.

    ``breaks`` has the number of rows above each line that may part two grids. ``is_crowded`` says
    that more rows of this width follow, with no title between. ``is_cut`` says that the rows go on.
    """

    lines: list[TextLine]
    rows: list[TextLine]
    style: Style
    width: int
    breaks: list[int]
    is_crowded: bool
    is_cut: bool

    def may_be_blank_row(self, line: TextLine) -> bool:
        """Whether a line of dashes is of the mark that these rows have for a blank."""
        mark = line.text.strip()[:1]
        is_blanks = line.kind is Kind.BORDER and mark in BLANKS
        return is_blanks and any(mark in row.cells for row in self.rows)

    def parts(self) -> list[list[TextLine]]:
        """The rows between each two breaks."""
        ends = [0, *sorted(set(self.breaks)), len(self.rows)]
        return [self.rows[start:stop] for start, stop in pairwise(ends)]


def can_stand(height: int, width: int, options: ReadOptions) -> bool:
    """Whether so many rows could be a puzzle of their own."""
    return height == width or (height >= SMALLEST and (height % 2 == 0 or options.odd is not None))


def block_at(lines: Lines, style: Style, size: Size | None, options: ReadOptions) -> Block:
    """The block that starts with the next line. ``size`` is the stated one."""
    run = _run(lines, style, size)
    layout = _Layout(run, style, options)
    parts = layout.parts()
    width = _likeliest_width(style, max(map(len, parts[:2])), options)
    height = None if not size else size[1] if size[0] == width != size[1] else size[0]
    rows, breaks = list(parts.pop(0)), []
    is_torn = False  # the last part that was joined cannot stand, so its own rest may follow
    while parts and (is_torn or layout.may_be_one(rows, parts[0], width, height)):
        breaks.append(len(rows))
        part = parts.pop(0)
        is_torn = can_stand(len(rows), width, options) and not can_stand(len(part), width, options)
        rows += part
    is_cut = len(rows) >= MOST_ROWS
    if not breaks and layout.is_stack(rows, height or width, size, is_cut):
        rows, breaks, parts, is_cut = rows[: height or width], [], [], False
    if layout.has_signs:
        breaks += layout.doubtful_gaps(rows, width)
    return Block(
        [line for row in rows for line in (*row.divider, row.line)],
        [row.line for row in rows],
        style,
        width,
        breaks,
        is_crowded=bool(parts) and not _has(parts[0][0].divider, _TITLES),
        is_cut=is_cut,
    )


def _likeliest_width(style: Style, height: int, options: ReadOptions) -> int:
    """Of the widths that the rows allow, the legal one that is nearest to their height."""
    widths = [width - style.labels for width in style.widths or [0]]
    legal = [width for width in widths if width % 2 == 0 or options.odd] or widths
    return min(legal, key=lambda width: (width < SMALLEST, abs(width - height), -width))


def _has(divider: Sequence[TextLine], kinds: Sequence[Kind]) -> bool:
    return any(line.kind in kinds for line in divider)


def _run(lines: Lines, style: Style, size: Size | None) -> list[_Row]:
    """The rows of this style that follow each other, as far as they bear on the first grid."""
    run, divider, at = list[_Row](), list[TextLine](), 0
    while len(run) < MOST_ROWS and len(divider) <= _LONGEST_DIVIDER and lines[at] is not END:
        line = style.settle(lines[at], run[-1].line if run and not divider else END)
        if line.kind is Kind.SIGNS and _has(divider, [Kind.GAP]) and style.is_all_blanks(line):
            line = replace(line, kind=Kind.ROW)
        if line.kind is Kind.ROW and _has(divider, [Kind.GAP]) and _is_done(run, lines, at, style):
            break
        if line.kind is Kind.ROW and not _starts_another(lines, at, line, divider, style):
            run.append(_Row(line, at, divider))
            divider = []
        elif _ends_run(line, divider) or (not divider and _is_enough(run, style, size)):
            break
        else:
            divider.append(line)
        at += 1
    return run


def _ends_run(line: TextLine, divider: Sequence[TextLine]) -> bool:
    """Whether a line cannot be within a grid, as a size or a numbered title after a gap cannot."""
    if is_numbered_title(line) and _has(divider, [Kind.GAP]):
        return True
    if line.kind is Kind.NUMBER and _has(divider, [Kind.GAP]):
        return not line.text.strip(" .)").isdecimal()
    return line.kind not in _IN_A_DIVIDER


def _is_enough(run: Sequence[_Row], style: Style, size: Size | None) -> bool:
    """Whether the first grid is a plain one, and has its stated size or a whole successor."""
    width = max(style.widths, default=0)
    is_passed = len(run) >= 2 * width or (size is not None and len(run) >= max(size))
    if not is_passed or style.separator == SHEET or any(row.divider for row in run[-width + 1 :]):
        return False
    return not any(_shows_signs(row, style) for row in run)


def _is_done(run: Sequence[_Row], lines: Lines, at: int, style: Style) -> bool:
    """Whether a whole square is followed, after a gap, by rows that are plainly not its own.

    They have blanks where it is full, or all have another length than all of its rows.
    """
    if style.is_delimited or len(run) not in style.widths or len(run) < SMALLEST:
        return False
    is_full = all(BLANKS.isdisjoint(row.line.cells) for row in run)
    if is_full and not BLANKS.isdisjoint(lines[at].cells) and not style.separator:
        return True
    upper = {len(row.line.text.strip()) for row in run}
    lower = {len(lines[index].text.strip()) for index in range(at, at + SMALLEST)}
    return len(upper) == len(lower) == 1 and upper != lower


def _starts_another(
    lines: Lines, at: int, row: TextLine, divider: list[TextLine], style: Style
) -> bool:
    """Whether a row is of a grid of another style, rather than a damaged one of this."""
    is_slight = len(divider) == 1 or not _has(divider, [Kind.GAP, Kind.BORDER])
    if not divider or (is_slight and style.fits(row)):
        return False
    if style.is_delimited != row.is_delimited or len(row.cells) >= SHORTEST + max(style.widths):
        return not style.fits(row)
    fitting = others = 0
    is_drawn = style.separator == BAR and not _has(divider, [Kind.GAP])
    for index in range(at, at + _LONGEST_DIVIDER * SMALLEST):
        line = style.settle(lines[index], END)
        if line.kind is Kind.ROW and style.fits(line):
            fitting += 1
        elif line.kind is Kind.ROW or not row.widths.isdisjoint(line.widths):
            others += 1
        # A gap ends these rows, unless they stand apart; then two do.
        is_last = line.kind is Kind.GAP and (lines[index - 1].kind is Kind.GAP or is_drawn)
        if fitting + others >= SMALLEST or is_last or lines[index] is END:
            break
    return others >= SMALLEST - 1


def _shows_signs(row: _Row, style: Style) -> bool:
    """Whether a row or its divider has a sign. An x is one beside written blanks, but no O."""
    cells = set(row.line.cells)
    if _has(row.divider, [Kind.SIGNS]) or not cells.isdisjoint(SURE_SIGNS):
        return True
    is_longer = len(row.line.cells) not in style.widths
    return is_longer and not cells.isdisjoint(SIGNS) and not cells.isdisjoint(BLANKS)


class _Layout:
    """What stands between the rows of one grid, in a run of rows."""

    def __init__(self, run: list[_Row], style: Style, options: ReadOptions) -> None:
        self._run, self._style, self._options = run, style, options
        self.has_signs = not style.separator and any(_shows_signs(row, style) for row in run)
        first = run[1 : max(min(style.widths, default=0), SMALLEST)]
        is_tall = len(first) >= SMALLEST - 1
        self._is_spaced = is_tall and all(_has(row.divider, [Kind.GAP]) for row in first)
        borders = (line for row in first for line in row.divider if line.kind is Kind.BORDER)
        lengths = Counter(len(line.text.strip()) for line in borders)
        self._has_inner_borders = lengths.total() > 1
        self._rules = {length for length, count in lengths.items() if count > 1}

    def parts(self) -> list[_Part]:
        parts = [[self._run[0]]]
        for row in self._run[1:]:
            if row.divider and self._spare_lines(row):
                parts.append([])
            parts[-1].append(row)
        return parts

    def _spare_lines(self, row: _Row) -> int:
        """How many more lines a row's divider has than the layout explains."""
        if _has(row.divider, [Kind.SIGNS]):
            return 0
        is_airy = self.has_signs or self._is_spaced
        has_usual = is_airy and _has(row.divider, [Kind.GAP])
        if self._style.separator == BAR:
            # A border with corners or signs is within a grid. So is a bare one, if rows share it.
            borders = [line.text.strip() for line in row.divider if line.kind is Kind.BORDER]
            has_usual |= any(len(set(text)) > 1 or len(text) in self._rules for text in borders)
        return len(row.divider) - has_usual

    def may_be_one(self, upper: _Part, lower: _Part, width: int, height: int | None) -> bool:
        """Whether two parts may be of one grid, whose ``height`` may be stated."""
        titles = [line for line in lower[0].divider if line.kind in _TITLES]
        if self._style.is_delimited:
            have_cells = all(any(row.line.filled for row in part) for part in (upper, lower))
            # Below a padded title, the width says little: grids may stand side by side.
            if self._style.separator == SHEET or any(line.is_delimited for line in titles):
                return have_cells and min(len(upper), len(lower)) < SMALLEST
        if height:
            return len(upper) < height
        total = len(upper) + len(lower)
        if total <= width or not is_usual_shape(total, width):
            return total <= width
        if not all(can_stand(len(part), width, self._options) for part in (upper, lower)):
            return True
        return not self._parts_grids(lower[0])

    def _parts_grids(self, row: _Row) -> bool:
        """Whether a divider is more than one stray line."""
        borders = sum(line.kind is Kind.BORDER for line in row.divider)
        if self._style.separator == BAR and self._has_inner_borders:
            return borders > 1  # one to close the upper grid, and one to open the lower
        return self._spare_lines(row) > 1 or borders > (self._style.separator == BAR)

    def is_stack(self, rows: _Part, height: int, size: Size | None, is_cut: bool) -> bool:
        """Whether the rows are several grids of this height, with no break to part them.

        Grids with signs are, if an empty line follows each. Others are, if a flag says so.
        """
        if not height or len(rows) <= height or (len(rows) % height and not is_cut):
            return False
        dividers = [row.divider for row in rows[height::height]]
        if self._style.is_delimited or any(_has(each, [Kind.SIGNS]) for each in dividers):
            return False
        if size and size == self._options.size:
            return True
        return (self.has_signs or bool(size)) and all(_has(each, [Kind.GAP]) for each in dividers)

    def doubtful_gaps(self, rows: _Part, width: int) -> list[int]:
        """The empty lines in a rectangle with signs that would leave a usual grid above them."""
        if len(rows) == width:
            return []
        gaps = [at for at, row in enumerate(rows) if _has(row.divider, [Kind.GAP])]
        whole = [at for at in gaps if can_stand(at, width, self._options)]
        return [at for at in whole if is_usual_shape(at, width) and len(rows) - at >= SMALLEST]
