"""Archives and a loopback server for the tests of turbohtml.crawl and of the command."""

import gzip
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bench.corpus import EXAMPLES, ROOT
from bench.crawl import warc_record

KETTLE = EXAMPLES / "kettle.html"
COMMAND = [sys.executable, "-m", "turbohtml_lexbor"]
PATIENCE = 60  # seconds after which a test that would hang fails


def titled(title):
    return f'<meta property="og:title" content="{title}"><meta property="og:image" content="i.png">'.encode()


def response(body, url="https://site.example/", *headers, content_type="text/html", warc_headers=""):
    lines = ["HTTP/1.1 200 OK", *([f"Content-Type: {content_type}"] if content_type else []), *headers, "", ""]
    return warc_record("\r\n".join(lines).encode() + body, url, headers=warc_headers)


def responses(count, site="site"):
    return [response(titled(f"{site} {n}"), f"https://{site}.example/{n}") for n in range(count)]


def gzipped(records):
    return b"".join(map(gzip.compress, records))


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

    def reply(self, body, headers=None, status=200):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **(headers or {})}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """A server whose `routes` map a path to a page, or to a function of the request handler."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.routes, server.requests, server.released = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
