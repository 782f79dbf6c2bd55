"""Bytes as numbered lines of text, streamed, whatever the encoding and the line ends."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from binairo_cp.formats import limits
from binairo_cp.formats.limits import MAX_LINE, MAX_WHOLE, UnreadableError

Numbered = tuple[int, str]
_ENCODINGS = ["utf_8", "cp1252", "utf_32", "utf_16"]
"""The first that fits is taken. The library ranks by likeness to prose, which rows of dots lack."""


def decoded(head: bytes, rest: Iterable[bytes]) -> Iterator[str]:
    """The text of bytes, in the encoding of their ``head``."""
    from charset_normalizer import from_bytes

    # A long head may end inside a character.
    end = next((at for at in range(len(head) // 4 * 4 - 4, 4000, -4) if head[at] < 128), None)
    fitting = from_bytes(head[:end], cp_isolation=_ENCODINGS, threshold=100)
    encoding = min((m.encoding for m in fitting), key=_ENCODINGS.index, default="utf_8")
    pieces = codecs.iterdecode(chain([head], rest), encoding, "replace")
    return filter(None, (piece.replace("\0", "") for piece in pieces))  # they cannot be seen


class Source(Iterator[Numbered]):
    """Numbered lines without their ends. Of a line over the limit, only the start is given."""

    def __init__(self, pieces: Iterable[str]) -> None:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self._pieces = filter(None, (newlines.decode(p, not p) for p in chain(pieces, [""])))
        self._text, self._number, self._cut = io.StringIO(), 0, False
        self._returned = list[Numbered]()

    def __next__(self) -> Numbered:
        if self._returned:
            return self._returned.pop()
        for _ in range(2 * MAX_WHOLE // MAX_LINE):
            was_cut, line = self._cut, self._text.readline()
            while line[-1:] != "\n" and len(line) <= MAX_LINE and (piece := next(self._pieces, "")):
                self._text = io.StringIO(piece)
                line += self._text.readline()
            if not line:
                raise StopIteration
            self._cut = len(line) > MAX_LINE and line[-1] != "\n"
            if not was_cut:
                self._number += 1
                # Files that were joined have a byte-order mark in the middle.
                return self._number, line.removesuffix("\n").removeprefix("\ufeff")
        raise UnreadableError(f"line {self._number} does not end, so nothing after it was read")

    def put_back(self, *lines: Numbered) -> None:
        self._returned += reversed(lines)

    def rest(self, limit: int = MAX_WHOLE) -> str:
        """All that is left, for a format that must be read whole."""
        start = "\n".join(line for _, line in reversed(self._returned)) + "\n" * (not self._cut)
        self._returned, whole = [], io.StringIO()
        whole.writelines([start, self._text.read()])
        while whole.tell() <= limit + 1 and (piece := next(self._pieces, "")):
            whole.write(piece)
        if limits.exceeds(text := whole.getvalue(), limit + 1):
            raise UnreadableError(limits.LARGE_FILE if limit == MAX_WHOLE else limits.LONG_LINE)
        return text
