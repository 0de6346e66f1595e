"""Document, and the one-call extraction: where the walked tree meets the formats."""

cimport cython

from ._base.json_text cimport append_value
from ._base.span cimport Span, absent
from ._base.url cimport checked_base_url
from ._base.value cimport Value, build, new_record
from ._base.work cimport Buffer, Work, Workspace, new_buffer, new_workspace, unmetered_workspace
from ._formats.dublin_core cimport collect_dublin_core
from ._formats.json_ld.collect cimport REPAIRS, SETTLES_KEYS, decode_blocks, read_blocks
from ._formats.json_ld.dump cimport append_blocks
from ._formats.microdata.items cimport collect_microdata
from ._formats.microformats.rels cimport collect_rels
from ._formats.microformats.values cimport collect_microformats
from ._formats.opengraph cimport collect_opengraph
from ._formats.rdfa.views cimport collect_rdfa, collect_triples
from ._html.early_stop cimport METAS, METAS_AND_JSON_LD, WHOLE_PAGE, Wanted
from ._html.page cimport Page
from ._html.tree cimport Loading, Tree, load, prepare, under_limits
from ._html.walk cimport effective_base

from ._base.errors import wrong_type
from ._base.records import FORMATS, StructuredData
from ._html.selectors import select

ctypedef Value* (*Collector)(Work* work, const Page* page, Span base_url) except NULL nogil

# How a format is collected. READERS has one for each of FORMATS, in the same order.
cdef struct Reader:
    Collector collect  # NULL for JSON-LD, which has values of its own kind
    Wanted wanted

cdef enum:
    MOST_FORMATS = 16

cdef tuple NAMES = tuple(FORMATS)
cdef tuple EMPTIES = tuple([StructuredData._fields[name].default_factory for name in NAMES])
cdef int FORMAT_COUNT = len(NAMES), ALL_FORMATS = (1 << FORMAT_COUNT) - 1
cdef int JSON_LD = 1 << NAMES.index("json_ld")
cdef Reader[MOST_FORMATS] READERS

READERS[NAMES.index("json_ld")] = Reader(NULL, METAS_AND_JSON_LD)
READERS[NAMES.index("microdata")] = Reader(microdata_items, WHOLE_PAGE)
READERS[NAMES.index("opengraph")] = Reader(opengraph_values, METAS)
READERS[NAMES.index("microformats")] = Reader(microformat_items, WHOLE_PAGE)
READERS[NAMES.index("rdfa")] = Reader(rdfa_items, WHOLE_PAGE)
READERS[NAMES.index("dublin_core")] = Reader(dublin_core_values, METAS)


cdef Value* microdata_items(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, False, &base_url)
    return collect_microdata(work, page, base_url)


cdef Value* opengraph_values(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, False, &base_url)
    return collect_opengraph(work, page, base_url, False)


cdef Value* opengraph_pairs(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, False, &base_url)
    return collect_opengraph(work, page, base_url, True)


cdef Value* microformat_items(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, True, &base_url)
    return collect_microformats(work, page, base_url)


cdef Value* microformat_rels(Work* work, const Page* page, Span base_url) except NULL nogil:
    effective_base(work, page, base_url, True, &base_url)
    return collect_rels(work, page, base_url)


cdef Value* rdfa_items(Work* work, const Page* page, Span base_url) except NULL nogil:
    cdef Span base
    effective_base(work, page, base_url, False, &base)
    return collect_rdfa(work, page, base, base_url)


cdef Value* rdfa_triples(Work* work, const Page* page, Span base_url) except NULL nogil:
    cdef Span base
    effective_base(work, page, base_url, True, &base)
    return collect_triples(work, page, base, base_url)


cdef Value* dublin_core_values(Work* work, const Page* page, Span base_url) except NULL nogil:
    return collect_dublin_core(work, page)


cdef object read_view(Tree tree, Collector collect, object base_url):
    cdef Span base = checked_base_url(base_url)
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Value* found
    with nogil:
        found = collect(&space.work, &tree.page, base)
    return build(&space.work, found)


cdef int write_formats(Work* work, Work* scratch, const Buffer* blocks, Value** found, Buffer* texts) except -1 nogil:
    """Fill `texts` with each format's JSON. One that is left empty has to be built."""
    cdef int index, is_written
    for index in range(FORMAT_COUNT):
        texts[index] = new_buffer()
        if 1 << index == JSON_LD:
            is_written = append_blocks(scratch, &texts[index], blocks)
        else:
            is_written = 0 if found[index] == NULL else append_value(work, scratch, &texts[index], found[index])
        if not is_written:
            texts[index].length = 0
    return 0


cdef object read_formats(Tree tree, int formats, Span base_url, str errors, bint as_json=False):
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Buffer blocks = new_buffer()
    cdef Value* found[MOST_FORMATS]
    cdef Workspace scratch = unmetered_workspace() if as_json else None  # what it holds is charged as output
    cdef Buffer texts[MOST_FORMATS]
    cdef list fields = [], problems = []
    cdef int index, block_options = (REPAIRS if errors == "repair" else 0) | (SETTLES_KEYS if as_json else 0)
    with nogil:
        tree.parse()
        if formats & JSON_LD:
            read_blocks(&space.work, &tree.page, tree.bounds.json_depth, block_options, &blocks)
        for index in range(FORMAT_COUNT):
            found[index] = NULL
            if formats >> index & 1 and READERS[index].collect != NULL:
                found[index] = READERS[index].collect(&space.work, &tree.page, base_url)
        if as_json:
            write_formats(&space.work, &scratch.work, &blocks, found, texts)
    for index in range(FORMAT_COUNT):
        if as_json and texts[index].length:
            fields.append(texts[index].data[:texts[index].length])
        elif 1 << index == JSON_LD:
            fields.append(decode_blocks(&space.work, &tree.page, &blocks, tree.bounds.json_depth, errors, problems))
        else:
            fields.append(build(&space.work, found[index]) if found[index] != NULL else EMPTIES[index]())
    fields.append(problems)
    return new_record(StructuredData, fields)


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
        mask |= 1 << <int>NAMES.index(name)
    return mask


def checked_formats(formats) -> tuple[str, ...]:
    """The names in a `formats` argument, in StructuredData's order. Raises as `extract.structured_data` would."""
    cdef int mask = format_mask(formats)
    return tuple([name for bit, name in enumerate(FORMATS) if mask >> bit & 1])


def extract(html, base_url, formats, encoding, errors, limits, as_json=False) -> StructuredData:
    """`turbohtml_lexbor.extract.structured_data`, with every argument given.

    With `as_json`, which is for writers of files, a format is its JSON as bytes wherever that can be made in C.
    """
    cdef int mask = format_mask(formats)
    cdef Span base = checked_base_url(base_url)
    cdef Wanted wanted = METAS
    cdef int index
    for index in range(FORMAT_COUNT):
        if mask >> index & 1:
            wanted = min(wanted, READERS[index].wanted)
    cdef Loading loading = Loading(wanted=wanted, any_bytes=False, prefer_utf8=False, builder=NULL)
    errors = checked_errors(errors)
    if isinstance(html, Document):
        return read_formats(under_limits((<Document>html).tree, encoding, limits), mask, base, errors, as_json)
    return read_formats(prepare(html, encoding, limits, loading), mask, base, errors, as_json)


cdef object conversion(Tree tree, base_url, formats, contexts, errors, unify_schema_org):
    from ._linked_data import Conversion

    return Conversion(tree, base_url, formats, contexts, checked_errors(errors), unify_schema_org)


cdef Tree unparsed_tree(page, encoding, limits):
    if isinstance(page, Document):
        return under_limits((<Document>page).tree, encoding, limits)
    return prepare(page, encoding, limits, Loading(wanted=WHOLE_PAGE, any_bytes=False, prefer_utf8=False, builder=NULL))


def page_graph(
    page, base_url=None, *, graph_name=None, blank_prefix="b", formats=None, contexts=None, errors="repair",
    unify_schema_org=False, encoding=None, limits=None,
) -> Graph:
    """`Document.graph` for one page of many: see `page_nquads`."""
    made = conversion(unparsed_tree(page, encoding, limits), base_url, formats, contexts, errors, unify_schema_org)
    made.place_in_crawl(graph_name, blank_prefix)
    return made.graph()


def page_nquads(
    page, base_url=None, *, graph_name=None, blank_prefix="b", formats=None, contexts=None, errors="repair",
    unify_schema_org=False, encoding=None, limits=None,
) -> tuple[bytes, int, list[Problem]]:
    """A page's N-Quads in UTF-8, made without the GIL; the number of lines, of which no two are equal; its problems.

    `graph_name` is the graph of every statement. Blank nodes are `_:`, then `blank_prefix`, then a number.
    """
    made = conversion(unparsed_tree(page, encoding, limits), base_url, formats, contexts, errors, unify_schema_org)
    made.place_in_crawl(graph_name, blank_prefix)
    return made.nquads()


def parse(html: Document | str | bytes, *, encoding: str | None = None, limits: Limits | None = None) -> Document:
    """Parse a page, to read its metadata and select its elements.

    Bytes are decoded by the first of: a byte order mark; `encoding`, which is an HTTP charset or the name of a Python
    codec; the page's own declaration; UTF-8 if they are valid as that; windows-1252. Raises `LimitError` for a page
    beyond `limits`, and `NotHTMLError` for bytes that are plainly another kind of file. A `Document` is not parsed
    again, but is read within `limits`.
    """
    if isinstance(html, Document):
        return Document.__new__(Document, under_limits((<Document>html).tree, encoding, limits))
    cdef Loading loading = Loading(wanted=WHOLE_PAGE, any_bytes=False, prefer_utf8=False, builder=NULL)
    return Document.__new__(Document, load(html, encoding, limits, loading))


def tree_of(Document document not None) -> Tree:
    """For the package's own readers of a parsed page."""
    return document.tree


@cython.final
cdef class Document:
    """A parsed page, from `turbohtml_lexbor.parse`. It is read-only, so threads can share it.

    Wherever a method takes `base_url`, giving the page's own address makes URL values absolute.
    """

    cdef Tree tree

    def __cinit__(self, tree=None):
        if not isinstance(tree, Tree):
            raise TypeError("a Document comes from turbohtml.parse")
        self.tree = tree

    @property
    def encoding(self) -> str | None:
        """The lower-case WHATWG name of the encoding that the bytes were read in, or None for a str.

        An encoding that only Python has, such as cp437, has Python's name.
        """
        name = self.tree.encoding_name()
        return name and name.lower()

    def structured_data(self, base_url: str | None = None, *, errors: str = "repair") -> StructuredData:
        """All six formats, with the problems met. `errors` is as for `json_ld`."""
        return read_formats(self.tree, ALL_FORMATS, checked_base_url(base_url), checked_errors(errors))

    def json_ld(self, *, errors: str = "repair") -> list[dict[str, JSONValue]]:
        """The objects in the JSON-LD blocks.

        For an invalid block, "repair" mends what has one sensible reading and skips the rest, "skip" skips it, and
        "strict" raises `JSONLDError`. `structured_data().problems` tells what was repaired or skipped.
        """
        return read_formats(self.tree, JSON_LD, absent(), checked_errors(errors)).json_ld

    def microdata(self, base_url: str | None = None) -> list[MicrodataItem]:
        """The top-level Microdata items."""
        return read_view(self.tree, microdata_items, base_url)

    def opengraph(self, base_url: str | None = None) -> dict[str, str]:
        """OpenGraph and Twitter card tags by lower-case key. Of repeats, the last that is not empty wins."""
        return read_view(self.tree, opengraph_values, base_url)

    def opengraph_tags(self, base_url: str | None = None) -> list[tuple[str, str]]:
        """Every OpenGraph and Twitter card tag, in order."""
        return read_view(self.tree, opengraph_pairs, base_url)

    def rdfa(self, base_url: str | None = None) -> list[RdfaItem]:
        """The typed RDFa resources, nested as Microdata items are."""
        return read_view(self.tree, rdfa_items, base_url)

    def rdfa_triples(self, base_url: str | None = None) -> list[Triple]:
        """The page's RDF graph, by RDFa 1.1 Core and HTML+RDFa."""
        return read_view(self.tree, rdfa_triples, base_url)

    def graph(
        self,
        base_url: str | None = None,
        *,
        formats: Iterable[str] | None = None,
        contexts: Mapping[str, JSONValue] | None = None,
        errors: str = "repair",
        unify_schema_org: bool = False,
    ) -> Graph:
        """The page's JSON-LD, Microdata and RDFa as one RDF dataset. Nothing is ever fetched.

        `formats` takes some of "json_ld", "microdata" and "rdfa". OpenGraph's `property` tags arrive as RDFa.
        `contexts` maps the URL of a JSON-LD context to its JSON text or value. schema.org's is built in.
        With `errors="strict"` the specifications hold to the letter, and a bad block raises `JSONLDError`. With "skip"
        that block is a `Problem`. "repair" also reads what sites mean, and adds a `Problem` for each such reading.
        `unify_schema_org` writes every spelling of that namespace as `https://schema.org/`.
        """
        return conversion(self.tree, base_url, formats, contexts, errors, unify_schema_org).graph()

    def dublin_core(self) -> dict[str, str]:
        """The `dc.` and `dcterms.` metas by lower-case name."""
        return read_view(self.tree, dublin_core_values, None)

    def microformats(self, base_url: str | None = None) -> list[MicroformatItem]:
        """The top-level microformats, classic ones included."""
        return read_view(self.tree, microformat_items, base_url)

    def mf2(self, base_url: str | None = None) -> dict[str, Any]:
        """The microformats2 JSON document: `items`, `rels` and `rel-urls`."""
        items = [item.to_dict() for item in read_view(self.tree, microformat_items, base_url)]
        return {"items": items, **read_view(self.tree, microformat_rels, base_url)}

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
        from ._display import document_repr

        return document_repr(self)

    def _repr_html_(self):
        from ._display import document_html

        return document_html(self)
