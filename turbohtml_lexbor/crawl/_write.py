"""`write`: from paths to a file or a stream. It is the one function that the command calls."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, closing
from typing import TYPE_CHECKING, Any, Protocol

from .._base.version import VERSION
from ._errors import UsageError, describe
from ._inputs.inputs import Inputs, Paths
from ._outputs.sinks import Sink, open_sink
from ._outputs.writers import BY_SUFFIX, KIND_BY_SUFFIX, JSONLines, Writer
from ._pipeline import Options, Plan, make_plan, run
from ._progress import Progress, Totals
from ._records import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

_ERRORS_LOGGED = 10  # where the output has them all


class _Stream(Protocol):
    def write(self, lines: bytes, /) -> object: ...


def write(
    paths: Paths,
    output: str | os.PathLike[str] | _Stream | None,
    *,
    kind: str | type | None = None,
    columns: Iterable[str] | None = None,
    typed: bool = False,
    resume: bool = False,
    restart: bool = False,
    progress: bool = False,
    on_result: Callable[[Result[Any]], object] | None = None,
    log: Callable[[str], None] | None = None,
    **options: Unpack[Options],
) -> Totals:
    """Read files, folders, archives or URLs and write their rows, as the command does. Memory stays flat.

    `output` is a file whose name ends in .jsonl, .jsonl.gz, .parquet, .csv, .nq, .nq.gz or .sarif, a binary stream for
    JSON Lines, or None. A file appears only when it is complete, and an older one stays if no page could be read. An
    interrupted run must be given `resume` to go on, or `restart` to be discarded.

    `on_result` gets each page's `Result`, and `log` the messages about failed pages and waits. The other arguments are
    those of `read_pandas`. A wrong argument or input raises `UsageError`, and a failure to write raises `OSError`.
    """
    path = os.fspath(output) if isinstance(output, str | os.PathLike) else None
    suffix = "" if path is None else _suffix_of(path)
    try:
        kind = kind or KIND_BY_SUFFIX.get(suffix, "structured_data")
        plan, inputs = make_plan(paths, kind, columns=columns, typed=typed, **options)
    except OSError as error:
        raise UsageError(f"{error.filename}: {describe(error)}") from error
    _check_output(plan, suffix, resume, restart)
    writer = BY_SUFFIX[suffix](plan.job) if suffix else Writer(plan.job) if output is None else JSONLines(plan.job)
    keeps_errors = output is not None and writer.keeps_errors

    with ExitStack() as stack:
        if isinstance(output, str | os.PathLike):
            try:
                sink = stack.enter_context(_file_sink(os.fspath(output), plan, inputs, writer, resume, restart))
            except OSError as error:
                raise UsageError(f"cannot write {path}: {describe(error)}") from error
        else:
            sink = Sink(writer, (lambda _: None) if output is None else output.write)
        totals, bar = sink.totals, Progress(progress, inputs.count() if progress else None, sink.totals)
        stack.callback(bar.clear)

        def tell(message: str) -> None:
            if log:
                bar.clear()
                log(message)

        logged = 0
        pages = run(
            plan,
            writer,
            bar,
            start=sink.point,
            spool=sink.spool,
            keep_results=bool(on_result),
            on_idle=sink.on_idle,
            log=tell,
        )
        try:
            for done in stack.enter_context(closing(pages)):
                if path is None:  # a stream may lead to the terminal that has the bar
                    bar.clear()
                if on_result and done.result:
                    on_result(done.result)
                if output is not None:
                    sink.add(done.part, done.size, done.point)
                if done.error is not None and (logged < _ERRORS_LOGGED or not keeps_errors):
                    logged += 1
                    sink.on_idle()
                    tell(done.error)
        except BaseException:
            if progress and sink.has_progress:
                tell("to go on from here, give the same command with --resume")
            raise

    if unlogged := totals.errors - logged:
        where = "see the output's error field" if keeps_errors else "they failed before the interruption"
        tell(f"and {unlogged:,} more: {where}" if totals.is_written else f"and {unlogged:,} more")
    if not totals.is_written:
        tell(f"no page could be read, so {path} is left as it was")
    elif writer.note or not totals.pages:
        tell(writer.note or "the inputs have no HTML page")
    return totals


def _suffix_of(path: str) -> str:
    for suffix in BY_SUFFIX:
        if path.lower().endswith(suffix) and "://" not in path:
            return suffix
    raise UsageError(f"the output must be a local file whose name ends in one of {', '.join(BY_SUFFIX)}")


def _check_output(plan: Plan, suffix: str, resume: bool, restart: bool) -> None:
    job, only_kind = plan.job, KIND_BY_SUFFIX.get(suffix)
    for is_wrong, message in [
        (only_kind not in (None, job.name), f"a {suffix} file holds {only_kind}, so it cannot go with {job.name}"),
        (only_kind and job.columns is not None, f"a {suffix} file is no table, so it cannot go with --columns"),
        (
            suffix == ".csv" and job.name == "structured_data" and job.columns is None,
            "the formats do not fit in a .csv file: add --as, or write .jsonl or .parquet",
        ),
        (job.typed and suffix != ".parquet", "--typed makes the prices in Parquet exact, so it needs -o FILE.parquet"),
        (resume and restart, "--resume cannot go with --restart"),
        ((resume or restart) and not suffix, "--resume or --restart needs the -o FILE of the interrupted run"),
    ]:
        if is_wrong:
            raise UsageError(message)


def _file_sink(
    path: str, plan: Plan, inputs: Inputs, writer: Writer, resume: bool, restart: bool
) -> AbstractContextManager[Sink]:
    inputs.refuse_as_output(path)
    digest, job = inputs.digest(), plan.job
    if digest is None and resume:
        raise UsageError("standard input and pipes can be read only once, so a run on them cannot be resumed")
    baseline = job.options.get("baseline")
    identity = {
        "the inputs": digest,
        "--as": job.name,
        "--columns": job.columns,
        "--base-url": job.base_url,
        "--limit": job.limits.to_dict(),
        "--select": sorted(job.options.get("selectors", {}).items()),
        **{f"--{name}": job.options.get(name) for name in ("formats", "locale", "severity", "ignore")},
        "--baseline": None if baseline is None else vars(baseline),
        "--header": plan.settings.headers,
        "--typed": job.typed,
        "the version of turbohtml-lexbor": VERSION,
    }
    return open_sink(path, writer, identity if digest else None, resume, restart)
