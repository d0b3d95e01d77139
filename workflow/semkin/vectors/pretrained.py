"""Open pretrained models from Hugging Face or a folder, without running code or loading pickles."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from semkin.config.languages import base_language
from semkin.io.errors import UserError
from semkin.io.files import read_json, user_path

T = TypeVar("T")

_TOKENISER_FILES = ("*.codes", "*.json", "*.model", "*.spm", "*.txt")  # And the settings.
_WEIGHTS = ("model*.safetensors", "*/model*.safetensors")
_OTHER_RUNTIMES = ("coreml/*", "onnx/*", "openvino/*", "original/*")
# As in fra_Latn (NLLB), fr_XX (mBART and X-MOD), __fr__ (M2M-100) or fr (XLM).
_LANGUAGE_TAG = re.compile(r"_*([a-z]{2,3})(?:_([A-Z][a-z]{3})|_[A-Z]{2})?_*")


def check_revision(name: str, revision: str | None) -> None:
    if revision and user_path(name).is_dir():
        raise UserError(f"The model {name} is a folder, which has no revisions. Remove {revision}.")


def load_pretrained(
    name: str, revision: str | None, load: Callable[[str], T]
) -> tuple[T, str | None]:
    """Call `load` on a folder that holds only a model's settings, tokeniser and safetensors.

    Args:
        name: a folder, or a model's name on Hugging Face.
        revision: a branch, tag or commit on Hugging Face.

    Returns:
        What `load` gave, and the commit that was used, which is None for a folder.
    """
    import transformers
    from huggingface_hub import snapshot_download

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder, commit = user_path(name).absolute(), None
    check_revision(name, revision)
    try:
        if not folder.is_dir():
            files = {
                "allow_patterns": [*_TOKENISER_FILES, *_WEIGHTS],
                "ignore_patterns": [*_OTHER_RUNTIMES],
            }
            folder = Path(snapshot_download(name, revision=revision, **files))
            commit = folder.name
        with TemporaryDirectory() as safe:
            _link_safe_files(name, folder, Path(safe))
            return load(safe), commit
    except UserError:
        raise
    except Exception as error:  # Each of the libraries under transformers has its own kinds.
        raise UserError(
            f"The model {name}{f' at revision {revision}' * bool(revision)} cannot be loaded. Give "
            "its name on Hugging Face or its folder. It needs safetensors weights, and no code of "
            f"its own. The library said: {' '.join(str(error).split())[:300]}"
        ) from None


def _link_safe_files(name: str, folder: Path, safe: Path) -> None:
    """Asking the libraries for safetensors is not enough: a model's files can name a pickle."""
    for pattern in (*_TOKENISER_FILES, "*.safetensors"):
        for file in folder.rglob(pattern):
            link = safe / file.relative_to(folder)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(file)
    named = [read_json(file).get("transformers_weights") for file in safe.rglob("config.json")]
    for index in safe.rglob("*.safetensors.index.json"):
        named += read_json(index)["weight_map"].values()
    if not any(safe.rglob("*.safetensors")) or not all(
        str(file).endswith(".safetensors") for file in named if file
    ):
        raise UserError(
            f"The weights of the model {name} are not safetensors, and semkin loads no others, "
            "since a pickle can run code. Save it again with save_pretrained, and name that folder."
        )


def set_language(name: str, tokenizer: Any, network: Any, language: str | None) -> None:
    """Tell a model the language of its input, if it has a tag or an adapter for each."""
    if hasattr(tokenizer, "src_lang"):
        tags = getattr(tokenizer, "lang_code_to_id", None) or tokenizer.get_added_vocab()
        tokenizer.src_lang = language_tag(name, language, tags).strip("_")
    if hasattr(network, "set_default_language"):
        network.set_default_language(language_tag(name, language, network.config.languages))


def language_tag(name: str, language: str | None, tags: Collection[str]) -> str:
    """The model's tag for a language code, in the script that the code names or usually has."""
    from babel.core import get_global

    if language is None:
        raise UserError(
            f"The model {name} must be told the language of its words. Give `language`."
        )
    if language in tags:
        return language
    aliases, likely = get_global("language_aliases"), get_global("likely_subtags")

    def standard(code: str) -> str:
        return "nb" if code == "no" else str(aliases.get(code, code)).partition("_")[0]

    base, subtags = standard(base_language(language)), language.split("-")[1:]
    scripts = {
        match[2] or "": match[0]
        for match in map(_LANGUAGE_TAG.fullmatch, sorted(tags))
        if match and standard(match[1]) == base
    }
    usual = likely.get("_".join([base, *subtags[:1]])) or likely.get(base, "")
    for script in (*subtags, *usual.split("_")[1:], "", *scripts):
        if script in scripts:
            return scripts[script]
    raise UserError(f"The model {name} has no tag for the language {language}. Choose another.")
