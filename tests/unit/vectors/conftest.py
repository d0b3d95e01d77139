import pytest

from semkin.readers.vectors.reading import read_excerpt


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Save bytes under a name that says nothing of their format."""
    folder = tmp_path_factory.mktemp("vectors")

    def save(data, name="my.file"):
        (folder / name).write_bytes(data)
        return folder / name

    return save


@pytest.fixture(scope="module")
def read(saved):
    return lambda data, wanted=(), top=10**6: read_excerpt(saved(data), wanted, top)
