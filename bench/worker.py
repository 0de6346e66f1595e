"""Times one library's calls for bench/speed.py, in whichever environment it is started in.

It uses only the standard library, and is run by path with -I, so that `turbohtml` is the one installed there.
It reads the pages as one pickle, then answers each line of standard input, which is an expression in `html` and `url`.
"""

import gc
import json
import pickle
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any


def resident_megabytes(field: str) -> float:
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024


def elapsed_with_threads(call: Callable[[Any, str], object], pages: list[tuple[Any, str]], threads: int) -> float:
    """Return the wall-clock seconds in which each of the threads reads every page."""

    def read_all(_: int) -> None:
        for html, url in pages:
            call(html, url)

    with ThreadPoolExecutor(threads) as pool:
        start = time.perf_counter()
        list(pool.map(read_all, range(threads)))
        return time.perf_counter() - start


def measure(request: dict[str, Any], inputs: dict[str, list[tuple[Any, str]]]) -> dict[str, Any]:
    names = {module.partition(".")[0]: import_module(module.partition(".")[0]) for module in request["imports"]}
    for module in request["imports"]:
        import_module(module)
    exec(request["setup"], names)
    call = eval(f"lambda html, url: {request['call']}", names)
    call(b"<p>" if request["input"] != "str" else "<p>", "https://example.com/")  # whatever it imports on first use
    pages = inputs[request["input"]]
    if request["input"] == "str":  # new objects, in case a library leaves UTF-8 cached on them
        pages = [(html.decode(errors="replace"), url) for html, url in inputs["bytes"]]
    gc.collect()
    if request["threads"]:
        return {"elapsed": elapsed_with_threads(call, pages, request["threads"])}
    is_linux = sys.platform == "linux"
    if is_linux:
        with open("/proc/self/clear_refs", "w") as marks:
            marks.write("5")  # resets the peak
    before = resident_megabytes("VmRSS") if is_linux else 0.0
    seconds = []
    for html, url in pages:
        start = time.process_time()
        for _ in range(request["repeats"]):
            call(html, url)
        seconds.append((time.process_time() - start) / request["repeats"])
    return {"seconds": seconds, "peak": resident_megabytes("VmHWM") - before if is_linux else float("nan")}


def main() -> None:
    inputs = {"str": [], **pickle.load(sys.stdin.buffer)}
    for line in sys.stdin.buffer:
        print(json.dumps(measure(json.loads(line), inputs)), flush=True)


if __name__ == "__main__":
    main()
