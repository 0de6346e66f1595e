"""A record of a site's known findings, so that a later run reports only new ones."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ._finding import Finding, Findings, without_repeats

_VERSION = 1
_NUMBER = re.compile(r"[0-9]+")
URL_START = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://")


def identity(finding: Finding) -> str:
    """Return the text by which a finding is recognised in a later run. It has no source position."""
    subject = f" in {finding.type}" if finding.type else ""
    return f"{finding.code}{subject}: {without_repeats(finding)[0]}"


def without_numbers(text: str) -> str:
    """Mask the numbers in a message. Prices, dates and block numbers change between builds, and the fault stays."""
    return _NUMBER.sub("0", text)


class Baseline:
    """The known findings of each page, and how often each occurs.

    A page is named by its URL or its path. A path is stored relative to the baseline's file, with forward slashes, so
    the file can be committed beside the site and used on any machine.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Start an empty baseline, which `write` will save at `path`."""
        self._path = Path(path)
        self._folder = os.path.dirname(os.path.abspath(path))
        self._pages: dict[str, Counter[str]] = {}
        self._working_directory = "."  # of the run that wrote it, relative to the file

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Baseline:
        """Open a saved baseline. Any other file raises `ValueError`."""
        baseline = cls(path)
        try:
            saved = json.loads(Path(path).read_bytes())
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path} is not a baseline, since it is not valid JSON: {error}") from None
        match saved:
            case {"version": int(version)} if version > _VERSION:
                raise ValueError(f"{path} is a baseline of a later release: upgrade, or write the baseline again")
            case {"version": int(), "pages": dict(pages)} if all(map(_is_counts, pages.values())):
                baseline._pages = {page: Counter(counts) for page, counts in pages.items()}
                baseline._working_directory = str(saved.get("working_directory", "."))
                return baseline
        raise ValueError(f"{path} is not a baseline: write one with --write-baseline")

    def add(self, page: str | os.PathLike[str], findings: Iterable[Finding]) -> None:
        """Record the findings of a page."""
        counts = Counter[str]()
        for finding in findings:
            counts[identity(finding)] += without_repeats(finding)[1]
        if counts:
            # A page that is given twice is looked up twice, so its counts are not added up.
            key = _page_key(page, self._folder)
            self._pages[key] = self._pages.get(key, Counter()) | counts
            if _is_relative_path(page):
                self._working_directory = _page_key(".", self._folder)

    def write(self) -> None:
        """Save the baseline as sorted JSON, with a line for each finding, so that its changes are easy to review."""
        saved: dict[str, object] = {"version": _VERSION, "pages": self._pages}
        if self._working_directory != ".":
            saved["working_directory"] = self._working_directory
        text = json.dumps(saved, indent=2, sort_keys=True, ensure_ascii=False) + "\n"
        self._path.write_bytes(text.encode("utf-8", "backslashreplace"))

    def new(self, page: str | os.PathLike[str], findings: Iterable[Finding]) -> Findings:
        """Return those of a page's findings that the baseline does not have, or has fewer of."""
        known = self._known(page).copy()
        # Equal messages are matched first, so that of two alike it is the added one that is reported.
        rest = [finding for finding in findings if not _take(known, identity(finding), finding)]
        similar = Counter[str]()
        for text, count in known.items():
            similar[without_numbers(text)] += count
        rest = [finding for finding in rest if not _take(similar, without_numbers(identity(finding)), finding)]
        return Findings(rest, findings.rich_results if isinstance(findings, Findings) else None)

    def __len__(self) -> int:
        return sum(counts.total() for counts in self._pages.values())

    def _known(self, page: str | os.PathLike[str]) -> Counter[str]:
        key = _page_key(page, self._folder)
        if key not in self._pages and _is_relative_path(page):
            # The baseline may be kept apart from the site, which is now in another folder than it was.
            earlier = os.path.normpath(os.path.join(self._folder, self._working_directory))
            if not Path.cwd().is_relative_to(earlier):
                key = _page_key(os.path.join(earlier, page), self._folder)
        return self._pages.get(key, Counter())


def _is_counts(counts: object) -> bool:
    return isinstance(counts, dict) and all(isinstance(count, int) for count in counts.values())


def _is_relative_path(page: str | os.PathLike[str]) -> bool:
    return not (URL_START.match(os.fspath(page)) or os.path.isabs(page))


def _page_key(page: str | os.PathLike[str], folder: str) -> str:
    name = os.fspath(page)
    if URL_START.match(name):
        return name
    name = name.replace("\\", "/") or "-"
    try:
        name = os.path.relpath(name, folder)
    except ValueError:  # on another drive of Windows
        name = os.path.abspath(name)
    return unicodedata.normalize("NFC", name.replace(os.sep, "/"))  # macOS may give a name decomposed


def _take(known: Counter[str], text: str, finding: Finding) -> bool:
    """Use up a finding's occurrences if that many are known, and return whether they were."""
    count = without_repeats(finding)[1]
    if known[text] < count:
        return False
    known[text] -= count
    return True
