"""Signs and clues that are listed by their places: as coordinates, or as the numbers of cells."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from binairo_cp.formats.doubt import DoubtError
from binairo_cp.formats.entry import Size, quoted
from binairo_cp.formats.runs import cut
from binairo_cp.formats.symbols import CROSSES
from binairo_cp.puzzle import MAX_SIDE, Grid, Place, PuzzleError, Sign

_SAME = re.compile("==?|eqs?|equal(?:s|ity|ities)?|sames?|alike")
_DIFFERENT = re.compile(
    f"[x{CROSSES}]|!=|<>|neq?|diff(?:s|ers?|erent|erences?)?|opp(?:s|osites?)?|cross(?:es)?"
    "|unequals?|inequalit(?:y|ies)|notequals?"
)
_STEPS = {"right": (0, 1), "down": (1, 0), "below": (1, 0), "bottom": (1, 0)}
_ROWS, _COLUMNS = {"row", "r", "y", "i"}, {"col", "column", "c", "x", "j"}
# "Horizontal" is said of a border and of the pair of cells that it parts, which cross.
AXES = {"horizontal", "vertical", "h", "v"}
_VAGUE = {"row", "r", "col", "column", "c", "cell", "and", "to", "not", *AXES, *_STEPS}
_VAGUE |= {"cells", "is", "are", "must", "be", "the", "as", "from", "with", "between", "sign"}
_TOKEN = re.compile(rf"[0-9]{{1,9}}|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[!=<>]+|[^\s\d!-~]|[{CROSSES}]")
_SIGN_LISTS = re.compile(
    "(?:constraint|sign|wall|edge|border|relation|link|marker|modifier|operator|restriction)s?"
)
_NAMED_CELLS = re.compile(rf"\W*[A-Z][0-9]+ ?[=x{CROSSES}] ?[A-Z][0-9]+\b")
_NO_SIGN = re.compile(
    r"^\s*[0-9]+ ?[x×] ?[0-9]+[^,;0-9]|^=\w+-\w+$"  # a size, or a formula
    r"|[._*?].*[._*?]|\s\.(?!\s*$)|^(?:[^0-9,]*+[01](?![0-9])){6}[^2-9,]*$"  # a damaged row
)


class Item(NamedTuple):
    """One sign or clue, whatever its punctuation or keys. A row comes before its column."""

    numbers: list[int]
    words: list[str]

    @property
    def is_pair(self) -> bool:
        """Whether the numbers are the rows and columns of two neighbours."""
        n = self.numbers
        return len(n) == 4 and abs(n[0] - n[2]) + abs(n[1] - n[3]) == 1

    @property
    def has_pair(self) -> bool:
        """Whether there are two neighbours, and at most one more number for the kind of sign."""
        ends = (self.numbers[:4], self.numbers[-4:])
        return len(self.numbers) < 6 and any(Item(end, []).is_pair for end in ends)

    @property
    def is_sign(self) -> bool:
        """Whether this can only be meant as a sign. ``x`` is also a clue, and in ``6x6``."""
        kinds = [word for word in self.words if kind_of([word]) is not None]
        enough = len(self.numbers) > (2 if set(kinds) == {"x"} else 1)
        return bool(kinds) and enough and _VAGUE.issuperset(set(self.words) - set(kinds))


def words_of(text: object) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(str(text)[:200]) if not token.isdigit()]


def kind_of(words: Sequence[str]) -> bool | None:
    """True if these words say "same", False if "different", and None if neither or both."""
    kinds = {bool(same) for w in words if (same := _SAME.fullmatch(w)) or _DIFFERENT.fullmatch(w)}
    return kinds.pop() != ("not" in words) if len(kinds) == 1 else None


@lru_cache(maxsize=64)  # each record of a pack has the same keys
def names_signs(name: str) -> bool:
    """Whether a key or a title announces signs."""
    words = words_of(name)
    return kind_of(words) is not None or any(map(_SIGN_LISTS.fullmatch, words))


def heads_signs(title: str) -> bool:
    """Whether a title says only that signs follow, as ``Equal:`` and ``Horizontal`` do."""
    words = set(words_of(title))
    known = {word for word in words if word in AXES or names_signs(word)}
    return bool(known) and words - known <= _VAGUE and not re.search("[0-9]", title)


def is_listed(text: str) -> bool:
    """Whether a line of text is meant as a sign in a list, if not in a form that is read."""
    if len(text) > 2000 or _NO_SIGN.search(text):
        return False
    item = item_of(text)
    is_pair = item.has_pair and max(item.numbers) <= MAX_SIDE and not re.search(r"\d[:.]\d", text)
    return item.is_sign or is_pair or bool(_NAMED_CELLS.match(text))


def item_of(value: object) -> Item:
    parts = list(_parts(value))
    return Item([p for p in parts if isinstance(p, int)], [p for p in parts if isinstance(p, str)])


def _parts(value: Any) -> Iterator[int | str]:
    if isinstance(value, dict):
        keys = [key for key in value if key != "id"]
        numbered = sorted((key for key in keys if _is_whole(value[key])), key=str)
        rows, columns = ([k for k in numbered if a & {*words_of(k)}] for a in (_ROWS, _COLUMNS))
        cells = [key for pair in zip(rows, columns, strict=False) for key in pair]
        yield from ["row"] * bool(cells)
        for key in dict.fromkeys([*cells, *sorted(keys, key=lambda key: key == "value")]):
            kind = kind_of(words_of(key)) if isinstance(value[key], bool) else None
            yield from _parts(value[key] if kind is None else "x="[kind == value[key]])
    elif isinstance(value, list | tuple):
        yield from (part for each in value for part in _parts(each))
    elif _is_whole(value):
        yield int(value)
    else:
        yield from (int(t) if t.isdecimal() else t.lower() for t in _TOKEN.findall(str(value)))


def _is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())


def listed_signs(key: str, values: Sequence[Any], size: Size, base: int) -> Iterator[Sign]:
    """The signs under a key, which may say their kind or direction. ``base`` is 0 or 1."""
    said, form = words_of(key), len(item_of(values[:1]).numbers) % 4  # all are written alike
    for value in values:
        numbers, words = item = item_of(value)
        same = kind_of(words) if kind_of(words) is not None else kind_of(said)
        step = next((_STEPS[word] for word in words + said if word in _STEPS), None)
        cells = []
        if len(numbers) % 4 == 0 or (len(numbers) <= 2 and step):
            cells = cut(numbers, 2)
        elif len(numbers) == 2 and _VAGUE.isdisjoint({*words, *said} - {"not", "cell"}):
            cells = cut(numbers, 1)
        unknown = [word for word in item.words if word not in _VAGUE and kind_of([word]) is None]
        if same is None or not cells or unknown or len(numbers) % 4 != form:
            raise DoubtError(f"{quoted(str(value))} may be a sign, but not in a form that is read")
        places = [_place(cell, size, base, value) for cell in cells]
        if step and len(places) == 1:
            places.append((places[0][0] + step[0], places[0][1] + step[1]))
        for one, other in zip(places[::2], places[1::2], strict=True):
            if not Item([*one, *other], []).is_pair:
                raise PuzzleError(f"the cells of the sign {quoted(str(value))} are not neighbours")
            yield Sign(one, other, same)


def listed_clues(lists: Mapping[str, Any], key: Grid, size: Size, base: int) -> list[list[str]]:
    """The rows that lists of clues fill. A bare cell number takes its value from the ``key``."""
    rows, count = [[""] * size[1] for _ in range(size[0])], 0  # all places are written alike
    for name, values in lists.items():
        said = [word.rstrip("s") for word in words_of(name) if word.rstrip("s") in ("sun", "moon")]
        for value in values.items() if isinstance(values, dict) else values:
            numbers, words = item_of(value)
            marks = said + [word for word in words if word != "row"]
            if not marks and len(numbers) > 1 + ("row" in words):
                marks = [str(numbers.pop())]
            count = count or len(numbers)
            if len(numbers) not in {1, 2} & {count} or len(marks) > 1 or not (marks or key):
                raise DoubtError(f"{quoted(str(value))} in {name} is not a place and a value")
            row, column = _place(numbers, size, base, value)
            mark = marks[0] if marks else key[row - 1][column - 1]
            if rows[row - 1][column - 1] not in ("", mark):
                raise PuzzleError(f"two clues are listed for row {row}, column {column}")
            rows[row - 1][column - 1] = mark
    return rows


def _place(numbers: Sequence[int], size: Size, base: int, value: object) -> Place:
    row, column = [n - base for n in numbers] if numbers[1:] else divmod(numbers[0] - base, size[1])
    if not (0 <= row < size[0] and 0 <= column < size[1]):
        where = f"off the {size[0]}x{size[1]} grid, counted from {base}"
        raise PuzzleError(f"{quoted(str(value))} is {where}")
    return row + 1, column + 1
