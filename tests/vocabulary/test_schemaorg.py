"""The table of schema.org's facts, and the spellings of its names."""

import json
import runpy
import subprocess
import sys

import pytest

from tests.support.corpus import ROOT
from turbohtml_lexbor._vocabulary import schemaorg


@pytest.fixture
def release(shared):
    return shared / "suites" / f"schemaorg-{schemaorg.RELEASE}"


def test_the_table_is_current(release):
    script = runpy.run_path(str(ROOT / "scripts" / "schemaorg_table.py"))
    assert script["TABLE"].read_text("utf-8") == script["table"](release)


def test_the_context_is_the_releases(release):
    theirs = json.loads((release / "schemaorgcontext.jsonld").read_bytes())["@context"]
    plain, others = schemaorg.context()
    ours = {name: f"schema:{name}" for name in plain} | json.loads(others)
    assert {name: {"@id": iri} if iri == f"schema:{name}" else iri for name, iri in ours.items()} == theirs


def test_facts():
    assert (len(schemaorg.PARENTS), len(schemaorg.DOMAINS)) == (933, 1521)
    assert schemaorg.ancestors("Bakery") == {
        *("Bakery", "FoodEstablishment", "LocalBusiness", "Organization", "Place", "Thing")
    }
    assert {"Article", "LiveBlogPosting"} < schemaorg.family("Article")
    assert {"name", "servesCuisine", "geo"} < schemaorg.properties_of("Bakery")
    assert "price" not in schemaorg.properties_of("Product")
    assert schemaorg.RANGES["author"] == ("Organization", "Person")
    assert schemaorg.MEMBERS["InStock"] == ("ItemAvailability",)
    assert schemaorg.SUCCESSORS["ingredients"] == "recipeIngredient"
    assert {"Text", "URL", "Integer", "Duration"} < schemaorg.DATA_TYPES
    assert json.loads(schemaorg.context()[1])["url"] == {"@id": "schema:url", "@type": "@id"}


def test_every_name_that_the_table_mentions_is_in_it():
    relations = (schemaorg.PARENTS, schemaorg.DOMAINS, schemaorg.RANGES, schemaorg.MEMBERS)
    assert {name for relation in relations for names in relation.values() for name in names} <= set(schemaorg.PARENTS)


def test_an_unknown_type_stands_alone():
    assert schemaorg.family("Prodcut") == schemaorg.ancestors("Prodcut") == {"Prodcut"}
    assert not schemaorg.properties_of("Prodcut")


@pytest.mark.parametrize(
    "namespace",
    [
        *("", " ", "schema:", "SDO:", "http://schema.org/", "HTTPS://Schema.org/", "//www.schema.org/", "schema.org/"),
        *("https://health-lifesci.schema.org/", "http://schema.org#", "http://rdf.data-vocabulary.org/#"),
    ],
)
def test_spellings(namespace):
    assert schemaorg.type_name(namespace + "newsarticle") == "NewsArticle"
    assert schemaorg.property_name(namespace + "StartDate") == "startDate"
    assert schemaorg.local_name(namespace + "Prodcut") == "Prodcut"


@pytest.mark.parametrize(
    "name",
    ["og:title", "https://schema.org/", "schema:", "https://notschema.org/Thing", "https://a.example/schema.org/B"],
)
def test_other_names_stay(name):
    assert schemaorg.type_name(name) == schemaorg.property_name(name) == name


@pytest.mark.unsanitized
def test_importing_the_package_does_not_load_the_table():
    program = "import sys, turbohtml_lexbor; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "turbohtml_lexbor._extraction" in loaded.stdout
    assert "_vocabulary" not in loaded.stdout


def test_the_build_can_read_it_without_the_package():
    assert runpy.run_path(schemaorg.__file__)["family"]("Recipe") == {"Recipe"}
