"""One to three puzzles in any layout, whole or damaged, are read as themselves or refused.

As a program, given a first seed and a count, it prints each layout and seed that fails.
"""

import json
import random
import re
import sys
from dataclasses import dataclass
from functools import cache
from itertools import product

import openpyxl
import pytest

from binairo_cp import BadEntry, Puzzle
from binairo_cp.formats import options_of, read_upload
from binairo_cp.generation.candidates import first_puzzle
from binairo_cp.generation.order import Order
from tests.formats.kit import draw, saved, text
from tests.formats.layouts import PLAIN, SIGNED
from tests.support.strategies import random_signs

SIZES = [(4, 4), (6, 6), (6, 6), (8, 8), (10, 10), (6, 8), (8, 6), (8, 10), (10, 6)]
SHEETS = {"borders": "borders", "shaded": "fill", "bare sheet": None}
LAYOUTS = [*PLAIN, *SIGNED, *SHEETS]
RECORDS = ("json", "coordinates", "cell numbers")
WITHOUT_KEYS = ("python", "printed", "numpy", "dzn", "coordinates", "cell numbers")
HIDDEN_EDGES = ("spaces", "bare sheet")
MAY_ASK_FOR_COUNTING = ("list", "commas", "titled list", "coordinates", "cell numbers")
KEY_TITLES = ["Solution", "Corrigé", "# solution, for checking", "答え", ""]


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    key: tuple[str, ...]
    is_sound: bool = False


@cache
def sound_grid(side, seed):
    return first_puzzle(Order(side, side), seed).puzzle.grid


def some_case(rng, signed):
    """A third are sound squares. Others have random clues, and perhaps blank edges."""
    height, width = rng.choice(SIZES)
    blanks, is_sound = rng.choice([1, 4, 12]), rng.random() < 1 / 3
    grid = [rng.choices("01.", [1, 1, blanks], k=width) for _ in range(height)]
    grid[1][1:3], grid[2][1] = "01", "."
    if rng.random() < 0.2:
        grid[rng.choice([0, -1])] = ["."] * width
    if rng.random() < 0.1:
        grid = [[".", *row[1:-1], "."] for row in grid]
    if is_sound:
        grid, height = sound_grid(width, rng.randrange(30)), width
    key = tuple("".join(rng.sample("01" * width, width)) for _ in range(height))
    signs = [((1, 1), (1, 2), True), *random_signs(key, rng, 0.1)[1:]] * signed
    same, different = ([sign[:2] for sign in signs if sign[2] is kind] for kind in (True, False))
    return Case(Puzzle(grid, same=same, different=different), key, is_sound)


def is_square_over_empty_rows(grid):
    """A sheet stores no empty row, so without borders this is the very bytes of a lower square.

    Squares on such sheets must be read, so no reader can tell the two apart.
    """
    rows = [at for at, row in enumerate(grid) if row.strip(".")]
    columns = [at for row in grid for at, cell in enumerate(row) if cell != "."]
    spans = {max(rows) - min(rows) + 1, max(columns) - min(columns) + 1}
    return spans == {len(grid[0])} and len(grid) > len(grid[0])


def laid_out(name, cases, keys, rng):
    """The lines of a file, each with the number of its grid, or None if it is between grids."""
    layout, titled = SIGNED.get(name) or PLAIN[name], rng.random() < 0.5
    if name == "json" and keys:
        records = [{"grid": case.puzzle.grid, "answer": case.key} for case in cases]
        return [(line, 0) for line in json.dumps(records, indent=1).split("\n")]
    has_titles = name not in RECORDS + WITHOUT_KEYS and name != "titled"
    grids = [(f"No. {n}" * (titled and has_titles), c.puzzle) for n, c in enumerate(cases, 1)]
    answers = [Puzzle(case.key) for case in cases]
    if keys == "below":
        pairs = zip(grids, answers, strict=True)
        grids = [each for grid, key in pairs for each in (grid, (rng.choice(KEY_TITLES), key))]
    elif keys == "last":
        grids += [(f"Lösung {n}" * titled, key) for n, key in enumerate(answers, 1)]
    lines = []
    for number, (title, puzzle) in enumerate(grids):
        lines += [(title, None)] * bool(title)
        lines += [(line, number) for line in layout(puzzle) if line != "Signs:" or puzzle.signs]
        lines += [("", None)] * 2 if name in SIGNED else [("", None)]
    return lines


def damaged(lines, rng):
    """Up to three lines damaged in ways that leave a trace.

    A clue changed for another leaves none, nor does a lost sign, nor the loss of two rows. A row
    that is cut to nothing but dashes is lost, as that is the line under a title.
    """
    own = [at for at, (line, grid) in enumerate(lines) if grid is not None and line.strip()]
    own = [at for at in own if not re.search(r'"\w+":', lines[at][0])]  # another key is just that
    result, may_lose = [[line] for line, _ in lines], True
    for at in rng.sample(own, min(len(own), rng.randint(1, 3))):
        line, cut = lines[at][0], rng.randrange(len(lines[at][0]))
        ways = [
            [line[:cut] + rng.choice("q7~@") + line[cut:]],
            [line[:cut] + "q" + line[cut + 1 :]],
            [line, rng.choice(["checked so far", "# checked so far", ""])],
            [f"{line}  <- changed"],
        ]
        if re.search(r"[|(]|^[-+]+[=x].*-.$", line):
            ways.append([line[: len(line) // 2]])
        losses = []
        if re.fullmatch("[-01.]{4,}", line) and line.strip("-."):
            ways.append([line + line[-2:]])
            losses = [["oops"], [""], []]
            (ways if line[:-1].strip("-") else losses).append([line[:-1]])
        result[at] = rng.choice(ways + losses * may_lose)
        may_lose &= result[at] not in losses
    return [line for some in result for line in some]


def workbook_of(cases, keys, style, rng, is_damaged):
    book, per_row = openpyxl.Workbook(), rng.choice([1, 2, 3])
    grids = [(book.active, f"Grille {n}", case.puzzle.grid) for n, case in enumerate(cases, 1)]
    sheet = book.create_sheet("Réponses") if keys == "last" else book.active
    answers = [(sheet, f"Corrigé {n}", case.key) for n, case in enumerate(cases, 1)]
    if keys:
        grids = [each for pair in zip(grids, answers, strict=True) for each in pair]
    cells = []
    for sheet in book:
        for at, (_, title, grid) in enumerate(each for each in grids if each[0] is sheet):
            top, left = 2 + 13 * (at // per_row), 2 + 12 * (at % per_row)
            sheet.cell(top, left, title)
            sheet.merge_cells(None, top, left, top, left + len(grid[0]) - 1)
            draw(sheet, grid, top + 1, left, style)
            cells.append((sheet, top + 1 + rng.randrange(len(grid)), left + rng.randrange(4)))
    for sheet, row, column in rng.sample(cells, rng.randint(1, min(3, len(cells)))) * is_damaged:
        sheet.cell(row, column, rng.choice(["q", "n/a", 7, "=1+0", "about 1"]))
    return saved(book)


def outcome(data, **flags):
    found = list(read_upload(data, "in", options_of(**flags)))
    errors = [each.error for each in found if isinstance(each, BadEntry)]
    return [(e.puzzle, e.solution) for e in found if not isinstance(e, BadEntry)], errors


def offers(error):
    ways = error.partition("say what is meant with ")[2].split(" or ")
    flags = [dict(re.findall(r"`(\w+)='?([^`']+)'?`", way)) for way in ways if way]
    return [{k: int(v) if k == "count_from" else v for k, v in way.items()} for way in flags]


def files_of(name, cases, keys, rng):
    """The whole file, and some damaged ones."""
    if name in SHEETS:
        return [workbook_of(cases, keys, SHEETS[name], rng, is_damaged) for is_damaged in (0, 1)]
    lines = laid_out(name, cases, keys, rng)
    versions = [[line for line, _ in lines], *(damaged(lines, rng) for _ in range(3))]
    return [text(version).encode() for version in versions]


def check(name, seed, rounds):
    """Raises AssertionError for a misread. Gives the number of whole files that were refused."""
    rng, refused = random.Random(f"{name} {seed}"), 0
    for _ in range(rounds):
        cases = [some_case(rng, name in SIGNED) for _ in range(rng.randint(1, 3))]
        cases = cases[:1] if name in ("dzn", "python") else cases
        if name == "bare sheet" and any(is_square_over_empty_rows(c.puzzle.grid) for c in cases):
            continue
        keys = None if name in WITHOUT_KEYS else rng.choice([None, "below", "last"])
        right = [(case.puzzle, case.key if keys else None) for case in cases]
        for number, data in enumerate(files_of(name, cases, keys, rng)):
            found, errors = outcome(data)
            shown = (name, seed, errors, data.decode(errors="replace") * (name not in SHEETS))
            check_nothing_else(found, errors, right, is_whole=not number, shown=shown)
            if not number and errors:
                refused += 1
                may_ask = name in MAY_ASK_FOR_COUNTING and all(
                    "count_from" in e for e in errors[:1]
                )
                assert name in HIDDEN_EDGES or may_ask or not all(c.is_sound for c in cases), shown
            for flags in (
                offers(errors[0])
                if len(errors) == len(cases) == 1 and not keys and name != "spaces"
                else []
            ):
                assert outcome(data, **flags)[0], (flags, *shown)
    return refused


def check_nothing_else(found, errors, right, is_whole, shown):
    """A damaged key in a record is kept as it was written, for the audit to report."""
    keys = [key for _, key in right]
    found = [(puzzle, key if key in (None, *keys) or is_whole else "?") for puzzle, key in found]
    without_keys = [(puzzle, key) for puzzle, _ in right for key in (None, "?")]
    if errors:
        assert all(pair in right or pair in without_keys for pair in found), shown
    else:
        assert [puzzle for puzzle, _ in found] == [puzzle for puzzle, _ in right], shown
        assert all(key in (own, "?") for (_, key), own in zip(found, keys, strict=True)), shown


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_same_puzzles_or_a_refusal(name):
    rounds = 3 if name in SHEETS else 6
    refused = check(name, seed=0, rounds=rounds)
    assert name in HIDDEN_EDGES or refused < rounds


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for layout, seed in product(LAYOUTS, range(first, first + count)):
        try:
            check(layout, seed, rounds=2)
        except AssertionError:
            print(layout, seed)
