import pytest

from semkin.io.errors import UserError
from semkin.readers import paths


def test_a_link_back_to_a_folder_repeats_no_text_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "text").write_text("words")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert paths.find_files(str(tmp_path)) == [tmp_path / "text"]
    (tmp_path / "link").symlink_to("gone")
    with pytest.raises(UserError, match="link is a pipe, a device or a broken link"):
        paths.find_files(str(tmp_path))
