# All that semkin asks of Snakemake beyond its documented interface. Each use has a test in
# tests/workflow, and pyproject.toml bounds the version of Snakemake.
import os
import shlex
import sys
import warnings
from pathlib import Path

from snakemake.settings.types import DeploymentMethod, SharedFSUsage

CONFIG_FILES = list(workflow.configfiles)
USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
IS_MAIN_PROCESS = workflow.is_main_process
HAS_OWN_DISPLAY = "semkin" in workflow.output_settings.log_handler_settings
# As with a cloud executor, where files travel through a storage plugin.
NO_SHARED_FOLDER = SharedFSUsage.INPUT_OUTPUT not in workflow.storage_settings.shared_fs_usage

# Snakemake warns whenever it puts off a resource that depends on a file not yet made.
warnings.filterwarnings("ignore", "coroutine .* was never awaited", RuntimeWarning)

# Snakemake puts its interpreter's path into commands unquoted, so give it a name to look up.
if shlex.quote(sys.executable) != sys.executable:
    interpreter_folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([interpreter_folder, *os.get_exec_path()]))


def untracked(value):
    """A parameter whose change reruns nothing: Snakemake ignores those that ask for `input`."""
    return lambda wildcards, input: value


def fetched(output):
    """The local path of a checkpoint's output, which is fetched if it is only in a storage."""
    if not (path := Path(output)).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        output.storage_object.retrieve_object()
    return path


def on_one_machine():
    return workflow.local_exec


def limit(resource, number):
    """A limit that holds without a profile or --resources."""
    workflow.register_resource(resource, number)


def is_an_output(path):
    """Whether one of semkin's rules would write this file."""
    ours = (each for each in workflow.rules if each.module_globals is globals())
    return any(each.is_producer(path) for each in ours)


def files_of_this_run():
    """The outputs that the run has made or found up to date. No hook is told of them."""
    return {str(path) for job in workflow.dag.jobs for path in job.output}
