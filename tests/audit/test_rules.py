"""What the checker must not say, references, syntax, the rarer features, and its bounds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from tests.audit.support import ADA, BASE, DAY, FORMATS, GOOD, REVIEW, STARS, URL, Page, changed, grave, script, thing
from tests.support import corpus
from turbohtml_lexbor import audit
from turbohtml_lexbor._vocabulary.schemaorg import DOMAINS, MEMBERS, PARENTS
from turbohtml_lexbor.audit import _features, _literals
from turbohtml_lexbor.audit._spelling import Speller

OFFER = thing("Offer", price=5, priceCurrency="EUR")
SEARCH = thing("SearchAction", target=f"{URL}?q={{words}}", **{"query-input": "required name=words"})


def check(*nodes, **options):
    return audit.check(script(*nodes), **{"base_url": BASE, **options})


QUIET = {
    "text for a thing": thing("Book", author="Ada", publisher=URL, about="Tea"),
    "a Role": thing("SportsTeam", athlete=thing("OrganizationRole", athlete=ADA, startDate="1979", roleName="Keeper")),
    "an action's input": thing("WebSite", url=URL, potentialAction=SEARCH),
    "several types": thing(["Book", "Product"], name="Tea", isbn="1", sku="2", aggregateRating=STARS),
    "a second type the Microdata way": thing("Book", additionalType="https://schema.org/Product", sku="2"),
    "another vocabulary's type": thing("https://other.example/Gadget"),
    "another vocabulary's property": thing("Book", **{"https://other.example/shelf": "B"}),
    "a type from each": thing(["Book", "https://other.example/Gadget"], sku="2"),
    "another vocabulary's member": thing("Offer", availability="http://purl.org/goodrelations/v1#InStock"),
    "a type for a member": thing("Offer", acceptedPaymentMethod="https://schema.org/CreditCard"),
    "a logo": thing("WebPage", publisher=thing("Organization", logo=thing("ImageObject", url=URL))),
    "a venue": thing("Reservation", provider=thing("Restaurant", name="Chez Ada")),
    "a related product": thing("WebPage", mentions=thing("Product", name="Mug")),
    "a reference": thing("WebPage", mainEntity={"@type": "Product", "@id": URL}),
    "a pointer to a variant": thing(
        "ProductGroup", name="Mugs", productGroupID="1", hasVariant=thing("Product", url=URL)
    ),
    "an untyped node": thing("Book", author={"name": "Ada"}),
    "an online event": changed(GOOD["Event"], ("location",), thing("VirtualLocation", url=URL)),
    "a venue as text": changed(GOOD["Event"], ("location",), "The hall"),
    "a remote job": {**changed(GOOD["Job posting"], ("jobLocation",)), "applicantLocationRequirements": "GB"},
    "a blog post, which is no forum's": thing("BlogPosting", headline="Tea"),
    "an unanswered question": thing("QAPage", mainEntity=thing("Question", name="Milk?", answerCount=0)),
    "a list of links": thing("ItemList", itemListElement=[thing("SiteNavigationElement", name="Home")]),
    "a film alone": thing("Movie", name="Tea"),
    "a withdrawn feature": thing("FAQPage", mainEntity=thing("Question", name="Milk?")),
    "blank text": thing("Book", description="", author=""),
    "a price in a specification": changed(
        GOOD["Merchant listing"],
        ("offers",),
        thing("Offer", priceSpecification=thing("UnitPriceSpecification", price=5, priceCurrency="EUR")),
    ),
    "a variant with its group's name": thing(
        "ProductGroup", name="Mugs", image=URL, productGroupID="1", hasVariant=thing("Product", offers=OFFER)
    ),
    "a reviewed product": {**REVIEW, "itemReviewed": thing("Product", name="Mug")},
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("case", QUIET)
def test_no_false_alarm(case, format):
    assert grave(Page(QUIET[case], format).check()) == []


@pytest.mark.parametrize("case", ["a logo", "a venue", "a related product", "a reference", "a film alone"])
def test_not_even_a_note_where_the_feature_does_not_apply(case):
    assert check(QUIET[case]) == []


def test_a_node_described_across_blocks_and_formats():
    good = GOOD["Event"]
    halves = [{"@id": "#e", **dict(list(good.items())[start::2])} for start in (0, 1)]
    assert check(*halves) == []
    page = Page(halves[0], "microdata").html + script({**halves[1], "@id": f"{BASE}#e"})
    assert audit.check(page, base_url=BASE) == []
    assert ("missing-required", "name") in grave(check(halves[0]))


def test_a_graph_of_parts_that_serve_each_other():
    graph = [
        {**GOOD["Article"], "publisher": {"@id": "#shop"}, "image": {"@id": "#logo"}},
        thing("Store", **{"@id": "#shop"}, name="Kettles", logo={"@id": "#logo"}),
        thing("ImageObject", **{"@id": "#logo"}, url=URL),
    ]
    assert check({"@graph": graph}) == []
    graph[0]["author"] = {"@id": "#logo"}
    assert grave(check({"@graph": graph})) == [("wrong-value", "author")]


def test_a_link_is_not_what_the_page_describes_under_that_url():
    page = script(thing("WebSite", **{"@id": URL}))
    page += f"<p itemscope itemtype=//schema.org/Book><a itemprop=author href={URL}>"
    assert audit.check(page, base_url=BASE) == []


def test_a_reversed_property_belongs_to_the_other_node():
    assert check({**ADA, "@reverse": {"author": thing("Book", name="Tea")}}) == []
    assert grave(check({**ADA, "@reverse": {"author": thing("Place", name="Tea")}})) == [
        ("misplaced-property", "author")
    ]


def test_rdfa_that_is_not_meant_for_schema_org():
    page = """<html vocab="https://schema.org/"><meta property="og:title" content="Tea"><link rel="stylesheet" href="a">
    <p typeof="Person"><a rel="nofollow author" href="/a">Ada</a><span property="dc:title">Dr</span>"""
    assert audit.check(page, base_url=BASE) == []


def test_a_context_that_is_not_at_hand_may_define_any_name():
    context = ["https://other.example/context", "https://schema.org"]
    badge = {"@context": context, **thing(["Book", "VerifiableCredential"], proof="a")}
    found = check(thing("Book", proof="a"), badge, {"@context": context[0], **thing("Gadget", nmae="Tea")})
    assert [(each.line, each.severity, each.property) for each in found] == [(1, "error", "proof")]


def test_an_empty_href_is_the_page_itself_but_an_empty_src_is_nothing():
    page = '<p itemscope itemtype="https://schema.org/Book"><a itemprop="url" href=""></a><img itemprop="image" src="">'
    assert grave(audit.check(page)) == grave(audit.check(page, base_url=BASE)) == [("wrong-value", "image")]


@pytest.mark.parametrize("attribute", ["itemscope itemtype", "typeof"])
def test_a_type_without_its_vocabulary(attribute):
    [found] = audit.check(f'<p {attribute}="Book"><p {attribute}="gadget">')
    assert (found.code, found.type) == ("unknown-type", "Book")
    assert '"https://schema.org/Book"' in found.message


def test_an_itemtype_without_itemscope_is_said_once():
    [found] = audit.check('\n <p itemtype="https://schema.org/Book"><b itemprop="name">Tea</b>' * 3)
    assert (found.code, found.severity, found.format, found.line, found.column) == (
        "syntax",
        "error",
        "microdata",
        2,
        2,
    )
    assert "no itemscope" in found.message
    assert grave(audit.check('<p itemtype="https://schema.org/Book"><p itemtype="urn:a"><b itemprop="name">')) == []


@pytest.mark.parametrize(
    "markup",
    [
        script({"@context": "https://HOST", "@type": "Book"}),
        script({"@context": {"@vocab": "https://HOST/"}, "@type": "Book"}),
        '<p itemscope itemtype="https://HOST/Book"></p>',
        '<p vocab="https://HOST/" typeof="Book"></p>',
    ],
)
def test_a_typo_in_the_name_of_schema_org(markup):
    for host in ("shema.org", "www.schmea.org", "Schemas.org", "schema.com"):
        [found] = audit.check(markup.replace("HOST", host) * 2)
        assert (found.code, found.severity) == ("syntax", "error")
        assert 'did you mean "schema.org"?' in found.message
    for host in ("schema.example", "bib.schema.org", "Schema.org/other"):
        assert not any("another site" in found.message for found in audit.check(markup.replace("HOST", host)))


def test_the_rules_are_for_the_value_inside_a_role():
    for author, expected in [(ADA, []), (thing("Person", url=URL), [("missing-required", "name")])]:
        post = thing("DiscussionForumPosting", author=thing("Role", author=author), text="Hi", datePublished=DAY)
        assert grave(check(post)) == expected


def test_a_block_that_was_encoded_twice():
    [found] = audit.check(r"""<script type="application/ld+json">"{\"@type\": \"Book\"}"</script>""")
    assert (found.code, found.severity, found.column) == ("syntax", "error", 36)


@pytest.mark.parametrize(
    ("feature", "path", "value", "expected"),
    [
        ("Merchant listing", ("offers", "price"), True, [("wrong-value", "price")]),
        ("Merchant listing", ("offers", "price"), "0E-8", [("wrong-value", "price")]),
        ("Product snippet", ("aggregateRating",), {**STARS, "ratingValue": "9.5E0", "bestRating": "1E1"}, []),
        ("Product snippet", ("aggregateRating", "bestRating"), "ten", [("wrong-value", "bestRating")]),
        (
            "Product snippet",
            ("aggregateRating",),
            {**STARS, "ratingValue": 9, "bestRating": "10,0"},
            [("wrong-value", "bestRating")],
        ),
        (
            "Merchant listing",
            ("offers",),
            thing("Offer", priceSpecification=thing("PriceSpecification", price=5)),
            [("missing-required", "priceCurrency")],
        ),
    ],
)
def test_faults_that_are_said_at_their_own_position(feature, path, value, expected):
    assert grave(check(changed(GOOD[feature], path, value))) == expected


@pytest.mark.parametrize(
    ("id", "base_url", "dangles"),
    [
        ("#nobody", None, True),
        ("#nobody", BASE, True),
        ("_:nobody", BASE, True),
        (f"{BASE}#nobody", f"{BASE}#top", True),
        (f"{BASE}#nobody", None, False),
        ("https://example.com/#nobody", BASE, False),
        (BASE, BASE, False),
        ("#ada", None, False),
        (f"{BASE}#ada", BASE, False),
    ],
)
def test_a_local_id_that_leads_nowhere(id, base_url, dangles):
    page = Page(thing("Book", author={"@id": id}), "json_ld")
    found = audit.check(page.html + script({**ADA, "@id": "#ada"}), base_url=base_url)
    expected = [("dangling-reference", "Book", "author", page.values["author", "@id"])] * dangles
    assert [(each.code, each.type, each.property, (each.line, each.column)) for each in found] == expected


@pytest.mark.parametrize(
    "page",
    [
        '<p>\n <b itemscope itemtype="https://schema.org/Book" itemref="here gone"></b><i id="here">',
        '<p itemscope itemtype="https://schema.org/Book">\n <link itemprop="author" href="#gone">',
        '<p vocab="https://schema.org/" typeof="Book">\n <link property="author" resource="#gone">',
    ],
)
def test_a_reference_in_attributes_that_leads_nowhere(page):
    [found] = audit.check(page, base_url=BASE)
    assert (found.code, found.type, found.line, found.column) == ("dangling-reference", "Book", 2, 2)
    assert "gone" in found.message
    assert audit.check(f'{page}<i id="gone">', base_url=BASE) == []


def test_a_fault_that_items_share_by_itemref_is_said_once():
    item = '<p itemscope itemtype="https://schema.org/Book" itemref="a"></p>'
    assert grave(audit.check(f'{item * 3}<b id="a" itemprop="nmae">')) == [("unknown-property", "nmae")]


def test_a_repaired_block_is_still_checked_in_place():
    page = '<script type="application/ld+json">\n{"@context": "https://schema.org", //\n"@type": "Bok",}</script>'
    syntax, unknown = audit.check(page)
    assert (syntax.code, syntax.severity, syntax.format, syntax.line) == ("syntax", "error", "json_ld", 2)
    assert (unknown.code, unknown.line, unknown.column) == ("unknown-type", 3, 10)


@pytest.mark.parametrize(
    ("format", "markup"),
    [
        ("json_ld", '<script type="application/ld+json">\n {"@type": "Book"}</script>'),
        ("microdata", '<p>\n <b itemprop="about" itemscope itemtype="https://schema.org/Book">'),
        ("rdfa", '<p>\n <b vocab="https://schema.org" typeof="Book">'),
    ],
)
def test_markup_that_was_read_as_it_was_meant(format, markup):
    [found] = audit.check(markup)
    assert (found.code, found.severity, found.format, found.line, found.column) == ("syntax", "warning", format, 2, 2)


def test_a_skipped_block_costs_only_itself():
    page = '<script type="application/ld+json">\n{"@type": <?php ?>}</script>\n' + script(thing("Bok"))
    assert [(found.code, found.severity, found.line) for found in audit.check(page)] == [
        ("syntax", "error", 2),
        ("unknown-type", "error", 3),
    ]


def test_what_is_recommended_is_said_once_for_a_type():
    steps = [thing("HowToStep", text="Pour", url=URL, image=URL) for _ in range(5)]
    [found] = check(changed(GOOD["Recipe"], ("recipeInstructions",), steps))
    assert found.message == "Recipe recommends name on this HowToStep and 4 more"


def test_what_two_features_require_is_said_once():
    [found] = check(changed(GOOD["Merchant listing"], ("offers", "price")))
    assert found.message.startswith("Product snippet and Merchant listing require price or ")
    assert found.severity == "error"


def listed(*items):
    elements = [thing("ListItem", position=index, item=item) for index, item in enumerate(items, 1)]
    return thing("ItemList", itemListElement=elements)


FILM = thing("Movie", name="Tea", url=URL, image=URL)
COURSE = thing("Course", name="Tea", url=URL, description="Brewing")
CRUMBS = GOOD["Breadcrumb"]["itemListElement"]


@pytest.mark.parametrize(
    ("feature", "node", "names"),
    [
        ("Product snippet", thing("WebPage", mainEntity=thing("Car", name="Mini")), "review"),
        ("Product variants", thing("ProductGroup", name="Mugs"), "productGroupID"),
        ("Review snippet", thing("Book", aggregateRating=thing("AggregateRating", ratingValue=4)), "name ratingCount"),
        ("Review snippet", STARS, "itemReviewed"),
        ("Review snippet", thing("Article", aggregateRating=STARS), "aggregateRating"),
        ("Employer rating", {**STARS, "@type": "EmployerAggregateRating"}, "itemReviewed"),
        (
            "Breadcrumb",
            thing("WebPage", breadcrumb=thing("BreadcrumbList", itemListElement=CRUMBS[0])),
            "itemListElement",
        ),
        ("Breadcrumb", thing("BreadcrumbList", itemListElement=[CRUMBS[1], changed(CRUMBS[0], ("item",))]), "item"),
        ("Video", thing("Article", video=thing("VideoObject", name="Tea")), "thumbnailUrl uploadDate"),
        ("Image metadata", thing("Book", image=thing("ImageObject", license=URL)), "contentUrl"),
        ("Discussion forum", thing("DiscussionForumPosting", author=ADA, text="Hi"), "datePublished"),
        (
            "Discussion forum",
            thing("SocialMediaPosting", author=ADA, text="Hi", datePublished=DAY, comment=thing("Comment", text="Ho")),
            "author datePublished",
        ),
        ("Profile page", thing("ProfilePage", mainEntity=thing("Person", image=URL)), "name"),
        ("Carousel", listed(FILM), "itemListElement"),
        ("Carousel", listed(FILM, changed(GOOD["Local business"], ("@type",), "Restaurant")), "item"),
        ("Movie carousel", listed(FILM, changed(FILM, ("image",))), "image"),
        ("Course list", listed(COURSE, changed(COURSE, ("description",))), "itemListElement description"),
        ("Education Q&A", thing("Quiz", hasPart=thing("Question", text="?", acceptedAnswer="!")), "eduQuestionType"),
        ("Math solver", thing("MathSolver", url=URL, usageInfo=URL), "potentialAction"),
        ("Fact check", thing("ClaimReview", claimReviewed="Tea is hot", url=URL), "reviewRating"),
        (
            "Vacation rental",
            thing("VacationRental", name="Hut", identifier="1", latitude=1, longitude=2, image=URL),
            "containsPlace image",
        ),
        (
            "Return policy",
            thing("OnlineStore", hasMerchantReturnPolicy=thing("MerchantReturnPolicy", applicableCountry="GB")),
            "returnPolicyCategory",
        ),
        ("Shipping policy", thing("OnlineStore", hasShippingService=thing("ShippingService")), "shippingConditions"),
        ("Loyalty programme", thing("MemberProgram", name="Club", description="Join"), "hasTiers"),
        (
            "Paywalled content",
            thing("NewsArticle", hasPart=thing("WebPageElement", isAccessibleForFree=False, cssSelector=".a")),
            "isAccessibleForFree",
        ),
        (
            "Speakable",
            thing("Article", speakable=thing("SpeakableSpecification", cssSelector="p", xPath="/p")),
            "cssSelector",
        ),
        (
            "Product snippet",
            thing("Product", name="Mug", review={**REVIEW, "positiveNotes": thing("ItemList", itemListElement="Big")}),
            "positiveNotes",
        ),
    ],
)
def test_other_features(feature, node, names):
    findings = [found for found in check(node) if found.severity != "note"]
    assert [found.property for found in findings] == names.split()
    assert all(feature in found.message for found in findings)


def test_a_site_name_is_asked_of_the_home_page_alone():
    site = thing("WebSite", name="Kettles")
    assert grave(check(site, base_url="https://example.com/")) == [("missing-required", "url")]
    assert check(site) == []


def test_the_table_names_only_what_the_vocabulary_has():
    waiting, seen = [feature.rules for feature in _features.FEATURES], set()
    choices = [each for feature in _features.FEATURES for each in (feature.when, feature.unless, feature.under) if each]
    steps, names = set(), {name for feature in _features.FEATURES for name in feature.types + feature.but}
    while waiting:
        if (rules := waiting.pop()) not in seen:
            seen.add(rules)
            choices += [each for need in rules.requirements for each in (need.alternatives, need.condition) if each]
            steps |= {*rules.values, *rules.nested}
            for types, inner in (pair for pairs in rules.nested.values() for pair in pairs):
                names.update(types)
                waiting.append(inner)
    for choice in choices:
        steps.update(choice.names, *(path.steps for path in choice.paths))
        names.update(path.value for path in choice.paths)
    assert len(steps) > 150
    unknown = {step.lstrip("^").removesuffix("-input") for step in steps} - DOMAINS.keys()
    assert unknown == {"@free", "@inner-page", "@last", "xPath"}
    assert names - PARENTS.keys() - MEMBERS.keys() == {"", "0", "Untyped"}


@pytest.mark.parametrize(
    ("form", "right", "wrong"),
    [
        (
            "date",
            "2024|2024-03|20240309|2024-02-29|2024-03-09T18:30|2024-03-09 18:30:00.5+0100|2024-03-09T18Z|-0044-03-15",
            "09/03/2024|2024-3-9|2024-13-01|1900-02-29|2024-04-31|2024-03-09T25:00|2024-03-09T10:00 PM|1709980200|٢٠٢٤",
        ),
        ("time", "09:30|23:59:59Z|24:00|09:30:00-05:00", "9:30|25:00|0930|noon"),
        ("duration", "PT1H30M|P1Y|P0DT0.5S", "PT|P|90|PT-5M|1H|pt5m"),
        ("number", "1|-1.5|.5|1e3", "1,5|1 000|one|NaN"),
        ("currency", "USD|BTC", "usd|$|EURO|ABC"),
        (
            "url",
            "https://a.example|//a.example/b|/a b.jpg|a.jpg|#top|mailto:a@b.example|urn:isbn:1|https://a.example/?q={q}",
            "two words|https://|http:/a.example|https://https://a.example|www.a.example|example.com/a|undefined|@ada",
        ),
        (
            "url",
            "https://a:b@a.example:8080/|http://[::1]/|/go?to=https://a.example|ftp://a.example|https://bücher.example",
            "htp://a.example|https//a.example|https;//a.example|{{x}}https://a.example|https://{host}/|https://a:b/",
        ),
    ],
)
def test_forms_of_text(form, right, wrong):
    read = getattr(_literals, form)
    assert [text for text in right.split("|") if read(text)] == []
    assert [text for text in wrong.split("|") if not read(text)] == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("nmae", "name"),
        ("URL", "url"),
        ("date_published", "datePublished"),
        ("modifiedDate", "dateModified"),
        ("agregateRatting", "aggregateRating"),
        ("zzzzzz", None),
        ("", None),
        ("é" * 90, None),
        ("name" * 10_000, None),
    ],
)
def test_the_nearest_name(written, meant):
    assert Speller(DOMAINS).nearest(written) == meant


def test_of_names_equally_near_the_one_that_fits_the_type_wins():
    speller = Speller(["color", "colon"])
    assert [speller.nearest("colox", frozenset([name])) for name in ("color", "colon")] == ["color", "colon"]


def test_a_far_name_is_offered_only_if_it_fits_the_type():
    found = check(thing("Recipe", servingType="a", instructions="b"), rich_results=False)
    assert [each.message.partition("; ")[2] for each in found] == ["", 'did you mean "recipeInstructions"?']


def test_every_kind_of_page_argument():
    page = script(thing("Bök"))
    expected = audit.check(page)
    assert [found.type for found in expected] == ["Bök"]
    assert audit.check(turbohtml.parse(page)) == audit.check(page.encode()) == expected
    assert audit.check(page.replace("\\u00f6", "ö").encode("koi8-r", "ignore"), encoding="koi8-r")[0].type == "Bk"
    assert [found.code for found in audit.check(b"")] == ["no-markup"]
    for wrong in ({"rich_results": "no"}, {"base_url": 1}, {"limits": 1}):
        with pytest.raises(TypeError, match=next(iter(wrong))):
            audit.check(page, **wrong)


def shared_offer(count):
    prices = [thing("UnitPriceSpecification", name=str(index)) for index in range(count)]
    products = [thing("Product", name="Mug", offers={"@id": "#o"})] * count
    return {"@graph": [*products, thing("Offer", **{"@id": "#o"}, priceSpecification=prices)]}


GROWING = {
    "unknown names": lambda count: thing("Book", **{f"nmae{index}": 1 for index in range(count)}),
    "repeated positions": lambda count: thing(
        "ItemList", itemListElement=[thing("ListItem", position=1, name="a")] * count
    ),
    "many types": lambda count: thing([f"T{index}" for index in range(count)], name=["a"] * count),
    "combinations of types": lambda count: thing("Book", about=[thing(["Event", name]) for name in [*PARENTS][:count]]),
    "a shared offer": shared_offer,
    "roles": lambda count: thing("Review", author=[thing("Role", author=ADA)] * count),
    "crumbs": lambda count: thing("BreadcrumbList", itemListElement=[thing("ListItem", name="a")] * count),
    "variants": lambda count: thing("ProductGroup", hasVariant=[thing("Product", offers=OFFER)] * count),
    "a cycle of comments": lambda count: thing(
        "DiscussionForumPosting",
        comment=[thing("Comment", **{"@id": f"#{n}"}, comment={"@id": f"#{(n + 1) % count}"}) for n in range(count)],
    ),
}


def test_an_unknown_name_is_charged_once_however_many_values_it_has():
    known, unknown = (least_budget(script(thing("GeoShape", **{name: [1] * 500}))) for name in ("line", "coordinates"))
    assert unknown < 1.25 * known


def least_budget(page):
    """To within a tenth."""
    budget = 10_000
    while True:
        try:
            audit.check(page, limits=turbohtml.Limits(max_extraction=budget))
        except turbohtml.LimitError as error:
            assert error.limit == "max_extraction"
            budget += budget // 10
        else:
            return budget


@pytest.mark.parametrize("shape", GROWING)
def test_work_is_charged_and_grows_with_the_page(shape):
    small, large = (least_budget(script(GROWING[shape](count))) for count in (100, 400))
    assert 2.5 < large / small < 5


KEYS = st.sampled_from(
    """name offers price review reviewRating ratingValue bestRating itemReviewed author itemListElement item position
    sku gtin hasVariant isVariantOf availability location mainEntity comment positiveNotes additionalType nmae ^review
    @reverse @graph @list""".split()
)
LEAVES = st.sampled_from(["", "a", "#a", "0", "5", "1/0", "InStock", URL, DAY, 0, -1.5, 1e300, True, None])
TYPES = st.sampled_from([each.types[0] for each in _features.FEATURES] + ["ListItem", "Offer", "Bok"])
NODES = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.builds(
            lambda own, rest: {**own, **rest},
            st.fixed_dictionaries({}, optional={"@type": TYPES, "@id": st.sampled_from(["#a", "#b", "_:c", ""])}),
            st.dictionaries(KEYS, inner, max_size=4),
        )
    ),
    max_leaves=25,
)


@given(TYPES, st.dictionaries(KEYS, NODES, max_size=5))
def test_any_markup_gives_findings_with_positions(kind, properties):
    for found in check(thing(kind, **properties)):
        assert found.format == "json_ld"
        assert found.line == 1 and found.column > len('<script type="application/ld+json">')
        assert found.message.isprintable()


def test_real_pages(real_pages):
    """None raises, and each finding is in order and shows its own line."""
    count = 0
    for page in real_pages:
        document = turbohtml.parse(page.html)
        findings = audit.check(document, base_url=page.url)
        positions = [(found.line, found.column) for found in findings]
        assert positions == sorted(positions)
        for found in findings:
            count += 1
            assert (
                found.code in ("syntax", "no-markup")
                or found.excerpt[found.excerpt_column - 1] in "<{\"[-0123456789tf'"
            )
    assert count > 1000


def test_the_vocabulary_s_own_examples_are_mostly_clean(shared):
    pages = [case[syntax] for case in corpus.suite("schemaorg") for syntax in ("jsonld", "microdata", "rdfa")]
    results = [audit.check(page, base_url=BASE, rich_results=False) for page in pages if page]
    assert sum(not findings for findings in results) > 0.75 * len(results)
