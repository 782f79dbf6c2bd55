"""Gives each answer key to its puzzle.

A *key* is a full grid among unfinished ones, or a grid whose caption calls it a solution. The
number or the name in its caption says whose it is. Failing that, its place does.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from binairo_cp.formats.entry import BadEntry, Entry, Found
from binairo_cp.formats.foreign import KEY_WORD
from binairo_cp.formats.measures import SIZE_IN_WORDS
from binairo_cp.puzzle import BLANK

MOST_HELD = 1000
"""The puzzles that wait for keys at the end of a file: more than a book has, in a few MB."""

_KEY_WORDS = re.compile(rf"(?i)^\W*{KEY_WORD}\b(?: key)?(?: grid)?\W*(?:(?:to|for|of)\b)?")
_AT_MOST_A_NUMBER = re.compile(r"\W*(?:[^\W\d]*\W*[0-9]+\W*)?")
_NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.,])[0-9]{1,9}(?![.,]?[0-9])")

_Item = Entry | BadEntry


def with_keys(entries: Iterable[_Item], hold: int = MOST_HELD) -> Found:
    """The entries, with each key moved into its puzzle's ``solution``, or else refused.

    Only an entry with a ``caption`` can be a key. If there are only keys, they are puzzles. At
    most ``hold`` puzzles wait for theirs; where that is 1, a record does not wait at all.
    """
    held: list[_Item] = []
    waiting = passed = 0
    for entry in entries:
        is_key = _is_key(entry)
        if (waiting >= hold and not is_key) or len(held) - waiting >= max(hold, MOST_HELD):
            yield from _paired(held, passed)
            held, waiting, passed = [], 0, passed + waiting
        if hold == 1 and not held and isinstance(entry, Entry) and entry.caption is None:
            passed += 1
            yield entry
        else:
            held.append(entry)
            waiting += not is_key
    yield from _paired(held, passed)


def _is_key(entry: _Item) -> bool:
    if isinstance(entry, BadEntry) or entry.caption is None or entry.solution:
        return False
    if BLANK not in "".join(entry.puzzle.grid):
        return True
    # "Answer to puzzle 2" is the title of a key, unlike "Solved in 0.2 s" or "Key West".
    rest = _KEY_WORDS.sub("", entry.caption)
    return rest != entry.caption and _AT_MOST_A_NUMBER.fullmatch(rest) is not None


def _paired(items: Sequence[_Item], passed: int) -> Iterable[_Item]:
    """``passed`` puzzles came before these items."""
    keys = {at: item for at, item in enumerate(items) if isinstance(item, Entry) and _is_key(item)}
    if not keys or (len(keys) == len(items) and not passed):
        return items
    owners = _owners(items, keys, passed)
    result = dict(enumerate(items))
    for at, key in keys.items():
        owner = items[owners[at]] if at in owners else None
        if isinstance(owner, Entry):
            result[owners[at]] = _with_key(owner, key)
            del result[at]
        else:
            cause = "this answer key belongs to no puzzle that was read; give both the same number"
            result[at] = BadEntry(key.name, f"{key.place}: {cause}, or put it right below its own")
    return result.values()


def _owners(items: Sequence[_Item], keys: dict[int, Entry], passed: int) -> dict[int, int]:
    """Each key's owner, where its caption and its place leave no doubt.

    What a key merely shares with a puzzle may be a remark or a spoilt size. It tells against the
    key's place only where every key has a number, or every grid a name.
    """
    named = _by_caption(items, keys, passed)
    if len(named) == len(keys) and all(isinstance(item, Entry) and _label(item) for item in items):
        return named
    are_numbered = all(map(_numbers, keys.values()))
    sure = {at: owner for at, owner in named.items() if are_numbered or _has_key_word(keys[at])}
    placed = _by_place(items, keys, sure)
    claimed = {*named, *named.values()}
    return sure | {
        at: owner
        for at, owner in placed.items()
        if named.get(at) == owner or claimed.isdisjoint([at, owner])
    }


def _has_key_word(key: Entry) -> bool:
    return _KEY_WORDS.match(key.caption or "") is not None


def _label(item: _Item) -> str:
    """What an item is called, in lower case, without any size or word for a key."""
    if isinstance(item, BadEntry):
        return item.name.lower().strip(" :#()")
    ids = [str(value) for key, value in item.extra.items() if key.lower() == "id"]
    label = item.caption or (item.name if item.is_named else "".join(ids))
    return SIZE_IN_WORDS.sub("", _KEY_WORDS.sub("", label)).lower().strip(" :#()")


def _numbers(item: _Item) -> list[int]:
    return [int(number) for number in _NUMBER.findall(_label(item))]


def _by_caption(items: Sequence[_Item], keys: dict[int, Entry], passed: int) -> dict[int, int]:
    """Each key's owner, where its caption names one. A puzzle without a number has its ordinal."""
    called = defaultdict[int | str, list[int]](list)
    puzzles = [at for at in range(len(items)) if at not in keys]
    for ordinal, at in enumerate(puzzles, passed + 1):
        called[(_numbers(items[at]) or [ordinal])[0]].append(at)
        called[_label(items[at])].append(at)
    owners: dict[int, int] = {}
    taken, uses = set[int](), Counter(map(_label, keys.values()))
    for at, key in keys.items():
        name: int | str = numbers[0] if (numbers := _numbers(key)) else _label(key)
        is_telling = isinstance(name, int) or (name != "" and len(called[name]) == uses[name] == 1)
        free = [other for other in called[name] if is_telling and other not in taken]
        before = [other for other in free if other < at]
        rivals = before or [other for other in free if _label(items[other])]
        likeness = {other: len(_words(key) & _words(items[other])) for other in rivals}
        best = [other for other in rivals if likeness[other] == max(likeness.values())]
        if len(best) == 1:
            owners[at] = best[0]
            taken.add(best[0])
    return owners


def _words(item: _Item) -> set[str]:
    return set(re.findall(r"\w+", _label(item)))


def _by_place(
    items: Sequence[_Item], keys: dict[int, Entry], known: dict[int, int]
) -> dict[int, int]:
    """Each other key's owner. Keys follow their puzzles, unless the input starts with a key."""
    runs = [list(run) for _, run in groupby(range(len(items)), keys.__contains__)]
    if 0 in keys:
        runs.reverse()
    taken = set(known.values())
    all_read = all(isinstance(item, Entry) for item in items)
    owners: dict[int, int] = {}
    for puzzles, answers in pairwise(runs):
        if answers[0] not in keys:
            continue
        nearest = puzzles[0] if 0 in keys else puzzles[-1]
        if len(answers) == 1 and all_read and _share_a_sheet(items[nearest], keys[answers[0]]):
            puzzles = [nearest]
        if not all_read and len(puzzles) + len(answers) > 2:
            continue  # a refusal may stand for any number of puzzles or keys
        puzzles = [at for at in puzzles if at not in taken]
        answers = [at for at in answers if at not in known]
        if len(puzzles) == len(answers):
            owners |= dict(zip(answers, puzzles, strict=True))
    return {
        at: owner for at, owner in owners.items() if not _numbers_differ(keys[at], items[owner])
    }


def _share_a_sheet(one: _Item, other: Entry) -> bool:
    """Whether the places differ only in their last part, the line or the row."""
    return isinstance(one, Entry) and one.place.split(", ")[:-1] == other.place.split(", ")[:-1]


def _numbers_differ(key: Entry, owner: _Item) -> bool:
    ours, theirs = set(_numbers(key)), set(_numbers(owner))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _with_key(entry: Entry, key: Entry) -> _Item:
    """The key may be wrong: that is for the audit to say."""
    entry = in_digits_of_key(entry, key.symbols)
    puzzle, answer = entry.puzzle, key.puzzle
    if (answer.height, answer.width) != (puzzle.height, puzzle.width):
        cause = f"is {answer.height}x{answer.width}, unlike the puzzle"
    elif entry.solution not in (None, answer.grid):
        cause = "is its second, and differs from the first"
    elif answer.signs and not puzzle.signs:
        cause = "has signs, but the puzzle has none; put them with the puzzle"
    elif puzzle.rules.distinct and not answer.rules.distinct:
        cause = "has no rule 3, unlike the puzzle; state the rule above the puzzle"
    else:
        return replace(entry, solution=answer.grid, extra={**key.extra, **entry.extra})
    return BadEntry(entry.name, f"{entry.place}: its key ({key.place}) {cause}")


def in_digits_of_key(entry: Entry, symbols: tuple[str, str]) -> Entry:
    """A puzzle whose clues are all ``1`` is written in 1s and 2s if its own key is."""
    if symbols != ("1", "2") or entry.symbols != ("0", "1") or "0" in str(entry.puzzle):
        return entry
    grid = tuple(row.replace("1", "0") for row in entry.puzzle.grid)
    return replace(entry, puzzle=replace(entry.puzzle, grid=grid), symbols=symbols)
