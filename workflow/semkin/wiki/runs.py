"""Find a complete dump of a Wikipedia on Wikimedia's site or a mirror, and fetch its files.

Wikimedia calls the dump of one day a *run*, and splits a large one into files, its *parts*.
"""

import datetime
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from semkin.config.languages import wiki_code
from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.net.download import download
from semkin.net.http import Client, Refused
from semkin.wiki.records import RecordedPart, write_record

DumpLayout = Literal["exports", "legacy", "langlinks", "page_props"]

_MONTHS_SEARCHED = 12
_EXPORTS = "other/mediawiki_content_current/"
_PART_NAME = re.compile(r"\w[\w.-]*\.(bz2|sql\.gz)", re.ASCII)
_DATED_LINK = re.compile(r"""href=["']?(?:[^"'\s>]*/)?(\d{4})-?(\d\d)-?(\d\d)/?["'\s>]""", re.I)
_CHECKSUM_LINE = re.compile(r"([0-9a-fA-F]{64}) [ *](?:\./)?(.+)")


@dataclass(frozen=True)
class Part:
    """One file of a run. `name` is a plain file name, and `checksum` reads "sha256:..."."""

    name: str
    root: str  # The address that stands for the root of Wikimedia's site.
    path: str
    size: int
    checksum: str

    @property
    def url(self) -> str:
        return self.root + self.path

    def recorded(self) -> RecordedPart:
        return RecordedPart(name=self.name, path=self.path, size=self.size, checksum=self.checksum)


@dataclass(frozen=True)
class Run:
    """A wiki's dump of one day (YYYY-MM-DD), with its parts in the order of their pages."""

    wiki: str
    date: str
    parts: tuple[Part, ...]

    def record(self, path: StrPath) -> None:
        write_record(self.wiki, self.date, [part.recorded() for part in self.parts], path)


class _Incomplete(Exception):
    """A run that is absent or unfinished. The message says how that is known."""


def find_run(
    client: Client,
    language: str,
    *,
    base_url: str,
    layout: DumpLayout,
    date: str = "latest",
) -> Run:
    """Return the run of `date`, or for "latest" the newest that is complete.

    Args:
        language: a language's code or its wiki's subdomain, such as en, yue or zh-yue.
        base_url: the root of the dumps site or of a mirror, the same for all layouts.
    """
    if layout not in _LAYOUTS:
        raise UserError(f"{layout!r} is not a dump layout. Choose {' or '.join(_LAYOUTS)}.")
    kind, wiki = _LAYOUTS[layout], _wiki_name(language)
    sites: list[_Layout] = [kind(client, root, wiki) for root in _roots(base_url, kind.path)]
    sites, days = _candidates(sites) if date == "latest" else (sites, [_checked_day(date)])
    faults = []
    for day, site in product(days, sites):
        try:
            return Run(wiki, day, site.parts(day))
        except _Incomplete as fault:
            log.info("no complete run of %s: %s", day, fault)
            faults.append(fault)
    if date == "latest":
        raise UserError(
            f"{sites[0].folder} holds no complete run from {days[-1]} to {days[0]}: {faults[0]}. "
            "Check the language code, the base address and the layout, or give a run's date."
        )
    raise UserError(
        f"{wiki} has no complete run of {days[0]}: {faults[0]}. Old runs are removed, and "
        f'new ones take days. Choose "latest", a date listed at {sites[0].folder}, or another '
        "mirror."
    )


def download_part(client: Client, part: RecordedPart, base_url: str, output: StrPath) -> None:
    """Fetch and verify a part from a site, which need not be the one that listed it."""
    refusals = []
    for root in _roots(base_url, part["path"]):
        try:
            url = root + part["path"]
            return download(client, url, output, checksum=part["checksum"], size=part["size"])
        except Refused as error:
            if not error.missing:
                raise
            refusals.append(error)
    raise refusals[0]


def _roots(base_url: str, path: str) -> list[str]:
    """The addresses that a path of Wikimedia's site may follow, the given one first.

    Some mirrors, such as Umeå's, keep the wikis' own folders in `dumps/`, beside `other/`.
    """
    base = base_url.rstrip("/")
    if not base.endswith("/dumps"):
        return [f"{base}/"] if path.startswith(_EXPORTS) else [f"{base}/", f"{base}/dumps/"]
    return [f"{base}/", base.removesuffix("dumps")] if path.startswith(_EXPORTS) else [f"{base}/"]


def _candidates(sites: "list[_Layout]") -> "tuple[list[_Layout], list[str]]":
    """Where the latest run may be, and the days that it may have, newest first."""
    for site in sites:
        if days := site.listed_days():
            return [site], sorted(days, reverse=True)
    return sites, sorted(sites[0].scheduled_days(), reverse=True)


class _Layout(ABC):
    """Where a site keeps one wiki's runs, and how it lists their parts."""

    path: str
    days_of_month: tuple[int, ...]

    def __init__(self, client: Client, root: str, wiki: str) -> None:
        self.client, self._root = client, root
        self.folder = f"{root}{self.path}{wiki}/"

    @abstractmethod
    def parts(self, day: str) -> tuple[Part, ...]:
        """List a run's parts, or raise `_Incomplete`."""

    def listed_days(self) -> set[str]:
        try:
            links = _DATED_LINK.findall(self.client.text(self.folder, html=True))
        except Refused:  # A mirror need not list its folders.
            return set()
        return {"-".join(link) for link in links}

    def scheduled_days(self) -> set[str]:
        today = datetime.datetime.now(datetime.UTC).date()
        now = 12 * today.year + today.month - 1
        months = (divmod(now - back, 12) for back in range(_MONTHS_SEARCHED))
        days = (datetime.date(y, m + 1, day) for y, m in months for day in self.days_of_month)
        return {day.isoformat() for day in days if day <= today}

    def _part(self, folder: str, name: str, size: int, checksum: str) -> Part:
        return Part(name, self._root, folder.removeprefix(self._root) + name, size, checksum)

    def _listing(self, url: str) -> str:
        try:
            return self.client.text(url)
        except Refused as error:
            raise _absent(url, error) from None


class _Exports(_Layout):
    """MediaWiki Content File Exports: a run is complete once its SHA256SUMS exists."""

    path = _EXPORTS
    days_of_month = (1,)

    def parts(self, day: str) -> tuple[Part, ...]:
        folder = f"{self.folder}{day}/xml/bzip2/"
        url = f"{folder}SHA256SUMS"
        digests = {}
        for line in filter(str.strip, self._listing(url).splitlines()):
            if not (entry := _CHECKSUM_LINE.fullmatch(line.strip())):
                raise _malformed(url, f"{line[:80]!r} is not a digest and a name")
            digests[entry[2]] = entry[1].lower()
        names = _in_page_order(url, [name for name in digests if ".bz2" in name])
        return tuple(
            self._part(folder, name, self._size(folder + name), f"sha256:{digests[name]}")
            for name in names
        )

    def _size(self, url: str) -> int:
        try:
            return self.client.size(url)
        except Refused as error:
            raise _absent(url, error) from None


class _Legacy(_Layout):
    """Legacy dumps: a run is complete once dumpstatus.json calls a job of articles done."""

    path = ""
    days_of_month = (1, 20)
    _JOBS: tuple[str, ...] = ("articlesmultistreamdump", "articlesdump")

    def parts(self, day: str) -> tuple[Part, ...]:
        folder = f"{self.folder}{day.replace('-', '')}/"
        url = f"{folder}dumpstatus.json"
        listing = self._listing(url)
        try:
            files = self._finished_files(url, json.loads(listing)["jobs"])
            names = _in_page_order(url, [name for name in files if "-index" not in name])
            # The whole file repeats the pages of the numbered parts.
            names = [name for name in names if re.search(r"\d\.xml", name)] or names
            return tuple(self._listed_part(folder, name, files[name]) for name in names)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise _malformed(url, f"it is not a dump's status ({error!r})") from None

    def _finished_files(self, url: str, jobs: Mapping[str, Any]) -> Any:
        statuses = {job: jobs[job]["status"] for job in self._JOBS if job in jobs}
        for job, status in statuses.items():
            if status == "done":
                return jobs[job].get("files", {})
        found = ", ".join(f"{job} is {status}" for job, status in statuses.items())
        raise _Incomplete(f"{url} says that {found or 'no job dumps what is needed'}")

    def _listed_part(self, folder: str, name: str, entry: Mapping[str, Any]) -> Part:
        # The entry's own "url" starts at the host's root, which is wrong for most mirrors.
        algorithm = "sha1" if "sha1" in entry else "md5"
        if algorithm not in entry:
            raise _Incomplete(f"{folder}{name} has no checksum yet")
        return self._part(folder, name, int(entry["size"]), f"{algorithm}:{entry[algorithm]}")


class _LanguageLinks(_Legacy):
    _JOBS = ("langlinkstable",)


class _PageProperties(_Legacy):
    _JOBS = ("pagepropstable",)


# The two SQL tables are published with the legacy dumps only.
_LAYOUTS: dict[str, type[_Exports | _Legacy]] = {
    "exports": _Exports,
    "legacy": _Legacy,
    "langlinks": _LanguageLinks,
    "page_props": _PageProperties,
}


def _in_page_order(listing: str, names: list[str]) -> list[str]:
    """Check that each name is fit for a path and an address, and sort by first page id."""
    if not names:
        raise _Incomplete(f"{listing} lists no parts")
    for name in names:
        if not _PART_NAME.fullmatch(name):
            raise _malformed(listing, f"{name!r} is not the plain name of a part")
    return sorted(names, key=_first_page)


def _first_page(name: str) -> tuple[int, list[int]]:
    """Order by first page id, and by part number where a name has no page ids."""
    page = re.search(r"-p(\d+)[pr]\d", name)
    return int(page[1]) if page else 0, [int(number) for number in re.findall(r"\d+", name)]


def _absent(url: str, error: Refused) -> Exception:
    return _Incomplete(f"{url} does not exist ({error.status})") if error.missing else error


def _malformed(url: str, fault: str) -> UserError:
    return UserError(
        f"{url} cannot be used: {fault}. Check the base address and the layout, or use another "
        "mirror."
    )


def _wiki_name(language: str) -> str:
    if not re.fullmatch(r"[a-z]+([-_][a-z]+)*", language):
        raise UserError(
            f"{language!r} is not a Wikipedia's code. Give its subdomain, such as en or zh-yue."
        )
    return wiki_code(language).replace("-", "_") + "wiki"


def _checked_day(date: str) -> str:
    try:
        return datetime.date.fromisoformat(date).isoformat()
    except ValueError:
        raise UserError(f'{date!r} is not a run\'s date. Give YYYY-MM-DD or "latest".') from None
