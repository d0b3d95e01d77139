"""A client of the MediaWiki API that fetches articles, within Wikimedia's limits on requests."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from semkin.config.languages import wiki_code
from semkin.io.errors import UserError
from semkin.io.files import StrPath, read_json, text_digest, write_json
from semkin.io.progress import log
from semkin.net.http import Client, Interrupted

SECONDS_BETWEEN_REQUESTS = 0.35  # Wikimedia allows 200 a minute.
SLOW_SECONDS = 1.0
REST_SECONDS = 5.0  # Its Robot policy asks for this after a slow request, or one that fails.

_MOST_CONTINUATIONS = 50
_QUERY = {
    **{"action": "query", "format": "json", "formatversion": "2", "maxlag": "5", "redirects": "1"},
    **{"prop": "extracts|langlinks|pageprops|info", "explaintext": "1", "lllimit": "max"},
    "exsectionformat": "plain",
}

Page = dict[str, Any]


class Api:
    """Asks for one page at a time. Pages are kept in `cache`, with their revision ids."""

    def __init__(self, client: Client, address: str, cache: StrPath) -> None:
        self._client, self._address, self._cache = client, address, Path(cache)
        self._wait = SECONDS_BETWEEN_REQUESTS

    def article(self, language: str, title: str) -> Page | None:
        """The page that a title leads to, unless that is no article of its own."""
        key = text_digest(f"{self._address} {language} {title}")[:32]
        path = self._cache / f"{key}.json"
        if path.exists():
            page: Page = read_json(path)
        elif "extract" in (page := self._fetch(language, title)):
            write_json(page, path)
        faults = {
            "does not exist": not page.get("extract", "").strip() or page.get("ns") != 0,
            "is a disambiguation page": "disambiguation" in page.get("pageprops", {}),
            "redirects to a section of another article": page.get("section"),
        }
        for fault in filter(faults.get, faults):
            log.warning("%s: the article %r %s", language, title, fault)
            return None
        return page

    def _fetch(self, language: str, title: str) -> Page:
        # Of the wikis with two codes, this one alone has moved to the newer.
        subdomain = language if language == "be-tarask" else wiki_code(language)
        address = self._address.replace("{language}", subdomain)
        page: Page = {"langlinks": []}
        more: Mapping[str, str] = {}
        for _ in range(_MOST_CONTINUATIONS):
            reply = self._ask(f"{address}?{urlencode(_QUERY | {'titles': title, **more})}")
            query = reply.get("query", {})
            if any(step.get("tofragment") for step in query.get("redirects", ())):
                page["section"] = True
            for part in query.get("pages", ()):
                page |= part | {"langlinks": page["langlinks"] + part.get("langlinks", [])}
            if not (more := reply.get("continue", {})):
                return page
        raise UserError(f"{address} never finishes its answer on {title!r}. Check the address.")

    def _ask(self, url: str) -> dict[str, Any]:
        def attempt() -> dict[str, Any]:
            time.sleep(self._wait)
            self._wait, start = REST_SECONDS, time.monotonic()
            with self._client.open(url) as response:
                content, asked = response.content, response.headers.get("Retry-After", "")
            quick = time.monotonic() - start <= SLOW_SECONDS
            try:
                reply = dict(json.loads(content))
            except (ValueError, TypeError):
                raise UserError(f"{url} did not answer in JSON. Check wikipedia.api_url.") from None
            # These come with the status 200.
            if (error := reply.get("error")) and error.get("code") in ("maxlag", "ratelimited"):
                self._wait = max(self._wait, float(asked) if asked.isdecimal() else 0)
                raise Interrupted(f"the server is busy ({error['code']})")
            if error:
                raise UserError(f"{url}: the server said: {error.get('info', error)}")
            if quick:
                self._wait = SECONDS_BETWEEN_REQUESTS
            return reply

        return self._client.retry(url, attempt)
