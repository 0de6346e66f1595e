"""What a page declares: its nodes, and the elements that belong in its head, wherever they are."""

from .._base.span cimport Span, absent, borrow_str, equals_folded, next_token, to_str, trim
from .._base.work cimport Workspace, new_workspace, pointer_count
from .._html.dom cimport ALL_TEXT, text_content
from .._html.lexbor cimport LXB_TAG_LINK, LXB_TAG_TITLE, Attr, Node
from .._html.page cimport (
    CONTENT, HREF, HTTP_EQUIV, LANG, NAME_ATTRIBUTE, PROPERTY, REL, VALUE, XML_LANG, attribute, attribute_name,
    first_attr, next_attr, node_at, value_of,
)
from .._html.tree cimport Tree
from .._entities.node cimport cleaned_text
from .._values.characters cimport collapse
from ._pieces cimport split_url

from warnings import warn

from .._base.errors import LimitError
from .._values.characters import folded

cdef tuple OPENGRAPH = ("og:", "twitter:", "article:", "book:", "profile:", "music:", "video:", "product:")
cdef tuple DUBLIN_CORE = ("dc.", "dcterms.")


cdef class Metadata:
    """Texts come with the format that gave them."""

    cdef readonly object things
    cdef readonly Tree tree
    cdef readonly str title  # of the first `<title>` that is not an SVG's
    cdef readonly str root_language
    cdef dict contents  # of the metas, by their lower-case `property`, `name` and `http-equiv`
    cdef set beyond_limits  # formats
    cdef dict found  # nodes, by their format and the types that were asked for
    cdef list own_addresses

    def __init__(self, things):
        self.things = things
        self.tree = things.tree
        self.title = title_of(self.tree)
        self.root_language = language_of(self.tree)
        self.contents = metas_of(self.tree)
        self.beyond_limits = set()
        self.found = {}

    def __del__(self):
        """Nodes refer to each other, and would otherwise wait for the garbage collector."""
        if self.things is not None:
            self.things.__exit__(None, None, None)

    def nodes(self, format) -> list[Node]:
        """A format's nodes in document order."""
        return self.within_limits(format, None)

    def find(self, format, frozenset types not None) -> list[Node]:
        """Those of a format's nodes that have one of the types. The list is shared, and not to be changed."""
        key = format, types
        found = self.found.get(key)
        if found is None:
            found = self.found[key] = self.within_limits(format, types)
        return found

    cdef list within_limits(self, format, frozenset types):
        """A format beyond the limits has no nodes, since another may have the answer. A warning says so."""
        if format in self.beyond_limits:
            return []
        try:
            return self.things.nodes(format) if types is None else self.things.find(format, types)
        except LimitError as error:
            self.beyond_limits.add(format)
            warn(f"the summary is made without {format}: {error}", RuntimeWarning)
            return []

    def raw_metas(self, key) -> list[str]:
        return self.contents.get(key) or []

    def present(self, tuple keys not None) -> list[str]:
        """Those of the names that some meta has."""
        return [key for key in keys if key in self.contents]

    def metas(self, *keys):
        """The contents of the metas with these names, in the order of the names and then of the page."""
        cdef str key
        for key in keys:
            for content in self.contents.get(key, ()):
                text = cleaned_text(content, False)
                if text:
                    yield text, format_of(key)

    def meta(self, *keys) -> str | None:
        """The first of `metas`."""
        for key in keys:
            for content in self.contents.get(key, ()):
                text = cleaned_text(content, False)
                if text:
                    return text
        return None

    @property
    def addresses(self) -> list[tuple[str, str, str]]:
        """The parts of each URL that the page goes by. Of a tag that it repeats, the first counts."""
        if self.own_addresses is None:
            declared = (next(self.links("canonical"), ("",))[0], self.meta("og:url"), self.meta("twitter:url"))
            urls = [self.things.absolute(url) for url in dict.fromkeys(declared) if url]
            urls.append(self.tree.base_url)
            self.own_addresses = [split_url(url) for url in dict.fromkeys(urls) if url]
        return self.own_addresses

    def is_own(self, url) -> bool:
        host, path, query = split_url(self.things.absolute(url))
        for own_host, own_path, own_query in <list>self.addresses:
            if path == own_path and (host == own_host or not host or not own_host):
                if query == own_query or not own_query:
                    return True
        return False

    def host_names(self) -> set[str]:
        """Each way to write the page's hosts and their longer labels, folded."""
        cdef set found = set(), seen = set()
        cdef str host, label
        for host, _, _ in <list>self.addresses:
            if host and host not in seen:
                seen.add(host)
                whole = folded(host)
                found.add(whole)
                found.add("www" + whole)
                for label in host.split(".")[:-1]:
                    if len(label) > 3:
                        found.add(folded(label))
        found.discard("")
        return found

    def link_tags(self, str relation not None) -> list[dict[str, str]]:
        """The attributes of each `<link>` that has a relation, which is given in lower case."""
        cdef size_t index
        return [
            attributes_of(node_at(&self.tree.page.links, index))
            for index in range(pointer_count(&self.tree.page.links))
            if has_relation(self.tree, index, relation)
        ]

    def links(self, *relations):
        """The addresses of the `<link>`s with these relations."""
        cdef size_t index
        for relation in relations:
            for index in range(pointer_count(&self.tree.page.links)):
                if has_relation(self.tree, index, relation):
                    href = to_str(attribute(node_at(&self.tree.page.links, index), HREF)).strip()
                    if href:
                        yield href, "html"


cdef str format_of(str key):
    return "opengraph" if key.startswith(OPENGRAPH) else "dublin_core" if key.startswith(DUBLIN_CORE) else "html"


cdef dict metas_of(Tree tree):
    cdef dict found = {}
    cdef Node* meta
    cdef Span content
    cdef Span[3] keys
    cdef size_t index
    cdef int which
    cdef str text, key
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
        text = key = None
        for which in range(3):
            if keys[which].length:
                previous, key = key, in_lower_case(trim(keys[which]))
                if key != previous:
                    text = text or to_str(content)
                    (<list>found.setdefault(key, [])).append(text)
    return found


cdef str in_lower_case(Span text):
    cdef size_t index
    for index in range(text.length):
        if text.data[index] >= 0x80 or c'A' <= text.data[index] <= c'Z':
            return to_str(text).lower()
    return to_str(text)


cdef bint has_relation(Tree tree, size_t index, str relation) except -1:
    cdef Node* link = node_at(&tree.page.links, index)
    cdef Span rest = attribute(link, REL) if link.local_name == LXB_TAG_LINK else absent()
    cdef Span token = absent()
    while next_token(&rest, &token):
        if equals_folded(token, <const char*>borrow_str(relation).data):
            return True
    return False


cdef dict attributes_of(Node* element):
    cdef dict found = {}
    cdef Attr* attr = first_attr(element)
    while attr != NULL:
        found[to_str(attribute_name(attr))] = to_str(value_of(attr))
        attr = next_attr(attr)
    return found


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
