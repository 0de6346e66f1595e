import ast
import copy
import json
import pickle
import subprocess
import sys
from datetime import date, datetime, time, timedelta, timezone
from decimal import Context, Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import corpus
from turbohtml_lexbor import frames, schema, schemaorg
from turbohtml_lexbor._vocabulary.schemaorg import DOMAINS, PARENTS, ancestors, properties_of
from turbohtml_lexbor.schemaorg import Event, Offer, Thing, View, find

WHATS_ON = (corpus.ROOT / "docs" / "examples" / "whats-on.html").read_bytes()
STUB = ast.parse((corpus.ROOT / "turbohtml_lexbor" / "schemaorg" / "_types.pyi").read_text("utf-8"))
# The names of the classes that the stub gives each property, by the class that declares it.
PROMISED = {
    cls.name: {
        getter.name: {name.id for name in ast.walk(getter.returns) if isinstance(name, ast.Name)}
        for getter in cls.body
        if isinstance(getter, ast.FunctionDef) and getter.name != "all"
    }
    for cls in STUB.body
    if isinstance(cls, ast.ClassDef) and not cls.name.startswith("_")
}


def page(type, **properties):
    block = json.dumps({"@context": "https://schema.org", "@type": type, **properties})
    return f'<script type="application/ld+json">{block}</script>'


def view(type, **properties):
    return find(page(type, **properties), getattr(schemaorg, type))[0]


def test_every_type_is_a_class_that_inherits_as_the_vocabulary_does():
    for name in PARENTS:
        cls = getattr(schemaorg, name)
        assert {base.__name__ for base in cls.__mro__[: cls.__mro__.index(View)]} == ancestors(name)
        empty = cls(schema.Entity())
        assert {(getattr(empty, each), *getattr(empty.all, each)) for each in properties_of(name)} <= {(None,)}
        assert pickle.loads(pickle.dumps(cls)) is cls


def test_the_stub_has_the_classes_and_properties_that_exist():
    assert {*PROMISED, "RELEASE", "View", "find"} == {*dir(schemaorg)}
    assert sum(map(len, PROMISED.values())) == sum(map(len, DOMAINS.values()))
    for name, properties in PROMISED.items():
        assert {*properties} <= {*vars(getattr(schemaorg, name))}


def test_the_same_event_in_each_format():
    microdata = """<p itemscope itemtype="http://schema.org/MusicEvent"><b itemprop=name>Gig</b>
        <time itemprop=startDate datetime=2027-05-14>Friday</time><i itemprop=performer>Ada</i>"""
    rdfa = """<p vocab="https://schema.org/" typeof=MusicEvent><b property=name>Gig</b>
        <time property=startDate datetime=2027-05-14>Friday</time><i property=performer>Ada</i>"""
    events = find(page("MusicEvent", name="Gig", startDate="2027-05-14", performer="Ada") + microdata + rdfa, Event)
    assert [event.entity.format for event in events] == ["json_ld", "microdata", "rdfa"]
    for event in events:
        assert type(event) is schemaorg.MusicEvent
        assert (event.name, event.startDate, event.performer.name) == ("Gig", datetime(2027, 5, 14), "Ada")


@pytest.mark.parametrize(
    ("owner", "name", "written", "expected"),
    [
        ("Event", "startDate", ["soon", "2027-05-14T19:30Z"], datetime(2027, 5, 14, 19, 30, tzinfo=timezone.utc)),
        ("Event", "startDate", "14 May 2027", datetime(2027, 5, 14)),
        ("Event", "startDate", "2027-02-30", None),
        ("Event", "doorTime", "19:00", time(19)),
        ("Event", "duration", "PT1H30M", timedelta(minutes=90)),
        ("Event", "duration", {"@type": "QuantitativeValue", "value": 2, "unitCode": "HUR"}, timedelta(hours=2)),
        ("Event", "duration", {"value": 45, "unitText": "minutes"}, timedelta(minutes=45)),
        ("Event", "duration", "P1M", None),
        ("Recipe", "cookTime", "1:30", timedelta(minutes=90)),
        ("MusicRecording", "duration", "3:45", timedelta(seconds=225)),
        ("PodcastEpisode", "duration", "75:30", timedelta(minutes=75.5)),
        ("VideoObject", "duration", "1:02:03", timedelta(seconds=3723)),
        ("Event", "eventAttendanceMode", "online", "OnlineEventAttendanceMode"),
        ("Event", "image", False, None),
        ("Event", "url", False, None),
        ("Article", "author", False, None),
        ("Article", "headline", False, "false"),
        ("MonetaryAmount", "value", -3.5, Decimal("-3.5")),
        ("Order", "discount", "-1.299,50", Decimal("-1299.50")),
        ("Event", "isAccessibleForFree", False, False),
        ("Event", "isAccessibleForFree", "http://schema.org/True", True),
        ("Event", "isAccessibleForFree", "perhaps", None),
        ("Event", "maximumAttendeeCapacity", "1,200", 1200),
        ("Event", "maximumAttendeeCapacity", 0, 0),
        ("Event", "maximumAttendeeCapacity", 2.5, None),
        ("Event", "maximumAttendeeCapacity", "9" * 5000, None),
        ("Event", "name", [{"@type": "Person", "name": "Ada"}, "Gig"], "Gig"),
        ("Event", "name", 1984, "1984"),
        ("Event", "description", {"@type": "TextObject", "text": "Loud"}, "Loud"),
        ("Event", "sameAs", {"@id": "https://a.example/"}, "https://a.example/"),
        ("Person", "birthDate", "1815-12-10", date(1815, 12, 10)),
        ("Person", "birthDate", "0384-01-02", date(384, 1, 2)),
        ("Person", "gender", "https://schema.org/Female", "Female"),
        ("Person", "gender", "non-binary", "non-binary"),
        ("Offer", "price", 19.99, Decimal("19.99")),
        ("Offer", "price", 1.299, Decimal("1.299")),
        ("Offer", "price", "1.299,00 €", Decimal("1299.00")),
        ("Offer", "price", 0, Decimal(0)),
        ("Offer", "price", "call", None),
        ("Offer", "availability", "http://schema.org/InStock", "InStock"),
        ("Offer", "availability", "out of stock", "OutOfStock"),
        ("Offer", "availability", {"@id": "https://schema.org/PreOrder"}, "PreOrder"),
        ("Offer", "availability", "https://schema.org/NewCondition", None),
        ("Offer", "itemCondition", "Used", "UsedCondition"),
        ("Event", "eventStatus", "cancelled", "EventCancelled"),
        ("Offer", "businessFunction", "http://purl.org/goodrelations/v1#Sell", "Sell"),
        ("MonetaryAmount", "value", "3.49", Decimal("3.49")),
        ("JobPosting", "baseSalary", 31000, Decimal(31000)),
        ("Rating", "ratingValue", "4,5 / 5", 4.5),
        ("Rating", "ratingValue", -1, -1.0),
        ("GeoCoordinates", "latitude", "48,137", 48.137),
        ("GeoCoordinates", "longitude", "-0.1276", -0.1276),
        ("GeoCoordinates", "longitude", "1e999", None),
        ("ListItem", "position", "2", 2),
        ("PropertyValue", "value", "007", "007"),
        ("PropertyValue", "value", 7.5, 7.5),
        ("PropertyValue", "value", True, True),
        ("Article", "pageStart", "xiii", "xiii"),
        ("Article", "pageStart", "13", 13),
        ("Article", "version", "1.10", "1.10"),
        ("Dataset", "temporalCoverage", "2013-01-01/2015-12-31", "2013-01-01/2015-12-31"),
        ("PostalAddress", "addressCountry", {"@type": "Country", "name": "GB"}, "GB"),
        ("Product", "category", "Kitchen", "Kitchen"),
        ("Product", "offers", {"@type": "Person", "name": "Ada"}, None),
        ("NutritionInformation", "calories", "240 calories", "240 calories"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values(owner, name, written, expected):
    found = getattr(view(owner, **{name: written}), name)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("owner", "name", "written", "expected"),
    [
        ("Article", "author", "Ada", "Person(name='Ada')"),
        ("Article", "author", "https://a.example/ada", "Person(url='https://a.example/ada')"),
        ("Article", "publisher", "Gazette", "Organization(name='Gazette')"),
        ("Article", "author", {"legalName": "Gazette Ltd"}, "Organization(legalName='Gazette Ltd')"),
        ("Article", "image", "a.jpg", "ImageObject(url='a.jpg')"),
        ("Article", "image", "https://a.example/a b.jpg", "ImageObject(url='https://a.example/a b.jpg')"),
        ("Article", "author", "/r/tea and friends", "Person(name='/r/tea and friends')"),
        ("Hotel", "starRating", 4, "Rating(name='4', ratingValue=4.0)"),
        ("Hotel", "numberOfEmployees", "12", "QuantitativeValue(name='12', value=12.0)"),
        ("Question", "acceptedAnswer", "Yes", "Answer(name='Yes', text='Yes')"),
        ("Product", "brand", "Acme", "Brand(name='Acme')"),
        ("Product", "offers", {"price": "2"}, "Offer(price=Decimal('2'))"),
        ("Product", "offers", {"lowPrice": "2"}, "AggregateOffer(lowPrice=Decimal('2'))"),
        ("Product", "offers", {"@type": ["Offer", "AggregateOffer"], "sku": "a"}, "AggregateOffer(sku='a')"),
        ("Event", "location", "Mill Hall", "Place(name='Mill Hall')"),
        ("Event", "location", "https://a.example/live", "VirtualLocation(url='https://a.example/live')"),
        ("Movie", "actor", {"@type": "PerformanceRole", "actor": "Ada", "characterName": "Q"}, "Person(name='Ada')"),
    ],
)
def test_things(owner, name, written, expected):
    assert repr(getattr(view(owner, **{name: written}), name)) == expected


def test_the_currency_settles_a_separator_in_visible_text():
    html = "<p itemscope itemtype=https://schema.org/Offer><b itemprop=price>1,250</b><i itemprop=priceCurrency>{}</i>"
    assert [find(html.format(code), Offer)[0].price for code in ("EUR", "KWD")] == [Decimal(1250), Decimal("1.25")]


def test_the_currency_is_looked_up_once_for_all_prices(monkeypatch):
    offer, asked = view("Offer", price=["1,5"] * 50), []
    monkeypatch.setattr(schema.Entity, "text", lambda _, name: asked.append(name))
    assert offer.all.price == [Decimal("1.5")] * 50
    assert asked == ["priceCurrency", "currency"]


def test_a_boolean_is_no_relative_url():
    [article] = find(page("Article", image=False), schemaorg.Article, base_url="https://a.example/")
    assert (article.image, article.entity.get("image")) == (None, "false")


def test_all_has_each_readable_value_and_entity_has_the_rest():
    offer = view("Offer", price=["call", "2", "3.50"])
    assert (offer.all.price, offer.all.name) == ([Decimal(2), Decimal("3.5")], [])
    assert offer.entity.get_all("price") == ["call", "2", "3.50"]


def test_a_thing_of_several_types_is_found_as_each():
    html = page(["Product", "Book"], isbn="1", sku="2")
    [product], [book] = find(html, schemaorg.Product), find(html, schemaorg.CreativeWork)
    assert (product.sku, book.isbn, schemaorg.Book(product.entity)) == ("2", "1", book)


def test_another_vocabulary_is_no_thing():
    assert find('<p itemscope itemtype="https://other.example/Event"><b itemprop=name>a</b>', Thing) == []


def test_a_caller_may_subclass():
    class Gig(Event):
        def shout(self):
            return self.name.upper()

    assert [gig.shout() for gig in find(WHATS_ON, Gig)] == ["SPRING CONCERT"]


def test_names_that_python_does_not_allow():
    assert schemaorg.ThreeDModel is getattr(schemaorg, "3DModel")
    how_to = view("HowTo", **{"yield": "2 shelves"})
    assert [how_to.yield_, getattr(how_to, "yield")] == how_to.all.yield_ * 2 == ["2 shelves"] * 2


def test_mistakes_are_errors():
    event = view("Event", strtDate="2027-05-14")
    for owner, name in [(event, "strtDate"), (event.all, "strtDate"), (event, "price"), (schemaorg, "Evnt")]:
        with pytest.raises(AttributeError, match=name):
            getattr(owner, name)
    with pytest.raises(AttributeError, match="name"):
        event.name = "Gig"
    for cls in ("Event", schema.Product, View, event):
        with pytest.raises(TypeError, match=r"such as schemaorg\.Event"):
            find("", cls)
    with pytest.raises(TypeError, match="entity"):
        Event({})


def test_views_pickle_compare_and_convert():
    views = find(WHATS_ON, Thing)
    assert pickle.loads(pickle.dumps(views)) == copy.deepcopy(views) == views != views[::-1]
    assert json.loads(json.dumps(find(WHATS_ON, Event)[0].to_dict())) == {
        "@type": "MusicEvent",
        "name": "Spring concert",
        "startDate": "2027-05-14T19:30:00+01:00",
        "eventStatus": "EventScheduled",
        "location": {
            "@type": "Place",
            "name": "Mill Hall",
            "address": {"@type": "PostalAddress", "name": "2 Weir Lane, Exampleton"},
        },
        "performer": [{"@type": "MusicGroup", "name": "The Weirs"}, {"@type": "Person", "name": "Ada Reed"}],
        "offers": {"@type": "Offer", "price": "12.50", "priceCurrency": "GBP", "availability": "InStock"},
    }


def test_the_notebook_shows_the_values_as_text():
    html = Event(schema.Entity(["Event"], None, {"name": ["<img src=x>"], "startDate": ["2027-05-14"]}))._repr_html_()
    assert "<b>Event</b>" in html
    assert "2027-05-14 00:00:00" in html
    assert "&#60;img src=x&#62;" in html
    assert "<img" not in html


@pytest.mark.unsanitized
def test_completion_in_jupyter():
    from IPython.core.completer import provisionalcompleter
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell(user_ns={"schemaorg": schemaorg, "event": find(WHATS_ON, Event)[0]})
    cases = {"schemaorg.JobP": "JobPosting", "event.startD": "startDate", "event.all.perf": "performer"}
    for typed, expected in cases.items():
        with provisionalcompleter():
            assert expected in [found.text.split(".")[-1] for found in shell.Completer.completions(typed, len(typed))]


@pytest.mark.unsanitized
def test_classes_are_made_on_demand_and_once_for_all_threads():
    program = f"""
from concurrent.futures import ThreadPoolExecutor
from turbohtml_lexbor import schemaorg
assert schemaorg.find({WHATS_ON}, schemaorg.Event)[0].name
assert schemaorg.Thing.__subclasses__() == [schemaorg.Event]
made = list(ThreadPoolExecutor(8).map(lambda _: [getattr(schemaorg, name) for name in dir(schemaorg)], range(8)))
print(made == [made[0]] * 8)
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=corpus.ROOT, text=True) == "True\n"


def test_a_property_knows_the_classes_of_its_values():
    assert (Event.offers.types, Offer.price.types) == ((schemaorg.Demand, Offer), (Decimal,))


def check_against_the_stub(view):
    """Returns the number of values."""
    promised = {}
    for base in type(view).__mro__[::-1]:
        promised |= PROMISED.get(base.__name__, {})
    values = [(name, value) for name in view.entity.properties.keys() & promised for value in getattr(view.all, name)]
    for name, value in values:
        own = type(value).__mro__ if isinstance(value, View) else [type(value)]
        assert promised[name] & {cls.__name__.replace("3D", "ThreeD") for cls in own}, (name, value)
    return len(values)


texts = st.sampled_from("1 -2.5 1e400 007 true 2027-05-14 19:00 PT5M InStock /a $3 ٣ ² . -".split()) | st.text(
    min_size=1
)
things = st.builds(
    schema.Entity,
    st.lists(st.sampled_from(["Role", "Person", "Country", "QuantitativeValue", "Thing", "Odd"]), max_size=2),
    st.none() | texts,
    st.dictionaries(st.sampled_from(["name", "url", "value", "unitCode", "unitText"]), st.lists(texts, max_size=2)),
)


@given(st.lists(texts | things, max_size=2), st.sampled_from(["Event", "Offer", "JobPosting", "PropertyValue", "Car"]))
def test_any_value_is_read_as_the_stub_promises(values, name):
    found = getattr(schemaorg, name)(schema.Entity([name], None, dict.fromkeys(properties_of(name), values)))
    assert check_against_the_stub(found) <= len(values) * len(properties_of(name)) * 2
    assert json.loads(json.dumps(found.to_dict()))["@type"] == name


def test_real_pages_and_the_releases_examples_are_read_as_the_stub_promises(real_pages):
    examples = [case[key] for case in corpus.suite("schemaorg") for key in ("microdata", "rdfa", "jsonld") if case[key]]
    views = [view for html in [*examples, *(page.html for page in real_pages)] for view in find(html, Thing)]
    written = sum(len(values) for view in views for values in view.entity.properties.values())
    assert sum(map(check_against_the_stub, views)) > 0.9 * written > 10_000
    assert frames.to_arrow(views).num_rows == len(views)


def test_the_callers_decimal_context_rounds_no_value():
    with localcontext(Context(prec=2)):
        assert view("Offer", price="-1234,56").price == Decimal("-1234.56")
        assert view("Event", duration={"value": 123, "unitCode": "MIN"}).duration == timedelta(minutes=123)
