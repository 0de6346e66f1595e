"""The pages and suites that the benchmarks and the tests read."""

import gzip
import json
import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs" / "pages"
# Other people's pages and conformance data, which are not part of the project: see docs/development.md.
SHARED = Path(os.environ.get("TURBOHTML_SHARED", ROOT.parent / "shared"))


@dataclass(frozen=True)
class Page:
    name: str
    html: bytes = field(repr=False)
    url: str
    kind: str = ""
    labels: dict[str, Any] = field(default_factory=dict)


def json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line]


def suite(name: str) -> list[dict[str, Any]]:
    return json_lines(SHARED / "suites" / f"{name}.jsonl")


def default_folder() -> Path:
    """The real pages where they are present, and else the project's own examples."""
    return SHARED / "pages" if (SHARED / "pages").is_dir() else EXAMPLES


def _read(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


@cache
def pages(folder: Path) -> list[Page]:
    """The pages that the folder's index.jsonl lists, or without one, every .html and .html.gz file under it."""
    if (folder / "index.jsonl").exists():
        return [
            Page(entry["file"], _read(folder / entry["file"]), entry["url"], entry["kind"], entry.get("labels") or {})
            for entry in json_lines(folder / "index.jsonl")
        ]
    files = sorted(path for pattern in ("*.html", "*.htm", "*.html.gz") for path in folder.rglob(pattern))
    if not files:
        raise SystemExit(f"{folder} has no .html or .html.gz files")
    return [Page(str(path.relative_to(folder)), _read(path), f"https://example.com/{path.name}") for path in files]
