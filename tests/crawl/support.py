"""Archives and a loopback server for the tests of turbohtml.crawl and of the command."""

import gzip
import io
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.corpus import EXAMPLES, ROOT
from tests.support.warc import warc_record

KETTLE = EXAMPLES / "kettle.html"
COMMAND = [sys.executable, "-m", "turbohtml_lexbor"]
PATIENCE = 60  # seconds after which a test that would hang fails


def titled(title):
    return f'<meta property="og:title" content="{title}"><meta property="og:image" content="i.png">'.encode()


def priced(price):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "EUR"}
    rating = {"@type": "AggregateRating", "ratingValue": 4.5, "reviewCount": 3}
    product = {"@context": "https://schema.org", "@type": "Product", "name": "A", "offers": offer}
    return f'<script type="application/ld+json">{json.dumps(product | {"aggregateRating": rating})}</script>'.encode()


def response(body, url="https://site.example/", *headers, content_type="text/html", warc_headers="", status="200 OK"):
    lines = [f"HTTP/1.1 {status}", *([f"Content-Type: {content_type}"] if content_type else []), *headers, "", ""]
    return warc_record("\r\n".join(lines).encode() + body, url, headers=warc_headers)


def record(block, kind="response", url="https://site.example/", **fields):
    """A record with only these fields, in whose names `_` stands for `-`."""
    fields = {"WARC-Type": kind, "WARC-Target-URI": url, **fields, "Content-Length": len(block)}
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in fields.items()]
    return "\r\n".join(["WARC/1.1", *lines, "", ""]).encode() + block + b"\r\n\r\n"


def responses(count, site="site"):
    return [response(titled(f"{site} {n}"), f"https://{site}.example/{n}") for n in range(count)]


def gzipped(records):
    return b"".join(map(gzip.compress, records))


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for name, content in files.items():
            package.writestr(name, content)
    return file.getvalue()


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def strict_json(text):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def rows_of(output):
    return [strict_json(line) for line in output.splitlines()]


def environment(**extra):
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return {**direct, "no_proxy": "*", "PYTHONPATH": str(ROOT), **extra}


def run(call, **options):
    options = {"env": environment(), "timeout": PATIENCE, "capture_output": True, **options}
    return subprocess.run(list(map(str, call)), check=False, **options)


def start(call, **options):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    if os.name == "posix":  # a test run in the background inherits an ignored Ctrl-C
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(list(map(str, call)), **{"env": environment(), **options})


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def code_in(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        route = self.server.routes.get(self.path)
        with suppress(ConnectionError):
            if route is None:
                self.reply(b"", status=404)
            elif callable(route):
                route(self)
            else:
                self.reply(route)

    do_CONNECT = do_GET

    def reply(self, body, headers=None, status=200):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **(headers or {})}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def date_time_string(self, timestamp=None):
        return "Fri, 02 Jan 2026 03:04:05 GMT"

    def log_message(self, *_):
        pass


class _KeepingHandler(_Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(*_)


@contextmanager
def serving(*, keeps_connections=False, tls=None):
    """A server whose `routes` map a path to a page, or to a function of the request handler."""
    with _Server(("127.0.0.1", 0), _KeepingHandler if keeps_connections else _Handler) as server:
        server.routes, server.requests, server.released = {}, [], threading.Event()
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
