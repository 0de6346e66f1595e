"""Notice what a program has overridden in an extractor, by a subclass or by assignment, so that none is ignored."""

_DROP_IN = __name__.rpartition("._compat")[0]


def is_overridden(extractor: object, name: str) -> bool:
    """Return whether an extractor, or its class, has an attribute of this name that is not the drop-in's own."""
    found = getattr(extractor, name, None)
    return found is not None and not str(getattr(found, "__module__", "")).startswith(_DROP_IN)


def refuse_overrides(extractor: object, names: tuple[str, ...]) -> None:
    """Raise `NotImplementedError` if one of these steps of extruct's, which compiled code takes here, is overridden."""
    for name in names:
        if hasattr(extractor, name) and is_overridden(extractor, name):
            raise NotImplementedError(
                f"{type(extractor).__name__} overrides {name}, which turbohtml's extruct does not use here. "
                "Change the result after the call instead, or use extruct itself."
            )
