"""The layers of a language model from Hugging Face, as sources of vectors. It is optional.

Each word is shown to the model alone, between the special tokens that its tokeniser adds. If that
adds none, the model's start token goes in front, since the first position of a model that
reads left to right is unlike all others. The word is cut into pieces as it would be after a space,
and its vector is the mean of those pieces' states.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.extras import require_extra
from semkin.io.files import StrPath, read_json, user_path
from semkin.io.progress import Progress, log
from semkin.vectors.source import Source
from semkin.vectors.word_vectors import Vectors

FORMAT = store.Format("layers", 1)
MAX_PIECES = 60

_PIECES_AT_ONCE = 1024
_DOWNLOADED = ["*.json", "*.txt", "*.model", "model*.safetensors"]


class States(NamedTuple):
    """What one pass of a model gave: by layer, a row for each of the words that it can spell."""

    model: str
    words: list[str]
    layers: Mapping[int, NDArray[np.float32]]

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            saved.add_words(self.words)
            for number, values in self.layers.items():
                saved.append(f"layer {number}", values)
            saved.facts = {"model": self.model, "layers": list(self.layers)}

    @classmethod
    def load(cls, path: StrPath) -> "States":
        saved = store.Reader(path, FORMAT)
        layers = {number: saved.mapped(f"layer {number}") for number in saved.facts["layers"]}
        return cls(saved.facts["model"], saved.words(), layers)


@dataclass
class Layer(Source):
    """One layer's vectors for those words of `like` that it has, with their frequencies."""

    states: States
    number: int
    like: Vectors

    remedy = "Choose another layer or model."

    @property
    def name(self) -> str:
        return f"layer {self.number} of {self.states.model}"

    def make(self) -> Vectors:
        rows = {word: row for row, word in enumerate(self.states.words)}
        kept = self.like.subset(np.array([word in rows for word in self.like.words], bool))
        values = self.states.layers[self.number][[rows[word] for word in kept.words]]
        return replace(
            kept, values=values, facts={"model": self.states.model, "layer": self.number}
        )


class _Shown(NamedTuple):
    """A word as the model sees it. `own` marks its pieces, as against the special tokens."""

    word: str
    ids: list[int]
    own: list[bool]


class LanguageModel:
    """`name` is a folder, or a model's name on Hugging Face. None of its own code is ever run."""

    def __init__(self, name: str, device: str = "cpu") -> None:
        require_extra("transformers", "models")
        require_extra("torch", "models")
        import torch
        import transformers

        if device != "cpu" and not torch.cuda.is_available():
            raise UserError(f"No GPU can be used for {name}. Remove `device`, or give it cpu.")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            folder = _folder(name)
            _refuse_other_weights(name, folder)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, trust_remote_code=False
            )
            network, report = transformers.AutoModel.from_pretrained(
                folder,
                trust_remote_code=False,
                use_safetensors=True,
                attn_implementation="eager",  # A model's settings could name a kernel to fetch.
                dtype=torch.float32,
                output_loading_info=True,
            )
        except UserError:
            raise
        except Exception as error:  # Each of the libraries under transformers has its own kinds.
            raise UserError(
                f"The model {name} cannot be loaded. Give its name on Hugging Face or its folder. "
                "It needs safetensors weights, and no code of its own. The library said: "
                f"{' '.join(str(error).split())[:300]}"
            ) from None
        # The library fills in at random what the files lack. No layer's states pass the pooler.
        if lacking := sorted(key for key in report["missing_keys"] if "pooler" not in key):
            raise UserError(f"The model {name} has no weights for {lacking[0]}. Fetch it again.")
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise UserError(f"The model {name} has no tokeniser. Save that in the same folder.")
        encoder = network.get_encoder() if network.config.is_encoder_decoder else network
        self.name, self._network = name, encoder.to(device).eval()
        after_space, alone = (self._tokenizer.tokenize(text) for text in ("a a", "a"))
        self._prefix = "" if after_space[-len(alone) :] == alone else " "

    def run(
        self, words: Sequence[str], layers: Sequence[int] | None = None, threads: int = 1
    ) -> States:
        """Take all the layers, or those listed, in one pass. Layer 0 holds the embeddings.

        A batch is worked on by one thread, so the number of threads cannot reorder a sum.
        """
        import torch

        shown = self._show(list(dict.fromkeys(words)))
        widths = [states.shape[1] for states in self._means(shown[:1], None)]
        numbers = sorted({*layers}) if layers else list(range(len(widths)))
        if stray := [number for number in numbers if not 0 <= number < len(widths)]:
            raise UserError(
                f"The model {self.name} has the layers 0 to {len(widths) - 1}, and no layer "
                f"{stray[0]}. Correct `layers`."
            )
        values = {number: np.empty((len(shown), widths[number]), np.float32) for number in numbers}
        progress, done, before = Progress("words", len(shown)), 0, torch.get_num_threads()
        pool = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        try:
            for means in pool.map(lambda batch: self._means(batch, numbers), _batches(shown)):
                for target, rows in zip(values.values(), means, strict=True):
                    target[done : done + len(rows)] = rows
                done += len(means[0])
                progress.advance(len(means[0]))
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(before)
        return States(self.name, [own.word for own in shown], values)

    def _show(self, words: Sequence[str]) -> list[_Shown]:
        """The words that the model can spell, shortest first."""
        tokenizer, shown, unknown = self._tokenizer, [], []
        start = tokenizer.eos_token_id if tokenizer.bos_token is None else tokenizer.bos_token_id
        for word in words:
            pieces = tokenizer(
                self._prefix + word, return_special_tokens_mask=True, split_special_tokens=True
            )
            ids, own = pieces["input_ids"], [not s for s in pieces["special_tokens_mask"]]
            if not 0 < sum(own) <= MAX_PIECES or any(
                piece == tokenizer.unk_token_id and mine
                for piece, mine in zip(ids, own, strict=True)
            ):
                unknown.append(word)
            elif all(own) and start is not None:
                shown.append(_Shown(word, [start, *ids], [False, *own]))
            else:
                shown.append(_Shown(word, ids, own))
        if not shown:
            raise UserError(f"The model {self.name} can spell none of the words. Choose another.")
        if unknown:
            log.warning(
                "warning: %s has no pieces for %d of the %d words, such as %r; they are left out",
                *(self.name, len(unknown), len(words), unknown[0]),
            )
        return sorted(shown, key=lambda own: len(own.ids))

    def _means(
        self, batch: Sequence[_Shown], numbers: Sequence[int] | None
    ) -> list[NDArray[np.float32]]:
        import torch

        device = self._network.device
        ids = torch.tensor([own.ids for own in batch], device=device)
        weights = torch.tensor([own.own for own in batch], dtype=torch.float32, device=device)
        weights = (weights / weights.sum(dim=1, keepdim=True))[:, :, None]
        with torch.inference_mode():
            states = self._network(
                input_ids=ids, attention_mask=torch.ones_like(ids), output_hidden_states=True
            ).hidden_states
            chosen = states if numbers is None else [states[number] for number in numbers]
            return [(own * weights).sum(dim=1).cpu().numpy() for own in chosen]


def _batches(shown: Sequence[_Shown]) -> Iterator[list[_Shown]]:
    """Of one length each, so that nothing is padded."""
    for length, group in groupby(shown, key=lambda own: len(own.ids)):
        words, size = list(group), _PIECES_AT_ONCE // length
        yield from (words[start : start + size] for start in range(0, len(words), size))


def _folder(name: str) -> Path:
    """Of a model on Hugging Face, only the settings, the tokeniser and safetensors are fetched."""
    if user_path(name).is_dir():
        return user_path(name)
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(name, allow_patterns=_DOWNLOADED, ignore_patterns="*/*"))


def _refuse_other_weights(name: str, folder: Path) -> None:
    """Asking the library for safetensors is not enough: a model's files can name a pickle."""
    named: list[Any] = [read_json(folder / "config.json").get("transformers_weights")]
    for index in folder.glob("**/*.safetensors.index.json"):
        named += read_json(index)["weight_map"].values()
    if not any(folder.glob("*.safetensors")) or not all(
        str(file).endswith(".safetensors") for file in named if file
    ):
        raise UserError(
            f"The weights of the model {name} are not safetensors, and semkin loads no others, "
            "since a pickle can run code. Save it again with save_pretrained, and name that folder."
        )
