"""``hint``."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from binairo_cp.backends.registry import lookup
from binairo_cp.explanation.steps import Step
from binairo_cp.hints import advice
from binairo_cp.hints.advice import Advice
from binairo_cp.outcomes import Status
from binairo_cp.puzzle import (
    BLANK,
    Cell,
    Grid,
    Place,
    Puzzle,
    Rows,
    rows_of,
    typed_rows,
    with_cells,
)
from binairo_cp.solver import DEFAULT_TIMEOUT, check_call
from binairo_cp.techniques import Technique
from binairo_cp.use_cases import use_case
from binairo_cp.verification.answers import ask
from binairo_cp.verification.consulting import settle
from binairo_cp.verification.rule_3 import VerdictRecord, noting_rule_3
from binairo_cp.verification.verdicts import STATUS_OF, Judgement, Verdict
from binairo_cp.workers.runner import INLINE, Runner
from binairo_cp.workers.tasks import UnfinishedError, work

_NO_SOLUTION = "The puzzle has no solution, so no move is right."
_CLUES_CLASH = (
    "The filled cells clash, so there is no solution. If some are your own entries, give the "
    "puzzle as it was set, and your grid with --progress, to have your mistakes found."
)


@dataclass(kw_only=True)
class Hint(VerdictRecord):
    """``position`` is the clues with the progress. ``reason`` says why there is no hint.

    Where ``step`` is a trial, ``shortcut`` is another with a shorter chain, if there is one.
    """

    verdict: Verdict
    position: Grid
    solved: bool
    mistakes: tuple[Place, ...]
    step: Step | None
    shortcut: Step | None = None
    reason: str | None = None

    def status(self) -> Status:
        given_away = self.step and self.step.technique is Technique.SEARCH and not self.step.chain
        return Status.NO_ANSWER if given_away else STATUS_OF[self.verdict]

    def _repr_html_(self) -> str:
        from binairo_cp.output.picture import figure, picture

        if step := self.shortcut or self.step:
            return step._repr_html_()
        caption = self.reason or ("Solved." if self.solved else "The ringed cells are mistakes.")
        return figure(caption, picture(self.puzzle, self.position, ringed=self.mistakes))


@use_case("progress")
def hint(
    puzzle: Puzzle,
    progress: Rows | None = None,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    runner: Runner = INLINE,
) -> Hint:
    """A player's mistakes, or else the easiest next step.

    ``progress`` is their grid, as ``Puzzle`` takes one or as a text with ``/`` or line ends between
    its rows. Raises PuzzleError if it does not fit the puzzle.
    """
    check_call(puzzle, timeout)
    grid = None if progress is None else _grid(progress, puzzle.width)
    written = advice.entries(puzzle, grid)
    deduced = ask(lookup("deduction"), puzzle, 2, timeout, runner)
    judgement = settle(runner, puzzle, deduced, timeout)
    verdict, position = judgement.verdict, with_cells(puzzle.grid, written)
    given, solved = Advice(), False
    reason = judgement.reason or (_CLUES_CLASH if progress is None else _NO_SOLUTION)
    if verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
        try:
            given = _advice(puzzle, grid, written, judgement, runner, timeout)
            solved = not given.mistakes and BLANK not in "".join(position)
            reason = "No technique moves from here, and the puzzle has more than one solution."
        except UnfinishedError as error:
            verdict, reason = Verdict.UNKNOWN, f"the search for a hint {error}"
    record = Hint(
        puzzle=puzzle,
        verdict=verdict,
        position=position,
        solved=solved,
        mistakes=given.mistakes,
        step=given.step,
    )
    if not (solved or given.mistakes or given.step):
        record.reason = reason
    elif given.shortcut:
        record.shortcut = given.shortcut
    return noting_rule_3(record, timeout, runner) if verdict is Verdict.UNSOLVABLE else record


def _advice(
    puzzle: Puzzle,
    progress: Grid | None,
    written: list[Cell],
    judgement: Judgement,
    runner: Runner,
    timeout: float | None,
) -> Advice:
    unique, solution = judgement.verdict is Verdict.UNIQUE, judgement.solutions[0]
    if written and not unique:
        from binairo_cp.diagnosis.cases import nearest_solution

        solution = work(runner, partial(nearest_solution, puzzle, written), timeout)
    task = partial(advice.advise, puzzle, progress, solution, unique=unique)
    return work(runner, task, timeout)


def _grid(progress: Rows, width: int) -> Grid:
    """A flat grid takes the width of its puzzle."""
    rows = rows_of(typed_rows(progress) if isinstance(progress, str) else progress)
    if len(rows) != 1:
        return rows
    return tuple(rows[0][start : start + width] for start in range(0, len(rows[0]), width))
