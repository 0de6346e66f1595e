"""Compare every result for the real pages between two platforms, by their digests.

`python -m tests.support.results FILE` writes the digests, and with `--compare` it checks this platform against them.
"""

import argparse
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from tests.support import corpus
from turbohtml_lexbor import Document, extruct, parse
from turbohtml_lexbor._base.record import plain_value

METHODS = ("structured_data", "graph", "product", "article", "recipe", "preview", "entities", "check", "embedded_json")
CALLS: dict[str, Callable[[Document], object]] = {name: getattr(Document, name) for name in METHODS}


def digests() -> dict[str, str]:
    """Return a digest for each page and each call."""
    found = {}
    for page in corpus.pages(corpus.default_folder()):
        document = parse(page.html, base_url=page.url)
        results = {name: plain_value(call(document)) for name, call in CALLS.items()}
        results["extruct"] = extruct.extract(page.html, page.url, errors="ignore")
        for name, result in results.items():
            found[f"{name} of {Path(page.name).as_posix()}"] = hashlib.sha256(json.dumps(result).encode()).hexdigest()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--compare", action="store_true")
    options = parser.parse_args()
    ours = digests()
    if not options.compare:
        options.file.write_text(json.dumps(ours), "utf-8")
    elif different := sorted({name for name, _ in ours.items() ^ json.loads(options.file.read_bytes()).items()}):
        raise SystemExit("\n".join(["These results differ between the platforms:", *different]))
    else:
        print(f"All {len(ours):,} results are equal.")


if __name__ == "__main__":
    main()
