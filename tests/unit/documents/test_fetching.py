from types import SimpleNamespace

import pytest

from api_server import ApiServer
from semkin.documents.reading import Document
from semkin.documents.topics.fetching import fetch_topics
from semkin.io.errors import UserError
from semkin.net.http import Client
from semkin.wiki import api

PAGES = {
    ("en", "Cat"): {"extract": "cats", "links": {"de": "Katze", "fr": "Minou", "nb": "Katt"}},
    ("en", "Felis"): "Cat",
    ("en", "Kitten"): {"extract": "kittens", "links": {"fr": "Chaton", "nb": "Katt"}},
    ("en", "R&B"): {"extract": "music"},
    ("en", "Mercury"): {"extract": "may be", "pageprops": {"disambiguation": ""}},
    ("fr", "Minou"): "Chat",
    ("fr", "Chaton"): "Chat#Petits",
    ("fr", "Chat"): {"extract": "chats"},
    ("no", "Katt"): {"extract": "katter"},
}


@pytest.fixture
def wiki(tmp_path, monkeypatch):
    """The server, a function that fetches titles, and every wait that was asked for."""
    waits = []
    monkeypatch.setattr(api.time, "sleep", waits.append)
    with ApiServer(PAGES) as server:
        client = Client("me@example.org", cache=tmp_path, sleep=waits.append)
        source = api.Api(client, server.url, tmp_path / "pages")
        yield server, lambda *titles: fetch_topics(source, titles, ["en", "fr", "no"]), waits


def test_redirects_continuation_and_missing_pages(wiki):
    server, fetch, waits = wiki
    found = fetch("felis", "Cat", "Kitten", "R&B", "Mercury", "Nothing")
    assert [document.topic for document in found["no"]] == [
        "Cat",
        "Kitten",
        "R&B",
        "Mercury",
        "Nothing",
    ]
    assert [document.text for document in found["en"]] == ["cats", "kittens", "music", "", ""]
    assert [d for d in found["fr"] if d.text] == [Document("Cat", "Chat", "chats")]
    assert [d for d in found["no"] if d.text] == [Document("Cat", "Katt", "katter")]
    assert all("maxlag=5" in path and "me@example.org" in agent for path, agent in server.requests)
    assert sum(waits) / len(server.requests) >= 60 / 200


@pytest.mark.parametrize("fault", ["maxlag", 429])
def test_a_busy_server_is_waited_for_and_pages_are_fetched_once(wiki, fault):
    server, fetch, waits = wiki
    server.faults.append(fault)
    assert fetch("R&B") == fetch("R&B")
    assert fetch("R&B")["en"][0].text == "music"
    assert len(server.requests) == 2
    assert max(waits) > 6


def test_other_errors_are_not_taken_for_missing_pages(wiki):
    server, fetch, _ = wiki
    server.faults.append("readapidenied")
    with pytest.raises(UserError, match="the server said: Sorry"):
        fetch("Cat")


RENAMED = {
    **{"zh-yue": "yue", "zh-min-nan": "nan", "zh-classical": "lzh", "als": "gsw", "no": "nb"},
    **{"bat-smg": "sgs", "fiu-vro": "vro", "roa-rup": "rup"},
}


@pytest.mark.parametrize("codes", [[*RENAMED, "be-x-old"], [*RENAMED.values(), "be-tarask"]])
def test_a_renamed_wiki_is_found_by_either_code(wiki, tmp_path, codes):
    server, _, _ = wiki
    links = dict.fromkeys([*RENAMED.values(), "be-tarask"], "Owl")
    hosts = [*RENAMED, codes[-1]]
    server.pages = {(host, "Owl"): {"extract": host} for host in hosts}
    server.pages["en", "Owl"] = {"extract": "en", "links": links}
    source = api.Api(Client("me@example.org", cache=tmp_path), server.url, tmp_path / "owls")
    found = fetch_topics(source, ["Owl"], ["en", *codes])
    assert [found[code][0].text for code in codes] == hosts


def test_a_link_to_a_section_is_lacking(wiki):
    server, fetch, _ = wiki
    server.pages = PAGES | {("en", "Paw"): {"extract": "paws", "links": {"fr": "Chat#Pattes"}}}
    assert [document.text for document in fetch("Paw", "Cat")["fr"]] == ["", "chats"]


def test_a_slow_or_failed_request_is_followed_by_a_rest(wiki, monkeypatch):
    server, fetch, _ = wiki
    rests, durations = [], iter([0.9, 1.1, 0.9, 0.1, 0.1])
    answer, clock = server.answer, SimpleNamespace(now=0, sleep=rests.append)
    clock.monotonic = lambda: clock.now

    def slow_answer(*asked):
        clock.now += next(durations)
        return answer(*asked)

    monkeypatch.setattr(api, "time", clock)
    server.answer, server.faults = slow_answer, [None, None, None, 429]
    fetch("A", "B", "C", "D")
    assert [rest >= 5 for rest in rests] == [False, False, True, False, True]


def formula(tex, *symbols, end="\n  \n"):
    """As TextExtracts prints MathML."""
    lines = ["  ", "    ", "      ", *(f"        {symbol}" for symbol in symbols), "      ", "    "]
    return "".join(f"\n{line}" for line in lines) + f"\n    {tex}{end}"


AREA = formula(r"{\displaystyle \pi r^{2}\{}", "π", "", "  r", "  2")


@pytest.mark.parametrize(
    ("extract", "text"),
    [
        (f"The area {AREA} grows, as does {AREA}.", "The area grows, as does."),
        (f"It is:\n{AREA}\nNext\n{AREA}{AREA} ends", "It is:\n\nNext\nends"),
        ("So " + formula(r"{\textstyle \sin x}", "sin", "x", end="\n  ") + " is odd", "So is odd"),
        (r"With {\displaystyle {\frac {a}{b}}} set {c}", "With set {c}"),
        ("A verse\n    set in\n  \nand {braces}", "A verse\n    set in\n  \nand {braces}"),
    ],
)
def test_formulas_are_dropped(wiki, extract, text):
    server, fetch, _ = wiki
    server.pages = {("en", "Disc"): {"extract": extract}}
    assert fetch("Disc")["en"][0].text == text
