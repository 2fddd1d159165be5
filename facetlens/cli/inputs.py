"""The arguments and options that several commands share."""

import functools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from facetlens import limits
from facetlens.cli.terminal import counted, line, remark, working
from facetlens.records import Kind

if TYPE_CHECKING:
    from facetlens.files import Layout, ReviewFile

ROLES = ("text", "title", "pros", "cons", "stars", "scale", "date", "id", "url", "entity", "name", "kind")


class Output(click.Path):
    """A path to write, checked before the work and not after it."""

    def __init__(self, *, dir_okay: bool = False) -> None:
        super().__init__(dir_okay=dir_okay, writable=True, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not os.access(folder := Path(value).parent, os.W_OK):
            self.fail(f"the folder {folder} does not exist, or cannot be written to.", param, ctx)
        return super().convert(value, param, ctx)


def _word_list(context: click.Context, option: click.Parameter, path: str | None) -> None:
    if path:
        os.environ["FACETLENS_WORD_LIST"] = path


word_list_option = click.option(
    "--word-list",
    type=click.Path(exists=True, dir_okay=False),
    callback=_word_list,
    expose_value=False,
    help="Good and bad words for the recomendr methods.",
)
model_option = click.option(
    "--model", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A model from `facetlens train`."
)
json_option = click.option("--json", "json_", is_flag=True, help="Print JSON.")


def _columns(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {role.strip().lower(): name for role, _, name in (pair.partition("=") for pair in pairs)}
    if not all(columns.values()) or not set(columns) <= set(ROLES):
        raise click.BadParameter(f"write ROLE=NAME, as in text=Feedback. The roles are {', '.join(ROLES)}.")
    return columns


def _levels(context: click.Context, option: click.Parameter, text: str | None) -> tuple[str, ...]:
    levels = tuple(level.strip().lower() for level in text.split(",")) if text else ()
    if text and (len(levels) < 2 or len(set(levels)) < len(levels) or not all(levels)):
        raise click.BadParameter("name each rating once, worst first, as in poor,fair,good.")
    return levels


def _encoding(context: click.Context, option: click.Parameter, name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding; try utf-8 or cp1252.") from None
    return name


LAYOUT_OPTIONS = {
    "columns": click.option(
        "--column", "columns", multiple=True, metavar="ROLE=NAME", callback=_columns,
        help=f"Name a column. Roles: {', '.join(ROLES)}.",
    ),
    "facets": click.option("--facet", "facets", multiple=True, metavar="NAME", help="Read only these facet columns."),
    "ignore": click.option("--ignore", multiple=True, metavar="NAME", help="Leave a column unread."),
    "scale": click.option("--scale", type=click.IntRange(2, 100), help="The file's top rating."),
    "levels": click.option("--levels", callback=_levels, help="The ratings, worst first: poor,fair,good."),
    "blank": click.option("--blank", multiple=True, metavar="VALUE", help='A value that means "not rated".'),
    "dates": click.option("--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="How to read 01/02/2024."),
    "encoding": click.option("--encoding", default="utf-8", callback=_encoding, help="As in cp1252."),
    "sheet": click.option("--sheet", help="The workbook's sheet."),
    "entity": click.option("--entity", metavar="NAME", help="What is reviewed, where the file does not say."),
    "kind": click.option("--kind", type=click.Choice(get_args(Kind)), help="Otherwise read from the reviews."),
    "url": click.option("--url", help="The address of a saved page that does not state it."),
}  # fmt: skip


def review_files(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `FILE...` and the options on reading them. It receives `files`, checked and ready to iterate."""

    @functools.wraps(command)
    def run(paths: tuple[Path, ...], **options: Any) -> None:
        from facetlens.files import Layout

        layout = Layout(**{name: options.pop(name) for name in LAYOUT_OPTIONS})
        for name in ("output", "plot"):
            if (output := options.get(name)) and output.resolve() in map(Path.resolve, paths):
                raise click.UsageError(f"{output} is one of the files to read; choose another name for the {name}.")
        command(files=[_open(path, layout) for path in dict.fromkeys(paths)], **options)

    # click lists options in the reverse order of their decorators, and the command's own should come first.
    own = vars(run).pop("__click_params__", [])
    for option in reversed(LAYOUT_OPTIONS.values()):
        option(run)
    vars(run)["__click_params__"] += own
    path = click.Path(exists=True, dir_okay=False, path_type=Path)
    return click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=path)(run)


def _open(path: Path, layout: "Layout") -> "ReviewFile":
    from facetlens.files import read_reviews

    with working(f"Checking {line(path.name)}"):
        file = read_reviews(path, layout)
    parts = [counted(len(file), "review")]
    if file.columns:
        parts.append(", ".join(role if role == name else f"{role}={name}" for role, name in file.columns.items()))
    if file.facets:
        parts.append("facets " + ", ".join(file.facets))
    if file.unused:
        parts.append("not read: " + ", ".join(file.unused))
    for text in (f"{path}: {'; '.join(parts)}.", *file.notes):
        remark(line(text))
    return file


def check_dimensions(texts: Sequence[str]) -> None:
    if len(texts) > limits.DIMENSIONS:
        raise click.BadParameter(f"give at most {limits.DIMENSIONS} dimensions.")
    if not all(0 < len(text.strip()) <= limits.DIMENSION_CHARACTERS and text.isprintable() for text in texts):
        raise click.BadParameter(f"a dimension is 1 to {limits.DIMENSION_CHARACTERS} printable characters.")
    if len(set(texts)) < len(texts):
        raise click.BadParameter("give each dimension once.")
