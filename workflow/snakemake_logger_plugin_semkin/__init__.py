"""semkin's quiet display, as a logger of Snakemake's: `snakemake --logger semkin`.

It shows progress while jobs run, and ends with the run's results or with the user's mistake.
Snakemake's own account goes to its log file, as always, and each job's to results/logs.
"""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from logging import ERROR, WARNING, LogRecord
from typing import TYPE_CHECKING, Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

if TYPE_CHECKING:
    from snakemake_logger_plugin_semkin.display import Display

_INTERRUPTED = "Interrupted. Give the same command again to go on; finished steps are kept."


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._display: Display | None = None
        self._ending: Callable[[], str] | None = None
        self._early: list[str] = []  # What Snakemake says before it runs any job.
        self._errors: list[str] = []
        self._conda = self._interrupted = False
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            with suppress(ValueError):  # Only the main thread may set a handler.
                signal.signal(signal.SIGINT, self._interrupt)

    def _interrupt(self, *_: object) -> None:
        """Ctrl-C also stops the jobs, which would then look as if they had failed."""
        self._interrupted = True
        raise KeyboardInterrupt

    def emit(self, record: LogRecord) -> None:
        facts: dict[str, Any] = vars(record)
        if "ending" in facts:
            self._ending, self._conda = facts["ending"], facts.get("conda", False)
        elif facts.get("event") == LogEvent.WORKFLOW_STARTED and not self.common_settings.dryrun:
            self._start()
        elif self._display:
            self._follow(self._display, record, facts)
        elif text := self.format(record):
            self._early.append(text)

    def _start(self) -> None:
        # Every start of Snakemake imports this module, so the rest is loaded only when it is used.
        from semkin.io.jobs import QUIET
        from snakemake_logger_plugin_semkin.display import Display

        os.environ[QUIET] = "1"
        self._display, self._early = Display(), []
        if self._conda:
            self._display.say("A conda environment is built on first use, which takes minutes.")

    def _follow(self, display: "Display", record: LogRecord, facts: dict[str, Any]) -> None:
        event, text = facts.get("event"), record.getMessage()
        if event == LogEvent.JOB_INFO:
            display.start(facts["jobid"], facts["log"])
        elif event == LogEvent.JOB_FINISHED:
            display.finish(facts["job_id"])
        elif event == LogEvent.JOB_ERROR:
            display.fail(facts["jobid"], facts["rule_msg"])
        elif event == LogEvent.PROGRESS:
            display.count(facts["done"], facts["total"])
        elif event == LogEvent.RUN_INFO:
            display.count(0, facts["stats"]["total"])
        elif record.levelno >= ERROR:
            self._errors.append(text)
        elif record.levelno >= WARNING:
            display.say(text)

    def close(self) -> None:
        display, self._display = self._display, None
        if not display and self._early:
            # No job was run, as in a dry run or a summary, so this is what was asked for.
            print(
                *self._early,
                sep="\n",
                file=sys.stdout if self.common_settings.stdout else sys.stderr,
            )
            self._early = []
        if display:
            display.stop()
            if self._interrupted:
                print(_INTERRUPTED, file=sys.stderr)
            elif self._errors and not display.is_finished:
                print(*(display.failures() or self._errors), sep="\n", file=sys.stderr)
            elif self._ending:
                display.say_if_idle()
                print(f"\n{self._ending()}", flush=True)
        super().close()
