"""Python's names for encodings, as Scrapy and requests pass them."""

import codecs
import encodings
import encodings.aliases
from functools import cache

# Codecs that are one of the Encoding Standard's, or a part of it, under a name that is not among its labels.
_LABELS = {
    "big5hkscs": "big5",
    "cp874": "windows-874",
    "cp932": "shift_jis",
    "cp949": "euc-kr",
    "cp950": "big5",
    "euc_jp": "euc-jp",
    "euc_kr": "euc-kr",
    "iso2022_jp": "iso-2022-jp",
    "iso8859-16": "iso-8859-16",
    "mac-cyrillic": "x-mac-cyrillic",
    "mac-roman": "macintosh",
    "utf-16-be": "utf-16be",
    "utf-16-le": "utf-16le",
    "utf-8-sig": "utf-8",
}
# These are no character sets, or can write `<` with other characters. A server must not be able to choose them.
_REFUSED = {"charmap", "idna", "mbcs", "oem", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}
_REFUSED |= {"iso2022_jp_2"}  # whose decoder raises RuntimeError for some escapes, whatever `errors` is


@cache
def _known_names() -> frozenset[str]:
    import pkgutil  # which is slow to import, and which few pages need

    return frozenset([*encodings.aliases.aliases, *(codec.name for codec in pkgutil.iter_modules(encodings.__path__))])


def codec_name(name: str) -> str | None:
    """The Standard's label for a Python codec if it has one, or else the codec's own name. None for no such codec."""
    # Python caches each name that it is asked for, known or not, and a server chooses these.
    name = encodings.normalize_encoding(name.lower())
    if name not in _known_names() and (name := name.replace(".", "_")) not in _known_names():
        return None
    try:
        found = codecs.lookup(name).name
        if found not in _REFUSED:
            b" ".decode(found, "replace")  # raises for what does not give text, such as zlib
            return _LABELS.get(found, found)
    except (LookupError, ValueError):
        pass
    return None


def is_overruled(data: bytes, codec: str) -> bool:
    """Whether a byte order mark names another encoding. UTF-32's starts as UTF-16's does."""
    return data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and not (
        codec.startswith("utf-32") and data.startswith(codecs.BOM_UTF32_LE)
    )
