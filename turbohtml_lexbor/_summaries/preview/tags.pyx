"""Read the metas and links that name a page's images, videos, icons and feeds, each kind in one pass."""

from cpython.object cimport PyObject_GenericSetAttr
from libc.stdint cimport uint64_t

from ..._base.span cimport (
    Span, absent, after, before, equals_folded, find, is_digit, literal, next_token, or_empty, same, starts_with_folded,
    to_lower, to_str, trim,
)
from ..._base.work cimport pointer_count
from ..._entities.node cimport cleaned_text
from ..._html.lexbor cimport LXB_TAG_LINK, Attr, Node
from ..._html.page cimport (
    CONTENT, HREF, NAME_ATTRIBUTE, PROPERTY, REL, TYPE, VALUE, attribute, attribute_name, first_attr, next_attr,
    node_at, value_of,
)
from ..._html.tree cimport Tree

from ..fields import read_text
from .records import Media

# The fields of a medium while it is being read. The first five are those of `Media`.
cdef enum Field:
    URL, WIDTH, HEIGHT, ALT, MEDIA_TYPE, SECURE_URL, NO_FIELD

cdef tuple FIELD_NAMES = Media.__match_args__
cdef tuple FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml")
cdef tuple OEMBED_TYPES = ("application/json+oembed", "text/json+oembed", "text/xml+oembed", "application/xml+oembed")

# The kinds of meta: two of images and then three of videos, the most trusted first.
cdef enum:
    FIRST_VIDEO_KIND = 2
    KIND_COUNT = 5

cdef Span[KIND_COUNT] KINDS
KINDS[:] = [
    literal(b"og:image"), literal(b"twitter:image"),
    literal(b"og:video"), literal(b"twitter:player:stream"), literal(b"twitter:player"),
]


cdef object new_media(list fields):
    """Make a `Media` without its `__init__`, which takes a microsecond for each of a page's many icons."""
    cdef Py_ssize_t index
    made = Media.__new__(Media)
    for index in range(SECURE_URL):
        PyObject_GenericSetAttr(made, FIELD_NAMES[index], fields[index])
    return made


cdef object read_url(page, str text):
    if text and text[0] in "h/" and "&" not in text:  # Most need none of the page view's checks.
        url = page.absolute(text)
        if (<str>url).startswith("https://"):
            return url
    return page.read_url(text) if text and read_text(text) else None


cdef size_t take_pixels(Span* text) noexcept:
    """Read the number at the start of a text, and move past it. It is 0 if it could not be a size."""
    cdef size_t pixels = 0, length = 0
    while length < text.length and is_digit(text.data[length]):
        pixels = min(10 * pixels + text.data[length] - c'0', <size_t>100000)
        length += 1
    text[0] = after(text[0], length)
    return pixels % 100000


def read_pixels(text) -> int | None:
    """Read a size such as "640" or "640px"."""
    cdef bytes encoded = (text or "").encode(errors="replace")
    return pixels_in(Span(encoded, len(encoded)))


cdef object pixels_in(Span text):
    text = trim(or_empty(text))
    cdef size_t pixels = take_pixels(&text)
    if text.length and text.data[0] == c'.':
        text = after(text, 1)
        take_pixels(&text)
    return pixels if pixels and (text.length == 0 or equals_folded(trim(text), b"px")) else None


cdef Field field_of(Span ending) noexcept:
    if ending.length == 0 or equals_folded(ending, b":url") or equals_folded(ending, b":src"):
        return URL
    if equals_folded(ending, b":width"):
        return WIDTH
    if equals_folded(ending, b":height"):
        return HEIGHT
    if equals_folded(ending, b":alt"):
        return ALT
    if equals_folded(ending, b":type") or equals_folded(ending, b":content_type"):
        return MEDIA_TYPE
    return SECURE_URL if equals_folded(ending, b":secure_url") else NO_FIELD


cdef int add_property(list by_kind, Span key, Node* meta, uint64_t* seen) except -1:
    """Add one of OpenGraph's structured properties. It describes the URL before it, and another URL starts a medium.

    `seen` has a bit for each property that this meta has already given.
    """
    cdef Py_ssize_t kind = 0
    while kind < KIND_COUNT and not starts_with_folded(key, <const char*>KINDS[kind].data):
        kind += 1
    cdef Field field = field_of(after(key, KINDS[kind].length)) if kind < KIND_COUNT else NO_FIELD
    if field == NO_FIELD or seen[0] >> (kind * NO_FIELD + field) & 1:
        return 0
    seen[0] |= <uint64_t>1 << (kind * NO_FIELD + field)
    cdef Span content = attribute(meta, CONTENT) if attribute(meta, CONTENT).length else attribute(meta, VALUE)
    cdef list media = by_kind[kind]
    value = pixels_in(content) if field in (WIDTH, HEIGHT) else cleaned_text(to_str(content), False)
    if not media or (field in (URL, SECURE_URL) and media[-1][field] not in (None, value)):
        media.append([None] * NO_FIELD)
    if media[-1][field] is None:
        media[-1][field] = read_text(value) if field in (ALT, MEDIA_TYPE) else value
    return 0


cdef list merge(page, list kinds):
    """Return the media of some kinds. Those that have one URL become one."""
    cdef dict by_url = {}
    cdef list medium, first
    cdef Py_ssize_t index
    for media in kinds:
        for medium in <list>media:
            medium[URL] = read_url(page, medium[URL]) or read_url(page, medium[SECURE_URL])
            if medium[URL]:
                first = by_url.setdefault(medium[URL], medium)
                for index in range(SECURE_URL):
                    first[index] = first[index] or medium[index]
    return [new_media(medium) for medium in by_url.values()]


def images_and_videos(page) -> tuple[list[Media], list[Media]]:
    """Return the images and the videos of OpenGraph and the Twitter card."""
    cdef Tree tree = page.tree
    cdef list by_kind = [[] for _ in range(KIND_COUNT)]
    cdef Node* meta
    cdef uint64_t seen
    cdef Span keys, key = absent()
    cdef size_t index
    for index in range(pointer_count(&tree.page.metas)):
        meta = node_at(&tree.page.metas, index)
        keys, seen = attribute(meta, PROPERTY), 0
        while next_token(&keys, &key):
            add_property(by_kind, key, meta, &seen)
        add_property(by_kind, trim(attribute(meta, NAME_ATTRIBUTE)), meta, &seen)
    return merge(page, by_kind[:FIRST_VIDEO_KIND]), merge(page, by_kind[FIRST_VIDEO_KIND:])


cdef inline bint has_relation(const Node* link, const char* wanted) noexcept:
    cdef Span relations = attribute(link, REL), relation = absent()
    while next_token(&relations, &relation):
        if equals_folded(relation, wanted):
            return True
    return False


cdef list icon_of(Node* link):
    """Return the fields of an icon. One that holds several sizes has the largest."""
    cdef Attr* attr = first_attr(link)
    cdef Span size = absent()
    cdef size_t width, best_width = 0, best_height = 0
    while attr != NULL and not same(attribute_name(attr), literal(b"sizes")):
        attr = next_attr(attr)
    cdef Span sizes = value_of(attr)
    while next_token(&sizes, &size):
        width = take_pixels(&size)
        if width > best_width and size.length and to_lower(size.data[0]) == c'x':
            size = after(size, 1)
            best_width, best_height = width, take_pixels(&size)
    url, media_type = to_str(trim(attribute(link, HREF))), to_str(trim(attribute(link, TYPE)))
    return [url, best_width or None, best_height or None, None, media_type or None, None]


def icons_feeds_and_oembed(page) -> tuple[list[Media], list[str], str | None]:
    """Return the icons with touch icons last, the URLs of the feeds, and the oEmbed URL, preferably for JSON."""
    cdef Tree tree = page.tree
    cdef list icons = [], touch_icons = [], precomposed = []
    cdef dict feeds = {}, embeds = {}
    cdef Node* link
    cdef Span media_type
    cdef size_t index
    for index in range(pointer_count(&tree.page.links)):
        link = node_at(&tree.page.links, index)
        if link.local_name != LXB_TAG_LINK:
            continue
        if has_relation(link, b"icon"):
            icons.append(icon_of(link))
        elif has_relation(link, b"apple-touch-icon"):
            touch_icons.append(icon_of(link))
        elif has_relation(link, b"apple-touch-icon-precomposed"):
            precomposed.append(icon_of(link))
        media_type = attribute(link, TYPE)
        if media_type.length and has_relation(link, b"alternate"):
            kind = to_str(trim(before(media_type, find(media_type, c';')))).lower()
            if kind in FEED_TYPES or kind in OEMBED_TYPES:
                url = read_url(page, to_str(trim(attribute(link, HREF))))
                if url and kind in FEED_TYPES:
                    feeds[url] = None
                elif url:
                    embeds.setdefault(OEMBED_TYPES.index(kind), url)
    return merge(page, [icons, touch_icons, precomposed]), list(feeds), embeds[min(embeds)] if embeds else None
