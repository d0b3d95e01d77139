"""`semkin translate`: the closest words in another language's space."""

from semkin.io.tables import print_rows
from semkin.translation import Translation, Translator


def main(words: list[str], source: str, target: str, results: str, top: int) -> None:
    translator = Translator(source, target, results)
    print_rows([Translation._fields, *(row for w in words for row in translator.translate(w, top))])
