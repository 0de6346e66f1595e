import pytest

from turbohtml_lexbor.frames import to_arrow, to_pandas, to_polars


@pytest.fixture(params=[to_pandas, to_polars, to_arrow], scope="module")
def convert(request):
    return request.param
