"""Any puzzle in any layout, whole or with a damaged line, is read as itself or refused."""

import random
import re
from itertools import product

import pytest

from binairo_cp import BadEntry, Puzzle
from binairo_cp.formats import options_of, read_upload
from binairo_cp.puzzle import Sign, with_signs
from tests.formats.kit import text
from tests.formats.layouts import PLAIN, SIGNED
from tests.support.strategies import random_signs

SIZES = [(4, 4), (6, 6), (6, 6), (8, 8), (10, 10), (6, 8), (8, 6), (8, 10), (10, 6)]


def some_puzzle(rng, signed):
    """Random clues, so that it may have any number of solutions, and blank edges."""
    height, width = rng.choice(SIZES)
    blanks = rng.choice([1, 4, 12])
    grid = [rng.choices("01.", [1, 1, blanks], k=width) for _ in range(height)]
    grid[1][1:3], grid[2][1] = "01", "."
    if rng.random() < 0.2:
        grid[rng.choice([0, -1])] = ["."] * width
    if rng.random() < 0.1:
        grid = [[".", *row[1:-1], "."] for row in grid]
    full = ["".join(rng.choices("01", k=width)) for _ in range(height)]
    signs = [Sign((1, 1), (1, 2), True), *random_signs(full, rng, 0.1)[1:]] * signed
    return with_signs(Puzzle(grid), signs)


def damaged(lines, rng):
    """Damage that can be seen. A clue changed for another, or a lost sign, cannot be."""
    at = rng.choice([at for at, line in enumerate(lines) if line.strip()])
    line, cut = lines[at], rng.randrange(len(lines[at]))
    new = rng.choice(
        [
            [line[:cut] + rng.choice("q7~@") + line[cut:]],
            [line[:cut] + "q" + line[cut + 1 :]],
            [line, rng.choice(["checked so far", "# checked so far"])],
            [line + line[-2:]] if line[-1] in ".01" and not re.search("[ ,=]", line) else [line],
            [line[: len(line) // 2]] if re.search(r"[|(]|^[-+]+[=x].*-.$", line) else [line],
            *[[line[:-1]], ["oops"], [""], []]
            * bool(re.fullmatch("[-01.]{4,}", line) and line.strip("-.")),
        ]
    )
    return [*lines[:at], *new, *lines[at + 1 :]]


def padded_squares(puzzle):
    """The squares that are, in bare CSV with padding, the very same bytes as this rectangle."""
    side, clues = min(puzzle.height, puzzle.width), len(list(puzzle.clues()))
    corners = product(range(puzzle.height - side + 1), range(puzzle.width - side + 1))
    squares = [Puzzle([r[x : x + side] for r in puzzle.grid[y : y + side]]) for y, x in corners]
    return [square for square in squares if len(list(square.clues())) == clues]


def outcome(lines, **flags):
    found = list(read_upload(text(lines).encode(), "in", options_of(**flags)))
    errors = [each.error for each in found if isinstance(each, BadEntry)]
    return [each.puzzle for each in found if not isinstance(each, BadEntry)], errors


def offers(error):
    ways = error.partition("say what is meant with ")[2].split(" or ")
    flags = [dict(re.findall(r"`(\w+)='?([^`']+)'?`", way)) for way in ways if way]
    return [{k: int(v) if k == "count_from" else v for k, v in way.items()} for way in flags]


def check(name, seed, rounds):
    rng, refused = random.Random(f"{name} {seed}"), 0
    for _ in range(rounds):
        puzzle = some_puzzle(rng, name in SIGNED)
        right = [[each] for each in [puzzle, *(padded_squares(puzzle) if name == "csv" else [])]]
        lines = (SIGNED.get(name) or PLAIN[name])(puzzle)
        puzzles, errors = outcome(lines)
        assert puzzles in ([[]] if errors else right), text(lines)
        refused += bool(errors)
        for attempt in [lines, *(damaged(lines, rng) for _ in range(3))]:
            puzzles, errors = outcome(attempt)
            assert puzzles in [*right, []], text(attempt)
            for flags in offers(errors[0]) if len(errors) == 1 else []:
                assert outcome(attempt, **flags)[0], (flags, text(attempt))
    return refused


@pytest.mark.parametrize("name", [*PLAIN, *SIGNED])
def test_the_same_puzzle_or_a_refusal(name):
    assert check(name, seed=0, rounds=20) < 15
