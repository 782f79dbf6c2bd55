"""Reading stored comparisons, and joining them. Nothing here needs a solver or a puzzle."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from binairo_cp.comparison.log import read_runs, stored_record
from binairo_cp.comparison.runs import ComparisonError, Reference, Run, Settings
from binairo_cp.comparison.summary import VERSION, Summary

RUNS, SUMMARY, PAGE = "runs.jsonl", "summary.json", "index.html"
LIMITS = "puzzles", "task", "timeout", "memory_mb", "cold"


@dataclass(frozen=True, slots=True)
class Stored:
    """The runs of the puzzles that every back end has finished, and what a reader should know."""

    place: str
    runs: Sequence[Run]
    notes: Sequence[str] = ()
    planned_repeats: int = 0

    @property
    def settings(self) -> Settings:
        return self.runs[0].settings

    def unfinished(self) -> str | None:
        done, (planned, *_) = len({run.puzzle for run in self.runs}), self.settings.puzzles.split()
        if planned.isdecimal() and done < int(planned):
            return f"{self.place} is unfinished: {done} of {planned} puzzles have all their runs"
        if self.settings.repeats < self.planned_repeats:
            repeats = f"{self.settings.repeats} of {self.planned_repeats}"
            return f"{self.place} is unfinished: {repeats} repeats have all their runs"
        return None

    def refuse_other(self, other: Stored, keys: Sequence[str]) -> None:
        if changes := self.settings.differences(other.settings, keys, "{} against {}"):
            raise ComparisonError(f"{self.place} and {other.place} are not comparable ({changes})")


def load(path: Path) -> Stored:
    """A folder, its log or its summary. It is only read, so a comparison may be running in it."""
    file = path
    if path.is_dir():
        file = path / RUNS if (path / RUNS).exists() else path / SUMMARY
        if not file.exists():
            raise ComparisonError(f"{path}: holds neither {RUNS} nor {SUMMARY}")
    if file.suffix.lower() == ".json":
        return _from_summary(file, str(path))
    with file.open("rb") as stream:
        runs = list(read_runs(stream, file, "mend or remove the line")[0].values())
    if not runs:
        raise ComparisonError(f"{file}: holds no run")
    first = Stored(f"{file}: its first run", runs)
    for run in {run.settings: run for run in runs}.values():
        first.refuse_other(Stored("a later one", [run]), (*LIMITS, "repeats"))
    planned = runs[0].settings.repeats
    warm = not runs[0].settings.cold and runs[0].settings.fresh_repeats
    if warm or not _whole_puzzles(runs):  # a tuning's race too is run a repeat at a time
        runs = first_repeats(runs, _whole_repeats(runs))
    return Stored(str(path), _whole(runs, str(path)), planned_repeats=planned)


def finished_runs(runs: Sequence[Run]) -> list[Run]:
    """Of runs that were made a repeat at a time, those that are the same for all contestants."""
    return _whole_puzzles(first_repeats(runs, _whole_repeats(runs))) if runs else []


def first_repeats(runs: Sequence[Run], repeats: int) -> list[Run]:
    """The runs as if no more repeats had been asked for."""
    if repeats >= runs[0].settings.repeats:
        return list(runs)
    settings = runs[0].settings.model_copy(update={"repeats": repeats})
    return [replace(run, settings=settings) for run in runs if run.repeat <= repeats]


def join(parts: Sequence[Stored]) -> Stored:
    """Several comparisons as one. A back end that comes again is named for its folder."""
    runs: list[Run] = []
    notes = [note for part in parts for note in part.notes]
    for part in parts:
        parts[0].refuse_other(part, (*LIMITS, "repeats"))
        if part.settings.shares_solvers != parts[0].settings.shares_solvers:
            raise ComparisonError(
                f"{parts[0].place} and {part.place} are not comparable (one is from an earlier "
                "release, which kept a warm solver from repeat to repeat)"
            )
        taken = {run.backend for run in runs}
        renamed = {}
        for name in sorted(taken & {run.backend for run in part.runs}):
            renamed[name] = _free_name(name, Path(part.place), taken)
            notes.append(f"{name} ran again in {part.place}, and is there called {renamed[name]}")
        runs += [
            replace(run, backend=renamed[run.backend]) if run.backend in renamed else run
            for run in part.runs
        ]
    place = " with ".join(part.place for part in parts)
    return Stored(place, _whole(runs, place), notes, max(part.planned_repeats for part in parts))


def _free_name(name: str, path: Path, taken: set[str]) -> str:
    folder = (path.parent if path.name in (RUNS, SUMMARY) else path).resolve().name
    options = (f"{name} ({folder})", *(f"{name} ({folder}, {n + 2})" for n in range(len(taken))))
    return next(option for option in options if option not in taken)


def _whole_repeats(runs: Sequence[Run]) -> int:
    """The first counts even if it is not yet whole."""
    counts = Counter(run.repeat for run in runs)
    whole = 1
    while counts[whole + 1] and counts[whole + 1] == counts[1]:
        whole += 1
    return whole


def _whole(runs: Sequence[Run], place: str) -> list[Run]:
    if not (whole := _whole_puzzles(runs)):
        raise ComparisonError(f"{place}: no puzzle has all its runs yet; let compare go on")
    return whole


def _whole_puzzles(runs: Sequence[Run]) -> list[Run]:
    """The runs of the puzzles that lack none, in the order of the input where that is known."""
    repeats = runs[0].settings.repeats
    backends = {run.backend for run in runs}.union(runs[0].settings.backends)
    counts = Counter(run.puzzle for run in runs if 1 <= run.repeat <= repeats)
    numbers = {run.puzzle: run.number for run in runs if run.number}
    whole = [r for r in runs if counts[r.puzzle] == len(backends) * repeats and r.repeat <= repeats]
    return sorted(whole, key=lambda run: numbers.get(run.puzzle, math.inf))


def _from_summary(file: Path, place: str) -> Stored:
    data, validate = file.read_bytes(), Summary.model_validate
    summary = stored_record(data, validate, VERSION, what="summary", place=str(file))
    names = [backend.name for backend in summary.backends]
    uneven = any([one.name for one in puzzle.backends] != names for puzzle in summary.puzzles)
    if uneven or not (names and summary.puzzles and summary.machines):
        raise ComparisonError(f"{file}: not a summary: it must have each back end on each puzzle")
    note = f"{place} is a summary: each run stands at its puzzle's mean time or worst status"
    doubts = (
        f"{place}: no other family confirmed {b.unconfirmed} of the proofs of {b.name}"
        for b in summary.backends
        if b.unconfirmed
    )
    return Stored(place, list(_runs_of(summary)), [note, *doubts])


def _runs_of(summary: Summary) -> Iterator[Run]:
    """Runs that have the summary's means. With no ``stop`` or solutions, none is judged again."""
    settings = summary.settings
    for number, puzzle in enumerate(summary.puzzles, 1):
        known = Reference(verdict=puzzle.verdict, grade=puzzle.grade, solutions=(), confirmed_by=())
        for backend, shown in zip(summary.backends, puzzle.backends, strict=True):
            build, rest = backend.mean_build_seconds or 0, backend.mean_solve_seconds or 0
            seconds, cpu_seconds = shown.seconds or 0, None
            if summary.clock == "cpu":  # of wall-clock time, only the back end's mean is known
                cpu_seconds = seconds
                seconds *= (build + rest) / (backend.mean_cpu_seconds or math.inf)
            for repeat in range(1, settings.repeats + 1):
                yield Run(
                    puzzle=puzzle.name,
                    backend=backend.name,
                    repeat=repeat,
                    status=shown.status,
                    seconds=seconds,
                    cpu_seconds=cpu_seconds,
                    build_seconds=build and seconds * build / (build + rest),
                    peak_mb=backend.peak_mb,
                    statistics=backend.statistics,
                    stop="",
                    detail=shown.detail,
                    solutions=(),
                    image=0,
                    number=number,
                    size=puzzle.size,
                    rules=puzzle.rules,
                    record=puzzle.record,
                    reference=known,
                    family=backend.family,
                    backend_version=" and ".join(backend.versions) or None,
                    cached=backend.cached,
                    model=backend.model,
                    files=(settings.files or {}).get(backend.name, {}),
                    threaded=backend.threaded,
                    finished="",
                    process=0,
                    machine=summary.machines[number % len(summary.machines)],
                    settings=settings,
                )
