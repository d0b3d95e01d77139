import os
import subprocess
import sys

import numba
import numpy as np
import pytest

import synthetic
from semkin.io.compiled import helper, kernel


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


def test_a_kernel_is_compiled_again_when_a_function_that_it_imports_changes(tmp_path):
    (tmp_path / "caller.py").write_text(
        "from semkin.io.compiled import kernel\nfrom called import one\n"
        "print(kernel(lambda: one())())"
    )
    for number in ("1", "22"):
        (tmp_path / "called.py").write_text(
            "import numba.extending\none = numba.extending.intrinsic(lambda _: (numba.int64(), "
            f"lambda context, *_: context.get_constant(numba.int64, {number})))"
        )
        printed = subprocess.check_output([sys.executable, "caller.py"], cwd=tmp_path, text=True)
        assert printed == f"{number}\n"


def test_a_helper_counts_no_references():
    assert helper(lambda values: values[0])(np.arange(3, 6)) == 3
    with pytest.raises(Exception, match="NRT required"):  # So numba still takes the option.
        helper(lambda size: np.zeros(size))(3)


def test_training_and_extraction_run_though_the_compiler_is_switched_off(tmp_path):
    (tmp_path / "dump.xml").write_bytes(synthetic.dump(synthetic.documents("en")))
    command = [sys.executable, "-m", "semkin", "train", "dump.xml", "--language", "en"]
    command += ["--dimensions", "4", "--epochs", "1", "--output", "out.vec"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
    assert (tmp_path / "out.vec").read_text().startswith("120 4\n")
