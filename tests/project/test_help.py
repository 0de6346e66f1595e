"""help() and Shift-Tab need a docstring and a signature for each public name."""

import inspect
import pydoc
from importlib import import_module

import pytest

from turbohtml_lexbor import Document, Element

MODULES = [
    "turbohtml_lexbor",
    "turbohtml_lexbor.extract",
    "turbohtml_lexbor.schema",
    "turbohtml_lexbor.audit",
    "turbohtml_lexbor.frames",
    "turbohtml_lexbor.crawl",
    "turbohtml_lexbor.pickles",
]


def public_names():
    """Each public class and function, and the methods and properties that the library gives the classes."""
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isroutine(value) or (inspect.isclass(value) and value.__module__.startswith("turbohtml")):
                yield f"{module.__name__}.{name}", value
            if inspect.isclass(value):
                for member in members(value):
                    yield f"{module.__name__}.{name}.{member}", getattr(value, member)


def members(cls):
    own = {name for base in cls.__mro__ if base.__module__.startswith("turbohtml") for name in vars(base)}
    # A record's fields are described by its class.
    return sorted(name for name in own - set(getattr(cls, "__dataclass_fields__", ())) if not name.startswith("_"))


def has_own_signature(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return inspect.isfunction(value.__init__)  # Exception's takes any arguments
    return callable(value) and value not in (Document, Element)  # only the library can make these


PUBLIC = dict(public_names())
CALLABLE = [name for name, value in PUBLIC.items() if has_own_signature(value)]


def test_the_search_finds_compiled_and_inherited_members():
    assert {
        "turbohtml_lexbor.Document.select",
        "turbohtml_lexbor.RdfaItem.text",
        "turbohtml_lexbor.schema.Product.to_dict",
    } <= {*CALLABLE}
    assert "turbohtml_lexbor.Element.attrs" in PUBLIC


@pytest.mark.parametrize("name", MODULES)
def test_help_renders_the_module(name):
    module = import_module(name)
    assert module.__doc__.splitlines()[0] in pydoc.render_doc(module, renderer=pydoc.plaintext)


@pytest.mark.parametrize("name", PUBLIC)
def test_docstring(name):
    # A full stop tells prose from the bare signature that dataclasses and Cython write when there is none.
    assert (PUBLIC[name].__doc__ or "").rstrip().endswith(".")


@pytest.mark.parametrize("name", CALLABLE)
def test_signature(name):
    value = PUBLIC[name]
    parameters = inspect.signature(value).parameters
    assert not {"args", "kwargs"} & set(parameters)
    if hasattr(value, "__dataclass_fields__"):
        assert tuple(parameters) == tuple(value.__dataclass_fields__)
