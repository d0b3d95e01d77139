"""Word vectors from the layers of a language model on Hugging Face. It needs the extra `models`.

Each word is shown to the model alone, between the special tokens that its tokeniser adds. If that
adds none, the model's start token goes in front, since the first position of a model that
reads left to right is unlike all others. The word is cut into pieces as it would be after a space,
and its vector is the mean of their hidden states. A piece that is only a space does not count.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.extras import require_extra
from semkin.io.files import StrPath
from semkin.io.progress import Progress, log
from semkin.vectors.pretrained import language_tag, load_pretrained, set_language
from semkin.vectors.source import Source
from semkin.vectors.word_vectors import Vectors

FORMAT = store.Format("layers", 2)
MAX_PIECES = 60

_PIECES_AT_ONCE = 1024
_SPACES = ("▁", "Ġ", "</w>", "<0x20>", " ")  # As SentencePiece, BPE and bytes write a bare one.


class States(NamedTuple):
    """A model's hidden states for one language: by layer, a row for each word that it can spell.

    `revision` is the model's commit on Hugging Face, or None if it came from a folder.
    """

    model: str
    revision: str | None
    words: list[str]
    layers: Mapping[int, NDArray[np.float32]]


def save_states(by_language: Mapping[str, States], path: StrPath) -> None:
    with store.write(path, FORMAT) as saved:
        for code, states in by_language.items():
            saved.add_words(states.words, code)
            for number, values in states.layers.items():
                saved.append(f"{code} {number}", values)
            saved.facts[code] = states.model, states.revision, list(states.layers)


def load_states(path: StrPath) -> dict[str, States]:
    saved = store.Reader(path, FORMAT)
    return {
        code: States(
            name, commit, saved.words(code), {n: saved.mapped(f"{code} {n}") for n in layers}
        )
        for code, (name, commit, layers) in saved.facts.items()
    }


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
        facts = {"model": self.states.model, "revision": self.states.revision, "layer": self.number}
        return replace(kept, values=values, facts=facts)


class _Input(NamedTuple):
    """A word's token ids, and which of them are its pieces rather than special tokens or spaces."""

    word: str
    ids: list[int]
    in_word: list[bool]


class LanguageModel:
    """A model's tokeniser and encoder. `name` is a folder, or a name on Hugging Face."""

    def __init__(self, name: str, device: str = "cpu", revision: str | None = None) -> None:
        require_extra("transformers", "models")
        require_extra("torch", "models")
        import torch

        if device != "cpu" and not torch.cuda.is_available():
            raise UserError(f"No GPU can be used for {name}. Remove `device`, or give it cpu.")
        (self._tokenizer, network), commit = load_pretrained(name, revision, partial(_load, name))
        self.name, self.revision, self._network = name, commit, network.to(device).eval()
        after_space, alone = (self._tokenizer.tokenize(text) for text in ("a a", "a"))
        self._prefix = "" if after_space[-len(alone) :] == alone else " "

    def run(
        self,
        words: Sequence[str],
        language: str | None = None,
        layers: Sequence[int] | None = None,
        threads: int = 1,
    ) -> States:
        """Take all the layers, or those listed, in one pass. Layer 0 holds the embeddings.

        A batch is worked on by one thread, so the number of threads cannot reorder a sum.
        """
        import torch

        set_language(self.name, self._tokenizer, self._network, language)
        inputs = self._tokenize(list(dict.fromkeys(words)))
        widths = [states.shape[1] for states in self._means(language, None, inputs[:1])]
        numbers = sorted({*layers}) if layers else list(range(len(widths)))
        if stray := [number for number in numbers if not 0 <= number < len(widths)]:
            raise UserError(
                f"The model {self.name} has the layers 0 to {len(widths) - 1}, and no layer "
                f"{stray[0]}. Correct `layers`."
            )
        values = {number: np.empty((len(inputs), widths[number]), np.float32) for number in numbers}
        progress, done, before = Progress("words", len(inputs)), 0, torch.get_num_threads()
        pool = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        try:
            for means in pool.map(partial(self._means, language, numbers), _batches(inputs)):
                for target, rows in zip(values.values(), means, strict=True):
                    target[done : done + len(rows)] = rows
                done += len(means[0])
                progress.advance(len(means[0]))
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(before)
        return States(self.name, self.revision, [given.word for given in inputs], values)

    def _tokenize(self, words: Sequence[str]) -> list[_Input]:
        """The words that the model can spell, shortest first."""
        tokenizer, inputs, unknown = self._tokenizer, [], []
        start = tokenizer.eos_token_id if tokenizer.bos_token is None else tokenizer.bos_token_id
        for word in words:
            tokens = tokenizer(
                self._prefix + word, return_special_tokens_mask=True, split_special_tokens=True
            )
            ids, special = tokens["input_ids"], tokens["special_tokens_mask"]
            if not any(special) and start is not None:
                ids, special = [start, *ids], [1, *special]
            names = tokenizer.convert_ids_to_tokens(ids)
            in_word = [not (s or name in _SPACES) for name, s in zip(names, special, strict=True)]
            pieces = list(compress(ids, in_word))
            if pieces and special.count(0) <= MAX_PIECES and tokenizer.unk_token_id not in pieces:
                inputs.append(_Input(word, ids, in_word))
            else:
                unknown.append(word)
        if not inputs:
            raise UserError(f"The model {self.name} can spell none of the words. Choose another.")
        if unknown:
            log.warning(
                "warning: %s has no pieces for %d of the %d words, such as %r; they are left out",
                *(self.name, len(unknown), len(words), unknown[0]),
            )
        return sorted(inputs, key=lambda given: len(given.ids))

    def _means(
        self, language: str | None, numbers: Sequence[int] | None, batch: Sequence[_Input]
    ) -> list[NDArray[np.float32]]:
        """For each of those layers, the mean state of each word's pieces."""
        import torch

        device, config = self._network.device, self._network.config
        ids = torch.tensor([given.ids for given in batch], device=device)
        weights = torch.tensor([given.in_word for given in batch], device=device).float()
        weights = (weights / weights.sum(dim=1, keepdim=True))[:, :, None]
        more = {"attention_mask": torch.ones_like(ids), "output_hidden_states": True}
        if getattr(config, "use_lang_emb", False) and config.n_langs > 1:  # As XLM has.
            tag = language_tag(self.name, language, config.lang2id)
            more["langs"] = torch.full_like(ids, config.lang2id[tag])
        with torch.inference_mode():
            states = self._network(input_ids=ids, **more).hidden_states
            chosen = states if numbers is None else [states[number] for number in numbers]
            return [(layer * weights).sum(dim=1).cpu().numpy() for layer in chosen]


def _load(name: str, folder: str) -> tuple[Any, Any]:
    """The tokeniser, and the network without any decoder."""
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    saved_as = (config.architectures or [""])[0]  # AutoModel would add a decoder to T5's encoder.
    kind = getattr(transformers, saved_as if saved_as.endswith("EncoderModel") else "AutoModel")
    network, report = kind.from_pretrained(
        folder,
        trust_remote_code=False,
        use_safetensors=True,
        attn_implementation="eager",  # A model's settings could name a kernel to fetch.
        dtype=torch.float32,
        output_loading_info=True,
    )
    # The library fills in at random what the files lack. No state that is used passes these.
    unused = ("pooler", "decoder.") if network.config.is_encoder_decoder else ("pooler",)
    if lacking := sorted(k for k in report["missing_keys"] if not any(u in k for u in unused)):
        raise UserError(f"The model {name} has no weights for {lacking[0]}. Fetch it again.")
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UserError(f"The model {name} has no tokeniser. Save that in the same folder.")
    return tokenizer, network.get_encoder() if network.config.is_encoder_decoder else network


def _batches(inputs: Sequence[_Input]) -> Iterator[list[_Input]]:
    """Batches of one length each, so that nothing is padded."""
    for length, group in groupby(inputs, key=lambda given: len(given.ids)):
        words, size = list(group), _PIECES_AT_ONCE // length
        yield from (words[start : start + size] for start in range(0, len(words), size))
