import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from semkin.cli import main
from semkin.config.settings import load_settings
from semkin.home import PRESETS


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("signal.SIGPIPE")  # Or the command would change it for the whole suite.


def test_the_starter_is_the_defaults_with_svd_and_its_comments_are_settings():
    main(["init"])
    text = Path("semkin.yaml").read_text()
    assert load_settings(yaml.safe_load(text)) == load_settings({"method": "svd"})
    opened = load_settings(yaml.safe_load(re.sub(r"(?m)^# (?= *[a-z]+:)", "", text)))
    assert all([opened["corpus"]["path"], opened["vectors"], opened["lexicon"]])
    assert opened["documents"]["path"]


@pytest.mark.parametrize("preset", ["atlas", "config", "fasttext", "wikipedia"])
def test_presets(preset, capsys):
    main(["init", "my file.yaml", "--preset", preset])
    assert Path("my file.yaml").read_bytes() == (PRESETS / f"{preset}.yaml").read_bytes()
    assert "semkin run --configfile 'my file.yaml'" in capsys.readouterr().err


def test_nothing_is_overwritten(capsys):
    Path("semkin.yaml").write_text("mine")
    with pytest.raises(SystemExit, match="1"):
        main(["init"])
    assert Path("semkin.yaml").read_text() == "mine"
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_no_library(option):
    def imported(*arguments):
        command = [sys.executable, "-X", "importtime", *arguments]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return set(re.findall(r"(?m)\| +(\w+)[\w.]*$", lines))

    added = imported("-m", "semkin", option) - imported("-c", "pass")
    assert added - sys.stdlib_module_names == {"semkin"}
