"""The accuracy and speed of `semkin change`, on texts that you download.

    change.py trials en-a=PATH en-b=PATH   random deals, planted changes and the real ranking
    change.py graded en-a=PATH en-b=PATH --answers graded.txt   against SemEval-2020 Task 1
    change.py speed [en-a=PATH ...]        by default on 15 million random words in four periods

A PATH may be several, with `:` between them.
"""

import argparse
import tempfile
from pathlib import Path

import measuring
import numpy as np
from scipy import sparse, stats

from semkin.analyses.change.comparison import Periods
from semkin.analyses.change.design import WINDOW
from semkin.analyses.change.periods import Period, pool_periods
from semkin.analyses.change.tables import find_changes
from semkin.analyses.change.usage import context_space
from semkin.config.settings import load_settings
from semkin.glove.counting import count_cooccurrences
from semkin.glove.tiles import Tiles
from semkin.readers.paths import find_files
from semkin.text.choosing import choose_tokenizer
from semkin.text.groups import TextGroups
from semkin.text.tokens import tokenize_files

MIN_COUNT = load_settings({})["change"]["min_count"]
PLANTED, PLANTED_USES = 100, 50


class Texts:
    """Whole texts, which can be dealt into periods anew. No deal changes their contexts' space."""

    def __init__(self, periods, vocabulary, work):
        self.vocabulary, self.work, self.texts = vocabulary, work, []
        for period in periods:
            texts = period.documents.texts
            owners = np.repeat(texts, np.diff(period.documents.stops, prepend=-1))
            ordered = period.ids[np.argsort(owners, kind="stable")]
            self.texts += np.split(ordered, np.cumsum(np.bincount(owners))[:-1])

    def period(self, members, table=None):
        ids = np.concatenate([self.texts[n] for n in members])
        keys = np.repeat(members, [np.sum(self.texts[n] < 0) for n in members]).astype(np.uint64)
        ids = ids if table is None else table[ids]
        return Period(ids, np.flatnonzero(ids < 0), keys, len(self.vocabulary))

    def deal(self, seed, sizes=None):
        order = np.random.default_rng(seed).permutation(len(self.texts))
        first, second = sizes or (len(order) // 2, len(order))
        return order[:first], order[first : first + second]

    def space(self, periods):
        ids = np.concatenate([period.ids for period in periods])
        whole = Period(ids, np.int64([len(ids) - 1]), np.uint64([0]), len(self.vocabulary))
        return context_space(counted(whole, self.work), self.vocabulary, 1, 1)


def counted(period, work):
    groups = TextGroups(period, 1)
    groups.write(range(groups.number), work / "all")
    count_cooccurrences(work / "all", work / "all.counts", window=WINDOW)
    return Tiles([work / "all.counts"])


def compared(periods, contexts):
    return Periods(periods, contexts, MIN_COUNT, 1).compare((0, 1))


def random_deals(texts, contexts, deals, sizes=None):
    rows = []
    for seed in range(deals):
        found, (_, rates) = compared(list(map(texts.period, texts.deal(seed, sizes))), contexts)
        rows.append([np.mean(found.p < 0.05), np.mean(found.low > 0), np.mean(rates < 0.05)])
        rows[-1] += [stats.false_discovery_control(p).min() < 0.05 for p in (found.p, rates)]
        rows[-1] += [found.overall_p < 0.05]
    shares, deals_with = np.split(np.transpose(rows), 2)
    print(
        f"{deals} random deals, {len(found.words):,} words: p < 0.05 for {shares[0].mean():.1%} "
        f"({shares[0].min():.1%} to {shares[0].max():.1%}), an interval above 0 for "
        f"{shares[1].mean():.1%}, frequency's p < 0.05 for {shares[2].mean():.1%}. Deals with a "
        "word found: {:.0f}; with a frequency found: {:.0f}; said to differ: {:.0f}".format(
            *deals_with.sum(axis=1)
        ),
        flush=True,
    )
    return found


def planted(texts, seed):
    """In a random deal, each planted word keeps its uses and gets the later ones of the next."""
    members = texts.deal(seed)
    early, late = map(texts.period, members)
    common = np.flatnonzero(np.minimum(early.counts, late.counts) >= PLANTED_USES)
    places = 2 * np.random.default_rng(seed).choice(len(common) // 2, PLANTED, replace=False)
    table = np.int32([*range(len(texts.vocabulary)), -1])
    table[common[places + 1]] = common[places]
    periods = [early, texts.period(members[1], table)]
    found, _ = compared(periods, texts.space(periods))
    return int(np.isin(found.words[np.argsort(-found.change)[:PLANTED]], common[places]).sum())


def trials(parts, work, options):
    vocabulary, by_code = pool_periods(parts, work / "stream", MIN_COUNT)
    periods = list(by_code.values())
    texts = Texts(periods, vocabulary, work)
    contexts = texts.space(periods)
    dealt = random_deals(texts, contexts, options.deals, options.sizes)
    print("Planted words in the top 100:", *(planted(texts, n) for n in range(options.plantings)))
    real, _ = compared(periods, contexts)
    uses = np.fromiter(vocabulary.values(), float)[real.words]
    _, *rows = np.intersect1d(real.words, dealt.words, return_indices=True)
    print(
        f"The real ranking of {len(uses):,} words: Spearman's correlation with frequency is "
        f"{stats.spearmanr(real.change, uses).statistic:.2f}, and with a random deal's "
        f"{stats.spearmanr(real.change[rows[0]], dealt.change[rows[1]]).statistic:.2f}"
    )


def ppmi_rows(period, work):
    rows, columns, counts = map(np.concatenate, zip(*counted(period, work).triples(), strict=True))
    totals = np.bincount(rows, counts, len(period.counts))
    pmi = np.log(counts / totals[rows] / (totals**0.75 / np.sum(totals**0.75))[columns])
    return sparse.csr_array((pmi.clip(0), (rows, columns)), (len(totals),) * 2)


def graded(parts, work, options):
    answers = dict(line.split() for line in options.answers.read_text("utf-8").splitlines())
    found = find_changes(parts, work, min_count=MIN_COUNT, seed=1)
    ours = {row["word"]: row["change"] for row in [*found.words, *found.names]}
    words = [word for word in answers if word in ours]
    vocabulary, periods = pool_periods(parts, work / "again", MIN_COUNT)
    ranks = [list(vocabulary).index(word) for word in words]
    a, b = (ppmi_rows(period, work)[ranks] for period in periods.values())
    cosines = (a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))
    for name, scores in (("change", list(map(ours.get, words))), ("plain cosine", -cosines)):
        data = scores, [float(answers[word]) for word in words]
        rho = stats.spearmanr(*data).statistic
        reach = 1.96 * np.sqrt((1 + rho**2 / 2) / (len(words) - 3))  # Bonett and Wright's.
        low, high = np.tanh(np.arctanh(rho) + np.array([-reach, reach]))
        print(f"{name:14}{rho:5.2f} ({low:.2f} to {high:.2f}), {len(words)}/{len(answers)} words")


def speed(parts, work, _):
    measured = measuring.call(changes_in_two_threads, parts, work)
    measuring.show(f"{len(parts)} periods", "semkin change", measured, f"{measured.result} words")


def changes_in_two_threads(parts, work):
    found = find_changes(parts, work, min_count=MIN_COUNT, seed=1, threads=2)
    found.save(work)
    return len(found.words) + len(found.names)


def random_periods(work):
    random = np.random.default_rng(1)
    words = np.array([f"w{number}" for number in range(30_000)])
    chances = 1 / np.arange(10, 10 + len(words)) ** 1.2
    chances /= chances.sum()
    for period in range(4):
        (folder := work / f"text-{period}").mkdir()
        for text, lines in enumerate(random.choice(len(words), (250, 250, 60), p=chances)):
            (folder / f"{text}.txt").write_text("\n".join(map(" ".join, words[lines].tolist())))
        yield f"qaa-{period}={folder}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["trials", "graded", "speed"])
    parser.add_argument("periods", nargs="*", metavar="LANGUAGE=PATH")
    parser.add_argument("--answers", type=Path, help="each word with its graded change")
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--plantings", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs=2, help="the texts of a deal (default: halves)")
    options = parser.parse_args()
    tokenized = options.task == "graded" or not options.periods  # SemEval's texts are lemmas.
    with tempfile.TemporaryDirectory() as folder:
        work, parts = Path(folder), {}
        for code, paths in (text.split("=") for text in options.periods or random_periods(work)):
            tokenizer = choose_tokenizer(code, lemmas=True, tokenized=tokenized)
            files = [file for path in paths.split(":") for file in find_files(path)]
            tokenize_files(files, work / code, tokenizer)
            parts[code] = [work / code]
        {"trials": trials, "graded": graded, "speed": speed}[options.task](parts, work, options)


if __name__ == "__main__":
    main()
