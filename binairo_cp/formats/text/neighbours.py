"""Refuses a grid that may be a piece of a larger one, as the lines next to it show.

Damage can cut a grid so that one piece is sound by itself: the first six rows of a 10x6 are a 6x6.
Only the other piece, which is refused or too low for a puzzle, shows it for what it is.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from binairo_cp.formats.entry import BadEntry, Entry, Found
from binairo_cp.formats.measures import SMALLEST
from binairo_cp.formats.text.line_kinds import SHEET, TextLine, is_numbered_title
from binairo_cp.formats.text.style import Style


@dataclass(frozen=True, slots=True)
class Passage:
    """The puzzles of one block or line, or else one refusal.

    ``parts`` are its rows, between the lines that could part two grids, and ``style`` is theirs.
    ``is_sized`` says that its size is stated, and ``has_list`` that signs are listed. ``title``
    is the line of words above it.
    """

    found: Sequence[Entry | BadEntry]
    parts: Sequence[Sequence[TextLine]]
    style: Style | None
    is_sized: bool
    has_list: bool
    title: TextLine | None

    @property
    def is_refusal(self) -> bool:
        return isinstance(self.found[0], BadEntry)

    @property
    def open_size(self) -> tuple[int, int] | None:
        """The size of a grid that nothing but its own rows gave."""
        first = self.found[0]
        if self.is_sized or self.style is None or isinstance(first, BadEntry):
            return None
        return first.puzzle.height, first.puzzle.width


def without_pieces(passages: Iterable[Passage]) -> Found:
    """The entries of each passage. Those that may be a piece wait until the next has been read."""
    before: Passage | None = None
    waiting: Sequence[Entry | BadEntry] = []
    for passage in passages:
        found = passage.found
        if before and not _are_titled_apart(before, passage):
            if before.has_list and passage.is_refusal and len(passage.parts[0]) < SMALLEST:
                waiting = list(map(_with_a_cut_list, waiting))
            elif _is_rest(passage, passage.parts[0], before):
                waiting = [_as_a_piece(entry, "after") for entry in waiting]
            if _is_rest(before, before.parts[-1], passage):
                found = [_as_a_piece(entry, "before") for entry in found]
        yield from waiting
        before, waiting = passage, found if passage.open_size or passage.has_list else []
        yield from [] if waiting else found
    yield from waiting


def _are_titled_apart(before: Passage, after: Passage) -> bool:
    """Whether a title such as ``Puzzle 2`` parts two passages, and is not in the place of a row."""
    if after.title is None or not is_numbered_title(after.title):
        return False
    return all(row.number + 1 != after.title.number for row in before.parts[-1] if row.filled)


def _is_rest(other: Passage, rows: Sequence[TextLine], grid: Passage) -> bool:
    """Whether the nearest ``rows`` of another passage may belong to a grid."""
    if not grid.open_size or not grid.style:
        return False
    height, width = grid.open_size
    if not other.is_refusal:
        return other.open_size is not None and _are_halves(grid.open_size, other.open_size)
    if grid.style.separator == SHEET:
        return True  # its rows show no width, and its empty ones never end
    if height != width or len(grid.parts) > 1 or len(rows) < SMALLEST:
        return True
    alike = [row for row in rows if row.separator == grid.style.separator]
    fitting = [row for row in alike if grid.style.fits(row)]
    sound = sum(not row.is_damaged for row in fitting)
    is_square = abs(sound - width) <= 1  # but for a row that is lost, spoilt or doubled
    return (bool(fitting) and not is_square) or 0 < len(alike) < SMALLEST


def _are_halves(one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether two grids are one square together, or one is a strip that nobody publishes."""
    (low, width), (high, other_width) = sorted([one, other])
    return width == other_width and (low + high <= width or low <= SMALLEST < width)


def _with_a_cut_list(entry: Entry | BadEntry) -> BadEntry:
    if isinstance(entry, BadEntry):
        return entry
    cause = "its list of signs may go on in the lines after it, which are refused"
    return BadEntry(entry.name, f"{entry.place}: {cause}")


def _as_a_piece(entry: Entry | BadEntry, side: str) -> BadEntry:
    if isinstance(entry, BadEntry):
        return entry
    size = f"{entry.puzzle.height}x{entry.puzzle.width}"
    cause = f"this {size} grid may be part of a larger one, with the lines {side} it"
    return BadEntry(entry.name, f"{entry.place}: {cause}; say what is meant with `size={size}`")
