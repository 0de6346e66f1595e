from typing import Any

from turbohtml.extruct._tree import Source

def read_json_ld(source: Source, failures: list[ValueError]) -> list[Any]: ...
