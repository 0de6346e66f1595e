"""An Arrow table as a partition of a Dask DataFrame, whose `to_parquet` writes a file that pandas can open.

Dask takes a column of Python objects for text, so lists, structs and decimals must be Arrow arrays. But pandas notes
`str(dtype)` in each file that it writes, and cannot parse that of such an array when it reads the file back. These
columns therefore get an extension type that differs from `ArrowDtype` in calling itself "object".
"""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, cast

import pandas
import pyarrow
from dask.dataframe.dispatch import make_meta_dispatch
from dask.dataframe.extensions import make_array_nonempty


def as_partition(arrow: pyarrow.Table) -> pandas.DataFrame:
    return arrow.to_pandas(types_mapper=_dtype_of)


def _dtype_of(arrow_type: Any) -> pandas.ArrowDtype:
    is_parsable = not (pyarrow.types.is_nested(arrow_type) or pyarrow.types.is_decimal(arrow_type))
    return pandas.ArrowDtype(arrow_type) if is_parsable else ArrowObjectDtype(arrow_type)


class ArrowObjectDtype(pandas.ArrowDtype):
    """The type of an Arrow array of lists, structs or decimals, which pandas reads back from a file as objects."""

    def __str__(self) -> str:
        return "object"

    @classmethod
    def construct_array_type(cls) -> Any:
        return ArrowObjectArray


class ArrowObjectArray(pandas.arrays.ArrowExtensionArray):
    @property
    def dtype(self) -> pandas.ArrowDtype:
        return _dtype_of(cast(pandas.ArrowDtype, super().dtype).pyarrow_dtype)


def _or_in_floats(operator: str) -> Callable[[Any, Any], Any]:
    """Return an operator that goes on in floats where Arrow has no digits left, as when Dask takes a mean."""

    def method(array: Any, other: Any) -> Any:
        try:
            return getattr(pandas.arrays.ArrowExtensionArray, operator)(array, other)
        except pyarrow.ArrowInvalid:
            return getattr(array.astype("double[pyarrow]"), operator)(other)

    return method


for _name in ("add", "sub", "mul", "truediv", "floordiv", "pow"):
    for _operator in (f"__{_name}__", f"__r{_name}__"):
        setattr(ArrowObjectArray, _operator, _or_in_floats(_operator))

# Dask works out the type of each result on a sample of two values, and has no stand-in for a decimal scalar.
make_array_nonempty.register(  # type: ignore[no-untyped-call]
    ArrowObjectDtype, lambda dtype: make_array_nonempty(pandas.ArrowDtype(dtype.pyarrow_dtype)).astype(dtype)
)
make_meta_dispatch.register(Decimal, lambda number, index=None: number)  # type: ignore[no-untyped-call]
