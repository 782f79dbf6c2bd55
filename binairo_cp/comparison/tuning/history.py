"""``search.json``: what a tuning has tried, and the time that took, so that it can go on."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import Field

from binairo_cp.backends.backend import Options
from binairo_cp.comparison.log import changed_settings, stored_record
from binairo_cp.comparison.runs import Clock, Model, OtherSettingsError, Settings
from binairo_cp.output.files import write_text

VERSION = 1
HISTORY = "search.json"
_WAYS_ON = "use another folder, or start again with `force=True`"

Fate = Literal["measured", "dropped", "refused", "wrong"]
Progress = Callable[[float, str | None], object]


class Attempt(Model):
    """One set of options on the training puzzles, until it was ``dropped`` for being slow.

    ``costs`` are its PAR-2 on each of ``puzzles``, and ``wall_seconds`` the wall-clock times.
    ``score`` is the mean logarithm of its cost over the default's, or a guess at that unless it was
    ``measured``. ``detail`` says why it was refused, or why a run failed other than by a timeout.
    """

    options: dict[str, str]
    fate: Fate
    score: float
    puzzles: list[str] = Field(default_factory=list)
    costs: list[float] = Field(default_factory=list)
    wall_seconds: list[float] = Field(default_factory=list)
    detail: str | None = None
    seconds: float = 0


class OptionSearch(Model):
    """The first attempt is the default's. ``chosen`` are the options that go to the race."""

    version: int = VERSION
    settings: Settings
    clock: Clock
    space: dict[str, str]
    seconds: float = 0
    attempts: list[Attempt] = Field(default_factory=list)
    chosen: dict[str, str] | None = None


class History:
    """A search that is written whole at each change. Its time runs on from ``started``."""

    def __init__(
        self, folder: Path, search: OptionSearch, started: float, budget: float, progress: Progress
    ) -> None:
        self.budget = budget
        self._progress = progress
        self.search = search
        self._path = folder / HISTORY
        self._origin = started - search.seconds

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._origin

    @property
    def attempts(self) -> list[Attempt]:
        return self.search.attempts

    def attempt_with(self, options: Options) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.options == options), None)

    def best(self) -> Attempt | None:
        """The best that was measured, other than the default."""
        measured = (attempt for attempt in self.attempts[1:] if attempt.fate == "measured")
        return min(measured, key=lambda attempt: attempt.score, default=None)

    def tell(self, news: str | None = None) -> None:
        self._progress(self.seconds, news)

    def save(self, **changes: object) -> None:
        self.search = self.search.model_copy(update={"seconds": self.seconds} | changes)
        write_text(self._path, json.dumps(self.search.to_dict()) + "\n", force=True)


def stored_search(folder: Path) -> OptionSearch | None:
    path = folder / HISTORY
    if not path.is_file():
        return None
    data, validate = path.read_bytes(), OptionSearch.model_validate
    return stored_record(data, validate, VERSION, what="search", place=str(path), advice=_WAYS_ON)


def refuse_other_search(then: OptionSearch, now: OptionSearch, folder: Path) -> None:
    changes = changed_settings(then.settings, now.settings)
    if then.clock != now.clock:
        changes = f"clock: {then.clock} then, {now.clock} now"
    if not changes and then.space != now.space:
        changes = "the options to search"
    if changes:
        raise OtherSettingsError(
            f"{folder}: holds a tuning with other settings ({changes}); {_WAYS_ON}"
        )
