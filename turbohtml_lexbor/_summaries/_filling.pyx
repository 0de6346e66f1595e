"""Filling a summary's fields, each from the first source that has a readable value."""

cimport cython
from cpython.unicode cimport PyUnicode_FromObject

from .._entities.node cimport Node
from .._values.characters cimport is_url

from ._selectors import lines_of, values_of

SELECTOR = "selector"
cdef frozenset PLACEHOLDERS = frozenset(["", "null", "undefined", "n/a", "-", "[object object]"])
cdef Py_ssize_t LONGEST_PLACEHOLDER = max(map(len, PLACEHOLDERS))


cdef inline bint is_text(text) except -1:
    if len(text) > 4 and text[0] == "{" and text[1] == "{" and text.endswith("}}"):  # a template that was not filled
        return text.count("{{") > 1 or text.count(" ") > 4
    return len(text) > LONGEST_PLACEHOLDER or text.lower() not in PLACEHOLDERS


cdef inline bint is_value(value) except -1:
    return value is not None and (type(value) not in (list, dict) or len(value) > 0)


def read_text(text) -> str | None:
    """The text, unless it is what a template writes for nothing."""
    return PyUnicode_FromObject(text) if is_text(text) else None


@cython.final
cdef class Fields:
    """The arguments of a record in the making. Candidates are generators, so a source is read only to fill a gap."""

    cdef readonly object page
    cdef readonly dict values
    cdef readonly dict sources
    cdef dict selections

    def __cinit__(self, page):
        self.page = page
        self.values = {}
        self.sources = {}
        self.selections = page.selections

    def is_open(self, name) -> bool:
        """Whether the page's own evidence may still fill a field. It never fills one that has a selector."""
        return name not in self.values and name not in self.selections

    cpdef set(self, name, value, source):
        if name not in self.values and (name not in self.selections or source == SELECTOR) and is_value(value):
            self.values[name], self.sources[name] = value, source

    def fill(self, name, read, *candidates) -> None:
        if name in self.values:
            return
        if name in self.selections:
            candidates = (selected_texts(self.page, name),)
        for found in candidates:
            for text, source in found:
                value = read(text) if is_text(text) else None
                if is_value(value):
                    self.values[name], self.sources[name] = value, source
                    return

    def fill_list(self, name, candidates, read=list) -> None:
        """`read` makes the field from the lines of the elements that a selector matches."""
        if name in self.values:
            return
        if name in self.selections:
            self.set(name, read([line for box in self.page.selected(name) for line in lines_of(box, name)]), SELECTOR)
            return
        for values, source in candidates:
            if values:
                self.set(name, values, source)
                return


def selected_texts(page, name):
    for box in page.selected(name):
        for text in values_of(box, name):
            yield text.strip(), SELECTOR


cdef inline bint has_any(Node node, tuple properties) except -1:
    for name in properties:
        if name in node.properties:
            return True
    return False


def texts(nodes, *properties):
    """The text of the nodes' properties, each with its format."""
    for node in nodes:
        if has_any(<Node?>node, properties):
            for text in node.texts(*properties):
                yield text, (<Node>node).format


def texts_or_inner(nodes, tuple properties, bint wants_names):
    cdef list values
    for node in nodes:
        if has_any(<Node?>node, properties):
            values = node.values(*properties)
            for value in dict.fromkeys(values) if len(values) > 1 else values:
                if type(value) is not Node:
                    text = (<Node>node).clean(value)
                else:
                    text = name_of(<Node>value) if wants_names else address_of(<Node>value)
                if text and not (wants_names and is_url(text)):
                    yield text, (<Node>node).format


cdef object name_of(Node node):
    name = node.text("name", "legalName", "fn")
    if name is None:
        name = " ".join(filter(None, (node.text("givenName"), node.text("familyName"))))
    return name or node.text("alternateName")


cdef object address_of(Node node):
    url = node.text("contentUrl", "url")
    if url is None and node.id and node.format != "microformats" and not node.id.startswith("_:"):
        return None if "#" in node.id else node.id
    return url


def names(nodes, *properties):
    """The names of what the properties point to, whether that is text or a node."""
    return texts_or_inner(nodes, properties, True)


def urls(nodes, *properties):
    """The addresses of what the properties point to, whether that is text or a node."""
    return texts_or_inner(nodes, properties, False)
