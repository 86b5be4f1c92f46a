import os

import pytest

# Every test compiles for itself, and none touches the user's cache.
os.environ["TENSORC_CACHE_BYTES"] = "0"


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    """Turns the compile cache on, in a folder of the test's own."""
    monkeypatch.setenv("TENSORC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("TENSORC_CACHE_BYTES")
    return tmp_path / "cache"
