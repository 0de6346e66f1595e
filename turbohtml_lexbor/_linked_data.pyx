"""Where the formats that make statements meet the store: a page as a `Graph`, or as N-Quads.

`Document` imports this when it is first asked for a graph, which keeps the package's own import short.
"""

cimport cython
from cpython.object cimport PyObject

from ._base.ntriples cimport absolute_iri
from ._base.span cimport Span, literal
from ._base.url cimport checked_base_url
from ._base.work cimport Buffer, Workspace, keep_str, new_buffer, new_workspace
from ._formats.json_ld.contexts.remote cimport checked_contexts
from ._formats.json_ld.to_store cimport add_json_ld
from ._formats.microdata.statements cimport add_microdata
from ._formats.rdfa.html cimport add_rdfa
from ._graph.passes cimport remove_repeats
from ._graph.problems cimport problems_of
from ._graph.quads cimport build_quads, label_blank_nodes, write_nquads
from ._graph.store cimport (
    FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA, REPAIR, SKIP, STRICT, Store, Term, iri_term, open_store, statement_at,
    statement_count,
)
from ._graph.validate cimport validate
from ._html.tree cimport Tree

from ._base.errors import wrong_type
from ._base.records import GRAPH_FORMATS, Graph


cdef int format_set(object formats) except -1:
    cdef int found = 0
    if formats is None:
        formats = GRAPH_FORMATS
    if isinstance(formats, (str, bytes)) or not hasattr(formats, "__iter__"):
        raise wrong_type("formats", "a list of format names or None", formats)
    for name in formats:
        if not isinstance(name, str):
            raise wrong_type("each of formats", "a str", name)
        if name not in GRAPH_FORMATS:
            hint = ". OpenGraph's property tags arrive as rdfa" if name == "opengraph" else ""
            raise ValueError(f"{name!r} is not a format of the graph; formats takes {', '.join(GRAPH_FORMATS)}{hint}")
        found |= 1 << <int>GRAPH_FORMATS.index(name)
    return found


@cython.final
cdef class Conversion:
    """One page on its way to RDF, with the arguments of `Document.graph`. Ask it for one result, once."""

    cdef Tree tree
    cdef Workspace space
    cdef Store store
    cdef object base_url  # keeps `base` alive
    cdef Span base
    cdef int formats
    cdef dict contexts
    cdef bint unifies
    cdef Term* graph_name  # for every statement, or NULL
    cdef Span blank_prefix

    def __cinit__(self, Tree tree not None, base_url, formats, contexts, str errors, bint unify_schema_org):
        self.tree = tree
        self.space = new_workspace(&tree.bounds)
        self.base_url = base_url
        self.base = checked_base_url(base_url)
        self.formats = format_set(formats)
        self.contexts = checked_contexts(contexts)
        self.unifies = unify_schema_org
        self.blank_prefix = literal(b"b")
        open_store(
            &self.store, &self.space.work, REPAIR if errors == "repair" else SKIP if errors == "skip" else STRICT, False
        )

    def place_in_crawl(self, graph_name, blank_prefix) -> None:
        """Put every statement in one named graph, unless that is None, and start each blank node's label so."""
        cdef Span name
        if not isinstance(blank_prefix, str):
            raise wrong_type("blank_prefix", "a str", blank_prefix)
        if not (blank_prefix.isascii() and blank_prefix.isalnum()):
            raise ValueError(f"blank_prefix must be ASCII letters and digits, not {blank_prefix!r}")
        self.blank_prefix = keep_str(self.store.work, str.__str__(blank_prefix))
        if graph_name is not None:
            if not isinstance(graph_name, str):
                raise wrong_type("graph_name", "a str or None", graph_name)
            name = keep_str(self.store.work, graph_name.encode(errors="replace").decode())
            absolute_iri(self.store.work, name, &name)
            self.graph_name = iri_term(&self.store, name)

    cdef int fill(self, bint across_formats) except -1 nogil:
        cdef Store* store = &self.store
        cdef size_t index
        cdef PyObject* contexts = <PyObject*>self.contexts if self.contexts is not None else NULL
        self.tree.parse()
        if self.formats & 1 << <int>FROM_JSON_LD:
            add_json_ld(store, &self.tree.page, self.tree.bounds.json_depth, self.base, contexts)
        if self.formats & 1 << <int>FROM_MICRODATA:
            add_microdata(store, &self.tree.page, self.base)
        if self.formats & 1 << <int>FROM_RDFA:
            add_rdfa(store, &self.tree.page, self.base)
        store.work.spent = 0  # the statements are made, and checking them has the budget anew
        validate(store, self.unifies, self.base.data != NULL)
        for index in range(statement_count(store) if self.graph_name != NULL else 0):
            statement_at(store, index).graph = self.graph_name
        remove_repeats(store, across_formats)
        return label_blank_nodes(store, self.blank_prefix)

    def graph(self) -> Graph:
        with nogil:
            self.fill(False)
        return Graph(build_quads(self.tree, &self.store), problems_of(self.tree, &self.store))

    def nquads(self) -> tuple[bytes, int, list[Problem]]:
        """The lines in UTF-8, with none twice; how many there are; and the problems."""
        cdef Buffer out = new_buffer()
        with nogil:
            self.fill(True)
            write_nquads(&self.store, &out)
        lines = (<const char*>out.data)[:out.length] if out.length else b""
        return lines, statement_count(&self.store), problems_of(self.tree, &self.store)
