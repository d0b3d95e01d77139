"""A polite HTTP client: it names its operator, limits its connections and backs off."""

import re
import string
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, urlsplit

import platformdirs
import requests
import tenacity
import urllib3

from semkin import __version__
from semkin.io.errors import UserError
from semkin.io.progress import log
from semkin.net.contact import check_contact
from semkin.net.hosts import Host

T = TypeVar("T")

# Sizes, ranges and checksums refer to a file's bytes as they are stored.
AS_STORED = {"Accept-Encoding": "identity"}

_TRANSIENT_STATUSES = {408, 429, 500, 502, 503, 504}
_TRANSIENT_FAULTS = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
    urllib3.exceptions.ProtocolError,
    urllib3.exceptions.SSLError,
    urllib3.exceptions.TimeoutError,
)
_GONE = (
    "Check the address. Servers keep only their latest files, so one that was listed earlier, "
    "such as part of a recorded dump run, may have been removed: choose a newer one, or a "
    "mirror that still has it."
)
_REMEDIES = {
    403: "The file may not exist: some servers, such as fastText's, answer so to a wrong name. "
    "Check the address, and the language's code in it. Wikimedia answers so unless the address "
    "starts with https:// and the contact is your own; if it has blocked you, use a mirror.",
    404: _GONE,
    410: _GONE,
}
_MAX_REDIRECTS = 10
_MAX_PAUSE_SECONDS = 3600
_COMMENT_CHARACTERS = " " + re.sub(r"[()\\]", "", string.punctuation)
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body|error)\b",
    re.IGNORECASE | re.DOTALL,
)


class Interrupted(Exception):
    """A transient fault, after which another attempt may succeed."""


class Refused(UserError):
    """The server answered with an error status that another attempt would not change."""

    def __init__(self, url: str, status: int, reason: str) -> None:
        remedy = _REMEDIES.get(status, "Check the address, or use a mirror.")
        super().__init__(f"{url}: the server answered {status} {reason}. {remedy}")
        self.status = status
        self.missing = status in (404, 410)


class Client:
    """Make requests on behalf of the person whom `contact` reaches.

    Args:
        connections: the most that this user's processes together hold open to one host.
        anonymous: name nobody, for a server that asks for no contact.
        attempts: tries before a transient fault becomes an error.
        timeout: seconds of silence after which an attempt is given up.
        cache: the folder through which processes share the limit; by default the user's cache.
        sleep: waits out back-offs and pauses.
    """

    def __init__(
        self,
        contact: str,
        connections: int = 3,
        *,
        anonymous: bool = False,
        attempts: int = 7,
        timeout: float = 60.0,
        cache: Path | None = None,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        comment = "" if anonymous else f" ({quote(check_contact(contact), _COMMENT_CHARACTERS)})"
        if connections < 1:
            raise UserError(f"The number of connections is {connections}. Set it to 1 or more.")
        library = requests.utils.default_user_agent("requests")
        self.user_agent = f"semkin-bot/{__version__}{comment} {library}"
        self.locks = _lock_folder(cache or platformdirs.user_cache_path("semkin"))
        self._connections, self._attempts = connections, attempts
        self._timeout, self._sleep = timeout, sleep

    def text(self, url: str, *, html: bool = False) -> str:
        """Fetch a small UTF-8 document. A web page is an error unless `html` is set."""

        def attempt() -> str:
            with self.open(url) as response:
                if not html:
                    refuse_web_page(url, response, response.content)
                return response.content.decode("utf-8-sig", errors="replace")

        return self.retry(url, attempt)

    def size(self, url: str) -> int:
        """Ask for a file's size in bytes without fetching it."""

        def attempt(method: str) -> int | None:
            with self.open(url, method=method, headers=AS_STORED) as response:
                if method == "GET":
                    refuse_web_page(url, response, response.raw.read(1024))
                elif _labelled_html(response):
                    return None
                return announced_size(response)

        size = None
        with suppress(Refused):  # Some servers refuse HEAD; the head of a GET says as much.
            size = self.retry(url, lambda: attempt("HEAD"))
        size = size or self.retry(url, lambda: attempt("GET"))
        if size is None:
            raise UserError(f"{url}: the server does not state the file's size. Use a mirror.")
        return size

    def retry(self, url: str, attempt: Callable[[], T]) -> T:
        """Call `attempt` again, after growing waits, while it raises `Interrupted`."""

        def announce(state: tenacity.RetryCallState) -> None:
            cause = state.outcome and state.outcome.exception()
            log.warning("%s: %s; trying again in %.0f s", url, cause, state.upcoming_sleep)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Interrupted),
            stop=tenacity.stop_after_attempt(self._attempts),
            wait=tenacity.wait_exponential(max=60) + tenacity.wait_random(0, 0.5),
            before_sleep=announce,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(attempt)
        except Interrupted as error:
            raise UserError(
                f"{url}: gave up after {self._attempts} attempts, as {error}. "
                "Check the address and the network, then run again later, or use a mirror."
            ) from None

    @contextmanager
    def open(
        self, url: str, *, method: str = "GET", headers: Mapping[str, str] | None = None
    ) -> Iterator[requests.Response]:
        """Make one attempt, and yield a successful response whose body is still unread.

        Redirects are followed here, so that each counts against its own host's limit.
        """
        address = url
        for _ in range(_MAX_REDIRECTS):
            host = Host(_host_name(address), self._connections, self.locks)
            with host.slot(self._sleep), self._exchange(method, address, headers or {}) as response:
                if response.next is None:
                    _check_status(url, response, host)
                    yield response
                    return
                address = str(response.next.url)
        raise UserError(f"{url}: the server redirects without end. Check the address.")

    @contextmanager
    def _exchange(
        self, method: str, url: str, headers: Mapping[str, str]
    ) -> Iterator[requests.Response]:
        """Send one request on a connection of its own, which is closed when the block ends."""

        def close_later(response: requests.Response, **_: object) -> None:
            # Closing a session leaves an idle connection open until its pool is collected.
            stack.callback(response.raw.connection.close)
            stack.callback(response.close)

        try:
            with ExitStack() as stack:
                yield stack.enter_context(requests.Session()).request(
                    method,
                    url,
                    headers={"User-Agent": self.user_agent, "Connection": "close", **headers},
                    timeout=self._timeout,
                    allow_redirects=False,
                    hooks={"response": close_later},
                    stream=True,
                )
        except _TRANSIENT_FAULTS as error:
            raise Interrupted(f"the connection failed ({_root_cause(error)})") from error
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise UserError(f"{url} cannot be fetched: {error}. Check the address.") from None


def announced_size(response: requests.Response) -> int | None:
    """Return the size of the whole file, even if the response holds only a range of it."""
    header = "Content-Range" if response.status_code == 206 else "Content-Length"
    size = response.headers.get(header, "").rpartition("/")[2].strip()
    return int(size) if size.isdecimal() else None


def refuse_web_page(url: str, response: requests.Response, start: bytes) -> None:
    """Raise if a body that begins with `start` is an HTML page or an XML error document."""
    if _WEB_PAGE.match(start) or (_labelled_html(response) and start.lstrip().startswith(b"<")):
        raise UserError(
            f"{url}: the server sent an HTML page or an error document in place of the file. "
            "Open the address in a browser: it may be wrong, or a proxy or sign-in page may be "
            "in the way."
        )


def _labelled_html(response: requests.Response) -> bool:
    return "html" in response.headers.get("Content-Type", "").lower()


def _lock_folder(cache: Path) -> Path:
    folder = cache / "locks"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"{folder}, where downloads share their connection limit, cannot be made: "
            f"{error.strerror}. Set XDG_CACHE_HOME to a folder that you can write to."
        ) from None
    return folder


def _host_name(url: str) -> str:
    with suppress(ValueError):
        address = urlsplit(url)
        if address.scheme in ("http", "https") and address.hostname:
            return address.hostname
    raise UserError(f"{url} is not a web address. Give one that starts with https://.")


def _check_status(url: str, response: requests.Response, host: Host) -> None:
    if response.status_code in (200, 206):
        return
    if response.status_code not in _TRANSIENT_STATUSES:
        raise Refused(url, response.status_code, response.reason)
    answer = f"the server answered {response.status_code} {response.reason}"
    retry_after = response.headers.get("Retry-After", "")
    with suppress(urllib3.exceptions.InvalidHeader):
        seconds = urllib3.Retry().parse_retry_after(retry_after)
        if seconds > _MAX_PAUSE_SECONDS:
            raise UserError(
                f"{url}: {answer}, and asks for a pause of over an hour "
                f"(Retry-After: {retry_after}). Run again after that, or use a mirror."
            )
        host.pause(seconds)
    raise Interrupted(answer)


def _root_cause(error: BaseException) -> BaseException:
    inner = error.__cause__ or error.__context__
    return _root_cause(inner) if inner else error
