"""``--progress``: the player's grid, read in the symbols of its puzzle."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import replace
from itertools import islice

from binairo_cp import BadEntry, Entry, InputError, PuzzleError
from binairo_cp.cli.printing import show_as_read
from binairo_cp.cli.reading import Input
from binairo_cp.formats import Reading
from binairo_cp.formats.entry import Found
from binairo_cp.formats.pack import grid_in_symbols
from binairo_cp.puzzle import BLANK, Grid, typed_rows

_FILE_NAME = re.compile(r".*\w\.[a-z]{3,5}")
_SWAP = str.maketrans("01", "10")


def with_progress(entries: Found, progress: str, puzzles: Input) -> Found:
    """The entries, each with the grid that the flag gives. Raises InputError for a bad file."""
    if progress == "-" and "-" in puzzles.sources:
        raise InputError("standard input can hold the puzzle or the progress, but not both")
    is_file = progress == "-" or os.path.lexists(progress) or _FILE_NAME.fullmatch(progress)
    played = _entry_in(progress, puzzles) if is_file else progress
    return (_played(entry, played) if isinstance(entry, Entry) else entry for entry in entries)


def _entry_in(file: str, puzzles: Input) -> Entry:
    flags = puzzles.flags | Reading(odd="either")  # the puzzle checks the size
    first, *others = islice(Input((file,), flags).entries(), 2)
    if isinstance(first, BadEntry):
        raise InputError(f"--progress: {first.error}")
    if others:
        raise InputError(f"--progress: {file} holds more than one grid")
    show_as_read(first, sys.stderr)
    return first


def _played(entry: Entry, played: Entry | str) -> Entry | BadEntry:
    if isinstance(played, Entry):
        return replace(entry, progress=_aligned(played, entry))
    try:
        rows = typed_rows(played)
        grid = grid_in_symbols(rows[0] if len(rows) == 1 else rows, entry)
    except PuzzleError as error:
        return BadEntry(entry.name, f"--progress: {error}")
    return replace(entry, progress=grid)


def _aligned(played: Entry, entry: Entry) -> Grid:
    """A file was read on its own, so its 0 may be the puzzle's 1.

    Symbols that both use settle that. A picture's looks are told by the clues, which it shows.
    """
    grid = played.progress or played.puzzle.grid
    if played.picture_note or entry.picture_note:
        pairs = zip("".join(entry.puzzle.grid), "".join(grid), strict=False)
        agreements = [clue == cell for clue, cell in pairs if BLANK not in (clue, cell)]
        swapped = bool(agreements) and not any(agreements)
    else:
        shown = {played.symbols[int(cell)]: int(cell) for cell in "".join(grid) if cell != BLANK}
        swapped = all(entry.symbols[1 - value] == symbol for symbol, value in shown.items())
    return tuple(row.translate(_SWAP) for row in grid) if swapped else grid
