"""The checker's view of a page: its schema.org resources and statements as written, and the tags for link previews."""

cimport cython

from .._base.span cimport (
    Span, absent, after, before, between, byte_at, contains, equals_folded, find, find_text, is_digit, literal,
    next_token, or_empty, same, span, starts_with, starts_with_folded, to_str, trim, trim_start,
)
from .._base.table cimport Table, new_table, table_add
from .._base.work cimport Workspace, new_workspace, pointer_count, spend, visit
from .._graph cimport store as graph
from .._graph.store cimport (
    BLANK_TERM, FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA, IS_BOOLEAN, IS_NUMBER, IS_REVERSE, IS_TENTATIVE, IS_TYPE,
    JSON_FAULT, LITERAL_TERM, LOADING_FAULT, MARKUP_FAULT, REFERENCE_FAULT, REPAIR, Description, Fault, Format, Store,
    Term, description_at, description_count, fault_at, fault_count, open_store, report, schema_org_name, value_term,
)
from .._html.dom cimport NOWHERE, effective_base, element_by_id, element_offset
from .._html.lexbor cimport LXB_TAG_BODY, LXB_TAG_LINK, Node
from .._html.page cimport (
    BELOW_ITEMPROP, CONTENT, HAS_ITEMSCOPE, HREF, ITEMTYPE, NAME_ATTRIBUTE, PROPERTY, REL, TYPE, VALUE, Page, attribute,
    element_cost, following, has_attribute, has_flag, id_of, is_text, node_at, text_of,
)
from .._html.parser cimport WHOLE_PAGE
from .._html.tree cimport Tree, open_page, prepare_page
from .._linked_data cimport add_statements

import re
from bisect import bisect

from .._base import records
from .._base.limits import Limits
from .._html.inputs import ParsedPage
from .._html.tree import decode_page
from .._vocabulary import schemaorg

cdef enum:
    # What the extraction budget is charged, on top of what the store was charged for the same things.
    RESOURCE_COST = 96
    STATEMENT_COST = 32
    # Bytes of a line that an excerpt has before its position and from it on. A minified page is all one line.
    EXCERPT_BEFORE = 40
    EXCERPT_AFTER = 120
    FILE_START = 256  # bytes, within which a JSON-LD file has its first bracket
    SCRIPT_START = 2000  # bytes, within which JSON-LD has its first keyword

cdef tuple FORMAT_NAMES = records.GRAPH_FORMATS
cdef dict successors = schemaorg.SUCCESSORS
cdef object OPENING_BRACKET = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[{\[]")  # in UTF-8 or UTF-16
cdef object JSON_OBJECT = re.compile(r'\s*(?:\[\s*)?\{\s*"')
cdef object SCRIPT_END = re.compile("</(?=script)", re.IGNORECASE)


@cython.final
cdef class Resource:
    """A node of the graph, with all that the page says of it in any block or format."""

    def __cinit__(self):
        self.types, self.statements, self.incoming, self.values = [], [], [], {}


@cython.final
cdef class Statement:
    """One value of one property, or one type."""


@cython.final
cdef class Tag:
    """A meta or link element that a link's preview is made from."""

    cdef readonly str key, value
    cdef readonly size_t offset
    cdef readonly bint is_standard, may_be_placeholder


@cython.final
cdef class Markup:
    """The resources of a page, and the problems met in reading them."""

    cdef readonly list resources, problems, other_hosts
    cdef readonly Tree tree
    cdef readonly bint is_json_ld_file, has_json_ld
    cdef Workspace space
    cdef Store store
    cdef Span url, base  # the page's own URL, and the one that its IRIs are resolved against
    cdef Table element_ids, hosts
    cdef set uncertain_scripts, invalid_scripts  # by the addresses of their elements

    def __cinit__(self, page, base_url, encoding, limits, bint is_named_json_ld):
        cdef size_t index
        cdef Fault* fault
        self.tree = prepare_page(page, base_url, encoding, limits, WHOLE_PAGE)
        text = json_ld_text(self.tree, is_named_json_ld)
        self.is_json_ld_file = text is not None
        if self.is_json_ld_file:
            self.tree = as_script(text, self.tree)
        self.url = self.tree.base
        self.space = new_workspace(&self.tree.bounds)
        with nogil:
            self.tree.parse()
            open_store(&self.store, &self.space.work, REPAIR, True)
            add_statements(&self.store, self.tree, FROM_JSON_LD, NULL)
            self.has_json_ld = description_count(&self.store) or fault_count(&self.store)
            add_statements(&self.store, self.tree, FROM_MICRODATA, NULL)
            report_unscoped_types(&self.store, &self.tree.page)
            add_statements(&self.store, self.tree, FROM_RDFA, NULL)
            effective_base(&self.space.work, &self.tree.page, self.url, False, &self.base)
        self.resources, self.problems, self.other_hosts = [], [], []
        self.uncertain_scripts = self.scripts_with(LOADING_FAULT)
        self.invalid_scripts = self.scripts_with(JSON_FAULT)
        for index in range(description_count(&self.store)):
            self.read_description(description_at(&self.store, index))
        for index in range(fault_count(&self.store)):
            fault = fault_at(&self.store, index)
            if fault.kind == LOADING_FAULT:
                self.note_host(fault.message, fault.format, fault.offset)
            else:
                item = self.resource_of(fault.description.subject) if fault.kind == REFERENCE_FAULT else None
                is_error = fault.kind == JSON_FAULT or not fault.is_repaired
                format = FORMAT_NAMES[<int>fault.format]
                self.problems.append((to_str(fault.message), format, fault.offset, is_error, item))

    cdef int note_host(self, Span text, Format format, size_t offset) except -1:
        """Note the host of another vocabulary's URL in this text, the first time that it is met."""
        cdef Span host = host_in(text)
        if host.length and table_add(&self.space.work, &self.hosts, host):
            self.other_hosts.append((to_str(host), FORMAT_NAMES[<int>format], offset))
        return 0

    cdef set scripts_with(self, int fault_kind):
        """Return the scripts that have a fault of this kind. A fault lies in the last script that starts before it."""
        cdef const Page* page = &self.tree.page
        cdef size_t index
        cdef list offsets = [
            fault_at(&self.store, index).offset
            for index in range(fault_count(&self.store))
            if fault_at(&self.store, index).kind == fault_kind
        ]
        if not offsets:
            return set()
        cdef list scripts = sorted([
            (element_offset(page, node_at(&page.scripts, index)), <size_t>node_at(&page.scripts, index))
            for index in range(pointer_count(&page.scripts))
        ])
        return {scripts[max(bisect(scripts, (offset,)) - 1, 0)][1] for offset in offsets}

    cdef Resource resource_of(self, Term* term):
        if term.note == NULL:
            spend(&self.space.work, RESOURCE_COST)
            node = Resource.__new__(Resource)
            self.resources.append(node)  # which owns the reference that the note borrows
            term.note = <void*>node
        return <Resource>term.note

    cdef int read_description(self, Description* description) except -1:
        cdef graph.Statement* written = description.first
        cdef Span name
        while written != NULL:
            if written.flags & IS_TYPE:
                if written.object != NULL:
                    self.read_type(written)
            elif written.predicate != NULL and not written.flags & IS_TENTATIVE:
                name = schema_org_name(written.predicate.text)
                if name.data != NULL:
                    self.read_property(written, name)
                elif description.id.data != NULL:
                    self.described(description)
            written = written.next
        if description.first == NULL and description.id.data == NULL and description.holder != NULL:
            self.described(description)  # as nothing at all
        return 0

    cdef Resource described(self, Description* description):
        cdef Resource node = self.resource_of(description.subject)
        if not node.is_described:
            node.is_described = True
            node.format, node.offset = FORMAT_NAMES[<int>description.format], description.offset
        node.is_top_level |= description.holder == NULL
        if not node.has_id and description.id.data != NULL:
            node.has_id = True
            if has_placeholder_mark(description.id):
                spend(&self.space.work, description.id.length)
                node.suspect_id, node.id_offset = to_str(description.id), description.id_offset
        if self.invalid_scripts and <size_t>description.element in self.invalid_scripts:
            node.is_in_invalid_block = True
        return node

    cdef Statement new_statement(self, graph.Statement* written, Span name):
        cdef Statement statement = Statement.__new__(Statement)
        spend(&self.space.work, STATEMENT_COST + name.length + written.predicate.text.length // 8)
        statement.name = to_str(name)
        statement.format = FORMAT_NAMES[<int>written.format]
        statement.name_offset, statement.value_offset = written.name_offset, written.value_offset
        statement.is_uncertain = len(self.uncertain_scripts) and <size_t>written.element in self.uncertain_scripts
        return statement

    cdef int read_type(self, graph.Statement* written) except -1:
        cdef Resource node = self.described(written.description)
        cdef Span iri = written.object.text, name = schema_org_name(iri)
        cdef bint is_bare = name.data == NULL and written.format != FROM_JSON_LD and not contains(iri, c':')
        node.has_other_type |= name.data == NULL
        if name.data == NULL and not is_bare:
            spend(&self.space.work, iri.length // 8)
            return self.note_host(iri, written.format, written.value_offset)
        cdef Statement statement = self.new_statement(written, iri if is_bare else name)
        statement.form = "text" if is_bare else "link"
        statement.subject = node
        if not node.types:  # where it says what it is, rather than where it is first mentioned
            node.format, node.offset = statement.format, written.description.offset
        node.types.append(statement)
        return 0

    cdef int read_property(self, graph.Statement* written, Span name) except -1:
        cdef Statement statement = self.new_statement(written, name)
        cdef Resource own = self.described(written.description)
        cdef Term* value = value_term(written)
        cdef Description* nested = written.nested
        cdef Span text = written.original_text if written.original_text.data != NULL else value.text
        statement.subject = own
        if value.kind == LITERAL_TERM:
            statement.form = (
                "number" if written.flags & IS_NUMBER else "boolean" if written.flags & IS_BOOLEAN else "text"
            )
        else:
            statement.node = self.resource_of(value)
            statement.form = "link" if nested == NULL else "reference" if nested.is_reference else "node"
            if nested != NULL:
                text = nested.id
                if nested.is_reference:
                    statement.value_offset = nested.id_offset
            statement.is_local = value.kind == BLANK_TERM or self.is_in_page(value.text)
        # One element can give its value to any number of names.
        spend(&self.space.work, text.length + value.text.length // 8 + element_cost(written.element))
        text = trim(text)
        if text.length == 0 and statement.form == "link" and has_attribute(written.element, HREF):
            text = value.text if value.text.length else literal(b"#")  # an empty href is the page's own URL
            spend(&self.space.work, text.length)
        statement.text = trimmed_str(text)
        statement.may_be_placeholder = has_placeholder_mark(text)
        # Under a vocab, rel="nofollow" makes a statement that the page's author never meant. Beside `property`, such
        # a rel makes none.
        statement.is_incidental = (
            written.format == FROM_RDFA and nested == NULL and not contains(written.name, c':')
            and not has_attribute(written.element, PROPERTY)
        )
        if written.flags & IS_REVERSE and statement.node is not None:
            statement.subject, statement.node = statement.node, own
            statement.form, statement.text, statement.is_local = "node", "", False
        statement.subject.statements.append(statement)
        if statement.node is not None:
            statement.node.incoming.append(statement)
        if (statement.form == "node" or statement.text) and not starts_with(name, b"^"):
            index_statement(statement, statement.name)
            if statement.name in successors:
                index_statement(statement, successors[statement.name])
        return 0

    cdef bint is_in_page(self, Span iri) noexcept:
        cdef size_t mark = find(iri, c'#')
        if mark + 1 >= iri.length:
            return False
        return mark == 0 or is_document(self.url, before(iri, mark)) or is_document(self.base, before(iri, mark))

    def parsed_page(self):
        """Return the page as an argument for another reader, which will not parse it again."""
        page = ParsedPage()
        page._tree = self.tree
        return page

    def has_element(self, str id):
        """Return whether some element has this id."""
        cdef bytes wanted = id.encode("utf-8", "surrogatepass")
        return element_by_id(&self.space.work, &self.tree.page, &self.element_ids, span(wanted, len(wanted))) != NULL

    def spend(self, size_t amount):
        """Charge the budget of `Limits.max_extraction`."""
        spend(&self.space.work, amount)

    def meta_tags(self):
        """Return the OpenGraph and Twitter card tags, with their keys in lower case."""
        cdef const Page* page = &self.tree.page
        cdef Node* meta
        cdef Span keys, key, value
        cdef size_t index
        cdef bint is_property, has_content
        cdef list tags = []
        for index in range(pointer_count(&page.metas)):
            meta = node_at(&page.metas, index)
            for is_property in (True, False):
                keys = attribute(meta, PROPERTY if is_property else NAME_ATTRIBUTE)
                while next_token(&keys, &key):
                    if is_preview_key(key):
                        has_content = has_attribute(meta, CONTENT)
                        value = attribute(meta, CONTENT if has_content else VALUE)
                        spend(&self.space.work, STATEMENT_COST + value.length + element_cost(meta))
                        tags.append(new_tag(page, meta, to_str(key).lower(), value, is_property and has_content))
        return tags

    def canonical_links(self):
        """Return the canonical links, as tags whose value is the href."""
        cdef const Page* page = &self.tree.page
        cdef Node* link
        cdef Span rels, rel
        cdef size_t index
        cdef list links = []
        for index in range(pointer_count(&page.links)):
            link = node_at(&page.links, index)
            rels = attribute(link, REL) if link.local_name == LXB_TAG_LINK else absent()
            while next_token(&rels, &rel):
                if equals_folded(rel, b"canonical"):
                    links.append(new_tag(page, link, "canonical", attribute(link, HREF), False))
                    break
        return links

    def is_after_body_tag(self, size_t offset):
        """Return whether an offset is in a body that the page opens with a tag of its own."""
        cdef Node* child = self.tree.page.root.first_child
        while child != NULL and child.local_name != LXB_TAG_BODY:
            child = child.next
        return child != NULL and offset > element_offset(&self.tree.page, child)

    def other_json_scripts(self):
        """Return the type, the first bytes, whether it has an id, and the offset of each script of other JSON."""
        cdef const Page* page = &self.tree.page
        cdef Node* script
        cdef Span type, text
        cdef size_t index
        cdef list scripts = []
        for index in range(pointer_count(&page.scripts)):
            script = node_at(&page.scripts, index)
            if script.first_child == NULL or not is_text(script.first_child):
                continue
            type, text = trim(attribute(script, TYPE)), trim_start(text_of(script.first_child))
            if byte_at(text, 0) in b"{[" and not equals_folded(type, b"application/ld+json"):
                start = first_bytes(text, SCRIPT_START)
                scripts.append((trimmed_str(type), start, id_of(script).length > 0, element_offset(page, script)))
        return scripts

    def position(self, size_t offset):
        """Return the line and the column of an offset, the text around it, and its column in that text."""
        cdef Span html = self.tree.page.html
        if offset == NOWHERE:
            return None, None, None, None
        if self.is_json_ld_file:
            offset = max(offset, find(html, c'\n') + 1)
        offset = min(offset, html.length)
        cdef size_t start = offset, end = offset
        while start > 0 and offset - start < EXCERPT_BEFORE and html.data[start - 1] not in b"\r\n":
            start -= 1
        while start < offset and (html.data[start] in b" \t" or continues_character(html.data[start])):
            start += 1
        while end < html.length and html.data[end] not in b"\r\n":
            if end - offset >= EXCERPT_AFTER and not continues_character(html.data[end]):
                break
            end += 1
        cdef str lead = to_str(between(html, start, offset))
        line, column = self.tree.locate(offset)
        return line - <int>self.is_json_ld_file, column, lead + to_str(between(html, offset, end)), len(lead) + 1

    def release(self):
        """Break the cycles between resources and statements, so that their memory need not wait for the collector."""
        cdef Resource node
        for node in self.resources:
            node.types = node.statements = node.incoming = node.values = None


cdef str json_ld_text(Tree tree, bint is_named_json_ld):
    """Return the input as text if it is a JSON-LD file, or else None. It is not parsed as HTML to find that out."""
    cdef str text
    if tree.page.document != NULL:
        if byte_at(trim_start(tree.page.html), 0) not in b"{[":
            return None
        text = to_str(tree.page.html)
    elif is_named_json_ld or OPENING_BRACKET.match(first_bytes(tree.input, FILE_START)):
        text = decode_page(tree.source, tree.encoding_name()).lstrip("\ufeff")
    else:
        return None
    # A template may also start with a brace, and a page with its front matter.
    is_json = JSON_OBJECT.match(text) and text.rstrip().endswith(("]", "}"))
    return text if is_named_json_ld or is_json else None


cdef Tree as_script(str text, Tree file):
    """Return a page with a file's text as its one JSON-LD block. It is one line further down, in the same columns."""
    html = "<script type=application/ld+json>\n" + SCRIPT_END.sub("< ", text)
    cdef Tree tree = open_page(html, file.base_url, None, Limits(max_input_bytes=4 * len(html)))
    tree.bounds = file.bounds
    return tree


cdef inline bint is_preview_key(Span key) noexcept:
    return (
        starts_with_folded(key, b"og:") or starts_with_folded(key, b"twitter:")
        or starts_with_folded(key, b"article:") or starts_with_folded(key, b"product:")
    )


cdef Tag new_tag(const Page* page, Node* element, str key, Span value, bint is_standard):
    cdef Tag tag = Tag.__new__(Tag)
    tag.key, tag.value, tag.offset = key, trimmed_str(value), element_offset(page, element)
    tag.is_standard = is_standard
    tag.may_be_placeholder = has_placeholder_mark(trim(value))
    return tag


cdef bint has_placeholder_mark(Span text) noexcept:
    """Return False for a text that no pattern of _placeholders.py can match, at a small share of their cost."""
    if text.length == 0:
        return False
    cdef Span host = or_empty(host_in(before(text, min(text.length, 100))))
    host = before(host, find(host, c':'))
    return (
        contains(text, c'{') or contains(text, c'%') or contains(text, c'[') or contains(text, c'<')
        or equals_folded(text, b"undefined") or is_digit(byte_at(host, 0))
        or equals_folded(after(host, host.length - min(host.length, <size_t>9)), b"localhost")
    )


cdef bytes first_bytes(Span text, size_t count):
    return (<const char*>text.data)[:min(text.length, count)]


cdef str trimmed_str(Span text):
    text = trim(text)
    return to_str(text) if text.length else ""


cdef int report_unscoped_types(Store* store, const Page* page) except -1 nogil:
    """Report an itemtype with no itemscope. It makes no item, so its properties go to the item around, or nowhere.

    A type is reported where it first lacks one, since a template repeats its mistake.
    """
    cdef Table reported = new_table()
    cdef Node* element = page.root
    cdef Span types
    store.format = FROM_MICRODATA
    while element != NULL:
        visit(store.work)
        if has_flag(element, BELOW_ITEMPROP) and not has_flag(element, HAS_ITEMSCOPE):
            types = trim(attribute(element, ITEMTYPE))
            if schema_org_name(types).length and table_add(store.work, &reported, types):
                report(
                    store, MARKUP_FAULT, False, element_offset(page, element), b"itemtype ", types,
                    b" has no itemscope beside it, and so makes no item",
                )
        element = following(element, page.root, has_flag(element, BELOW_ITEMPROP))
    return 0


cdef Span host_in(Span text) noexcept:
    """Return the host of the first URL in a text, without its www."""
    cdef size_t length = 0, start = find_text(text, b"//")
    if start == text.length:
        return absent()
    text = after(text, start + 2)
    if starts_with(text, b"www."):
        text = after(text, 4)
    while length < text.length and text.data[length] not in b'/#?"':
        length += 1
    return before(text, length)


cdef inline bint continues_character(unsigned char c) noexcept:
    return c & 0xC0 == 0x80


cdef bint is_document(Span url, Span document) noexcept:
    return url.data != NULL and same(before(url, find(url, c'#')), document)


cdef int index_statement(Statement statement, str name) except -1:
    add_value(statement.subject.values, name, statement)
    if statement.node is not None:
        add_value(statement.node.values, "^" + name, statement)
    return 0


cdef int add_value(dict values, str name, Statement statement) except -1:
    found = values.get(name)
    if found is None:
        values[name] = [statement]
    else:
        (<list>found).append(statement)
    return 0
