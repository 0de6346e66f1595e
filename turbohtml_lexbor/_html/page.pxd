# A parsed page with its index, and the inline readers that collectors use on it. Nothing changes a page
# once it has been indexed, so any number of threads may read it.

from libc.stdint cimport uintptr_t

from .._base.span cimport Span, absent, byte, literal, span
from .._base.work cimport Buffer, pointer_at
from .lexbor cimport (
    LXB_DOM_NODE_TYPE_ELEMENT, LXB_DOM_NODE_TYPE_TEXT, Attr, Node, lxb_dom_character_data_t, th_attrs, th_attrs_of,
    th_start_tag,
)

# The attributes that some format reads. attributes.pxd lists them in the same order.
cdef enum Name:
    ABOUT, ALT, CHARSET, CONTENT, COORDS, DATA, DATATYPE, DATETIME, HEADERS, HREF, HREFLANG, HTTP_EQUIV
    INLIST, ITEMID, ITEMPROP, ITEMREF, ITEMSCOPE, ITEMTYPE, LANG, MEDIA, NAME_ATTRIBUTE, POSTER, PREFIX, PROPERTY
    REL, REQUIRED, RESOURCE, REV, ROLE, SHAPE, SRC, SRCSET, TITLE, TYPE, TYPEOF, VALUE, VERSION, VOCAB, XML_BASE
    XML_LANG, ITEMPROP_REVERSE
    NAME_COUNT

# An element's flags. A BELOW flag is on every ancestor of an element with the flag before it.
cdef enum:
    HAS_ITEMPROP = 1
    BELOW_ITEMPROP = 2
    HAS_RDFA = 4  # an attribute that can make a triple: property, typeof, rel, rev or vocab
    BELOW_RDFA = 8
    HAS_ROLE = 16
    BELOW_ROLE = 32
    HAS_ITEMSCOPE = 64
    HAS_TYPEOF = 128
    HAS_ITEMPROP_REVERSE = 256
    MAY_BE_MICROFORMAT = 512  # its class may have the name of a root
    FLAG_BITS = 10  # the rest of `node.user` is the element's index in tree order

cdef struct Page:
    Span html  # the decoded page, as UTF-8
    Node* document
    Node* root  # the <html> element
    Node** elements  # all of them, in tree order
    size_t element_count
    uintptr_t flags  # of all elements together
    Span base_href  # of the first <base> that has one
    # Elements, in tree order:
    Buffer scripts
    Buffer metas
    Buffer links  # <a>, <area> and <link> that have rel, or perhaps another RDFa attribute
    Buffer titles  # <title> and <h1> of HTML
    Buffer items  # with itemscope
    Buffer classed  # with MAY_BE_MICROFORMAT


cdef inline Node* node_at(const Buffer* nodes, size_t index) noexcept nogil:
    return <Node*>pointer_at(nodes, index)


cdef inline bint is_element(const Node* node) noexcept nogil:
    return node.type == LXB_DOM_NODE_TYPE_ELEMENT


cdef inline bint is_text(const Node* node) noexcept nogil:
    return node.type == LXB_DOM_NODE_TYPE_TEXT


cdef inline bint has_flag(const Node* node, uintptr_t flags) noexcept nogil:
    return (<uintptr_t>node.user & flags) != 0


cdef inline size_t tree_order(const Node* element) noexcept nogil:
    """0 for the root element."""
    return <uintptr_t>element.user >> FLAG_BITS


cdef inline Span text_of(const Node* node) noexcept nogil:
    """The data of a text or comment node."""
    return span((<lxb_dom_character_data_t*>node).data.data, (<lxb_dom_character_data_t*>node).data.length)


cdef inline Attr* first_attr(const Node* element) noexcept nogil:
    return <Attr*>th_attrs_of(element).all if th_attrs_of(element) != NULL else NULL


cdef inline Attr* next_attr(const Attr* attr) noexcept nogil:
    return <Attr*>attr + 1 if attr[1].name != NULL else NULL


cdef inline const byte* start_tag(const Node* element) noexcept nogil:
    """The `<` in the page from which the element was made, or NULL."""
    return th_start_tag(element)


cdef inline Span attribute_name(const Attr* attr) noexcept nogil:
    """In lower case, except where SVG and MathML have capitals."""
    return span(attr.name.text, attr.name.length)


cdef inline Span value_of(const Attr* attr) noexcept nogil:
    if attr == NULL:
        return absent()
    return span(attr.value, attr.length) if attr.value != NULL else literal(b"")


cdef inline bint is_named(const Attr* attr, Name name) noexcept nogil:
    return attr.name.code == name


cdef inline Span attribute(const Node* element, Name name) noexcept nogil:
    cdef Attr* attr = first_attr(element)
    while attr != NULL and not is_named(attr, name):
        attr = next_attr(attr)
    return value_of(attr)


cdef inline bint has_attribute(const Node* element, Name name) noexcept nogil:
    return attribute(element, name).data != NULL


cdef inline Span id_of(const Node* element) noexcept nogil:
    cdef const th_attrs* attrs = th_attrs_of(element)
    return value_of(first_attr(element) + attrs.id_number - 1) if attrs != NULL and attrs.id_number else absent()


cdef inline Span class_of(const Node* element) noexcept nogil:
    cdef const th_attrs* attrs = th_attrs_of(element)
    return value_of(first_attr(element) + attrs.class_number - 1) if attrs != NULL and attrs.class_number else absent()


cdef inline Node* following(Node* node, const Node* root, bint descend) noexcept nogil:
    """The node after `node` in tree order, within `root`. Without `descend`, its own subtree is passed over."""
    if descend and node.first_child != NULL:
        return node.first_child
    while node != root and node.next == NULL:
        node = node.parent
    return node.next if node != root else NULL


cdef inline size_t element_cost(const Node* node) noexcept nogil:
    """What reading a node counts for in the budget. Each look-up of an attribute passes over the others."""
    cdef size_t count = 0
    cdef Attr* attr = first_attr(node) if is_element(node) else NULL
    while attr != NULL:
        count += 1
        attr = next_attr(attr)
    return 4 * count
