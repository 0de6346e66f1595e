"""One thing that a page describes, whichever format it is in. Nodes form a graph, which may have cycles."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeUTF8

from .._base.bounds cimport raise_limit
from .._values.characters cimport collapse

from .._values.text import clean as clean_text

cdef enum:
    READING_COST = 8  # of one value, as of any step along pointers


@cython.final
cdef class Allowance:
    cdef int spend(self, size_t amount) except -1:
        self.spent += amount
        if self.spent > self.budget:
            raise_limit(b"max_extraction", self.budget)
        return 0


@cython.final
@cython.trashcan(True)
cdef class Node:
    """Its text is as the page has it, and is cleaned when read.

    Many nodes can refer to one, so each value that a method reads counts against `max_extraction`.
    """

    def __init__(self):
        raise TypeError("a Node comes from PageNodes.nodes")

    cpdef bint is_a(self, frozenset types) except -1:
        """Whether it has one of these types."""
        self.allowance.spend(len(self.types))
        for name in self.types:
            if name in types:
                return True
        return False

    cpdef object clean(self, text):
        """One of its texts with references decoded, tags removed and whitespace collapsed."""
        if type(text) is not str:  # a Number
            return text
        if self.cleaned is None:
            self.cleaned = {}
        found = self.cleaned.get(text)
        if found is None:
            found = self.cleaned[text] = cleaned_text(<str>text, self.format == "json_ld")
        return found

    def values(self, *names) -> list[str | Node]:
        """The values of these properties, in the order of the names."""
        return values_of(self, names)

    def nodes(self, *names) -> list[Node]:
        """The values that are nodes, each once."""
        cdef list found = [value for value in values_of(self, names) if type(value) is Node]
        return list(dict.fromkeys(found)) if len(found) > 1 else found

    def texts(self, *names) -> list[str]:
        """The values that are text, cleaned, and without those that are then empty."""
        cdef list found = [self.clean(value) for value in values_of(self, names) if type(value) is not Node]
        return [text for text in found if text]

    def text(self, *names) -> str | None:
        """The first of `texts`, or None."""
        for name in names:
            for value in self.properties.get(name, ()):
                self.allowance.spend(READING_COST)
                if type(value) is not Node:
                    text = self.clean(value)
                    if text:
                        return text
        return None

    def __repr__(self):
        return f"<Node {' '.join(self.types)} in {self.format}: {' '.join(self.properties)}>"


cdef str cleaned_text(str text, bint is_markup):
    return clean_text(text, is_markup) if "<" in text or ("&" in text and ";" in text) else collapse(text)


cdef list values_of(Node node, tuple names):
    cdef list found = []
    for name in names:
        values = node.properties.get(name)
        if values is not None:
            node.allowance.spend(READING_COST * len(<list>values))
            found += <list>values
    return found


cdef Node new_node(str format, Allowance allowance, Element* element, size_t offset):
    cdef Node node = Node.__new__(Node)
    node.format = format
    node.types = []
    node.properties = {}
    node.allowance = allowance
    node.element = element
    node.offset = offset
    return node


cdef str text_from(Work* work, Span text):
    work.output += text.length
    if work.output > work.budget:
        raise_limit(b"max_extraction", work.budget)
    return PyUnicode_DecodeUTF8(<const char*>text.data, text.length, "surrogatepass") if text.length else ""


cdef int adopt(Node parent, str role, list values, list adopted) except -1:
    cdef Node inner
    for value in values:
        if type(value) is Node and (<Node>value).note is None:
            inner = <Node>value
            inner.note, inner.parent, inner.role = True, parent, role
            adopted.append(inner)
    return 0


cdef list in_reading_order(list roots, dict children):
    cdef list ordered = [], stack = [], held = []
    cdef Node root, node
    for root in roots:
        if root.note is None:
            root.note = True
            stack.append(root)
        while stack:
            node = stack.pop()
            ordered.append(node)
            for name, values in node.properties.items():
                adopt(node, name, values, held)
            if node in children:
                adopt(node, None, children[node], held)
            while held:
                stack.append(held.pop())
    for node in ordered:
        node.note = None
    return ordered
