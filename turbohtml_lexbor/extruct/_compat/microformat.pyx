"""mf2py's microformats, which are extruct's, as rules for the shared reader."""

from ..._base.span cimport Span, absent, after, before, byte_at, ends_with, is_digit, literal, same, starts_with
from ..._base.url cimport split
from ..._base.value cimport DICT, NO_VALUE, Value, build, new_text, new_value, put, put_field, put_text, shared
from ..._base.work cimport Workspace, new_workspace, spend
from ..._formats.microformats.classes cimport DT, P, TAG, U, Prefix, Property, VocabularySet
from ..._formats.microformats.implied cimport add_implied
from ..._formats.microformats.reader cimport (
    IMPLIED_NAME, IMPLIED_URL, Item, Reader, Rules, read_microformats, type_list,
)
from ..._formats.microformats.sources cimport link_source, machine_source, tag_in, text_source
from ..._html.lexbor cimport LXB_TAG_AREA, LXB_TAG_IMG, Node
from ..._html.page cimport ALT, COORDS, HREF, LANG, SHAPE, SRC, SRCSET, Page, attribute, element_cost, id_of
from .mf2py_values cimport date_value, value_class_text
from .soup_text cimport ALT_ONLY, ALT_OR_ADDRESS, NO_IMAGES, inner_markup, join_url, rendered_text
from .spaces cimport next_word, strip_start
from .tree cimport Source, lenient_base_url

from . import quirks

cdef VocabularySet VOCABULARIES = VocabularySet(quirks.CLASSIC_MICROFORMATS, "", as_mf2py=True)


cdef int implied_text(Reader* reader, Node* element, Span* out) except -1 nogil:
    return rendered_text(reader.work, reader.base, element, ALT_ONLY, out)


cdef Value* source_set(Reader* reader, Span rest) except NULL nogil:
    """Each descriptor's first URL."""
    cdef Value* sources = new_value(reader.work, DICT)
    cdef Value* earlier
    cdef Span url = absent(), descriptor
    cdef size_t length
    while next_word(&rest, &url):
        rest = strip_start(rest)
        length = 0
        while is_digit(byte_at(rest, length)) or byte_at(rest, length) == c'.':
            length += 1
        descriptor = literal(b"1x")
        if length and byte_at(rest, length) in b"xw":
            descriptor = before(rest, length + 1)
            rest = strip_start(after(rest, length + 1))
        rest = after(rest, starts_with(rest, b","))
        while starts_with(url, b","):
            url = after(url, 1)
        while ends_with(url, b","):
            url.length -= 1
        earlier = sources.first
        while earlier != NULL and not same(earlier.key, descriptor):
            spend(reader.work, 1 + descriptor.length // 8)
            earlier = earlier.next
        if earlier == NULL:
            join_url(reader.work, reader.base, url, &url)
            put(sources, descriptor, new_text(reader.work, url))
    return sources


cdef Value* image(Reader* reader, Item* item, Node* element) except <Value*>1 nogil:
    cdef Span source, alt = attribute(element, ALT), sizes = attribute(element, SRCSET)
    join_url(reader.work, reader.base, attribute(element, SRC), &source)
    if alt.data == NULL and sizes.length == 0:
        return new_text(reader.work, source)
    cdef Value* described = new_value(reader.work, DICT)
    put_text(reader.work, described, b"value", source)
    put_text(reader.work, described, b"alt", alt)
    if sizes.length:
        spend(reader.work, sizes.length // 4)
        put_field(described, b"srcset", source_set(reader, sizes))
    return described


cdef int put_language(Reader* reader, Value* fields, Node* element, Node* root) except -1 nogil:
    cdef Span language = attribute(element, LANG)
    spend(reader.work, element_cost(root) + element_cost(reader.page.root))
    if language.length == 0:
        language = attribute(root, LANG)
    if language.length == 0:
        language = attribute(reader.page.root, LANG)
    return put_text(reader.work, fields, b"lang", language if language.length else absent())


cdef Value* embedded(Reader* reader, Item* item, Node* element) except NULL nogil:
    cdef Value* fields = new_value(reader.work, DICT)
    cdef Span text
    rendered_text(reader.work, reader.base, element, ALT_OR_ADDRESS, &text)
    put_text(reader.work, fields, b"value", text)
    put_language(reader, fields, element, item.element)
    inner_markup(reader.work, reader.base, element, &text)
    put_text(reader.work, fields, b"html", text)
    return fields


cdef Value* property_value(Reader* reader, Item* item, Node* element, Prefix prefix) except <Value*>1 nogil:
    cdef Span text = link_source(element) if prefix == U else absent()
    if prefix == P or prefix == U:
        if text.data != NULL and element.local_name == LXB_TAG_IMG:
            return image(reader, item, element)
        if text.data == NULL:
            value_class_text(reader, element, &text)
        if text.data == NULL:
            text = text_source(element) if prefix == P else machine_source(element)
        if text.data == NULL:
            rendered_text(reader.work, reader.base, element, ALT_OR_ADDRESS if prefix == P else NO_IMAGES, &text)
        if prefix == U:
            join_url(reader.work, reader.base, text, &text)
    elif prefix == DT:
        date_value(reader, item, element, &text)
    elif prefix == TAG:
        tag_in(reader.work, attribute(element, HREF), &text)
        if text.length == 0:
            return NULL
    else:
        return embedded(reader, item, element)
    return new_text(reader.work, text) if text.data != NULL else new_value(reader.work, NO_VALUE)


cdef int put_simple_value(Reader* reader, Item* item, Prefix prefix, Value* shaped) except -1 nogil:
    """A value that is itself an object is merged in, over the item's own members."""
    cdef Value* value = NULL
    if prefix == P and not item.seen & IMPLIED_NAME:
        value = item.name
    elif prefix == U and not item.seen & IMPLIED_URL:
        value = item.url
    if value == NULL:
        value = property_value(reader, item.parent, item.element, prefix)
    if value == NULL or value.kind == NO_VALUE:
        return 0
    if value.kind != DICT:
        put_field(shaped, b"value", shared(reader.work, value))
    value = value.first
    while value != NULL:
        put(shaped, value.key, shared(reader.work, value))
        value = value.next
    return 0


cdef Value* finish(Reader* reader, Item* item, const Property* role) except NULL nogil:
    cdef Value* shaped = new_value(reader.work, DICT)
    add_implied(reader, item)
    put_field(shaped, b"type", type_list(reader, item))
    put_field(shaped, b"properties", shared(reader.work, item.properties))
    if item.element.local_name == LXB_TAG_AREA:
        put_text(reader.work, shaped, b"shape", attribute(item.element, SHAPE))
        put_text(reader.work, shaped, b"coords", attribute(item.element, COORDS))
    if item.children != NULL:
        put_field(shaped, b"children", shared(reader.work, item.children))
    if id_of(item.element).length:
        put_text(reader.work, shaped, b"id", id_of(item.element))
    if role != NULL:
        put_simple_value(reader, item, role.prefix, shaped)
    put_language(reader, shaped, item.element, item.element)
    if item.parent != NULL:
        item.parent.date = item.date  # mf2py has one default date, which each root resets
    return shaped


def read_microformat(Source source not None, base_url):
    """mf2py's `items`."""
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef const Page* page = &source.tree.page
    cdef Span base = lenient_base_url(base_url)
    cdef Rules rules = Rules(
        &VOCABULARIES.vocabularies, False, True, join_url, implied_text, image, property_value, finish
    )
    cdef Value* items
    with nogil:
        if split(page.base_href).authority.length:
            base = page.base_href
        elif base.length and page.base_href.length:
            join_url(&space.work, base, page.base_href, &base)
        items = read_microformats(&space.work, page, base, &rules)
    return build(&space.work, items)
