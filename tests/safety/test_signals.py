"""Ctrl-C is heard during a long call. Unheard, a signal's handler would run only once, as the call returns."""

import signal

import pytest

from turbohtml_lexbor import Limits, extract, parse

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that counts CPU time")

NO_LIMITS = Limits(max_parser_work=10**15, max_extraction=10**15)
DEEP = "<div>" * 2000
SHARED_TEXT = "<p id=a itemprop=b>" + "<b></b>" * 50_000 + "</p>" + "<i itemscope itemref=a></i>" * 50_000
# Left alone, each of these would take many seconds.
LONG_CALLS = {
    "parser": lambda: parse(DEEP + "</p></h1></li>" * 1_000_000, limits=NO_LIMITS),
    "collector": lambda: extract.microdata(SHARED_TEXT, limits=NO_LIMITS),
    "selector": lambda: parse("<p>x" * 200_000, limits=NO_LIMITS).select(", ".join(["[a]"] * 3000)),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_handler_runs_during_the_call_and_can_stop_it(name):
    runs = []

    def handler(number, frame):
        runs.append(extract.opengraph("<meta property=og:title content=a>")["title"])  # a parse within the parse
        if len(runs) == 5:
            raise KeyboardInterrupt

    earlier = signal.signal(signal.SIGVTALRM, handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.005, 0.005)
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[name]()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
    assert set(runs) == {"a"}
