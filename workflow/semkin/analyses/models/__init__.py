"""The analysis `models`: the layers of language models, as further sources of vectors."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semkin.analyses.analysis import REFERENCES, Analysis, Detail, Figure, Table
from semkin.analyses.models.figures import draw_models
from semkin.analyses.models.findings import best_layers
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.presentation import columns
from semkin.presentation.columns import (
    COMPARED_SCORES,
    PAIR,
    as_written,
    estimate,
    number,
    p_value,
    text,
)
from semkin.vectors.pretrained import check_revision

if TYPE_CHECKING:
    from semkin.study import Study

_LAYER = {"Model": text("model"), "Layer": text("layer"), "Comparison": text("comparison")}
_GAP = estimate("difference", "difference_low", "difference_high")

MODELS = Table(
    "models",
    {**_LAYER, **PAIR, "Ratings": text("ratings")},
    {
        **COMPARED_SCORES,
        "Concepts": lambda row, look: "" if row["ratings"] else number("words")(row, look),
        "Rated pairs": number("pairs"),
        "Spearman (95% CI)": estimate("spearman", "spearman_low", "spearman_high"),
    },
    as_written,
)
LAYERS = Table(
    "model_layers",
    {**_LAYER, "Language": columns.language(), "Ratings": text("ratings"), "Score": text("score")},
    {
        "Value (95% CI)": estimate("value"),
        "Less the best layer (95% CI)": lambda row, look: _GAP(row, look) or "best",
        "p, corrected": p_value("p_holm"),
    },
    as_written,
    title="The layers of the language models",
)


def model_settings(study: Study) -> dict[str, dict[str, Any]]:
    """Each model's settings by its label, with their defaults."""
    return {
        label: {"revision": "", "layers": None, "device": "cpu"}
        | (model if isinstance(model, dict) else {"name": model})
        for label, model in (study.settings["models"] or {}).items()
    }


def model_files(name: str) -> list[Path]:
    """The files of a model in a folder. One on Hugging Face has none here."""
    if (folder := user_path(name)).is_dir():
        return sorted(f for f in folder.iterdir() if f.is_file() and f.name[0] != ".")
    if name.startswith((".", "/", "~")) or name.count("/") > 1 or folder.exists():
        raise UserError(
            f"Setting models: {name} is no folder. Give a model's folder, or its name on Hugging "
            "Face, such as google-bert/bert-base-multilingual-cased."
        )
    return []


def check_models(study: Study) -> None:
    if not (models := model_settings(study)):
        raise UserError(
            "There is no model to score. Name one, as in "
            "models: {mbert: {name: google-bert/bert-base-multilingual-cased}}."
        )
    for label, model in models.items():
        if not re.fullmatch(r"[A-Za-z0-9_-]+", label):
            raise UserError(
                f"Setting models: {label!r} is a label of your own, so give it only letters, "
                f"digits, - and _. The model goes under it, as in {{mine: {{name: {label}}}}}."
            )
        model_files(model["name"])
        check_revision(model["name"], model["revision"])
    study.check_extra("transformers", "models")


ANALYSES = [
    Analysis(
        name="models",
        rank=62,
        by_default=lambda study: study.settings["models"],
        tables=[MODELS, LAYERS],
        figures=[Figure(MODELS, draw_models)],
        purpose="scores a language model that you name",
        sections={"models/section.html": REFERENCES},
        methods="models/methods.html",
        context=lambda run: {"models_answer": " ".join(best_layers(run.tables["model_layers"]))},
        findings=lambda run: map(Detail, best_layers(run.tables["model_layers"])),
    )
]
