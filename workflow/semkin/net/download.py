"""Fetch a large file: resume it when it is cut, and verify it before it takes its name."""

import errno
import hashlib
import itertools
import re
from collections.abc import Iterable
from pathlib import Path

import requests
import tenacity
from filelock import FileLock

from semkin.io.errors import UserError
from semkin.io.files import StrPath, file_digest, text_digest, whole_file
from semkin.io.progress import Progress, log
from semkin.net.http import AS_STORED, Client, Interrupted, Refused, announced_size, refuse_web_page

_BLOCK_BYTES = 1 << 16
_KEY_DIGITS = 16


class _WrongChecksum(UserError):
    pass


def download(
    client: Client, url: str, path: StrPath, *, checksum: str | None = None, size: int | None = None
) -> None:
    """Fetch `url` to `path`, which appears only once it is whole and verified.

    Args:
        checksum: an algorithm and a hexadecimal digest, as in "sha256:9f86...". Without one, a
            cut transfer resumes only if the server can vouch that the file has not changed.
        size: in bytes.
    """
    target = Path(path)
    if checksum is not None:
        checksum = _checked_checksum(url, checksum)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(client.locks / f"file-{text_digest(str(target.resolve()))}.lock"):
            if not (checksum and target.is_file() and _checksum_like(checksum, target) == checksum):
                _Transfer(client, url, target, checksum, size).run()
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = "The disk is full: free some space" if full else "Check the path and its rights"
        raise UserError(
            f"{url} cannot be saved as {target}: {error}. {remedy}, then run again to resume."
        ) from None


class _Transfer:
    """The download of one file into a hidden partial file, named after its checksum or address."""

    def __init__(
        self, client: Client, url: str, target: Path, checksum: str | None, size: int | None
    ) -> None:
        self._client, self._url, self._target = client, url, target
        self._checksum, self._size = checksum, size
        key = text_digest(ascii((checksum or url, size)))[:_KEY_DIGITS]
        self._partial = target.with_name(f".{target.name}.{key}.partial")
        self._version = self._partial.with_suffix(".version")
        self._furthest = 0

    # The damage may lie in an old partial file, so a wrong checksum gets one fresh start.
    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(_WrongChecksum),
        stop=tenacity.stop_after_attempt(2),
        before_sleep=lambda _: log.warning("the checksum is wrong; starting afresh"),
        reraise=True,
    )
    def run(self) -> None:
        self._remove_partials(keep=(self._partial, self._version))
        self._furthest = self._received()
        while not self._client.retry(self._url, self._advance):
            pass
        self._verify()
        with whole_file(self._target) as scratch:
            self._partial.replace(scratch)
        self._remove_partials()
        log.info("saved %s, %s bytes", self._target, f"{self._target.stat().st_size:,}")

    def _advance(self) -> bool:
        """Fetch more, and return whether the file is whole. A cut after progress is no failure."""
        try:
            self._fetch_rest()
        except Interrupted as error:
            if self._received() <= self._furthest:
                raise
            self._furthest = self._received()
            log.warning("%s: %s; resuming", self._url, error)
            return False
        return True

    def _fetch_rest(self) -> None:
        received = self._received()
        if received and received == self._size and self._checksum:
            return
        headers = dict(AS_STORED)
        if received:
            headers["Range"] = f"bytes={received}-"
            if not self._checksum:
                headers["If-Range"] = self._version.read_text("utf-8")
        try:
            with self._client.open(self._url, headers=headers) as response:
                self._receive(response, received)
        except Refused as error:
            if error.status != requests.codes.range_not_satisfiable or not received:
                raise
            self._remove_partials()
            self._fetch_rest()

    def _receive(self, response: requests.Response, received: int) -> None:
        blocks = response.raw.stream(_BLOCK_BYTES, decode_content=False)
        first = next(blocks, b"")
        total = announced_size(response)
        if response.status_code == requests.codes.partial_content:
            self._check_range(response, received)
            self._check_size(total)
        else:
            refuse_web_page(self._url, response, first)
            self._check_size(total)
            self._start_afresh(response)
            received = 0
        self._append(itertools.chain([first], blocks), received, total or self._size)

    def _append(self, blocks: Iterable[bytes], received: int, total: int | None) -> None:
        progress = Progress("bytes", total and total - received)
        note = f"resumed after {received:,}" if received else ""
        with self._partial.open("ab") as file:
            for block in blocks:
                received += file.write(block)
                if total is not None and received > total:
                    raise self._other_size(f"more than {total:,}")
                progress.advance(len(block), note)
        if total is not None and received < total:
            raise Interrupted(f"the transfer ended after {received:,} of {total:,} bytes")

    def _received(self) -> int:
        """The number of bytes in the partial file, or zero if it cannot be trusted."""
        trusted = self._checksum or self._version.exists()
        return self._partial.stat().st_size if trusted and self._partial.exists() else 0

    def _start_afresh(self, response: requests.Response) -> None:
        self._remove_partials()
        if not self._checksum and (version := _version_of(response)):
            with whole_file(self._version) as scratch:
                scratch.write_text(version, "utf-8")

    def _check_range(self, response: requests.Response, received: int) -> None:
        follows = response.headers.get("Content-Range", "").startswith(f"bytes {received}-")
        same_file = self._checksum or (
            received and _version_of(response) == self._version.read_text("utf-8")
        )
        if not (follows and same_file):
            self._remove_partials()
            raise Interrupted("the server sent a range that does not continue the file")

    def _check_size(self, total: int | None) -> None:
        if total is not None and self._size not in (None, total):
            raise self._other_size(f"{total:,}")

    def _other_size(self, found: str) -> UserError:
        expected = "" if self._size is None else f", not the expected {self._size:,}"
        return UserError(
            f"{self._url}: the server's file has {found} bytes{expected}. It has changed or is "
            "still being copied there: run again later, or use another mirror."
        )

    def _verify(self) -> None:
        if not self._checksum:
            return
        found = _checksum_like(self._checksum, self._partial)
        if found != self._checksum:
            self._remove_partials()
            raise _WrongChecksum(
                f"{self._url}: the checksum is {found}, not the expected {self._checksum}. The "
                "server's copy is damaged or has changed: run again later, or use another mirror."
            )

    def _remove_partials(self, keep: tuple[Path, ...] = ()) -> None:
        pattern = re.compile(
            rf"\.{re.escape(self._target.name)}\.[0-9a-f]{{{_KEY_DIGITS}}}\.(partial|version)"
        )
        for path in self._target.parent.iterdir():
            if pattern.fullmatch(path.name) and path not in keep:
                path.unlink()


def _version_of(response: requests.Response) -> str | None:
    """Return what tells this version of the file from others; ranges cannot use a weak tag."""
    tag = response.headers.get("ETag")
    return tag if tag and not tag.startswith("W/") else response.headers.get("Last-Modified")


def _checked_checksum(url: str, checksum: str) -> str:
    algorithm, _, digest = checksum.lower().partition(":")
    known = algorithm in hashlib.algorithms_guaranteed
    digits = 2 * hashlib.new(algorithm, usedforsecurity=False).digest_size if known else 0
    if not (digits and re.fullmatch(f"[0-9a-f]{{{digits}}}", digest)):
        raise UserError(
            f"{url}: {checksum!r} is not a checksum. Give an algorithm, a colon and the whole "
            "hexadecimal digest, as in sha256:9f86..."
        )
    return checksum.lower()


def _checksum_like(checksum: str, path: Path) -> str:
    """Compute a file's checksum with the algorithm that `checksum` names."""
    algorithm = checksum.partition(":")[0]
    return f"{algorithm}:{file_digest(path, algorithm)}"
