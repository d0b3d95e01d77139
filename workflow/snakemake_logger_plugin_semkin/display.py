"""The progress of a run's jobs, from their logs: live on a terminal, else a few plain lines."""

import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

_JOBS_SHOWN = 8
_FIRST_PAUSE, _LONGEST_PAUSE = 10, 900  # Seconds between plain lines, which double.
_TAIL_BYTES = 1 << 16


class Display:
    def __init__(self) -> None:
        self._running: dict[int, Path] = {}
        self._failed: dict[Path | int, str] = {}
        self._said: set[str] = set()
        self._done = self._total = 0
        self._started, self._stopped = time.monotonic(), threading.Event()
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._live = Live(console=self._console, get_renderable=self._picture, transient=True)
        if self._console.is_interactive:
            self._live.start()
        else:
            threading.Thread(target=self._report_now_and_then, daemon=True).start()

    def count(self, done: int, total: int) -> None:
        self._done, self._total = done, total

    @property
    def is_finished(self) -> bool:
        return 0 < self._total == self._done

    def start(self, job: int, logs: list[str]) -> None:
        if logs:
            self._running[job] = Path(logs[0])

    def finish(self, job: int) -> None:
        """Pass on what the job had to tell the user, which a retry's success makes no failure."""
        if log := self._running.pop(job, None):
            self._failed.pop(log, None)
            for line in _lines(log):
                if (text := _message(line)).startswith(("warning: ", "note: ")):
                    self.say(text.removeprefix("note: "))

    def fail(self, job: int, remark: str | None) -> None:
        """`remark` is the scheduler's, such as that the job ran out of time."""
        if log := self._running.pop(job, None):
            lines = _lines(log)
            first = next(
                (n for n, line in enumerate(lines) if "error" in _message(line)[:14]), None
            )
            if first is None:
                last = f" Its last words were: {_message(lines[-1])}" if lines else ""
                text = f"{_name(log)} was stopped, perhaps for lack of memory.{last} {remark or ''}"
            else:
                text = "\n".join(
                    [_message(lines[first]).removeprefix("error: "), *lines[first + 1 :]]
                )
            self._failed[log] = f"Error: {text.strip()}"

    def failures(self) -> list[str]:
        """Each message once, since one mistake may fail a job in every language."""
        if not self._failed:
            return []
        logs = ", ".join(map(str, list(self._failed)[:3]))
        return [f"The run has failed; see {logs}.", *dict.fromkeys(self._failed.values())]

    def say(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self._console.print(text, soft_wrap=True)

    def stop(self) -> None:
        self._stopped.set()
        if self._live.is_started:
            self._live.stop()
        if self._done:
            print(self._tally(), file=sys.stderr)

    def say_if_idle(self) -> None:
        if not self._total:
            self.say("Nothing to be done: the results are up to date.")

    def _tally(self) -> str:
        elapsed = timedelta(seconds=round(time.monotonic() - self._started))
        return (
            f"{self._done} of {self._total} steps done in {elapsed}" if self._total else "Planning"
        )

    def _activities(self) -> list[str]:
        logs = list(self._running.values())[:_JOBS_SHOWN]
        return [(_lines(log) or [_name(log)])[-1] for log in logs]

    def _picture(self) -> Group:
        lines = (
            Text(f"  {a}", "dim", no_wrap=True, overflow="ellipsis") for a in self._activities()
        )
        bar = ProgressBar(self._total or None, self._done, width=50)
        return Group(Text(self._tally()), Group(bar, Text()), *lines)

    def _report_now_and_then(self) -> None:
        pause = _FIRST_PAUSE
        while not self._stopped.wait(pause):
            print("; ".join([self._tally(), *self._activities()[:1]]), file=sys.stderr, flush=True)
            pause = min(2 * pause, _LONGEST_PAUSE)


def _name(log: Path) -> str:
    return f"{log.parent.name} {log.stem}"


def _message(line: str) -> str:
    """A line of a log, without the name of its job."""
    return line.partition(": ")[2]


def _lines(log: Path) -> list[str]:
    try:
        with log.open("rb") as stream:
            stream.seek(max(log.stat().st_size - _TAIL_BYTES, 0))
            return stream.read().decode(errors="replace").splitlines()
    except OSError:
        return []
