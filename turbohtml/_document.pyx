"""Document, and the one-call extraction: where the walked tree meets the formats."""

cimport cython

from turbohtml._base.limits cimport limits_or_default
from turbohtml._base.span cimport Span, absent
from turbohtml._base.url cimport checked_base_url
from turbohtml._base.value cimport Value, build
from turbohtml._base.work cimport Buffer, Work, Workspace, new_buffer, new_workspace
from turbohtml._formats.dublin_core cimport collect_dublin_core
from turbohtml._formats.json_ld.collect cimport decode_blocks, find_blocks
from turbohtml._formats.microdata cimport collect_microdata
from turbohtml._formats.microformats.rels cimport collect_rels
from turbohtml._formats.microformats.values cimport collect_microformats
from turbohtml._formats.opengraph cimport collect_opengraph
from turbohtml._formats.rdfa.views cimport collect_rdfa, collect_triples
from turbohtml._html.page cimport Page
from turbohtml._html.tree cimport Loading, Tree, load, prepare
from turbohtml._html.walk cimport effective_base

from turbohtml._base.errors import wrong_type
from turbohtml._base.records import StructuredData
from turbohtml._html.selectors import select

cdef tuple FORMATS = StructuredData.__match_args__[:6]

# The first six are StructuredData's fields, in its order.
cdef enum View:
    JSON_LD, MICRODATA, OPENGRAPH, MICROFORMATS, RDFA, DUBLIN_CORE
    OPENGRAPH_TAGS, TRIPLES, RELS

cdef enum:
    ALL_FORMATS = 63
    META_FORMATS = 1 << OPENGRAPH | 1 << DUBLIN_CORE


cdef Value* collect(Work* work, const Page* page, View view, Span base_url) except NULL nogil:
    cdef Span base
    effective_base(work, page, base_url, view in (MICROFORMATS, RELS, TRIPLES), &base)
    if view == MICRODATA:
        return collect_microdata(work, page, base)
    if view == OPENGRAPH or view == OPENGRAPH_TAGS:
        return collect_opengraph(work, page, base, view == OPENGRAPH_TAGS)
    if view == MICROFORMATS:
        return collect_microformats(work, page, base)
    if view == RDFA:
        return collect_rdfa(work, page, base, base_url)
    if view == TRIPLES:
        return collect_triples(work, page, base, base_url)
    if view == RELS:
        return collect_rels(work, page, base)
    return collect_dublin_core(work, page)


cdef object read_view(Tree tree, View view, object base_url):
    cdef Span base = checked_base_url(base_url)
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Value* found
    with nogil:
        found = collect(&space.work, &tree.page, view, base)
    return build(&space.work, found)


cdef object read_formats(Tree tree, int formats, Span base_url, str errors):
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Buffer blocks = new_buffer()
    cdef Value* found[6]
    cdef list problems = []
    cdef int view
    with nogil:
        tree.parse()
        if formats & 1 << JSON_LD:
            find_blocks(&space.work, &tree.page, tree.bounds.json_depth, &blocks)
        for view in range(1, 6):
            found[view] = collect(&space.work, &tree.page, <View>view, base_url) if formats >> view & 1 else NULL
    fields = [decode_blocks(&space.work, &blocks, tree.bounds.json_depth, errors, problems)]
    for view in range(1, 6):
        fields.append(build(&space.work, found[view]) if found[view] != NULL else None)
    return StructuredData(*fields, problems)


cdef str checked_errors(object errors):
    if not isinstance(errors, str):
        raise wrong_type("errors", "a str", errors)
    if errors not in ("repair", "skip", "strict"):
        raise ValueError(f"errors must be 'repair', 'skip' or 'strict', not {errors!r}")
    return str.__str__(errors)


cdef int format_mask(object formats) except -1:
    cdef int mask = 0
    if formats is None:
        return ALL_FORMATS
    if isinstance(formats, (str, bytes)) or not hasattr(formats, "__iter__"):
        raise wrong_type("formats", "a list of format names or None", formats)
    for name in formats:
        if not isinstance(name, str):
            raise wrong_type("each of formats", "a str", name)
        if name not in FORMATS:
            raise ValueError(f"{name!r} is not a format; formats takes {', '.join(FORMATS)}")
        mask |= 1 << <int>FORMATS.index(name)
    return mask


def checked_formats(formats) -> tuple[str, ...]:
    """The names in a `formats` argument, in StructuredData's order. Raises as `extract.structured_data` would."""
    cdef int mask = format_mask(formats)
    return tuple([name for bit, name in enumerate(FORMATS) if mask >> bit & 1])


def extract(html, base_url, formats, encoding, errors, limits) -> StructuredData:
    """`turbohtml.extract.structured_data`, with every argument given."""
    cdef int mask = format_mask(formats)
    cdef Span base = checked_base_url(base_url)
    cdef bint metas_only = not mask & ~META_FORMATS
    cdef Loading loading = Loading(metas_only=metas_only, any_bytes=False, prefer_utf8=False, builder=NULL)
    errors = checked_errors(errors)
    return read_formats(prepare(html, encoding, limits_or_default(limits), loading), mask, base, errors)


def parse(html: str | bytes, *, encoding: str | None = None, limits: Limits | None = None) -> Document:
    """Parse a page, to read its metadata and select its elements.

    Bytes are decoded by the first of: a byte order mark; `encoding`, which is the HTTP charset; the page's own
    declaration; UTF-8 if they are valid as that; windows-1252. Raises `LimitError` for a page beyond `limits`, and
    `NotHTMLError` for bytes that are plainly another kind of file.
    """
    cdef Loading loading = Loading(metas_only=False, any_bytes=False, prefer_utf8=False, builder=NULL)
    return Document.__new__(Document, load(html, encoding, limits_or_default(limits), loading))


@cython.final
cdef class Document:
    """A parsed page, from `turbohtml.parse`. It is read-only, so threads can share it.

    Wherever a method takes `base_url`, giving the page's own address makes URL values absolute.
    """

    cdef Tree tree

    def __cinit__(self, tree=None):
        if not isinstance(tree, Tree):
            raise TypeError("a Document comes from turbohtml.parse")
        self.tree = tree

    @property
    def encoding(self) -> str | None:
        """The lower-case WHATWG name of the encoding that the bytes were read in, or None for a str."""
        return (<const char*>self.tree.encoding.name).decode().lower() if self.tree.encoding != NULL else None

    def structured_data(self, base_url: str | None = None, *, errors: str = "repair") -> StructuredData:
        """All six formats, with the problems met. `errors` is as for `json_ld`."""
        return read_formats(self.tree, ALL_FORMATS, checked_base_url(base_url), checked_errors(errors))

    def json_ld(self, *, errors: str = "repair") -> list[dict[str, JSONValue]]:
        """The objects in the JSON-LD blocks.

        For an invalid block, "repair" mends what has one sensible reading and skips the rest, "skip" skips it, and
        "strict" raises `JSONLDError`. `structured_data().problems` tells what was repaired or skipped.
        """
        return read_formats(self.tree, 1 << JSON_LD, absent(), checked_errors(errors)).json_ld

    def microdata(self, base_url: str | None = None) -> list[MicrodataItem]:
        """The top-level Microdata items."""
        return read_view(self.tree, MICRODATA, base_url)

    def opengraph(self, base_url: str | None = None) -> dict[str, str]:
        """OpenGraph and Twitter card tags by lower-case key. Of repeats, the last that is not empty wins."""
        return read_view(self.tree, OPENGRAPH, base_url)

    def opengraph_tags(self, base_url: str | None = None) -> list[tuple[str, str]]:
        """Every OpenGraph and Twitter card tag, in order."""
        return read_view(self.tree, OPENGRAPH_TAGS, base_url)

    def rdfa(self, base_url: str | None = None) -> list[RdfaItem]:
        """The typed RDFa resources, nested as Microdata items are."""
        return read_view(self.tree, RDFA, base_url)

    def rdfa_triples(self, base_url: str | None = None) -> list[Triple]:
        """The page's RDF graph, by RDFa 1.1 Core and HTML+RDFa."""
        return read_view(self.tree, TRIPLES, base_url)

    def dublin_core(self) -> dict[str, str]:
        """The `dc.` and `dcterms.` metas by lower-case name."""
        return read_view(self.tree, DUBLIN_CORE, None)

    def microformats(self, base_url: str | None = None) -> list[MicroformatItem]:
        """The top-level microformats, classic ones included."""
        return read_view(self.tree, MICROFORMATS, base_url)

    def mf2(self, base_url: str | None = None) -> dict[str, Any]:
        """The microformats2 JSON document: `items`, `rels` and `rel-urls`."""
        items = [item.to_dict() for item in read_view(self.tree, MICROFORMATS, base_url)]
        return {"items": items, **read_view(self.tree, RELS, base_url)}

    def select(self, css: str) -> list[Element]:
        """The elements that match a CSS selector, in tree order. A bad selector raises `ValueError`."""
        return select(self.tree, css, False)

    def select_one(self, css: str) -> Element | None:
        """The first element that matches a CSS selector, or None."""
        found = select(self.tree, css, True)
        return found[0] if found else None

    def __reduce__(self):
        raise TypeError("a Document cannot be pickled; pickle the page's bytes, or its structured_data()")

    def __repr__(self):
        from turbohtml._base.display import document_repr

        return document_repr(self)

    def _repr_html_(self):
        from turbohtml._base.display import document_html

        return document_html(self)
