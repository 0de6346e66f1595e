"""URL resolution by RFC 3986, with no normalising: case, escapes, ports and empty paths stay as they are."""

from .span cimport (
    absent, after, before, between, borrow_str, byte, byte_at, contains, equals, find, find_text, is_digit, is_letter,
    literal, past_last, starts_with, to_str, trim,
)
from .work cimport (
    Workspace, append, append_byte, append_literal, concatenate, contents, grow, new_buffer, spend, unmetered_workspace,
)

from .errors import wrong_type


cdef size_t scheme_length(Span text) noexcept nogil:
    """The length of the scheme before the colon, or 0 if the text has none."""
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


cdef int resolve(Work* work, Span base, Span reference, Span* out) except -1 nogil:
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


cdef Span checked_base_url(object base_url) except *:
    if base_url is None:
        return absent()
    if not isinstance(base_url, str):
        raise wrong_type("base_url", "a str or None", base_url)
    cdef Span base = trim(borrow_str(<str>base_url))
    if not is_absolute(base):
        raise ValueError(f"base_url must be an absolute URL such as 'https://example.com/', not {base_url!r}")
    return base


def resolve_url(base_url: str | None, reference: str, *, keep_absolute: bool = False) -> str:
    """Read `reference` against `base_url`, as the collectors do.

    With `keep_absolute`, a reference that has a scheme is left alone, and any other gains one.
    """
    cdef Workspace space = unmetered_workspace()
    cdef Span base = checked_base_url(base_url), resolved
    written = reference.encode(errors="replace").decode()
    cdef Span text = borrow_str(written)
    if keep_absolute and scheme_length(text):
        return written
    resolve(&space.work, base, text, &resolved)
    if keep_absolute and not scheme_length(resolved):
        return f"{to_str(split(base).scheme)}:{written}"
    return to_str(resolved)
