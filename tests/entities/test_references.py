"""Entities and views as a graph: shared things, cycles, long chains and diamonds."""

import copy
import dataclasses
import gc
import io
import json
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.corpus import ROOT
from tests.support.markup import ld
from turbohtml_lexbor import RecordList, frames, schema, schemaorg
from turbohtml_lexbor._base.record import plain_value
from turbohtml_lexbor.schema import Entity


def people(count, known, name=str):
    """Return a page on which the person at each index knows those at `known(index)`."""
    return ld(
        [
            {"@type": "Person", "@id": f"#{i}", "name": name(i), "knows": [{"@id": f"#{to}"} for to in known(i)]}
            for i in range(count)
        ]
    )


def ring(count, **options):
    return people(count, lambda index: [(index + 1) % count], **options)


def diamonds(count):
    return people(count, lambda index: [index + 1] * 2 * (index + 1 < count))


def variants(count):
    offer = {"@type": "Offer", "price": "19.99", "shippingDetails": {"@id": "#ship"}}
    return ld(
        {"@type": "ProductGroup", "@id": "#g", "hasVariant": [{"@id": f"#{i}"} for i in range(count)]},
        [{"@type": "Product", "@id": f"#{i}", "isVariantOf": {"@id": "#g"}, "offers": offer} for i in range(count)],
        {"@type": "OfferShippingDetails", "@id": "#ship", "shippingRate": {"@type": "MonetaryAmount", "value": 3.49}},
    )


def views(page):
    return schemaorg.find(page, schemaorg.Thing)


def dicts_in(value):
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting.extend(value.values())
        elif isinstance(value, list):
            waiting.extend(value)


def reasons_in(exported):
    return {each.get("cut") or each.get("@cut") for each in dicts_in(exported)} - {None}


def written_in(exported):
    """Return the ids of the things that are written in full."""
    return {each.get("id") or each.get("@id") for each in dicts_in(exported) if {"cut", "@cut"}.isdisjoint(each)} - {
        None
    }


both = pytest.mark.parametrize("read", [schema.entities, views])


def test_a_reference_is_the_entity_itself():
    first, second = found = schema.entities(ring(2))
    assert first.item("knows") is second and second.item("knows") is first
    assert type(found) is type(views(ring(2))) is RecordList


@pytest.mark.parametrize("count", [2, 70, 100, 150, 400, 1000])
def test_siblings_cost_a_value_nothing(count):
    _, *products = found = schemaorg.find(variants(count), schemaorg.Product)
    assert [float(product.offers.shippingDetails.shippingRate.value) for product in products] == [3.49] * count
    for exported in [products[-1].to_dict(), *plain_value(found)[1:]]:
        assert exported["offers"]["shippingDetails"]["shippingRate"]["value"] == "3.49"
    assert reasons_in(found[0].to_dict()) == reasons_in(products[0].to_dict()) == {"cycle"}


def test_to_dict_marks_where_it_cuts_a_cycle():
    [entity], [view] = schema.entities(ring(1)), views(ring(1))
    fields = {"types": ["Person"], "id": "#0", "format": "json_ld", "line": 1, "column": entity.column}
    reference = {**fields, "properties": {"name": ["0"]}, "cut": "cycle"}
    assert entity.to_dict() == {**fields, "properties": {"name": ["0"], "knows": [reference]}}
    heading = {"@type": "Person", "@id": "#0", "name": "0"}
    assert view.to_dict() == {**heading, "knows": {**heading, "@cut": "cycle"}}


@both
def test_to_dict_writes_what_is_shared_in_each_place(read):
    assert reasons_in(read(diamonds(6))[0].to_dict()) == set()


@both
def test_to_dict_of_diamonds_has_everything_once_and_marks_the_repeats(read):
    exported = read(diamonds(60))[0].to_dict()
    assert (reasons_in(exported), len(written_in(exported))) == ({"size"}, 60)
    assert len(json.dumps(exported)) < 200_000


@both
def test_to_dict_marks_where_a_chain_gets_too_deep(read):
    exported = read(ring(500))[0].to_dict()
    assert (reasons_in(exported), len(written_in(json.loads(json.dumps(exported))))) == ({"depth"}, 64)


def shared_by_all(count, thing):
    return ld({"@id": "#s", **thing}, [{"@type": "Movie", "actor": {"@id": "#s"}, "genre": {"@id": "#s"}}] * count)


# Pages whose rows, each written whole, would grow with the square of the count or faster.
GROWING = {
    "ring": ring,
    "diamonds": diamonds,
    "hub": lambda count: people(count, lambda index: [0] if index else range(count)),
    "long text": lambda count: shared_by_all(count, {"name": "n" * 100 * count}),
    "many values": lambda count: shared_by_all(count, {"@type": "Role", "actor": [*map(str, range(count))]}),
    "long id": lambda count: (
        f'<p id=a itemprop=about itemscope itemid="{"a" * 100 * count}"></p>'
        + '<p itemscope itemtype="https://schema.org/Book" itemref=a></p>' * count
    ),
}


@both
@pytest.mark.parametrize("name", GROWING)
def test_the_rows_of_a_page_grow_no_faster_than_the_page(read, name):
    small, large = (len(json.dumps(plain_value(read(GROWING[name](count))))) for count in (300, 600))
    assert large < 2.2 * small


@both
def test_the_rows_of_an_ordinary_page_are_each_to_dict(read):
    found = read(variants(12))
    assert plain_value(found) == [record.to_dict() for record in found]
    assert frames.to_arrow(found).num_rows == len(found)


def test_a_roles_values_come_once():
    role = {"@type": "Role", "@id": "#r", "actor": ["Ada", "Bo"]}
    [movie] = schemaorg.find(ld({"@type": "Movie", "actor": [role, {"@id": "#r"}]}), schemaorg.Movie)
    assert [actor.name for actor in movie.all.actor] == ["Ada", "Bo"]


@both
def test_equality_looks_to_the_far_end(read):
    found, same = read(ring(2000)), read(ring(2000))
    other = read(ring(2000, name=lambda index: str(index % 1999)))
    assert found == same and found[0] == same[0] and not found != same  # noqa: SIM202
    assert found != other and found[0] != other[0] and found[0] != found[1] and found != same[1:]


def cycle_of(names):
    entities = [Entity(properties={"name": [name]}) for name in names]
    for entity, following in zip(entities, entities[1:] + entities[:1], strict=True):
        entity.properties["knows"] = [following]
    return entities[0]


@given(st.text("ab", min_size=1, max_size=5), st.text("ab", min_size=1, max_size=5))
def test_entities_are_equal_if_no_path_tells_them_apart(first, second):
    assert (cycle_of(first) == cycle_of(second)) == (first * len(second) == second * len(first))


@settings(max_examples=50)
@given(st.lists(st.lists(st.integers(0, 5), max_size=3), min_size=6, max_size=6), st.permutations(range(6)))
def test_a_copy_of_any_graph_has_its_shape(edges, order):
    found = schema.entities(people(6, edges.__getitem__))
    shuffled = sorted(found, key=lambda entity: order.index(int(entity.text("name"))))
    for copied in (copy.deepcopy(shuffled), *(pickle.loads(pickle.dumps(shuffled, each)) for each in (0, 2, 5))):
        indexes = {id(entity): index for entity, index in zip(copied, order, strict=True)}
        shape = [[indexes[id(known)] for known in entity.get_all("knows")] for entity in copied]
        assert shape == [edges[index] for index in order]
        assert copied == shuffled and indexes.keys().isdisjoint(map(id, found))


@both
def test_a_pickle_holds_each_entity_once_in_any_order(read):
    found = read(people(2000, lambda index: [index + 1]))
    sizes = [len(pickle.dumps(each)) for each in (found[-1], found[0], list(found), found[::-1])]
    assert 100 * sizes[0] < sizes[1] and max(sizes) < 3 * sizes[1]


def test_picklers_that_take_turns_each_write_whole_entities():
    found = schema.entities(ring(3))
    files = [io.BytesIO(), io.BytesIO()]
    picklers = [pickle.Pickler(file) for file in files]
    for entity in found:
        for pickler in picklers:
            pickler.dump(entity)
        copied = pickle.loads(pickle.dumps(found))
        assert copied[0].item("knows") is copied[1]
    for file in files:
        unpickler = pickle.Unpickler(io.BytesIO(file.getvalue()))
        assert [unpickler.load() for _ in found] == found


def test_threads_pickle_one_graph_at_once():
    found = schema.entities(ring(300))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: copy.deepcopy(found), range(8))) == [found] * 8


@dataclasses.dataclass(frozen=True, repr=False)
class Scored(Entity):
    score: int = 0


def test_a_callers_own_entities_survive():
    entity = Entity(properties={"odd": [1, (2,), None], "inner": [Scored(["Book"], score=3)]})
    assert pickle.loads(pickle.dumps(entity)) == copy.deepcopy(entity) == copy.copy(entity) == entity
    assert copy.copy(entity).properties is entity.properties
    assert entity.to_dict()["properties"]["inner"][0]["score"] == 3
    assert RecordList([Scored(score=1)]) != [Scored(score=2)]


@both
def test_reprs_are_short(read):
    for page in (ring(2), diamonds(60), GROWING["hub"](1000)):
        found = read(page)
        assert len(repr(found[0])) <= 800
        assert len(found[0]._repr_html_() + found._repr_html_()) < 500_000
    assert "1,000 values" in found[0]._repr_html_()


def test_a_cycle_is_collected():
    reference = weakref.ref(schema.entities(ring(3))[0])
    gc.collect()
    assert reference() is None


ON_A_SMALL_STACK = """
import copy, gc, json, pickle, sys, threading
from concurrent.futures import ThreadPoolExecutor
from turbohtml_lexbor import schemaorg

def run(page):
    found = schemaorg.find(page, schemaorg.Person)
    assert pickle.loads(pickle.dumps(found)) == found and copy.deepcopy(found[0]) == found[0]
    assert json.dumps([found[0].to_dict(), found[0].entity.to_dict(), repr(found[0]), repr(found[0].entity)])
    person, steps = found[0], 0
    while person := person.knows:
        steps += 1
    del found
    gc.collect()
    return steps

# Python 3.13 frees nested containers by recursion, up to 10,000 levels deep.
threading.stack_size(1024 * 1024 if sys.version_info[:2] == (3, 13) else 128 * 1024)
print(ThreadPoolExecutor(1).submit(run, sys.stdin.read()).result())
"""


@pytest.mark.unsanitized
def test_a_long_chain_needs_no_recursion():
    page = people(10_000, lambda index: [index + 1])
    assert (
        subprocess.check_output([sys.executable, "-c", ON_A_SMALL_STACK], input=page, text=True, cwd=ROOT) == "10000\n"
    )
