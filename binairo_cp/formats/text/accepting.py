"""Accepts a block if exactly one of its readings is legal, and makes the entries of that one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from binairo_cp.formats import pack
from binairo_cp.formats.doubt import DoubtError, the_one
from binairo_cp.formats.entry import Entry, Origin, ReadOptions, Size, quoted
from binairo_cp.formats.fields import BAR
from binairo_cp.formats.measures import SMALLEST, check_size
from binairo_cp.formats.notes import key_of, noted_entry
from binairo_cp.formats.stated_rules import TANGO
from binairo_cp.formats.symbols import SURE_SIGNS
from binairo_cp.formats.text import drawn, plain
from binairo_cp.formats.text.blocks import Block, can_stand
from binairo_cp.formats.text.drafts import GridDraft, check_not_squares, size_doubt
from binairo_cp.formats.text.headings import heading_span
from binairo_cp.formats.text.line_kinds import Kind
from binairo_cp.formats.text.surroundings import Surroundings
from binairo_cp.puzzle import PuzzleError

_OUR_ROW = re.compile(r"[01.]+|[01.](?: [ =x] [01.])+")
_OF_ONE_GRID = ("name", "named", "solution", "progress", "signs", "same", "different")


def entry_of_draft(
    draft: GridDraft, around: Surroundings, size: Size | None, origin: Origin, options: ReadOptions
) -> Entry:
    """A grid with its surroundings. The ``row`` of its PuzzleError is the number of a line."""
    notes = around.all_notes() | dict(draft.notes)
    name, caption, is_tango = around.name(), around.words_above(size), around.names_tango()
    if draft.title is not None:
        notes = {key: value for key, value in notes.items() if key not in _OF_ONE_GRID}
        name, caption = "" if key_of(draft.title) else draft.title, draft.title
        is_tango = bool(TANGO.search(caption))
    if name:
        notes = {"name": name} | notes
    if draft.is_ours:  # until a rule could be off by default, we left it unsaid where it was on
        notes = {"distinct": "true"} | notes
    if options.label_column:  # a bare grid, such as a key, need not have a label
        notes.setdefault(options.label_column, "")
    context = pack.Context(
        draft.signs, is_tango or origin.is_tango, None if draft.is_ours else caption
    )
    try:
        check_size(draft.rows, size, either_way=True)
        return noted_entry(draft.rows, notes, origin.place(draft.numbers[0]), options, context)
    except PuzzleError as error:
        error.row = draft.numbers[min(error.row or 1, len(draft.numbers)) - 1]
        raise


@dataclass(frozen=True, slots=True)
class _Grid:
    """Two readings that give the same entries are one."""

    entry: Entry
    draft: GridDraft = field(compare=False)


@dataclass(frozen=True, slots=True)
class Acceptance:
    """``size`` is the stated one. ``company`` says why a rectangle here would not be alone."""

    block: Block
    around: Surroundings
    size: Size | None
    company: str | None
    origin: Origin
    options: ReadOptions

    def entries(self, readings: Iterator[plain.Reading]) -> list[Entry]:
        """The grids of the one legal reading. Raises PuzzleError if there is not just one."""
        self._check_no_words_within()
        grids = the_one((partial(self._grids, reading) for reading in readings), _doubt)
        for grid in grids:
            self._check_shape(grid, len(grids))
        return [grid.entry for grid in grids]

    def readings(self) -> Iterator[plain.Reading]:
        """Every reading of a block whose cells are typed or drawn."""
        for signs in drawn.sign_sets(self.block, self.options):
            if signs:
                yield from drawn.drawn_readings(self.block, signs)
            elif drawn.has_empty_lines_for_signs(self.block):
                yield from drawn.drawn_readings(self.block, SURE_SIGNS)
            elif self.block.style.separator == BAR:
                yield from plain.barred_readings(self.block, self.options)
            else:
                yield from plain.typed_readings(self.block, self.size, self.options)

    def _check_no_words_within(self) -> None:
        for line in self.block.lines:
            if line.kind is Kind.BORDER and line.is_damaged:
                raise PuzzleError("this border has stray text in it or beside it", line.number)
            if line.kind in (Kind.WORDS, Kind.NUMBER):
                cause = f"stray text {quoted(' '.join(line.filled))} stands between rows of a grid"
                parts = [(rows, self.block.width) for rows in self.block.breaks]
                raise size_doubt(cause, *parts, row=line.number)

    def _grids(self, reading: plain.Reading) -> list[_Grid]:
        drafts = self._titled(reading())
        if self.around.are_our_notes():
            is_ours = all(_OUR_ROW.fullmatch(row.text.rstrip()) for row in self.block.rows)
            drafts = [replace(draft, is_ours=is_ours) for draft in drafts]
        return [
            _Grid(entry_of_draft(draft, self.around, self.size, self.origin, self.options), draft)
            for draft in drafts
        ]

    def _titled(self, drafts: list[GridDraft]) -> list[GridDraft]:
        """Typed grids that stand side by side have a title each, if the line above has."""
        if len(drafts) == 1 or drafts[-1].title is not None:
            return drafts
        titles = re.split(r"\s{2,}", self.around.title.text.strip()) if self.around.title else []
        if len(titles) != len(drafts):
            return [drafts[0], *(replace(draft, title="") for draft in drafts[1:])]
        return [replace(draft, title=title) for draft, title in zip(drafts, titles, strict=True)]

    def _check_shape(self, grid: _Grid, count: int) -> None:
        """A rectangle must be stated, framed or alone. No grid spans a break that could end it."""
        entry, draft = grid.entry, grid.draft
        height, width = found = entry.puzzle.height, entry.puzzle.width
        self._check_heading(width, count)
        if self.size:
            return
        if cut := self._doubtful_break(height, width, count):
            cause = f"this line, below row {cut}, may part two grids or lie within one"
            raise size_doubt(cause, found, (cut, width), row=self.block.rows[cut - 1].number + 1)
        if height == width:
            return
        if draft.needs_size:
            raise size_doubt("this may be one grid, or several side by side", found)
        if min(found) < SMALLEST:
            raise size_doubt(f"this {height}x{width} grid may be a piece of a larger one", found)
        check_not_squares(entry.puzzle.grid)
        if self.company:
            cause = f"this {height}x{width} grid may be part of a larger one, as {self.company}"
            raise size_doubt(cause, found)

    def _check_heading(self, width: int, count: int) -> None:
        if heading := self.around.heading:
            span = heading_span(heading.fields) or heading.cells
            if len(span) != width * count:
                cause = f"the headings name {len(span)} columns, but the grid has {width}"
                raise PuzzleError(cause, heading.number)

    def _doubtful_break(self, height: int, width: int, count: int) -> int:
        """The rows above a break, unless the grid is a lone square of pieces that cannot stand."""
        block = self.block
        stands = partial(can_stand, width=width, options=self.options)
        is_lone_square = height == width and count == 1 and not block.is_crowded
        for above in block.breaks:
            may_lack_rows = any(map(block.may_be_blank_row, block.lines))
            if not is_lone_square or may_lack_rows or (stands(above) and stands(height - above)):
                return above
        return 0


def _doubt(readings: list[list[_Grid]]) -> DoubtError:
    puzzles = [grids[0].entry.puzzle for grids in readings]
    if len({len(puzzle.signs) for puzzle in puzzles}) > 1:
        return DoubtError("x could be a sign or a cell here", {"format": "signs"}, {"blank": "x"})
    sizes = list(dict.fromkeys((puzzle.height, puzzle.width) for puzzle in puzzles))
    if len(sizes) == 1:
        return DoubtError(
            "the places of the cells or signs are in doubt, as the columns are uneven"
        )
    names = " or ".join(f"{height}x{width}" for height, width in sizes)
    return size_doubt(f"the grid could be {names} (rows by columns)", *sizes)
