"""Compare texts with a multilingual sentence encoder, which reads long ones in chunks."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.documents.features.bags import unit_rows
from semkin.io import arrays, store
from semkin.io.errors import UserError
from semkin.io.extras import require_extra
from semkin.io.files import StrPath, user_path
from semkin.io.progress import Progress
from semkin.vectors.pretrained import load_pretrained, set_language

FORMAT = store.Format("encodings", 2)

CHUNK_TOKENS = 48  # A sentence or two, which short queries match best.
WHOLE_TOKENS = 128  # A passage stays whole: a fragment would count as much as the rest.
SHARE = 0.25  # Of a combined score; the default method has the rest.

AUTO_PROMPT = "auto"

_SHARPNESS = 20
_CHUNKS_AT_ONCE = 768


class Encodings(NamedTuple):
    """Text i has the unit vectors `chunks[bounds[i]:bounds[i + 1]]`, at least one."""

    chunks: NDArray[np.float32]
    bounds: NDArray[np.int64]
    means: NDArray[np.float32]

    @classmethod
    def of(cls, chunks: NDArray[np.float32], sizes: Sequence[int]) -> "Encodings":
        bounds = np.cumsum([0, *sizes])
        return cls(chunks, bounds, unit_rows(np.add.reduceat(chunks, bounds[:-1])))

    def take(self, rows: Sequence[int]) -> "Encodings":
        pieces = [self.chunks[self.bounds[row] : self.bounds[row + 1]] for row in rows]
        return self.of(np.concatenate(pieces), list(map(len, pieces)))

    def scores(self, queries: "Encodings") -> NDArray[np.float32]:
        """(queries, documents): a soft maximum of the cosines with a document's chunks.

        A query of n chunks is no longer about one spot, so that has a share of 1/n, and the
        cosine with the document's mean has the rest.
        """
        weights = np.exp(_SHARPNESS * (queries.means @ self.chunks.T))
        totals = np.add.reduceat(weights, self.bounds[:-1], axis=1)
        best = np.log(totals / np.diff(self.bounds).astype(np.float32)) / _SHARPNESS
        share = 1 / np.diff(queries.bounds)[:, None].astype(np.float32)
        return np.asarray(share * best + (1 - share) * (queries.means @ self.means.T))

    def save(self, path: StrPath, encoder: "SentenceEncoder") -> None:
        with store.write(path, FORMAT) as saved:
            arrays.put(saved, "texts", self)
            saved.facts["encoder"] = encoder.pinned()

    @classmethod
    def load(cls, path: StrPath) -> "Encodings":
        return arrays.get(store.Reader(path, FORMAT), "texts", cls)


def combine(default: NDArray[np.float32], encoder: NDArray[np.float32]) -> NDArray[np.float32]:
    return (1 - SHARE) * default + SHARE * encoder


class SentenceEncoder(NamedTuple):
    """A sentence-transformers model, by its name on Hugging Face or its folder.

    `prompt` goes before every text, since documents and queries are compared as equals.
    `AUTO_PROMPT` stands for the model's default prompt, or else its prompt for queries; None for
    its default prompt alone.
    """

    name: str
    prompt: str | None = AUTO_PROMPT
    revision: str | None = None

    @classmethod
    def of_encodings(cls, paths: Sequence[StrPath]) -> "SentenceEncoder | None":
        """The encoder that made these files, with the commit that it was at."""
        found = {cls(*store.Reader(path, FORMAT).facts["encoder"]) for path in paths}
        if len(found) > 1:
            commits = " or ".join(sorted(str(encoder.revision) for encoder in found))
            raise UserError(
                "The encoder changed on Hugging Face between two languages. Set "
                f"documents.encoder_revision to {commits}."
            )
        return next(iter(found), None)

    def pinned(self) -> "SentenceEncoder":
        """With the commit that is loaded as its revision, so that it keeps these weights."""
        return self._replace(revision=_load(self.name, self.revision)[1])

    def encode(self, texts: Sequence[str], language: str, threads: int | None = None) -> Encodings:
        model, prompt = _load(self.name, self.revision)[0], self.prompt
        import torch

        set_language(self.name, model.tokenizer, model.transformers_model, language)
        if prompt == AUTO_PROMPT:
            prompt = model.prompts.get(model.default_prompt_name or "query")
        if threads:
            torch.set_num_threads(threads)
        room = model.max_seq_length - len(_token_starts(model, prompt or ""))
        pieces = [_chunks(model, text, room) for text in texts]
        chunks = [chunk for text in pieces for chunk in text]
        progress, vectors = Progress("chunks", len(chunks)), []
        for start in range(0, len(chunks), _CHUNKS_AT_ONCE):
            batch = chunks[start : start + _CHUNKS_AT_ONCE]
            vectors.append(model.encode(batch, prompt=prompt, batch_size=48))
            progress.advance(len(batch))
        rows = unit_rows(np.concatenate(vectors).astype(np.float32))
        return Encodings.of(rows, list(map(len, pieces)))


@cache
def _load(name: str, revision: str | None) -> tuple[Any, str | None]:
    require_extra("sentence_transformers", "encoder")
    import torch
    from sentence_transformers import SentenceTransformer

    # Where the processor has bfloat16, that is nearly three times as fast.
    abilities = torch.cpu.get_capabilities()
    short = abilities.get("avx512_bf16") or abilities.get("amx_bf16")
    options = {"use_safetensors": True, "dtype": torch.bfloat16 if short else torch.float32}
    settings = {"device": "cpu", "trust_remote_code": False, "model_kwargs": options}
    if "/" not in name and not user_path(name).is_dir():
        name = f"sentence-transformers/{name}"
    return load_pretrained(name, revision, lambda folder: SentenceTransformer(folder, **settings))


def _token_starts(model: Any, text: str) -> list[int]:
    tokenizer = model.tokenizer
    if callable(tokenizer):
        options = {"return_offsets_mapping": True, "add_special_tokens": False, "verbose": False}
        spans = tokenizer(text, **options)["offset_mapping"]
    else:  # A static model holds the tokenizers library's own object.
        spans = tokenizer.encode(text, add_special_tokens=False).offsets
    return [start for start, _ in spans]


def _chunks(model: Any, text: str, room: float) -> list[str]:
    text = text.encode(errors="replace").decode()
    starts = _token_starts(model, text)
    if len(starts) <= min(WHOLE_TOKENS, room) - 4:  # Its special tokens need room too.
        return [text]
    size = max(int(min(CHUNK_TOKENS, room)) - 4, 1)
    return [text[start:stop] for start, stop in pairwise([0, *starts[size::size], len(text)])]
