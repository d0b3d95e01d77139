# What rules of every stage use: to read the user's files, to call a script, to ask for resources.
import math
from collections import namedtuple
from contextlib import contextmanager
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.logging import logger

import semkin
from semkin.home import SCRIPTS
from semkin.io.errors import UserError
from semkin.io.files import explain
from semkin.planning import needs

Job = namedtuple("Job", "wildcards input threads")


@contextmanager
def plainly():
    """End on a user's mistake with its message, which Snakemake would bury in a traceback."""
    try:
        yield
    except (UserError, OSError) as error:
        if HAS_OWN_DISPLAY:
            logger.info("The run is refused.", extra={"ending": None})
        sys.exit(f"Error: {explain(error) if isinstance(error, OSError) else error}")


def from_users_files(function):
    """Wrap a function of the wildcards that reads the user's files.

    Without a shared folder, those files are only where the run starts, and so the jobs that read
    them run there. A job elsewhere reads all the rules again, but needs none of these values.
    """

    def value(wildcards):
        if NO_SHARED_FOLDER and not IS_MAIN_PROCESS:
            return []
        with plainly():
            return function(wildcards)

    return value


def users_files(function):
    """An input of the user's files, which neither a module's prefix nor a storage plugin moves."""

    def marked(wildcards):
        # On a command line, a leading hyphen would make an option.
        paths = map(Path, function(wildcards))
        return [local(str(p.absolute() if str(p)[0] == "-" else p)) for p in paths]

    return from_users_files(marked)


def checked(check, *arguments):
    """An input of no files, which runs `check` if the rule is needed, before any job starts."""

    def nothing(wildcards):
        if IS_MAIN_PROCESS:
            with plainly():
                check(*arguments)
        return []

    return nothing


def verbatim(value):
    """A parameter in which Snakemake would otherwise take a user's braces for wildcards."""
    return lambda wildcards: value


def python_script(name):
    """The start of the shell command that runs a script of a costly rule.

    Under `script:`, Snakemake reruns a job whose script is newer than its output, so a new
    installation would train again. A costly rule reruns when its `version` rises instead.
    """
    python = [sys.executable]
    if USES_CONDA:
        python = ["python", "-s", SCRIPTS / "with_semkin.py", Path(semkin.__file__).parents[1]]
    return untracked(shlex.join(map(str, [*python, SCRIPTS / name])))


def threads_for_inputs(estimate):
    """Threads from the sizes of a job's input files, which a dry run does not have yet."""

    def threads(wildcards, input):
        try:
            return estimate(input)
        except (FileNotFoundError, WorkflowError):
            return 1

    return threads


def doubling(estimate):
    """A resource that is twice as large on each retry. `estimate` is a function of a `Job`."""
    return lambda wildcards, input, threads, attempt: 2 ** (attempt - 1) * estimate(
        Job(wildcards, input, threads)
    )


def memory(estimate):
    """On a node, Snakemake's own processes count against the memory of a job."""
    return doubling(lambda job: estimate(job) + (0 if on_one_machine() else needs.SNAKEMAKE_MB))


def memory_for_inputs(factor, extra_mb=0):
    """For a job that holds `factor` times its input files, of which it reads at most 4 GB at once."""
    return memory(lambda job: extra_mb + needs.reader_mb(min(factor * job.input.size, 4e9)))


def minutes(mb_a_minute):
    """A time limit, from how fast the job gets through its input files at the least."""
    return doubling(lambda job: needs.minutes(job.input.size, mb_a_minute))


def scaled_mb(factor):
    return lambda wildcards, input: 1 + math.ceil(factor * input.size / needs.MB)
