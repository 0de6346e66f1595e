"""The command's arguments, and the checks that need no file."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from .. import Limits, __version__
from .._base.records import FORMATS
from .._document import checked_formats
from ..crawl._extract import checked_base_url
from ..crawl._pool import checked_threads
from ..crawl._read import TIMEOUT, checked_timeout
from ..crawl._tables import SUMMARY_FIELDS
from ..crawl._writers import SUFFIXES

T = TypeVar("T")

_EPILOG = """\
examples:
  turbohtml-lexbor page.html --base-url https://shop.example/kettle
  turbohtml-lexbor https://shop.example/kettle --as product
  turbohtml-lexbor 'crawl/*.warc.gz' --formats json_ld,opengraph -o metadata.parquet

exit status:
  0 every page was read, 1 some failed, 2 the call is wrong,
  3 the output could not be written"""


class WrongCall(Exception):
    """The command cannot do what it was asked."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WrongCall(f"{message} (see turbohtml-lexbor --help)")


def _checked(convert: Callable[[str], T], expected: str) -> Callable[[str], T]:
    def check(text: str) -> T:
        try:
            return convert(text)
        except (TypeError, ValueError):
            raise argparse.ArgumentTypeError(f"{text!r} is not {expected}") from None

    return check


def _formats(text: str) -> tuple[str, ...]:
    return checked_formats(text.lower().replace("-", "_").replace(",", " ").split() or [text])


def _limit(text: str) -> tuple[str, int]:
    name, value = text.split("=")
    Limits(**{name: int(value)})
    return name, int(value)


def _output(text: str) -> str | None:
    if text != "-" and ("://" in text or not text.lower().endswith(SUFFIXES)):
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
        help="an HTML or WARC file (plain or gzipped), a folder, a glob, an http(s) address or an fsspec URL; "
        "- or nothing for standard input",
    )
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
    add("--as", dest="summary", choices=list(SUMMARY_FIELDS), help="give this summary instead of the formats")
    add(
        "-o",
        "--output",
        metavar="FILE",
        type=_checked(_output, f"a local file ending in one of {', '.join(SUFFIXES)}"),
        help="write a .jsonl, .jsonl.gz or .parquet file, or with --as also .csv",
    )
    add(
        "--threads",
        metavar="N",
        type=_checked(lambda text: checked_threads(int(text)), "a whole number from 1 up"),
        help="default: one for each usable core",
    )
    add(
        "--timeout",
        metavar="SECONDS",
        default=TIMEOUT,
        type=_checked(lambda text: checked_timeout(float(text)), "a number above 0"),
        help=f"for each download; default: {TIMEOUT:g}",
    )
    add(
        "--limit",
        metavar="NAME=N",
        action="append",
        default=[],
        type=_checked(_limit, f"NAME=N, with N from 1 up and NAME one of {', '.join(Limits.__match_args__)}"),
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
    if options.summary and options.formats:
        parser.error("--as draws on every format, so it cannot go with --formats")
    if not options.summary and (options.output or "").lower().endswith(".csv"):
        parser.error("the formats do not fit in a .csv file: add --as, or write .jsonl or .parquet")
    if not options.inputs and (sys.stdin is None or sys.stdin.isatty()):
        parser.error("give a file, a folder or an address, or pipe a page in")
    options.inputs = options.inputs or ["-"]
    if options.inputs.count("-") > 1:
        parser.error("standard input can be read only once")
    if "-" in options.inputs and sys.stdin is None:
        parser.error("standard input is closed")
    if options.output is None and sys.stdout is None:
        parser.error("standard output is closed, so -o is needed")
    options.limits = Limits(**dict(options.limit))
    return options
