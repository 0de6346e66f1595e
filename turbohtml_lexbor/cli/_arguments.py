"""The command's arguments, and the checks that need no file."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from .. import Limits, __version__
from .._base.arguments import checked_formats
from .._base.records import FORMATS
from ..crawl._failures import Refusal
from ..crawl._inputs import responses
from ..crawl._jobs.job import checked_base_url, checked_job
from ..crawl._jobs.kinds import KINDS
from ..crawl._jobs.pool import checked_threads
from ..crawl._outputs.formats import BY_SUFFIX

T = TypeVar("T")

_EPILOG = """\
examples:
  turbohtml-lexbor page.html --base-url https://shop.example/kettle
  turbohtml-lexbor --urls shops.csv --as product --typed -o prices.parquet
  turbohtml-lexbor 'crawl/*.warc.gz' -o crawl.nq.gz --resume
  turbohtml-lexbor --check public/

exit status:
  0 every page was read, 1 some failed, 2 the call is wrong,
  3 the output could not be written, 4 --check found an error"""

# The outputs that can hold only one kind.
_KIND_OF_SUFFIX = {".nq": "quads", ".nq.gz": "quads", ".sarif": "findings"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see turbohtml-lexbor --help)")


def _checked(convert: Callable[[str], T], expected: str) -> Callable[[str], T]:
    def check(text: str) -> T:
        try:
            return convert(text)
        except (TypeError, ValueError):
            raise argparse.ArgumentTypeError(f"{text!r} is not {expected}") from None

    return check


def _formats(text: str) -> tuple[str, ...]:
    return checked_formats(text.lower().replace("-", "_").replace(",", " ").split() or [text], FORMATS)


def _limit(text: str) -> tuple[str, int]:
    name, value = text.split("=")
    Limits(**{name: int(value)})
    return name, int(value)


def _count(least: int) -> Callable[[str], int]:
    return _checked(lambda text: responses.checked_count("", int(text), least), f"a whole number from {least} up")


def _header(text: str) -> tuple[str, str]:
    name, value = text.split(":", 1)
    return responses.checked_header(name.strip(), value)


def _selector(text: str) -> tuple[str, str]:
    field, css = text.split("=", 1)
    return field.strip(), css


def _output(text: str) -> str | None:
    if text != "-" and ("://" in text or not text.lower().endswith(tuple(BY_SUFFIX))):
        raise ValueError(text)
    return None if text == "-" else text


def _parser() -> _Parser:
    parser = _Parser(
        prog="turbohtml-lexbor",
        description="Print the metadata in web pages as JSON, one object a page.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a new option must not break a script
    )
    add = parser.add_argument
    add(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="an HTML, WARC or WACZ file (plain or compressed), a folder, a glob, an http(s) address or an fsspec "
        "URL; - or nothing for standard input",
    )
    add("--urls", metavar="FILE", action="append", default=[], help="download the addresses in this list or CSV file")
    add(
        "--base-url",
        metavar="URL",
        type=_checked(checked_base_url, "an absolute URL such as https://example.com/"),
        help="the address that URLs in files and standard input are relative to",
    )
    add(
        "--formats",
        metavar="NAME,...",
        action="extend",
        type=_checked(_formats, f"a list of formats from {', '.join(FORMATS)}"),
        help=f"extract only these, from: {', '.join(FORMATS)}",
    )
    add("--as", dest="kind", metavar="KIND", choices=list(KINDS), help=f"what to give, from: {', '.join(KINDS)}")
    add("--locale", metavar="TAG", help="how a product, article or recipe writes numbers and dates, such as de-DE")
    add(
        "--select",
        metavar="FIELD=CSS",
        action="append",
        default=[],
        type=_checked(_selector, "FIELD=CSS, such as 'price=#now'"),
        help="read a field of a product, article or recipe from this element",
    )
    add("--check", action="store_true", help="print what is wrong with the pages' schema.org markup")
    add(
        "-o",
        "--output",
        metavar="FILE",
        type=_checked(_output, f"a local file ending in one of {', '.join(BY_SUFFIX)}"),
        help=f"write a file, whose name ends in one of {', '.join(BY_SUFFIX)}",
    )
    add("--typed", action="store_true", help="write Parquet with decimals, timestamps, lists and structs")
    add("--resume", action="store_true", help="go on with an interrupted run of the same command")
    add(
        "--threads",
        metavar="N",
        type=_checked(lambda text: checked_threads(int(text)), "a whole number from 1 up"),
        help="default: one for each usable core",
    )
    add(
        "--timeout",
        metavar="SECONDS",
        default=responses.TIMEOUT,
        type=_checked(lambda text: responses.checked_timeout(float(text)), "a number above 0"),
        help=f"for each page that is downloaded; default: {responses.TIMEOUT:g}",
    )
    for flag, least, default, meaning in [
        ("--connections", 1, responses.CONNECTIONS, "downloads at once"),
        ("--per-host", 1, responses.PER_HOST, "downloads at once from one host"),
        ("--retries", 0, responses.RETRIES, "more tries after a failure that may pass"),
    ]:
        add(flag, metavar="N", default=default, type=_count(least), help=f"{meaning}; default: {default}")
    add(
        "--header",
        metavar="'NAME: VALUE'",
        action="append",
        default=[],
        type=_checked(_header, "a header, such as 'Accept-Language: de'"),
        help="send this with each request",
    )
    add(
        "--limit",
        metavar="NAME=N",
        action="append",
        default=[],
        type=_checked(_limit, f"NAME=N, with N from 1 up and NAME one of {', '.join(Limits().to_dict())}"),
        help="change a limit on pages, such as max_input_bytes=100000000",
    )
    add("-q", "--quiet", action="store_true", help="show no progress, counts or failed pages on standard error")
    add("--version", action="version", version=f"turbohtml {__version__}")
    return parser


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    words = list(sys.argv[1:] if argv is None else argv)
    # Before Python 3.12, intermixed parsing loses the `--` that protects a file name starting with a dash.
    end = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:end])
    options.inputs = [*options.inputs, *words[end + 1 :]]
    options.suffix = next((suffix for suffix in BY_SUFFIX if (options.output or "").lower().endswith(suffix)), None)
    _settle_inputs(parser, options)
    _settle_job(parser, options)
    _check_output(parser, options)
    options.settings = responses.Settings(
        options.timeout, options.connections, options.per_host, options.retries, tuple(options.header)
    )
    return options


def _settle_inputs(parser: _Parser, options: argparse.Namespace) -> None:
    if not options.inputs and not options.urls:
        if sys.stdin is None or sys.stdin.isatty():
            parser.error("give a file, a folder or an address, or pipe a page in")
        options.inputs = ["-"]
    if (options.inputs + options.urls).count("-") > 1:
        parser.error("standard input can be read only once")
    if "-" in options.inputs + options.urls and sys.stdin is None:
        parser.error("standard input is closed")


def _settle_job(parser: _Parser, options: argparse.Namespace) -> None:
    asked = {
        f"--as {options.kind}": options.kind,
        "--check": "findings" if options.check else None,
        f"a {options.suffix} file": _KIND_OF_SUFFIX.get(options.suffix),
    }
    kinds = {kind: by for by, kind in asked.items() if kind}
    if len(kinds) > 1:
        parser.error(" cannot go with ".join([*kinds.values()][:2]))
    try:
        options.job = checked_job(
            next(iter(kinds), "structured_data"),
            options.formats,
            options.base_url,
            Limits(**dict(options.limit)),
            locale=options.locale,
            selectors=dict(options.select) or None,
        )
    except ValueError as error:
        parser.error(str(error))


def _check_output(parser: _Parser, options: argparse.Namespace) -> None:
    if options.suffix == ".csv" and options.job.name == "structured_data":
        parser.error("the formats do not fit in a .csv file: add --as, or write .jsonl or .parquet")
    if options.typed and options.suffix != ".parquet":
        parser.error("--typed is a layout of Parquet, so it needs -o FILE.parquet")
    if options.resume and options.output is None:
        parser.error("--resume needs the -o FILE of the interrupted run")
    if options.output is None and sys.stdout is None:
        parser.error("standard output is closed, so -o is needed")
