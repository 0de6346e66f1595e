"""The recipes and tables in docs/crawl.md and docs/command.md. The Dask recipe runs with the cluster's tests."""

import os
import re
import shlex
import shutil
import sys

import pytest
from turbohtml_lexbor.crawl._tables import SUMMARY_FIELDS, SummaryTable

from bench.corpus import EXAMPLES, ROOT
from tests.crawl_support import COMMAND, KETTLE, code_in, rows_of, run, serving, titled, write
from turbohtml_lexbor import Limits, cli, extract

pytestmark = pytest.mark.unsanitized


def test_the_scrapy_recipe(tmp_path):
    [recipe] = [code for code in code_in("crawl.md", "python") if "scrapy" in code]
    spider = write(tmp_path / "spider.py", recipe.encode())
    settings = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "REMOTE_CONTROL_ENABLED=0", "-s", "HTTPPROXY_ENABLED=0"]
    with serving() as server:
        links = b'<a href="kettle"></a><a href="deep"></a><a href="logo"></a><a href="mailto:a@shop.example"></a>'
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
def test_the_shell_examples(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "docs/pages")
    [examples] = code_in("command.md", "sh")
    done = run(["sh", "-ec", f'turbohtml() {{ {shlex.join(COMMAND)} "$@"; }}\n{examples}'], cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    assert [row["url"] for row in rows_of(done.stdout)] == ["https://shop.example/kettle", None]
    assert "Steel kettle" in (tmp_path / "products.csv").read_text("utf-8")
    assert (tmp_path / "metadata.parquet").read_bytes().endswith(b"PAR1")


def test_every_option_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    manual = (ROOT / "docs/command.md").read_text("utf-8")
    assert set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) == set(re.findall(r"`(--[a-z-]+)", manual))


@pytest.mark.parametrize("kind", SUMMARY_FIELDS)
def test_the_summary_columns_are_as_documented(kind):
    [fields] = re.findall(rf"^\| `{kind}` \| (.*) \|$", (ROOT / "docs/crawl.md").read_text("utf-8"), re.MULTILINE)
    documented = ["url", "error", *re.findall(r"`(\w+)`", fields), "sources"]
    assert list(SummaryTable(kind, None, Limits()).columns) == documented


@pytest.mark.skipif(os.name != "posix", reason="the benchmark measures memory as POSIX does")
def test_the_benchmark_prints_the_table_in_the_manual():
    done = run([sys.executable, "-m", "bench.crawl", EXAMPLES, "--quick"], timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    manual = (ROOT / "docs/crawl.md").read_text("utf-8").partition("## Speed and memory")[2]
    printed, documented = (re.findall(r"^\| (.*?) \|", text, re.MULTILINE) for text in (done.stdout.decode(), manual))
    assert printed == documented
    assert printed
