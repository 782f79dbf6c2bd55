"""Text and CSV grids, saved in every ordinary way, and damaged in every ordinary way."""

import itertools
import random
import string

import pytest

from tests.formats.kit import (
    BLANK_BOTTOM,
    BLANK_LEFT,
    BLANK_RIGHT,
    BLANK_TOP,
    EIGHT,
    FLAT,
    SIX,
    TEN,
    WIDE,
    cells,
    csv_lines,
    entries,
    error,
    grids,
    lines,
    text,
)

SEPARATORS = ["", " ", "  ", "\t", ",", ", ", ";", "|", " | "]
PAIRS = ["01", "OX", "ox", "WB", "wb", "YT", "yt", "12", "SM", ("☀\ufe0f", "🌙")]
BLANKS = [".", "-", "_", "?", "*"]
TITLES = [
    *("Monday", "Two", "Easy", "Puzzle 1", "Puzzle 10", "Puzzle 12 (hard)", "No. 1", "No. 10"),
    *("#1", "# 101", "1.", "1", "2024", "2021-01-10", "01.01.2021", "Day 1"),
    *("Takuzu, easy", "Level: 2", "puzzle1", "Café №1", "[Puzzle 1]", "Puzzle", "Grid 1:", "Box"),
    *("// note", "% note", "Week 1; day 2", "=== Easy ===", "Puzzle 001", "Binary puzzle 1 of 10"),
    *(
        "Toy box",
        "B1",
        "101",
        "Exported 2024-05-01 10:11",
        "1) Easy",
        "Two by two",
        "ID 1001",
        "Puzzle 1b1",
        "Easy ****************",
        "--- Puzzle 1 ----------------",
    ),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


def styles():
    for separator, pair in itertools.product(SEPARATORS, PAIRS):
        blanks = BLANKS + ["null", "-1"] * bool(separator) + [""] * bool(separator.strip(" "))
        for blank in blanks + ["x", "X"] * (pair == "01"):
            yield separator, (*pair, blank)


@pytest.mark.parametrize("grid", [SIX, WIDE, BLANK_TOP, BLANK_LEFT])
def test_every_separator_symbol_and_blank(grid):
    for separator, marks in styles():
        written = text(lines(grid, separator, marks))
        assert grids(written) == [grid], written


def test_seeded_mixtures_of_all_the_ways_to_save():
    rng = random.Random(1)
    every_style = [style for style in styles() if style[1][0].isascii()]
    for _ in range(500):
        separator, marks = rng.choice(every_style)
        chosen = rng.choices([SIX, EIGHT, WIDE, TEN], k=rng.randint(1, 3))
        parts = [""] * rng.randint(0, 2)
        for grid in chosen:
            height, width = len(grid), len(grid[0])
            sizes = [f"{height} {width}", f"{height}x{width}", *[str(width)] * (height == width)]
            above = [rng.choice(TITLES), *[""] * rng.randint(0, 1)] * rng.randint(0, 1)
            above += [rng.choice(sizes)] * rng.randint(0, 1)
            gaps = rng.randint(1, 2) if height == width else 2
            parts += [*above, *lines(grid, separator, marks), *[""] * gaps]
        end = rng.choice(["", " "]) + rng.choice(["\n", "\r\n", "\r"])
        written = end.join(parts)
        assert grids(written.encode(rng.choice(ENCODINGS), "replace")) == chosen, written


@pytest.mark.parametrize("title", TITLES)
def test_a_title_alone_keeps_grids_apart(title):
    for rows in (lines(SIX), lines(SIX, " "), csv_lines(SIX)):
        assert grids(text(title, rows, title, rows)) == [SIX, SIX]
    padded = f'"{title}",,,,,'
    if title != "1":  # that is a row with one clue
        assert grids(text(padded, ",,,,,", csv_lines(SIX), ",,,,,", ",,,,,")) == [SIX]


def test_titles_and_notes_name_a_puzzle():
    written = text("Café".center(9), SIX, "", SIX, "", "# name: Third", "difficulty: hard", SIX)
    found = entries(written.encode("cp1252"))
    assert [(e.name, e.label) for e in found] == [
        ("Café", None),
        ("in #2", None),
        ("Third", "hard"),
    ]


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", " | "])
@pytest.mark.parametrize("grid", [SIX, TEN, WIDE, BLANK_TOP, BLANK_BOTTOM, BLANK_LEFT, BLANK_RIGHT])
def test_headings(grid, separator):
    rows = cells(grid, ("0", "1", "." if separator == " " else ""))
    kinds = [range(1, 11), range(10), string.ascii_uppercase, [f"R{n}" for n in range(1, 11)], None]
    for across, down in itertools.product(kinds[:3] + kinds[4:], kinds):
        table = [[str(down[r]), *row] if down else row for r, row in enumerate(rows)]
        if across:
            table.insert(0, [""] * bool(down) + [str(n) for n in across[: len(grid[0])]])
        written = text(map(separator.join, table))
        assert grids(written) == [grid], written


def boxed(grid, bar, rule, between):
    rows = [f"{bar} {row} {bar}" for row in lines(grid, f" {bar} ", ("0", "1", " "))]
    return [rule, *(line for row in rows[:-1] for line in [row, *[rule] * between]), rows[-1], rule]


@pytest.mark.parametrize("grid", [SIX, WIDE, BLANK_TOP, BLANK_BOTTOM, BLANK_LEFT, BLANK_RIGHT])
def test_drawn_tables(grid):
    width = len(grid[0])
    for between in (0, 1):
        for bar, rule in [("|", "+---" * width + "+"), ("║", "═" * 25), ("|", "-" * 25)]:
            box = boxed(grid, bar, rule, between)
            assert grids(text("Title", box, box)) == [grid, grid], text(box)
    rows, rule = boxed(grid, "|", "", 0)[1:-1], "|:-:" * width + "|"
    assert grids(text("|   " * width + "|", rule, rows)) == [grid]
    assert grids(text(rows[0], rule, rows[1:])) == [grid]
    letters = "|" + "|".join("ABCDEFGH"[:width]) + "|"
    assert grids(text(letters, "|-" * width + "|", rows)) == [grid]
    numbered = [f"| {n} {row}" for n, row in enumerate(rows, 1)]
    assert grids(text("| " + letters, "|---" + rule, numbered)) == [grid]


DASHED = lines(SIX, "", "01-")
CSV = csv_lines(SIX)


@pytest.mark.parametrize(
    "written",
    [
        text(f"{n} {row}" for n, row in enumerate(SIX, 1)),
        text(f"{n}: {row}" for n, row in enumerate(lines(SIX, " "), 1)),
        text(f"{n}. {row}" for n, row in enumerate(SIX, 1)),
        text(f"{n} | {row}" for n, row in enumerate(lines(SIX, " "), 1)),
        text(f"{7 - n} {row} {7 - n}" for n, row in enumerate(lines(SIX, " "), 1)),
        text("  123456", (f"{n} {row}" for n, row in enumerate(SIX, 1))),
        text(f"{row[:3]} {row[3:]}" for row in SIX),
        text(f"{row[:5]} | {row[6:]}" for row in lines(SIX, " ")),
        text(f"|{row}|" for row in SIX),
        text(f"\t{row}" for row in lines(SIX, " ")),
        text(f"{row}\t" for row in SIX),
        text(f'"{row}",,' for row in SIX),
        text(f"[{row}]," for row in lines(SIX, ", ", ("0", "1", "None"))),
        text(f"{row}\n" for row in SIX),
        text(f"{row}\r\r" for row in CSV),
        text(SIX[:3], "", SIX[3:]),
        text(SIX[:2], "# halfway", SIX[2:]),
        text(f"{SIX[0]}  # the top", SIX[1:]),
        text("```text", SIX, "```"),
        text("Monday", "------", SIX, "======", "Page 1"),
        text("Monday", "-----------", DASHED),
        text("sep=;", csv_lines(SIX, ";")),
        text(lines(SIX, ";", ("0,0", "1,0", ""))),
        text(lines(SIX, ",", ("0.0", "1.0", ""))),
        text(lines(SIX, ",", ('"0"', '"1"', '""'))),
        text(f"{row}," for row in CSV),
        text(f",{row}" for row in ["Title,,,,,", ",,,,,", *CSV]),
        text(f"{row},,," for row in ["Title,,,,,", *lines(SIX, ",")]),
        text("#,1,2,3,4,5,6", (f"{n},{row}" for n, row in enumerate(CSV, 1))),
        text("6,6,,,,", CSV),
        text("6,,,,,", ",,,,,", CSV),
        text("Level,2,,,,", "Author,Ann,,,,", CSV),
        text(CSV, [",,,,,"] * 3),
        text(CSV, [",,,,,"] * 20),
        text("Monday,,,,,", ",,,,,", CSV),
        text(CSV[:2], "", CSV[2:], "", ",,,,,"),
        text(f"{CSV[0]},Remember the rules", (f"{row}," for row in CSV[1:])),
        text(lines(SIX, " ", ("\N{FULLWIDTH DIGIT ZERO}", "1", "·"))),
    ],
)
def test_other_layouts(written):
    assert grids(written) == [SIX]


def test_many_grids():
    assert grids(text(*([*CSV, ",,,,,"] for _ in range(100)))) == [SIX] * 100
    for gap in (1, 2):
        stacked = text(csv_lines(WIDE), [",,,,,,,"] * gap, csv_lines(WIDE))
        assert "--size 6x8" in error(stacked)
        assert grids(stacked, size=(6, 8)) == [WIDE, WIDE]
    assert "--size 12x6" in error(text(csv_lines(SIX + BLANK_TOP)))
    assert grids(text(*(["6", *SIX] for _ in range(3)))) == [SIX] * 3
    assert grids(text(*([str(n), *SIX, ""] for n in range(1, 13)))) == [SIX] * 12
    assert grids(text(SIX, "---", EIGHT, "----------", WIDE)) == [SIX, EIGHT, WIDE]
    assert grids(text("10", TEN, "10 10", TEN, "10x10 easy", TEN)) == [TEN] * 3
    assert grids(text(WIDE, "", WIDE, "", WIDE), size=(6, 8)) == [WIDE] * 3
    assert grids(text(WIDE, "", "", WIDE, "", "Tuesday", WIDE)) == [WIDE] * 3


@pytest.mark.parametrize("side", [2, 4, 16, 36, 64])
def test_sides_that_could_be_something_else(side):
    for row in ("." * side, "10" + "." * (side - 2)):
        grid = [row, row[::-1]] + ["." * side] * (side - 2)
        assert grids(text(grid)) == grids(text(lines(grid, " "))) == [grid]
        assert grids(text(csv_lines(grid))) == [grid]


def test_bars_or_labels_do_not_make_rows_flat_grids():
    grid = ["1" + "." * 12 + "0"] * 14
    assert grids(text(f"|{row}|" for row in csv_lines(grid, "|"))) == [grid]
    assert grids(text(f"{n} {row} {n}" for n, row in enumerate(lines(grid, " "), 1))) == [grid]


def test_blank_rows_of_a_rectangle():
    tall = ["......"] * 2 + SIX + SIX[:2]
    assert "--size 10x6" in error(text(csv_lines(tall)))
    assert "--size" in error(text(csv_lines(tall[::-1])))
    assert "--size" in error(text(csv_lines(WIDE), [",,,,,,,"] * 3))
    assert "--size" in error(text(csv_lines([row * 2 for row in SIX]), ["," * 11] * 3))


KEY = ["101010", "010101", "011010", "100101", "001011", "110100"]


@pytest.mark.parametrize("title", ["Solution", "Answer:", "## SOLUTION 2", "Answer to puzzle 2"])
def test_a_key_below_its_puzzle(title):
    for gap, rows in itertools.product(([], [""]), (lines, csv_lines)):
        written = text("Puzzle 2", rows(SIX), gap, title, gap, rows(KEY), "", rows(EIGHT))
        found = [(e.name, list(e.puzzle.grid), e.solution) for e in entries(written)]
        assert found == [("Puzzle 2", SIX, tuple(KEY)), ("in #2", EIGHT, None)]


def test_a_key_in_a_fence_of_its_own():
    (entry,) = entries(text("```", SIX, "```", "", "Solution:", "", "```text", KEY, "```"))
    assert (list(entry.puzzle.grid), entry.solution) == (SIX, tuple(KEY))


@pytest.mark.parametrize("odd", [None, "either"])
@pytest.mark.parametrize("separator", ["", " ", ",", "\t", "|"])
def test_a_damaged_row_is_never_dropped(separator, odd):
    blank = "." if separator in ("", " ") else ""
    for row, column, stray in itertools.product(range(6), range(6), "z7#%=O"):
        table = cells(SIX, ("0", "1", blank))
        table[row][column] = stray
        message = error(text("Title", map(separator.join, table)), odd=odd)
        assert message.startswith(f"in, line {row + 2}: "), table
        assert repr(stray) in message or stray == "=", table
    for row, change in itertools.product(range(6), (-3, -1, 1, 2)):
        table = cells(SIX, ("0", "1", blank))
        table[row] = (table[row] + ["1", "0"])[: 6 + change]
        if any(table[row]):
            assert f"in, line {row + 1}: ragged" in error(text(map(separator.join, table)), odd=odd)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (text("qwerty", SIX[1:]), "5x6"),
        (text(SIX[:5], "qwerty"), "5x6"),
        (text(SIX[:2], "oops", SIX[3:]), "line 3: stray"),
        (text(SIX[:5], "1..0"), "line 6: ragged"),
        (text(SIX[:5]), "--odd"),
        (text(CSV[0], "Report,,,,,", ",,,,,", CSV[1:]), "line 2: stray text 'Report'"),
        (text(f",{row}," for row in [",,,,,", *CSV, ",,,,,"]), "--size"),
        (text("1 0", " 1 0", "0 1", " 0 1"), "--blank ' '"),
        (text("#DIV/0!,,,0,,", CSV[1:]), "line 1: stray"),
        (text(CSV[:5]), "--odd"),
        (text("8", SIX), "given as 8x8"),
        (text("6x8", CSV), "given as 6x8"),
        (
            text(f"{n} {row}" for n, row in zip("123467", SIX, strict=True)),
            "line 5: row '6' follows",
        ),
        (text(CSV[0], "n/a,,,,,", CSV[2:]), "line 2: stray text 'n/a'"),
        (text("n/a,,,0,,", CSV[1:]), "line 1: stray text 'n/a'"),
        (text(CSV[:5], "n/a,,,,,0"), "line 6: stray text 'n/a'"),
        (text(lines(SIX, "", "012")), "--blank"),
        (text(lines(SIX, "", "120")), "--blank"),
        (text(lines(SIX, "", "0X.")), "--symbols"),
        (text(lines(SIX, "", "AB.")), "--symbols"),
        (text(lines(SIX, ",", ("R", "G", ""))), "--symbols"),
        (text(f"{row}   {row}" for row in WIDE), "--size 6x16"),
        (text(row + row for row in SIX), "--size 6x12 or --size 6"),
        (text(",,,,,", CSV, ",,,,,"), "--size 6 or --size 8x6"),
        (text(CSV, ",,,,,", ",,,,,"), "--size 6 or --size 8x6"),
        (text("Monday,,,,,", ",,,,,", CSV, ",,,,,"), "--size"),
        (text(WIDE, "", WIDE), "--size 12x8 or --size 6x8"),
        (text(",,,,,,,", ",,,,,,,", (f",,{row}" for row in CSV)), "--size"),
        (text(",,,,,", csv_lines(BLANK_BOTTOM), ",,,,,"), "--size"),
        (text(["." * 65] * 65), "line 1: the grid is 65x65"),
        (text(["." * 6] * 65), "2 to 64"),
        (text(["." * 6] * 5000), "2 to 64"),
        (text(["." * 65] * 2), "2 to 64"),
        (text(csv_lines(["1" * 66] * 66)), "2 to 64"),
        ("." * 65**2, "2 to 64"),
        (text("Dear Ann,", "no puzzle today."), "line 2: no puzzle"),
        (text("# same: 1,1-1,2", SIX), "same must be a list of pairs"),
        (text(". = . . 1", "1 . x . 0", ". . . . .", "0 . . . ."), "line 3: ragged"),
        ("", "empty"),
        ("\n \n# nothing\n", "empty"),
        ("GIF89a", "save it as PNG"),
        ("\0\0\0 ftypheic", "save it as PNG"),
    ],
)
def test_refusals(written, words):
    assert words in error(written)


def test_a_bad_grid_spoils_no_other():
    first, bad, last = grids(text(SIX, "", lines(SIX, "", "AB."), "", EIGHT))
    assert (first, last) == (SIX, EIGHT)
    assert "line 8" in bad


@pytest.mark.parametrize(
    ("marks", "flags"),
    [
        ("012", {"blank": "2"}),
        ("120", {"blank": "0"}),
        ("01#", {"blank": "#"}),
        ("01 ", {"blank": " "}),
        ("10.", {"symbols": "10"}),
        ("xo.", {"symbols": "XO"}),
        ("AB.", {"symbols": "ab"}),
        ("aA.", {"symbols": "aA"}),
        ("○●.", {"symbols": "○●"}),
        ("-+0", {"symbols": "-+", "blank": "0"}),
        (".#?", {"symbols": ".#"}),
    ],
)
def test_flags_name_the_marks(marks, flags):
    for separator in ("", ",", *" " * (marks[2] != " ")):
        assert grids(text(lines(SIX, separator, marks)), **flags) == [SIX], separator


def test_size_settles_a_doubt():
    offset = text(",,,,,,,", ",,,,,,,", (f",,{row}" for row in CSV))
    assert grids(offset, size=(6, 6)) == [SIX]
    assert grids(offset, size=(8, 8)) == [["." * 8] * 2 + [f"..{row}" for row in SIX]]
    padded = text(",,,,,", csv_lines(BLANK_BOTTOM), ",,,,,")
    assert grids(padded, size=(6, 6), corner=(2, 1)) == [BLANK_BOTTOM]
    assert grids(text(row.rstrip(",") or "," for row in CSV), size=(6, 6)) == [SIX]
    assert grids("".join(WIDE), size=(6, 8)) == [WIDE]
    assert "given as 4x4" in error(text(CSV), size=(4, 4))
    assert "36 cells" in error(FLAT, size=(6, 8))
