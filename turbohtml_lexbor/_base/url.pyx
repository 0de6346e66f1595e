"""URL resolution, with no normalising: case, escapes, ports and empty paths stay as they are."""

from .span cimport (
    absent, after, before, between, borrow_str, byte, byte_at, contains, equals, equals_folded, find, find_text,
    hex_value, is_digit, is_letter, is_space, literal, past_last, starts_with, to_str, trim,
)
from .work cimport (
    Workspace, append, append_byte, append_literal, concatenate, contents, grow, new_buffer, spend, unmetered_workspace,
)

from .errors import wrong_type
from .passwords import without_passwords

cdef enum:
    LONGEST_ARCHIVE_PREFIX = 80  # bytes

cdef const char* SPECIAL_SCHEMES[6]
SPECIAL_SCHEMES[:] = [b"https", b"http", b"ftp", b"ws", b"wss", b"file"]


cdef size_t scheme_length(Span text) noexcept nogil:
    """Return the length of the scheme before the colon, or 0 if the text has none."""
    cdef size_t length = 0
    cdef byte c = byte_at(text, 0)
    if not is_letter(c):
        return 0
    while is_letter(c) or is_digit(c) or c in b"+-.":
        length += 1
        c = byte_at(text, length)
    return length if c == c':' else 0


cdef inline Span cut_after(Span* text, byte delimiter) noexcept nogil:
    """Remove the first `delimiter` and what follows it from `text`, and return what followed."""
    cdef size_t offset = find(text[0], delimiter)
    if offset == text.length:
        return absent()
    cdef Span rest = after(text[0], offset + 1)
    text.length = offset
    return rest


cdef URL split(Span text) noexcept nogil:
    cdef URL url
    cdef size_t length = scheme_length(text)
    url.scheme = url.authority = absent()
    if length:
        url.scheme = before(text, length)
        text = after(text, length + 1)
    url.fragment = cut_after(&text, c'#')
    url.query = cut_after(&text, c'?')
    if starts_with(text, b"//"):
        length = 2 + find(after(text, 2), c'/')
        url.authority = between(text, 2, length)
        text = after(text, length)
    url.path = text
    return url


cdef bint has_broken_host(const URL* url) noexcept nogil:
    return contains(url.authority, c'[') != contains(url.authority, c']')


cdef bint is_absolute(Span text) noexcept nogil:
    cdef URL url = split(text)
    return url.scheme.data != NULL and not has_broken_host(&url)


cdef int append_url(Work* work, Buffer* out, const URL* url) except -1 nogil:
    """Section 5.3."""
    grow(
        work, out,
        url.scheme.length + url.authority.length + url.path.length + url.query.length + url.fragment.length + 5,
    )
    if url.scheme.data != NULL:
        append(work, out, url.scheme)
        append_byte(work, out, c':')
    if url.authority.data != NULL:
        append_literal(work, out, b"//")
        append(work, out, url.authority)
    append(work, out, url.path)
    if url.query.data != NULL:
        append_byte(work, out, c'?')
        append(work, out, url.query)
    if url.fragment.data != NULL:
        append_byte(work, out, c'#')
        append(work, out, url.fragment)
    return 0


cdef inline bint may_have_dot_segments(Span path) noexcept nogil:
    return byte_at(path, 0) == c'.' or find_text(path, b"/.") < path.length


cdef int remove_dot_segments(Work* work, Span path, Span* out) except -1 nogil:
    """Section 5.2.4."""
    cdef Buffer kept = new_buffer()
    cdef size_t length
    out[0] = path
    if not may_have_dot_segments(path):
        return 0
    while path.length:
        if starts_with(path, b"../"):
            path = after(path, 3)
        elif starts_with(path, b"./") or starts_with(path, b"/./"):
            path = after(path, 2)
        elif equals(path, b"/."):
            path = literal(b"/")
        elif starts_with(path, b"/../") or equals(path, b"/.."):
            path = after(path, 3) if path.length > 3 else literal(b"/")
            kept.length = max(past_last(contents(&kept), c'/'), 1) - 1
        elif equals(path, b".") or equals(path, b".."):
            break
        else:
            length = 1 + find(after(path, 1), c'/')
            append(work, &kept, before(path, length))
            path = after(path, length)
    out[0] = contents(&kept)
    return 0


cdef int resolve_iri(Work* work, Span base, Span reference, Span* out) except -1 nogil:
    out[0] = reference
    if base.data == NULL or reference.data == NULL:
        return 0
    spend(work, reference.length // 4)
    cdef URL target = split(trim(reference)), known
    cdef Span folder
    cdef Buffer joined = new_buffer()
    cdef bint keeps_base_path = False
    if has_broken_host(&target):
        return 0
    if target.scheme.data == NULL:
        spend(work, base.length // 4)
        known = split(base)
        target.scheme = known.scheme
        if target.authority.data == NULL:
            target.authority = known.authority
            keeps_base_path = target.path.length == 0
            if keeps_base_path:
                target.path = known.path
                if target.query.data == NULL:
                    target.query = known.query
            elif target.path.data[0] != c'/':
                folder = before(known.path, past_last(known.path, c'/'))
                if known.authority.data != NULL and known.path.length == 0:
                    folder = literal(b"/")
                concatenate(work, folder, target.path, &target.path)
    elif not may_have_dot_segments(target.path):
        out[0] = trim(reference)
        return 0
    if not keeps_base_path:
        remove_dot_segments(work, target.path, &target.path)
    append_url(work, &joined, &target)
    out[0] = contents(&joined)
    return 0


cdef const char* special_scheme(Span scheme) noexcept nogil:
    """Return the lower-case name of one of the URL Standard's special schemes, or NULL for any other."""
    cdef size_t index
    for index in range(6):
        if equals_folded(scheme, SPECIAL_SCHEMES[index]):
            return SPECIAL_SCHEMES[index]
    return NULL


cdef inline bint has_odd_bytes(Span text) noexcept nogil:
    """The loop has no branches, so that it becomes vector code."""
    cdef size_t index
    cdef byte found = 0
    for index in range(text.length):
        found |= (text.data[index] <= c'\r') | (text.data[index] == c'\\')
    return found


cdef int read_as_browsers_do(Work* work, Span base_scheme, Span* url) except -1 nogil:
    """Rewrite a URL so that RFC 3986 finds in it the parts that the URL Standard's parser does.

    Controls and spaces at its ends go, and tabs and newlines anywhere. With a special scheme, a backslash before the
    query is a slash, any number of slashes can lead to the host, and the base's own scheme can be repeated.
    """
    cdef Span text = url[0], rest
    cdef Buffer copy = new_buffer(), joined = new_buffer()
    cdef size_t index, slashes = 0
    while text.length and text.data[0] <= 32:
        text = after(text, 1)
    while text.length and text.data[text.length - 1] <= 32:
        text.length -= 1
    if has_odd_bytes(text):
        for index in range(text.length):
            if text.data[index] not in b"\t\n\r":
                append_byte(work, &copy, text.data[index])
        text = contents(&copy)
    url[0] = text
    cdef Span scheme = before(text, scheme_length(text))
    cdef const char* special = special_scheme(scheme if scheme.length else base_scheme)
    if special == NULL:
        return 0
    for index in range(min(find(text, c'?'), find(text, c'#')) if copy.length else 0):
        if copy.data[index] == c'\\':
            copy.data[index] = c'/'
    rest = after(text, scheme.length + (scheme.length > 0))
    while byte_at(rest, slashes) == c'/':
        slashes += 1
    if slashes < 2 and (scheme.length == 0 or equals_folded(base_scheme, special)):
        url[0] = rest
        if scheme_length(rest) or is_space(byte_at(rest, 0)):  # https:a:b is the path a:b
            concatenate(work, literal(b"./"), rest, url)
    elif slashes != 2 and not equals_folded(literal(special), b"file") and byte_at(rest, slashes) not in b"\0?#":
        append(work, &joined, before(text, text.length - rest.length))
        append_literal(work, &joined, b"//")
        append(work, &joined, after(rest, slashes))
        url[0] = contents(&joined)
    return 0


cdef int resolve(Work* work, Span base, Span reference, Span* out) except -1 nogil:
    out[0] = reference
    if base.data == NULL or reference.data == NULL:
        return 0
    cdef Span base_scheme = before(base, scheme_length(base))
    spend(work, (reference.length + base_scheme.length) // 4)
    read_as_browsers_do(work, base_scheme, &reference)
    if not scheme_length(reference):
        spend(work, base.length // 8)
        read_as_browsers_do(work, absent(), &base)
    return resolve_iri(work, base, reference, out)


cdef int percent_decode(Work* work, Span text, Span* out) except -1 nogil:
    cdef Buffer decoded = new_buffer()
    cdef byte c
    while text.length:
        c, text = text.data[0], after(text, 1)
        if c == c'%' and text.length >= 2 and hex_value(text.data[0]) >= 0 and hex_value(text.data[1]) >= 0:
            c, text = hex_value(text.data[0]) << 4 | hex_value(text.data[1]), after(text, 2)
        append_byte(work, &decoded, c)
    out[0] = contents(&decoded)
    return 0


cdef Span archived_url(Span url) noexcept nogil:
    """The archive's part ends in a path segment of 14 digits, perhaps with a flag such as `id_`."""
    cdef size_t index, digits = 0
    cdef Span rest
    for index in range(min(url.length, LONGEST_ARCHIVE_PREFIX)):
        if is_digit(url.data[index]):
            digits += 1
        elif url.data[index] in b"?#":
            break
        elif digits == 14 and index > 14 and url.data[index - 15] == c'/':
            rest = after(url, index + (3 if byte_at(url, index + 2) == c'_' else 0))
            if starts_with(rest, b"/http://") or starts_with(rest, b"/https://"):
                return after(rest, 1)
            break
        else:
            digits = 0
    return absent()


cdef Span checked_base_url(object base_url) except *:
    if base_url is None:
        return absent()
    if not isinstance(base_url, str):
        raise wrong_type("base_url", "a str or None", base_url)
    cdef Span base = trim(borrow_str(<str>base_url))
    if not is_absolute(base):
        raise ValueError(f"base_url must be an absolute URL such as 'https://example.com/', not {base_url!r}")
    return base


def resolve_url(base_url: str | None, reference: str) -> str:
    """Read `reference` against `base_url`, as the collectors do."""
    cdef Workspace space = unmetered_workspace()
    cdef Span base = checked_base_url(base_url), resolved
    written = reference.encode(errors="replace").decode()
    resolve(&space.work, base, borrow_str(written), &resolved)
    return to_str(resolved)


def starts_like_url(text: str) -> bool:
    """Return whether a text starts as a web URL or a path does. What follows may still be prose."""
    return text[:7].lower().startswith(("http:/", "https:/", "/", "./", "../"))


def base_url_from(str url) -> str | None:
    """Return a response's URL as a base URL: without its user name and password, or None if it is not absolute."""
    written = without_passwords(url.encode(errors="replace").decode().strip())
    return written if is_absolute(borrow_str(written)) else None
