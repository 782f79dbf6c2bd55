"""Classifies each line of a text, or row of a sheet, without a look at its neighbours."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from binairo_cp.formats import flat, places
from binairo_cp.formats.entry import ReadOptions, unstyled
from binairo_cp.formats.fields import BAR, SEPARATORS, separator_of, split
from binairo_cp.formats.limits import MAX_LINE, exceeds
from binairo_cp.formats.measures import SMALLEST, parse_size
from binairo_cp.formats.notes import note_in, note_of
from binairo_cp.formats.symbols import BLANKS, SIGNS, Cells, is_cell, is_mark, mark, own_marks
from binairo_cp.formats.text import tokens
from binairo_cp.formats.text.headings import count_up, heading_span, is_label
from binairo_cp.puzzle import MAX_SIDE, MIN_SIDE

SHEET = "sheet"
"""The separator of the cells in a workbook's row."""
MAIL_QUOTE = re.compile(r"^(?: ?>)+ ?")

_BARS = str.maketrans(dict.fromkeys("│┃║¦┆┊╎", BAR) | {"\xa0": " "})
_INDENTED_BY_TABS = re.compile(r"\t+[^\t ]* +[^\t ][^\t]*")
_COMMENT = re.compile(r"""\s*"?(#|%|//|```|~~~|sep=.$)""")
_LAST_COMMENT = re.compile(r"\s(?:#|//)\s*\w\w.*")
_BRACKETED = re.compile(r"\s*[\[({]+([^][(){}]*)[])}]+[,;]?\s*")
_BULLET = re.compile(r'\s*[-*•] "?(?!.*-.*x|.*x.*-)([^\s"|,;=×]{4,})"?\s*')
_STROKE = re.compile(r"\s*(?:([-_*~])(?: *\1)+|={3,}|\|(?: *- *\|)+)\s*")
_BORDER_MARKS = re.compile(rf"[-+:|.·\s{SIGNS}\u2500-\u257f]+")
_BORDER_SHAPE = re.compile(
    rf"\+.*\+|--\+--|[─━═┄┈╌]|^[-:| ]*(?::-|---)[-:| ]*$|^\s*(?=.*-)[-{SIGNS}]{{4,}}\s*$"
    rf"|^\s*(?=.*-)(?:[.·][-{SIGNS}]+){{3,}}[.·]\s*$"
)
_NUMBER = re.compile(r"[1-9][0-9]{0,2}[.)]?|(?:19|20)[0-9]{2}")
_SWITCHES = re.compile(r"(?:(?:[4-9]|[1-6][0-9]) ){2}[01] [01]")
_TITLE_OF_KEY = re.compile(r"(?:[A-Za-z#.]+ ?)?[1-9][0-9]{0,2}|.*[a-z]{3} .*")
_NUMBERED_TITLE = re.compile(r"[^\W\d_]{2,}\.? #?[0-9]+:?")
_PROSE = re.compile(r"[^\W\d_]{3}")


class Kind(Enum):
    GAP = auto()
    COMMENT = auto()
    BORDER = auto()  # dashes or the like, perhaps with signs set in them
    SIGNS = auto()  # signs alone, as between two rows
    ROW = auto()
    PUZZLE = auto()  # a whole puzzle
    NOTE = auto()
    LISTED = auto()  # one sign of a list
    HEADING = auto()  # the names of the columns
    NUMBER = auto()  # a size, or a puzzle's number
    WORDS = auto()
    TOO_LONG = auto()


@dataclass(slots=True)
class TextLine:
    """``text`` is ``raw`` without what is unseen, a mail's quoting or a comment at its end.

    ``fields`` lie between the ``separator``s, or else between spaces. ``cells`` are the line as a
    row, and ``widths`` how many a grid may find there, as it does not count signs. A
    line of another kind has them if it may yet be a row, as ``10`` or ``------`` may. A row
    that ``is_simple`` has nothing but its cells. ``merged`` are the fields that a sheet shows as
    one cell.
    """

    number: int
    raw: str | Sequence[str]
    text: str
    kind: Kind
    fields: Sequence[str] = ()
    separator: str = ""
    cells: Cells = ()
    widths: frozenset[int] = frozenset()
    is_simple: bool = False
    note: tuple[str, str] | None = None
    is_damaged: bool = False
    merged: Sequence[range] = ()

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def is_delimited(self) -> bool:
        """Whether it is a row of a CSV file or a sheet, where an empty cell may be padding."""
        return self.separator not in ("", BAR)


END = TextLine(0, "", "", Kind.GAP)
"""What follows the last line."""


class Lines:
    """Lines with a view of those to come, which are read only when they are looked at."""

    def __init__(self, lines: Iterable[TextLine]) -> None:
        self._source = iter(lines)
        self._ahead = list[TextLine]()

    def __getitem__(self, index: int) -> TextLine:
        while len(self._ahead) <= index:
            self._ahead.append(next(self._source, END))
        return self._ahead[index]

    def __setitem__(self, index: int, line: TextLine) -> None:
        self._ahead[index] = line

    def take(self, count: int = 1) -> list[TextLine]:
        """Move on by ``count`` lines, which have been looked at, and give them."""
        taken = self._ahead[:count]
        del self._ahead[:count]
        return taken


def is_numbered_title(line: TextLine) -> bool:
    """Whether a line is such as ``Puzzle 2``, which no damage makes of a grid's own lines."""
    return line.kind is Kind.WORDS and _NUMBERED_TITLE.fullmatch(" ".join(line.filled)) is not None


def classify(number: int, raw: str | Sequence[str], options: ReadOptions) -> TextLine:
    """A line of text, or the cells of a sheet's row."""
    if not isinstance(raw, str):
        text = " ".join(filter(None, raw))
        return _delimited(TextLine(number, raw, text, Kind.WORDS, raw, SHEET), options)
    if (cells := tokens.simple_cells(raw)) and options.blank != " ":
        return TextLine(
            number, raw, raw, Kind.ROW, (raw,), "", cells, tokens.widths_of(cells), True
        )
    if exceeds(raw, MAX_LINE):
        return TextLine(number, "", "", Kind.TOO_LONG)
    own = own_marks(options)
    text = raw if raw.isascii() else unstyled(raw).translate(_BARS)
    text = text if ">" in own else MAIL_QUOTE.sub("", text)
    if not text.strip() and "\t" not in text and not (text and " " in own):
        return TextLine(number, raw, text, Kind.GAP)
    if _INDENTED_BY_TABS.fullmatch(text):
        text = text.expandtabs()
    return _of_text(TextLine(number, raw, text, Kind.WORDS), options)


def _of_text(line: TextLine, options: ReadOptions) -> TextLine:
    own, text = own_marks(options), line.text
    among = {"csv": ";,", "tsv": "\t"}.get(options.format or "", SEPARATORS)
    separator = separator_of(text, among)
    line.fields, line.separator = split(text, separator), separator
    is_padded = line.is_delimited and (text.lstrip().startswith('"') or not line.fields[-1])
    if not is_padded and _is_note(
        line, note_in(MAIL_QUOTE.sub("", str(line.raw)), options), options
    ):
        return line
    comment = _COMMENT.match(text)
    if comment and comment[1] not in own and not (line.separator and _is_cells(line, options)):
        return replace(line, kind=Kind.COMMENT, cells="".join(text.split()))
    if "#" not in own and (bare := _LAST_COMMENT.sub("", text)) != text and not is_padded:
        return _of_text(replace(line, text=bare), options)
    if "+" not in own and _is_border(text):
        return _with_cells(replace(line, kind=Kind.BORDER), options)
    if row := _unwrapped(line, options):
        return row
    return _delimited(line, options) if separator else _undelimited(line, options)


def _is_note(line: TextLine, note: tuple[str, str] | None, options: ReadOptions) -> bool:
    """Make a line this note, unless it is a title such as ``Solution: 2``, or a row with signs."""
    if not note or tokens.are_marks("".join(line.text.replace(BAR, " ").split()), options):
        return False
    if note[0] == "solution" and _TITLE_OF_KEY.fullmatch(note[1]) and not _COMMENT.match(line.text):
        return False
    line.kind, line.note = Kind.NOTE, note
    return True


def _is_cells(line: TextLine, options: ReadOptions) -> bool:
    """Whether a line that starts like a comment has headings or clues after its first field."""
    others = [field for field in line.fields[1:] if field]
    is_row = (
        all(tokens.is_short(cell, options) for cell in others)
        if others
        else len(line.fields[0]) == 1
    )
    return len(line.fields) >= SMALLEST and (is_row or count_up(others))


def _is_border(text: str) -> bool:
    if _STROKE.fullmatch(text):
        return True
    return bool(_BORDER_MARKS.fullmatch(text) and _BORDER_SHAPE.search(text))


def _unwrapped(line: TextLine, options: ReadOptions) -> TextLine | None:
    """The row or the puzzle that stands in brackets or after a bullet."""
    if not (wrapped := _BRACKETED.fullmatch(line.text) or _BULLET.fullmatch(line.text)):
        return None
    cells = [field.strip("' ") or "." for field in split(wrapped[1], separator_of(wrapped[1]))]
    bare = replace(line, text=" ".join(cells), fields=cells, separator="")
    is_listed = places.item_of(line.text).is_pair and BLANKS.isdisjoint(cells)
    if is_listed and not set(cells) <= {"0", "1"}:
        return None
    row = _undelimited(bare, options)
    return row if row.kind in (Kind.ROW, Kind.PUZZLE) else None


def _undelimited(line: TextLine, options: ReadOptions) -> TextLine:
    """A line whose cells, if it has any, are run together or set apart by spaces."""
    text = line.text.strip()
    if " " in own_marks(options) and set(text.lower()) <= set(" 01" + own_marks(options).lower()):
        cells = [cell.strip() for cell in line.text]
        return replace(line, kind=Kind.ROW, cells=cells, widths=frozenset([len(cells)]))
    line = _with_cells(line, options)
    if not text.strip(SIGNS + " "):
        return replace(line, kind=Kind.SIGNS)
    is_padded = line.text.removesuffix(" ") != text  # one space at the end is a common slip
    has_spaces_as_blanks = is_padded and not text.strip("01") and len(line.text) >= SMALLEST
    if _is_number(text) and not has_spaces_as_blanks:
        is_cells = tokens.are_marks(line.cells, options)
        return replace(line, kind=Kind.NUMBER, widths=line.widths if is_cells else frozenset())
    if _SWITCHES.fullmatch(text):
        return replace(line, kind=Kind.NOTE, note=("variant", text))
    if count_up(line.cells) or heading_span(line.fields):
        return replace(line, kind=Kind.HEADING if len(line.cells) > MIN_SIDE else Kind.WORDS)
    return _whole_puzzle(line, options) or _row_or_words(line, options)


def _is_number(text: str) -> bool:
    size = None if text.startswith("0") else parse_size(text)
    return bool(_NUMBER.fullmatch(text) or (size and MIN_SIDE <= min(size) <= max(size) < 100))


def _with_cells(line: TextLine, options: ReadOptions) -> TextLine:
    text = line.text if line.text.isascii() else _normal(line.text)
    if line.separator == BAR:
        line.cells, line.widths = tokens.barred_cells(text, options)
    else:
        line.cells, line.widths = tokens.typed_cells(text, options)
    return line


def _normal(text: str) -> str:
    """Full-width digits and the like as the ordinary ones."""
    return unicodedata.normalize("NFKC", unstyled(text))


def _whole_puzzle(line: TextLine, options: ReadOptions) -> TextLine | None:
    """The line as a puzzle, unless it could as well be the row of a wide grid."""
    words = flat.words_in([unstyled(field) for field in line.filled])
    if not words or options.format == "grid":
        return None
    is_said = options.format in ("task", "unruly") and len(words) == 1
    if is_said or flat.holds_rows(words, options):
        return replace(line, kind=Kind.PUZZLE, widths=frozenset())
    grids = flat.puzzles_among(words, options)
    if not grids or (len(words) > 2 and grids[0].isalnum() and places.item_of(line.text).is_sign):
        return None  # in a listed sign, "r1c1" would be a task
    if _is_row_with_signs(words, grids, options):
        return None
    grid, is_coded = grids[0], flat.is_coded(grids[0], options)
    is_bare = len(words) == 1 or (len(words) == 2 and is_label(words[0]))
    if is_bare and not is_coded and not line.separator and len(grids) == 1:
        is_too_long_for_a_row = len(grid) > MAX_SIDE and flat.is_long(grid)
        return _puzzle(line) if is_too_long_for_a_row else replace(line, kind=Kind.ROW)
    # A wide row with a remark, or a short one with a stray letter, looks like a puzzle.
    may_be_row = len(grid) < flat.SHORTEST and grid.isalnum() if is_coded else len(grid) <= MAX_SIDE
    return _puzzle(line, grid if may_be_row and len(grids) == 1 else "")


def _is_row_with_signs(words: Sequence[str], grids: Sequence[str], options: ReadOptions) -> bool:
    """Whether the long words are only cells that signs join, as in ``1x0x.x.x1x.x0x.x1 . 0``."""
    is_joined = all("x" in grid.lower() and not flat.is_long(grid) for grid in grids)
    return len(words) > 1 and is_joined and tokens.are_marks("".join(words), options)


def _puzzle(line: TextLine, as_row: str = "") -> TextLine:
    widths = frozenset([len(as_row)] if as_row else [])
    return replace(line, kind=Kind.PUZZLE, cells=as_row, widths=widths)


def _row_or_words(line: TextLine, options: ReadOptions) -> TextLine:
    is_row = tokens.is_row(line.text, line.cells, options)
    if _is_listed(line, is_row):
        may_be_row = is_row and set(line.text).isdisjoint(SIGNS)
        return replace(line, kind=Kind.LISTED, widths=line.widths if may_be_row else frozenset())
    return replace(line, kind=Kind.ROW) if is_row else replace(line, widths=frozenset())


def _is_listed(line: TextLine, is_row: bool) -> bool:
    """Whether a line is one of a list of signs. One that could be a row must be a sound sign."""
    if sum(map(str.isdigit, line.text[: MAX_SIDE * MAX_SIDE])) < 2:
        return False
    inner = line.fields[1:-1] if line.separator == BAR else line.fields[: len(line.filled)]
    if "" in inner:
        return False
    if not is_row:  # a sign has four numbers, and no blank
        is_cells = "." in line.fields or sum(f in ("0", "1") for f in line.fields) > SMALLEST + 1
        return not is_cells and places.is_listed(line.text)
    is_drawn = "  " in line.text.strip() or any(mark(cell) in BLANKS for cell in line.cells)
    if line.separator == BAR and not any(field in tuple(SIGNS) for field in line.fields):
        return False
    item = places.item_of(line.text)
    if sum(map(line.text.count, SIGNS)) == 1:
        return not is_drawn and item.is_pair
    return not is_drawn and item.has_pair and max(item.numbers) > 2  # which no cell is


def _delimited(line: TextLine, options: ReadOptions) -> TextLine:
    """A line with separators, or the row of a sheet."""
    fields = [field if field.isascii() else _normal(field).strip() for field in line.fields]
    filled = [field for field in fields if field]
    if line.separator != BAR and len(filled) == 1:
        if not _is_lone_cell(fields, line.separator == SHEET, options):
            return _lone_field(line, options)
        return replace(line, kind=Kind.ROW, cells=fields, widths=frozenset([len(fields)]))
    if len(filled) == 2 and _is_note(
        line, note_of(line.filled[0], line.filled[1], options), options
    ):
        return line
    if heading_span(fields):
        return replace(line, kind=Kind.HEADING)
    if len(filled) == 2 and _is_number(" ".join(filled)) and not is_mark(filled[1], options):
        return replace(line, kind=Kind.NUMBER, text=" ".join(filled))
    if puzzle := _whole_puzzle(line, options):
        return puzzle
    if line.separator == BAR:
        return _row_or_words(_with_cells(line, options), options)
    return _row_of_fields(replace(line, cells=fields, widths=frozenset([len(fields)])), options)


def _is_lone_cell(fields: Sequence[str], is_sheet: bool, options: ReadOptions) -> bool:
    """Whether the one filled field is a cell, perhaps a stray one, and no title or number."""
    field = next(filter(None, fields))
    if is_mark(field, options):
        return True
    if fields[-1] and len(fields) >= SMALLEST and not is_sheet:
        return True  # no title stands last, but a remark after a row does
    if field.isdecimal() and len(field) <= 2 and len(fields) >= SMALLEST and not is_sheet:
        return not _may_be_side(int(field), len(fields))
    if _NUMBER.fullmatch(field) or (fields[0] and field.isalnum() and field.istitle()):
        return False
    return tokens.is_short(field) and not field.isdigit()


def _may_be_side(number: int, fields: int) -> bool:
    """Whether a number may be the size of a grid whose rows have so many fields."""
    return number == fields or (SMALLEST <= number < fields and number % 2 == 0)


def _lone_field(line: TextLine, options: ReadOptions) -> TextLine:
    """A line with one filled field means what that field would mean alone."""
    text = line.filled[0]
    if "\n" in text and flat.is_puzzle("/".join(text.split()), options):
        text = "/".join(text.split())
    alone = TextLine(line.number, text, " ".join(text.splitlines()), Kind.WORDS)
    alone = _of_text(alone, options) if text != line.raw else alone
    if alone.kind in (Kind.ROW, Kind.PUZZLE, Kind.LISTED):
        return replace(alone, raw=line.raw)
    padded = replace(alone, raw=line.raw, fields=line.fields, separator=line.separator)
    return replace(padded, cells=line.fields, widths=frozenset())


def _row_of_fields(line: TextLine, options: ReadOptions) -> TextLine:
    """A row has a cell that is not the number of a title, as in ``Puzzle,1`` or ``1,Do this``."""
    filled = [cell for cell in line.cells if cell]
    if not filled:
        return replace(line, kind=Kind.ROW)
    is_prose = [bool(_PROSE.search(cell)) and not is_mark(cell, options) for cell in line.cells]
    cells = [at for at, cell in enumerate(line.cells) if cell and tokens.is_short(cell, options)]
    loose = [at for at in cells if not (at and is_prose[at - 1])]
    is_item = len(filled) == 2 and any(is_prose[at + 1 : at + 2] == [True] for at in loose)
    is_item &= line.separator == SHEET or not is_prose[-1] or len(line.cells) < SMALLEST
    is_row = bool(loose) and not is_item and (len(cells) >= len(filled) - len(cells) or _wide(line))
    if _is_listed(line, is_row and all(is_cell(cell, options) for cell in filled)):
        return replace(line, kind=Kind.LISTED, widths=frozenset())
    return replace(line, kind=Kind.ROW) if is_row else replace(line, widths=frozenset())


def _wide(line: TextLine) -> bool:
    """Whether a line has enough empty fields to be a row with remarks beside it."""
    return len(line.cells) - len(line.filled) >= SMALLEST - 1
