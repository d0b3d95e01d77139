"""`semkin init`: a config file to start from."""

import os
import shlex
from pathlib import Path

from semkin.home import OWN_CONFIG, PRESETS
from semkin.io.errors import UserError
from semkin.io.files import whole_file
from semkin.io.progress import log


def main(file: str, preset: str) -> None:
    if os.path.lexists(file):
        raise UserError(f"{file} exists already. Edit it, or name a new file: semkin init FILE")
    with whole_file(file) as scratch:
        scratch.write_bytes((PRESETS / f"{preset}.yaml").read_bytes())
    option = "" if Path(file) == Path(OWN_CONFIG) else f" --configfile {shlex.quote(file)}"
    log.info("wrote %s. Edit it, and then: semkin run%s", file, option)
