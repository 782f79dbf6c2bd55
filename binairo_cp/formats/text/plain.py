"""Readings of rows without signs: typed, in a frame, or in a table of bars."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from binairo_cp.formats.doubt import DoubtError
from binairo_cp.formats.entry import ReadOptions, Size, quoted
from binairo_cp.formats.fields import BAR, split
from binairo_cp.formats.measures import SMALLEST
from binairo_cp.formats.run_lengths import cut
from binairo_cp.formats.symbols import BLANKS, SURE_SIGNS, Cells, is_cell, mark, own_marks
from binairo_cp.formats.text import tokens
from binairo_cp.formats.text.blocks import Block
from binairo_cp.formats.text.drafts import GridDraft, size_doubt
from binairo_cp.formats.text.headings import without_labels
from binairo_cp.formats.text.line_kinds import Kind, TextLine
from binairo_cp.puzzle import PuzzleError

Reading = Callable[[], list[GridDraft]]
"""One way to read a block. It gives the block's grids, or raises PuzzleError."""


def typed_readings(block: Block, size: Size | None, options: ReadOptions) -> Iterator[Reading]:
    """For rows whose cells are run together or set apart by spaces."""
    rows = block.rows
    yield partial(_typed, rows, size, options)
    # Dashes that were taken for blank rows may be rules above and below the grid.
    is_dashes = [not row.text.strip(" -_*") for row in rows]
    spare = len(rows) - (size[0] if size else block.width)
    for above in range(spare + 1) if 0 < spare <= 2 else ():
        below = len(rows) - spare + above
        if all(is_dashes[:above] + is_dashes[below:]) and (size or spare == 2):
            yield partial(_typed, rows[above:below], size, options)


def _typed(lines: Sequence[TextLine], size: Size | None, options: ReadOptions) -> list[GridDraft]:
    numbers = [line.number for line in lines]
    rows: list[Cells] = [line.cells for line in lines]
    if all(line.is_simple and len(line.text) == len(lines[0].text) for line in lines):
        return _side_by_side(rows, numbers, size, options)
    _check_sound(lines, options)
    if " " in own_marks(options):
        width = max(size[1] if size else 0, *map(len, rows))  # editors drop the last spaces
        return [GridDraft([[*row, *[""] * (width - len(row))] for row in rows], numbers)]
    rows = without_labels(rows, numbers)
    groups = [tokens.side_by_side_parts(line.text) for line in lines]
    lengths = {len(tokens.typed_cells(group, options)[0]) for each in groups for group in each}
    if len(groups[0]) == 1 or lengths == {len(rows[0])}:
        _check_evenly_spaced(lines, rows)
        return _side_by_side(rows, numbers, size, options)
    if lengths == {len(rows)} and len(rows[0]) > len(rows):
        return _cut_up(rows, numbers, len(rows))
    if size and lengths == {size[1]}:
        return _cut_up(rows, numbers, size[1])
    return [GridDraft(rows, numbers, needs_size=True)]


def _side_by_side(
    rows: list[Cells], numbers: list[int], size: Size | None, options: ReadOptions
) -> list[GridDraft]:
    """Grids with nothing between them stand side by side only if a flag says so."""
    if size and size == options.size and len(rows) == size[0] and len(rows[0]) % size[1] == 0:
        return _cut_up(rows, numbers, size[1])
    return [GridDraft(rows, numbers)]


def _cut_up(rows: list[Cells], numbers: list[int], width: int) -> list[GridDraft]:
    if len(set(map(len, rows))) > 1:
        return [GridDraft(rows, numbers)]  # which is refused as ragged
    grids = zip(*(cut(list(row), width) for row in rows), strict=True)
    return [GridDraft(grid, numbers) for grid in grids]


def _check_sound(lines: Sequence[TextLine], options: ReadOptions) -> None:
    """Refuse a list of clues, and words beside a row."""
    if all(tokens.CLUE_TRIPLE.fullmatch(line.text) for line in lines):
        numbers = {cell for line in lines for cell in line.cells}
        if len(numbers) > len("012"):
            raise DoubtError("these lines of three numbers may list clues, which is not read")
    for line in (line for line in lines if line.is_damaged):
        words = [word for word in line.text.split() if re.search(r"[^\W\d_]{3}|[<>]", word)]
        if words and not tokens.are_marks(words[0], options) and len(line.text.split()) > 1:
            cause = f"{quoted(words[0])} stands beside this row; put a # before a remark"
            raise PuzzleError(cause, line.number)


def _check_evenly_spaced(lines: Sequence[TextLine], rows: Sequence[Cells]) -> None:
    """Refuse rows that write no blank and are unevenly spaced, as when spaces are the blanks."""
    marks = {mark(cell) for row in rows for cell in row}
    if len(marks) > 2 or not marks.isdisjoint(BLANKS) or len(rows[0]) != len(lines[0].cells):
        return
    outlines = {re.sub(r"\S", "0", line.text.rstrip()) for line in lines[1:]}
    outlines_within = {re.sub(r"\S", "0", line.text.strip()) for line in lines}
    has_blank_tail = all(line.text.endswith("  ") for line in lines)
    is_small = len(rows) < SMALLEST and lines[0].text != lines[0].text.strip()
    if len(outlines) > 1 or len(outlines_within) > 1 or has_blank_tail or is_small:
        cause = "the cells are unevenly spaced, as if spaces were blanks"
        raise DoubtError(cause, {"blank": " "})


def are_bars_separators(block: Block, options: ReadOptions) -> bool:
    """Whether bars part the cells as commas would, with no frame and no signs."""
    has_signs = any(map(_has_drawn_sign, block.lines))
    borders = [line for line in block.lines if line.kind is Kind.BORDER]
    is_framed = all(_starts_at_a_bar(border, block.rows[0]) for border in borders)
    has_x = any("x" in line.text.lower() for line in block.lines)
    is_drawn = has_signs or (len(borders) > 1 and (is_framed or has_x))
    return not is_drawn and not _is_table_of_bars(block, options)


def _starts_at_a_bar(border: TextLine, row: TextLine) -> bool:
    return row.text.find(BAR) == len(border.text) - len(border.text.lstrip())


def _has_drawn_sign(line: TextLine) -> bool:
    """A sign that fills the whole room between two bars of a row is a stray mark in a cell."""
    pieces = line.text.split(BAR)
    if line.kind is Kind.ROW:
        pieces = [piece for piece in pieces if len(piece) > 1]
    return any(sign in piece for piece in pieces for sign in SURE_SIGNS)


def _is_table_of_bars(block: Block, options: ReadOptions) -> bool:
    """Whether bars frame the rows or group their cells, rather than part them as commas do."""
    if all(tokens.has_outer_bars(row.text) for row in block.rows):
        # Where the blanks are written, an empty field at a row's end is padding, as in CSV.
        writes_blanks = any(mark(cell) in BLANKS for row in block.rows for cell in row.filled)
        is_padded = block.rows[-1].text.rstrip().endswith(BAR * 2)
        return not (writes_blanks and is_padded)
    if all(row.text.count(BAR) <= 2 for row in block.rows):
        return True
    fields = [field for row in block.rows for field in row.filled[1:]]
    return 2 * sum(not is_cell(field, options) for field in fields) > len(fields)


def barred_readings(block: Block, options: ReadOptions) -> Iterator[Reading]:
    lines = _without_empty_header(block)
    numbers = [line.number for line in lines]
    is_closed = [tokens.has_outer_bars(line.text) for line in lines]
    if any(is_closed) and not all(is_closed):
        cause = "ragged rows: this one does not start and end with a bar, as others do"
        raise PuzzleError(cause, numbers[is_closed.index(False)])
    if all(is_closed) and all(line.text.count(BAR) == 2 for line in lines):
        yield from _framed_readings(lines, options)
        return
    yield lambda: [GridDraft(without_labels([e.cells for e in lines], numbers), numbers)]
    # The outer bars may as well part a blank column from the rest, if nothing else is drawn.
    fields = [split(line.text, BAR) for line in lines]
    is_bare = all(line.kind is not Kind.BORDER for line in block.lines)
    is_mirrored = all(line.text[0] == line.text[-1] == " " for line in lines)
    is_tight = not any(" " in line.text for line in lines) and len(fields[0]) == len(lines)
    if is_bare and tokens.has_outer_bars(lines[0].text) and (is_mirrored or is_tight):
        yield lambda: [GridDraft(fields, numbers)]


def _without_empty_header(block: Block) -> list[TextLine]:
    """Markdown needs a header, which people leave empty."""
    rows, kinds = block.rows, [line.kind for line in block.lines]
    has_header = kinds[1:2] == [Kind.BORDER] and kinds.count(Kind.BORDER) == 1
    is_spare = len(rows) % 2 == 1 and len(rows) != len(rows[0].cells)
    return rows[1:] if has_header and is_spare and not rows[0].filled else rows


def _framed_readings(lines: Sequence[TextLine], options: ReadOptions) -> Iterator[Reading]:
    """Within one frame, spaces are padding where blanks are written, and else may be blanks."""
    numbers = [line.number for line in lines]
    texts = [line.text.strip()[1:-1] for line in lines]
    marks = {mark(cell) for line in lines for cell in line.cells}
    if len(marks) > 2 or not marks.isdisjoint(BLANKS - {""}):
        yield lambda: [GridDraft([line.cells for line in lines], numbers)]
        return
    for way in (slice(None), slice(0, None, 2), slice(1, None, 2), slice(1, -1)):
        if all("".join(text[way].split()) == "".join(text.split()) for text in texts):
            yield partial(_by_columns, texts, way, numbers)


def _by_columns(texts: Sequence[str], way: slice, numbers: list[int]) -> list[GridDraft]:
    """The characters of ``way`` are the cells, and all the others are spaces."""
    for text, number in zip(texts, numbers, strict=True):
        if len(text) != len(texts[0]):
            raise PuzzleError("ragged rows: this one's frame is not in line with the first", number)
    rows = [[cell.strip() for cell in text[way]] for text in texts]
    if way.step and len(rows[0]) < SMALLEST:
        raise size_doubt("the cells in the frame are in doubt", (len(rows), len(texts[0])))
    return [GridDraft(rows, numbers)]
