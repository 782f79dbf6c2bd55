"""How a grid is written, as its first rows show. That settles what its other lines are."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count, groupby

from binairo_cp.formats.entry import Size
from binairo_cp.formats.fields import BAR
from binairo_cp.formats.measures import SMALLEST
from binairo_cp.formats.symbols import SIGNS, SURE_SIGNS
from binairo_cp.formats.text.headings import ordinal
from binairo_cp.formats.text.line_kinds import END, SHEET, Kind, Lines, TextLine
from binairo_cp.formats.text.scraps import is_barred_scrap, is_damaged_border
from binairo_cp.formats.text.tokens import DATE, ORNAMENTED
from binairo_cp.puzzle import MAX_SIDE

_SAMPLE = 5
"""With this many rows, two damaged ones are still outvoted."""
_CORNERS = re.compile(rf"[-.·+ {SIGNS}]+")
_DRAWING = (Kind.GAP, Kind.BORDER, Kind.SIGNS)


@dataclass(frozen=True, slots=True)
class Style:
    """``sample`` are the first rows, and ``widths`` those that most of them may have."""

    sample: list[TextLine]
    separator: str
    widths: frozenset[int]

    @property
    def is_delimited(self) -> bool:
        return self.separator not in ("", BAR)

    @property
    def labels(self) -> int:
        """How many of a row's cells are labels: one before it, and perhaps the same after it."""
        rows = [row.cells for row in self.sample if row.cells and not self.is_delimited]
        places = {ordinal(row[0]) for row in rows if not isinstance(row, str)} - {None}
        if len(places) <= len("01") or len(places) < len(rows) - 1:
            return 0
        return 2 if all(row[0] == row[-1] for row in rows) else 1

    def fits(self, row: TextLine) -> bool:
        if bool(row.separator) != bool(self.separator):
            return False
        return self.separator == SHEET or not self.widths.isdisjoint(row.widths)

    def is_all_blanks(self, line: TextLine) -> bool:
        """Whether a line has an x for each cell of a row, and is as long as one."""
        is_as_long = len(line.text.rstrip()) == len(self.sample[0].text.rstrip())
        return is_as_long and set(line.cells) == {"x"} and len(line.cells) in self.widths

    def settle(self, line: TextLine, above: TextLine) -> TextLine:
        """A line as what it is among rows of this style. ``above`` is the last row, or END."""
        if self._is_damaged_border(line):
            return replace(line, kind=Kind.BORDER, is_damaged=True)
        if line.kind is Kind.ROW:
            return line if line.separator == self.separator else self._of_other_style(line)
        if line.kind in (Kind.GAP, Kind.TOO_LONG):
            return line
        if self.is_delimited:
            return self._among_fields(line, above)
        if line.kind is Kind.SIGNS and self._has_a_sign_for_each_bar(line):
            return replace(line, kind=Kind.ROW, separator=BAR, widths=self.widths)
        if line.kind in _DRAWING:
            return replace(line, kind=Kind.ROW) if self._is_row_of_one_mark(line, above) else line
        if line.kind in (Kind.NUMBER, Kind.LISTED):
            is_cut_short = above is not END and self._is_short_of_a_cell(line)
            return replace(line, kind=Kind.ROW) if self.fits(line) or is_cut_short else line
        if self._is_like_a_row(line):
            return replace(line, kind=Kind.ROW, widths=self.widths, is_damaged=True)
        return line

    def _of_other_style(self, row: TextLine) -> TextLine:
        if row.is_delimited and not row.filled and not self.is_delimited:
            return replace(row, kind=Kind.GAP)
        if self.separator == BAR and _CORNERS.fullmatch(row.text):
            return replace(row, kind=Kind.BORDER)  # the dots between open cells
        return row

    def _among_fields(self, line: TextLine, above: TextLine) -> TextLine:
        # Where rows end with their last clue, one that has only a first has no separator.
        are_trimmed = len({len(row.fields) for row in self.sample}) > 1 and self.separator != SHEET
        is_trimmed = are_trimmed and above is not END and line.text.strip() in ("0", "1")
        is_numbers = line.kind is Kind.LISTED and all(map(str.isdigit, line.fields))
        if is_numbers and len(line.fields) in self.widths:  # a label, and four clues
            return replace(line, kind=Kind.ROW, cells=line.fields, widths=self.widths)
        if is_trimmed or (line.is_delimited and self._is_blank_row(line, above)):
            return replace(line, kind=Kind.ROW, widths=self.widths)
        return line

    def _is_blank_row(self, line: TextLine, above: TextLine) -> bool:
        """Whether a row of a sheet holds only its label, or a remark to the right of the grid."""
        first = _first_filled(line)
        if line.kind is Kind.NUMBER or len(line.filled) == 1:
            labels = [ordinal(row.fields[first]) for row in self.sample if row.fields[first:]]
            # A column of cells has only two values, but a gap may end the sample at two rows.
            counts_rows = len(set(labels) - {None}) > 2 or labels == [1, 2]
            if counts_rows and ordinal(line.filled[0]) is not None:
                return True
        if above is END or line.kind not in (Kind.WORDS, Kind.NOTE):
            return False
        cells = [at for row in self.sample for at, cell in enumerate(row.cells) if len(cell) == 1]
        return bool(cells) and first > max(max(cells), min(cells) + SMALLEST)

    def _is_row_of_one_mark(self, line: TextLine, above: TextLine) -> bool:
        """Whether ``------`` or ``xxxxxx`` is a row, as it is where other rows have that cell."""
        marks = set(line.cells) - set(SURE_SIGNS)
        marks = marks - {"x", "X"} or marks
        rows = [row for row in (*self.sample, above) if marks.issubset(row.cells)]
        if not marks.isdisjoint(SIGNS):  # only where every x of a row counts as a cell
            rows = [row for row in rows if _count_with_x(row) in self.widths]
        return bool(marks and rows) and self.fits(line)

    def _has_a_sign_for_each_bar(self, line: TextLine) -> bool:
        """Whether a line of signs is a blank row with no frame, in which they replace all bars."""
        if self.separator != BAR or len(line.cells) + 1 not in self.widths:
            return False
        places = {at for at, character in enumerate(line.text) if character != " "}
        bars = {at for row in self.sample for at, mark in enumerate(row.text) if mark == BAR}
        return bars <= places

    def _is_short_of_a_cell(self, line: TextLine) -> bool:
        """Whether a number such as ``101`` is a row that lost its end."""
        return any(width + 1 in self.widths for width in line.widths if width + 1 >= SMALLEST)

    def _is_like_a_row(self, line: TextLine) -> bool:
        """Whether a line is a row but for one character, or a whole row beside other text."""
        if line.kind is Kind.PUZZLE:
            return self.fits(line) or len(line.cells) - 1 in self.widths
        if self.separator == BAR and line.kind is Kind.WORDS and is_barred_scrap(line):
            return True
        rows = ["".join(row.text.split()) for row in self.sample]
        known, text = set("".join(rows) + "01" + SIGNS), "".join(line.text.split())
        label = "".join(line.text.split()[:1])
        if self.labels and ordinal(label) is not None:  # a later row's label is not in the sample
            known |= set(label)
        shortest, longest = min(map(len, rows)), max(map(len, rows))
        runs = [len(list(run)) for is_known, run in groupby(text, known.__contains__) if is_known]
        if line.kind is Kind.COMMENT:
            return len(text) == longest == sum(runs) + 1
        is_title = DATE.search(line.text) or ORNAMENTED.fullmatch(line.text)
        if shortest < SMALLEST or line.kind is not Kind.WORDS or is_title:
            return False
        has_a_slip = len(text) - sum(runs) == 1 and sum(runs) >= shortest - 1
        is_spoilt = sum(runs) >= shortest and 2 * sum(runs) > len(text) <= 2 * longest
        return has_a_slip or is_spoilt or any(shortest <= run <= longest + 1 for run in runs)

    def _is_damaged_border(self, line: TextLine) -> bool:
        if self.separator != BAR or line.kind not in (Kind.WORDS, Kind.ROW) or line.separator:
            return False
        return is_damaged_border(line) and not _CORNERS.fullmatch(line.text)


def _count_with_x(row: TextLine) -> int:
    return sum(cell not in tuple(SURE_SIGNS) for cell in row.cells)


def _first_filled(line: TextLine) -> int:
    return next((at for at, field in enumerate(line.fields) if field), 0)


def style_at(lines: Lines, size: Size | None) -> Style | None:
    """The style of the grid that starts with the next line, or None if none does."""
    first = lines[0]
    if first.kind is Kind.GAP:
        return None
    if size and min(size) < SMALLEST and first.kind is Kind.NUMBER and size[1] in first.widths:
        return Style([first], first.separator, first.widths)
    sample = _sample(lines) or _rows_of_one_mark(lines)
    if not sample:
        return None
    separators = Counter(row.separator for row in sample if row.filled or not row.is_delimited)
    separator = separators.most_common(1)[0][0] if separators else sample[0].separator
    if BAR in separators and all(_CORNERS.fullmatch(e.text) for e in sample if not e.separator):
        separator = BAR
    sample = [row for row in sample if row.separator == separator]
    votes = Counter(width for row in sample for width in row.widths)
    most = max(votes.values(), default=0)
    style = Style(sample, separator, frozenset(w for w, count in votes.items() if count == most))
    return style if style.settle(first, END).kind is Kind.ROW else None


def _sample(lines: Lines) -> list[TextLine]:
    """The first rows, with no title before them. Only rows that stand apart span a gap."""
    rows, others, have_touched = list[TextLine](), 0, False
    for at in range(2 * MAX_SIDE):
        line = lines[at]
        others += line.kind is not Kind.ROW and line.kind not in _DRAWING
        is_whole_puzzle = line.kind is Kind.PUZZLE and not line.widths
        if line is END or is_whole_puzzle or others > _SAMPLE // 2:
            break
        if line.kind is Kind.GAP and have_touched:
            break
        if rows and line.kind is Kind.SIGNS and line.text == "x" * len(rows[-1].text):
            have_touched = True  # it is a row, where x is the blank
        if line.kind is Kind.ROW:
            have_touched |= bool(rows) and rows[-1] is lines[at - 1]
            rows.append(line)
        if len(rows) >= _SAMPLE and line.filled:
            break
    return rows


def _rows_of_one_mark(lines: Lines) -> list[TextLine]:
    """A square of dashes alone is a grid without clues."""
    first = lines[0]
    if first.kind not in _DRAWING or not SMALLEST <= len(first.cells) <= MAX_SIDE:
        return []
    height = next(at for at in count() if at > MAX_SIDE or lines[at].text != first.text)
    return [first] if height == len(first.cells) else []
