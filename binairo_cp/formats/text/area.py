"""The cells of some rows of CSV or of a sheet, and the places at which a grid would hold them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from statistics import mode

from binairo_cp.formats.doubt import DoubtError
from binairo_cp.formats.entry import ReadOptions, Size, quoted
from binairo_cp.formats.measures import SMALLEST, column_name
from binairo_cp.formats.notes import note_of
from binairo_cp.formats.symbols import is_mark
from binairo_cp.formats.text.blocks import MOST_ROWS
from binairo_cp.formats.text.headings import are_row_labels, heading_span
from binairo_cp.formats.text.line_kinds import TextLine
from binairo_cp.formats.text.tiling import GridArea, Tiling, hull, places
from binairo_cp.formats.text.tokens import is_short
from binairo_cp.puzzle import MAX_SIDE, PuzzleError


class Area:
    """Rows of cells, sorted into labels, remarks, and what must be in a grid.

    ``cells`` are the rows of the ``lines``, and ``filled`` the columns in each that a grid must
    hold. ``clues`` is the box around those, and ``room`` the box in which a grid may lie.
    ``labelled`` is the column that counts the rows, and ``headed`` the columns that have headings.
    """

    def __init__(
        self,
        lines: Sequence[TextLine],
        is_sheet: bool,
        heading: TextLine | None,
        options: ReadOptions,
    ) -> None:
        self._options = options
        self.lines = lines
        self.is_sheet = is_sheet
        self.cells = [list(row.cells if row.is_delimited else row.fields) for row in lines]
        self.notes = dict[str, str]()
        self.labelled = self._take_labels()
        self.headed = heading_span(heading.fields) if heading else None
        self.filled = [self._filled_in(row) for row in self.cells]
        self.clues = GridArea(
            hull(at for at, columns in enumerate(self.filled) if columns),
            hull(column for columns in self.filled for column in columns),
        )
        self.room = self._find_room()

    def cell(self, row: int, column: int) -> str:
        return self.cells[row][column] if column < len(self.cells[row]) else ""

    def _take_labels(self) -> GridArea | None:
        """Empty the column that counts the rows, and give its cells' places."""
        for column in _outermost_columns(self.cells):
            rows = hull(at for at in range(len(self.cells)) if self.cell(at, column))
            labels = [self.cell(at, column) for at in rows]
            if are_row_labels(labels, [self.lines[at].number for at in rows]):
                for at in rows:
                    self.cells[at][column] = ""
                return GridArea(rows, range(column, column + 1))
        return None

    def _filled_in(self, cells: Sequence[str]) -> list[int]:
        """The columns of a row's cells, sound or stray. A word and its value are a remark."""
        filled, word = [], ""
        for column, cell in enumerate(cells):
            if word and (note := note_of(word, cell, self._options)):
                self.notes[note[0]] = note[1]
            elif is_short(cell, self._options) and cell:
                filled += [column] if not word or is_mark(cell, self._options) else []
            word = "" if is_short(cell, self._options) else cell
        return filled

    def _find_room(self) -> GridArea:
        """Where a grid may lie: not over its labels, nor over the remarks beside it."""
        clues = self.clues.columns
        words = {at for row in self.cells for at, cell in enumerate(row) if cell}
        if self.labelled:
            words.add(self.labelled.columns.start)
        end = clues.stop + MAX_SIDE if self.is_sheet else max(map(len, self.cells))
        start = max((at + 1 for at in words if at < clues.start), default=0)
        stop = min((at for at in words if at >= max(clues.stop, start + 1)), default=end)
        rows = self.labelled.rows if self.labelled else range(len(self.cells))
        return GridArea(rows, self.headed or range(start, stop))

    def span(self) -> Size:
        """The rows and columns that are surely the grid's."""
        rows = self.labelled.rows if self.labelled else self.clues.rows
        return len(rows), len(self.headed or self.clues.columns)

    def least(self) -> Size:
        """The smallest legal size that holds the clues."""
        height, width = self.span()
        return (height, width) if self._options.odd else (height + height % 2, width + width % 2)

    def is_legal(self, size: Size) -> bool:
        return self._options.odd is not None or size[0] % 2 == size[1] % 2 == 0

    def is_gapless(self) -> bool:
        """Whether every row and column within the span of the clues has one."""
        columns = {column for columns in self.filled for column in columns}
        return (
            sum(map(bool, self.filled)) == self.clues.size[0] and len(columns) == self.clues.size[1]
        )

    def gaps(self) -> list[int]:
        """The height of what lies above each empty row that could part two grids."""
        rows = self.clues.rows
        return [at - rows.start for at in rows[SMALLEST:-SMALLEST] if not self.filled[at]]

    def placed(self, size: Size) -> list[GridArea]:
        """Each place for one grid of this size. Headings and labels pin it."""
        clues, room = self.clues, self.room
        if not clues.rows:
            return [GridArea(room.rows[: size[0]], room.columns[: size[1]])] * (room.size == size)
        down = places(size[0], room.rows if self.labelled else clues.rows, room.rows)
        across = places(size[1], self.headed or clues.columns, room.columns)
        if self.headed:
            down = [rows for rows in down if rows.start == 0] or down
        if self.labelled and self.labelled.columns.start < clues.columns.start:
            across = [columns for columns in across if columns.start == room.columns.start]
        fits = set(clues.rows) <= set(room.rows) and set(clues.columns) <= set(room.columns)
        return [GridArea(*both) for both in product(down, across) if fits]

    def check_even(self, boxes: Tiling, is_sized: bool) -> None:
        """Refuse a row of CSV that is cut short, or too long."""
        if self.is_sheet:
            return
        usual = mode(len(self.cells[at]) for at in self.clues.rows or self.room.rows)
        is_trimmed = all(not line.filled or line.fields[-1] for line in self.lines)
        for at in (at for box in boxes for at in box.rows):
            count = len(self.cells[at])
            has_remark = count > usual and not is_short(self.cells[at][-1], self._options)
            if count != usual and not has_remark and not (is_trimmed and is_sized):
                cause = f"ragged rows: this one has {count} cells, but others have {usual}"
                tries = [{"size": len(self.lines)}] if is_trimmed else []
                raise DoubtError(cause, *tries, row=self.lines[at].number)

    def check_all_within(self, boxes: Tiling, cause: str) -> None:
        """Refuse a cell that no grid holds."""
        for at, columns in enumerate(self.filled):
            beside = [box.columns for box in boxes if at in box.rows]
            if not all(any(column in own for own in beside) for column in columns):
                raise PuzzleError(cause, self.lines[at].number)

    def check_no_words(self) -> None:
        """Name a stray among the clues, which is a likelier fault than their size."""
        for at, column in product(self.clues.rows, self.clues.columns[:MOST_ROWS]):
            if not is_mark(cell := self.cell(at, column), self._options):
                what = "character" if len(cell) == 1 else "text"
                cause = f"stray {what} {quoted(cell)} in column {column_name(column + 1)}"
                raise DoubtError(cause, row=self.lines[at].number)


def _outermost_columns(cells: Sequence[Sequence[str]]) -> list[int]:
    used = hull(at for row in cells for at, cell in enumerate(row) if cell)
    return [used[0], used[-1]] if used else []
