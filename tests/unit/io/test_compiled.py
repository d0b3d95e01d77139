import numba

from semkin.io.compiled import kernel


def double(x):
    return 2 * x


def test_jobs_that_fill_a_cold_cache_at_once_never_get_each_others_code(tmp_path, monkeypatch):
    """Both find no index; the second writes its code last, and the first its index."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    kernel(double)(1)
    (index,) = tmp_path.rglob("*.nbi")
    aside = index.rename(tmp_path / "aside")
    kernel(double)(1.5)
    aside.replace(index)

    later = kernel(double)
    assert repr(later(1)) == "2"
    assert later.stats.cache_hits
