"""What lemmas cost: tokenising and choosing the vocabulary, with and without them.

python benchmarks/words.py [FOLDER] [--tokens 200e6] [--text FILE --language CODE]
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import call, show
from scale import generate

from semkin.io.files import open_text
from semkin.readers.corpora.opening import open_corpus
from semkin.text.choosing import choose_tokenizer
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files


def repeat(folder: Path, tokens: int, source: str) -> None:
    """Real text has capitals, punctuation and stop words, but repeated it has few rare words."""
    with open_text(source) as stream:
        text = "".join(" ".join(json.loads(line)["text"].split()) + "\n" for line in stream)
    with (folder / "text").open("w", encoding="utf-8") as stream:
        stream.writelines([text] * round(tokens / len(text.split())))


def tokenize(folder: Path, language: str, lemmas: bool) -> None:
    tokenizer = choose_tokenizer(language, lemmas=lemmas)
    corpus = open_corpus([folder / "text"], language, wrapped=False)
    tokenize_files(corpus, folder / "tokens", tokenizer)


def vocabulary(folder: Path, language: str, lemmas: bool) -> int:
    return len(build_stream([folder / "tokens"], folder / "stream", min_count=12)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", help="on a disk with 3 GB free")
    parser.add_argument("--tokens", type=float, default=200e6)
    parser.add_argument("--text", help="JSON Lines to repeat (default: generated words)")
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    with TemporaryDirectory(dir=options.folder) as scratch:
        folder, tokens = Path(scratch), int(options.tokens)
        call(
            *(
                (repeat, folder, tokens, options.text)
                if options.text
                else (generate, folder, tokens)
            )
        )
        for lemmas in (False, True):
            work = f"{tokens / 1e6:.0f} M words of {options.language}, lemmas: {lemmas}"
            show(work, "tokenize", call(tokenize, folder, options.language, lemmas))
            measured = call(vocabulary, folder, options.language, lemmas)
            show(work, "vocabulary", measured, f"{measured.result:,} words")
