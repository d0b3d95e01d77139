"""How often semkin counts a content word under a wrong word, by the lemmas of treebanks.

python benchmarks/lemmas.py FOLDER [--languages en,de] [--text 'corpora/{language}.txt'] [--list 20]

FOLDER holds CoNLL-U files of Universal Dependencies under their published names, at any depth.
semkin is given a language's word forms alone. Each noun, verb, adjective and adverb then ends up
under the treebank's lemma (right), under itself although that is not its lemma (unlemmatised), or
under some other word (wrong). With --text, more text joins the treebank's, as evidence only.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from semkin.io.files import open_text
from semkin.text.choosing import choose_tokenizer
from semkin.text.gathering import gather_words

CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}
OUTCOMES = ("right", "unlemmatised", "wrong")
COMPOUND_MARKS = str.maketrans("", "", "#=_")


def score(language: str, treebanks: list[Path], text: Path | None) -> dict[str, Counter]:
    """For each outcome, the uses of each (form, treebank's lemma, semkin's word)."""
    tokenizer = choose_tokenizer(language, lemmas=True)
    uses, gold = Counter(), Counter()
    for line in (line for path in treebanks for line in path.read_text("utf-8").split("\n")):
        number, *cells = line.split("\t")
        if number.isdecimal():
            forms, lemmas = map(tokenizer.runs, (cells[0], cells[1].translate(COMPOUND_MARKS)))
            uses.update(forms)
            if cells[2] in CONTENT and len(forms) == len(lemmas) == 1:
                gold[forms[0], lemmas[0]] += 1
    if text and text.exists():
        with open_text(text) as stream:
            for chunk, count in Counter(c for line in stream for c in line.split()).items():
                for form in tokenizer.forms(chunk):
                    uses[form] += count
    forms = [form for form in uses if not tokenizer.is_stop_word(tokenizer.key(form))]
    words = gather_words(forms, np.array([uses[form] for form in forms]), tokenizer, 1, None)
    word_of = {f: words.words[n] for f, n in zip(forms, words.of_form, strict=True) if n >= 0}
    outcomes = defaultdict(Counter)
    for (form, lemma), count in gold.items():
        written, meant = tokenizer.key(form), tokenizer.key(lemma)
        if not (tokenizer.is_stop_word(written) or tokenizer.is_stop_word(meant)):
            word = tokenizer.key(word_of.get(form, "(a stop word)"))
            outcome = "right" if word == meant else "unlemmatised" if word == written else "wrong"
            outcomes[outcome][form, lemma, word] += count
    return outcomes


def report(name: str, counts: Counter) -> None:
    shares = (f"{100 * counts[outcome] / counts.total():.2f}" for outcome in OUTCOMES)
    print(name, counts.total(), counts["wrong"], *shares, sep="\t", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--languages", help="codes between commas (default: all in the folder)")
    parser.add_argument("--text", help="plain text, with {language} in its path")
    parser.add_argument("--list", type=int, default=0, help="show so many of the commonest faults")
    options = parser.parse_args()
    files = defaultdict(list)
    for path in sorted(options.folder.rglob("*.conllu")):
        files[path.name.partition("_")[0]].append(path)
    print("language", "tokens", "wrong", *(f"{outcome}_%" for outcome in OUTCOMES), sep="\t")
    totals = Counter()
    for code in options.languages.split(",") if options.languages else sorted(files):
        more = Path(options.text.format(language=code)) if options.text else None
        outcomes = score(code, files[code], more)
        counts = Counter({outcome: outcomes[outcome].total() for outcome in OUTCOMES})
        report(code, counts)
        totals += counts
        for outcome in OUTCOMES[1:] if options.list else ():
            faults = outcomes[outcome].most_common(options.list)
            print(f"  {outcome}:", *("{}({})>{}:{}".format(*fault, n) for fault, n in faults))
    report("all", totals)
