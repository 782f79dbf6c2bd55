"""``binairo tune``."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

import click

from binairo_cp import BadEntry, Entry, Status
from binairo_cp.cli.compare_view import clock_flag, wrapped
from binairo_cp.cli.options import folder_flag, force_flag, json_flag, memory_flag
from binairo_cp.cli.printing import show_as_read
from binairo_cp.cli.reading import Input, takes_puzzles
from binairo_cp.cli.terminal import ProgressBar, complain, examples, printable, say
from binairo_cp.comparison.runs import Task
from binairo_cp.comparison.suites import SUITES
from binairo_cp.comparison.tuning import DEFAULT_BUDGET
from binairo_cp.records import to_json


@click.command(
    "tune",
    epilog=examples(
        "binairo tune asp --suite hard --budget 600 -o tuned",
        "binairo tune cpsat+model=mine.py pack.jsonl -o tuned",
        "binairo tune asp pack.jsonl --option heuristic --option 'rand-freq=0..0.1' -o tuned",
    ),
)
@click.argument("backend")
@folder_flag("The folder for tuned.json, the search and the race.")
@click.option(
    "--budget",
    metavar="SECONDS",
    default=DEFAULT_BUDGET,
    show_default=True,
    help="Wall-clock time for the search and the race together.",
)
@click.option("--suite", type=click.Choice(list(SUITES)), help="Tune on these built-in puzzles.")
@click.option(
    "--option",
    metavar="NAME[=VALUES]",
    multiple=True,
    help="Search this option, over A|B|C or LOW..HIGH, in place of all that the back end offers. "
    "May be repeated.",
)
@clock_flag
@click.option(
    "--task",
    type=click.Choice(get_args(Task)),
    default="unique",
    show_default=True,
    help="Settle whether there is exactly one solution, or find just one.",
)
@click.option("--seed", metavar="S", default=0, show_default=True, help="For the split and search.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help="Time for each run; by default a twentieth of the budget, from 2 up to that of compare.",
)
@memory_flag
@force_flag
@json_flag
@takes_puzzles(required=False)
def command(backend: str, puzzles: Input, folder: Path, as_json: bool, **options: Any) -> None:
    """Search for a back end's best options, and test them on other puzzles.

    Half of the puzzles are for the search. On the others, its choice races the default as in
    compare. The same command goes on from where it was stopped. The exit status is 0 whether or not
    there is a gain, 3 if the budget was too small to tell, and 4 if any answer was wrong.
    """
    from binairo_cp.comparison.tuning.tune import tune
    from binairo_cp.comparison.tuning.tuned import TUNED

    entries = list(puzzles.entries())
    for entry in entries:
        show_as_read(entry, sys.stderr)
    bad = [entry for entry in entries if isinstance(entry, BadEntry)]
    for entry in bad:
        complain(entry.error)
    if bad and len(bad) == len(entries):
        sys.exit(Status.BAD_INPUT)
    good = [entry for entry in entries if isinstance(entry, Entry)] if puzzles.sources else None
    with closing(ProgressBar("s")) as bar:

        def show(seconds: float, news: str | None) -> None:
            bar.show(round(seconds), round(options["budget"]))
            if news:
                with bar.aside():
                    print(f"{seconds:4.0f} s  {printable(news)}", file=sys.stderr, flush=True)

        tuned = tune(backend, good, folder, progress=show, **options)
    if as_json:
        say(to_json(tuned))
    else:
        cautions = tuned.summary.cautions if tuned.summary else []
        wrong = [f"Wrong, and so left out: {detail}." for detail in tuned.wrong[:3]]
        for line in *cautions, *wrong, tuned.conclusion:
            say(wrapped(line))
        place = printable(str(folder / TUNED))
        say(f"Sets of options tried: {tuned.attempts}. The result is {place}")
    sys.exit(max(tuned.status(), Status.BAD_INPUT if bad else Status.OK))
