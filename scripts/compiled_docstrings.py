"""A griffe extension for `make docs`. A compiled module's signatures are in its stub, but its docstrings are not."""

from contextlib import suppress
from typing import Any

import griffe


class CompiledDocstrings(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        is_described = obj.is_class or obj.is_function or "property" in obj.labels
        if is_described and obj.docstring is None and str(obj.filepath).endswith(".pyi"):
            with suppress(ImportError):  # a name that only type checkers see
                if text := griffe.dynamic_import(obj.path).__doc__:
                    obj.docstring = griffe.Docstring(text, parent=obj)
