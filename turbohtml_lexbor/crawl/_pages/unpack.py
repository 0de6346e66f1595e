"""The pages in each input. What a file holds is told by its first bytes, not by its name."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice, tee

from ..._base.errors import Error, LimitError, NotHTMLError
from .._failures import Refusal, Unreadable, describe
from .._inputs import signatures
from .._inputs.addresses import looks_like_list
from .._inputs.chunks import chunks_of, join, peek
from .._inputs.opening import Opener, Stream
from .._inputs.responses import HTML_TYPES, Response, media_type, not_a_page
from .._inputs.sources import STANDARD_INPUT, Source
from .._records import Page
from . import bodies, compression
from .captures import Capture, Place
from .compression import Codec, Members
from .warc import Archive, Start

_SIGNATURE_BYTES = 8
_MAX_DICTIONARY_BYTES = 1 << 27  # sixteen times what the specification asks a reader to take

_Found = Iterator[tuple[Capture, Start | None]]


def captures_in(
    sources: Iterable[Source], opener: Opener, first: Place | None = None
) -> Iterator[tuple[Capture, Place]]:
    """Every capture from the `first` place on, each with the place after it. A failure is a capture with an error."""
    first = first or Place()
    for number, source, response in opener.in_order(sources, first.number):
        try:
            if source.error:
                raise Unreadable(source.error)
            if response is not None and not response.is_archive:
                yield from _downloaded(source, response, number, opener.limit)
                continue
            place = first if number == first.number else Place(number)
            with opener.open(number, source, place.offset) as stream:
                if stream.version.differs_from(place.version):
                    raise Refusal(f"{source.name} has changed since the run began")
                yield from _placed(_unpack(stream, source, place, opener.limit), place._replace(version=stream.version))
        except (ImportError, Refusal):
            raise  # every other archive would fail in the same way
        except Exception as error:
            yield _failed(source, error), Place(number + 1)


def _failed(source: Source, error: Exception) -> Capture:
    status = error.status if isinstance(error, Unreadable) else None
    return Capture(Page(b"", _url_of(source), None, source.name, describe(error), status))


def _url_of(source: Source) -> str | None:
    return None if source is STANDARD_INPUT else source.name


def _placed(found: _Found, place: Place) -> Iterator[tuple[Capture, Place]]:
    number, offset, position, given, version = place
    for capture, start in islice(found, given, None):
        if start is not None:
            (offset, position), given = start, 0
        given += 1
        yield capture, Place(number, offset, position, given, version)


def _downloaded(source: Source, response: Response, number: int, limit: int) -> Iterator[tuple[Capture, Place]]:
    body, codings = response.body, bodies.codings(response.codings)
    error = response.error or not_a_page(response.content_type)
    if not codings and body.startswith(signatures.GZIP):
        codings = ("gzip",)  # a compressed file, served as it is
    declared, charset = media_type(response.content_type)
    if not error and declared not in HTML_TYPES:
        with suppress(Error):  # which is told when the page is decoded
            body, codings = bodies.decode(body, codings, limit), ()
            error = _not_html(body, source)
    url = source.name if error else response.url
    page = Page(b"" if error else body, url, charset, source.name, error, response.status, response.fetched)
    yield Capture(page, () if error else codings), Place(number + 1)


def _unpack(stream: Stream, source: Source, place: Place, limit: int, may_be_wacz: bool = True) -> _Found:
    if kind := signatures.derived_archive(source.file_name):
        raise NotHTMLError(f"the input is a {kind} file, which has no HTML: give the WARC file that it was made from")
    head, chunks = peek(stream.chunks, _SIGNATURE_BYTES)
    if head.startswith(signatures.ZIP) and may_be_wacz:
        yield from _in_wacz(stream._replace(chunks=chunks), source, limit)
        return

    offset, codec, members = place.offset, _codec_of(head), None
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
        ahead = is_archive and stream.file is not None
        members = Members(chunks, codec, offset, place.position, in_archive=is_archive, ahead=ahead)
        head, chunks = peek(iter(members), _SIGNATURE_BYTES)

    if head.startswith(signatures.WARC):
        for capture, start in Archive(chunks, members, place.position, source.name, limit):
            yield capture, None if has_dictionary else start
        return
    head, chunks = peek(chunks, 512)
    if error := _not_html(head, source):
        raise NotHTMLError(error)
    if source.named_as_archive:
        raise Unreadable(f"the archive is damaged at byte {place.offset}: it does not begin with a WARC record")
    yield Capture(Page(join(chunks, limit), _url_of(source), None, source.name)), None


def _not_html(head: bytes, source: Source) -> str | None:
    what = signatures.other_container(head, source.file_name)
    if what is None and not source.named_as_archive and looks_like_list(head, source.file_name):
        what = "a list of addresses: to download them, give it with --urls"
    return what and f"the input is not HTML but {what}"


def _codec_of(head: bytes) -> Codec | None:
    if head.startswith(signatures.SKIPPABLE_FRAMES):
        return compression.ZSTANDARD
    codecs = (compression.GZIP, compression.LZ4, compression.ZSTANDARD)
    return next((codec for codec in codecs if head.startswith(codec.signature or b"")), None)


def _with_dictionary(chunks: Iterator[bytes]) -> tuple[Codec, int, Iterator[bytes]]:
    """The codec that an archive's dictionary frame makes, the frame's length, and the chunks after it."""
    head, chunks = peek(chunks, 8)
    end = 8 + int.from_bytes(head[4:8], "little")
    head, chunks = peek(chunks, min(end, _MAX_DICTIONARY_BYTES))
    try:
        if len(head) < end:
            raise Unreadable("it is truncated or too large")
        dictionary = head[8:end]
        if dictionary.startswith(signatures.ZSTANDARD):
            dictionary = join(Members(iter([dictionary]), compression.ZSTANDARD), _MAX_DICTIONARY_BYTES)
        return compression.zstandard_with(dictionary), end, chain([next(chunks)[end:]], chunks)
    except (Unreadable, LimitError, ValueError) as error:
        raise Unreadable("the archive is damaged at byte 0: its dictionary cannot be read") from error


def _in_wacz(stream: Stream, source: Source, limit: int) -> _Found:
    """The pages of each WARC file in a WACZ, which is a ZIP file. Damage to one does not end the others."""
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
            raise Unreadable("the input is not HTML but a ZIP archive, which is corrupt or truncated") from error
        names = sorted(name for name in package.namelist() if signatures.ARCHIVE_NAME.search(name))
        if not is_named and "datapackage.json" not in package.namelist():
            raise NotHTMLError(f"the input is not HTML but {signatures.other_container(signatures.ZIP)}")
        if not names:
            raise NotHTMLError("the input is a ZIP archive with no WARC file in it")
        for name in names:
            member = Source(f"zip://{name}::{source.name}", name)
            try:
                with package.open(name) as content:
                    found = _unpack(Stream(chunks_of(content), content), member, Place(), limit, may_be_wacz=False)
                    yield from ((capture, None) for capture, _ in found)
            except ImportError:
                raise
            except Exception as error:
                yield _failed(member, error), None
