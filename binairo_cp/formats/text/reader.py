"""Walks the lines of a text or a sheet once, and gives each puzzle or refusal."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from binairo_cp.formats import flat, pack
from binairo_cp.formats.doubt import DoubtError, advised
from binairo_cp.formats.entry import BadEntry, Entry, Found, Origin, ReadOptions, Size, storable
from binairo_cp.formats.fields import BAR
from binairo_cp.formats.limits import LONG_LINE
from binairo_cp.formats.notes import noted_entry
from binairo_cp.formats.run_lengths import SIDES
from binairo_cp.formats.symbols import CROSSES
from binairo_cp.formats.text import drawn, plain, puzzle_tables
from binairo_cp.formats.text.accepting import Acceptance
from binairo_cp.formats.text.blocks import MOST_ROWS, Block, block_at
from binairo_cp.formats.text.headings import is_label
from binairo_cp.formats.text.line_kinds import END, Kind, Lines, TextLine, classify
from binairo_cp.formats.text.neighbours import Passage, without_pieces
from binairo_cp.formats.text.padded import PaddedBlock, Setting
from binairo_cp.formats.text.scraps import lost_rows
from binairo_cp.formats.text.style import Style, style_at
from binairo_cp.formats.text.surroundings import Surroundings, next_text, take_below
from binairo_cp.formats.text.tokens import has_row_within
from binairo_cp.puzzle import Odd, PuzzleError

_SIGN_IN_BORDER = re.compile(rf"[xX{CROSSES}]|[+.]-*=-*[+.]")


class TextReader:
    """Entries without a title have the name ``""``, and keys are still entries of their own."""

    def __init__(self, lines: Iterable[TextLine], origin: Origin, options: ReadOptions) -> None:
        self._lines, self._origin, self._options = Lines(lines), origin, options
        self._around = Surroundings()
        # The lines of this puzzle, to try flags on: its rows, its dividers, and as many around it.
        self._taken = deque[TextLine](maxlen=4 * MOST_ROWS)
        self._place = 0  # the line for an error that names none
        self._flat_until = 0  # up to this line, each row is a puzzle
        self._banner: TextLine | None = None
        self._style: Style | None = None  # of the rows that this step took
        self._parts: list[Sequence[TextLine]] = []

    def entries(self) -> Found:
        yield from without_pieces(self._passages())
        if self._lines[0] is not END:
            yield from puzzle_tables.read_table(
                self._lines, self._around, self._origin, self._options
            )
            self._around = Surroundings()

    def _passages(self) -> Iterator[Passage]:
        """The puzzles or the refusal of each block, up to the end or to a table."""
        while self._lines[0] is not END and not puzzle_tables.starts_table(self._lines):
            self._style, self._parts = None, [[]]
            found: Sequence[Entry | BadEntry]
            try:
                found = self._step()
            except PuzzleError as error:
                found = [self._refusal(error)]
            if found:
                yield self._passage(found)
                self._around = Surroundings(self._around.number, touching=1)
                self._taken.clear()

    def _passage(self, found: Sequence[Entry | BadEntry]) -> Passage:
        around, is_sized = self._around, self._size_if_sound() is not None
        has_list = "signs" in around.notes
        return Passage(found, self._parts, self._style, is_sized, has_list, around.title)

    def leftovers(self) -> Found:
        """The refusal of what must have a grid below it, once the lines have ended."""
        try:
            self._around.check_nothing_is_left()
        except PuzzleError as error:
            yield BadEntry("", f"{self._origin.place(error.row or 0)}: {error}")

    def _refusal(self, error: PuzzleError) -> BadEntry:
        below = [self._lines[0]] if self._lines[0].kind is Kind.WORDS else []  # may refuse it too
        cause = advised(error, partial(self._try, [*self._taken, *below]), self._options)
        name = self._around.notes.get("name") or self._around.name()
        return BadEntry(storable(name), f"{self._origin.place(error.row or self._place)}: {cause}")

    def _try(self, lines: Sequence[TextLine], options: ReadOptions) -> None:
        """Read some lines under other options. Raises PuzzleError unless they are puzzles."""
        again = (classify(line.number, line.raw, options) for line in lines)
        reader, count = TextReader(again, self._origin, options), 0
        reader._around.last_number = self._around.last_number
        while reader._lines[0] is not END:
            if found := reader._step():
                reader._around, count = Surroundings(), count + len(found)
        if not count:
            raise PuzzleError("no puzzle")

    def _take(self, count: int = 1) -> TextLine:
        taken = self._lines.take(count)
        self._taken += taken
        return taken[0]

    def _step(self) -> list[Entry]:
        """Take the next puzzles or, if none starts here, one line of what stands above them."""
        line = self._lines[0]
        self._place = line.number
        if line.kind is Kind.TOO_LONG:
            raise PuzzleError(LONG_LINE, self._take().number)
        is_flat = line.kind is Kind.ROW and line.number <= self._flat_until
        if is_flat or (line.kind is Kind.PUZZLE and not line.widths):
            return [self._one_line()]
        if line.is_delimited:
            drawn.respell_lattice(self._lines, self._options)
        if style := style_at(self._lines, self._size_if_sound()):
            return self._block(style)
        if line.kind is Kind.PUZZLE:
            return [self._one_line()]
        if rows := lost_rows(self._lines, self._options):
            self._take(len(rows))
            take_below(self._lines, self._around, self._options)
            self._parts = [[row for row in rows if row.kind in (Kind.WORDS, Kind.BORDER)]]
            raise DoubtError("these lines look like rows, but have other text among their cells")
        self._pass_over(self._take())
        return []

    def _pass_over(self, line: TextLine) -> None:
        if line.kind is Kind.SIGNS and (line.text != "X" or self._around.touching):
            raise DoubtError("this line of signs is not between two rows")
        if line.kind is Kind.BORDER and _SIGN_IN_BORDER.search(line.text):
            raise DoubtError("this border has signs, but is not between two rows")
        self._around.add(line)
        self._banner = line if line.merged else self._banner

    def _noted_options(self) -> ReadOptions:
        """The options, with odd sides allowed if a note above the grid allows them."""
        notes = self._around.notes
        said = f"{notes.get('odd', '')} {notes.get('rules', '')}".lower()
        odd = next((each for each in get_args(Odd) if each in said), None)
        return replace(self._options, odd=odd) if odd and not self._options.odd else self._options

    def _size(self) -> Size | None:
        if self._options.corner:
            return self._options.size
        return self._around.size(self._noted_options().odd is not None) or self._options.size

    def _size_if_sound(self) -> Size | None:
        """A size that cannot be read is refused later, with its grid."""
        try:
            return self._size()
        except PuzzleError:
            return None

    def _one_line(self) -> Entry:
        line = self._take()
        if line.number == self._flat_until and flat.is_long(self._lines[0].cells):
            self._flat_until = self._lines[0].number  # the block was cut short
        words = flat.words_in(line.filled)
        is_coded = any(flat.is_coded(word, self._options) for word in words)
        if not (is_coded and self._origin.is_pipe):  # there, an ID does not wait for its notes
            self._taken += take_below(self._lines, self._around, self._options)
        size = self._size()
        options = replace(self._options, size=size) if size else self._options
        grid: object = line.cells[1:] if _has_label(line) else line.cells
        notes = self._around.all_notes()
        if line.kind is Kind.PUZZLE or line.is_damaged:
            grid, beside = flat.parts(words, options)
            notes = notes | beside
        elif isinstance(grid, list) and all(len(cell) == 1 for cell in grid):
            grid = "".join(grid)
        if name := self._around.name():
            notes = {"name": name} | notes
        caption = None if is_coded else notes.get("name") or self._around.words_above(size)
        context = pack.Context((), self._around.names_tango() or self._origin.is_tango, caption)
        try:
            return noted_entry(grid, notes, self._origin.place(line.number), options, context)
        except PuzzleError as error:
            error.row = line.number
            raise

    def _block(self, style: Style) -> list[Entry]:
        options, size = self._noted_options(), self._size_if_sound()
        block = block_at(self._lines, style, size, options)
        self._style, self._parts = style, [*block.parts()]
        try:
            is_flat = self._is_flat(block, size)
        except PuzzleError:
            self._take(len(block.lines))
            raise
        if is_flat:
            self._flat_until, self._style = block.rows[-1].number, None
            self._lines[0] = block.rows[0]
            return [self._one_line()]
        if style.is_delimited or (
            style.separator == BAR and plain.are_bars_separators(block, options)
        ):
            return self._padded(block, options)
        self._take(len(block.lines))
        if block.is_cut:
            while self._lines[0].kind is Kind.ROW:
                self._lines.take()
            raise PuzzleError(f"there are hundreds of rows, but {SIDES}")
        acceptance = self._acceptance(block, options)
        return acceptance.entries(acceptance.readings())

    def _is_flat(self, block: Block, size: Size | None) -> bool:
        rows = [row.cells[1:] if _has_label(row) else row.cells for row in block.rows]
        has_empty_cell = any("" in row or not row for row in rows)
        if self._around.heading or (block.style.separator and has_empty_cell):
            return False
        if block.style.labels and not _has_label(block.rows[0]):
            return False
        has_signs = any(
            len(row.cells) not in row.widths for row in block.rows if not row.is_damaged
        )
        if has_signs or block.style.separator == BAR or Kind.SIGNS in {e.kind for e in block.lines}:
            return False
        if len(rows) == 1 and len(rows[0]) < flat.SHORTEST and not size:
            is_alone = self._lines[1] is END and not self._taken and not block.style.separator
            return is_alone and self._options.format != "grid"
        return flat.are_flat(rows, self._options, size)

    def _padded(self, block: Block, options: ReadOptions) -> list[Entry]:
        after = self._lines[len(block.lines)]
        is_last = self._lines[next_text(self._lines, len(block.lines))] is END
        around, count = self._around, len(block.lines)
        may_end_here = is_last or after.is_delimited or after.kind is Kind.COMMENT
        ends_in_padding = may_end_here and block.style.is_delimited  # only sheets are padded
        try:
            setting = Setting(
                self._size(), around.heading, around.title, ends_in_padding, self._banner
            )
            padded = PaddedBlock(block, setting, options)
            drafts = [] if padded.is_padding() else padded.drafts()
            if drafts and block.is_cut:  # the rest is read with the rows that follow
                last = drafts[-1].numbers[-1]
                count = 1 + sum(line.number <= last for line in block.lines)
        finally:
            self._take(count)
        if not drafts:
            self._around.touching = 0
            return []
        self._place = drafts[0].numbers[0]
        return self._acceptance(block, options).entries(iter([lambda: drafts]))

    def _acceptance(self, block: Block, options: ReadOptions) -> Acceptance:
        """Take what belongs to a block from within it and below it."""
        is_closed = block.style.separator == BAR and self._lines[0].kind is Kind.BORDER
        is_spaced = sum(line.kind is Kind.GAP for line in block.lines) >= len(block.rows) - 1
        below = self._lines[
            1 if is_closed or (is_spaced and self._lines[0].kind is Kind.GAP) else 0
        ]
        for line in block.lines:
            if line.note:
                self._around.add_note(line)
        taken = take_below(self._lines, self._around, options)
        self._taken += taken
        if taken and taken[-1].kind is not Kind.LISTED and not taken[-1].note:
            self._parts.append(taken[-1:])  # a spoilt sign may as well be the next grid's row
        company = None
        title = self._around.title
        if self._around.touching > 1 or (is_spaced and title and has_row_within(title.text)):
            company = "lines of text touch it above"
        elif block.may_be_blank_row(self._around.last):
            company = "a line of its blanks touches it above"
        elif not taken and _is_loose_text(below, block):
            company = "a line of text touches it below"
        return Acceptance(block, self._around, self._size(), company, self._origin, options)


def _has_label(row: TextLine) -> bool:
    """Whether a flat grid has a number before it."""
    return not isinstance(row.cells, str) and flat.is_long(row.cells[1:]) and is_label(row.cells[0])


def _is_loose_text(line: TextLine, block: Block) -> bool:
    """Whether the line below a block could be what is left of another row."""
    is_text = line.kind in (Kind.WORDS, Kind.NUMBER, Kind.PUZZLE, Kind.SIGNS, Kind.HEADING)
    return is_text or block.may_be_blank_row(line)
