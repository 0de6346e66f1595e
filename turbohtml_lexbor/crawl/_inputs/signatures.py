"""Tell what an input is, by its name and by its first bytes."""

import re
import zlib
from contextlib import suppress

HEAD_BYTES = 1024  # which tell an archive from a page
SNIFF_BYTES = 8192  # which tell HTML from other text, even after a long comment

WARC = b"WARC/"
GZIP = b"\x1f\x8b"
LZ4 = b"\x04\x22\x4d\x18"
ZSTANDARD = b"\x28\xb5\x2f\xfd"
SKIPPABLE_FRAMES = tuple(bytes([first]) + b"\x2a\x4d\x18" for first in range(0x50, 0x60))  # as pzstd writes them
ZSTANDARD_DICTIONARY = SKIPPABLE_FRAMES[13]  # by "Zstandard Compression for WARC Files"
ZIP = b"PK\x03\x04"

# These include formats that cannot be read, so that such a file gets an error and is not passed over.
PAGE_NAME = re.compile(r"\.(?:[xsm]?html?|mht)(?:\.(?:gz|zst|lz4))?$", re.IGNORECASE)
ARCHIVE_NAME = re.compile(r"\.(?:w?arc(?:\.(?:gz|zstd?|lz4|bz2|xz|br))?|wacz)$", re.IGNORECASE)
# A file in a folder is opened to see whether it is a page, unless it has a name such as these.
ASSET_NAME = re.compile(
    r"\.(?:css|[cm]?js|[jt]sx|ts|vue|svelte|map|jsonl?|xml|txt|md|csv|pdf|png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf"
    r"|mp[34]|webm|w[ae]t\.gz|cdxj?(?:\.gz)?)(?:[?@].*)?$",
    re.IGNORECASE,
)

WEB_SCHEME = re.compile("https?://", re.IGNORECASE | re.ASCII)

_MARKUP = re.compile(r"\s*<[!?A-Za-z]")
_HTML = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--(?:(?!-->).)*-->)*<(?:!doctype\s+html|html|head|body|base|link|meta|title|script|style"
    r"|div|span|p|a|b|br|h1|font|center|table|form|iframe|frameset|main|article|section|header|nav)[\s>/]",
    re.IGNORECASE | re.DOTALL,
)
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?{\s*["}]')
_URL_LINE = re.compile(
    r"""(?:^|[\t;,|])[\s"'<*-]{0,8}(?:https?://|www\.)\S|^(?:[\w-]+\.)+[a-z]{2,}(?:/\S*)?$""", re.IGNORECASE
)
_URL_LIST = "a list of URLs: to download them, give it with --urls"

# Other formats, which the parser would take for a page. It knows images, documents and MHTML by itself.
_BY_CONTENT = {
    rb"filedesc://": "an ARC archive: convert it to WARC first, as `warcio recompress` does",
    rb".{257}ustar[\0 ]": "a tar archive: name the files in it, as in tar://**/*.warc.gz::FILE",
    ZIP: "a ZIP archive: name the files in it, as in zip://**/*.html::FILE",
    rb"BZh[1-9]1AY&SY": "bzip2 data: decompress it first",
    rb"\xfd7zXZ\0": "xz data: decompress it first",
    rb"x[\x01\x9c\xda]": "zlib data: decompress it first",
    GZIP: "gzip data that is compressed once more: decompress it first",
    rb"7z\xbc\xaf\x27\x1c|Rar!\x1a\x07": "a 7z or RAR archive: unpack it first",
    rb"ZIM\x04": "a ZIM archive: unpack it first",
    rb"PAR1\x15": "a Parquet file",
    rb" CDX [A-Za-z] ": "a CDX index: give the archives that it lists",
    rb'(?:\xef\xbb\xbf)?\s*{\s*"log"\s*:\s*{': "a HAR file: convert it to WARC first",
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?[^>]*>\s*)*<(?:urlset|sitemapindex|rss|feed)[\s>]": "a sitemap or a feed: "
    "put its URLs in a list, and give that with --urls",
    rb'.{0,1000}<(?:div class="line-gutter-backdrop"|body id="viewsource")': "a browser's view of a page's source: "
    "save the page itself",
}
_ANY_CONTENT = b"(?s)" + b"|".join(b"(%b)" % pattern for pattern in _BY_CONTENT)
# The extensions that say what a file is, unless its content is HTML all the same.
_BY_EXTENSION = {
    "md": "Markdown: give the HTML that is built from it",
    "csv": _URL_LIST,
    "tsv": _URL_LIST,
    "jsonl": "JSON Lines: pass the pages in it to crawl.extract_many",
    "br": "Brotli data: decompress it first",
    "js": "JavaScript",
    "css": "CSS",
}


def is_web_url(text: str) -> bool:
    return WEB_SCHEME.match(text) is not None


def _text(content: bytes) -> str:
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content[:SNIFF_BYTES].decode("utf-16" if is_utf16 else "utf-8-sig", "replace")


def looks_like_markup(content: bytes) -> bool:
    return _MARKUP.match(_text(content)) is not None


def looks_like_html(content: bytes) -> bool:
    return _HTML.match(_text(content)) is not None


def looks_like_json(content: bytes) -> bool:
    return _JSON.match(content) is not None


def looks_like_archive(head: bytes) -> bool:
    """Tell whether a download that begins like this is to be read as a stream, and not kept whole as a page is."""
    return gunzipped(head).startswith((WARC, LZ4, ZSTANDARD, *SKIPPABLE_FRAMES, ZIP))


def gunzipped(head: bytes) -> bytes:
    with suppress(zlib.error):
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(head, SNIFF_BYTES) if head.startswith(GZIP) else head
    return head


def other_format(head: bytes, name: str = "") -> str | None:
    """Return the error for content that is not HTML, if it is known to be something else."""
    found = re.match(_ANY_CONTENT, head)
    what = [*_BY_CONTENT.values()][found.lastindex - 1] if found and found.lastindex else None
    extension = name.rpartition(".")[2].lower()
    is_markdown = extension == "md" and not re.search(rb"(?i)<(?:!doctype )?html", head[:HEAD_BYTES])
    if what is None and (is_markdown or not looks_like_markup(head)):  # Markdown may well begin with a tag
        text = _text(head)
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        if extension in _BY_EXTENSION:
            what = _BY_EXTENSION[extension]
        elif re.search("<[!/A-Za-z]", text) or looks_like_json(head) or extension == "jsonld":
            return None
        elif 3 * sum(_URL_LINE.search(line) is not None for line in lines) > len(lines):
            what = _URL_LIST
        elif lines and "".join(text.split()).isprintable() and not (PAGE_NAME.search(name) or text.startswith("%PDF")):
            what = "plain text" if len(head) < SNIFF_BYTES else None
    return what and f"the input is not HTML but {what}"
