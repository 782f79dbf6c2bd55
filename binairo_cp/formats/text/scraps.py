"""Tells the damaged lines of a grid from words, so that they never pass for titles.

A *scrap* is a line that would be a row but for one stray character, or a remark at its end.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import takewhile

from binairo_cp.formats.entry import ReadOptions
from binairo_cp.formats.fields import BAR
from binairo_cp.formats.flat import SHORTEST
from binairo_cp.formats.measures import SIZE_IN_WORDS, SMALLEST
from binairo_cp.formats.symbols import BLANKS
from binairo_cp.formats.text.line_kinds import END, Kind, Lines, TextLine
from binairo_cp.formats.text.tokens import DATE, ORNAMENTED, are_marks, has_row_within
from binairo_cp.puzzle import MAX_SIDE

_REMARK = re.compile(r"\s[<>(#-]*\s?[^\W\d_]{3}.*")
_ROW_LABEL = re.compile(r"^\s*[0-9]{1,2} (?=(?:\S ){3})")
_YEAR = re.compile(r"\W*20[0-9]{2}\W*")
_LONGEST_ROW = 4 * MAX_SIDE + 1  # in boxes, a cell takes four characters
_STROKES = "-+─━═┄┈╌"
_AMONG_SCRAPS = (Kind.WORDS, Kind.NUMBER, Kind.BORDER, Kind.COMMENT, Kind.GAP)


def _before_remark(line: TextLine) -> str:
    return _REMARK.sub("", line.text[:_LONGEST_ROW])


def _marks_of_scrap(line: TextLine, options: ReadOptions) -> int:
    """How many cells a scrap has, or 0 for any other line."""
    is_padded_number = line.text.strip().isdecimal() and " " in line.text  # spaces may be blanks
    is_text = line.kind is Kind.WORDS or (line.kind is Kind.NUMBER and is_padded_number)
    if not is_text or line.is_delimited or ORNAMENTED.fullmatch(line.text):
        return 0
    texts = [line.text[:_LONGEST_ROW], _before_remark(line)]  # "BqB" may pass for a remark
    texts += [_ROW_LABEL.sub("", text) for text in texts]
    return max(_marks_but_for_one(SIZE_IN_WORDS.sub("", text), options) for text in texts)


def _marks_but_for_one(text: str, options: ReadOptions) -> int:
    if len(text) < SMALLEST or DATE.search(text) or _YEAR.fullmatch(text):
        return 0
    marks = "".join(text.replace(BAR, " ").split())
    if marks.isalpha() and marks[1:].islower():
        return 0  # a word such as "Test", whose letters happen to be marks
    is_row = any(are_marks(marks.replace(stray, "", 1), options) for stray in set(marks))
    return len(marks) if is_row else 0


def is_barred_scrap(line: TextLine) -> bool:
    """Whether a line starts or ends as a row between bars does, and has no word in it."""
    text = _before_remark(line).strip()
    return BAR in text[:2] + text[-2:] and not re.search(r"[^\W\d_]{3}", text)


def is_damaged_border(line: TextLine) -> bool:
    """Whether a line without bars is strokes for over a third, as ``.-.x.-.`` is."""
    text = "".join(_before_remark(line).split())
    is_drawn = len(text) >= SMALLEST and 3 * sum(map(text.count, _STROKES)) > len(text)
    return is_drawn and BAR not in text and not re.search(r"[^\W\d_xX]{2}", text)


def lost_rows(lines: Lines, options: ReadOptions, start: int = 0) -> list[TextLine]:
    """The lines from ``start`` on, if they are a grid of which no row is sound.

    One scrap may be a title, unless it is as long as a flat grid, or a line of as many spaces
    follows it. Two are rows.
    """
    first = lines[start]
    marks = _marks_of_scrap(first, options)
    if marks >= SHORTEST or (marks and lines[start + 1].text == " " * len(first.text)):
        return [first]
    if not (marks or _is_blank_row(first) or has_row_within(first.text)):
        return []
    ahead = (lines[at] for at in range(start, start + 2 * MAX_SIDE))
    run = list(takewhile(lambda line: line is not END and line.kind in _AMONG_SCRAPS, ahead))
    scraps = {at: count for at, line in enumerate(run) if (count := _marks_of_scrap(line, options))}
    remarked = [at for at, e in enumerate(run) if e.kind is Kind.WORDS and has_row_within(e.text)]
    blanks = [at for at, line in enumerate(run) if _is_blank_row(line)]
    is_legend = set(scraps.values()) == {1}  # such as "0    nought" and "1    cross"
    are_rows = (len(scraps) > 1 and not is_legend) or len(remarked) >= SMALLEST
    if are_rows or _are_blank_rows(run, list(scraps.values())):
        return run[: 1 + max([*scraps, *remarked, *blanks])]
    return []


def _are_blank_rows(run: list[TextLine], marks: list[int]) -> bool:
    """Whether lines of dashes are rows: as wide as a scrap of so many ``marks``, or as many."""
    height = next((at for at, line in enumerate(run) if line.kind is Kind.GAP), len(run))
    touching = [len(line.cells) for line in run[:height] if _is_blank_row(line)]
    widths = Counter(len(line.cells) for line in run if _is_blank_row(line))
    if touching.count(height) > 1 or any(widths[count] + widths[count - 1] for count in marks):
        return True
    return any(2 * count > width for width, count in widths.items())


def _is_blank_row(line: TextLine) -> bool:
    return line.kind is Kind.BORDER and len(line.cells) >= SMALLEST and set(line.cells) < BLANKS
