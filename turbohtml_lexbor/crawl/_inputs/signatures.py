"""What a file or a response holds, by its name and by its first bytes."""

import re
import zlib
from contextlib import suppress

WARC = b"WARC/"
GZIP = b"\x1f\x8b"
LZ4 = b"\x04\x22\x4d\x18"
ZSTANDARD = b"\x28\xb5\x2f\xfd"
SKIPPABLE_FRAMES = tuple(bytes([first]) + b"\x2a\x4d\x18" for first in range(0x50, 0x60))  # as pzstd writes them
ZSTANDARD_DICTIONARY = SKIPPABLE_FRAMES[13]  # by "Zstandard Compression for WARC Files"
ZIP = b"PK\x03\x04"

PAGE_NAME = re.compile(r"\.(?:x?html|htm)(?:\.gz|\.zst|\.lz4)?$", re.IGNORECASE)
# Those that are not read as well, so that they are refused and not passed over.
ARCHIVE_NAME = re.compile(r"\.(?:w?arc(?:\.(?:gz|zstd?|lz4|bz2|xz|br))?|wacz)$", re.IGNORECASE)
# These have no signature of their own.
_DERIVED_NAME = re.compile(r"\.(w[ae]t)(?:\.gz)?$", re.IGNORECASE)
_BROTLI_NAME = re.compile(r"\.(?:w?arc|x?html|htm)\.br$", re.IGNORECASE)

_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?A-Za-z]|\xff\xfe(?:\s\0)*<\0|\xfe\xff(?:\0\s)*\0<")

# Containers that would otherwise pass for a page. The parser knows images, documents and more by itself.
_NOT_READ = [
    (re.compile(pattern, re.DOTALL), what)
    for pattern, what in [
        (rb"filedesc://", "an ARC archive: convert it to WARC first, as `warcio recompress` does"),
        (rb".{257}ustar[\0 ]", "a tar archive: name the files in it, as in tar://**/*.warc.gz::FILE"),
        (re.escape(ZIP), "a ZIP archive: name the files in it, as in zip://**/*.html::FILE"),
        (rb"BZh[1-9]1AY&SY", "bzip2 data: decompress it first"),
        (rb"\xfd7zXZ\0", "xz data: decompress it first"),
        (rb"7z\xbc\xaf\x27\x1c", "a 7z archive: unpack it first"),
        (rb"Rar!\x1a\x07", "a RAR archive: unpack it first"),
        (rb"PAR1\x15", "a Parquet file"),
        (rb" CDX [A-Za-z] ", "a CDX index: give the archives that it lists"),
        (rb"ZIM\x04", "a ZIM archive: unpack it first"),
        (rb'(?:\xef\xbb\xbf)?\s*{\s*"log"\s*:\s*{', "a HAR file: convert it to WARC first"),
        (rb"(?i)(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*){0,20}Content-Type: *multipart/related", "an MHTML file"),
        (GZIP, "gzip data that is compressed once more: decompress it first"),
    ]
]


def looks_like_markup(content: bytes) -> bool:
    return _MARKUP.match(content) is not None


def looks_like_archive(head: bytes) -> bool:
    """Whether a download that begins like this is to be read as a stream, and not kept whole as a page is."""
    return _gunzipped(head).startswith((WARC, LZ4, ZSTANDARD, *SKIPPABLE_FRAMES, ZIP))


def looks_like_warc(head: bytes) -> bool:
    return _gunzipped(head).startswith(WARC)


def _gunzipped(head: bytes) -> bytes:
    with suppress(zlib.error):
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, len(WARC)) if head.startswith(GZIP) else head
    return head


def other_container(head: bytes, name: str = "") -> str | None:
    """What the content is, if it is a container that is not read."""
    if _BROTLI_NAME.search(name) and not looks_like_markup(head):
        return "Brotli data: decompress it first"
    return next((what for pattern, what in _NOT_READ if pattern.match(head)), None)


def derived_archive(name: str) -> str | None:
    """ "WAT" or "WET" for one of Common Crawl's files that have the form of a WARC file, and no HTML."""
    found = _DERIVED_NAME.search(name)
    return found[1].upper() if found else None
