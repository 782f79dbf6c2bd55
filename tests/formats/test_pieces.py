"""Damage may cut a grid into pieces, of which one is sound by itself. No piece is a puzzle."""

import openpyxl
import pytest

from binairo_cp import Puzzle
from tests.formats.kit import (
    EIGHT,
    SIX,
    WIDE,
    csv_lines,
    draw,
    entries,
    error,
    grids,
    lines,
    puzzles,
    saved,
    text,
    workbook,
)
from tests.formats.layouts import PLAIN, SIGNED

FOUR = ["1..0", ".01.", "....", "0..1"]
KEY = ["110100", "001011", "101100", "110010", "001101", "010011"]
TALL = Puzzle([*SIX, ".1...0", "..0..."], same=[[[1, 1], [1, 2]]])
TALLER = Puzzle([*SIX, *SIX[:4]])
NARROW = ["." + row[1:-1] + "." for row in [*EIGHT[:5], "..1..0.."]]
REMARK = "  <- changed"


def changed(rows, **new):
    """The rows with others in place of those whose numbers, from 1, follow an ``r``."""
    return text(*(new.get(f"r{number}", row) for number, row in enumerate(rows, 1)))


BOXES = PLAIN["boxes"](TALLER)
SPARSE_BOXES = PLAIN["boxes"](Puzzle([*EIGHT[:4], ".1....0.", ".11.....", "......0.", "1....1.."]))
TORN = {
    "two spoilt rows in a frame": text(
        PLAIN["framed spaces"](Puzzle(SIX)), "|@   10 |", "|     q |"
    ),
    "spoilt rows that are ragged": text(SIX, "", "0.1", "1..", "01."),
    "spoilt borders below": changed(
        BOXES, r14=BOXES[13] + REMARK, r15=BOXES[14][:-1] + "q", r17="q" + BOXES[16]
    ),
    "spoilt borders above": changed(BOXES, r3="~" + BOXES[2], r4="| 0 | 1", r8=[BOXES[7], ""]),
    "remarks beside boxes": changed(
        SPARSE_BOXES, **{f"r{n}": SPARSE_BOXES[n - 1] + REMARK for n in (10, 12, 16)}
    ),
    "two strips": changed(SIGNED["typed csv"](TALL), r8=["", " ," * 10, "checked so far"]),
    "a strip": text("oops", "101", "--01", "-0-0"),
    "a row that passes for a number": text(".11.", "101.", "...0", "# so far", "0011", "11."),
    "a row that passes for dashes": text(
        lines(SIX[:4], "", "01-"), "", "-----", "1-1-1-", "-0-1--"
    ),
    "a remark in the last field": text(csv_lines(SIX), f",,,,0,{REMARK}", ",,,,,"),
    "a stray in a blank row": text(",,,7,,", csv_lines(SIX), ",,,,,"),
    "a spoilt heading": changed(PLAIN["headed csv"](Puzzle(NARROW)), r1=" ;AqB;C;D;E;F;G;H"),
    "words between blank rows": text(",,,,,", ",,,,,", "checked so far", csv_lines(SIX)),
    "a spoilt sign after words": text(SIX, "= 0 0 0 1", "checked so far", "x 3 q 3 5"),
    "a cut sign after a gap": text(SIX, "Signs:", "(1,1) = (1,2)", "(5,6) x (6,6)", "", "(6,3) "),
    "spoilt rows with labels": text(
        PLAIN["headed"](Puzzle(SIX))[:4],
        "",
        PLAIN["headed"](Puzzle(SIX))[4:],
        "7 0 1 0 . . q",
        f"8 0 . 0 0 0 0{REMARK}",
    ),
    "lost bars": text("grid = [|", "_, _,", "_, 0, 1, 0 |", "1, _,", "_, 0, 1, 1 |];"),
}


@pytest.mark.parametrize("name", TORN)
def test_no_piece_is_read(name):
    assert {type(each) for each in grids(TORN[name])} == {str}


@pytest.mark.parametrize(
    "rows",
    [
        ["_ _7 _ _", f"_ W B _{REMARK}", "W _~ B _", "_ _ _ _"],
        ["----", f"-011{REMARK}", "", "1q1-"],
        ["----", "----", "", "----"],
        ["  q0", " 701 ", "    ", "    "],
        ["4x4 ....q.01. .... ...."],
    ],
)
def test_a_grid_with_no_sound_row_is_not_passed_over(rows):
    refusal, grid = grids(text(rows, "", "No. 2", SIX))
    assert "line " in refusal
    assert grid == SIX


@pytest.mark.parametrize(
    "preface",
    [["Test", "----"], ["2021 edition", "2022 reprint"], ["0    nought", "1    cross"]],
)
def test_words_that_are_a_little_like_rows_are_passed_over(preface):
    assert grids(text(preface, "", SIX)) == [SIX]


def test_the_signs_of_a_lost_grid_go_to_no_other():
    lost = [f"****{REMARK}", f"SSM*{REMARK}", "****", "****", "4,3,x,4,4"]
    first, refusal = puzzles(text(SIX, "5,6,=,6,6", "", "Next", lost))
    assert first == Puzzle(SIX, same=[[[5, 6], [6, 6]]])
    assert "look like rows" in refusal


@pytest.mark.parametrize(
    "refused",
    [
        [*SIX[:5], "1..q.0"],
        SIX[:5],
        ["q" + EIGHT[0], *EIGHT[1:]],
        ["No. 2", *SIX[:3]],
    ],
)
def test_a_square_beside_the_refusal_of_another_grid_is_read(refused):
    before, refusal, after = grids(text(SIX, "", refused, "", "No. 3", SIX))
    assert (before, type(refusal), after) == (SIX, str, SIX)


def test_a_refusal_spreads_no_further_than_its_neighbours():
    found = grids(text("oops", "1..q", "0..1", *(["", "", *WIDE] for _ in range(3))))
    assert found[-2:] == [WIDE, WIDE]


def test_the_flag_that_a_piece_names_reads_it():
    written = TORN["spoilt rows that are ragged"]
    assert "--size 6" in grids(written)[0]
    assert grids(written, size=(6, 6))[0] == SIX


def test_the_flags_that_are_named_settle_the_words_below_too():
    written = text(lines(WIDE, "", "01q"), "checked so far")
    assert error(written).endswith("--blank q --size 6x8")


@pytest.mark.parametrize("remark", ["# checked", "# checked 7 times"])
def test_a_remark_that_a_key_shares_with_a_puzzle_pairs_nothing(remark):
    written = text(SIX, "", remark, SIX[::-1], "", remark, KEY, "", KEY[::-1])
    assert [getattr(entry, "solution", "refused") for entry in entries(written)] == [
        None,
        None,
        "refused",
        "refused",
    ]


@pytest.mark.parametrize(
    ("layout", "written"),
    [
        ("crosses", [["......", *SIX[1:]], [".1.1.0.0", *EIGHT[1:]]]),
        ("framed spaces", [EIGHT, FOUR]),
        ("x blanks", [["..0..1", "......", "......", "....11", "......", "0.00.."], FOUR]),
    ],
)
def test_squares_of_two_sizes_stay_apart(layout, written):
    assert grids(text(*([*PLAIN[layout](Puzzle(grid)), ""] for grid in written))) == written


@pytest.mark.parametrize(
    ("layout", "puzzle"),
    [
        ("bare bars", Puzzle(FOUR, same=[[[3, n], [3, n + 1]] for n in (1, 2, 3)])),
        (
            "signed boxes",
            Puzzle([*SIX[:5], ".0..11"], different=[[[6, 2], [6, 3]], [[6, 5], [6, 6]]]),
        ),
        (
            "zeros",
            Puzzle(SIX, same=[[[1, 3], [1, 4]]], different=[[[1, n], [1, n + 1]] for n in (1, 2)]),
        ),
    ],
)
def test_signs_in_place_of_bars_leave_a_row_a_row(layout, puzzle):
    assert puzzles(text(SIGNED[layout](puzzle))) == [puzzle]


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_title_wider_than_the_clues_may_show_blank_columns(is_merged):
    book = openpyxl.Workbook()
    book.active["B2"] = "Monday"
    if is_merged:
        book.active.merge_cells("B2:I2")
    draw(book.active, NARROW, top=3, left=2)
    assert error(saved(book)).endswith("--size 6 or --size B3:I8")
    assert grids(saved(book), size=(6, 8), corner=(3, 2)) == [NARROW]


def test_words_beside_a_clue_do_not_end_a_grid_without_borders():
    grid = [*SIX, ".0....", "..11.."]
    found = grids(workbook(grid, {"C7": "about 1", "A13": "Next"}))
    assert [type(each) for each in found] == [str, str]


def test_words_and_a_number_in_a_blank_row_are_no_title():
    found = grids(workbook([*SIX, "......", *SIX[:3]], {"B7": "About 1"}))
    assert [type(each) for each in found] == [str, str]


def test_a_last_clue_below_a_stray_number_is_not_dropped():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["B8"] = "Monday", 7
    book.active.merge_cells("A1:F1")
    draw(book.active, [*SIX, "......", ".1...."], top=2)
    assert [type(each) for each in grids(saved(book))] == [str, str]


def test_a_word_in_a_blank_row_does_not_part_a_frame():
    grid = [*SIX[:3], "......", *SIX]
    assert "'n/a'" in error(workbook(grid, {"A4": "n/a"}, style="borders"))
