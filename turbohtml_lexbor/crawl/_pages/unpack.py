"""Find the pages in each input. What a file holds is told by its first bytes, not by its name."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain, islice, tee

from ..._base.errors import Error, LimitError, NotHTMLError
from ..._html.inputs import charset_in
from .._errors import ReadError, UsageError, describe
from .._inputs import signatures
from .._inputs.chunks import chunks_of, join, peek
from .._inputs.http import HTML_TYPES, Response, media_type
from .._inputs.opening import Opener, Stream
from .._inputs.sources import STANDARD_INPUT, Source, is_hidden
from . import bodies, compression
from .captures import Capture, Pending, ResumePoint
from .compression import Codec, Members
from .warc import Archive, Start

_SIGNATURE_BYTES = 8
_MAX_DICTIONARY_BYTES = 1 << 27  # sixteen times what the specification asks a reader to take
_MAX_WACZ_DEPTH = 2  # Browsertrix packs the WACZ files of a crawl into one more

_Found = Iterator[tuple[Capture, Start | None]]


def find_pages(sources: Iterable[Source], opener: Opener, first: ResumePoint | None = None) -> Iterator[Pending]:
    """Yield what may be a page, from the `first` point on. A failure is a capture with an error."""
    first = first or ResumePoint()
    for number, source, response in opener.in_order(sources, first.number):
        after = ResumePoint(number + 1)
        try:
            if source.page is not None:
                yield Pending(source, None, after)
            elif response is not None and not response.is_archive:
                yield Pending(source, _downloaded(source, response, opener.limit), after)
            else:
                yield from _in_file(source, opener, first if number == first.number else ResumePoint(number))
        except (ImportError, UsageError):
            raise  # every other archive would fail in the same way
        except Exception as error:
            yield Pending(source, _failed(source, error), after)


def _failed(source: Source, error: Exception) -> Capture:
    status = error.status if isinstance(error, ReadError) else None
    return Capture(_url_of(source), source.name, error=describe(error), status=status)


def _url_of(source: Source) -> str | None:
    return None if source is STANDARD_INPUT else source.name


def _downloaded(source: Source, response: Response, limit: int) -> Capture:
    url, status, fetched, content_type, encodings, error, truncated, _, body = response
    # A compressed file may be served as it is.
    codings = bodies.codings(encodings) or (("gzip",) if body.startswith(signatures.GZIP) else ())
    if not error and media_type(content_type) not in HTML_TYPES:
        with suppress(Error):  # which is reported when the page is decoded
            body, codings = bodies.decode(body, codings, limit, partial=truncated), ()
            error = signatures.other_format(body[: signatures.SNIFF_BYTES], source.file_name)
    charset = charset_in(content_type)
    return Capture(url or source.name, source.name, body, charset, error, status, fetched, truncated, codings)


def _in_file(source: Source, opener: Opener, point: ResumePoint) -> Iterator[Pending]:
    number, offset, position, skip, version = point
    with opener.open(number, source, offset) as stream, ExitStack() as stack:
        if stream.version.differs_from(version):
            raise UsageError(f"{source.name} has changed since the run began")
        originals = None
        for capture, start in islice(_unpack(stream, source, Start(offset, position), opener.limit), skip, None):
            if start is not None:
                (offset, position), skip = start, 0
            skip += 1
            if capture.is_revisit:
                from .revisits import Originals, unresolved  # sqlite3 is slow to import

                if stream.is_pipe:
                    capture = unresolved(capture, "cannot be looked up in a pipe: give the archive as a file")
                else:
                    originals = originals or stack.enter_context(closing(Originals(partial(_scan, source, opener))))
                    capture = originals.resolve(capture)
            if capture.body or capture.error or not capture.needs_sniffing:
                yield Pending(source, capture, ResumePoint(number, offset, position, skip, stream.version))


def _scan(source: Source, opener: Opener) -> Iterator[Capture]:
    """Read an input once more, as far as it is sound. The main reading reports any damage."""
    with suppress(ReadError), opener.open(None, source) as stream:
        yield from (capture for capture, _ in _unpack(stream, source, Start(0, 0), opener.limit))


def _unpack(stream: Stream, source: Source, start: Start, limit: int, depth: int = 0) -> _Found:
    if derived := re.search(r"\.(W[AE]T)(?:\.GZ)?$", source.file_name.upper()):  # these look like WARC files
        raise NotHTMLError(f"the input is a {derived[1]} file, which has no HTML: give the WARC file it was made from")
    head, chunks = peek(stream.chunks, _SIGNATURE_BYTES)
    if source is STANDARD_INPUT and len(head) < _SIGNATURE_BYTES and not head.strip():
        raise UsageError("standard input is empty: give a file, a folder or a URL, or pipe a page in")
    if head.startswith(signatures.ZIP) and depth < _MAX_WACZ_DEPTH:
        yield from _in_wacz(stream._replace(chunks=chunks), source, limit, depth + 1)
        return

    offset, codec, members = start.offset, _codec_of(head), None
    if has_dictionary := head.startswith(signatures.ZSTANDARD_DICTIONARY):
        codec, offset, chunks = _with_dictionary(chunks)
    if codec is not None:
        is_archive = source.named_as_archive
        if not is_archive:
            chunks, trial = tee(chunks)
            is_archive = peek(iter(Members(trial, codec)), len(signatures.WARC))[0].startswith(signatures.WARC)
            del trial  # which would hold every chunk that is read from now on
        if is_archive and codec is compression.GZIP:
            codec = compression.archive_gzip()
        members = Members(chunks, codec, offset, start.position, in_archive=is_archive)
        head, chunks = peek(iter(members), _SIGNATURE_BYTES)

    if head.startswith(signatures.WARC):
        for capture, record_start in Archive(chunks, members, start.position, source.name, limit):
            yield capture, None if has_dictionary else record_start
        return
    head, chunks = peek(chunks, signatures.SNIFF_BYTES)
    if error := signatures.other_format(head[: signatures.SNIFF_BYTES], source.file_name):
        raise NotHTMLError(error)
    if source.named_as_archive:
        raise ReadError(f"the archive is damaged at byte {start.offset}: it does not begin with a WARC record")
    yield Capture(_url_of(source), source.name, join(chunks, limit)), None


def _codec_of(head: bytes) -> Codec | None:
    if head.startswith(signatures.SKIPPABLE_FRAMES):
        return compression.ZSTANDARD
    codecs = (compression.GZIP, compression.LZ4, compression.ZSTANDARD)
    return next((codec for codec in codecs if head.startswith(codec.signature or b"")), None)


def _with_dictionary(chunks: Iterator[bytes]) -> tuple[Codec, int, Iterator[bytes]]:
    """Return the codec that an archive's dictionary frame makes, the frame's length, and the chunks after it."""
    head, chunks = peek(chunks, 8)
    end = 8 + int.from_bytes(head[4:8], "little")
    head, chunks = peek(chunks, min(end, _MAX_DICTIONARY_BYTES))
    try:
        if len(head) < end:
            raise ReadError("it is truncated or too large")
        dictionary = head[8:end]
        if dictionary.startswith(signatures.ZSTANDARD):
            dictionary = join(Members(iter([dictionary]), compression.ZSTANDARD), _MAX_DICTIONARY_BYTES)
        return compression.zstandard_with(dictionary), end, chain([next(chunks)[end:]], chunks)
    except (ReadError, LimitError, ValueError) as error:
        raise ReadError("the archive is damaged at byte 0: its dictionary cannot be read") from error


def _in_wacz(stream: Stream, source: Source, limit: int, depth: int) -> _Found:
    """Yield the captures of each archive in a WACZ, which is a ZIP file. Damage to one does not end the others."""
    import tempfile
    import zipfile

    is_named = source.file_name.lower().endswith(".wacz")
    with ExitStack() as stack:
        file = stream.file
        if file is None:  # a ZIP file's index is at its end. Only a named archive is let past the limit
            file = stack.enter_context(tempfile.TemporaryFile())
            file.writelines(stream.chunks if is_named else [join(stream.chunks, limit)])
        try:
            package = stack.enter_context(zipfile.ZipFile(file))
        except zipfile.BadZipFile as error:
            raise ReadError("the input is not HTML but a ZIP archive, which is corrupt or truncated") from error
        if not is_named and "datapackage.json" not in package.namelist():
            raise NotHTMLError(signatures.other_format(signatures.ZIP))
        names = sorted(
            name for name in package.namelist() if signatures.ARCHIVE_NAME.search(name) and not is_hidden(name)
        )
        if not names:
            raise NotHTMLError("the input is a ZIP archive with no WARC file in it")
        for name in names:
            member = Source(f"zip://{name}::{source.name}", name)
            try:
                with package.open(name) as content:
                    found = _unpack(Stream(chunks_of(content), content), member, Start(0, 0), limit, depth)
                    yield from ((capture, None) for capture, _ in found)
            except ImportError:
                raise
            except Exception as error:
                yield _failed(member, error), None
