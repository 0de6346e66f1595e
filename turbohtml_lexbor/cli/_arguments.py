"""The command's arguments. `crawl.write` checks most of their values."""

import argparse
import glob
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from .._base.arguments import checked_formats
from .._base.limits import Limits
from .._base.records import FORMATS
from .._base.url import resolve_url
from .._base.version import VERSION
from ..crawl import UsageError
from ..crawl._jobs.kinds import KINDS

T = TypeVar("T")

_OUTPUTS = (".json", ".jsonl", ".csv", ".parquet", ".nq", ".sarif")
_EPILOG = """\
examples:
  turbohtml-lexbor page.html --base-url https://shop.example/kettle
  turbohtml-lexbor --urls shops.csv --as product -o prices.parquet
  turbohtml-lexbor pages/ --as Event --columns name,startDate,location.name -o events.csv
  turbohtml-lexbor 'crawl/*.warc.gz' -o crawl.nq.gz --resume
  turbohtml-lexbor --check public/ --baseline findings.json

exit status:
  0 every page was read, 1 some failed, 2 the call is wrong,
  3 the output could not be written, 4 --check found an error"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see turbohtml-lexbor --help)")


def _checked(convert: Callable[[str], T], expected: str) -> Callable[[str], T]:
    def check(text: str) -> T:
        try:
            return convert(text)
        except (TypeError, ValueError):
            raise argparse.ArgumentTypeError(f"it must be {expected}") from None  # not the text, which may be secret

    return check


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split() or [text]


def _formats(text: str) -> tuple[str, ...]:
    return checked_formats(_names(text.lower().replace("-", "_")), FORMATS)


def _base_url(text: str) -> str:
    resolve_url(text, "")
    return text


def _pair(separator: str, text: str) -> tuple[str, str]:
    name, value = text.split(separator, 1)
    return name.strip(), value


def _limit(text: str) -> tuple[str, int]:
    name, value = _pair("=", text)
    Limits(**{name: int(value)})
    return name, int(value)


def _parser() -> _Parser:
    parser = _Parser(
        prog="turbohtml-lexbor",
        description="Show the metadata in web pages, or write it as JSON Lines or a table.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a new option must not break a script
    )
    add = parser.add_argument
    add(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="an HTML, WARC or WACZ file (plain or compressed), a folder, a glob, an http(s) URL or an fsspec URL; "
        "- or nothing for standard input",
    )
    add("--urls", metavar="FILE", action="append", default=[], help="download the URLs in this list or CSV file")
    base_url = _checked(_base_url, "an absolute URL such as https://example.com/")
    add("--base-url", metavar="URL", type=base_url, help="the URL of the file or the folder that is given")
    limit = _checked(_limit, f"NAME=N, with N from 1 up and NAME one of {', '.join(Limits().to_dict())}")
    add("--limit", metavar="NAME=N", action="append", default=[], type=limit, help="change a limit on pages")
    add("--threads", metavar="N", type=int, help="default: one for each usable core")
    add("-q", "--quiet", action="store_true", help="show no progress, counts or failed pages on standard error")
    add("--version", action="version", version=f"turbohtml-lexbor {VERSION}")

    add = parser.add_argument_group("what to extract").add_argument
    add("--as", dest="kind", metavar="KIND", help=f"a schema.org type such as Event, or one of {', '.join(KINDS)}")
    add("--columns", metavar="PATH,...", action="extend", type=_names, help="only these, such as name,offers.price")
    formats = _checked(_formats, f"a list of formats from {', '.join(FORMATS)}")
    add("--formats", metavar="NAME,...", action="extend", type=formats, help=f"only these, of {', '.join(FORMATS)}")
    add("--locale", metavar="TAG", help="how a product, article or recipe writes numbers and dates, such as de-DE")
    selector = _checked(lambda text: _pair("=", text), "FIELD=CSS, such as 'price=#now'")
    add("--select", metavar="FIELD=CSS", action="append", default=[], type=selector, help="read a field from there")

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="write .jsonl, .jsonl.gz, .parquet, .csv, .nq, .nq.gz or .sarif")
    add("--json", action="store_true", help="print JSON on a terminal too")
    add("--typed", action="store_true", help="write the prices in Parquet as exact decimals")
    add("--resume", action="store_true", help="go on with an interrupted run of the same command")
    add("--restart", action="store_true", help="discard an interrupted run")

    add = parser.add_argument_group("checking").add_argument
    add("--check", action="store_true", help="print what is wrong with the pages' markup")
    add("--severity", metavar="LEVEL", help="the least to report: note (the default), warning or error")
    add("--ignore", metavar="CODE[:NAME]", action="extend", type=_names, help="leave these findings out")
    add("--write-baseline", metavar="FILE", help="record today's findings")
    add("--baseline", metavar="FILE", help="report only the findings that this file does not have")

    add = parser.add_argument_group("downloads").add_argument
    add("--timeout", metavar="SECONDS", type=float, help="for each page; default: 30")
    add("--connections", metavar="N", type=int, help="downloads at once; default: 32")
    add("--per-host", metavar="N", type=int, help="downloads at once from one host; default: 4")
    add("--retries", metavar="N", type=int, help="more tries after a temporary failure; default: 3")
    header = _checked(lambda text: _pair(":", text), "a header, such as 'Accept-Language: de'")
    add("--header", metavar="'NAME: VALUE'", action="append", default=[], type=header, help="send this to each URL")
    return parser


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    words = list(sys.argv[1:] if argv is None else argv)
    # Before Python 3.12, intermixed parsing loses the `--` that protects a file name starting with a dash.
    end = words.index("--") if "--" in words else len(words)
    arguments, unknown = parser.parse_known_intermixed_args(words[:end])
    if unknown:
        from difflib import get_close_matches

        flags = [f"--{name.replace('_', '-')}" for name in ("as", *vars(arguments)) if name not in ("kind", "inputs")]
        flag = unknown[0].partition("=")[0]
        close = get_close_matches(flag, flags, 1, 0.75)
        parser.error(f"there is no option {flag}" + (f", but there is {close[0]}" if close else ""))
    arguments.inputs = [*arguments.inputs, *words[end + 1 :]]
    arguments.output = None if arguments.output == "-" else arguments.output
    _check_inputs(parser, arguments)

    if f".{arguments.kind}" in _OUTPUTS:
        parser.error(f"--as says what to extract. For that type of file, give -o FILE.{arguments.kind}")
    if arguments.write_baseline and not os.path.isdir(os.path.dirname(arguments.write_baseline) or "."):
        parser.error(f"the folder of {arguments.write_baseline} does not exist")
    arguments.check |= any((arguments.severity, arguments.ignore, arguments.baseline, arguments.write_baseline))
    if arguments.check and arguments.kind not in (None, "findings"):
        parser.error(f"--as {arguments.kind} cannot go with --check")
    if arguments.write_baseline and (arguments.baseline or arguments.resume):
        parser.error("--write-baseline records every finding, so it cannot go with --baseline or --resume")
    if arguments.output is None and sys.stdout is None:
        parser.error("standard output is closed, so -o is needed")
    arguments.kind = "findings" if arguments.check else arguments.kind
    return arguments


def _check_inputs(parser: _Parser, arguments: argparse.Namespace) -> None:
    if not arguments.inputs and not arguments.urls:
        if sys.stdin is None or sys.stdin.isatty():
            parser.error("give a file, a folder or a URL, or pipe a page in")
        arguments.inputs = ["-"]
    names = arguments.inputs + arguments.urls
    if names.count("-") > 1:
        parser.error("standard input can be read only once")
    if "-" in names and sys.stdin is None:
        parser.error("standard input is closed")
    last = arguments.inputs[-1] if len(arguments.inputs) > 1 else ""
    if last.endswith(_OUTPUTS) and "://" not in last and not (os.path.exists(last) or glob.glob(last)):
        parser.error(f"there is no file {last}: to write it, put -o before it")
    if names[0] in ("check", "help", *KINDS) and not os.path.exists(word := names[0]):
        flag = f"--as {word}" if word in KINDS else f"--{word}"
        parser.error(f"there is no file {word}, and no subcommand: did you mean {flag}?")
