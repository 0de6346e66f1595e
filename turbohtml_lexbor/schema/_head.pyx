"""The elements that belong in a page's head, wherever they are. The parser's walk has noted most of them."""

from .._base.span cimport Span, absent, borrow_str, equals_folded, next_token, to_str, trim
from .._base.work cimport Workspace, new_workspace, pointer_count
from .._html.lexbor cimport LXB_TAG_LINK, LXB_TAG_TITLE, Attr, Node
from .._html.page cimport (
    CONTENT, HTTP_EQUIV, LANG, NAME_ATTRIBUTE, PROPERTY, REL, VALUE, XML_LANG, attribute, attribute_name, first_attr,
    next_attr, node_at, value_of,
)
from .._html.text cimport ALL_TEXT, text_content
from .._html.tree cimport Tree


def metas(Tree tree not None) -> dict[str, list[str]]:
    """The contents of the metas, by their lower-case `property`, `name` and `http-equiv`."""
    cdef dict found = {}
    cdef Node* meta
    cdef Span content
    cdef Span[3] keys
    cdef size_t index
    cdef int which
    cdef str text, key
    for index in range(pointer_count(&tree.page.metas)):
        meta = node_at(&tree.page.metas, index)
        content = attribute(&tree.page, meta, CONTENT)
        if content.length == 0:
            content = attribute(&tree.page, meta, VALUE)
        if content.length == 0:
            continue
        keys[0] = attribute(&tree.page, meta, PROPERTY)
        keys[1] = attribute(&tree.page, meta, NAME_ATTRIBUTE)
        keys[2] = attribute(&tree.page, meta, HTTP_EQUIV)
        text = key = None
        for which in range(3):
            if keys[which].length:
                previous, key = key, to_str(trim(keys[which])).lower()
                if key != previous:
                    text = text or to_str(content)
                    found.setdefault(key, []).append(text)
    return found


def links(Tree tree not None, str relation not None) -> list[dict[str, str]]:
    """The attributes of each `<link>` that has a relation, which is given in lower case."""
    cdef list found = []
    cdef Span wanted = borrow_str(relation), rest, token = absent()
    cdef Node* link
    cdef size_t index
    for index in range(pointer_count(&tree.page.links)):
        link = node_at(&tree.page.links, index)
        if link.local_name == LXB_TAG_LINK:
            rest = attribute(&tree.page, link, REL)
            while next_token(&rest, &token):
                if equals_folded(token, <const char*>wanted.data):
                    found.append(attributes_of(link))
                    break
    return found


cdef dict attributes_of(Node* element):
    cdef dict found = {}
    cdef Attr* attr = first_attr(element)
    while attr != NULL:
        found[to_str(attribute_name(attr))] = to_str(value_of(attr))
        attr = next_attr(attr)
    return found


def title(Tree tree not None) -> str:
    """The text of the first `<title>` that is not an SVG's."""
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Span text
    cdef size_t index
    for index in range(pointer_count(&tree.page.titles)):
        if node_at(&tree.page.titles, index).local_name == LXB_TAG_TITLE:
            text_content(&space.work, node_at(&tree.page.titles, index), ALL_TEXT, &text)
            return to_str(text)
    return ""


def language(Tree tree not None) -> str:
    if tree.page.root == NULL:
        return ""
    cdef Span tag = attribute(&tree.page, tree.page.root, LANG)
    return to_str(trim(tag if tag.length else attribute(&tree.page, tree.page.root, XML_LANG)))
