"""What a run found, and what to beware of, in plain sentences. Findings rest on `adjusted`."""

import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import log

from semkin.report.naming import Look, Record, Records

LEVEL = 0.05
ENOUGH_CONCEPTS = 200
STRONG_SUPPORT = 0.95
NOTABLE_CHANCE = 0.02

_PARALLEL = 0.8  # The correlation of documents' log lengths that only translations reach.
_LISTED = 6


def interval(record: Record, value: str, low: str, high: str) -> str:
    numbers = [f"{float(record[c]):z.3f}" for c in (value, low, high) if record[c]]
    return "{} ({} to {})".format(*numbers) if record[low] else "".join(numbers)


def adjusted(record: Record) -> str:
    return interval(record, "adjusted", "adjusted_low", "adjusted_high")


def listed(items: Sequence[str]) -> str:
    if len(items) > _LISTED:
        return f"{', '.join(items[: _LISTED - 1])} and {len(items) - _LISTED + 1} others"
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def findings(tables: Mapping[str, Records], look: Look) -> Iterator[str]:
    pairs = sorted(tables["similarity"], key=lambda record: -float(record["adjusted"]))
    chance = {look.pair(r): max(float(r["adjusted_by_chance"]), 0) for r in tables["chance"]}
    above = sum(float(record["adjusted_low"]) > chance[look.pair(record)] for record in pairs)
    if len(pairs) == 1:
        verdict = "is clearly above chance" if above else "cannot be told from chance"
        yield (
            f"Over {pairs[0]['words']} concepts, {look.pair(pairs[0])} has an adjusted similarity "
            f"of {adjusted(pairs[0])}, which {verdict}."
        )
    elif not above:
        yield "Once word frequency is taken out, no pair is clearly more alike than chance."
    else:
        share = f"all {above:,}" if above == len(pairs) else f"{above:,} of the {len(pairs):,}"
        yield (
            f"Once word frequency is taken out, the languages of {share} pairs still arrange their "
            "words alike: the 95% interval of the adjusted similarity lies above chance."
        )
        if "comparable" not in pairs[0]:
            yield from _extremes(pairs, tables.get("differences", ()), look)
            yield from _groups(tables.get("group_differences", ()))
            yield from _clades(tables["tree"], look)
    yield (
        "This holds for these corpora and vectors, and for these concepts. Other text, or another "
        "way of training, can give other scores and another order."
    )


def _extremes(pairs: Records, differences: Records, look: Look) -> Iterator[str]:
    tests = [record for record in differences if record["score"] == "adjusted"]
    for word, record in (("highest", pairs[0]), ("lowest", pairs[-1])):
        name = f"{record['language_a']} {record['language_b']}"
        own = [test for test in tests if name in (test["first"], test["second"])]
        ties = sum(float(test["p_holm"]) >= LEVEL for test in own)
        verdict = f", though it cannot be told from {ties} of the other pairs" if ties else ""
        verdict = verdict or (
            ", and differs from every other pair" if own else "; that rank is untested"
        )
        yield f"{look.pair(record)} scores {word}, at {adjusted(record)}{verdict}."
    if tests:
        real = sum(float(test["p_holm"]) < LEVEL for test in tests)
        yield (
            f"Of the {len(tests):,} differences between pairs, {real:,} hold at the 5% level after "
            "correcting for their number."
        )


def _groups(differences: Records) -> Iterator[str]:
    """Only how each group compares with its own ties to another: the rest is in the table."""
    claims = []
    for test in differences:
        within, between = sorted((test["first"], test["second"]), reverse=True)
        group = within.removeprefix("within ")
        own = re.match(rf"between ({re.escape(group)} and |.* and {re.escape(group)}$)", between)
        if test["score"] == "adjusted" and group != within and own:
            gap = float(test["difference"]) * (1 if within == test["first"] else -1)
            gap *= float(test["p_holm"]) < LEVEL
            verdict = f"is {abs(gap):.3f} {'above' if gap > 0 else 'below'}"
            claims.append((abs(gap), verdict if gap else "cannot be told from", within, between))
    if len(claims) > _LISTED:
        yield (
            f"A group's own mean differs from its mean with another group in "
            f"{sum(claim[0] > 0 for claim in claims)} of {len(claims)} cases. The largest gaps "
            f"follow."
        )
    for _, verdict, within, between in sorted(claims, reverse=True)[:_LISTED]:
        yield f"The mean {within} {verdict} the mean {between}."


def _clades(tree: Records, look: Look) -> Iterator[str]:
    strong = (clade for clade in tree[:-1] if float(clade["support"]) >= STRONG_SUPPORT)
    sets = [f"{clade['left']} {clade['right']}".split() for clade in strong]
    if names := [listed(list(map(look.name, own))) for own in sorted(sets, key=len)]:
        rest = f"; and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
        shown = "; ".join(names[:_LISTED])
        yield f"Clusters in at least 95% of the resampled trees: {shown}{rest}."
    else:
        yield "No cluster of languages recurs in 95% of the resampled trees."


def cautions(
    tables: Mapping[str, Records], sketches: Mapping[str, Mapping[str, int]], look: Look
) -> Iterator[str]:
    corpora, vectors, first = tables["corpora"], tables["vectors"], tables["similarity"][0]

    def names(records: Records) -> str:
        return listed([look.name(record["language"]) for record in records])

    if "comparable" in first:
        yield (
            "Each pair is scored on its own concepts, so the scores are not comparable, and the "
            "tree and the map are only a rough guide."
        )
    if any(corpus["source"] == "sample" for corpus in corpora):
        yield (
            "The corpus is the sample: a small parallel text, the Bible. Parallel text raises the "
            "scores. Whole Wikipedias are one config file away: semkin init --preset wikipedia."
        )
    elif parallel := [
        p for p in combinations(sketches, 2) if is_parallel(*map(sketches.__getitem__, p))
    ]:
        pairs = listed(["–".join(map(look.name, pair)) for pair in parallel])
        yield (
            f"The corpora of {pairs} look like parallel text, since their documents' lengths "
            f"match. Parallel text raises the scores; the target `ceiling` tests that."
        )
    by_size = sorted(corpora, key=lambda corpus: int(corpus["tokens"]))
    if corpora and (ratio := int(by_size[-1]["tokens"]) / int(by_size[0]["tokens"])) > 2:
        yield (
            f"Corpus sizes differ more than twofold: {names(by_size[-1:])} has {ratio:.1f} times "
            f"the words of {names(by_size[:1])}. A smaller corpus scores lower; the target "
            f"`equal_size` removes that effect."
        )
    if 0 < len(bare := [c for c in corpora if c["stop_words"] == "0"]) < len(corpora):
        yield f"Stop words were kept in {names(bare)} only, which moves the scores."
    ready_made = [record for record in vectors if record["origin"] == "ready-made"]
    if ready_made and corpora:
        yield (
            f"This run mixes trained and ready-made vectors ({names(ready_made)}). The way of "
            "training moves a score, so a difference may be due to it and not to the languages."
        )
    if ranked := [record for record in vectors if record["frequency"] == "rank"]:
        yield f"For {names(ranked)}, a word's rank in the file stands in for its frequency."
    if unranked := [record for record in vectors if record["frequency"] == "unknown"]:
        yield (
            f"The vectors of {names(unranked)} are in alphabetical order, so their rank says "
            f"nothing of frequency, and the adjusted score does not control for it."
        )
    if len({record["dimensions"] for record in vectors}) > 1:
        yield "The vectors differ in their number of dimensions, which also moves scores."
    if min(int(record["words"]) for record in tables["similarity"]) < ENOUGH_CONCEPTS:
        yield (
            f"With under {ENOUGH_CONCEPTS} concepts the adjusted score is rough: it runs low for "
            "languages that are alike, and high for those that are not."
        )
    if (level := max(float(r["adjusted_by_chance"]) for r in tables["chance"])) > NOTABLE_CHANCE:
        yield f"Here, unrelated vectors would get an adjusted score of up to {level:.2f}."


def is_parallel(first: Mapping[str, int], second: Mapping[str, int]) -> bool:
    """From the lengths of two corpora's documents, by their keys."""
    shared = sorted(first.keys() & second.keys())
    lengths = [[log(sketch[key]) for key in shared] for sketch in (first, second)]
    if len(shared) < max(10, len(first) / 2) or any(len(set(own)) < 2 for own in lengths):
        return False
    return statistics.correlation(*lengths) > _PARALLEL
