"""extruct's command: fetch the URL given and print its metadata. Needs the `extruct` extra."""

import argparse
import json
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from .._base.errors import LimitError
from .._base.extras import require
from ._compat import input as _input
from ._extruct import SYNTAXES, extract

__all__ = ["main", "metadata_from_url"]

_TIMEOUT = 30  # seconds


def __getattr__(name: str) -> Any:
    if name == "requests":  # programs patch extruct.tool.requests.get
        return require("requests", "extruct")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def metadata_from_url(
    url: str,
    syntaxes: list[str] = SYNTAXES,
    uniform: bool = False,
    schema_context: str = "http://schema.org",
    errors: str = "strict",
) -> dict[str, Any]:
    """Return the `url`, the response's `status`, and unless that is an error, what `extract` finds in the page."""
    requests = globals().get("requests") or require("requests", "extruct")
    response = _get(requests, url)
    summary = {"url": url, "status": f"{response.status_code} {response.reason}"}
    try:
        response.raise_for_status()
    except requests.exceptions.HTTPError:
        return summary
    options: dict[str, Any] = {"syntaxes": syntaxes, "uniform": uniform, "schema_context": schema_context}
    return {**summary, **extract(response.content, url, errors=errors, **options)}


def _get(requests: Any, url: str) -> Any:
    """Call `requests.get`, which by itself reads a body of any size, for as long as the server keeps sending."""
    outcome: list[Any] = []
    limit = _input._limits.max_input_bytes

    def bound(response: Any, **_: object) -> None:
        unbounded = response.iter_content

        def iter_content(*arguments: Any, **options: Any) -> Iterator[bytes]:
            size = 0
            for chunk in unbounded(*arguments, **options):
                size += len(chunk)
                if size > limit or outcome:
                    response.close()
                    error = LimitError("max_input_bytes", limit)
                    error.remedy = _input.REMEDY
                    raise error
                yield chunk

        response.iter_content = iter_content

    def get() -> None:
        try:
            outcome.append(requests.get(url, timeout=_TIMEOUT, hooks={"response": bound}))
        except Exception as error:
            outcome.append(error)

    thread = threading.Thread(target=get, daemon=True)
    thread.start()
    thread.join(_TIMEOUT)
    if not outcome:
        outcome.append(requests.exceptions.Timeout(f"{url} did not arrive within {_TIMEOUT} seconds"))
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def main(args: Sequence[str] | None = None) -> str:
    """Read a command line with extruct's flags, and return the JSON to print."""
    parser = argparse.ArgumentParser(
        prog="python -m turbohtml_lexbor.extruct", description="Print the metadata at a URL."
    )
    parser.add_argument("url", help="the page to fetch")
    parser.add_argument("--syntaxes", nargs="+", choices=SYNTAXES, default=SYNTAXES, help="default: all")
    parser.add_argument(
        "--uniform",
        nargs="?",
        const=True,
        default=False,
        help="reshape each syntax after JSON-LD (any value means yes)",
    )
    parser.add_argument("--schema_context", default="http://schema.org", help="the context of types that have none")
    parser.add_argument("--errors", choices=["strict", "log", "ignore"], default="log", help="default: log")
    return json.dumps(metadata_from_url(**vars(parser.parse_args(args))), indent=2, sort_keys=True)
