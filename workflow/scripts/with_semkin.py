"""Run a script in a conda environment, which has the libraries but not semkin itself.

The arguments are the folder that holds the package, the script, and the script's own. That folder
goes last on the path, since it may also hold other versions of the libraries.
"""

import runpy
import sys

sys.path.append(sys.argv[1])
del sys.argv[:2]
runpy.run_path(sys.argv[0], run_name="__main__")
