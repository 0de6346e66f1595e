"""The literals that are more than an element's text."""

from ..._base.span cimport absent, after, byte, byte_at, equals, is_digit, literal, starts_with
from ..._base.table cimport Table, new_table, table_add, table_get
from ..._base.work cimport Buffer, Work, concatenate, contents, new_buffer, pointer_at, pointer_count, visit
from .names cimport Mapping
from ..._html.lexbor cimport LXB_NS_MATH, LXB_NS_SVG, Attr
from ..._html.page cimport first_attr, next_attr
from ..._html.parser cimport attribute_name
from ..._html.serialize cimport HTML, XML, Style, append_attribute, append_attributes, append_inner, plain_style


cdef bint take(Span* text, const char* shape) noexcept nogil:
    """Move past text of a shape in which 9 stands for a digit."""
    cdef size_t index = 0
    while shape[index]:
        if not (is_digit(byte_at(text[0], index)) if shape[index] == c'9' else byte_at(text[0], index) == shape[index]):
            return False
        index += 1
    text[0] = after(text[0], index)
    return True


cdef bint take_digits(Span* text) noexcept nogil:
    cdef size_t length = text.length
    while take(text, b"9"):
        pass
    return text.length < length


cdef bint is_zone(Span text) noexcept nogil:
    return (take(&text, b"Z") or take(&text, b"+99:99") or take(&text, b"-99:99") or True) and text.length == 0


cdef bint is_time(Span text) noexcept nogil:
    return take(&text, b"99:99:99") and (not take(&text, b".") or take_digits(&text)) and is_zone(text)


cdef bint take_amounts(Span* text, const char* units) noexcept nogil:
    """Move past numbers that have these units, in this order, and return whether there was one."""
    cdef size_t length = text.length
    cdef Span rest
    while units[0]:
        rest = text[0]
        if take_digits(&rest) and (units[0] != c'S' or not take(&rest, b".") or take_digits(&rest)):
            if byte_at(rest, 0) == <byte>units[0]:
                text[0] = after(rest, 1)
        units += 1
    return text.length < length


cdef Span time_datatype(Span text) noexcept nogil:
    cdef bint has_amount
    if is_time(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#time")
    take(&text, b"-")
    if take(&text, b"P"):
        has_amount = take_amounts(&text, b"YMD")
        if take(&text, b"T"):
            has_amount = take_amounts(&text, b"HMS")
        return literal(b"http://www.w3.org/2001/XMLSchema#duration") if has_amount and text.length == 0 else absent()
    if not take(&text, b"9999"):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYear")
    if not take(&text, b"-99"):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYearMonth")
    if not take(&text, b"-99"):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#date")
    return literal(b"http://www.w3.org/2001/XMLSchema#dateTime") if take(&text, b"T") and is_time(text) else absent()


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
