"""The recipes and tables in docs/crawl.md and docs/command.md. The Dask recipe runs with the cluster's tests."""

import gzip
import os
import re
import shlex
import shutil
import sys

import duckdb
import pytest

from tests.crawl.support import COMMAND, KETTLE, code_in, rows_of, run, serving, titled, write
from tests.support.corpus import EXAMPLES, ROOT
from turbohtml_lexbor import cli, extract, schema
from turbohtml_lexbor.crawl._jobs.kinds import KINDS

pytestmark = pytest.mark.unsanitized


def test_the_scrapy_recipe(tmp_path):
    [recipe] = [code for code in code_in("crawl.md", "python") if "scrapy" in code]
    spider = write(tmp_path / "spider.py", recipe.encode())
    settings = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "REMOTE_CONTROL_ENABLED=0", "-s", "HTTPPROXY_ENABLED=0"]
    with serving() as server:
        targets = ["kettle", "http://[bad", "http://a:b:c/", "deep", "logo", "mailto:a@shop.example"]
        links = "".join(f'<a href="{target}"></a>' for target in targets).encode()
        server.routes["/start"] = titled("start") + links
        server.routes["/kettle"] = KETTLE.read_bytes()
        server.routes["/deep"] = b"<div>" * 5000
        server.routes["/logo"] = lambda request: request.reply(b"\x89PNG\0", {"Content-Type": "image/png"})
        arguments = ["runspider", spider, "-a", f"site={server.url}/start", "-O", "out.jsonl", *settings]
        done = run([sys.executable, "-m", "scrapy", *arguments], cwd=tmp_path)
    assert done.returncode == 0
    assert b"ERROR" not in done.stderr, done.stderr.decode()
    rows = {row.pop("url").removeprefix(server.url): row for row in rows_of((tmp_path / "out.jsonl").read_bytes())}
    assert rows.keys() == {"/start", "/kettle", "/deep"}
    expected = extract.structured_data(KETTLE.read_bytes(), f"{server.url}/kettle")
    assert rows["/kettle"] == {"error": None, **expected.to_dict()}
    assert "max_depth" in rows["/deep"]["error"]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
def test_the_shell_examples(tmp_path, monkeypatch):
    for folder in ("docs/pages", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    [examples] = code_in("command.md", "sh")
    script = examples.replace("turbohtml-lexbor", shlex.join(COMMAND))
    done = run(["sh", "-ec", script], cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    assert [row["url"] for row in rows_of(done.stdout)] == ["https://shop.example/kettle"]
    assert b'"Steel kettle" <file:' in gzip.decompress((tmp_path / "pages.nq.gz").read_bytes())
    monkeypatch.chdir(tmp_path)
    assert duckdb.sql("select count(startDate) from 'events.csv'").fetchall() > [(0,)]
    [query] = code_in("crawl.md", "sql")
    assert dict(duckdb.sql(query).fetchall())["EUR"] == 59.9


def test_every_option_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    manual = (ROOT / "docs/command.md").read_text("utf-8")
    assert set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) == set(re.findall(r"`(--[a-z-]+)", manual))


def test_every_kind_is_in_the_manual():
    table = (ROOT / "docs/crawl.md").read_text("utf-8").partition("## Kinds")[2].partition("##")[0]
    assert re.findall(r"`(\w+)`", "".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE))) == ["kind", *KINDS, "Event"]


@pytest.mark.skipif(os.name != "posix", reason="the benchmark measures memory as POSIX does")
def test_the_benchmark_runs():
    done = run([sys.executable, "-m", "bench.crawl", EXAMPLES, "--quick"], timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    pages = dict(re.findall(r"\| (.+?) \| (\d+) \|", done.stdout.decode()))
    assert pages["command to JSON Lines, 2 threads"] == "40"
    assert pages["URLs on 16 servers, 100 ms away"] == pages["the same, sorted by server"] == "4"


def test_duckdb_reads_a_duration_as_the_manual_says(command):
    command(EXAMPLES / "soup.html", "--as", "recipe", "-o", "out.parquet")
    [expression] = re.findall(r"`(to_\w+\(total_time\))`", (ROOT / "docs/crawl.md").read_text("utf-8"))
    expected = schema.recipe(EXAMPLES / "soup.html").total_time
    assert duckdb.sql(f"select {expression} from 'out.parquet'").fetchall() == [(expected,)] != [(None,)]
