"""What the commands show. Results go to standard output; progress and remarks go to standard error."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.progress import Progress
    from rich.table import Table

# Escape sequences would let a review rewrite the screen, and direction overrides would reorder it.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return CONTROLS.sub("\ufffd", text)


def line(text: str) -> str:
    """Someone else's text, as one harmless line."""
    return printable(" ".join(text.split()))


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    # With markup on, "[red]" in a review would be an instruction.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(parts: "Iterable[RenderableType]") -> None:
    shown = console()
    for part in parts:
        shown.print(part)


def remark(text: str) -> None:
    click.secho(printable(text), err=True, dim=True)


def progress() -> "Progress":
    """Bars that show on a terminal alone, and vanish when done."""
    from rich import progress as bars

    errors = console(stderr=True)
    return bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=not errors.is_terminal,
    )


@contextmanager
def working(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """One bar, and the function that advances it."""
    with progress() as bars:
        yield partial(bars.advance, bars.add_task(description, total=total))


def table(first: str, *numbers: str, title: str | None = None) -> "Table":
    """A column of names, then columns of figures."""
    from rich import box
    from rich.table import Column, Table

    columns = [Column(line(name), justify="right", overflow="fold") for name in numbers]
    return Table(
        Column(line(first), overflow="fold"),
        *columns,
        title=title and line(title),
        title_justify="left",
        title_style="bold",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )


def as_json(value: object) -> str:
    """ASCII, so that it is safe on any terminal and in any locale."""
    from pydantic_core import to_json

    return to_json(value, ensure_ascii=True, inf_nan_mode="null").decode()


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
