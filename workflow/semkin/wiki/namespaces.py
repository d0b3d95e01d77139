"""A wiki's link prefixes, such as `File:` and `fr:`, from its dump and from mwconstants."""

from collections.abc import Mapping
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

from semkin.config.languages import lineage, wiki_code
from semkin.wiki.brackets import HIDDEN_LINK, LINK


def _frozen(module: str) -> Any:
    """Load a module of `mwconstants`' data alone. Its package would import an HTTP client too."""
    package: Any = find_spec("mwconstants")
    spec: Any = PathFinder.find_spec(module, [str(Path(package.origin).with_name("constants"))])
    spec.loader.exec_module(data := module_from_spec(spec))
    return data


MEDIA_EXTENSIONS = _frozen("c_media").MEDIA_EXTENSIONS
_LANGUAGES = _frozen("c_languages").WIKIPEDIA_LANGUAGES
_ALIASES = _frozen("c_namespaces").NAMESPACE_ALIASES

_FILES_AND_CATEGORIES = (6, 14)
_CANONICAL = {"File": HIDDEN_LINK, "Image": HIDDEN_LINK, "Category": HIDDEN_LINK, "Media": LINK}
# Codes that language links use although the frozen table has no open wiki under them.
_OTHER_LANGUAGES = """aa be-tarask be-x-old cho cz dk gsw ho hz ii jp kj kr lzh mh minnan mo mus nan
    nb ng ru-sib rup sgs tlh tokipona vro yue zh-cn zh-tw"""
_SISTER_PROJECTS = """b c commons d m meta mw n q s species v voy w wikibooks wikidata wikinews
    wikipedia wikiquote wikisource wikispecies wikiversity wikivoyage wikt wiktionary"""


def alias_code(language: str) -> str:
    """Return the wiki whose markup a language takes: `pt` for `pt-BR`, but `zh-yue` for itself."""
    codes = list(map(wiki_code, lineage(language.lower().replace("_", "-"))))
    return next((code for code in codes if code in _ALIASES), codes[-1])


def link_prefixes(code: str, namespaces: Mapping[str, int]) -> dict[str, int]:
    """Give the kind of link that each known prefix makes. `namespaces` are the dump's own."""
    kinds = dict.fromkeys([*_LANGUAGES, *_OTHER_LANGUAGES.split()], HIDDEN_LINK)
    kinds |= dict.fromkeys([code, *_SISTER_PROJECTS.split()], LINK) | _CANONICAL
    for name, entry in _ALIASES.get(code, {}).items():
        if kind := _CANONICAL.get(entry.get("canonical", name)):
            kinds |= dict.fromkeys([name, *entry.get("aliases", ())], kind)
    listed = [name for name, key in namespaces.items() if key in _FILES_AND_CATEGORIES]
    return kinds | dict.fromkeys(listed, HIDDEN_LINK)
