"""Flags and value types that several commands share."""

from __future__ import annotations

import functools
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from binairo_cp.backends.registry import DEFAULT_BACKENDS, all_backends, select_backends
from binairo_cp.solver import DEFAULT_TIMEOUT
from binairo_cp.techniques import DEDUCTIONS, deductions
from binairo_cp.workers.process import DEFAULT_MEMORY_MB
from binairo_cp.workers.spreading import Limits

Command = Callable[..., None]


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several click decorators as one, listed in ``--help`` in this order."""
    return lambda function: functools.reduce(lambda f, add: add(f), reversed(decorators), function)


def parsed(parse: Callable[[str], object]) -> Callable[[str], object]:
    """The click type of a function that raises ValueError, with that error's words."""

    def value(text: str) -> object:
        try:
            return parse(text)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return value


def _seconds(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if not value > 0:
        raise click.BadParameter(f"{value:g} is not a positive number of seconds")
    return value


def takes_limits(function: Command) -> Command:
    """Give a command ``--timeout``, ``--jobs`` and ``--memory``, as ``limits: Limits``.

    A ``scheduler_flag`` joins them there.
    """

    @click.option(
        "--timeout",
        metavar="SECONDS",
        default=DEFAULT_TIMEOUT,
        show_default=True,
        callback=_seconds,
        help="Time for each puzzle and back end.",
    )
    @click.option(
        "--jobs",
        "-j",
        metavar="N",
        type=click.IntRange(1, 256),
        help="Worker processes; by default, one for each core.",
    )
    @memory_flag
    @functools.wraps(function)
    def wrapper(
        timeout: float, jobs: int | None, memory: int, scheduler: str | None = None, **rest: Any
    ) -> None:
        function(
            limits=Limits(timeout=timeout, jobs=jobs, memory=memory, scheduler=scheduler), **rest
        )

    return wrapper


def _quiet_dask(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """Dask logs tracebacks for what we then report in one line."""
    if value is not None:
        logging.disable()
    return value


scheduler_flag = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_quiet_dask,
    help="Run on the Dask cluster of this scheduler, such as tcp://127.0.0.1:8786.",
)
memory_flag = click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(min=16),
    default=DEFAULT_MEMORY_MB,
    show_default=True,
    help="Memory for each worker, on top of its libraries.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
force_flag = click.option("--force", is_flag=True, help="Replace output that already exists.")
output_flag = click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(path_type=Path, allow_dash=True, readable=False),
    callback=lambda ctx, param, value: None if value == Path("-") else value,
    help="Write here, not to standard output.",
)
pack_flags = stacked(output_flag, force_flag)


def file_flag(*names: str, about: str, required: bool = False) -> Callable[[Command], Command]:
    """Give a command a flag that names a file, by default ``-o FILE``."""
    kind = click.Path(path_type=Path, readable=False)
    names = names or ("--output", "-o")
    return click.option(*names, metavar="FILE", required=required, type=kind, help=about)


def folder_flag(about: str) -> Callable[[Command], Command]:
    """Give a command a required ``-o DIR``, as ``folder: Path``."""
    kind = click.Path(path_type=Path, file_okay=False)
    return click.option(
        "--output", "-o", "folder", metavar="DIR", required=True, type=kind, help=about
    )


def _complete(names: list[str], incomplete: str) -> list[CompletionItem]:
    earlier, comma, last = incomplete.rpartition(",")
    return [CompletionItem(earlier + comma + name) for name in names if name.startswith(last)]


def _parse_backends(
    ctx: click.Context, param: click.Parameter, value: str | None
) -> list[str] | None:
    """A click callback for back ends named with commas between."""
    if value is None or ctx.resilient_parsing:
        return None
    return [backend.name for backend in select_backends(value)]


def _complete_backends(
    ctx: click.Context, param: click.Parameter, incomplete: str
) -> list[CompletionItem]:
    return _complete([backend.name for backend in all_backends()], incomplete)


def techniques_flag(about: str) -> Callable[[Command], Command]:
    return click.option(
        "--techniques",
        metavar="A,B",
        type=parsed(deductions),
        shell_complete=lambda ctx, param, incomplete: _complete(list(DEDUCTIONS), incomplete),
        help=about,
    )


def backends_flag(
    about: str = "The back ends to hold against each other.",
    default: str | None = ",".join(DEFAULT_BACKENDS),
    name: str = "--backends",
) -> Callable[[Command], Command]:
    return click.option(
        name,
        metavar="A,B" if name == "--backends" else "NAME",
        default=default,
        show_default=True,
        callback=_parse_backends,
        shell_complete=_complete_backends,
        help=about,
    )
