"""A grid drawn with signs between its cells: reading one whose lines are known, and writing it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, product
from statistics import mode
from typing import NamedTuple

from binairo_cp.formats import headings
from binairo_cp.formats.entry import ReadOptions
from binairo_cp.formats.line import BAR, SHEET, SIGN, Kind, Line
from binairo_cp.formats.symbols import BLANKS, SAME, SIGNS, UNDOTTED, mark
from binairo_cp.puzzle import Puzzle, PuzzleError, Sign

Mark = tuple[int, str]
"""The index of a cell or a sign in its line, and its text. Spaces are a blank cell."""

_MARK = re.compile(r"(?i:sun|moon|null|none)|(?<!\S)-1(?=\s|$)|[^\s|\u2500-\u2570]")
_DASHES = re.compile(rf"(?=.*[-=])[-+.\s{SIGNS}]*")


class Strip(NamedTuple):
    line: Line
    text: str
    marks: Sequence[Mark]
    cells: Sequence[Mark]


def is_border(line: Line, rows: Sequence[Line]) -> bool:
    """Whether a line is drawn between these rows, though its dashes could be blanks."""
    if line.kind is Kind.RULE or line.separator or not _DASHES.fullmatch(line.text):
        return line.kind is Kind.RULE
    if any(BAR in row.text for row in rows):
        last = next((row for row in reversed(rows) if row.kind is Kind.RULE), line)
        if "." in line.text:
            return last is not line and "." in last.text
        slack = abs(len(last.text.strip()) - len(line.text.strip()))
        return slack <= 2 if "-" in line.text else slack == 0 and "==" in line.text
    texts = "".join(row.text for row in rows if row.kind is not Kind.RULE)
    return "--" in line.text and bool(SIGN.search(line.text)) and "-" not in texts and "." in texts


def sign_choices(lines: Sequence[Line], options: ReadOptions) -> list[str]:
    """Each choice of the marks that are signs. First comes one that makes the rows equally long."""
    named = f"{options.symbols or ''}{options.blank or ''}"
    rows = [line for line in lines if line.kind is Kind.ROW]
    between = set(SIGN.findall("".join(line.text for line in lines if line.kind is Kind.RULE)))
    between |= {SAME for line in lines if line.kind is Kind.ORNAMENT and not line.text.strip(" =")}
    found = between.union(set(SIGNS) & set("".join(row.text for row in rows))) - {*named}
    marks = {text for strip in strips(lines, SIGNS) for _, text in strip.cells} if found else {*()}
    dotted = any(mark(text.strip()) in BLANKS for text in marks) or len(marks) > 2
    if not found or (not dotted and not between and any("" in [*r.cells[1:-1]] for r in rows)):
        return [""]
    letters = "".join(x for o, x in ("ox", "OX") if x in found and o not in marks)
    letters *= "x" not in named.lower()
    sure = "".join(sorted(found - {"x", "X"}))
    choices = [sure + letters, sure + letters.rstrip("X"), sure]
    has_spaces = "." not in marks and any(re.search(r"[|=] +[|=]", row.text) for row in rows)
    if options.format == "signs" or between & {*letters} or (sure and has_spaces):
        return choices[:1]
    if BLANKS.isdisjoint(marks) and {text.strip() for text in marks} <= {"", "0", "1"}:
        choices.reverse()  # x is the likely blank

    def is_uneven(signs: str) -> bool:
        if signs:
            return len({len(strip.cells) for strip in strips(lines, signs)} - {0}) != 1
        return len({len(row.cells) for row in rows if row.separator != SHEET}) > 1

    choices = sorted(dict.fromkeys(choices), key=is_uneven)
    is_stray = sure and not between and is_uneven(choices[0]) > is_uneven("")
    return [""] if is_stray else choices


def strips(lines: Sequence[Line], signs: str) -> list[Strip]:
    """The lines as marks. Between bars, spaces are a cell if no blank is written."""
    drawn = [line for line in lines if line.kind not in (Kind.GAP, Kind.COMMENT)]
    barred = [line.text for line in drawn if line.kind is not Kind.RULE and BAR in line.text]
    margin = None
    if barred and BLANKS.isdisjoint("".join(barred)):
        margin = min(len(line.text) - len(line.text.lstrip()) for line in drawn)
        margin = -1 if all(text[margin] == BAR for text in barred) else margin
    found = []
    for line in drawn:
        text = line.text if line.separator in ("", " ", "\t", BAR) else "\t".join(line.fields)
        if line.kind is Kind.RULE:
            text = re.sub("[-+:.·]|={2,}", lambda stroke: " " * len(stroke[0]), text)
        marks, cells = _marks(text, signs, margin if text in barred else None)
        if marks and not (line.kind is Kind.ORNAMENT and cells):
            found.append(Strip(line, text, marks, cells))
    if headings.count_up([strip.cells[0][1] for strip in found if strip.cells]):
        found = [Strip(s.line, s.text, s.marks[1:], s.cells[1:]) if s.cells else s for s in found]
    return _without_fillers(found, signs)


@lru_cache(maxsize=1024)
def _marks(text: str, signs: str, margin: int | None) -> tuple[list[Mark], list[Mark]]:
    """``margin`` is where the first cell starts if spaces are cells, or -1 within outer bars."""
    marks = [(match.start(), match[0]) for match in _MARK.finditer(text)]
    if margin is not None:
        edged = f" {text}" if margin < 0 else f"{BAR:>{margin + 1}}{text[margin:]}  {BAR}"
        spaces = re.finditer(rf"(?<=[|{signs}]) +(?=[|{signs}])", edged)
        marks = sorted(marks + [(match.start() - 1, match[0]) for match in spaces])
    return marks, [each for each in marks if each[1] not in signs]


def read_lattice(lines: Sequence[Line], signs: str) -> tuple[list[Strip], list[Sign]]:
    """The rows and the signs, if the marks ``signs`` are signs. An error has a line's number."""
    drawn = strips(lines, signs)
    if not (rows := [strip for strip in drawn if strip.cells]):
        raise PuzzleError("the signs have no cells beside them", lines[0].number)
    found = [sign for number, row in enumerate(rows, 1) for sign in _along(row, number, signs)]
    usual = mode(len(row.cells) for row in rows)
    for row in rows:
        if (length := len(row.cells)) != usual:
            cause = f"apart from signs this one has {length} cells, but others have {usual}"
            raise PuzzleError(f"ragged rows: {cause}; {UNDOTTED}", row.line.number)
    last_cell = min(row.cells[-1][0] for row in rows)
    for line in (line for line in lines if line.kind in (Kind.RULE, Kind.ORNAMENT)):
        if len(line.text.rstrip()) <= last_cell and re.search("[-─]", line.text):
            raise PuzzleError("this border stops short, so a sign may be lost", line.number)
    return rows, [*found, *_between(drawn, rows)]


def _without_fillers(drawn: list[Strip], signs: str) -> list[Strip]:
    """The lines without the dots that some write wherever there is no sign: a mark a slot."""
    rows, between = drawn[::2], drawn[1::2]
    fillers = {cell for strip in between for _, cell in strip.cells}
    count, *others = {len(strip.marks) for strip in between} or {0}
    if len(drawn) % 2 == 0 or len(fillers) != 1 or others or not fillers <= BLANKS:
        return drawn
    gaps = {cell for row in rows for _, cell in row.marks[1::2] if cell not in signs}
    in_full = count % 2 and gaps <= fillers and all(len(row.marks) == count for row in rows)
    signed = any(len(strip.cells) < count for strip in between)
    if not in_full and not (signed and all(len(row.cells) == count for row in rows)):
        return drawn
    slotted = []
    for index, strip in enumerate(drawn):
        texts = [text for _, text in strip.marks]
        slots = accumulate(int(bool(in_full or index % 2 or text not in signs)) for text in texts)
        marks = list(zip(slots, texts, strict=True))
        cells = [m for m in marks[:: 1 + in_full] if index % 2 == 0 and m[1] not in signs]
        kept = [each for each in marks if each in cells or each[1] in signs]
        slotted.append(Strip(strip.line, " " * (count + 5), kept, cells))
    return slotted


def _along(row: Strip, number: int, signs: str) -> Iterator[Sign]:
    column = 0
    for index, (_, text) in enumerate(row.marks):
        if text not in signs:
            column += 1
        elif index in (0, len(row.marks) - 1) or row.marks[index + 1][1] in signs:
            cause = f"the sign {text!r} in row {number} does not stand between two cells"
            raise PuzzleError(f"{cause}; {UNDOTTED}", row.line.number)
        else:
            yield Sign((number, column), (number, column + 1), text == SAME)


def _between(drawn: Sequence[Strip], rows: Sequence[Strip]) -> Iterator[Sign]:
    """The signs between rows. Each must be in line with the same cell of every row.

    Editors differ in the width of emoji and tabs, so all that line the rows up best must agree.
    """
    text = "".join(strip.line.raw + strip.text for strip in drawn)
    wide = "".join(each for each in set(text) if unicodedata.east_asian_width(each) in "WF")
    emoji = wide + "".join(re.findall("(.)\N{VARIATION SELECTOR-16}", text))
    editors = product({"", wide, emoji}, (8, 4) if "\t" in text else (8,))
    ways = [_columns(drawn, doubled, tab) for doubled, tab in editors]
    best, row, last = max(fit for fit, _ in ways), 0, 0
    columns = zip(*(found for fit, found in ways if fit == best), strict=True)
    for strip in drawn:
        if strip.cells:
            row += 1
            continue
        if row in (last, len(rows)) or SAME * best[0] in strip.text:
            cause = f"this line of signs is not between two rows; {UNDOTTED}"
            raise PuzzleError(cause, strip.line.number)
        last = row
        for (at, sign), (column, *others) in zip(strip.marks, columns, strict=False):
            if not column or {*others} - {column}:
                cause = f"the column of the sign {sign!r}, character {at + 1} of the line, is in"
                advice = "space all rows alike, and put the sign right under its cell"
                raise PuzzleError(f"{cause} doubt; {advice}", strip.line.number)
            yield Sign((row, column), (row + 1, column), sign == SAME)


def _columns(drawn: Sequence[Strip], doubled: str, tab: int) -> tuple[list[int], list[int]]:
    """How well an editor lines up cells and signs, and the column of each sign or else 0."""

    def after(at: int, each: str) -> int:
        return at + (tab - at % tab if each == "\t" else 1 + (each in doubled))

    rows, signs = [], list[int]()
    for strip in drawn:
        edges = list(accumulate(f"{strip.text}  ", after, initial=0))
        spans = (range(edges[at], edges[at + len(cell)]) for at, cell in strip.cells)
        rows.append({(x, column) for column, span in enumerate(spans, 1) for x in span})
        signs += [edges[at] for at, _ in strip.marks if not strip.cells]
    in_line = dict(set.intersection(*filter(None, rows)))
    found = [in_line.get(x, 0) for x in signs]
    return [len(set(in_line.values())), all(found)], found


def lattice_text(puzzle: Puzzle) -> str:
    """The rows with a line between each two, and every sign midway between its cells."""
    lines = [list("   ".join(row)) for row in puzzle.grid]
    lines = [line for row in lines for line in (row, [" "] * len(row))][:-1]
    for (top, left), (bottom, right), same in puzzle.signs:
        lines[top + bottom - 2][2 * (left + right - 2)] = SAME if same else "x"
    return "\n".join("".join(line).rstrip() for line in lines)
