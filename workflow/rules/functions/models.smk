import re

from semkin.analyses.models import check_models, model_files, model_settings

MODELS = model_settings(study)
MODEL_STATES = expand("results/models/{model}.bin", model=MODELS)
RATED_PAIRS = ["results/rated_pairs.tsv"] if settings["ratings"] else []


def files_of_model(wildcards):
    return model_files(MODELS[wildcards.model]["name"])


def models_on(device):
    """A pattern for the labels of those models. It matches nothing if there are none."""
    labels = (label for label, model in MODELS.items() if model["device"] == device)
    return "|".join(map(re.escape, labels)) or "(?!)"
