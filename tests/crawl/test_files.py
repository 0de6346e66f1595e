import dataclasses
import gzip
import os
import pickle
import zipfile

import fsspec
import pytest

from tests.crawl.support import gzipped, responses, titled, write, zipped
from turbohtml_lexbor import Limits
from turbohtml_lexbor.crawl import Page, Result, extract_many, read_pages


def names(pages):
    return [os.path.relpath(page.url).replace(os.sep, "/") for page in pages]


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["b.html", "a.HTM", "c/d.xhtml", "c/notes.txt", ".hidden.html", ".git/e.html"]:
        write(tmp_path / "site" / name, titled(name))
    write(tmp_path / "site/c/e.html.gz", gzip.compress(titled("e")))
    return tmp_path / "site"


@pytest.fixture
def memory():
    system = fsspec.filesystem("memory")
    system.pipe({"/crawl/a.html": titled("a"), "/crawl/b/c.warc.gz": gzipped(responses(2)), "/crawl/d.txt": b"d"})
    yield system
    system.rm("/crawl", recursive=True)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("site", ["site/a.HTM", "site/b.html", "site/c/d.xhtml", "site/c/e.html.gz"]),
        ("site/*.html", ["site/b.html"]),
        ("site/**/*.gz", ["site/c/e.html.gz"]),
        ("site/c/**", ["site/c/d.xhtml", "site/c/e.html.gz", "site/c/notes.txt"]),
        ("site/c/notes.txt", ["site/c/notes.txt"]),
    ],
)
def test_folders_and_globs(site, path, expected):
    assert names(read_pages(path)) == expected


@pytest.mark.skipif(os.name != "posix", reason="Windows does not allow these names")
def test_a_name_that_exists_is_not_a_glob_or_a_url(site):
    for name in ("[b].html", "ab::c.html"):
        write(site.parent / name, titled("odd"))
        assert [page.html for page in read_pages(name)] == [titled("odd")]


def test_a_change_of_folder_does_not_change_what_a_path_means(site):
    pages = read_pages("site/b.html")
    os.chdir(site)
    assert [(page.url, page.html) for page in pages] == [("site/b.html", titled("b.html"))]


@pytest.mark.parametrize("path", ["absent.html", "site/*.warc", "empty", "memory://absent.html", "memory://absent/*"])
def test_a_path_that_means_nothing_raises_at_the_call(site, path):
    os.mkdir("empty")
    with pytest.raises(FileNotFoundError, match=r"absent|warc|empty"):
        read_pages("site", path)


@pytest.mark.parametrize(
    ("paths", "options", "error"),
    [
        ([[["a.html"]]], {}, "each path must be"),
        ([5], {}, "each path must be"),
        ([], {"limits": 5}, "limits must be"),
        ([], {"timeout": "5"}, "timeout must be"),
        ([], {"timeout": 0}, "timeout must be"),
    ],
)
def test_wrong_arguments(paths, options, error):
    with pytest.raises((TypeError, ValueError), match=error):
        read_pages(*paths, **options)


def test_gzip_is_told_by_content_and_may_have_members_and_padding(tmp_path):
    parts = [b"<p>", b"", b"a" * (3 << 20), os.urandom(300_000)]
    [page] = read_pages(write(tmp_path / "page.html", gzipped(parts) + bytes(9)))
    assert page.html == b"".join(parts)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (gzip.compress(titled("a"))[:-3], "is truncated"),
        (gzip.compress(titled("a"))[:-8] + bytes(8), "is corrupt"),
        (gzip.compress(bytes(1001)), "max_input_bytes=1000"),
        (b" " * 1001, "max_input_bytes=1000"),
        (b"%PDF-1.7", "not HTML"),
    ],
    ids=["truncated", "corrupt", "bomb", "large", "pdf"],
)
def test_a_bad_file_is_named_and_the_run_goes_on(tmp_path, content, error):
    bad, good = write(tmp_path / "bad.html", content), write(tmp_path / "good.html", b" " * 1000)
    first, second = extract_many(read_pages(bad, good, limits=Limits(max_input_bytes=1000)))
    assert (first.url, first.data) == (str(bad), None)
    assert first.error.startswith(f"{bad}: ")
    assert error in first.error
    assert second.error is None


def test_a_file_that_vanishes_is_an_error(site):
    pages = read_pages(site / "b.html")
    (site / "b.html").unlink()
    assert [page.error for page in pages] == ["No such file or directory"]


@pytest.mark.parametrize("url", ["memory://crawl", "memory://crawl/[ab]*"])
def test_fsspec_folders_and_globs(memory, url):
    results = list(extract_many(read_pages(url)))
    assert [result.data.opengraph["og:title"] for result in results] == ["a", "site 0", "site 1"]
    assert results[0].data.opengraph["og:image"] == "i.png"


def test_fsspec_files_and_options(memory, tmp_path):
    assert len(list(read_pages("memory://crawl/a.html", "memory://crawl/b/c.warc.gz"))) == 3
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as file:
        file.writestr("a.html", titled("a"))
    [page] = read_pages("zip://*.html", storage_options={"fo": str(tmp_path / "site.zip")})
    assert page.html == titled("a")


def test_wildcards_in_what_exists_are_taken_to_the_letter(tmp_path):
    for name in ("p[1].html", "p1.html", "d[1]/a b.html", "d1/a b.html"):
        write(tmp_path / name, titled(name))
    for path, meant in [
        (f"file://{tmp_path}/p[1].html", "p[1].html"),
        ((tmp_path / "p[1].html").as_uri(), "p[1].html"),
        ((tmp_path / "d1/a b.html").as_uri(), "d1/a b.html"),
        (f"file://{tmp_path}/d[1]", "d[1]/a b.html"),
        (f"file://{tmp_path}/d[1]/*.html", "d[1]/a b.html"),
        (f"{tmp_path}/d[1]/*.html", "d[1]/a b.html"),
        (f"file://{tmp_path}/p[12].html", "p1.html"),
    ]:
        assert [page.html for page in read_pages(path)] == [titled(meant)], path


def test_a_page_in_a_zip_file_has_a_url_that_leads_back_to_it(tmp_path):
    for name in "ab":
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as file:
            file.writestr("index.html", titled(name))
    pages = [
        *read_pages(f"zip://*.html::{tmp_path / 'a.zip'}"),
        *read_pages("zip://", storage_options={"fo": tmp_path / "b.zip"}),
    ]
    assert [page.url for page in pages] == [f"zip://index.html::{tmp_path / name}" for name in ("a.zip", "b.zip")]
    assert [page.html for page in read_pages(page.url for page in pages)] == [titled("a"), titled("b")]


def test_records_are_frozen_picklable_and_shown_briefly():
    page = Page(titled("<script>") * 10_000, "https://site.example/", "utf-8")
    [result] = extract_many([page])
    for record in (page, result, Result(None, None, "failed")):
        assert pickle.loads(pickle.dumps(record)) == record
        assert b"_records" not in pickle.dumps(record)
        assert repr(record).startswith(type(record).__name__)
        assert len(repr(record)) < 2000
        assert "<script>" not in record._repr_html_()
        with pytest.raises(dataclasses.FrozenInstanceError):
            record.url = "other"


def test_paths_may_come_in_lists(site):
    pages = read_pages(["site/b.html", site / "a.HTM"], "site/c/*.xhtml", site.glob("b.*"))
    assert names(pages) == ["site/b.html", "site/a.HTM", "site/c/d.xhtml", "site/b.html"]


MIRROR = {
    "about": b"\xef\xbb\xbf\n<!-- mirrored -->\n<!DOCTYPE html>",
    "index.html@page=2": titled("b"),
    "old.asp": "<HTML>".encode("utf-16"),
    "packed.php": gzip.compress(titled("c")),
    "product.php@id=1": b"<html><title>a</title>",
    "saved.mhtml": b"Content-Type: multipart/related;",
    "ssi.shtml": b"text",
}
NOT_PAGES = {
    "feed": b'<?xml version="1.0"?><rss>',
    "source.php": b"<?php echo 1; ?><html>",
    "README.md": b"<p>",
    "style.css@ver=1": b"p {}",
    "logo": b"\x89PNG",
    ".hidden.html": titled("d"),
    "a/.git/e.html": titled("e"),
}


@pytest.mark.parametrize("path", ["{0}/site", "file://{0}/site", "simplecache::file://{0}/site", "zip://::{0}/a.zip"])
def test_a_mirror_gives_the_same_pages_in_any_file_system(tmp_path, path):
    write(tmp_path / "a.zip", zipped(MIRROR | NOT_PAGES))
    for name, content in (MIRROR | NOT_PAGES).items():
        write(tmp_path / "site" / name, content)
    pages = list(read_pages(path.format(tmp_path.as_posix())))
    assert [page.relative_path for page in pages] == list(MIRROR)
    assert [page.html for page in read_pages([page.input for page in pages])] == [page.html for page in pages]


@pytest.mark.parametrize("path", ["{}/site/", "file://{}/site/", "simplecache::file://{}/site/"])
def test_a_glob_finds_hidden_files_only_if_it_names_them(site, path):
    path = path.format(site.parent.as_posix())
    assert [page.relative_path for page in read_pages(f"{path}**/*.html")] == ["b.html"]
    [hidden] = read_pages(f"{path}.git/*.html")
    assert hidden.url.replace(os.sep, "/") == f"{path}.git/e.html"


@pytest.mark.parametrize("base_url", ["https://site.example/docs", "https://site.example/docs/"])
@pytest.mark.parametrize("path", ["site", "site/", "site/**/*.*ml*", "file://site"])
def test_a_base_url_stands_for_the_folder(site, path, base_url):
    write(site / "f #1/index.html", titled("f"))
    images = [result.data.opengraph["og:image"] for result in extract_many(read_pages(path), base_url=base_url)]
    assert images[-4:] == [f"https://site.example/docs/{folder}i.png" for folder in ("", "c/", "c/", "f%20%231/")]
