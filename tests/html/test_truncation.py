"""A truncated page loses only its unfinished end."""

import pytest

from turbohtml_lexbor._html.truncation import without_unfinished_tail


@pytest.mark.parametrize(
    "earlier",
    [
        "<title-bar>a</title-bar>",
        "<svg><title/></svg>",
        '<script src="a" />',
        "<script>a</script b>",
        "<!-->",
        "<!-- a --!>",
        "<h2>a</h3>",
        "<p itemprop=a>b",
        "<ul><li itemprop=a><p>b<li>",
        "<dl><dd itemprop=a>b<dt>",
        "<table><tr><td itemprop=a>b<tr><td>",
    ],
)
def test_earlier_markup_that_is_finished_stays(earlier):
    finished = f"<div>{earlier}<p>Sofa</p>"
    assert without_unfinished_tail(finished + "<span itemprop=price>12") == finished


def test_a_value_without_an_end_tag_is_finished_by_the_next():
    assert without_unfinished_tail("<li itemprop=a>1 egg<li itemprop=a>20") == "<li itemprop=a>1 egg"
