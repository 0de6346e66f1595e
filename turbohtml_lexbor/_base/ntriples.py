"""RDF terms as N-Triples writes them."""

from .url import resolve_url

STRING_ESCAPES = {code: f"\\u{code:04X}" for code in [*range(32), *range(0x7F, 0xA0), 0x2028, 0x2029]}
STRING_ESCAPES.update({9: "\\t", 10: "\\n", 13: "\\r", 34: '\\"', 92: "\\\\"})

# N-Triples has no way to write these in an IRI. The last ones are spaces and line ends to some of its readers.
IRI_ESCAPES = {
    code: "".join([f"%{unit:02X}" for unit in chr(code).encode()])
    for code in [
        *range(33),
        *b'<>"{}|^`\\',
        *range(0x7F, 0xA1),
        0x1680,
        *range(0x2000, 0x200B),
        0x2028,
        0x2029,
        0x202F,
        0x205F,
        0x3000,
    ]
}

# What a relative IRI is read against when it is written out, since N-Triples has only absolute ones.
UNKNOWN_BASE = "https://unknown.invalid/"


def iri_term(iri: str) -> str:
    escaped = iri.translate(IRI_ESCAPES)
    return f"<{resolve_url(UNKNOWN_BASE, escaped, keep_absolute=True)}>"


def resource_term(resource: str) -> str:
    label = resource[2:]
    if not resource.startswith("_:"):
        return iri_term(resource)
    return resource if label.isascii() and label.isalnum() else f"_:x{label.encode(errors='replace').hex()}"


def literal_term(value: str, language: str | None, datatype: str | None) -> str:
    quoted = f'"{value.translate(STRING_ESCAPES)}"'
    if datatype is not None:
        return f"{quoted}^^{iri_term(datatype)}"
    tag = (language or "").replace("_", "-")
    parts = tag.split("-")
    if tag.isascii() and parts[0].isalpha() and all(part.isalnum() for part in parts):
        return f"{quoted}@{tag}"
    return quoted
