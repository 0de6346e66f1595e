"""A page's nodes, a format at a time. Each format is read when it is first asked for."""

cimport cython

from .._base.span cimport Span
from .._base.value cimport Value
from .._base.work cimport Workspace, new_workspace
from .._formats.microformats.reader cimport collect_without_markup
from .._graph.store cimport FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA, REPAIR, Store, open_store
from .._html.dom cimport effective_base
from .._html.page cimport HAS_TYPEOF
from .._html.tree cimport Tree, open_page, wrap
from .._linked_data cimport add_statements
from .addresses cimport Addresses, addresses_in
from .microformats cimport may_have_microformat, microformat_nodes
from .node cimport Allowance, Node
from .statements cimport json_ld_nodes, microdata_nodes, rdfa_nodes
from .unfolding cimport unfold

from .._base.errors import wrong_type
from .._vocabulary.schemaorg import family, type_name

ITEM_FORMATS = ("json_ld", "microdata", "rdfa", "microformats")  # most trusted first


@cython.final
cdef class PageNodes:
    """What one page describes. It is for one thread, though any number of them may read one Document."""

    cdef readonly Tree tree
    cdef Addresses addresses
    cdef Allowance allowance
    cdef dict by_format

    def __cinit__(self, page, base_url=None, encoding=None, limits=None):
        self.tree = open_page(page, base_url, encoding, limits)
        self.addresses = addresses_in(self.tree, self.tree.base)
        self.allowance = Allowance.__new__(Allowance)
        self.allowance.budget = self.tree.bounds.extraction
        self.by_format = {}

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        """Empty the nodes. That frees them now, while they are in the cache, and not in a later collection."""
        cdef Node node
        for nodes in self.by_format.values():
            for node in <list>nodes:
                node.parent, node.properties = None, {}
        self.by_format.clear()

    cpdef list nodes(self, str format):
        """A format's nodes, each before those that are written in it. Raises `LimitError` beyond the limits."""
        found = self.by_format.get(format)
        if found is None:
            found = self.read_microformats() if format == "microformats" else self.read_graph(format)
            self.by_format[format] = found
        return found

    cpdef list find(self, str format, frozenset types):
        """Those that have one of these types."""
        if format == "microformats" and format not in self.by_format:
            if not may_have_microformat(&self.tree.page, types):
                return []
        cdef list found = []
        for node in self.nodes(format):
            for name in (<Node>node).types:
                if name in types:
                    found.append(node)
                    break
        return found

    def entities(self, type=None) -> list[Entity]:
        """A record for each node of every format that has this type or a subtype, or with None, any type."""
        if type is not None and not isinstance(type, str):
            raise wrong_type("type", "a str or None", type)
        cdef list nodes = [], roots = []
        name = "Thing" if type is None else type_name(type)
        for format in ITEM_FORMATS:
            nodes += self.nodes(format)
            if name != "Thing":
                roots += self.find(format, family(name))
        if name == "Thing":
            roots = [node for node in nodes if (<Node>node).types]
        return unfold(self.tree, self.addresses, nodes, roots) if roots else []

    def absolute(self, url) -> str:
        """A URL as read against `base_url`, which `<base href>` refines. Without `base_url` it stays as written."""
        return self.addresses.absolute(url)

    def element(self, Node node not None) -> Element | None:
        """The element that describes a node. For JSON-LD that is the script."""
        if node.allowance is not self.allowance:
            raise ValueError("the node is from another reading of a page")
        return wrap(self.tree, node.element) if node.element != NULL else None

    cdef list read_graph(self, str format):
        if format not in ITEM_FORMATS:
            raise ValueError(f"{format!r} is not one of {', '.join(ITEM_FORMATS)}")
        cdef Workspace space = new_workspace(&self.tree.bounds)
        cdef Store store
        if format == "json_ld":
            with nogil:
                open_store(&store, &space.work, REPAIR, True)
                add_statements(&store, self.tree, FROM_JSON_LD, NULL)
            return json_ld_nodes(&store, self.addresses, self.allowance)
        if format == "microdata" and self.tree.page.items.length:
            with nogil:
                open_store(&store, &space.work, REPAIR, True)
                add_statements(&store, self.tree, FROM_MICRODATA, NULL)
            return microdata_nodes(&store, self.addresses, self.allowance)
        if format == "rdfa" and self.tree.page.flags & HAS_TYPEOF:
            with nogil:
                open_store(&store, &space.work, REPAIR, True)
                add_statements(&store, self.tree, FROM_RDFA, NULL)
            return rdfa_nodes(&store, self.addresses, self.allowance)
        return []

    cdef list read_microformats(self):
        cdef Workspace space = new_workspace(&self.tree.bounds)
        cdef Value* items
        cdef Span base
        with nogil:
            effective_base(&space.work, &self.tree.page, self.tree.base, True, &base)
            items = collect_without_markup(&space.work, &self.tree.page, base)
        return microformat_nodes(&space.work, &self.tree.page, items, self.allowance)
