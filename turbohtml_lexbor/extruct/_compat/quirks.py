"""The tables behind extruct's values, each found by running extruct or the library that it uses for that part."""

_HEADING = "fieldset form li p table"
_INLINE_IN_CELL = "center p td th"

# libxml2's tree: an open element, and the start tags that close it.
CLOSED_BY = {
    "a": "a fieldset table td th",
    "address": "dd dl dt form li ul",
    "caption": "col colgroup tbody tfoot thead tr",
    "colgroup": "colgroup tbody tfoot thead tr",
    "dd": "dt",
    "dl": "form li",
    "dt": "dd dl",
    "font": "center td th",
    "head": (
        "a abbr acronym address b bdo big blockquote body br center cite code dd dfn dir div dl dt em fieldset font "
        "form frameset h1 h2 h3 h4 h5 h6 hr i iframe img kbd li listing map menu ol p pre q s samp small span strike "
        "strong sub sup table tt u ul var xmp"
    ),
    "legend": "fieldset",
    "li": "li",
    "option": "optgroup option",
    "p": (
        "address blockquote body caption center col colgroup dd dir div dl dt fieldset form frameset h1 h2 h3 h4 h5 h6 "
        "head hr li listing menu ol p pre table tbody td tfoot th title tr ul xmp"
    ),
    "span": "td th",
    "tfoot": "tbody",
    "tr": "tbody tfoot tr",
    "u": "p td th",
    "ul": "address form menu pre",
    **dict.fromkeys(["b", "i"], _INLINE_IN_CELL),
    **dict.fromkeys(["big", "s", "small", "strike", "tt"], "p"),
    **dict.fromkeys(["dir", "menu"], "dd dl dt form ul"),
    **dict.fromkeys(["form", "ol"], "form"),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], _HEADING),
    **dict.fromkeys(["listing", "pre"], "dd dl dt fieldset form li table ul"),
    **dict.fromkeys(["tbody", "thead"], "tbody tfoot"),
    **dict.fromkeys(["td", "th"], "tbody td tfoot th tr"),
}
# An end tag is ignored if it would close an element of a later rank. Elements not listed come first.
END_TAG_RANKS = ["div", "td th", "tr", "thead tbody tfoot", "table", "head body", "html"]
EMPTY_ELEMENTS = "area base basefont br col frame hr img input isindex link meta param"

# Microdata text: the elements that have one line break on each side, and those that have two.
LINE_BREAKS = [
    "article aside br dd details div dt fieldset figcaption footer form header hr legend li main nav table tr",
    "blockquote dl figure h1 h2 h3 h4 h5 h6 ol p pre title ul",
]

OPENGRAPH_NAMESPACES = {
    "og": "http://ogp.me/ns#",
    **{name: f"http://ogp.me/ns/{name}#" for name in ["music", "video", "article", "book", "profile", "product"]},
}

EXTRA_RDFA_PREFIXES = {
    "twitter": "https://dev.twitter.com/cards#",
    **{name: f"http://ogp.me/ns/{name}#" for name in ["fb", "music", "video", "article", "book", "profile"]},
}
RDFA_1_0_TERMS = (
    "alternate appendix bookmark chapter cite contents copyright first glossary help icon index last license meta "
    "next p3pv1 prev previous role section start stylesheet subsection top up"
)

DUBLIN_CORE_ELEMENTS = (
    "contributor coverage creator date description format identifier language publisher relation rights source "
    "subject title type"
)
DUBLIN_CORE_TERMS = (
    "abstract accessRights accrualMethod accrualPeriodicity accrualPolicy alternative audience available "
    "bibliographicCitation conformsTo created dateAccepted dateCopyrighted dateSubmitted educationLevel extent "
    "hasFormat hasPart hasVersion instructionalMethod isFormatOf isPartOf isReferencedBy isReplacedBy isRequiredBy "
    "issued isVersionOf license mediator medium modified provenance references replaces requires rightsHolder spatial "
    "tableOfContents temporal valid "
    "Agent AgentClass BibliographicResource Collection Frequency LicenseDocument LinguisticSystem Location "
    "LocationPeriodOrJurisdiction MediaTypeOrExtent MethodOfInstruction PeriodOfTime PhysicalMedium PhysicalResource "
    "Policy ProvenanceStatement RightsStatement SizeOrDuration Standard"
)


def _text(names: str) -> dict[str, str]:
    return {name: f"p-{name}" for name in names.split()}


_ADDRESS = _text("post-office-box extended-address street-address locality region postal-code country-name")
_TAGS = {"category": "p-category", "rel=tag": "tag-category"}
_REVIEW = {**_text("rating best worst description"), "summary": "p-name", "dtreviewed": "dt-reviewed"}

# mf2py's classic mappings, in the form of _formats/microformats/classic.py. It reads an element that a mapping gives
# a microformats2 root as microformats2, so class="author vcard" gets implied properties and no classic ones.
CLASSIC_MICROFORMATS: dict[str, tuple[str, dict[str, str]]] = {
    "adr": ("h-adr", _ADDRESS),
    "geo": ("h-geo", _text("latitude longitude")),
    "vcard": (
        "h-card",
        {
            **_text("honorific-prefix given-name additional-name family-name honorific-suffix nickname category label"),
            **_text("tel note org organization-name organization-unit role latitude longitude"),
            **{name: f"u-{name}" for name in ["email", "key", "logo", "photo", "uid", "url"]},
            **_ADDRESS,
            "adr": "p-adr h-adr",
            "bday": "dt-bday",
            "fn": "p-name",
            "geo": "p-geo h-geo",
            "title": "p-job-title",
        },
    ),
    "vevent": (
        "h-event",
        {
            **_text("attendee category contact description location organizer"),
            "dtend": "dt-end",
            "dtstart": "dt-start",
            "duration": "dt-duration",
            "summary": "p-name",
            "url": "u-url",
        },
    ),
    "hentry": (
        "h-entry",
        {
            **_TAGS,
            "author": "p-author h-card",
            "entry-content": "e-content",
            "entry-summary": "p-summary",
            "entry-title": "p-name",
            "geo": "p-geo h-geo",
            "published": "dt-published",
            "rel=bookmark": "u-url",
            "updated": "dt-updated",
        },
    ),
    "hfeed": (
        "h-feed",
        {
            **_TAGS,
            **dict.fromkeys(["description", "site-description"], "p-summary"),
            **dict.fromkeys(["title", "site-title"], "p-name"),
        },
    ),
    "hproduct": (
        "h-product",
        {
            **_text("brand category description price"),
            **{name: f"u-{name}" for name in ["identifier", "photo", "url"]},
            "fn": "p-name",
            "review": "p-review h-review",
        },
    ),
    "hrecipe": (
        "h-recipe",
        {
            **_text("ingredient nutrition summary yield"),
            **_TAGS,
            "author": "p-author h-card",
            "duration": "dt-duration",
            "fn": "p-name",
            "instructions": "e-instructions",
            "photo": "u-photo",
        },
    ),
    "hresume": (
        "h-resume",
        {
            **_text("skill summary"),
            **{name: f"p-{name} h-card" for name in ["affiliation", "contact"]},
            **{name: f"p-{name} h-event" for name in ["education", "experience"]},
        },
    ),
    "hreview": (
        "h-review",
        {
            **_REVIEW,
            "fn": "p-item h-item p-name",
            "photo": "p-item h-item u-photo",
            "url": "p-item h-item u-url",
            **dict.fromkeys(["hproduct+item", "vcard+item", "vevent+item"], "p-item"),
            "rel=bookmark+self": "u-url",
            "rel=tag": "tag-category",
            "reviewer": "p-author h-card",
        },
    ),
    "hreview-aggregate": (
        "h-review-aggregate",
        {
            **_REVIEW,
            **_text("count votes"),
            "fn": "p-item h-item p-name",
            "photo": "u-photo",
            "reviewer": "p-reviewer p-author h-card",
            "url": "u-url",
        },
    ),
}
