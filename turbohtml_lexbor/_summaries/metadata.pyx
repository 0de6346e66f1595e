"""The elements that belong in a page's head, wherever they are: its title, metas and links."""

from .._base.span cimport Span, absent, borrow_str, equals_folded, next_token, to_str, trim
from .._base.value cimport shared_name
from .._base.work cimport Work, Workspace, new_workspace, pointer_count
from .._html.dom cimport ALL_TEXT, VISIBLE_TEXT, text_content
from .._html.lexbor cimport LXB_TAG_BODY, LXB_TAG_H1, LXB_TAG_LINK, LXB_TAG_TITLE, Node
from .._html.page cimport (
    CONTENT, HREF, HTTP_EQUIV, LANG, NAME_ATTRIBUTE, PROPERTY, REL, VALUE, XML_LANG, attribute, class_of, following,
    node_at,
)
from .._html.tree cimport Tree, wrap
from .._entities.node cimport cleaned_text
from .._values.characters cimport collapse

cdef extern from "lexbor/html/html.h":
    enum: LXB_TAG_H2

cdef tuple OPENGRAPH = ("og:", "twitter:", "article:", "book:", "profile:", "music:", "video:", "product:")
cdef tuple DUBLIN_CORE = ("dc.", "dcterms.")


cdef class Metadata:
    """A page's head. Each text comes with the format that gave it."""

    cdef readonly object graph  # the page's PageNodes
    cdef readonly Tree tree
    cdef readonly str title  # of the first `<title>` that is not an SVG's
    cdef readonly str root_language
    cdef dict contents  # of the metas, by their lower-case `property`, `name` and `http-equiv`

    def __init__(self, graph):
        self.graph = graph
        self.tree = graph.tree
        self.title = title_of(self.tree)
        self.root_language = language_of(self.tree)
        self.contents = metas_of(self.tree, False)

    def __del__(self):
        """Free the nodes, which refer to each other and would otherwise wait for the garbage collector."""
        if self.graph is not None:
            self.graph.__exit__(None, None, None)

    @property
    def element_count(self) -> int:
        return self.tree.page.element_count

    @property
    def body_class(self) -> str:
        cdef Node* node = self.tree.page.root.first_child if self.tree.page.root != NULL else NULL
        while node != NULL and node.local_name != LXB_TAG_BODY:
            node = node.next
        return to_str(class_of(node)) if node != NULL else ""

    def first_h1(self) -> Element | None:
        cdef size_t index
        for index in range(pointer_count(&self.tree.page.titles)):
            if node_at(&self.tree.page.titles, index).local_name == LXB_TAG_H1:
                return wrap(self.tree, node_at(&self.tree.page.titles, index))
        return None

    def plain_headings(self, bint with_first_h2) -> list[str]:
        """Return the text of the first few `<h1>`s, and perhaps of the first `<h2>`, without the cost of an outline."""
        cdef Workspace space = new_workspace(&self.tree.bounds)
        cdef Node* node
        cdef size_t index
        cdef list found = []
        for index in range(pointer_count(&self.tree.page.titles)):
            node = node_at(&self.tree.page.titles, index)
            if node.local_name == LXB_TAG_H1 and len(found) < 4 and (text := shown_text(&space.work, node)):
                found.append(text)
        node = self.tree.page.root if with_first_h2 else NULL
        with nogil:
            while node != NULL and node.local_name != LXB_TAG_H2:
                node = following(node, self.tree.page.root, True)
        return found if node == NULL else [*found, shown_text(&space.work, node)]

    def meta_names(self) -> list[str]:
        """Return the name of every meta, in page order."""
        return list(self.contents)

    def meta_elements(self) -> dict[str, list[Element]]:
        """Return the metas themselves, by name."""
        return metas_of(self.tree, True)

    def raw_metas(self, key) -> list[str]:
        return self.contents.get(key) or []

    def present(self, tuple keys not None) -> list[str]:
        """Return those of the names that some meta has."""
        return [key for key in keys if key in self.contents]

    def metas(self, *keys):
        """Yield the contents of the metas with these names, in the order of the names and then of the page."""
        cdef str key
        for key in keys:
            for content in self.contents.get(key, ()):
                text = cleaned_text(content, False)
                if text:
                    yield text, format_of(key)

    def meta(self, *keys) -> str | None:
        """Return the first of `metas`, or None."""
        for key in keys:
            for content in self.contents.get(key, ()):
                text = cleaned_text(content, False)
                if text:
                    return text
        return None

    def links(self, *relations):
        """Yield the URLs of the `<link>`s with these relations."""
        cdef size_t index
        for relation in relations:
            for index in range(pointer_count(&self.tree.page.links)):
                if has_relation(self.tree, index, relation):
                    href = to_str(attribute(node_at(&self.tree.page.links, index), HREF)).strip()
                    if href:
                        yield href, "html"


cpdef str format_of(str key):
    """Return the format to which a meta's name belongs."""
    return "opengraph" if key.startswith(OPENGRAPH) else "dublin_core" if key.startswith(DUBLIN_CORE) else "html"


cdef dict metas_of(Tree tree, bint wants_elements):
    cdef dict found = {}
    cdef Node* meta
    cdef Span content, token = absent()
    cdef Span[3] keys
    cdef size_t index
    cdef int which
    for index in range(pointer_count(&tree.page.metas)):
        meta = node_at(&tree.page.metas, index)
        content = attribute(meta, CONTENT)
        if content.length == 0:
            content = attribute(meta, VALUE)
        if content.length == 0:
            continue
        keys[0] = attribute(meta, PROPERTY)
        keys[1] = attribute(meta, NAME_ATTRIBUTE)
        keys[2] = attribute(meta, HTTP_EQUIV)
        value = wrap(tree, meta) if wants_elements else to_str(content)
        names = []
        while next_token(&keys[0], &token):  # RDFa's `property` is a list of names
            names.append(in_lower_case(token))
        for which in range(1, 3):
            if keys[which].length:
                names.append(in_lower_case(trim(keys[which])))
        # Each name counts once, or a page could have a long content read again for every repeat.
        for key in dict.fromkeys(names) if len(names) > 1 else names:
            add(found, key, value)
    return found


cdef inline int add(dict found, key, value) except -1:
    cdef list values = [value]
    cdef list earlier = found.setdefault(key, values)
    if earlier is not values:
        earlier.append(value)
    return 0


cdef str in_lower_case(Span text):
    cdef size_t index
    for index in range(text.length):
        if text.data[index] >= 0x80 or c'A' <= text.data[index] <= c'Z':
            return to_str(text).lower()
    return shared_name(text)


cdef bint has_relation(Tree tree, size_t index, str relation) except -1:
    cdef Node* link = node_at(&tree.page.links, index)
    cdef Span rest = attribute(link, REL) if link.local_name == LXB_TAG_LINK else absent()
    cdef Span token = absent()
    while next_token(&rest, &token):
        if equals_folded(token, <const char*>borrow_str(relation).data):
            return True
    return False


cdef str shown_text(Work* work, Node* element):
    cdef Span text
    text_content(work, element, VISIBLE_TEXT, &text)
    return collapse(to_str(text))


cdef str title_of(Tree tree):
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Span text
    cdef size_t index
    for index in range(pointer_count(&tree.page.titles)):
        if node_at(&tree.page.titles, index).local_name == LXB_TAG_TITLE:
            text_content(&space.work, node_at(&tree.page.titles, index), ALL_TEXT, &text)
            return collapse(to_str(text))
    return ""


cdef str language_of(Tree tree):
    if tree.page.root == NULL:
        return ""
    cdef Span tag = attribute(tree.page.root, LANG)
    return to_str(trim(tag if tag.length else attribute(tree.page.root, XML_LANG)))
