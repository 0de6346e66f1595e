"""Headless Chromium, for the picture of the notebook view and for the tests of it."""

import os
import shutil
import subprocess
import tempfile

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def run_chromium(url: str, *flags: str) -> str:
    """Load a page with a new profile, and return what Chromium prints."""
    chromium = find_chromium()
    if chromium is None:
        raise SystemExit("chromium is not on PATH")
    # As root, Chromium will not start with its sandbox.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [chromium, *FLAGS, *as_root, f"--user-data-dir={profile}", *flags, url]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=120)
    if done.returncode:
        raise RuntimeError(f"Chromium exited with status {done.returncode}:\n{done.stderr}")
    return done.stdout
