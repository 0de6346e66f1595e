import gzip
import os
import signal
import sys
import tarfile
import threading
from decimal import Decimal
from itertools import count

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

from tests.crawl.support import KETTLE, PATIENCE, code_in, gzipped, response, responses, run, serving, titled, write
from turbohtml_lexbor import cli
from turbohtml_lexbor.crawl import _frames, read_dask

pytestmark = pytest.mark.unsanitized


@pytest.fixture(scope="module")
def client():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        with (
            LocalCluster(
                n_workers=2,
                threads_per_worker=1,
                processes=True,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health routes are served regardless
            ) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            yield client


def test_a_cluster_gives_what_one_machine_gives(client, tmp_path, monkeypatch):
    write(tmp_path / "crawl/a.warc.gz", gzipped([response(KETTLE.read_bytes()), *responses(30, "a")]))
    write(tmp_path / "crawl/b.warc", b"".join([response(b"%PDF-1.7"), *responses(5, "b")])[:-20])
    write(tmp_path / "crawl/c.warc", response(b"", content_type="image/png"))
    monkeypatch.chdir(tmp_path)  # which the workers are not in
    frame = read_dask("crawl")
    assert frame.npartitions == 3
    computed = client.compute(frame).result(PATIENCE)
    assert computed.dtypes.equals(frame.dtypes)

    assert cli.main(["crawl", "-o", "one.parquet"]) == 1
    one_machine = pq.read_table("one.parquet")
    assert list(frame.columns) == one_machine.column_names
    assert pa.Table.from_pandas(computed, preserve_index=False).equals(one_machine)
    assert computed.error.notna().sum() == 2


def test_a_cluster_aggregates_prices(client):
    prices = read_dask([KETTLE, KETTLE], kind="product", typed=True).price
    results = client.gather(client.compute([prices.max(), prices.sum()]))
    assert results == [Decimal("24.50"), Decimal("49")]


def test_the_common_crawl_recipe(client, tmp_path):
    listed = [f"crawl-data/CC-TEST/segments/1/warc/{n}.warc.gz" for n in range(3)]
    for n, name in enumerate(listed[:2]):
        write(tmp_path / name, gzipped([*responses(2), response(KETTLE.read_bytes(), f"https://shop.example/{n}")]))
    write(tmp_path / "crawl-data/CC-TEST/warc.paths.gz", gzip.compress("\n".join([*listed, ""]).encode()))
    [recipe] = [code for code in code_in("crawl.md", "python") if "read_dask" in code]
    script = write(tmp_path / "common_crawl.py", recipe.encode())
    done = run([sys.executable, script, client.scheduler.address, tmp_path.as_uri(), "CC-TEST", tmp_path / "out"])
    assert done.returncode == 0, done.stderr.decode()
    first, second, absent = pq.read_table(tmp_path / "out").to_pylist()
    assert (first["url"], second["url"]) == ("https://shop.example/0", "https://shop.example/1")
    assert (first["sku"], float(first["price"])) == ("K-170", 24.5)
    assert absent["url"].endswith(listed[2])
    assert "No such file" in absent["error"]


def test_killing_a_worker_midway_loses_and_doubles_nothing(client):
    archives = {f"/{n}.warc.gz": gzipped(responses(20, f"site{n}")) for n in range(8)}
    turns, stalled = count(), threading.Semaphore(0)

    def route(request):
        content = archives[request.path]
        request.reply(content[: len(content) // 2], {"Content-Length": len(content)})
        if next(turns) >= 2:  # two partitions are finished, and then each worker is held in the middle of one
            stalled.release()
            request.server.released.wait(PATIENCE)
        request.wfile.write(content[len(content) // 2 :])

    victim = next(iter(client.run(os.getpid).values()))
    with serving() as server:
        server.routes.update(dict.fromkeys(archives, route))
        future = client.compute(read_dask([server.url + path for path in archives], timeout=PATIENCE))
        assert stalled.acquire(timeout=PATIENCE)
        assert stalled.acquire(timeout=PATIENCE)
        os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
        server.released.set()
        computed = future.result(PATIENCE)
    assert len(server.requests) > len(archives)
    assert list(computed.url) == [f"https://site{n}.example/{page}" for n in range(8) for page in range(20)]
    assert computed.error.isna().all()


def test_html_files_share_partitions(tmp_path, monkeypatch):
    monkeypatch.setattr(_frames, "_PAGES_IN_A_PARTITION", 3)
    monkeypatch.setattr(_frames, "_BATCH_BYTES", 1000)
    paths = [write(tmp_path / f"{n}.html", titled(n)) for n in range(5)]
    paths.insert(4, write(tmp_path / "a.warc", responses(1)[0]))
    frame = read_dask(paths, formats=["json_ld"])
    assert list(frame.map_partitions(len).compute(scheduler="sync")) == [3, 1, 1, 1]
    assert list(frame.opengraph.compute(scheduler="sync")) == ["{}"] * 6


def test_threads_can_read_one_tar_file(tmp_path):
    with tarfile.open(tmp_path / "t.tar", "w") as package:
        for n in range(6):
            package.add(write(tmp_path / f"{n}.warc.gz", gzipped(responses(50, f"site{n}"))), f"{n}.warc.gz")
    frame = read_dask(f"tar://*.warc.gz::{tmp_path / 't.tar'}")
    computed = frame.compute(scheduler="threads", num_workers=6)
    assert list(computed.url) == [f"https://site{n}.example/{page}" for n in range(6) for page in range(50)]


def test_no_paths_and_wrong_paths():
    assert read_dask([]).compute(scheduler="sync").shape == (0, 14)
    with pytest.raises(TypeError, match="each path must be"):
        read_dask(5)
    with pytest.raises(FileNotFoundError):
        read_dask("absent/*.warc.gz")
