"""The first step of reading text: each line, or row of a sheet, is split into cells."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from binairo_cp.formats.entry import ReadOptions, unstyled
from binairo_cp.formats.headings import heading_span, is_label
from binairo_cp.formats.limits import MAX_LINE, exceeds
from binairo_cp.formats.symbols import CROSSES, SIGNS, alphabets, is_cell, mark
from binairo_cp.puzzle import MAX_SIDE

BAR, SHEET = "|", "sheet"
"""Two of the separators."""
MOST_LINES = 4 * MAX_SIDE
"""More lines than a grid with its padding takes."""
DATE = re.compile(r"(?:19|20)\d\d([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d")
FRAMED = re.compile(r"\s*\|([^|]{2,})\|\s*")
SIGN = re.compile(rf"(?<!=)=(?!=)|[xX{CROSSES}]")
MAIL_QUOTE = re.compile(r"^(?: ?>)+ ?")

_BARS = str.maketrans(dict.fromkeys("│┃║¦┆┊╎", BAR))
_COMMENT = re.compile(r"""\s*"?(#|%|//|```|~~~|sep=.$)""")
_LAST_COMMENT = re.compile(r"\s(?:#|//)\s*\w\w.*")
_BRACKETED = re.compile(r"\s*[\[({]+([^][(){}]*)[])}]+[,;]?\s*")
_QUOTED = re.compile(r'^ *"([^"]*)" *$')
_BULLET = re.compile(r'\s*[-*•] "?([^\s"|,;]{4,})"?\s*')
_ORNAMENT = re.compile(r" *(?:([-_*=~])(?: *\1){2,}|=?(?:[-*~]=){3,}[-*~]?) *")
_DRAWN = re.compile(rf"[-+:|\s{SIGNS}\u2500-\u257f]+")
_CORNERED = re.compile(r"\+.*\+|[─━═┄┈╌]|\|\s*(?::-|---)")
_STROKE = re.compile(rf"(?!.*(?:{SIGN.pattern})).*(?:--|==|[+:]-|-[+:])")
_DOTTED = re.compile(rf"(?=.*-)\s*(?:[.·][-{SIGNS}]+){{3,}}[.·]\s*")

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))


class Kind(Enum):
    GAP = auto()  # nothing but spaces
    RULE = auto()  # a border of a drawn table, perhaps with signs set in it
    COMMENT = auto()
    ORNAMENT = auto()  # dashes or the like: an underline, or a row of blanks
    EMPTY = auto()  # separators only: padding, or a row of blanks
    ROW = auto()  # cells of one alphabet, perhaps after a label or among signs
    WORDS = auto()
    TOO_LONG = auto()


ROWS = (Kind.ROW, Kind.EMPTY)


@dataclass(slots=True)
class Line:
    """``cells`` are the line as a row of a grid, and ``fields`` as a row of a table.

    ``text`` is ``raw`` without what is unseen, a mail's quoting or a comment at its end. Where
    ``separator`` is set, a cell may be empty. ``drawn`` are the columns within a sheet's borders.
    """

    number: int
    raw: str
    text: str
    kind: Kind
    fields: Sequence[str] = ()
    cells: Sequence[str] = ()
    separator: str = ""
    drawn: range | None = None
    is_damaged: bool = False

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def is_between(self) -> bool:
        """Whether the line may stand between two rows, as it has no cells or is damaged."""
        if self.kind in (Kind.ORNAMENT, Kind.EMPTY):
            return " =" in self.text
        return self.is_damaged or self.kind is Kind.RULE or not self.text.strip(f" {SIGNS}")

    def as_row(self) -> Line:
        """The line as a row, though it may be a damaged one."""
        kind, is_damaged = ROWS[not self.filled], self.kind is Kind.WORDS
        return self if self.kind in ROWS else replace(self, kind=kind, is_damaged=is_damaged)

    def under(self, options: ReadOptions) -> Line:
        """The line as other options would have split it."""
        if self.separator == SHEET:
            return with_cells(self, options)
        return text_line(self.number, self.raw, options)


END = Line(0, "", "", Kind.GAP)
"""What follows the last line."""


class Lines:
    """Lines with a view of those to come, which are read only when they are looked at."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines, self._ahead, self._last = iter(lines), deque[Line](), END
        self.taken = deque[Line](maxlen=2 * MOST_LINES)

    def __getitem__(self, index: int) -> Line:
        while len(self._ahead) <= index:
            line, above = next(self._lines, END), self._last
            # Markdown's underlines: |-|-| below headings, and = below a short title.
            is_rule = line.text in ("=", "==") and len(line.text) == len(above.text)
            if line.separator == BAR and {*line.filled} == {"-"}:
                is_rule = heading_span(above.fields) is not None
            self._last = replace(line, text="", kind=Kind.RULE) if is_rule else line
            self._ahead.append(self._last)
        return self._ahead[index]

    def take(self, count: int = 1) -> Line:
        """Move on by ``count`` lines, and give the first of them."""
        line = self[0]
        self.taken.extend(self._ahead.popleft() for _ in range(count))
        return line


def separator_of(text: str, among: str = "|;,\t") -> str:
    """The separator of a line, or ``""`` if it has none but spaces."""
    counts = list(map(re.sub('"[^"]*"', "", text).count, among))
    most = max(counts)
    # The order settles a near tie: "1,0;;0,0" has decimal commas, and "0,\t1" is padded.
    return next((s for s, count in zip(among, counts, strict=True) if 2 * count > most), "")


def split(text: str, separator: str) -> list[str]:
    """The fields of a line, without their quotes and the spaces around them."""
    if not separator:
        return [field.strip('"') for field in text.split()]
    if separator == BAR:
        return [_QUOTED.sub(r"\1", part).strip() for part in text.translate(_BARS).split(BAR)]
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [field.strip() for row in rows for field in row]


def text_line(number: int, raw: str, options: ReadOptions) -> Line:
    if exceeds(raw, MAX_LINE):
        return Line(number, "", "", Kind.TOO_LONG)
    own = f"{options.symbols or ''}{options.blank or ''}"
    text = raw if raw.isascii() else unstyled(raw).translate(_BARS).replace("\xa0", " ")
    text = text if ">" in own else MAIL_QUOTE.sub("", text)
    if not text.strip() and "\t" not in text and not (text and " " in own):
        return Line(number, raw, text, Kind.GAP)
    kind, comment = None, _COMMENT.match(text)
    is_drawn = _DRAWN.fullmatch(text) and (_CORNERED.search(text) or _STROKE.match(text))
    if comment and comment[1] not in own:
        kind = Kind.COMMENT
    elif _ORNAMENT.fullmatch(text.rstrip(",;\t")):
        kind = Kind.ORNAMENT
    elif "+" not in own and (is_drawn or _DOTTED.fullmatch(text)):
        return Line(number, raw, text, Kind.RULE)
    elif "#" not in own:
        text = _LAST_COMMENT.sub("", text)
    enclosed = _BRACKETED.fullmatch(text) or FRAMED.fullmatch(text) or _BULLET.fullmatch(text)
    body = enclosed[1] if enclosed else "" if text.strip() == BAR else text  # a bar parts nothing
    among = {"csv": ";,", "tsv": "\t"}.get(options.format or "", "|;,\t")
    separator = separator_of(body, among)
    line = Line(number, raw, text, Kind.WORDS, split(body, separator), separator=separator)
    if " " in own and not separator:
        spaced = replace(line, fields=[cell.strip() for cell in body], separator=" ")
        line = line if with_cells(spaced, options).kind is Kind.WORDS else spaced
    line = with_cells(line, options)
    return replace(line, kind=kind) if kind else line


def with_cells(line: Line, options: ReadOptions) -> Line:
    """A line that has fields, with its cells and its kind."""
    parts, separator, known = line.fields, line.separator, alphabets(options.symbols, options.blank)
    if not line.text.isascii():
        parts = [unicodedata.normalize("NFKC", unstyled(part)).strip() for part in parts]
    if separator and _is_packed(parts, known):
        parts, separator = " ".join(parts).split(), ""
    cells = rest = parts if separator or not any(parts) else _cells(parts, known)
    filled = [] if isinstance(cells, str) else [cell for cell in cells if cell]
    if filled and (separator or len(cells) > 2) and is_label(filled[0]):
        rest = [cell for cell in filled if cell != filled[0]]
    marks = {mark(part.strip()) for cell in set(rest) for part in SIGN.split(cell)}
    is_row = any(map(marks.issubset, known)) and not DATE.fullmatch(line.text.strip(' \t,;"'))
    kind = ROWS[not any(parts)] if is_row else Kind.WORDS
    return Line(line.number, line.raw, line.text, kind, line.fields, cells, separator, line.drawn)


def _is_packed(parts: Sequence[str], known: Sequence[frozenset[str]]) -> bool:
    """Whether the fields of a line each hold several cells, as in ``0 1 . | . . 1``."""
    long = [part for part in parts if not is_cell(part, known)]
    if len("".join(long)) > 3 and re.fullmatch("[01]+|[12]+", "".join(long)):
        return True
    runs = "".join(long := [part for part in long if not is_label(part)])
    if len(runs) < 3 or (sum(map(bool, parts)) > len(long) + 1 and "" in parts[1:-1]):
        return False
    return any(map((set(runs.lower()) - {" "}).issubset, known))


def _cells(words: Sequence[str], known: Sequence[frozenset[str]]) -> Sequence[str]:
    """The cells of words that are single cells, runs of cells, or a label and then those."""
    first, *others = words
    if not others:
        label, colon, rest = first.partition(":")
        return [label, *rest] if colon and label.isdigit() else first
    long = [word for word in others if not is_cell(word, known)]
    if 2 * len(long) < len(others) and (len(others) > 1 or is_cell(first, known)):
        return words if is_cell(first, known) or is_label(first) else "".join(words)
    if is_label(first) and len(first) != len(others[0]):
        return [first, *"".join(others)]
    return "".join(words)
