"""Fill the statement store from a page's JSON-LD, Microdata and RDFa, and give it out as a `Graph` or as N-Quads."""

cimport cython

from ._base.ntriples cimport absolute_iri
from ._base.record cimport new_record
from ._base.span cimport Span, borrow_str, literal
from ._base.work cimport Buffer, Workspace, new_buffer, new_workspace
from ._formats.json_ld.statements cimport add_json_ld, checked_contexts
from ._formats.microdata.statements cimport add_microdata
from ._formats.rdfa.html cimport add_rdfa
from ._graph.quads cimport build_quads, label_blank_nodes, problems_of, validate, write_nquads
from ._graph.store cimport (
    FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA, REPAIR, SKIP, STRICT, Term, iri_term, open_store, remove_repeats,
    statement_at, statement_count,
)
from ._html.parser cimport WHOLE_PAGE
from ._html.tree cimport prepare_page

from ._base.arguments import checked_errors, format_mask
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
    """One page on its way to RDF, with the checked arguments of `Document.graph`."""

    cdef Tree tree
    cdef Workspace space
    cdef Store store
    cdef int formats  # a bit for each Format
    cdef dict contexts
    cdef bint unifies

    def __cinit__(self, Tree tree not None, formats, contexts, errors, bint unify_schema_org):
        self.tree = tree
        self.space = new_workspace(&tree.bounds)
        self.formats = format_mask(formats, GRAPH_FORMATS)
        self.contexts = checked_contexts(contexts)
        self.unifies = unify_schema_org
        errors = checked_errors(errors)
        open_store(
            &self.store, &self.space.work, REPAIR if errors == "repair" else SKIP if errors == "skip" else STRICT, False
        )

    cdef int fill(self) except -1 nogil:
        """Parse the page, and fill the store with valid statements."""
        cdef Store* store = &self.store
        cdef int format
        cdef PyObject* contexts = <PyObject*>self.contexts if self.contexts is not None else NULL
        self.tree.parse()
        for format in range(<int>FROM_RDFA + 1):
            if self.formats >> format & 1:
                add_statements(store, self.tree, <Format>format, contexts)
        store.work.spent = 0  # the statements are made, and checking them has a budget of its own
        return validate(store, self.unifies, self.tree.base.data != NULL)


cdef int move_to_graph(Store* store, Span name) except -1 nogil:
    cdef size_t index
    absolute_iri(store.work, name, &name)
    cdef Term* graph = iri_term(store, name)
    for index in range(statement_count(store)):
        statement_at(store, index).graph = graph
    return 0


def page_graph(
    page, base_url=None, *, formats=None, contexts=None, errors="repair", unify_schema_org=False, encoding=None,
    limits=None,
) -> Graph:
    """Do the work of `Document.graph`."""
    cdef Tree tree = prepare_page(page, base_url, encoding, limits, WHOLE_PAGE)
    cdef Conversion made = Conversion(tree, formats, contexts, errors, unify_schema_org)
    with nogil:
        made.fill()
        remove_repeats(&made.store, False)
        label_blank_nodes(&made.store, literal(b"b"))
    return new_record(Graph, (build_quads(tree, &made.store), problems_of(tree, &made.store)))


def page_nquads(
    page, base_url=None, *, graph_name=None, str blank_prefix not None="b", formats=None, errors="repair",
    unify_schema_org=False, encoding=None, limits=None,
) -> bytes:
    """Return a page's N-Quads in UTF-8. No two lines are equal.

    `graph_name` is the graph of every statement. Blank nodes are `_:`, then `blank_prefix`, which must be ASCII letters
    and digits, and then a number.
    """
    cdef Tree tree = prepare_page(page, base_url, encoding, limits, WHOLE_PAGE)
    cdef Conversion made = Conversion(tree, formats, None, errors, unify_schema_org)
    cdef Store* store = &made.store
    cdef str writable_name = (graph_name or "").encode(errors="replace").decode()
    cdef Span name = borrow_str(writable_name), prefix = borrow_str(blank_prefix)
    cdef Buffer out = new_buffer()
    with nogil:
        made.fill()
        if graph_name is not None:
            move_to_graph(store, name)
        remove_repeats(store, True)
        label_blank_nodes(store, prefix)
        write_nquads(store, &out)
    return out.data[:out.length] if out.length else b""
