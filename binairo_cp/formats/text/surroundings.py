"""What stands above and below a grid and belongs to it: a title, a size, notes and signs."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from binairo_cp.formats import places
from binairo_cp.formats.entry import ReadOptions, Size
from binairo_cp.formats.foreign import KEYS, SIGN_KEYS, VARIANT
from binairo_cp.formats.measures import SIZE_IN_WORDS, parse_size
from binairo_cp.formats.notes import key_of, size_noted
from binairo_cp.formats.stated_rules import TANGO, names_rule
from binairo_cp.formats.symbols import BLANKS, SIGNS
from binairo_cp.formats.text.line_kinds import (
    END,
    MAIL_QUOTE,
    SHEET,
    Kind,
    Lines,
    TextLine,
    is_numbered_title,
)
from binairo_cp.formats.text.scraps import lost_rows
from binairo_cp.puzzle import MAX_SIDE, MIN_SIDE, PuzzleError

_FURTHEST = 6
"""The most gaps, borders and fences between a grid and the notes or signs below it."""
_MOST_HEADS = 3  # above a list of signs: a title, a remark and a count
_ABOVE_A_LIST = (Kind.WORDS, Kind.COMMENT, Kind.NUMBER)
_MOST_SIGNS = 2 * MAX_SIDE * MAX_SIDE
_FENCE = re.compile(r"\s*(?:```|~~~|sep=)")
_NO_CLUES = BLANKS | {"0", *SIGNS}


@dataclass(slots=True)
class Surroundings:
    """``title`` is the last line of words above the grid, and ``caption`` that or a comment.

    ``numeral`` is a line with a size or a number. A bare number is the grid's side, unless it is
    the next after ``last_number``, that of the puzzle before. ``touching`` counts the lines of
    words right above the grid, and is one more if they also touch the grid before. ``last`` is the
    line right above it.
    """

    last_number: int = 0
    touching: int = 0
    notes: dict[str, str] = field(default_factory=dict)
    note_lines: list[TextLine] = field(default_factory=list)
    title: TextLine | None = None
    caption: TextLine | None = None
    numeral: TextLine | None = None
    heading: TextLine | None = None
    last: TextLine = field(default_factory=lambda: END)

    def add(self, line: TextLine) -> None:
        """Take in the next line above the grid."""
        self.last = line
        self.touching = self.touching + 1 if line.kind is Kind.WORDS else 0
        if line.note or line.kind is Kind.LISTED or VARIANT.fullmatch(line.text.strip()):
            self.add_note(line)
        elif line.kind is Kind.HEADING:
            self.heading = line
        elif line.kind is Kind.NUMBER:
            self.numeral = line
        elif line.kind is Kind.WORDS:
            self.notes = self._title_as_note() | self.notes
            self.title = self.caption = line
            self.heading = None
        elif line.kind is Kind.COMMENT and not _FENCE.match(line.text):
            self.caption = line

    def add_note(self, line: TextLine) -> None:
        key, value = line.note or ("variant", line.text.strip())
        if line.kind is Kind.LISTED:
            key, value = "signs", f"{self.notes.get('signs', '')}\n{line.text}"
        self.notes[key] = value
        self.note_lines = [*self.note_lines[-len(KEYS) * 2 :], line]

    def _title_as_note(self) -> dict[str, str]:
        """A title that names nothing after all is kept, if it has a key and a value."""
        if self.title is None:
            return {}
        pair = self.title.filled if self.title.separator else self.title.text.split(": ")
        if len(pair) != 2 or key_of(pair[0]) or pair[0].lower() in KEYS:
            return {}
        return {pair[0].strip(" :"): pair[1].strip()}

    @property
    def number(self) -> int:
        """The bare number above the grid, or 0."""
        text = self.numeral.text.strip(" .)") if self.numeral else ""
        return int(text) if text.isdecimal() else 0

    def size(self, allows_odd: bool) -> Size | None:
        """The size that a note, a line of its own or the title states."""
        if "size" in self.notes:
            return size_noted(self.notes["size"])
        if self.numeral and not self.number:
            return parse_size(self.numeral.text.strip())
        if self._number_is_side(allows_odd):
            return self.number, self.number
        sizes = SIZE_IN_WORDS.findall(self.title.text) if self.title else []
        return parse_size(sizes[0]) if len(set(sizes)) == 1 else None

    def _number_is_side(self, allows_odd: bool) -> bool:
        if not self.numeral or not self.numeral.text.strip().isdecimal():
            return False
        if self.numeral.separator == SHEET or 0 < self.last_number == self.number - 1:
            return False
        return MIN_SIDE < self.number <= MAX_SIDE and (allows_odd or self.number % 2 == 0)

    def name(self) -> str:
        """The title, unless it only says what follows, as ``Grid:`` does."""
        title = self.title
        if title is None or key_of(" ".join(title.filled)):
            return ""
        if title.separator == SHEET or not all(title.fields) or '"' in title.text:
            return " ".join(title.filled)
        return MAIL_QUOTE.sub("", str(title.raw)).strip()

    def words_above(self, size: Size | None) -> str:
        """What pairs a key with its puzzle: a name, a title, a comment or a number."""
        if "name" in self.notes:
            return self.notes["name"]
        is_numbered = self.title and re.search("[0-9]", self.title.text)
        if line := self.title if is_numbered else self.caption:
            return " ".join(line.filled).strip("#%/ ")
        return str(self.number) if self.number and size != (self.number, self.number) else ""

    def all_notes(self) -> dict[str, str]:
        return self._title_as_note() | self.notes if "name" in self.notes else self.notes

    def names_tango(self) -> bool:
        texts = [line.text for line in (self.title, self.caption) if line]
        return any(map(TANGO.search, [*texts, self.notes.get("name", "")]))

    def are_our_notes(self) -> bool:
        """Whether the notes are as ``convert`` writes them: first the name, and then the size."""
        lines = [line for line in self.note_lines if line.note and line.note[0] != "named"]
        starts = [("".join(line.filled[:1]), *line.filled[1:2]) for line in lines[:2]]
        size = self.notes.get("size", "")
        if lines and lines[0].separator == SHEET:
            return [start[0] for start in starts] == ["name", "size"] and "x" in size
        texts = [line.text.rstrip() for line in lines[:2]]
        return texts[1:] == [f"# size: {size}"] and texts[0].startswith("# name: ") and "x" in size

    def check_nothing_is_left(self) -> None:
        """Refuse what must have a grid, once it is clear that none follows."""
        for line in self.note_lines:
            key = line.note[0] if line.note else "signs"
            if key in ("signs", "solution", "rules", *SIGN_KEYS) or names_rule(key):
                raise PuzzleError("this rule, sign or solution has no grid beside it", line.number)
        if self.numeral and self.numeral.separator != SHEET and not self.title:
            cause = f"{self.numeral.text.strip()!r} has no grid below it"
            raise PuzzleError(cause, self.numeral.number)


def take_below(lines: Lines, around: Surroundings, options: ReadOptions) -> list[TextLine]:
    """Take the notes and the lists of signs below a grid, and add them to those above it."""
    taken, has_list_above = list[TextLine](), "signs" in around.notes
    while True:
        start = next_text(lines, 0)
        if lines[start].note and _is_for_grid_above(lines, start, around):
            around.add_note(lines[start])
            taken += lines.take(start + 1)
        elif signs := _list_at(lines, start, any(e.kind is Kind.LISTED for e in taken), options):
            items, count = signs
            unsure = ["(a list above the grid, and another below)"] if has_list_above else []
            around.notes["signs"] = "\n".join([around.notes.get("signs", ""), *unsure, *items])
            taken += lines.take(start + count)
        else:
            return taken


def next_text(lines: Lines, start: int) -> int:
    """The index of the next line that is no gap, border or fence."""
    for at in range(start, start + _FURTHEST):
        line = lines[at]
        is_empty = line.kind is Kind.GAP or (line.is_delimited and not line.filled)
        is_rule = line.kind is Kind.BORDER or (
            line.kind is Kind.COMMENT and _FENCE.match(line.text)
        )
        if line is END or not (is_empty or is_rule):
            return at
    return start + _FURTHEST


def _is_for_grid_above(lines: Lines, at: int, around: Surroundings) -> bool:
    """Whether a note is nearer to the grid above it than to any below."""
    key, _ = lines[at].note or ("", "")
    if key in ("name", "size", *around.notes):
        return False
    end = next((n for n in range(at, at + len(KEYS)) if not lines[n].note), at)
    if lines[next_text(lines, end)] is END:
        return True
    is_parted_from_next = next_text(lines, end) > end
    touches = all(lines[n].kind is Kind.BORDER for n in range(at))
    if key == "solution":
        return touches or is_parted_from_next
    return touches and is_parted_from_next


def _list_at(
    lines: Lines, start: int, is_begun: bool, options: ReadOptions
) -> tuple[list[str], int] | None:
    """The signs of a list that starts here, perhaps under a title or a count, and its lines.

    A damaged line of the list is taken too, so that the puzzle is refused. ``is_begun`` says that
    some signs were listed above, so that this may be their rest.
    """
    first, heads = start, list[TextLine]()
    while lines[first].kind in _ABOVE_A_LIST and len(heads) < _MOST_HEADS:
        if _starts_list(lines, first, heads, is_begun):
            break
        if is_numbered_title(lines[first]) or lost_rows(lines, options, first):
            return None  # any list below is that of another puzzle
        heads.append(lines[first])
        first = next_text(lines, first + 1)
    if not _starts_list(lines, first, heads, is_begun):
        return None
    titles = [head.text for head in heads if places.heads_signs(head.text)]
    kind = {True: "= ", False: "× ", None: ""}[places.kind_of(places.words_of(titles[-1:]))]
    items = [head.text for head in heads if _is_spoilt_sign(head)]
    at = first
    while at == first or (at < _MOST_SIGNS and _goes_on(lines, at)):
        has_kind = places.kind_of(places.words_of(lines[at].text)) is not None
        items.append(("" if has_kind else kind) + lines[at].text)
        at += 1
    return items, at - start


def _starts_list(lines: Lines, at: int, heads: list[TextLine], is_begun: bool) -> bool:
    """Under a title that announces signs, whatever is like one starts the list."""
    line = lines[at]
    if line.kind is Kind.LISTED or _is_table_of_signs(lines, at):
        return True
    if is_begun and line.kind is Kind.WORDS and (_is_spoilt_sign(line) or _is_cut_sign(line)):
        return True
    is_announced = any(places.heads_signs(e.text) and len(e.text.strip()) > 1 for e in heads)
    if line.kind is Kind.ROW and lines[at + 1].kind is Kind.LISTED:
        return True  # one row is no grid
    if line.kind is Kind.ROW and is_announced:
        is_table = _NO_CLUES.issuperset(line.cells)
        return is_table or places.item_of(line.text).is_pair or _is_spoilt_sign(line)
    if line.kind not in (Kind.WORDS, Kind.ROW) or not _is_spoilt_sign(line):
        return False
    is_drawn = line.kind is Kind.ROW and all(len(cell) <= 1 for cell in line.cells)
    return is_announced or ("=" in line.text and not is_drawn) or lines[at + 1].kind is Kind.LISTED


def _is_spoilt_sign(line: TextLine) -> bool:
    """Whether a line has two numbers or more, and a sign or nothing but short words."""
    item = places.item_of(line.text[:MAX_SIDE])
    has_sign = any(word in tuple(SIGNS) for word in item.words)
    is_terse = line.kind is Kind.WORDS and all(len(word) == 1 for word in item.words)
    is_row = line.kind is Kind.ROW and not BLANKS.isdisjoint(line.cells)
    is_size = line.kind is Kind.NUMBER or (SIZE_IN_WORDS.search(line.text) and not item.numbers[3:])
    return len(item.numbers) > 1 and (has_sign or is_terse) and not is_row and not is_size


def _is_cut_sign(line: TextLine) -> bool:
    return re.match(r"\s*[(\[][0-9]+(?:,|$)", line.text) is not None


def _goes_on(lines: Lines, at: int) -> bool:
    """Whether a line that touches a list is still of it, and not the start of the next puzzle."""
    line = lines[at]
    if line.kind in (Kind.LISTED, Kind.SIGNS):
        return True
    if line.kind is Kind.NUMBER:
        return lines[at + 1].kind is not Kind.ROW
    if line.kind not in (Kind.ROW, Kind.WORDS) or not line.filled:
        return False
    is_scrap = len(line.text.strip()) <= len("(10,") and not line.text.strip().isalpha()
    return is_scrap or line.kind is Kind.ROW or _is_spoilt_sign(line)


def _is_table_of_signs(lines: Lines, start: int) -> bool:
    """Whether rows have a mark for each border of a grid, of which a line has one fewer."""
    rows = list[TextLine]()
    while (line := lines[start + len(rows)]).kind is Kind.ROW and len(rows) <= MAX_SIDE:
        if line.separator or not _NO_CLUES.issuperset(line.cells):
            return False
        rows.append(line)
    widths = {len(row.cells) for row in rows}
    has_signs = any(cell in tuple(SIGNS) for row in rows for cell in row.cells)
    is_dotted = any(cell in BLANKS for row in rows for cell in row.cells)
    return (
        has_signs and is_dotted and widths in ({len(rows) - 1}, {len(rows) + 1}) and len(rows) > 2
    )
