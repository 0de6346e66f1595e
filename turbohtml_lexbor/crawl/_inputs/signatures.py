"""What a file or a response holds, by its name and by its first bytes."""

import re
import zlib
from contextlib import suppress

WARC = b"WARC/"
GZIP = b"\x1f\x8b"
LZ4 = b"\x04\x22\x4d\x18"
ZSTANDARD = b"\x28\xb5\x2f\xfd"
ZSTANDARD_DICTIONARY = b"\x5d\x2a\x4d\x18"  # the skippable frame of "Zstandard Compression for WARC Files"
ZIP = b"PK\x03\x04"

PAGE_NAME = re.compile(r"\.(?:x?html|htm)(?:\.gz|\.zst|\.lz4)?$", re.IGNORECASE)
# Those that are not read as well, so that they are refused and not passed over.
ARCHIVE_NAME = re.compile(r"\.(?:w?arc(?:\.(?:gz|zstd?|lz4|bz2|xz|br))?|wacz)$", re.IGNORECASE)
_DERIVED_NAME = re.compile(r"\.(w[ae]t)(?:\.gz)?$", re.IGNORECASE)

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
        (rb"WARC/\d\.\d+\r?\n", "a WARC file in a layer of compression that cannot be read here"),
    ]
]


def looks_like_markup(content: bytes) -> bool:
    return _MARKUP.match(content) is not None


def looks_like_archive(head: bytes) -> bool:
    """Whether a download that begins like this is to be read as a stream, and not kept whole as a page is."""
    if head.startswith(GZIP):
        with suppress(zlib.error):
            head = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, len(WARC))
    return head.startswith((WARC, LZ4, ZSTANDARD, ZSTANDARD_DICTIONARY, ZIP))


def other_container(head: bytes) -> str | None:
    """What the content is, if it is a container that is not read."""
    return next((what for pattern, what in _NOT_READ if pattern.match(head)), None)


def derived_archive(name: str) -> str | None:
    """ "WAT" or "WET" for one of Common Crawl's files that have the form of a WARC file, and no HTML."""
    found = _DERIVED_NAME.search(name)
    return found[1].upper() if found else None
