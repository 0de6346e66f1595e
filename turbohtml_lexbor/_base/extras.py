"""Import the libraries that optional features need."""

from importlib import import_module
from types import ModuleType


def require(module_name: str, extra: str) -> ModuleType:
    """Return the module, or an `ImportError` that names the extra which installs it."""
    try:
        return import_module(module_name)
    except ImportError as error:
        # The project is not on PyPI, so its bare name would not do in the command.
        raise ImportError(
            f"this needs {module_name.partition('.')[0]}, which cannot be imported ({error}). Install "
            f"turbohtml-lexbor[{extra}]: in its checkout, run pip install '.[{extra}]'",
            name=module_name,
        ) from error
