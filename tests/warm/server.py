"""Import the libraries, and fork for each client until standard input ends."""

import atexit
import gc
import importlib
import marshal
import os
import pkgutil
import re
import runpy
import select
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from pathlib import Path

import numba
import parsing
import sketches
import snakemake.cli
import snakemake.workflow
from simplemma.strategies import DefaultDictionaryFactory

import semkin

ADDRESS, PROGRAM = sys.argv[1:]
# What semkin and Snakemake import only when they come to need it.
LIBRARIES = """
    matplotlib.backends.backend_agg matplotlib.backends.backend_pdf matplotlib.backends.backend_svg
    babel.dates icu4py.breakers smart_open snakemake.notebook snakemake.report snakemake.storage
"""
SKIPPED = re.compile("__main__|gpu_|lstm")  # These run a command, or import PyTorch.


def take_over(streams, group, folder, environment):
    """Give this fork the client's surroundings."""
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.setpgid(0, group)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    if "SKETCH_FIGURES" in environment:
        figures = semkin.report.figures
        figures.draw, figures.save_drawing = sketches.draw, sketches.save_drawing
    for entry in filter(None, environment.get("PYTHONPATH", "").split(os.pathsep)):
        sys.path.insert(1, entry)
        if Path(entry, "semkin").is_dir():  # Another copy of the package.
            for name in [name for name in sys.modules if name.partition(".")[0] == "semkin"]:
                del sys.modules[name]
        if (hooks := Path(entry, "sitecustomize.py")).exists():
            sys.modules.pop(hooks.stem, None)
            importlib.import_module(hooks.stem)


def run(arguments):
    """As Python does with its command line. Return the exit status."""
    if arguments[:2] == ["-m", "snakemake"] or arguments[:3] == ["-m", "semkin", "run"]:
        sys.executable = PROGRAM  # So that their jobs come here too.
        os.execv = lambda _, command: sys.exit(subprocess.call(command))  # The client still waits.
    try:
        if arguments[0] == "-m":
            sys.argv, sys.path[0] = arguments[1:], str(Path.cwd())
            runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv, sys.path[0] = arguments, str(Path(arguments[0]).parent)
            runpy.run_path(arguments[0], run_name="__main__")
    except SystemExit as ending:
        if not isinstance(ending.code, str):
            return int(ending.code or 0)
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        streams = socket.recv_fds(self.request, 1, 3)[1]
        arguments, *surroundings = marshal.load(self.rfile)
        take_over(streams, *surroundings)
        status = run(arguments)
        # Python's own steps at exit, short of taking every module apart.
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        with suppress(BrokenPipeError):  # Snakemake ends its jobs' clients on Ctrl-C.
            self.wfile.write(b"%d" % status)


class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    request_queue_size = 64


def load_everything():
    modules = (module.name for module in pkgutil.walk_packages(semkin.__path__, "semkin."))
    for name in [*LIBRARIES.split(), *(name for name in modules if not SKIPPED.search(name))]:
        importlib.import_module(name)
    numba.njit(lambda: 0)()  # It loads most of itself only when it first compiles.
    snakemake.cli.get_argument_parser()  # This looks for its plugins.
    snakemake.workflow.parse = parsing.remember_in(Path(ADDRESS).parent)
    dictionaries = DefaultDictionaryFactory()
    for code in ("en", "fr", "de"):
        dictionaries.get_dictionary(code)
    semkin.text.lemmas._dictionaries = lambda: dictionaries


load_everything()
gc.freeze()
signal.signal(signal.SIGINT, signal.SIG_IGN)
with Server(ADDRESS, Handler) as server:
    print("ready", flush=True)
    while sys.stdin not in select.select([server, sys.stdin], [], [])[0]:
        server.handle_request()
        server.collect_children()
