"""Good markup for each rich result, and a writer that spells it in any format and knows where it put each part."""

import html
import json

from turbohtml_lexbor import audit

FORMATS = ["json_ld", "microdata", "rdfa"]
BASE = "https://example.com/page"
URL = "https://example.com/a"
DAY = "2024-03-09"


def thing(type, **properties):
    return {"@type": type, **properties}


class Page:
    """`keys` and `values` have the line and column for each path, such as ("offers", "price"). () is the node's own."""

    def __init__(self, node, format):
        self.html, self.keys, self.values = "<!DOCTYPE html>\n<title>é</title>\n", {}, {}
        if format == "json_ld":
            self.html += '<script type="application/ld+json">\n'
            self.write_json({"@context": "https://schema.org", **node}, ())
            self.html += "\n</script>"
        else:
            self.write_element(None, node, (), format)

    def here(self):
        return self.html.count("\n") + 1, len(self.html) - self.html.rfind("\n")

    def write_json(self, value, path):
        self.values[path] = self.here()
        if not isinstance(value, (dict, list)):
            self.html += json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
            return
        is_object = isinstance(value, dict)
        self.html += "{" if is_object else "["
        for index, (key, member) in enumerate(value.items() if is_object else enumerate(value)):
            self.html += f"{',' if index else ''}\n{'  ' * len(path)}  "
            self.keys[(*path, key)] = self.here() if is_object else self.keys[path]
            self.html += f"{json.dumps(key)}: " if is_object else ""
            self.write_json(member, (*path, key))
        self.html += "}" if is_object else "]"

    def write_element(self, name, value, path, format):
        if isinstance(value, list):
            for index, member in enumerate(value):
                self.write_element(name, member, (*path, index), format)
            self.keys[path] = self.values[path] = self.keys.get((*path, 0))
            return
        self.html += "\n" + "  " * len(path)
        self.keys[path] = self.values[path] = self.values[(*path, "@type")] = self.here()
        named = f' {"itemprop" if format == "microdata" else "property"}="{name}"' if name else ""
        if not isinstance(value, dict):
            text = html.escape(value if isinstance(value, str) else json.dumps(value))
            self.html += (
                f'<link{named} href="{text}">' if text.startswith("http") else f'<meta{named} content="{text}">'
            )
            return
        types = value.get("@type", [])
        types = [types] if isinstance(types, str) else types
        if format == "microdata":
            listed = " ".join(each if ":" in each else f"https://schema.org/{each}" for each in types)
            self.html += f"<div{named} itemscope" + (f' itemtype="{listed}"' if types else "")
        else:
            self.html += f'<div{named} vocab="https://schema.org/" typeof="{" ".join(types)}"'
        if "@id" in value:
            self.html += f' {"itemid" if format == "microdata" else "resource"}="{value["@id"]}"'
        self.html += ">"
        for key, member in value.items():
            if not key.startswith("@"):
                self.write_element(key, member, (*path, key), format)
        self.html += "</div>"

    def check(self, **options):
        return audit.check(self.html, base_url=BASE, **options)


def script(*nodes):
    """A JSON-LD block for each node."""
    blocks = [json.dumps({"@context": "https://schema.org", **node}).replace("<", "\\u003c") for node in nodes]
    return "\n".join(f'<script type="application/ld+json">{block}</script>' for block in blocks)


def changed(node, path, value=None, *, key=None):
    """A copy with another value at the path, or with another key for it, or else without it."""
    node = holder = json.loads(json.dumps(node))
    for step in path[:-1]:
        holder = holder[step]
    if value is not None:
        holder[path[-1]] = value
    elif key is not None:
        holder[key] = holder.pop(path[-1])
    else:
        del holder[path[-1]]
    return node


def paths(value, path=()):
    """Every path in a node, with its value."""
    yield path, value
    if isinstance(value, (dict, list)):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(member, (*path, key))


def grave(findings):
    """The code and the property, or else the type, of each error and warning."""
    return [(found.code, found.property or found.type) for found in findings if found.severity != "note"]


ADA = thing("Person", name="Ada", url=URL)
SCALE = {"bestRating": 5, "worstRating": 1}
STARS = thing("AggregateRating", ratingValue=4.5, ratingCount=12, **SCALE)
REVIEW = thing("Review", author=ADA, datePublished=DAY, reviewRating=thing("Rating", ratingValue=4, **SCALE))
ADDRESS = thing("PostalAddress", streetAddress="1 High Street", addressCountry="GB")
DAYS = thing("QuantitativeValue", minValue=1, maxValue=3, unitCode="DAY")
VIDEO = thing(
    "VideoObject",
    name="Boiling",
    thumbnailUrl=URL,
    uploadDate=DAY,
    contentUrl=URL,
    description="A kettle",
    duration="PT2M",
)
COMPANY = {"name": "Kettles", "url": URL, "logo": URL, "sameAs": URL, "description": "We sell", "telephone": "+44 1"}
POST = {"author": ADA, "datePublished": DAY, "text": "Why?", "upvoteCount": 3}

# By the name of a feature that each is meant for. None of them has any finding.
GOOD = {
    "Article": thing(
        "NewsArticle", headline="Rain", image=URL, author=ADA, datePublished=f"{DAY}T08:00:00+01:00", dateModified=DAY
    ),
    "Breadcrumb": thing(
        "BreadcrumbList",
        itemListElement=[
            thing("ListItem", position=1, name="Home", item=URL),
            thing("ListItem", position=2, name="Tea"),
        ],
    ),
    "Product snippet": thing(
        "Product",
        name="Kettle",
        aggregateRating=STARS,
        review=REVIEW,
        offers=thing("AggregateOffer", lowPrice=20, highPrice=30, offerCount=4, priceCurrency="EUR"),
    ),
    "Merchant listing": thing(
        "Product",
        name="Kettle",
        image=URL,
        description="Steel",
        category="Kitchen",
        sku="K-170",
        gtin13="4006381333931",
        brand=thing("Brand", name="Kettles"),
        aggregateRating=STARS,
        review=REVIEW,
        offers=thing(
            "Offer",
            price="24.50",
            priceCurrency="EUR",
            availability="https://schema.org/InStock",
            itemCondition="NewCondition",
            priceValidUntil="2999-01-01",
            url=URL,
            shippingDetails=thing(
                "OfferShippingDetails",
                shippingRate=thing("MonetaryAmount", value=3, currency="EUR"),
                shippingDestination=thing("DefinedRegion", addressCountry="DE"),
                deliveryTime=thing("ShippingDeliveryTime", handlingTime=DAYS, transitTime=DAYS),
            ),
            hasMerchantReturnPolicy=thing(
                "MerchantReturnPolicy",
                applicableCountry="DE",
                returnPolicyCategory="https://schema.org/MerchantReturnNotPermitted",
            ),
        ),
    ),
    "Review snippet": {**REVIEW, "itemReviewed": thing("Book", name="Tea")},
    "Recipe": thing(
        "Recipe",
        name="Tea",
        image=URL,
        author=ADA,
        aggregateRating=STARS,
        datePublished=DAY,
        description="Hot",
        keywords="tea",
        prepTime="PT1M",
        cookTime="PT4M",
        totalTime="PT5M",
        recipeCategory="Drink",
        recipeCuisine="British",
        recipeYield="1 cup",
        nutrition=thing("NutritionInformation", calories="2 calories"),
        recipeIngredient=["tea", "water"],
        recipeInstructions=thing(
            "HowToSection",
            name="Brew",
            itemListElement=thing("HowToStep", text="Pour", name="Pour", url=URL, image=URL),
        ),
        video=VIDEO,
    ),
    "Event": thing(
        "MusicEvent",
        name="Proms",
        startDate=f"{DAY}T19:30",
        endDate=DAY,
        description="Music",
        image=URL,
        eventStatus="https://schema.org/EventScheduled",
        location=thing("MusicVenue", name="Hall", address=ADDRESS),
        organizer=ADA,
        performer=thing("MusicGroup", name="Band"),
        offers=thing("Offer", price=9, priceCurrency="GBP", availability="InStock", validFrom=DAY, url=URL),
    ),
    "Job posting": thing(
        "JobPosting",
        title="Taster",
        description="Taste tea",
        datePosted=DAY,
        validThrough=DAY,
        directApply=True,
        employmentType="FULL_TIME",
        identifier="7",
        baseSalary=thing("MonetaryAmount", currency="GBP", value=30000),
        hiringOrganization=thing("Organization", name="Kettles"),
        jobLocation=thing("Place", address=ADDRESS),
    ),
    "Local business": thing(
        "Bakery",
        **COMPANY,
        address=ADDRESS,
        priceRange="££",
        hasMenu=URL,
        servesCuisine="British",
        geo=thing("GeoCoordinates", latitude=51.5, longitude=-0.1),
        openingHoursSpecification=thing("OpeningHoursSpecification", dayOfWeek="Monday", opens="09:00", closes="17:00"),
    ),
    "Organization": thing("Corporation", **COMPANY, address=ADDRESS),
    "Video": {**VIDEO, "hasPart": thing("Clip", name="Start", startOffset=0, endOffset=9, url=URL)},
    "Software app": thing(
        "MobileApplication",
        name="Timer",
        operatingSystem="Android",
        applicationCategory="UtilitiesApplication",
        aggregateRating=STARS,
        offers=thing("Offer", price=0),
    ),
    "Dataset": thing(
        "Dataset",
        name="Rainfall",
        description="Daily rainfall at forty stations, from 1950 until the present day.",
        creator=ADA,
        identifier="doi:10.1/a",
        isAccessibleForFree=True,
        keywords="rain",
        license=URL,
        url=URL,
        distribution=thing("DataDownload", contentUrl=URL, encodingFormat="text/csv"),
    ),
    "Q&A": thing(
        "QAPage",
        mainEntity=thing(
            "Question", name="Milk?", answerCount=1, **POST, acceptedAnswer=thing("Answer", **POST, url=URL)
        ),
    ),
}
