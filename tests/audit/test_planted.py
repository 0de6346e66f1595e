"""Plant each kind of fault in good pages, in each format, and find it at its source position."""

import re

import pytest

from tests.audit.support import ADA, DAY, FORMATS, GOOD, URL, Page, changed, paths, thing
from turbohtml_lexbor import audit

pytestmark = pytest.mark.parametrize("format", FORMATS)


def only(code, findings):
    [found] = [found for found in findings if found.code == code]
    return found


def position(finding):
    return finding.line, finding.column


def swapped(name):
    """With two letters in its middle exchanged."""
    at = next(at for at in range(len(name) // 2, 0, -1) if name[at] != name[at - 1])
    return name[: at - 1] + name[at] + name[at - 1] + name[at + 1 :]


def at(node, path):
    return dict(paths(node))[path]


def path_of(text):
    return tuple(int(step) if step.isdigit() else step for step in text.split("."))


@pytest.mark.parametrize("feature", GOOD)
def test_a_good_page_has_no_findings(feature, format):
    assert Page(GOOD[feature], format).check() == []


@pytest.mark.parametrize("feature", GOOD)
def test_every_name_misspelt(feature, format):
    good = GOOD[feature]
    for path, value in paths(good):
        if path[-1:] == ("@type",):
            page = Page(changed(good, path, swapped(value)), format)
            [found] = page.check(rich_results=False)
            assert (found.code, found.type, found.property) == ("unknown-type", swapped(value), None)
            assert position(found) == page.values[path]
            assert f'did you mean "{value}"?' in found.message
        elif path and isinstance(path[-1], str) and not isinstance(value, list):
            wrong = swapped(path[-1])
            page = Page(changed(good, path, key=wrong), format)
            [found] = page.check(rich_results=False)
            assert (found.code, found.type, found.property) == ("unknown-property", at(good, path[:-1])["@type"], wrong)
            assert position(found) == page.keys[(*path[:-1], wrong)]
            assert f'did you mean "{path[-1]}"?' in found.message
        else:
            continue
        assert (found.severity, found.format) == ("error", format)


@pytest.mark.parametrize("feature", GOOD)
def test_a_misplaced_property_on_every_node(feature, format):
    for path, value in paths(GOOD[feature]):
        if isinstance(value, dict):
            page = Page(changed(GOOD[feature], (*path, "flightNumber"), "BA1"), format)
            found = page.check()[0]
            assert (found.code, found.type, found.property) == ("misplaced-property", value["@type"], "flightNumber")
            assert position(found) == page.keys[(*path, "flightNumber")]
            assert "of Flight" in found.message


@pytest.mark.parametrize(
    ("feature", "path", "value", "said"),
    [
        ("Article", "datePublished", "9 March 2024", "ISO 8601 date"),
        ("Article", "dateModified", "2023-02-29", "calendar"),
        ("Article", "image", "no picture yet", "not a URL"),
        ("Article", "author.url", "www.example.com/ada", "lacks https://"),
        ("Article", "author", thing("Place", name="Ada", url=URL), "Organization or Person, not Place"),
        ("Article", "headline", ADA, "takes Text, not Person"),
        ("Breadcrumb", "itemListElement.1.name", {"description": "Tea"}, "a node with properties"),
        ("Merchant listing", "offers.price", "call", "not a price"),
        ("Merchant listing", "offers.price", "1,299.00", "not a price"),
        ("Merchant listing", "offers.priceCurrency", "€", "ISO 4217"),
        ("Merchant listing", "offers.priceCurrency", "EUO", "ISO 4217"),
        ("Merchant listing", "offers.availability", "https://schema.org/InStok", '"InStock"'),
        ("Merchant listing", "offers.availability", "in stock", '"InStock"'),
        ("Merchant listing", "offers.availability", "https://schema.org/Monday", "ItemAvailability"),
        ("Product snippet", "offers", ADA, "Demand or Offer, not Person"),
        ("Product snippet", "aggregateRating.ratingCount", "1.5", "whole number"),
        ("Recipe", "cookTime", "4 minutes", "duration"),
        ("Video", "duration", "2:00", "duration"),
        ("Video", "hasPart.url", "https://", "not a URL"),
        ("Job posting", "directApply", "yes", "true or false"),
        ("Local business", "openingHoursSpecification.opens", "9am", "time"),
        ("Local business", "openingHoursSpecification.dayOfWeek", "Mondy", '"Monday"'),
    ],
)
@pytest.mark.parametrize("rich_results", [False, True])
def test_a_value_out_of_range(feature, path, value, said, rich_results, format):
    path = path_of(path)
    page = Page(changed(GOOD[feature], path, value), format)
    [found] = page.check(rich_results=rich_results)
    assert (found.code, found.severity, found.property) == ("wrong-value", "error", path[-1])
    assert (found.type, position(found)) == (at(GOOD[feature], path[:-1])["@type"], page.values[path])
    assert said in found.message


@pytest.mark.parametrize(
    ("feature", "path", "value", "said"),
    [
        ("Review snippet", "reviewRating.ratingValue", "4,5", "dot for decimals"),
        ("Review snippet", "reviewRating.ratingValue", 9, "from 1 to 5"),
        ("Review snippet", "reviewRating.ratingValue", "120%", "from 0 to 100"),
        ("Review snippet", "author", "Ada " * 26, "under 100"),
        ("Review snippet", "itemReviewed", ADA, "not shown for Person"),
        ("Review snippet", "itemReviewed", thing("WebSite", name="Tea"), "not shown for WebSite"),
        ("Merchant listing", "offers.price", "0.00", "above zero"),
        ("Merchant listing", "offers.availability", "https://schema.org/MadeToOrder", "only BackOrder"),
        ("Merchant listing", "offers.itemCondition", "DamagedCondition", "only NewCondition"),
        ("Merchant listing", "offers.priceValidUntil", DAY, "is past"),
        ("Merchant listing", "sku", "K 170", "whitespace"),
        ("Merchant listing", "gtin13", "https://id.example/01/4006381333931", "13 digits"),
        ("Merchant listing", "gtin13", "400638", "13 digits"),
        ("Local business", "priceRange", "£" * 100, "under 100"),
        ("Dataset", "description", "Rain", "50 to 5,000"),
    ],
)
def test_a_value_that_a_rich_result_refuses(feature, path, value, said, format):
    path = path_of(path)
    page = Page(changed(GOOD[feature], path, value), format)
    [found] = page.check()
    assert (found.code, found.property, position(found)) == ("wrong-value", path[-1], page.values[path])
    assert said in found.message
    assert page.check(rich_results=False) == []


def test_a_second_sku(format):
    page = Page(changed(GOOD["Merchant listing"], ("sku",), ["A", "B"]), format)
    assert position(only("wrong-value", page.check())) == page.values["sku", 1]


def test_superseded_names(format):
    node = thing("Season", actors=ADA, subjectOf=thing("MedicalWebPage", specialty="https://schema.org/Dermatologic"))
    page = Page(thing("Movie", actors=ADA, hasPart=changed(node, ("actors",)), about=CLINIC), format)
    assert [(found.code, found.message, position(found)) for found in page.check()] == [
        ("superseded", "actors is superseded by actor", page.keys["actors",]),
        ("superseded", "Season is superseded by CreativeWorkSeason", page.values["hasPart", "@type"]),
        ("superseded", "Dermatologic is superseded by Dermatology", page.values["about", "medicalSpecialty"]),
    ]


CLINIC = thing("MedicalClinic", medicalSpecialty="https://schema.org/Dermatologic")

REQUIRED = {
    "Breadcrumb": "itemListElement itemListElement.0.position itemListElement.0.item itemListElement.1.name",
    "Product snippet": "name offers.lowPrice offers.priceCurrency",
    "Merchant listing": """name image offers.price offers.priceCurrency offers.shippingDetails.shippingRate
        offers.shippingDetails.shippingRate.currency offers.shippingDetails.shippingDestination.addressCountry
        offers.shippingDetails.deliveryTime.transitTime.unitCode offers.hasMerchantReturnPolicy.applicableCountry""",
    "Review snippet": "author reviewRating reviewRating.ratingValue itemReviewed itemReviewed.name",
    "Recipe": "name image recipeYield recipeInstructions.name recipeInstructions.itemListElement.text",
    "Event": "name startDate location location.address",
    "Job posting": "title description datePosted hiringOrganization jobLocation jobLocation.address.addressCountry",
    "Local business": "name address",
    "Video": "name thumbnailUrl uploadDate hasPart.startOffset",
    "Software app": "name offers offers.price aggregateRating",
    "Dataset": "name description distribution.contentUrl",
    "Q&A": "mainEntity mainEntity.name mainEntity.answerCount mainEntity.acceptedAnswer mainEntity.acceptedAnswer.text",
}
RECOMMENDED = {
    "Article": "author author.name author.url dateModified datePublished headline image",
    "Product snippet": "review aggregateRating offers offers.highPrice",
    "Merchant listing": "brand brand.name sku description offers.availability offers.shippingDetails",
    "Review snippet": "datePublished reviewRating.bestRating",
    "Recipe": "author cookTime prepTime nutrition.calories recipeIngredient video",
    "Event": "endDate location.name offers.price organizer.url performer",
    "Job posting": "baseSalary validThrough",
    "Local business": "geo geo.latitude telephone hasMenu openingHoursSpecification.opens",
    "Organization": "logo name url",
    "Video": "contentUrl duration hasPart.endOffset",
    "Software app": "operatingSystem",
    "Dataset": "license distribution.encodingFormat",
    "Q&A": "mainEntity.author mainEntity.acceptedAnswer.url",
}


@pytest.mark.parametrize(
    ("code", "feature", "path"),
    [
        (code, feature, path)
        for code, table in (("missing-required", REQUIRED), ("missing-recommended", RECOMMENDED))
        for feature, listed in table.items()
        for path in listed.split()
    ],
)
def test_a_missing_property(code, feature, path, format):
    path = path_of(path)
    page = Page(changed(GOOD[feature], path), format)
    [found] = page.check()
    assert (found.code, found.type, found.property) == (code, at(GOOD[feature], path[:-1])["@type"], path[-1])
    assert position(found) == page.values[path[:-1]]
    assert feature in found.message
    assert (found.severity == "note") == (code == "missing-recommended")
    assert page.check(rich_results=False) == []


def test_a_blank_value_is_missing(format):
    assert only("missing-required", Page(changed(GOOD["Event"], ("name",), " "), format).check()).property == "name"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_positions_hold_however_the_file_was_saved(line_end, encoding, format):
    page = Page(changed(GOOD["Event"], ("offers", "price"), "neuf €"), format)
    [found] = audit.check(page.html.replace("\n", line_end).encode(encoding))
    assert position(found) == page.values["offers", "price"]
    assert re.match(r'(<meta \w+="price" content=)?"neuf €"', found.excerpt[found.excerpt_column - 1 :])
