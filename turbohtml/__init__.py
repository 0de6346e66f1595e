"""The short name of `turbohtml_lexbor`: it and each of its submodules give the very same module.

An unrelated project on PyPI has this name too, and nbconvert needs it. Where that one is installed, it keeps the name.
"""

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

_REAL = "turbohtml_lexbor"


class _Submodules:
    """Finds and loads `turbohtml.x` as `turbohtml_lexbor.x`. Python's own finder would run its file a second time."""

    def find_spec(self, name, path=None, target=None):
        if not name.startswith(f"{__name__}.") or (real := _real_spec(name)) is None:
            return None
        spec = ModuleSpec(name, self, origin=real.origin, loader_state=real)
        spec.submodule_search_locations = real.submodule_search_locations
        return spec

    def create_module(self, spec):
        return import_module(spec.loader_state.name)

    def exec_module(self, module):
        module.__spec__ = module.__spec__.loader_state  # the import system has just put the alias's in its place

    def get_code(self, name):
        """What `python -m` runs."""
        real = _real_spec(name)
        return real.loader.get_code(real.name)


def _real_spec(name):
    from importlib.util import find_spec

    return find_spec(_REAL + name.removeprefix(__name__))


def _other_project():
    """The spec of a package of this name that this folder hides, as it does after `pip install --user`."""
    for finder in sys.meta_path:
        for path in [[entry] for entry in sys.path] if finder is PathFinder else [None]:
            spec = finder.find_spec(__name__, path) if hasattr(finder, "find_spec") else None
            # One with no origin is a bare folder, such as an uninstall leaves.
            if spec and spec.origin and not os.path.exists(os.path.join(os.path.dirname(spec.origin), "is-an-alias")):
                return spec
    return None


if _spec := _other_project():
    from importlib.util import module_from_spec

    _module = sys.modules[__name__] = module_from_spec(_spec)
    _spec.loader.exec_module(_module)
else:
    sys.meta_path.insert(0, _Submodules())
    _module = sys.modules[__name__] = import_module(_REAL)


def __getattr__(name):
    """A thread that imports the name while another is still running this file is handed this module."""
    return getattr(_module, name)
