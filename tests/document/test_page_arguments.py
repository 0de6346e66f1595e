"""Every public function that takes a page takes it in the same ways."""

import inspect
import pkgutil
import re
from importlib import import_module

import httpx
import pytest

import turbohtml_lexbor
from turbohtml_lexbor import LimitError, Limits, parse, schemaorg

BASE = "https://shop.example/"
NAME = "Чайник"
PAGE = f"""<title>{NAME}</title><meta property=og:title content={NAME}><meta property=og:image content=a.png>
<div itemscope itemtype=https://schema.org/Product><a itemprop=url href=a></a><b itemprop=name>{NAME}</b>
<b itemprop={NAME}>1</b><p itemprop=offers itemscope itemtype=https://schema.org/Offer><b itemprop=price>1</b></div>
<div itemscope itemtype=https://schema.org/Recipe><b itemprop=name>{NAME}</b><b itemprop=recipeIngredient>1</b></div>
<div itemscope itemtype=https://schema.org/Article><b itemprop=headline>{NAME}</b></div><meta name=a content=b>"""
FURTHER_ARGUMENTS = {"schemaorg.find": [schemaorg.Product]}


def page_functions():
    """Those whose first argument is a page. The drop-in is left out, as its signatures are extruct's."""
    names = [module.name for module in pkgutil.iter_modules(turbohtml_lexbor.__path__)]
    for name in [name for name in names if not name.startswith("_") and name != "extruct"]:
        module = import_module(f"turbohtml_lexbor.{name}")
        for member in module.__all__:
            if inspect.isroutine(function := getattr(module, member)):
                first = str(next(iter(inspect.signature(function).parameters.values()), ""))
                if re.search(r"^(html|page)\b(?!: '?str'?$)|PageInput", first):  # a page that is a str is its name
                    yield f"{name}.{member}", function


FUNCTIONS = dict(page_functions())
each_function = pytest.mark.parametrize("name", FUNCTIONS)


def call(name, page, **options):
    return FUNCTIONS[name](page, *FURTHER_ARGUMENTS.get(name, []), base_url=BASE, **options)


def test_the_search_finds_them():
    assert {"extract.microdata", "schema.product", "schema.entities", "schemaorg.find", "audit.check"} <= {*FUNCTIONS}


@each_function
def test_text_bytes_and_a_document_give_the_same(name):
    expected = call(name, PAGE)
    assert expected
    assert call(name, PAGE.encode()) == call(name, parse(PAGE)) == expected


@each_function
def test_encoding(name):
    assert call(name, PAGE.encode("koi8-r"), encoding="koi8-r") == call(name, PAGE) != call(name, PAGE.encode("koi8-r"))


@each_function
@pytest.mark.parametrize("limit", ["max_input_bytes", "max_extraction"])
def test_limits(name, limit):
    with pytest.raises(LimitError, match=limit):
        call(name, PAGE, limits=Limits(**{limit: 1}))


@each_function
@pytest.mark.parametrize("options", [{"limits": 5}, {"encoding": 5}], ids=str)
def test_a_wrong_argument_is_named(name, options):
    with pytest.raises(TypeError, match=next(iter(options))):
        call(name, PAGE.encode(), **options)


@each_function
def test_a_path_and_a_response_give_the_same(name, tmp_path):
    (path := tmp_path / "page.html").write_bytes(PAGE.encode())
    response = httpx.Response(200, content=PAGE.encode(), request=httpx.Request("GET", BASE))
    assert call(name, path) == FUNCTIONS[name](response, *FURTHER_ARGUMENTS.get(name, [])) == call(name, PAGE)
