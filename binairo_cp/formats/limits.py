"""The limits on input, and the refusals that name them."""

MB = 1 << 20
MAX_LINE = MB
MAX_WHOLE = 64 * MB
MAX_NESTING = 32

LONG_LINE = f"it is over the limit of {MAX_LINE // MB} MB for one record or line"
LARGE_FILE = f"it is over the limit of {MAX_WHOLE // MB} MB for a file that is read whole"
DEEP_JSON = f"the JSON is nested more deeply than the limit of {MAX_NESTING}"


class UnreadableError(ValueError):
    """The rest of a file cannot be read."""


def exceeds(text: str, limit: int) -> bool:
    """Whether ``text`` takes more than ``limit`` bytes of UTF-8."""
    may_be_over = 4 * len(text) > limit and not text.isascii()
    return len(text) > limit or (may_be_over and len(text.encode(errors="replace")) > limit)
