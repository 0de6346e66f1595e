"""The columns of the files that users keep, and the row for a page. docs/crawl.md documents them.

Every later release must read these files: add columns at the end, and raise the version if one changes its meaning.
"""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from .._base.limits import Limits
from .._base.records import FORMATS, StructuredData
from .._document import parse
from ._extract import attempt, extract_page
from ._records import Page

SCHEMA_VERSION = 1

Row = dict[str, Any]
ColumnType = Literal["text", "texts", "json", "float", "int"]

# Listed here, and not read from the records, so that a change to those cannot change the files unnoticed.
SUMMARY_FIELDS = {
    "product": "name price currency availability sku gtin brand image url description rating review_count offers",
    "article": "title authors published modified publisher description image url language",
    "recipe": "title authors ingredients instructions total_time prep_time cook_time yields image rating",
    "preview": "title description image url site_name icon",
}
_FIELD_TYPES: dict[str, ColumnType] = {
    "rating": "float",
    "review_count": "int",
    "authors": "texts",
    "ingredients": "texts",
    "instructions": "texts",
    "offers": "json",
    "sources": "json",
}
_RENAMED = {"url": "canonical_url"}  # `url` is the address that the page came from


class Table(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def columns(self) -> dict[str, ColumnType]: ...

    @property
    def sought(self) -> tuple[str, ...]:
        """The names under which finds are counted."""

    def read(self, page: Page) -> tuple[Row, list[str]]:
        """The page's row, and which of `sought` it has."""

    def failed_row(self, url: str | None, error: str | None) -> Row: ...


@dataclass(frozen=True)
class FormatsTable:
    """The six formats."""

    sought: tuple[str, ...]
    base_url: str | None
    limits: Limits
    kind = "structured_data"

    @property
    def columns(self) -> dict[str, ColumnType]:
        return {"url": "text", "error": "text", **dict.fromkeys(FORMATS, "json")}

    def read(self, page: Page) -> tuple[Row, list[str]]:
        result = extract_page(page, self.sought, self.base_url, self.limits)
        if result.data is None:
            return self.failed_row(result.url, result.error), []
        row = {"url": result.url, "error": None, **{name: getattr(result.data, name) for name in FORMATS}}
        return row, [name for name in self.sought if row[name]]

    def failed_row(self, url: str | None, error: str | None) -> Row:
        return {"url": url, "error": error, **StructuredData().to_dict()}


class SummaryTable:
    """The fields of one of `turbohtml_lexbor.schema`'s summaries."""

    def __init__(self, kind: str, base_url: str | None, limits: Limits) -> None:
        from .. import schema

        self.kind, self.sought = kind, (kind,)
        self._summarise, self._base_url, self._limits = getattr(schema, kind), base_url, limits
        self._fields = {_RENAMED.get(field, field): field for field in [*SUMMARY_FIELDS[kind].split(), "sources"]}
        self.columns: dict[str, ColumnType] = {"url": "text", "error": "text"}
        self.columns.update({column: _FIELD_TYPES.get(field, "text") for column, field in self._fields.items()})

    def read(self, page: Page) -> tuple[Row, list[str]]:
        summary, error = attempt(self._summary, page, self._base_url)
        if summary is None:
            return self.failed_row(page.url, error), []
        row = {"url": page.url, "error": None, **{column: summary[field] for column, field in self._fields.items()}}
        return row, [self.kind] if summary["sources"] else []

    def failed_row(self, url: str | None, error: str | None) -> Row:
        return {"url": url, "error": error, **dict.fromkeys(self._fields)}

    def _summary(self, page: Page, base_url: str | None) -> Row | None:
        summary = self._summarise(parse(page.html, encoding=page.encoding, limits=self._limits), base_url=base_url)
        return None if summary is None else summary.to_dict()
