from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from judge.cache import Cache, key_of
from judge.model.data import Data

FILES = {"log": b"", "products/program": b"content"}


def test_keys_tell_parts_apart():
    assert key_of("ab", "c") != key_of("a", "bc")


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_entry_is_a_miss_or_still_whole(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("cache")
    cache, key = Cache(folder / "cache"), key_of("entry")
    cache.store(key, {name: Data.of(content) for name, content in FILES.items()})
    assert cache.fetch(key, folder / "sound")
    (entry,) = cache.folder.rglob("*.zip")
    content = bytearray(entry.read_bytes())
    at = data.draw(st.integers(0, len(content) - 1))
    content[at] ^= data.draw(st.integers(1, 255))
    entry.write_bytes(content[:at] if data.draw(st.booleans()) else content)
    out = folder / "out"
    if cache.fetch(key, out):
        assert {name: (out / name).read_bytes() for name in FILES} == FILES
    else:
        assert not out.exists()


def test_a_cache_that_cannot_be_written_is_only_empty(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    cache.store("abc", {"log": Data.of(b"")})
    assert not cache.fetch("abc", tmp_path / "out")
