"""The records that each release pickled, by tests/stored/make.py, open whole. Never write those files again."""

import copy
import dataclasses
import gzip
import json
import pickle

import pytest

from tests.stored.make import described
from tests.support.corpus import ROOT
from turbohtml_lexbor import frames, pickles, schema

STORED = ROOT / "tests" / "stored"
# For each format version, how many classes it has a record of, counting a few of schemaorg's views.
CLASS_COUNTS = {"v1": 17, "v2": 22}


def read(version, name):
    [path] = (STORED / version).glob(f"{name}*")
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def without_later_fields(now, then):
    """`now`, less the fields that its records have gained since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        names = then if "class" in then else now
        return {name: without_later_fields(now[name], then.get(name)) for name in names}
    if isinstance(now, list) and isinstance(then, list):
        return [without_later_fields(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.fixture(params=CLASS_COUNTS)
def version(request):
    return request.param


@pytest.fixture(params=[0, 5])
def pickled(request, version):
    return read(version, f"records-protocol-{request.param}.pickle")


@pytest.mark.parametrize("loads", [pickle.loads, pickles.loads])
def test_every_field_of_every_record_is_as_it_was(version, pickled, loads):
    then = json.loads(read(version, "records.json"))
    assert len({record["class"] for record in then if isinstance(record, dict)}) >= CLASS_COUNTS[version]
    assert without_later_fields(json.loads(json.dumps(loads(pickled), default=described)), then) == then


def test_the_records_work_as_new_ones_do(pickled):
    records = pickles.loads(pickled)
    for protocol in (0, 2, 5):
        assert pickle.loads(pickle.dumps(records, protocol)) == records
    assert copy.deepcopy(records) == records
    for record in filter(dataclasses.is_dataclass, records):
        assert repr(record).startswith(type(record).__name__)
        assert dataclasses.replace(record) == record
        assert json.loads(json.dumps(record.to_dict())) == record.to_dict()
    products = [record for record in records if isinstance(record, schema.Product)]
    assert frames.to_arrow(products)["name"].to_pylist() == [product.to_dict()["name"] for product in products] != []
    assert all(product.name in product._repr_html_() for product in products)


def test_load_takes_one_object_at_a_time(pickled, tmp_path):
    (tmp_path / "two").write_bytes(pickled + pickle.dumps("the end"))
    with (tmp_path / "two").open("rb") as file:
        assert [pickles.load(file), pickles.load(file)] == [pickles.loads(pickled), "the end"]
