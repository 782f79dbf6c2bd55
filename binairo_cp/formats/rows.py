"""The second step of reading text: which lines are rows of a grid, sound or damaged."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import takewhile

from binairo_cp.formats import flat
from binairo_cp.formats.entry import ReadOptions, Size
from binairo_cp.formats.line import BAR, DATE, END, ROWS, SHEET, Kind, Line, Lines
from binairo_cp.formats.notes import key_of
from binairo_cp.formats.preamble import is_heading, is_listed_sign, is_numeral, note_on, size_on
from binairo_cp.formats.symbols import BLANKS, SAME, SIGNS, alphabets, mark

_BARE = re.compile("|".join(f"[| {p}]*+.?[| {p}]*" for p in ("01", "ox", "wb", "sm")), re.I)
_LETTER = re.compile(r"[A-Za-z][,;\t]*")
_TITLE = re.compile(r"[\w#%].|...")


@dataclass(frozen=True, slots=True)
class Rows:
    """Looks ahead without taking. ``size`` is the stated one."""

    lines: Lines
    options: ReadOptions
    size: Size | None

    def stands_alone(self, at: int) -> bool:
        """Whether a line is a whole puzzle, and not a damaged row like the one beside it."""
        line, format = self.lines[at], self.options.format
        if format in ("flat", "task", "unruly") and line.kind is Kind.ROW:
            return not is_numeral(line, END)
        is_run = format in ("task", "unruly") and line.kind is Kind.WORDS
        if not (is_run or flat.stands_alone(line, self.options, self.size)) or note_on(line):
            return False
        near = (self.lines[n] for n in range(max(0, at - 2), at + 1 + (not at)) if n != at)
        rows = (e for e in near if e.kind in (*ROWS, Kind.ORNAMENT) and not flat.is_long(e.cells))
        is_sure = is_run or line.kind is Kind.ROW or ":" in line.text or flat.is_sized(line)
        return is_sure or all(_slack(line, row) > (1 if row.separator else 3) for row in rows)

    def ends(self, at: int, row: Line) -> bool:
        """Whether a line is what no grid holds: a note, a listed sign or a whole puzzle."""
        line = self.lines[at]
        if line is END or line.kind is Kind.TOO_LONG or ((n := note_on(line)) and key_of(n[0])):
            return True
        is_drawn = re.search("[|]|  ", row.text) and len(line.text) - len(row.text) in (0, 1)
        if is_listed_sign(line) and not is_drawn:  # unless it is in line with the rows
            near = (self.lines[at + n] for n in (0, 1))
            return all((e.separator, len(e.cells)) != (row.separator, len(row.cells)) for e in near)
        return self.stands_alone(at)

    def starts(self, at: int) -> bool:
        """Whether a line is a first row: a sound one, or like the next that is."""
        line, second = self.lines[at], self.lines[at + 1]
        is_letter = _LETTER.fullmatch(line.text) and not (line.drawn or second.text[:1].isalpha())
        if is_letter and any({"0", "1"} & {*self.lines[at + n].cells} for n in range(1, 5)):
            return False  # a title, though it could be a cell
        if self._is_sound(at, END) or _are_bare(line, second):
            return True
        if not line.filled or is_heading(line) or note_on(line) or self.ends(at, END):
            return False
        if line.kind is Kind.WORDS and flat.puzzles_on(line, self.options, self.size):
            return True
        below = takewhile(lambda n: not self.ends(n, line), range(at + 1, at + 9))
        rows = (self.lines[n] for n in below if self._is_sound(n, END))
        row = next((row for row in rows if not row.is_between), END)
        return (row is not END and self._resembles(line, [row])) or self._is_strange(at)

    def continues(self, at: int, rows: list[Line]) -> bool:
        """Whether a line is one more of these rows. On a sheet, borders end them."""
        line, last = self.lines[at], rows[-1]
        if line.kind is Kind.EMPTY:
            is_framed = last.drawn and [row.drawn for row in rows[-4:]] == [last.drawn] * 4
            alike = line.separator == last.separator or BAR in last.text
            return alike and bool(line.drawn or not is_framed)
        return self._is_sound(at, last) or _are_bare(line, last) or self._resembles(line, rows)

    def _is_sound(self, at: int, above: Line) -> bool:
        """Whether a line has only cells, and is no size, number or letter that names a puzzle."""
        line = self.lines[at]
        if line.kind not in ROWS or len(line.cells) == 1:
            return line.kind is Kind.ROW and line.is_between and above is not END
        return not (is_numeral(line, above) and is_numeral(line, self.lines[at + 1]))

    def _is_strange(self, at: int) -> bool:
        """Whether a grid starts here that is all dashes, or in symbols that we do not know."""
        first, second = self.lines[at], self.lines[at + 1]
        if len(first.cells) < 4 or first.kind in ROWS or SAME in first.text or ":" in second.text:
            return False
        rows = [self.lines[at + n] for n in range(4)]
        layouts = {(row.separator, row.separator == SHEET or len(row.cells)) for row in rows}
        marks = "".join({mark(cell) for row in rows for cell in row.cells} - BLANKS)
        return len(layouts) == 1 and len(marks) < 5 and first.kind in [r.kind for r in rows[1:]]

    def _resembles(self, line: Line, rows: list[Line]) -> bool:
        """Whether a line is laid out like these rows, and in their marks but for one."""
        row, cells = rows[-1], [mark(cell) for cell in line.cells if cell]
        is_numbered = DATE.search(line.text) or (BAR not in line.text and is_numeral(line, row))
        if not cells or is_heading(line) or note_on(line) or is_numbered:
            return False
        seen = {mark(cell) for row in rows for cell in set(row.cells)}
        if line.kind is Kind.ORNAMENT:  # a row, if dashes are the blank; the first may lack a cell
            blanks, lost = seen & BLANKS, len(rows) == 1 and line.number > row.number
            a, b = (len(re.findall(f"[^ {s}]+", " ".join(row.cells))) for s in ("=×", SIGNS))
            fits = len(cells) in (a, b, a + lost) if blanks else len(line.text) == len(row.text)
            is_blank = cells[0] in (blanks or BLANKS) and BAR not in row.text
            return fits and is_blank and not row.separator
        every = alphabets(self.options.symbols, self.options.blank)
        known = seen.union(SIGNS, max(every, key=lambda a: (len(a & seen), len(a & {*cells}))))
        if row.separator not in ("", BAR):  # words in the first cell may be a padded title
            fitting, first = sum(cell in known for cell in cells), line.filled[0]
            fewest = 2 if first.istitle() else bool(line.cells[0]) or len(first) > 2
            is_row = fitting >= fewest or not _TITLE.match(first)
            is_drawn = line.drawn == row.drawn and len(line.drawn or ()) > 3
            return line.separator == row.separator and bool(is_row or is_drawn)
        strays = set(line.text.lower()).difference(known, *seen, " |+", row.text.lower())
        is_near = _slack(line, row) < 2 and len(line.text) > 3
        alike = line.kind is not Kind.COMMENT or len(line.fields) == len(row.fields)
        return len(strays) < 2 and alike and (is_near or (BAR in line.text and BAR in row.text))


def _slack(line: Line, row: Line) -> int:
    return min(abs(len(line.text) - len(row.text)), abs(len(line.cells) - len(row.cells)))


def _are_bare(line: Line, beside: Line) -> bool:
    """Whether two lines are as long, and only clues among spaces, but for one mark."""
    text, is_long = line.text + beside.text, abs(len(line.text) - len(beside.text)) < 2
    may_be = is_long and len(text) > 7 and " " in text and line.kind is not Kind.COMMENT
    return may_be and bool(_BARE.fullmatch(text)) and not ("x" in line.text and size_on(line))
