"""The command, called in this process."""

import csv
import errno
import gzip
import json
import os
import sys

import pyarrow.parquet as pq
import pytest

from tests.crawl.support import KETTLE, gzipped, responses, rows_of, strict_json, titled, write
from turbohtml_lexbor import __version__, cli, crawl, extract
from turbohtml_lexbor.crawl._outputs import sinks, writers

FORMATS = ["json_ld", "microdata", "opengraph", "microformats", "rdfa", "dublin_core"]
CONTROLS = "\x1b\x07\x7f\x85\x9b\u061c\u200f\u2028\u202e\u2066"
BASE = "https://shop.example/a/"
NO_ERROR = dict.fromkeys(["error", "status", "fetched"]) | {"truncated": False}


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'.encode()


def csv_rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_file_gives_one_line(command):
    status, out, err = command(KETTLE)
    assert (status, err) == (0, "")
    [row] = rows_of(out)
    assert list(row) == ["url", "error", *FORMATS, "status", "fetched", "repeats", "input", "truncated"]
    assert row == {
        "url": str(KETTLE),
        "input": str(KETTLE),
        **NO_ERROR,
        **extract.structured_data(KETTLE.read_bytes()).to_dict(),
    }


@pytest.mark.parametrize(
    ("arguments", "stdin", "urls"),
    [
        ([], titled("a"), [None]),
        (["-", "-o", "-"], gzip.compress(titled("a")), [None]),
        (["--base-url", BASE], titled("a"), [BASE]),
        (["--base-url", BASE], gzipped(responses(2)), ["https://site.example/0", "https://site.example/1"]),
    ],
    ids=["page", "gzip", "base", "archive"],
)
def test_standard_input(command, arguments, stdin, urls):
    status, out, _ = command(*arguments, stdin=stdin)
    assert (status, [row["url"] for row in rows_of(out)]) == (0, urls)


@pytest.mark.parametrize(
    ("inputs", "urls"),
    [(["a.html"], [BASE]), (["a.html", "-q", "--", "-b.html"], ["a.html", "-b.html"]), (["a*"], ["a.html"])],
)
def test_base_url_is_the_url_of_a_single_file_only(command, tmp_path, inputs, urls):
    write(tmp_path / "a.html", titled("a"))
    write(tmp_path / "-b.html", titled("b"))
    rows = rows_of(command("--base-url", BASE, *inputs)[1])
    assert [(row["url"], row["opengraph"]["og:image"]) for row in rows] == [(url, f"{BASE}i.png") for url in urls]


@pytest.mark.parametrize("options", [["--formats", "json_ld,rdfa"], ["--formats=RDFa", "--formats", "JSON-LD"]])
def test_formats(command, options):
    [row] = rows_of(command(*options, KETTLE)[1])
    assert [name for name in FORMATS if row[name]] == ["json_ld", "rdfa"]


def test_failed_pages_have_rows_and_the_first_are_told(command, tmp_path):
    for n in range(12):
        write(tmp_path / f"bad/{n:02}.html", b"<div>" * 30)
    status, out, err = command("bad", "--limit", "max_depth=20", KETTLE, "--threads", "3")
    *failed, good = rows_of(out)
    assert (status, len(failed), good["error"]) == (1, 12, None)
    assert (failed[0]["json_ld"], failed[0]["opengraph"]) == ([], {})
    assert failed[0]["error"].startswith(os.path.join("bad", "00.html: "))
    assert failed[0]["error"].endswith("(max_depth=20)")
    assert err.splitlines()[:10] == [f"turbohtml-lexbor: {row['error']}" for row in failed[:10]]
    assert "2 more" in err.splitlines()[10]
    assert command("bad", "--limit", "max_depth=20", "--quiet")[::2] == (1, "")


def test_metadata_too_deep_to_write_fails_alone(command, tmp_path):
    write(tmp_path / "deep.html", b"<div itemscope>" + b"<div itemprop=a itemscope>" * 5000)
    status, out, _ = command("deep.html", KETTLE, "--limit=max_depth=9000", "--limit=max_item_depth=9000")
    assert (status, [row["error"] is None for row in rows_of(out)]) == (1, [False, True])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.html"], "absent.html: No such file"),
        (["*.warc"], "No HTML or WARC files"),
        (["nowhere://a"], "nowhere"),
        (["--formats", "jsonld"], "json_ld, microdata"),
        (["--formats", ""], "json_ld, microdata"),
        (["--base-url", "shop.example"], "absolute URL"),
        (["--threads", "0"], "threads must be"),
        (["--timeout", "nan"], "timeout must be"),
        (["--limit", "depth=5"], "max_depth"),
        (["--as", "event"], "Did you mean Event?"),
        (["--as", "product", "--formats", "rdfa"], "cannot go with"),
        (["-o", "out.txt"], ".jsonl.gz"),
        (["-o", "out.csv"], "add --as"),
        (["-o", "absent/out.jsonl"], "cannot write absent/out.jsonl"),
        (["-", "-"], "only once"),
        (["-", "--urls", "-"], "only once"),
        (["--urls", "absent.txt"], "absent.txt: No such file"),
        (["--as", "product", "-o", "out.nq"], "a .nq file holds quads, so it cannot go with product"),
        (["--check", "--as", "quads"], "--as quads cannot go with --check"),
        (["--as", "quads", "--formats", "opengraph"], "only from the formats json_ld, microdata, rdfa"),
        (["--typed", "-o", "out.jsonl"], "needs -o FILE.parquet"),
        (["--resume"], "needs the -o FILE"),
        (["-", "--resume", "-o", "out.jsonl"], "cannot be resumed"),
        (["--locale", "de-DE"], "only product, article, recipe, products can"),
        (["--as", "product", "--select", "cost=b"], "cost"),
        (["--connections", "0"], "connections must be"),
        (["--retries", "-1"], "retries must be"),
        (["--header", "Accept"], "--header"),
        (["--header", "A: b\nC: d"], "control character"),
        ([f"--{CONTROLS}"], "\\x1b"),
        (["shop.example/kettle"], "as in https://shop.example/kettle"),
        (["www.shop.example"], "as in https://www.shop.example"),
        (["localhost:8000/a.html"], "a URL needs its scheme"),
        (["https:/shop.example"], "exactly http:// or https://"),
        (["htps://shop.example/"], "exactly http:// or https://"),
        (["out.csv"], "put -o before it"),
        (["--as", "csv"], "-o FILE.csv"),
        (["--columns", "name"], "need a kind"),
        (["--write-baseline", "absent/a.json"], "does not exist"),
        (["<p>a</p>"], "pipe it in"),
        (["--urls", "https://shop.example/"], "--urls takes a file"),
        (["--format", "rdfa"], "no option --format, but there is --formats"),
        (["--as", "Event", "--columns", "startdate"], "startDate"),
        (["--columns", "subject", "-o", "out.nq"], "no table"),
        (["--resume", "--restart", "-o", "out.jsonl"], "cannot go with --restart"),
        (["--severity", "grave"], "grave"),
        (["--ignore", "typo"], "typo"),
        (["--baseline", "absent.json"], "--write-baseline"),
        (["--baseline", KETTLE], "is not a baseline"),
        (["--baseline", "a.json", "--write-baseline", "b.json"], "cannot go with"),
    ],
)
def test_a_wrong_call_does_nothing(command, arguments, message):
    status, out, err = command(KETTLE, *arguments)
    assert (status, out, os.listdir()) == (2, "", [])
    assert message in err
    assert err.count("\n") == 1


def test_each_kind_of_file_holds_the_same_rows(command, tmp_path, monkeypatch):
    monkeypatch.setattr(sinks, "_PIECE_PAGES", 7)
    monkeypatch.setattr(writers, "_ROW_GROUP_BYTES", 1000)
    inputs = [KETTLE, write(tmp_path / "in/a.warc.gz", gzipped(responses(50))[:-100])]
    expected = command(*inputs)[1]
    for name in ("out.jsonl", "out.jsonl.gz", "out.parquet"):
        assert command(*inputs, "-o", name)[:2] == (1, "")
    assert sorted(os.listdir()) == ["in", "out.jsonl", "out.jsonl.gz", "out.parquet"]
    assert (tmp_path / "out.jsonl").read_bytes() == expected.encode()
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == expected.encode()
    rows = pq.read_table("out.parquet").to_pylist()
    for row, line in zip(rows, rows_of(expected), strict=True):
        assert [row["url"], *(json.loads(row[name]) for name in FORMATS)] == [line[name] for name in ("url", *FORMATS)]
    assert pq.read_metadata("out.parquet").num_row_groups > 1


def test_no_pages_still_make_a_file(command, tmp_path):
    write(tmp_path / "a.warc", responses(1)[0].replace(b"text/html", b"image/png"))
    assert command("a.warc", "-o", "out.parquet")[0] == 0
    assert pq.read_table("out.parquet").shape == (0, 14)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_links_permissions_and_pipes_survive(command, tmp_path):
    write(tmp_path / "real.jsonl", b"old").chmod(0o600)
    os.symlink("real.jsonl", "link.jsonl")
    os.mkfifo("pipe.jsonl")
    with open(os.open("pipe.jsonl", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert [command(KETTLE, "-o", name)[0] for name in ("link.jsonl", "pipe.jsonl")] == [0, 0]
        assert pipe.read() == (tmp_path / "real.jsonl").read_bytes()
    assert os.stat("real.jsonl").st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
@pytest.mark.parametrize(
    "arguments",
    [
        ["in.csv", "-o", "in.csv"],
        ["in.csv", "-o", "./symbolic.csv"],
        ["in.csv", "-o", "hard.csv"],
        ["symbolic.csv", "-o", "in.csv"],
        ["i*", "-o", "in.csv"],
        ["folder", "-o", "in.csv"],
        ["file://in.csv", "-o", "in.csv"],
        ["--urls", "in.csv", "-o", "in.csv"],
    ],
    ids=" ".join,
)
def test_the_output_cannot_be_an_input(command, tmp_path, arguments):
    listed = write(tmp_path / "in.csv", b"http://127.0.0.1/\n")
    os.mkdir("folder")
    os.symlink(listed, "symbolic.csv")
    os.symlink(listed, "folder/page.html")
    os.link(listed, "hard.csv")
    status, _, err = command("--as", "product", *arguments)
    assert (status, listed.read_bytes()) == (2, b"http://127.0.0.1/\n")
    assert "is one of the inputs" in err


def test_awkward_values_give_strict_json_without_controls(command):
    page = json_ld(f'{{"a": [NaN, -Infinity, 1e999, {10**40}], "\\ud800": "\\udfff", "b": {json.dumps(CONTROLS)}}}')
    expected = [{"a": [None, None, None, 10**40], "\ufffd": "\ufffd", "b": CONTROLS}]
    out = command(stdin=page)[1]
    assert not set(out) & set(CONTROLS)
    assert strict_json(out)["json_ld"] == expected
    command("-o", "out.parquet", stdin=page)
    assert strict_json(pq.read_table("out.parquet")["json_ld"][0].as_py()) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names of any bytes")
def test_a_file_name_stays_text(command, tmp_path):
    name = f"{CONTROLS}\udcff.html"
    write(tmp_path / name, b"%PDF-1.7")
    _, out, err = command(name)
    assert not set(out + err) & set(CONTROLS)
    assert strict_json(out)["url"] == f"{CONTROLS}\ufffd.html"
    assert command(name, "-o", "out.parquet")[0] == 1


def test_page_text_and_file_names_cannot_be_formulas(command, tmp_path):
    write(tmp_path / "=a.html", titled("=1+1"))
    assert command("=a.html", "--as", "preview", "-o", "out.csv")[0] == 0
    [row] = csv_rows("out.csv")
    assert (row["url"], row["title"]) == ("'=a.html", "'=1+1")


@pytest.mark.parametrize(("word", "flag"), [("check", "--check"), ("product", "--as product")])
def test_there_are_no_subcommands(command, word, flag):
    status, _, err = command(word, KETTLE)
    assert (status, f"did you mean {flag}?" in err) == (2, True)


def test_the_version_has_the_name_of_the_command(command, capsysbinary):
    with pytest.raises(SystemExit):
        command("--version")
    assert capsysbinary.readouterr().out.decode().split() == ["turbohtml-lexbor", __version__]


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet", "out.nq.gz", "out.sarif"])
@pytest.mark.parametrize(
    ("inputs", "status", "message"),
    [([], 2, "standard input is empty"), (["bad.html"], 1, "left as it was"), (["a.warc"], 1, "left as it was")],
    ids=["forgotten", "all fail", "no pages"],
)
def test_a_run_that_reads_nothing_leaves_the_old_file(command, tmp_path, name, inputs, status, message):
    write(tmp_path / "bad.html", b"%PDF-1.7")
    write(tmp_path / "a.warc", responses(1)[0].replace(b"text/html", b"image/png"))
    write(tmp_path / name, b"old")
    found, _, err = command(*inputs, "-o", name)
    assert (found, message in err, (tmp_path / name).read_bytes()) == (status, True, b"old")
    assert sorted(os.listdir()) == ["a.warc", "bad.html", name]


def test_failures_are_written_where_there_is_no_old_file(command, tmp_path):
    assert command("-o", "out.jsonl", stdin=b"%PDF-1.7")[0] == 1
    assert "PDF" in strict_json((tmp_path / "out.jsonl").read_text())["error"]


def test_an_unfinished_run_leaves_the_old_file(tmp_path):
    def interrupt(result):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        crawl.write(KETTLE, old := write(tmp_path / "out.parquet", b"old"), on_result=interrupt)
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], b"old")


def test_a_closed_pipe_on_windows(command, monkeypatch):
    def refuse(lines):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout.buffer, "write", refuse)
        assert cli.main([str(KETTLE)]) == 141
