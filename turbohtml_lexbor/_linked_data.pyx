"""Fill the statement store from a page's JSON-LD, Microdata and RDFa, and give it out as a `Graph` or as N-Quads."""

cimport cython

from ._base.ntriples cimport absolute_iri
from ._base.record cimport new_record
from ._base.span cimport Span
from ._base.work cimport Buffer, Workspace, keep_str, new_buffer, new_workspace
from ._formats.json_ld.statements cimport add_json_ld, checked_contexts
from ._formats.microdata.statements cimport add_microdata
from ._formats.rdfa.html cimport add_rdfa
from ._graph.store cimport (
    FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA, REPAIR, SKIP, STRICT, Term, iri_term, open_store, remove_repeats,
    statement_at, statement_count,
)
from ._graph.quads cimport build_quads, label_blank_nodes, problems_of, validate, write_nquads
from ._html.parser cimport WHOLE_PAGE
from ._html.tree cimport prepare_page

from ._base.arguments import checked_errors, format_mask
from ._base.errors import wrong_type
from ._base.records import GRAPH_FORMATS, Graph


cdef int add_statements(Store* store, Tree tree, Format format, PyObject* contexts) except -1 nogil:
    if format == FROM_JSON_LD:
        return add_json_ld(store, &tree.page, tree.bounds.json_depth, tree.base, contexts)
    if format == FROM_MICRODATA:
        return add_microdata(store, &tree.page, tree.base)
    return add_rdfa(store, &tree.page, tree.base)


@cython.final
@cython.internal
cdef class Conversion:
    """One page on its way to RDF, with the checked arguments of `page_nquads`."""

    cdef Tree tree
    cdef Workspace space
    cdef Store store
    cdef int formats  # a bit for each Format
    cdef dict contexts
    cdef bint unifies
    cdef Term* graph_name  # for every statement, or NULL
    cdef Span blank_prefix

    def __cinit__(self, Tree tree not None, graph_name, blank_prefix, formats, contexts, errors, bint unify_schema_org):
        cdef Span name
        self.tree = tree
        self.space = new_workspace(&tree.bounds)
        self.formats = format_mask(formats, GRAPH_FORMATS)
        self.contexts = checked_contexts(contexts)
        self.unifies = unify_schema_org
        errors = checked_errors(errors)
        open_store(
            &self.store, &self.space.work, REPAIR if errors == "repair" else SKIP if errors == "skip" else STRICT, False
        )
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
        """Parse the page and fill the store. With `across_formats`, a statement that two formats make is kept once."""
        cdef Store* store = &self.store
        cdef size_t index
        cdef int format
        cdef PyObject* contexts = <PyObject*>self.contexts if self.contexts is not None else NULL
        self.tree.parse()
        for format in range(<int>FROM_RDFA + 1):
            if self.formats >> format & 1:
                add_statements(store, self.tree, <Format>format, contexts)
        store.work.spent = 0  # the statements are made, and checking them has a budget of its own
        validate(store, self.unifies, self.tree.base.data != NULL)
        for index in range(statement_count(store) if self.graph_name != NULL else 0):
            statement_at(store, index).graph = self.graph_name
        remove_repeats(store, across_formats)
        return label_blank_nodes(store, self.blank_prefix)


def page_graph(
    page, base_url=None, *, graph_name=None, blank_prefix="b", formats=None, contexts=None, errors="repair",
    unify_schema_org=False, encoding=None, limits=None,
) -> Graph:
    """Do the work of `Document.graph`. `graph_name` and `blank_prefix` are as for `page_nquads`."""
    cdef Tree tree = prepare_page(page, base_url, encoding, limits, WHOLE_PAGE)
    cdef Conversion made = Conversion(tree, graph_name, blank_prefix, formats, contexts, errors, unify_schema_org)
    with nogil:
        made.fill(False)
    return new_record(Graph, (build_quads(tree, &made.store), problems_of(tree, &made.store)))


def page_nquads(
    page, base_url=None, *, graph_name=None, blank_prefix="b", formats=None, contexts=None, errors="repair",
    unify_schema_org=False, encoding=None, limits=None,
) -> tuple[bytes, int, list[Problem]]:
    """Return a page's N-Quads in UTF-8, the number of lines, and the problems. No two lines are equal.

    `graph_name` is the graph of every statement. Blank nodes are `_:`, then `blank_prefix`, then a number.
    """
    cdef Tree tree = prepare_page(page, base_url, encoding, limits, WHOLE_PAGE)
    cdef Conversion made = Conversion(tree, graph_name, blank_prefix, formats, contexts, errors, unify_schema_org)
    cdef Buffer out = new_buffer()
    with nogil:
        made.fill(True)
        write_nquads(&made.store, &out)
    lines = (<const char*>out.data)[:out.length] if out.length else b""
    return lines, statement_count(&made.store), problems_of(tree, &made.store)
