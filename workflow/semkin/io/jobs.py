"""What surrounds every workflow job and command: logging, and errors as messages."""

import argparse
import atexit
import gc
import inspect
import logging
import os
import sys
from ast import literal_eval
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, get_args, get_origin

from semkin.io.errors import UserError
from semkin.io.files import StrPath, explain
from semkin.io.progress import log

QUIET = "SEMKIN_QUIET"  # Set for jobs whose logs the run's display reads.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # At Python's 700, each library is walked as it loads.


class _OnlyLog(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """On a full disk, the message that says so must still reach the user."""
        print(self.format(record), file=sys.stderr)


@contextmanager
def job(log_file: StrPath | None = None) -> Iterator[None]:
    """Log to standard error and `log_file`; end on a user's mistake with its message."""
    atexit.register(gc.freeze)  # Or Python would spend a tenth of a second taking numba apart.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    name = "semkin"
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    if log_file:
        name = f"{Path(log_file).parent.name} {Path(log_file).stem}"
        with suppress(OSError):
            if os.environ.get(QUIET):
                handlers = [_OnlyLog(log_file, "w", "utf-8")]
            else:
                handlers.append(logging.FileHandler(log_file, "w", "utf-8"))
    logging.raiseExceptions = False
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(job)s: %(message)s", defaults={"job": name}))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    except (UserError, OSError) as error:
        log.error("error: %s", explain(error) if isinstance(error, OSError) else error)
        sys.exit(1)
    except MemoryError:
        log.error(
            "error: out of memory. Allow more, run fewer jobs at once, or lower the settings that "
            "size this step, such as the dimensions, the vocabulary or the draws."
        )
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        log.exception("internal error")
        sys.exit(1)
    finally:
        for handler in handlers:
            log.removeHandler(handler)
            with suppress(OSError):
                handler.close()


def run_job(main: Callable[..., None]) -> None:
    """Run a script's `main` as a job, with the arguments on its command line.

    Each keyword of `main` is an option, such as `--min-count`, whose annotation gives its type. If
    `main` takes `*words`, they follow a `--`. `--log` names the job's log file.
    """
    parser = argparse.ArgumentParser(description=main.__doc__, allow_abbrev=False)
    parser.add_argument("--log")
    for name, parameter in inspect.signature(main).parameters.items():
        option, kind = f"--{name.replace('_', '-')}", parameter.annotation
        if parameter.kind is parameter.VAR_POSITIONAL:
            parser.add_argument("*", nargs="*", metavar=name)
        elif get_origin(kind) is list:
            parser.add_argument(option, type=get_args(kind)[0], nargs="*", required=True)
        elif get_origin(kind) is Literal:
            parser.add_argument(option, choices=get_args(kind), required=True)
        else:  # Numbers, truth values and None are written as in Python.
            parser.add_argument(
                option, type=kind if kind in (str, Path) else literal_eval, required=True
            )
    options = vars(parser.parse_args())
    with job(options.pop("log")):
        main(*options.pop("*", ()), **options)


@contextmanager
def flushed_output() -> Iterator[None]:
    """Python's own flush, at exit, would report a full disk as an ignored exception."""
    if sys.stdout is None:
        raise UserError("Standard output is closed. Send it to a file, or to /dev/null.")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            with suppress(OSError):
                sys.stdout.close()
            raise
