"""Read a list of URLs as people save it: one a line, or a column of a spreadsheet's CSV file."""

import codecs
import csv
import io
import os
import re
import shutil
import sys
import tempfile
import weakref
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import islice
from typing import IO, NamedTuple

from ..._base.passwords import without_passwords
from .._errors import UsageError
from .._records import Page
from .signatures import GZIP, WEB_SCHEME, ZIP, is_web_url, looks_like_markup
from .sources import STANDARD_INPUT, Source, download, lacks_scheme

_SAMPLE_LINES = 1000  # in which the column of URLs is looked for
_LONGEST_CELL = 1 << 26
_DELIMITERS = "\t;,|"
_PADDING = " \t\r\n\v\f\xa0\u200b\u202f\u3000\ufeff"
# A line of a Markdown list, or of an array in Python or JSON.
_DECORATED = re.compile(r"""(?:(?:[-*•]|\d+[.)])\s+)?(?:\[?\s*["'<](.*)["'>]\s*[],]?|(.*))""", re.DOTALL)
_URL_TAIL = re.compile(r"[^\s:]*(?:\.(?:html?|php|aspx?)\b|[a-z]=|[a-z]{2}/|/[a-z]{2}|/$)\S*", re.IGNORECASE)
_PAGE_FILE = re.compile(r"[^\s:]*\.(?:html?|php|aspx?)\b\S*", re.IGNORECASE)
# Of several columns of URLs, the pages' is the one with the earliest of these headings.
_HEADINGS = "url address pageurl producturl link uri page loc href urls addresses links website".split()
_OTHER_FILES = {
    ZIP: "a workbook or a ZIP archive: save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook: save the sheet as CSV",
    GZIP: "gzip data: decompress it first",
    b"PAR1": "a Parquet file: save its column of URLs as CSV",
}


class _Row(NamedTuple):
    line: int
    text: str
    cells: list[str]

    @property
    def urls(self) -> list[str]:
        return [cell for cell in self.cells if is_web_url(cell)]


def read_list(name: str) -> "URLList":
    if is_web_url(name):
        raise UsageError("--urls takes a file that lists URLs. Give a single URL without it")
    # Nobody edits the copy during a long run, and it can be read twice even if it came from a pipe.
    with nullcontext(sys.stdin.buffer) if name == "-" else open(os.path.expanduser(name), "rb") as file:
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(file, copy)
    copy.seek(0)
    return URLList(STANDARD_INPUT.name if name == "-" else name, copy)


class URLList:
    """The URLs in a file. Any other entry below the header is a `Source` with an error, so that it has a row."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        weakref.finalize(self, file.close)
        head = file.read(1024)
        for signature, what in _OTHER_FILES.items():
            if head.startswith(signature):
                raise UsageError(f"it is {what}")
        if looks_like_markup(head) and not WEB_SCHEME.match(head.decode("latin-1"), 1):
            raise UsageError("it is HTML or XML, not a list: give a page without --urls")
        file.seek(0)
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
        # Excel and PowerShell write UTF-16. Bytes that are not UTF-8 do no harm in another column.
        is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self._name, self._text = name, io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8-sig", "replace")
        sample = [*islice(self._text, _SAMPLE_LINES)]
        self._delimiter = _find_delimiter(sample, name.lower().endswith(".csv"))
        rows = [row for row in _rows(sample, self._delimiter) if not _is_comment(row)]
        self._column, self._first_line, header = _find_column(rows)
        # What looks like the end of a URL is only that if the first row under a header has nothing like it.
        first = next(row.cells for row in rows if row.urls)
        self._url_tail: re.Pattern[str] | None = _URL_TAIL
        if header is not None:
            self._url_tail = None if any(map(_PAGE_FILE.match, first)) else _PAGE_FILE
        self._width = len(header.cells) if header else Counter(len(r.cells) for r in rows if r.urls).most_common()[0][0]

    def __iter__(self) -> Iterator[Source]:
        self._text.seek(0)
        for row in _rows(self._text, self._delimiter):
            if row.line < self._first_line or (_is_comment(row) and not self._is_whole(row)):
                continue
            entry, problem = self._entry(row)
            if entry and (problem := problem or _problem_with(entry)):
                name, error = _quoted(entry), f"line {row.line} of {self._name} {problem}"
                yield Source(name, "", page=Page(b"", name, None, name, error, input=name))
            elif entry:
                yield download(entry)

    def _is_whole(self, row: _Row) -> bool:
        return len(row.cells) == self._width and is_web_url(row.cells[self._column])

    def _entry(self, row: _Row) -> tuple[str, str | None]:
        """Return the row's URL, or what stands in its place, with any reason to doubt it."""
        cell, text = "".join(row.cells[self._column : self._column + 1]), row.text.strip(_PADDING)
        if _is_comment(row):
            return cell, "begins with # but is a whole row: quote its first cell, or delete it"
        if self._column and is_web_url(text) and len(row.urls) == 1 and not re.search(r"\s", text):
            return text.rstrip(self._delimiter), None  # a URL that was pasted below the table
        if not is_web_url(cell) and len(row.cells) != self._width and len(row.urls) == 1:
            cell = row.urls[0]  # a cell before it is missing, or was split
        if not is_web_url(cell):
            has_url = WEB_SCHEME.search(text) and self._delimiter
            return (text, f"has no URL in column {self._column + 1}") if has_url else (cell, None)
        rest = row.cells[row.cells.index(cell) + 1 :]
        if self._delimiter != "\t" and rest and re.fullmatch(r"\S+", rest[0]) and f'{cell}"' not in text:
            is_too_wide = any(rest[self._width - self._column - 1 :]) and not is_web_url(rest[0])
            if is_too_wide or (self._url_tail and any(map(self._url_tail.fullmatch, rest))):
                return cell, f"may have a {self._delimiter!r} inside its URL: put the URL in double quotes"
        return cell, None


def _quoted(text: str) -> str:
    """Return the start of an entry for a message, without the password of any URL in it."""
    return "".join(map(without_passwords, re.split(f"(?i)(?={WEB_SCHEME.pattern})", text.strip())))[:500]


def _problem_with(entry: str) -> str | None:
    if "\ufffd" in entry:
        return "is not in UTF-8: save the list as that"
    if sum(map(is_web_url, entry.split())) > 1:
        return "has several URLs: put each on a line of its own"
    if is_web_url(entry):
        return None
    return "has no https:// or http:// before it" if lacks_scheme(entry) else "is not an http(s) URL"


def _rows(lines: Iterable[str], delimiter: str | None) -> Iterator[_Row]:
    """Yield the rows that are not blank. A quote that is never closed does not swallow the lines after it."""
    numbered = enumerate(lines, 1)
    returned: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while entry := returned.popleft() if returned else next(numbered, None):
            taken.append(entry)
            yield entry[1]

    while True:
        taken.clear()
        try:
            cells = _split_line(next(feed()), None) if delimiter is None else _next_record(feed(), delimiter)
        except StopIteration:
            return
        # Two stray quotes make one valid record of the rows between them, each of which has its URL.
        if cells is None or (len(taken) > 1 and _are_rows([_split_line(text, delimiter) for _, text in taken])):
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _split_line(taken[0][1], delimiter)
        if any(cells):
            yield _Row(taken[0][0], "".join(text for _, text in taken), cells)


def _next_record(lines: Iterator[str], delimiter: str) -> list[str] | None:
    try:
        record = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return [cell.strip(_PADDING) for cell in record]


def _split_line(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        quoted, bare = _DECORATED.findall(line.strip(_PADDING))[0]
        return ["" if bare in ("[", "]") else bare or quoted.replace('""', '"').strip(_PADDING)]
    cells = line.split(delimiter) if line.count('"') % 2 else next(csv.reader([line], delimiter=delimiter), [])
    return [cell.strip(_PADDING + '"') for cell in cells]


def _are_rows(lines: list[list[str]]) -> bool:
    shapes = Counter((len(cells), column) for cells in lines for column, cell in enumerate(cells) if is_web_url(cell))
    return any(width > 1 and count > 1 for (width, _), count in shapes.items())


def _is_comment(row: _Row) -> bool:
    """Tell whether a row is a comment. A `#` may also head a column, or begin a row's number."""
    text = row.text.lstrip(_PADDING)
    return text.startswith(("# ", "#http", "```")) or (text.startswith("#") and len(row.cells) == 1)


def _find_delimiter(sample: list[str], is_named_csv: bool) -> str | None:
    """Return what separates the columns, or None for one URL a line. `csv.Sniffer` would take the commas in a URL."""
    scores, doubts = {}, []
    for delimiter in _DELIMITERS:
        rows = [row for row in _rows(sample, delimiter) if not _is_comment(row)]
        listed = [row for row in rows if row.urls]
        split = [row.cells for row in listed if len(row.cells) > 1]
        if not split:
            continue
        above = rows[rows.index(listed[0]) - 1].cells if rows[0] is not listed[0] else []
        rest = [cell for cells in split for cell in cells[1:]]
        has_other_cells = not any(rest) or any(" " in cell or is_web_url(cell) for cell in rest)
        # A URL may hold any delimiter but the tab, so lines that begin with one need more proof.
        if delimiter == "\t" or len(above) > 1 or 2 * sum(not is_web_url(cells[0]) for cells in split) > len(listed):
            is_table = True
        elif len({len(row.cells) for row in listed}) > 1 or (above and _heading(above[0]) in _HEADINGS):
            is_table = len(split) == len(listed) and has_other_cells
        elif not (is_table := has_other_cells or all(row.text.startswith('"') for row in listed)):
            are_urls = all(_URL_TAIL.fullmatch(cells[-1]) or ("?" in cells[0] and not is_named_csv) for cells in split)
            if not are_urls and (is_named_csv or len(split) > 1):
                doubts.append(
                    f"{delimiter!r} may separate columns or belong to the URLs, as in {_quoted(listed[0].text)}: "
                    f"add a first line that names each column, such as 'url' or 'url{delimiter}name'"
                )
        if is_table:
            # The right one also leaves whole URLs, with no other column hanging on them.
            whole = sum(any(is_web_url(cell) and not re.search(r'[\s"]', cell) for cell in cells) for cells in split)
            scores[delimiter] = (len(above) > 1, whole, len(split))
    if doubts and not scores:
        raise UsageError(doubts[0])
    return max(scores, key=scores.__getitem__, default=None)


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _find_column(rows: list[_Row]) -> tuple[int, int, _Row | None]:
    """Return the column that has the URLs, the line on which its entries begin, and the header if there is one."""
    counts = Counter(column for row in rows for column, cell in enumerate(row.cells) if is_web_url(cell))
    if not counts:
        bare = next((cell for row in rows for cell in row.cells if lacks_scheme(cell)), None)
        raise UsageError(f"{bare} has no https:// or http:// before it" if bare else "it has no http(s) URL")
    first = next(index for index, row in enumerate(rows) if row.urls)
    for row in reversed(rows[:first]):
        headings = [*map(_heading, row.cells)]
        for heading in _HEADINGS:
            if heading in headings and headings.index(heading) in counts:
                return headings.index(heading), row.line + 1, row
    # In a table, a row that is too short has its URL in the wrong column, and does not count.
    width = len(rows[first].cells)
    counts = Counter(
        n for row in rows if len(row.cells) == width for n, cell in enumerate(row.cells) if is_web_url(cell)
    )
    column, *others = sorted(column for column, count in counts.items() if 2 * count > max(counts.values()))
    if others:
        raise UsageError(f"columns {column + 1} and {others[0] + 1} have URLs: give the one to read the heading 'url'")
    # Above the first URL are a title and a header, and below those perhaps entries that are not quite URLs.
    while first and (
        WEB_SCHEME.search(rows[first - 1].text) or lacks_scheme("".join(rows[first - 1].cells[column : column + 1]))
    ):
        first -= 1
    has_header = first > 0 and len(rows[first - 1].cells) > max(column, 1)
    return column, rows[first - 1].line + 1 if first else 0, rows[first - 1] if has_header else None
