"""`--urls` reads a list as people save it, or says what is wrong with it."""

import io
import random

import pytest

from tests.crawl.support import rows_of, serving, titled, write
from turbohtml_lexbor.crawl import UsageError, read_pages
from turbohtml_lexbor.crawl._inputs.url_lists import URLList

A, B = "https://shop.example/a,b;c?d=1,2", "http://bücher.example/thé"
C, D = "https://shop.example/kettle", "https://shop.example/pan"


def entries(content, name="list"):
    content = content.encode() if isinstance(content, str) else content
    return [source.page.error if source.page else source.path for source in URLList(name, io.BytesIO(content))]


LISTS = [
    f"{A}\n{B}",
    f"\ufeff{A}\r\n\r\n  {B}\xa0\r\n\r\n",
    f"{A}\r{B}\r",
    f"# my shops, by size\n{A}\n# {C}\n#{D}\n{B}\n",
    f"- {A}\n* <{B}>\n",
    f'[\n  "{A}",\n  "{B}"\n]\n',
    f"1. {A}\n2. {B}\n",
    f'name,url\nKettle,"{A}"\n{B}\n',
    f'name;url\nPan;"{A}"\n"# 10 envelopes";{B}\n',
    f'id,name,url\n1,Kettle,"{A}"\n2,{B}\n',
    f'id,text,url\n1,"steel, 1.7 l;","{A}"\n2,"{"x" * 140_000}",{B}\n',
    f'url,text\n"{A}","see\n{C}\nand\n{D}"\n{B},\n',
    f"URL\n{A}\n{B}\n",
    f'"url"\n"{A}"\n"{B}"\n',
    f"url\r\n{A}\r\n{B}\r\n".encode("utf-16"),
    f'name,url\n"Kettle, steel","{A}"\n"Two\nlines",{B}\n,,\n',
    f'Shops in 2026;;\n\n#;Name;Adresse\n1;Kessel, groß;"{A}"\n2;Pfanne;{B}\n',
    f'sep=;\nlink;price\n"{A}";1,50\n{B};2,50\n',
    f"{A}\tKettle\n{B}\tPan\n",
    f"1\tKettle\t{A}\n2\tPan\t{B}\n".encode("utf-16"),
    f'image,Product URL\n{C}.jpg,"{A}"\n{D}.jpg, {B}\n',
    f'"{A}",Steel kettle\n{B},Pan\n',
    f'url,\n"{A}",\n{B},\n',
    f'id,url\n#1,"{A}"\n#2,{B}\n3,\n',
    f'name,url\nK\xe4se,"{A}"\n'.encode("cp1252") + f"Pan,{B}\n".encode(),
]


@pytest.mark.parametrize("content", LISTS, ids=range(len(LISTS)))
def test_a_list_as_people_save_it(content):
    assert entries(content) == entries(content, "list.csv") == [A, B]


def test_commas_in_every_url_are_not_columns():
    urls = [f"https://maps.example/?at={n},5" for n in range(3)]
    assert entries("\n".join(urls)) == entries("\n".join(["url", *urls])) == urls


def test_an_entry_that_is_no_url_is_not_passed_over():
    content = f"url\nshop.example/a\n{C}\nsold out\nftp://shop.example/\n{C} {D}\n".encode() + B.encode("cp1252")
    assert entries(content) == [
        "line 2 of list has no https:// or http:// before it",
        C,
        "line 4 of list is not an http(s) URL",
        "line 5 of list is not an http(s) URL",
        "line 6 of list has several URLs: put each on a line of its own",
        "line 7 of list is not in UTF-8: save the list as that",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no http"),
        ("name\nKettle\n", "no http"),
        ("shop.example/a\nshop.example/b\n", "shop.example/a has no https://"),
        (f"ours,theirs\n{C},{D}\n", "columns 1 and 2 have URLs"),
        (f"{C},1\n{D},2\n", "add a first line"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (f"<a href={C}>", "HTML or XML"),
    ],
)
def test_what_cannot_be_told_is_refused(content, message):
    with pytest.raises(UsageError, match=message):
        entries(content)


def test_the_command_gives_a_row_for_each_entry_in_order(command, tmp_path):
    with serving() as server:
        server.routes.update({"/a": titled("a"), "/b": titled("b")})
        listed = f"url\n{server.url}/b\n{server.url}/absent\nnone\n{server.url}/a\n{server.url}/b\n".encode()
        write(tmp_path / "urls.csv", listed)
        status, out, _ = command("--urls", "urls.csv", "--as", "preview")
        assert command("--urls", "-", "--as", "preview", stdin=listed)[1] == out.replace("urls.csv", "standard input")
    found = [(row["title"], row["status"], bool(row["error"])) for row in rows_of(out)]
    assert (status, found) == (
        1,
        [("b", 200, False), (None, 404, True), (None, None, True), ("a", 200, False), ("b", 200, False)],
    )


def test_a_list_given_as_a_page_points_to_urls(command, tmp_path):
    listed = write(tmp_path / "urls.txt", f"{C}\n{D}\n".encode())
    for status, _, err in (command(listed), command(stdin=listed.read_bytes())):
        assert (status, "--urls" in err) == (1, True)


@pytest.mark.parametrize("header", ["", "Adres\n", "url\n"])
@pytest.mark.parametrize("url", ["https://news.example/7,114,3{},title.html", "https://a.example/p;jsessionid=A?id={}"])
def test_a_csv_file_of_one_column_is_not_cut(header, url):
    urls = [url.format(n) for n in range(3)]
    assert entries(header + "\n".join(urls), "list.csv") == urls


def test_a_csv_file_that_reads_two_ways_is_refused():
    with pytest.raises(UsageError, match="add a first line"):
        entries(f"{C}?id=1,1\n{D}?id=2,2\n", "list.csv")


@pytest.mark.parametrize(
    "rows",
    [
        f'"Kettle,{C}\nPan,{D}\nPot,{B}\n',
        f'"Kettle,{C}\nPan 5",{D}\nPot,{B}\n',
        f'Kettle,"{C}\nPan,{D}\n"Pot, red",{B}\n',
        f"Kettle, steel,{C}\n\n{D}\n{B},\n",
    ],
)
def test_no_line_is_lost_to_a_stray_quote_or_comma(rows):
    assert entries(f"name,url\n{rows}") == [C, D, B]


def test_a_doubtful_row_gets_an_error_and_no_other_page():
    rows = f"Pan,{D},\nNews,{C}/7,114,title.html,\nPot,,{C}.jpg\n# Kettle,{C},\n"
    assert entries(f"name,url,image\n{rows}") == [
        D,
        "line 3 of list may have a ',' inside its URL: put the URL in double quotes",
        "line 4 of list has no URL in column 2",
        "line 5 of list begins with # but is a whole row: quote its first cell, or delete it",
    ]


@pytest.mark.parametrize("content", [b"", b"plain words", f"{C}\n<p>".encode()])
def test_an_html_file_without_tags_is_still_a_page(tmp_path, content):
    assert [page.error for page in read_pages(write(tmp_path / "a.html", content))] == [None]


def test_no_line_with_a_url_goes_unmentioned():
    """Rows are mangled at random, as by hand. Each gives its whole URL or an error, or the list is refused."""
    generator = random.Random(0)
    shapes = ["{n},Pot,{url}"] * 4 + ["{url}", "{n},{url}", '{n},"Pot,{url}', '{n},Pot 5",{url}', '{n},"a, b","{url}"']
    shapes += ["{n},a, b,{url}", "{n},Pot,{url},,", "{n},Pot,{url},7,a.html", '{n},"Pot" ,{url}', "- {url}"]
    for _ in range(500):
        urls = [f"{C}/{n}" for n in range(5)]
        lines = [generator.choice(shapes).format(n=n, url=url) for n, url in enumerate(urls)]
        found = entries("\n".join(["id,name,url", f"0,Pan,{D}", *lines]))[1:]
        assert len(found) == len(urls), lines
        for n, (entry, url) in enumerate(zip(found, urls, strict=True)):
            assert entry in (url, f"{url},7,a.html") or entry.startswith(f"line {n + 3} "), lines


def test_a_url_below_a_table_is_not_cut_to_fit_its_columns():
    assert "inside its URL" in entries(f"url,name\n{C},Kettle\n{D}/7,title.html\n")[1]
    assert entries(f"url,file\n{C},kettle.html\n{D},pan.html\n") == [C, D]
