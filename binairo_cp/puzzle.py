"""The nouns that every part shares: a grid, the rule switches and a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from binairo_cp.outcomes import InputError

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import DTypeLike, NDArray

MIN_SIDE = 2
MAX_SIDE = 64
BLANK = "."

Grid = tuple[str, ...]
"""Rows of ``0``, ``1`` and ``.``, from the top."""

Rows = Iterable[str | Iterable[float | str | None]]
"""A grid as a caller may give it."""

Cell = tuple[int, int, int]
"""``(row, column, value)``, with rows and columns counted from 1."""

Place = tuple[int, int]
"""``(row, column)``, counted from 1."""

Odd = Literal["ones", "zeros", "either"]

_SYMBOL_OF = {0: "0", 1: "1", -1: BLANK, None: BLANK, "0": "0", "1": "1", BLANK: BLANK}


class Sign(NamedTuple):
    """``=`` or ``×`` between two neighbours, of which ``one`` is the left or the upper."""

    one: Place
    other: Place
    same: bool


class PuzzleError(InputError):
    """The input is not a puzzle. ``row``, counted from 1, is the row at fault, if one is."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.row = row


@dataclass(frozen=True)
class Rules:
    """The switches on which publishers differ.

    ``distinct`` is rule 3: no two rows alike and no two columns alike. ``odd`` says what a line
    of odd length holds one more of.
    """

    distinct: bool = True
    odd: Odd | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.distinct, bool):
            raise PuzzleError(f"distinct must be True or False, not {self.distinct!r}")
        if self.odd is not None and self.odd not in get_args(Odd):
            raise PuzzleError(f"odd must be ones, zeros or either, not {self.odd!r}")


DEFAULT_RULES = Rules()


@dataclass(frozen=True, init=False)  # with slots, it would be slow to pickle
class Puzzle:
    """Clues, signs, and the rules that they are played by. If they clash, it is unsolvable.

    A row is a string of ``0``, ``1`` and ``.``, or numbers with None, -1 or NaN for a blank.
    ``same`` and ``different`` are pairs of neighbouring places, kept in reading order. Unless
    ``rules`` are given, rule 3 holds only for a puzzle without signs.
    """

    grid: Grid
    rules: Rules
    same: tuple[tuple[Place, Place], ...]
    different: tuple[tuple[Place, Place], ...]

    def __init__(
        self,
        grid: Rows,
        rules: Rules | None = None,
        *,
        same: Iterable[Sequence[Sequence[int]]] = (),
        different: Iterable[Sequence[Sequence[int]]] = (),
    ) -> None:
        if isinstance(grid, str) or not isinstance(grid, Iterable):
            raise PuzzleError("a grid is a list of rows; use Puzzle.parse to read a text")
        if rules is not None and not isinstance(rules, Rules):
            raise PuzzleError(f"rules must be Rules(distinct=..., odd=...), not {rules!r}")
        object.__setattr__(self, "grid", rows_of(grid))
        _check_rows(self.grid)
        _check_sides(self.height, self.width, rules or DEFAULT_RULES)
        object.__setattr__(self, "same", _neighbours("same", same, self.grid))
        object.__setattr__(self, "different", _neighbours("different", different, self.grid))
        object.__setattr__(self, "rules", rules or Rules(not (self.same or self.different)))

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> Puzzle:
        """Read the one puzzle in ``text``, in any text form that the commands read.

        If ``rules`` are given, they win over those that the text states.
        """
        from binairo_cp.formats import parse_one

        if not isinstance(text, str):
            raise PuzzleError(
                f"Puzzle.parse takes a text, not a {type(text).__name__}; give rows to Puzzle, "
                "a record to json.dumps first, and a file to read"
            )
        return parse_one(text, rules)

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    def clues(self) -> Iterator[Cell]:
        """The filled cells in reading order, as ``(row, column, value)`` counted from 1."""
        for row, line in enumerate(self.grid, 1):
            for column, symbol in enumerate(line, 1):
                if symbol != BLANK:
                    yield row, column, int(symbol)

    @property
    def signs(self) -> tuple[Sign, ...]:
        """Both kinds of sign, in reading order."""
        if not self.same and not self.different:
            return ()
        alike = [Sign(*pair, True) for pair in self.same]
        return tuple(sorted(alike + [Sign(*pair, False) for pair in self.different]))

    def to_array(self, grid: Grid | None = None) -> NDArray[int8]:
        """The clues, or another grid such as a solution, as a numpy array with -1 for a blank."""
        import numpy

        return numpy.array([list(map("01".find, row)) for row in grid or self.grid], numpy.int8)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_array().astype(dtype or "int8")

    def __str__(self) -> str:
        return "\n".join(self.grid)

    def _repr_html_(self) -> str:
        from binairo_cp.output.picture import figure, picture

        return figure("", picture(self))


def rows_of(grid: Rows) -> Grid:
    """Each row as a string. Raises PuzzleError for a value that is no cell."""
    return tuple([row if type(row) is str else _row(n, row) for n, row in enumerate(grid, 1)])


def typed_rows(text: str) -> list[str]:
    """The rows of a grid on one line, which slashes, commas or spaces part."""
    return text.replace("/", " ").replace(",", " ").split()


def with_cells(grid: Grid, cells: Iterable[Cell]) -> Grid:
    """A copy of ``grid`` with ``cells`` written in."""
    rows = list(grid)
    for row, column, value in cells:
        line = rows[row - 1]
        rows[row - 1] = f"{line[: column - 1]}{value}{line[column:]}"
    return tuple(rows)


def with_signs(puzzle: Puzzle, signs: Sequence[Sign]) -> Puzzle:
    """A copy of ``puzzle`` with these signs in place of its own."""
    same, different = ([sign[:2] for sign in signs if sign.same is kind] for kind in (True, False))
    return Puzzle(puzzle.grid, puzzle.rules, same=same, different=different)


def _neighbours(
    key: str, pairs: Iterable[Sequence[Sequence[int]]], grid: Grid
) -> tuple[tuple[Place, Place], ...]:
    pairs = pairs.tolist() if hasattr(pairs, "tolist") else pairs
    if pairs == ():
        return ()
    found = set()
    for number, pair in enumerate(pairs, 1):
        match pair:
            case [[a, b], [c, d]] if all(type(n) is int for n in (a, b, c, d)):
                one, other = sorted([(a, b), (c, d)])
            case _:
                raise PuzzleError(f"sign {number} of {key} is not [[row, column], [row, column]]")
        where = f"sign {number} of {key}, [[{a}, {b}], [{c}, {d}]],"
        if min(a, b, c, d) < 1 or max(a, c) > len(grid) or max(b, d) > len(grid[0]):
            size = f"{len(grid)}x{len(grid[0])}"
            raise PuzzleError(f"{where} is off the {size} grid; rows and columns count from 1")
        if abs(a - c) + abs(b - d) != 1:
            raise PuzzleError(f"{where} is between cells that are not neighbours")
        found.add((one, other))
    return tuple(sorted(found))


def _row(number: int, cells: Any) -> str:
    cells = cells.tolist() if hasattr(cells, "tolist") else cells
    if isinstance(cells, str):
        return str(cells)
    if not isinstance(cells, Iterable):
        raise PuzzleError(f"row {number} is not a string of 0, 1 and ., nor a list", number)
    symbols = []
    for column, cell in enumerate(cells, 1):
        try:
            symbols.append(_SYMBOL_OF[cell] if cell == cell else BLANK)  # NaN is unlike itself
        except (KeyError, TypeError, ValueError):
            cause = f"stray value {cell!r} in row {number}, column {column}"
            raise PuzzleError(f"{cause}; a cell is 0, 1, or None or -1 if blank", number) from None
    return "".join(symbols)


def _check_rows(grid: Grid) -> None:
    if not grid:
        raise PuzzleError("the grid has no rows")
    for number, row in enumerate(grid, 1):
        if rest := row.lstrip("01."):
            column = len(row) - len(rest) + 1
            raise PuzzleError(
                f"stray character {rest[0]!r} in row {number}, column {column}; "
                "a cell is 0, 1 or .",
                number,
            )
    lengths = list(map(len, grid))
    if len(set(lengths)) > 1:
        usual = max(lengths, key=lengths.count)
        number = next(n for n, length in enumerate(lengths, 1) if length != usual)
        raise PuzzleError(
            f"ragged rows: row {number} has {lengths[number - 1]} cells, "
            f"but row {lengths.index(usual) + 1} has {usual}",
            number,
        )


def _check_sides(height: int, width: int, rules: Rules) -> None:
    if not (MIN_SIDE <= height <= MAX_SIDE and MIN_SIDE <= width <= MAX_SIDE):
        raise PuzzleError(
            f"the grid is {height}x{width} (rows by columns), "
            f"but a side must be {MIN_SIDE} to {MAX_SIDE}"
        )
    if (height % 2 or width % 2) and rules.odd is None:
        raise PuzzleError(
            f"the grid is {height}x{width} (rows by columns), which has an odd side; if no row or "
            "column is lost, say what an odd line holds one more of with `odd=ones|zeros|either` "
            "(rules.odd in a pack)"
        )
