"""Regular expressions that cost nothing until they are used."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from re import Pattern

    def pattern(source: str) -> Pattern[str]: ...

else:

    class pattern:
        """Stands for `re.compile(source)`. Each method is fetched once, and is then called directly."""

        def __init__(self, source):
            self.source = source

        def __getattr__(self, name):
            import re

            found = self.__dict__[name] = getattr(re.compile(self.source), name)
            return found
