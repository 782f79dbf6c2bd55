"""Reads rows of CSV or of a sheet, in which an empty cell may be a blank or only padding."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from binairo_cp.formats.doubt import DoubtError
from binairo_cp.formats.entry import ReadOptions, Size
from binairo_cp.formats.measures import SMALLEST, is_usual_shape, misfit, range_name
from binairo_cp.formats.symbols import BLANKS, is_mark, mark
from binairo_cp.formats.text.area import Area
from binairo_cp.formats.text.blocks import MOST_ROWS, Block
from binairo_cp.formats.text.drafts import GridDraft
from binairo_cp.formats.text.line_kinds import SHEET, TextLine
from binairo_cp.formats.text.tiling import GridArea, Tiler, Tiling, hull
from binairo_cp.puzzle import MAX_SIDE, MIN_SIDE, PuzzleError

_MOST_OFFERS = 6  # each is tried before it is offered, and more would not be read


@dataclass(frozen=True, slots=True)
class Setting:
    """What stands around the rows: a stated ``size``, and the lines of a heading and a title.

    ``ends_in_padding`` says that the file ends below them, or goes on with a padded title.
    ``banner`` is the sheet's last line with merged cells.
    """

    size: Size | None
    heading: TextLine | None
    title: TextLine | None
    ends_in_padding: bool
    banner: TextLine | None


class PaddedBlock:
    """Finds the grids in a block: those that a flag names, solid ones, several, or a single one."""

    def __init__(self, block: Block, setting: Setting, options: ReadOptions) -> None:
        self._block, self._setting, self._options = block, setting, options
        self._area = Area(block.rows, block.style.separator == SHEET, setting.heading, options)

    def is_padding(self) -> bool:
        """Whether there is no grid here: nothing at all, or on a sheet, a few loose numbers."""
        area = self._area
        count = sum(map(len, area.filled))
        if area.is_sheet and not (area.headed or self._options.corner):
            is_few = count < SMALLEST or len(area.clues.columns) == 1
            return is_few and not self._has_row_of_clues()
        is_blank_grid = area.room.size in (self._setting.size, area.room.size[::-1])
        return not any(map(any, area.cells)) and not is_blank_grid

    def drafts(self) -> list[GridDraft]:
        """The grids. Raises PuzzleError unless there is just one way to place them."""
        area = self._area
        boxes = self._named_box() or self._solid_boxes() or self._boxes()
        area.check_even(boxes, self._setting.size is not None)
        if not self._block.is_cut:
            area.check_all_within(boxes, "this row has a cell that lies outside the grid")
        first_band = [box for box in boxes if box.rows == boxes[0].rows]
        self._check_titles_are_no_wider(first_band)
        titles = _titles_above(first_band, self._setting.title) if len(first_band) > 1 else {}
        return [
            GridDraft(
                [[area.cell(row, column) for column in box.columns] for row in box.rows],
                [area.lines[row].number for row in box.rows],
                title=titles.get(box, "" if box is not boxes[0] else None),
                notes=area.notes,
            )
            for box in boxes
        ]

    def _has_row_of_clues(self) -> bool:
        """Whether a row has only clues: several, or one that a merged title's grid could reach."""
        area = self._area
        for line, filled in zip(area.lines, area.filled, strict=True):
            is_bare = bool(filled) and all(is_mark(cell, self._options) for cell in line.filled)
            if is_bare and (len(filled) > 1 or self._is_below_banner(line.number, filled[0])):
                return True
        return False

    def _is_below_banner(self, row: int, column: int) -> bool:
        if (banner := self._setting.banner) is None:
            return False
        depth = row - banner.number
        widths = [len(columns) for columns in banner.merged if column in columns]
        return any(depth <= width or is_usual_shape(depth, width) for width in widths)

    def _title_columns(self, boxes: Tiling) -> dict[GridArea, range]:
        """The columns that a sheet's title claims for each box, where it has one to itself.

        It claims those that it is merged over, or one more on each side if it starts just there.
        """
        title = self._setting.title
        if title is None or not self._area.is_sheet:
            return {}
        claims = {}
        for box in boxes:
            start, stop = box.columns.start, box.columns.stop
            touches = self._area.lines[box.rows.start].number == title.number + 1
            if touches and start and any(title.fields[start - 1 : start]):
                claims[box] = range(start - 1, stop + 1)
        for columns in title.merged:
            below = [box for box in boxes if not set(box.columns).isdisjoint(columns)]
            claims |= {box: columns for box in below if len(below) == 1}
        return claims

    def _check_titles_are_no_wider(self, boxes: Tiling) -> None:
        """Without borders or written blanks, a wider title may show blank columns of its grid."""
        if self._setting.size or self._area.headed or self._solid_boxes():
            return
        for box, columns in self._title_columns(boxes).items():
            height, width = box.size
            if len(columns) > width + 1:  # one more column would make an odd side
                cause = f"the size is in doubt: the clues span {height}x{width} (rows by columns)"
                top = self._area.lines[box.rows.start].number
                wider = range_name(range(top, top + height), range(columns[0] + 1, columns[-1] + 2))
                tries = {"size": _size_name(box.size)}, {"size": wider}
                raise DoubtError(f"{cause}, but the title above them is wider", *tries, row=top)

    def _named_box(self) -> Tiling:
        """The cells that a flag such as ``--size B3:G8`` names."""
        area = self._area
        corner, size = self._options.corner, self._options.size
        if not corner or not size:
            return []
        top = next((at for at, line in enumerate(area.lines) if line.number >= corner[0]), 0)
        box = GridArea(range(top, top + size[0]), range(corner[1] - 1, corner[1] - 1 + size[1]))
        area.check_all_within([box], "a cell outside the stated ones is filled")
        if box.rows.stop > len(area.lines) or area.lines[top].number != corner[0]:
            raise misfit(size, area.clues.size)
        return [box]

    def _solid_boxes(self) -> Tiling:
        """Where the blanks are written, empty cells are all padding, and the grids are plain."""
        area = self._area
        cells = (area.cells[at][c] for at, columns in enumerate(area.filled) for c in columns)
        if sum(mark(cell) in BLANKS for cell in cells) < SMALLEST or self._block.is_cut:
            return []
        boxes = []
        for rows in _stretches([at for at, columns in enumerate(area.filled) if columns]):
            if any(area.filled[at] != area.filled[rows.start] for at in rows):
                return []
            boxes += [GridArea(rows, columns) for columns in _stretches(area.filled[rows.start])]
        sizes = {box.size for box in boxes}
        is_clear = len(boxes) == 1 or all(
            size in (size[::-1], self._setting.size) for size in sizes
        )
        return boxes if is_clear else []

    def _boxes(self) -> Tiling:
        area = self._area
        several = self._several()
        single = [] if self._block.is_cut else self._single()
        if several:  # a very oblong grid is no rival for the squares that it is made of
            single = [box for box in single if is_usual_shape(*box.size)]
        ways = [[box] for box in single] + several
        is_plain = several or self._setting.size or all(map(self._is_alone, single))
        if len(ways) == 1 and is_plain:
            return ways[0]
        area.check_even([area.clues], self._setting.size is not None)
        area.check_no_words()
        raise self._doubt(single, several)

    def _is_alone(self, box: GridArea) -> bool:
        """A rectangle has all the rows and, if very oblong, no empty line that could part it."""
        area = self._area
        if box.size[0] == box.size[1] or (area.headed and area.labelled):
            return True
        return box.rows == area.room.rows and (is_usual_shape(*box.size) or area.is_gapless())

    def _several(self) -> list[Tiling]:
        area = self._area
        size = self._setting.size
        if area.headed or area.labelled or area.is_gapless() or area.clues.size[1] > MOST_ROWS:
            return []
        sides = range(SMALLEST, min(*area.room.size, MAX_SIDE) + 1, 1 if self._options.odd else 2)
        sizes = [size] if size else [(side, side) for side in sides]
        # A CSV file has no more rows and columns than it needs, so one may well be blank.
        slack = MAX_SIDE if size else 0 if area.is_sheet else 1
        tilings = Tiler(area.filled, area.room, sizes, slack).tilings(self._block.is_cut)
        if size and not self._block.is_cut and area.placed(size):
            return []
        return [tiling for tiling in tilings if len(tiling) > 1 or self._block.is_cut]

    def _single(self) -> list[GridArea]:
        """The places at which all the cells may be one grid."""
        area = self._area
        if size := self._setting.size:
            boxes = area.placed(size) or area.placed(size[::-1])
            return self._as_the_flag_says(boxes) if size == self._options.size else boxes
        if area.is_sheet:
            return self._single_on_sheet()
        room, least = area.room, area.least()
        is_whole = area.headed or len(room.columns) >= max(map(len, area.cells)) - 1
        if is_whole and room.size == room.size[::-1] and max(*least, SMALLEST) >= room.size[0]:
            return area.placed(room.size)
        if not area.clues.rows:
            return [GridArea(room.rows, range(max(map(len, area.cells))))]
        squares = [box for size in self._squares() for box in area.placed(size)]
        rectangles = [*self._whole_room(squares), *area.placed(least)]
        return list(dict.fromkeys(squares + rectangles))

    def _whole_room(self, squares: list[GridArea]) -> list[GridArea]:
        """All the rows and columns as one grid, unless no grid has as many empty last rows."""
        area = self._area
        room, setting = area.room, self._setting
        ends_empty = room.rows[-1] not in area.clues.rows and setting.ends_in_padding
        has_padded_title = setting.title is not None and setting.title.is_delimited
        may_be_padding = any(has_padded_title or _is_top_of(box, room) for box in squares)
        width = max(map(len, area.cells))  # a remark may be a stray in a blank column
        start = room.columns.start if area.labelled else 0
        if (width - start) % 2 and width > area.clues.columns.stop:
            width -= 1  # a separator ends each line
        whole = GridArea(room.rows, area.headed or range(start, width))
        is_likely = area.is_legal(whole.size) and is_usual_shape(*whole.size)
        if ends_empty and may_be_padding and not is_likely:
            return []
        # An odd side is kept only so that it is refused, as a square that lost a row must be.
        lacks_a_row = whole.size[0] == whole.size[1] - 1
        has_rivals = (squares or area.gaps()) and not lacks_a_row
        return [whole] if area.is_legal(whole.size) or not has_rivals else []

    def _squares(self) -> list[Size]:
        area = self._area
        least = max(*area.least(), SMALLEST)
        sides = range(least, min(*area.room.size, MAX_SIDE) + 1)
        return [(side, side) for side in sides if area.is_legal((side, side))]

    def _single_on_sheet(self) -> list[GridArea]:
        """A sheet has no edges, so only a square span, or headings, show a grid's own."""
        area = self._area
        height, width = span = area.span()
        if area.headed and area.labelled:
            return area.placed(span)
        if height != width or not area.is_legal(span):
            return []
        # One blank ring leaves a grid at B2 of a sheet that has nothing else.
        first = area.lines[area.clues.rows.start].number, area.clues.columns.start + 1
        is_ringed = first == (2, 2) and area.lines[0].number == 1 and not area.labelled
        return area.placed(span) + (area.placed((height + 2, width + 2)) if is_ringed else [])

    def _as_the_flag_says(self, boxes: list[GridArea]) -> list[GridArea]:
        """``--size 8`` starts at the very first cell if it can, and else at the first clues."""
        starts_input = not self._setting.title and self._area.lines[0].number == 1
        at_start = [box for box in boxes if box.rows.start == box.columns.start == 0]
        return at_start if at_start and starts_input else boxes[-1:]

    def _doubt(self, single: list[GridArea], several: list[Tiling]) -> PuzzleError:
        area = self._area
        span, least = area.span(), area.least()
        if self._setting.size and not single and not several:
            return misfit(self._setting.size, span)
        if max(span) > MAX_SIDE and not several:
            cause = f"the cells span {span[0]}x{span[1]} (rows by columns), but a side must be"
            return PuzzleError(f"{cause} {MIN_SIDE} to {MAX_SIDE}, and they part into no squares")
        sizes = [box.size for box in single] or [(max(least),) * 2, least, span]
        names = list(self._names(dict.fromkeys(sizes)))
        names += [_size_name(way[0].size) for way in several]
        names += [_size_name((height, least[1])) for height in area.gaps()]
        cause = f"the size is in doubt: the clues span {span[0]}x{span[1]} (rows by columns), and "
        cause += "empty cells around them may or may not be part of a grid"
        return DoubtError(cause, *({"size": name} for name in names[:_MOST_OFFERS]))

    def _names(self, sizes: Iterable[Size]) -> Iterator[str]:
        """A size that has one place is named as such, and others by their cells."""
        for size in sizes:
            boxes = self._area.placed(size)
            if len(boxes) == 1:
                yield _size_name(size)
                continue
            for box in reversed(boxes):
                top = self._area.lines[box.rows.start].number
                columns = range(box.columns.start + 1, box.columns.stop + 1)
                yield range_name(range(top, top + size[0]), columns)


def _size_name(size: Size) -> str:
    return str(size[0]) if size[0] == size[1] else f"{size[0]}x{size[1]}"


def _is_top_of(box: GridArea, room: GridArea) -> bool:
    """Whether the room has nothing more than the box but rows below, and perhaps one column."""
    starts_alike = box.rows.start == room.rows.start and box.columns.start == room.columns.start
    return starts_alike and box.size[0] < room.size[0] and room.size[1] - box.size[1] <= 1


def _stretches(indexes: Sequence[int]) -> list[range]:
    """The runs of consecutive indexes."""
    runs = groupby(enumerate(indexes), lambda pair: pair[1] - pair[0])
    return [hull(index for _, index in run) for _, run in runs]


def _titles_above(boxes: Tiling, title: TextLine | None) -> dict[GridArea, str]:
    """The part of a title's line that stands above each of some grids, side by side."""
    starts = [0, *(box.columns.stop for box in boxes)]
    fields = title.fields if title and title.is_delimited else ()
    return {
        box: " ".join(filter(None, fields[start : box.columns.stop]))
        for start, box in zip(starts, boxes, strict=False)
    }
