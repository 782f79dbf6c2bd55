"""Records of other programs: whatever may be part of the puzzle is put under our keys."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from binairo_cp.formats import places
from binairo_cp.formats.doubt import DoubtError
from binairo_cp.formats.entry import Size, quoted
from binairo_cp.formats.measures import parse_size

Record = Mapping[str, Any]

GRID_KEYS = ("grid", "puzzle", "board", "task", "problem")
SIGN_KEYS = ("same", "different")
KEYS = {"version", "name", "named", "grid", "rules", "label", "solution", "progress", *SIGN_KEYS}
TANGO = re.compile(r"\btango\b", re.IGNORECASE)
VARIANT = re.compile(r"[0-9]+(?:x[0-9]+){2,}|[0-9]+(?:in[0-9]+)+|(?:[0-9]+ ){2}(?!0 1)[01] [01]")
"""Tags of grids within grids, and a size followed by switches for other rules."""
SOLUTION = re.compile(r"(?i)(?:\w+[ _])?(?:solution|solved|answer|key)s?(?:[ _]?(?:grid|board))?")

_CLUES = re.compile(
    r"(?i)(?:clue|given|symbol|cell|sun|moon|preset|pre_?filled|fixed|initial)s?"
    r"[ _]?(?:cells?|grid|board|values|state|positions)?[ _]?(?:idxes|indexes|indices)?"
)
_PLAIN_GAMES = re.compile(
    r"(?i)\W*(?:(?:binairo|binary|takuzu|tango|unruly|linkedin|puzzle|plus|standard|classic|normal"
    r"|regular|default|none|odd|[0-9]+x[0-9]+)[\W_]*)*[0-9]*"
)
_HINTS_OF_SIGNS = ("=", "×", "≠", "'x'", "eq", "same", "opp", "diff", "cross", "[[[")
_FOUR_NUMBERS = re.compile(r"\[\[\d+(?:, \d+){3}\]")
_GAME_KEYS = ("game", "variant", "type")
_SIDES = (("height", "width"), ("rows", "columns"), ("rows", "cols"), ("h", "w"))


def with_our_keys(record: Record) -> dict[str, Any]:
    """The record with its grid, if it has one, under ``grid``, and our keys in lower case."""
    ours = KEYS.union(GRID_KEYS)
    found = {k.lower() if k.lower() in ours else k: value for k, value in record.items()}
    others = (key for key in found if _CLUES.fullmatch(key) and is_grid(found[key], size_in(found)))
    if keys := [key for key in GRID_KEYS if key in found] or list(others):
        key = max(keys, key=lambda k: (isinstance(found[k], list), isinstance(found[k], str)))
        grid = found.pop(key)
        if isinstance(grid, dict) and not found.keys() & grid.keys():
            return with_our_keys(found | grid)
        found["grid"] = grid
    return found


def is_grid(value: object, size: Size | None) -> bool:
    """Whether a value is all the cells rather than a list of some, or a mask of true and false."""
    if not isinstance(value, list) or not value or re.search(r"\{|^[][, TrueFals]*$", repr(value)):
        return isinstance(value, str)
    widths = {len(row) if isinstance(row, list | str) and len(row) > 3 else 1 for row in value}
    return len(value) * max(widths) == size[0] * size[1] if size else min(widths) > 3


def size_in(record: Record) -> Size | None:
    stated = [[record[a], record[b]] for a, b in _SIDES if a in record and b in record]
    stated += [record[key] for key in ("size", "grid_size", "gridSize", "n") if key in record]
    size = stated[0] if stated else ""
    return parse_size("x".join(map(str, size)) if isinstance(size, list) else str(size).strip())


def is_tango(extra: Record) -> bool:
    """Whether the game is named as Tango. Raises PuzzleError for a variant that we do not know."""
    tags = {k.lower(): v for k, v in extra.items() if k.lower() in _GAME_KEYS and type(v) is str}
    if not _PLAIN_GAMES.fullmatch(variant := tags.get("variant", "")[:100]):
        raise DoubtError(f"the variant {quoted(variant)} may have rules that are not known here")
    return any(map(TANGO.search, tags.values()))


def clue_lists(extra: Record) -> dict[str, Any]:
    """The keys that list clues by their places."""
    lists = {k: v for k, v in extra.items() if isinstance(v, list | dict) and _CLUES.fullmatch(k)}
    return {k: value for k, value in lists.items() if re.search(r"(?<!')\d|\d\D\d", repr(value))}


def sign_lists(key: str, value: Any) -> Iterator[tuple[str, list[Any]]]:
    """The lists of signs in a value, each with the keys above it. The name or the content tells."""
    is_text = isinstance(value, str) and places.names_signs(key)  # a table's field, or a note
    if is_text and (value.startswith("\n") or places.item_of(value).numbers[1:]):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
        value = value if isinstance(value, list | dict) else re.findall("[^;\n]+", str(value))
    if not value or not isinstance(value, list | dict):
        return
    named = places.names_signs(key) or key.lower() in places.AXES
    text = repr(value).lower()
    if not (named or any(map(text.__contains__, _HINTS_OF_SIGNS)) or _FOUR_NUMBERS.search(text)):
        return
    if isinstance(value, list):
        items = list(map(places.item_of, value))
        marked = any(item.numbers or places.kind_of(item.words) is not None for item in items)
        listed = any(item.is_sign for item in items) or all(item.is_pair for item in items)
        if listed or (named and marked) or "'='" in text:
            yield key, value
    elif named and all(places.item_of(name).numbers[1:] for name in value):  # {"0,1-0,2": "="}
        yield key, list(value.items())
    elif named or value.keys().isdisjoint(GRID_KEYS):
        for name, inner in value.items():
            yield from sign_lists(f"{key} {name}", inner)
