"""A list of addresses, as people save it: one a line, or a column of a spreadsheet's CSV file."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

from .._failures import Refusal
from .signatures import GZIP, ZIP, looks_like_markup
from .sources import Source, is_web_address

_SAMPLE_LINES = 1000  # in which the column of addresses is looked for
_DELIMITERS = "\t;,|"
_PADDING = " \t\r\n\v\f\xa0\u200b\u202f\u3000\ufeff"
_BARE_HOST = re.compile(r"(?:(?:[\w-]+\.)+[^\W\d_]{2,}|localhost|[\d.]{7,15}(?=[:/]))(?::\d+)?(?:[/?]\S*)?")
_NO_ADDRESS = re.compile(r'[\s"]')
_ADDRESS_CELL = re.compile(rf"""(?:^|[{_DELIMITERS}])\s*["']?https?://[^\s<>]""", re.IGNORECASE | re.MULTILINE)
# Of several columns of addresses, the pages' is the one with the earliest of these headings.
_HEADINGS = "url address pageurl producturl link uri page loc href urls addresses links website".split()
_OTHER_FILES = {
    ZIP: "a workbook or a ZIP archive: save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook: save the sheet as CSV",
    GZIP: "gzip data: decompress it first",
    b"PAR1": "a Parquet file: save its column of addresses as CSV",
}


def _encoding(head: bytes) -> str:
    """Excel's "Unicode Text" and PowerShell's `>` write UTF-16, with a byte order mark."""
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def looks_like_list(content: bytes, name: str = "") -> bool:
    """Whether a file that was given as a page is a spreadsheet, or has no tags and has lines that are addresses."""
    if looks_like_markup(content):
        return False
    if name.lower().endswith((".csv", ".tsv")):
        return True
    text = content[:4096].decode(_encoding(content), "replace").replace("\r", "\n")
    if re.search(r"<[!/A-Za-z]", text) or text.lstrip().startswith(("{", "[")):
        return False
    words = text.split()[1:-1] or text.split()
    return bool(_ADDRESS_CELL.search(text) or (words and all(map(_BARE_HOST.fullmatch, words))))


class AddressList:
    """The addresses in a file, which is read again each time that they are gone through.

    An entry below the header that is no address is a `Source` with an error, so that it has a row.
    """

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self._name = name
        head = file.read(1024)
        for signature, what in _OTHER_FILES.items():
            if head.startswith(signature):
                raise Refusal(f"it is {what}")
        if looks_like_markup(head):
            raise Refusal("it is HTML or XML, not a list: give a page without --urls")
        file.seek(0)
        # Bytes that are not UTF-8 do no harm in another column.
        self._text = io.TextIOWrapper(file, _encoding(head), "replace")
        sample = [*islice(self._text, _SAMPLE_LINES)]
        self._delimiter = _delimiter(sample, name.lower().endswith(".csv"))
        self._column, self._first_line = _find_column([*self._rows(sample)])

    def __iter__(self) -> Iterator[Source]:
        self._text.seek(0)
        for line, cells in self._rows(self._text):
            if line >= self._first_line and (entry := "".join(cells[self._column : self._column + 1])):
                yield self._source(entry, line)

    def _source(self, entry: str, line: int) -> Source:
        if "\ufffd" in entry:
            problem = "is not in UTF-8: save the list as that"
        elif len(re.findall(r"(?:^|\s)https?://", entry, re.IGNORECASE)) > 1:
            problem = "has several addresses: put each on a line of its own"
        elif is_web_address(entry):
            return Source(entry, entry)
        elif _BARE_HOST.fullmatch(entry):
            problem = "has no https:// or http:// before it"
        else:
            problem = "is not an http(s) address"
        return Source(entry, "", error=f"line {line} of {self._name} {problem}")

    def _rows(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        """The cells of each row that is neither blank nor a comment, with the number of its line."""
        for line, cells in _split(lines, self._delimiter):
            if any(cells) and not _is_comment(cells):
                yield line, cells


def _split(lines: Iterable[str], delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    if delimiter is None:
        for number, line in enumerate(lines, 1):
            entry = line.strip(_PADDING)
            is_quoted = len(entry) > 1 and entry[0] + entry[-1] in ('""', "''")
            yield number, [entry[1:-1].replace('""', '"').strip(_PADDING) if is_quoted else entry]
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip(_PADDING) for cell in cells] or [""]
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num} is not CSV: {error}") from error


def _delimiter(sample: list[str], is_named_csv: bool) -> str | None:
    """What parts the columns, or None for one address a line. `csv.Sniffer` would take the commas in an address."""
    scores, doubts = {}, []
    for delimiter in _DELIMITERS:
        rows = [cells for _, cells in _split(sample, delimiter) if any(cells) and not _is_comment(cells)]
        listed = [cells for cells in rows if any(map(is_web_address, cells))]
        parted = [cells for cells in listed if len(cells) > 1]
        if not parted:
            continue
        above = rows[rows.index(listed[0]) - 1] if rows[0] is not listed[0] else []
        # An address may hold any of them but the tab, so lines that begin with one need more proof.
        if (
            delimiter == "\t"
            or len(above) > 1
            or 2 * sum(not is_web_address(cells[0]) for cells in parted) > len(listed)
        ):
            are_columns: bool | None = True
        elif len({len(cells) for cells in listed}) > 1 or (above and _heading(above[0]) in _HEADINGS):
            are_columns = len(parted) == len(listed) and _has_other_cells(parted)
        else:
            are_columns = _has_other_cells(parted) or is_named_csv or (False if _are_like_addresses(parted) else None)
        if are_columns:
            # The right one also leaves whole addresses, with no other column hanging on them.
            whole = [
                cells
                for cells in parted
                if any(is_web_address(cell) and not _NO_ADDRESS.search(cell) for cell in cells)
            ]
            scores[delimiter] = (len(above) > 1, len(whole), len(parted))
        elif are_columns is None:
            doubts.append(
                f"{delimiter!r} may part columns or belong to the addresses, as in {delimiter.join(parted[0])[:200]}: "
                f"add a first line that names each column, such as 'url' or 'url{delimiter}name'"
            )
    if doubts and not scores:
        raise Refusal(doubts[0])
    return max(scores, key=scores.__getitem__, default=None)


def _has_other_cells(rows: list[list[str]]) -> bool:
    """Whether what follows the first cells is plainly no part of them: words, another address, or nothing at all."""
    rest = [cell for cells in rows for cell in cells[1:]]
    return not any(rest) or any(" " in cell or is_web_address(cell) for cell in rest)


def _are_like_addresses(rows: list[list[str]]) -> bool:
    return len(rows) == 1 or all("?" in cells[0] or "/" in cells[-1] or ".htm" in cells[-1] for cells in rows)


def _is_comment(cells: list[str]) -> bool:
    """But `#` may also head a column, or begin a row's number."""
    return cells[0].startswith(("#", "```")) and (len(cells) == 1 or cells[0].startswith(("# ", "#http", "```")))


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _find_column(rows: list[tuple[int, list[str]]]) -> tuple[int, int]:
    """Which column has the addresses, and the line on which its entries begin."""
    counts = Counter(column for _, cells in rows for column, cell in enumerate(cells) if is_web_address(cell))
    if not counts:
        bare = next((cell for _, cells in rows for cell in cells if _BARE_HOST.fullmatch(cell)), None)
        raise Refusal(f"{bare} has no https:// or http:// before it" if bare else "it has no http(s) address")
    first = next(n for n, (_, cells) in enumerate(rows) if any(map(is_web_address, cells)))
    for line, cells in reversed(rows[:first]):
        headings = [*map(_heading, cells)]
        for heading in _HEADINGS:
            if heading in headings and headings.index(heading) in counts:
                return headings.index(heading), line + 1
    columns = sorted(column for column, count in counts.items() if 2 * count > max(counts.values()))
    if len(columns) > 1:
        numbers = " and ".join(str(column + 1) for column in columns)
        raise Refusal(f"columns {numbers} have addresses: give the one to read the heading 'url'")
    # Above the first address are a title and a header, and below those perhaps addresses that lack their scheme.
    while first and _BARE_HOST.fullmatch("".join(rows[first - 1][1][columns[0] : columns[0] + 1])):
        first -= 1
    return columns[0], rows[first][0]
