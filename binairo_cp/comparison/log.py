"""``runs.jsonl``: locked while in use, only added to, and read again after a kill."""

from __future__ import annotations

import fcntl
import json
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import ValidationError

from binairo_cp.comparison.runs import (
    VERSION,
    ComparisonError,
    OtherSettingsError,
    Run,
    RunKey,
    Settings,
)
from binairo_cp.comparison.sources import edited_files
from binairo_cp.output.files import open_named

T = TypeVar("T")

_START = b'{"version": '
WAYS_ON = "read them with the report command, use another folder, or discard them with `force=True`"
_SAME_TO_RESUME = "task", "timeout", "memory_mb", "repeats", "seed", "cold", "puzzles"


class Log:
    """The runs of one folder. Any thread may add to it."""

    def __init__(self, path: Path) -> None:
        self.runs: dict[RunKey, Run] = {}
        self._path = path
        self._adding = threading.Lock()
        self._failure: OSError | None = None
        self._file = open_named(path, "a+b", path)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            raise ComparisonError(f"{path}: another comparison is running in this folder") from None

    def close(self) -> None:
        with self._adding:
            self._file.close()

    def clear(self) -> None:
        self._file.truncate(0)

    def resume(self, settings: Settings) -> None:
        """Take in the runs so far, and drop a torn last line. A refusal changes nothing."""
        self._file.seek(0)
        advice = "remove the line, or start again with `force=True`"
        runs, whole = read_runs(self._file, self._path, advice)
        for then in {run.settings for run in runs.values()}:
            if changes := changed_settings(then, settings):
                raise OtherSettingsError(
                    f"{self._path}: this folder holds runs with other settings ({changes}); "
                    f"{WAYS_ON}"
                )
        self.runs = runs
        self._file.truncate(whole)
        self._file.seek(max(0, whole - 1))
        if self._file.read(1) not in b"\n":
            self._append(b"\n")

    def add(self, runs: Iterable[Run]) -> None:
        with self._adding:
            new = {run.key: run for run in runs}
            self._append("".join(json.dumps(r.to_dict()) + "\n" for r in new.values()).encode())
            self.runs |= new

    def _append(self, data: bytes) -> None:
        """A write that fails may tear a line, so none may follow it."""
        if self._failure:
            raise self._failure
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            self._failure = error
            raise


def read_runs(file: BinaryIO, path: Path, advice: str) -> tuple[dict[RunKey, Run], int]:
    """The runs of a log, and how many bytes come before a torn last line."""
    runs: dict[RunKey, Run] = {}
    whole = 0
    for number, line in enumerate(file, 1):
        if _is_torn(line, first=not runs):
            break
        if line.strip():
            place = f"{path}, line {number}"
            run = _run_of(line, place, advice)
            if runs.setdefault(run.key, run) is not run:
                raise ComparisonError(f"{place}: this run is there twice; remove one of the lines")
        whole += len(line)
    return runs, whole


def first_settings(path: Path) -> Settings | None:
    """Those of a log's first run. None if there is none, for whatever reason."""
    try:
        with path.open("rb") as file:
            return _run_of(file.readline(), "", "").settings
    except (OSError, ComparisonError):
        return None


def stored_record(
    data: bytes,
    validate: Callable[[dict[str, Any]], T],
    newest: int,
    *,
    what: str,
    place: str,
    advice: str = "",
) -> T:
    """One JSON object of a version that is read. Raises ComparisonError for anything else."""
    ending = f"; {advice}" if advice else ""
    try:
        values = json.loads(data)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise ComparisonError(f"{place}: not a {what}: it must be one JSON object{ending}")
    _refuse_newer(values.get("version"), newest, f"{place}: the {what}")
    try:
        return validate(values)
    except ValidationError as error:
        raise ComparisonError(f"{place}: not a {what}: {_first_fault(error)}{ending}") from None


def _refuse_newer(version: object, newest: int, what: str) -> None:
    if isinstance(version, int) and version > newest:
        raise ComparisonError(
            f"{what} has version {version}, but this binairo reads up to {newest}; "
            "upgrade binairo-cp"
        )


def _first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"


def changed_settings(then: Settings, now: Settings) -> str:
    """What keeps runs from going on, in words.

    A new release of this package is no change, though its own back ends bear its number.
    """

    def versions(of: Settings) -> dict[str, str]:
        return {name: f"{v} ".removeprefix(f"{of.binairo} ") for name, v in of.backends.items()}

    keys = _SAME_TO_RESUME if versions(then) == versions(now) else (*_SAME_TO_RESUME, "backends")
    if differences := then.differences(now, keys, "{} then, {} now"):
        return differences
    edited = [] if then.files is None else list(edited_files(then.files, now.files or {}))
    return f"{', '.join(edited)} changed since" if edited else ""


def _is_torn(line: bytes, first: bool) -> bool:
    """Whether a line is only the start of a run, rather than a whole one or other text."""
    if line.endswith(b"\n") or (first and not _START.startswith(line[: len(_START)])):
        return False
    try:
        json.JSONDecoder().raw_decode(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return True
    return False


def _run_of(line: bytes, place: str, advice: str) -> Run:
    return stored_record(line, Run.of, VERSION, what="run", place=place, advice=advice)
