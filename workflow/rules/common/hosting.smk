# What it takes to run inside another workflow, and from any folder.
import os
import shlex

# Input functions and scripts read earlier results by their paths.
if workflow.modifier.path_modifier.replace_prefix("results/x") != "results/x":
    sys.exit(
        "Error: semkin's results must stay in results/, so its module takes no prefix. "
        "Remove `prefix` or `replace_prefix`, and use --directory to move the whole run."
    )

# Snakemake puts its interpreter's path into commands unquoted, so give it a name to look up.
if shlex.quote(sys.executable) != sys.executable:
    interpreter_folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([interpreter_folder, *os.get_exec_path()]))
