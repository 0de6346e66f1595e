"""Classic microformats, and the class names that only look like microformats2.

Each vocabulary maps what a descendant of its root has to the classes that it then counts as having. A key is a class,
`rel=` and a link type, or either with a second one after `+` that must be there too. In a value, `tag-` marks a
property that is the last segment of a link, and a root's name applies only to an element that has no root of its own.
"""


def _as_is(prefix: str, names: str) -> dict[str, str]:
    return {name: f"{prefix}-{name}" for name in names.split()}


_ADDRESS = _as_is("p", "post-office-box extended-address street-address locality region postal-code country-name")
_POSITION = _as_is("p", "latitude longitude")
_TAGS = {"category": "p-category", "rel=tag": "tag-category"}
_REVIEW = {
    **_as_is("p", "rating best worst"),
    **_TAGS,
    "summary": "p-name",
    "item": "p-item reviewed-item",
    "reviewer": "p-author",
    "dtreviewed": "dt-published",
    "description": "e-content",
    "rel=bookmark+self": "u-url",
}

# Root class: (microformats2 type, mapping). A name that starts with "reviewed-" is only ever implied.
VOCABULARIES: dict[str, tuple[str, dict[str, str]]] = {
    "adr": ("h-adr", _ADDRESS),
    "geo": ("h-geo", _POSITION),
    "vcard": (
        "h-card",
        {
            **_as_is("p", "honorific-prefix given-name additional-name family-name honorific-suffix nickname"),
            **_as_is("p", "sort-string category adr label geo tel note org organization-name organization-unit"),
            **_as_is("p", "role tz class mailer agent key"),
            **_as_is("u", "email logo photo url uid sound"),
            **_as_is("dt", "bday rev"),
            **_ADDRESS,
            **_POSITION,
            "fn": "p-name",
            "title": "p-job-title",
        },
    ),
    "vevent": (
        "h-event",
        {
            **_as_is("p", "description location category attendee contact organizer"),
            "summary": "p-name",
            "dtstart": "dt-start",
            "dtend": "dt-end",
            "duration": "dt-duration",
            "url": "u-url",
            "geo": "p-location",
        },
    ),
    "hentry": (
        "h-entry",
        {
            **_as_is("p", "author geo"),
            **_as_is("dt", "published updated"),
            **_POSITION,
            **_TAGS,
            "entry-title": "p-name",
            "entry-summary": "p-summary",
            "entry-content": "e-content",
            "rel=bookmark": "u-url",
        },
    ),
    "hfeed": ("h-feed", {**_as_is("u", "url photo"), **_TAGS, "author": "p-author"}),
    "hnews": ("h-news", {**_as_is("p", "entry source-org dateline geo"), "rel=principles": "u-principles"}),
    "hproduct": (
        "h-product",
        {
            **_as_is("p", "brand category description price review"),
            **_as_is("u", "photo url identifier"),
            **_TAGS,
            "fn": "p-name",
        },
    ),
    "hrecipe": (
        "h-recipe",
        {
            **_as_is("p", "ingredient yield summary author nutrition"),
            **_as_is("dt", "duration published"),
            **_TAGS,
            "fn": "p-name",
            "instructions": "e-instructions",
            "photo": "u-photo",
        },
    ),
    "hresume": ("h-resume", _as_is("p", "summary contact education experience skill affiliation")),
    "hreview": ("h-review", _REVIEW),
    "hreview-aggregate": ("h-review-aggregate", {**_REVIEW, **_as_is("p", "average count votes")}),
    "reviewed-item": ("h-item", {"fn": "p-name", "photo": "u-photo", "url": "u-url"}),
}

# CSS frameworks use h- for "height" and for "helper". A class is theirs if the first word after h- is one of these.
UTILITY_WORDS = (
    "auto full screen fit min max px svh lvh dvh lh half inherit initial unset xs sm md lg xl xxl 2xl 3xl 4xl "
    "align bg border captcha center clearfix color display flex float font hidden hide margin overflow padding "
    "position sr text visible left right top bottom"
)
