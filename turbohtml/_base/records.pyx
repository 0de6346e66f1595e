"""The records that extraction returns.

Pickles name this module and these classes, and pass the fields in order. Neither may move, and a new field goes
last, with a default.
"""

cimport cython

from turbohtml._base.record cimport Record, plain

from turbohtml._base.errors import wrong_type


cdef class Item(Record):
    """What Microdata, RDFa and microformat items share: properties, each with a list of values."""

    cdef readonly dict properties

    def get(self, name: str) -> Any:
        """The first value of a property, or None."""
        values = self.properties.get(name)
        return values[0] if values else None

    def get_all(self, name: str) -> list[Any]:
        """Every value of a property, in document order."""
        return list(self.properties.get(name, ()))

    def text(self, name: str) -> str | None:
        """The first value of a property that is text, or None."""
        for value in self.properties.get(name, ()):
            if isinstance(value, str):
                return value
            if isinstance(value, dict):  # a microformat's image with its alt, or its embedded markup
                return value.get("value")
        return None

    def item(self, name: str) -> Self | None:
        """The first value of a property that is a nested item, or None."""
        for value in self.properties.get(name, ()):
            if isinstance(value, Item):
                return value
        return None


@cython.final
cdef class MicrodataItem(Item):
    """MicrodataItem(type, id, properties)
--

An element with `itemscope`: its `itemtype` text, its `itemid`, and its properties in tree order.
"""

    __match_args__ = ("type", "id", "properties")

    cdef readonly str type
    cdef readonly str id

    def __cinit__(self, str type, str id, dict properties not None):
        self.type = type
        self.id = id
        self.properties = properties

    @property
    def types(self) -> list[str]:
        """The tokens of `type`, each once."""
        spaced = (self.type or "").translate({9: 32, 10: 32, 12: 32, 13: 32})
        return [token for token in dict.fromkeys(spaced.split(" ")) if token]

    def json(self) -> str:
        """The item in the HTML Standard's JSON form, as text."""
        import json

        return json.dumps(self, default=_standard_form, ensure_ascii=False)


def _standard_form(MicrodataItem item not None):
    form = {"type": item.types, "id": item.id, "properties": item.properties}
    if not form["type"]:
        del form["type"]
    if item.id is None:
        del form["id"]
    return form


@cython.final
cdef class RdfaItem(Item):
    """RdfaItem(type, resource, properties)
--

A typed RDFa resource in Microdata's shape. `resource` is its IRI, or None for a blank node.
"""

    __match_args__ = ("type", "resource", "properties")

    cdef readonly list type
    cdef readonly str resource

    def __cinit__(self, list type not None, str resource, dict properties not None):
        self.type = type
        self.resource = resource
        self.properties = properties


@cython.final
cdef class MicroformatItem(Item):
    """MicroformatItem(type, properties, children=None, id=None, value=None, html=None)
--

A microformat. `value`, and for an `e-` property `html`, are set where the item is the value of a property.
"""

    __match_args__ = ("type", "properties", "children", "id", "value", "html")

    cdef readonly list type
    cdef readonly list children
    cdef readonly str id
    cdef readonly object value
    cdef readonly str html

    def __cinit__(
        self, list type not None, dict properties not None, list children=None, str id=None, value=None, str html=None
    ):
        self.type = type
        self.properties = properties
        self.children = [] if children is None else children
        self.id = id
        self.value = value
        self.html = html

    def to_dict(self) -> dict[str, Any]:
        """The item's mf2 JSON, which leaves out the members that it does not have."""
        members = {name: value for name, value in Record.to_dict(self).items() if value is not None}
        if not self.children:
            del members["children"]
        return members


cdef dict STRING_ESCAPES = {code: f"\\u{code:04X}" for code in [*range(32), *range(0x7F, 0xA0), 0x2028, 0x2029]}
STRING_ESCAPES.update({9: "\\t", 10: "\\n", 13: "\\r", 34: '\\"', 92: "\\\\"})

# N-Triples has no way to write these in an IRI. The last ones are spaces and line ends to some of its readers.
cdef dict IRI_ESCAPES = {
    code: "".join([f"%{unit:02X}" for unit in chr(code).encode()])
    for code in [
        *range(33), *b'<>"{}|^`\\', *range(0x7F, 0xA1), 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F,
        0x205F, 0x3000,
    ]
}

# What a relative IRI is read against when it is written out, since N-Triples has only absolute ones.
UNKNOWN_BASE = "https://unknown.invalid/"


cdef str iri_term(str iri):
    from turbohtml._base.url import resolve_url

    escaped = iri.translate(IRI_ESCAPES)
    return f"<{resolve_url(UNKNOWN_BASE, escaped, keep_absolute=True)}>"


cdef str resource_term(str resource):
    label = resource[2:]
    if not resource.startswith("_:"):
        return iri_term(resource)
    return resource if label.isascii() and label.isalnum() else f"_:x{label.encode(errors='replace').hex()}"


@cython.final
cdef class Literal(Record):
    """Literal(value, language=None, datatype=None)
--

An RDF literal: its lexical text, with a language tag or a datatype IRI. `str()` gives its N-Triples form.
"""

    __match_args__ = ("value", "language", "datatype")

    cdef readonly str value
    cdef readonly str language
    cdef readonly str datatype

    def __cinit__(self, str value not None, str language=None, str datatype=None):
        self.value = value
        self.language = language
        self.datatype = datatype

    def __eq__(self, other):
        return Record.__eq__(self, other)

    def __hash__(self):
        return hash(self._values())

    def __str__(self):
        quoted = f'"{self.value.translate(STRING_ESCAPES)}"'
        if self.datatype is not None:
            return f"{quoted}^^{iri_term(self.datatype)}"
        tag = (self.language or "").replace("_", "-")
        parts = tag.split("-")
        if tag.isascii() and parts[0].isalpha() and all([part.isalnum() for part in parts]):
            return f"{quoted}@{tag}"
        return quoted


@cython.final
cdef class Triple(Record):
    """Triple(subject, predicate, object)
--

One RDF statement. A blank node starts with `_:`. `str()` gives its N-Triples line.
"""

    __match_args__ = ("subject", "predicate", "object")

    cdef readonly str subject
    cdef readonly str predicate
    cdef readonly object object

    def __cinit__(self, str subject not None, str predicate not None, object):
        if not isinstance(object, (str, Literal)):
            raise wrong_type("object", "a str or a Literal", object)
        self.subject = subject
        self.predicate = predicate
        self.object = object

    def __eq__(self, other):
        return Record.__eq__(self, other)

    def __hash__(self):
        return hash(self._values())

    def __str__(self):
        last = resource_term(self.object) if isinstance(self.object, str) else self.object
        return f"{resource_term(self.subject)} {iri_term(self.predicate)} {last} ."


@cython.final
cdef class Problem(Record):
    """Problem(format, message, repaired)
--

Something in the page that was repaired or skipped. The message says where it is and why.
"""

    __match_args__ = ("format", "message", "repaired")

    cdef readonly str format
    cdef readonly str message
    cdef readonly bint repaired

    def __cinit__(self, str format not None, str message not None, bint repaired):
        self.format = format
        self.message = message
        self.repaired = repaired

    def __eq__(self, other):
        return Record.__eq__(self, other)

    def __hash__(self):
        return hash(self._values())


FORMATS = ("json_ld", "microdata", "opengraph", "microformats", "rdfa", "dublin_core")


@cython.final
cdef class StructuredData(Record):
    """StructuredData(json_ld=None, microdata=None, opengraph=None, microformats=None, rdfa=None, dublin_core=None, \
problems=None)
--

A page's metadata in all six formats, and the problems met while reading it. A format not found is empty.
"""

    __match_args__ = (*FORMATS, "problems")

    cdef readonly list json_ld
    cdef readonly list microdata
    cdef readonly dict opengraph
    cdef readonly list microformats
    cdef readonly list rdfa
    cdef readonly dict dublin_core
    cdef readonly list problems

    def __cinit__(
        self, list json_ld=None, list microdata=None, dict opengraph=None, list microformats=None, list rdfa=None,
        dict dublin_core=None, list problems=None,
    ):
        self.json_ld = [] if json_ld is None else json_ld
        self.microdata = [] if microdata is None else microdata
        self.opengraph = {} if opengraph is None else opengraph
        self.microformats = [] if microformats is None else microformats
        self.rdfa = [] if rdfa is None else rdfa
        self.dublin_core = {} if dublin_core is None else dublin_core
        self.problems = [] if problems is None else problems

    def to_dict(self) -> dict[str, Any]:
        """The six formats by field name, as plain values that `json.dumps` accepts."""
        return {name: plain(getattr(self, name)) for name in FORMATS}
