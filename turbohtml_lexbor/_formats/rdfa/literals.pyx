"""The literals that are more than an element's text."""

from ..._base.span cimport equals, literal, starts_with
from ..._base.table cimport Table, new_table, table_add, table_get
from ..._base.work cimport Buffer, Work, concatenate, contents, new_buffer, pointer_at, pointer_count, visit
from .names cimport Mapping
from ..._html.dom cimport HTML, XML, Style, append_attribute, append_attributes, append_inner, plain_style
from ..._html.lexbor cimport LXB_NS_MATH, LXB_NS_SVG, Attr
from ..._html.page cimport attribute_name, first_attr, next_attr


cdef int write_with_namespaces(
    Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost
) except -1 nogil:
    """The literal must stand alone, so its outermost elements declare all that is in scope."""
    cdef Names* names = <Names*>style.context
    cdef Table written = new_table()
    cdef Attr* attr = first_attr(element)
    cdef Mapping* mapping
    cdef Span name
    cdef size_t index
    append_attributes(work, out, element, style)
    if not is_outermost and element.ns == element.parent.ns:
        return 0
    while attr != NULL:
        if starts_with(attribute_name(attr), b"xmlns"):
            table_add(work, &written, attribute_name(attr))
        attr = next_attr(attr)
    if table_add(work, &written, literal(b"xmlns")):
        append_attribute(work, out, literal(b"xmlns"), namespace_of(element), style)
    for index in range(pointer_count(&names.declared) if is_outermost else 0):
        mapping = <Mapping*>pointer_at(&names.declared, index)
        visit(work)
        if table_get(work, &names.mappings, mapping.prefix) == mapping and not equals(mapping.prefix, b"xml"):
            concatenate(work, literal(b"xmlns:"), mapping.prefix, &name)
            if table_add(work, &written, name):
                append_attribute(work, out, name, mapping.iri, style)
    return 0


cdef Span namespace_of(Node* element) noexcept nogil:
    if element.ns == LXB_NS_SVG:
        return literal(b"http://www.w3.org/2000/svg")
    if element.ns == LXB_NS_MATH:
        return literal(b"http://www.w3.org/1998/Math/MathML")
    return literal(b"http://www.w3.org/1999/xhtml")


cdef int markup_literal(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil:
    cdef Buffer markup = new_buffer()
    cdef Style style = plain_style(XML if as_xml else HTML)
    if as_xml:
        style.write_attributes = write_with_namespaces
        style.context = names
    append_inner(names.work, &markup, element, &style)
    out[0] = contents(&markup)
    return 0
