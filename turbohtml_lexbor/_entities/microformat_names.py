"""How microformats' types and properties are called in schema.org. Those not listed keep their names."""

TYPES = {
    "h-adr": "PostalAddress",
    "h-card": "Person",
    "h-cite": "CreativeWork",
    "h-entry": "Article",
    "h-event": "Event",
    "h-feed": "ItemList",
    "h-geo": "GeoCoordinates",
    "h-item": "Thing",
    "h-product": "Product",
    "h-recipe": "Recipe",
    "h-review": "Review",
    "h-review-aggregate": "AggregateRating",
}

# Types that only a root class on the page gives, by the end of that class. No vocabulary implies one of these.
ROOT_ENDINGS = {"Article": b"entry", "Product": b"product", "Recipe": b"recipe"}

# The other vocabularies of microformats.org. Any other class that looks like a root is more often a style's.
OTHER_TYPES = frozenset(
    ["h-app", "h-breadcrumb", "h-food", "h-listing", "h-measure", "h-news", "h-org", "h-resume", "h-x-app"]
)

PROPERTIES = {
    "additional-name": "additionalName",
    "adr": "address",
    "bday": "birthDate",
    "best": "bestRating",
    "content": "text",
    "country-name": "addressCountry",
    "end": "endDate",
    "family-name": "familyName",
    "featured": "image",
    "given-name": "givenName",
    "honorific-prefix": "honorificPrefix",
    "honorific-suffix": "honorificSuffix",
    "item": "itemReviewed",
    "job-title": "jobTitle",
    "locality": "addressLocality",
    "nickname": "alternateName",
    "note": "description",
    "org": "affiliation",
    "photo": "image",
    "post-office-box": "postOfficeBoxNumber",
    "postal-code": "postalCode",
    "published": "datePublished",
    "rating": "ratingValue",
    "region": "addressRegion",
    "start": "startDate",
    "street-address": "streetAddress",
    "summary": "description",
    "tel": "telephone",
    "updated": "dateModified",
    "worst": "worstRating",
}

PROPERTIES_BY_TYPE = {
    "Article": {"content": "articleBody", "category": "keywords"},
    "AggregateRating": {"average": "ratingValue", "count": "reviewCount", "votes": "ratingCount"},
    "Recipe": {
        "category": "recipeCategory",
        "duration": "totalTime",
        "ingredient": "recipeIngredient",
        "instructions": "recipeInstructions",
        "yield": "recipeYield",
    },
    "Review": {"content": "reviewBody"},
}
