"""The functions and classes that users import. The commands call the same functions.

Each name is loaded when it is first used, so that a command waits for no library but its own.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semkin.analyses.change.tables import Changes
    from semkin.api.comparison import Comparison, compare
    from semkin.api.concordance import examples
    from semkin.api.documents import align
    from semkin.api.evaluation import evaluate
    from semkin.api.induction import induce_lexicon
    from semkin.api.models import model_vectors
    from semkin.api.periods import change
    from semkin.api.training import train
    from semkin.documents.index import Index, Match, NothingToMatch
    from semkin.documents.model import Model
    from semkin.documents.pairing.pairs import Pair
    from semkin.documents.reading import Document
    from semkin.io.errors import UserError
    from semkin.lexicon.induction.inducing import InducedLexicon
    from semkin.translation import Translator
    from semkin.vectors.word_vectors import Vectors

_HOMES = {
    "Changes": "analyses.change.tables",
    "Comparison": "api.comparison",
    "Document": "documents.reading",
    "Index": "documents.index",
    "InducedLexicon": "lexicon.induction.inducing",
    "Match": "documents.index",
    "Model": "documents.model",
    "NothingToMatch": "documents.index",
    "Pair": "documents.pairing.pairs",
    "Translator": "translation",
    "UserError": "io.errors",
    "Vectors": "vectors.word_vectors",
    "align": "api.documents",
    "change": "api.periods",
    "compare": "api.comparison",
    "evaluate": "api.evaluation",
    "examples": "api.concordance",
    "induce_lexicon": "api.induction",
    "model_vectors": "api.models",
    "train": "api.training",
}

__all__ = [
    "Changes",
    "Comparison",
    "Document",
    "Index",
    "InducedLexicon",
    "Match",
    "Model",
    "NothingToMatch",
    "Pair",
    "Translator",
    "UserError",
    "Vectors",
    "align",
    "change",
    "compare",
    "evaluate",
    "examples",
    "induce_lexicon",
    "model_vectors",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"semkin.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
