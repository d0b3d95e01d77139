"""A user's settings, laid over the defaults and checked against the schema."""

import datetime
import difflib
import json
import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from semkin.config.languages import lineage, tidy_code
from semkin.home import HOME
from semkin.io.errors import UserError
from semkin.io.files import StrPath, open_text
from semkin.io.progress import log

Settings = dict[str, Any]

MAX_CHARACTERS = 1_000_000
MAX_VALUES = 100_000
MAX_DEPTH = 20

_COMMAS = "Write a number without commas, as in 1000000 or 0.05."


def _read_bundled(name: str) -> Settings:
    """Every command reads these files, so they take PyYAML's quick parser where it is built."""
    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    return dict(yaml.load((HOME / name).read_bytes(), loader))


@cache
def schema() -> Settings:
    return _read_bundled("workflow/schemas/config.schema.yaml")


def analysis_names() -> list[str]:
    return list(schema()["properties"]["analyses"]["items"]["enum"])


def load_settings(overrides: Mapping[str, Any]) -> Settings:
    defaults = _tidy(_read_bundled("config/config.yaml"), schema(), ())
    overrides = _tidy(overrides, schema(), ())
    corpus = overrides.get("corpus")
    if isinstance(corpus, dict) and corpus.get("path"):
        corpus.setdefault("source", "files")
    settings: Settings = _merge(defaults, overrides)
    if error := best_match(Draft202012Validator(schema()).iter_errors(settings)):
        keys = [key for key in error.absolute_path if isinstance(key, str)]
        fault = error.message
        if error.validator == "maxItems":
            fault = (
                f"it has {len(error.instance)} entries, and the limit is {error.validator_value}"
            )
        commas = isinstance(error.instance, str) and re.fullmatch(r"\d+(,\d+)+", error.instance)
        remedy = _COMMAS if commas else _description(keys)
        raise UserError(f"Setting {'.'.join(keys)}: {fault}. {remedy}")
    return settings


def check_config_file(path: StrPath) -> None:
    """Refuse a file that is too large to load, or whose settings would be dropped in silence."""
    with open_text(path) as stream:
        text = stream.read(MAX_CHARACTERS + 1)
    too_large = UserError(
        f"{path} has over {MAX_CHARACTERS:,} characters, {MAX_VALUES:,} values with its aliases "
        f"written out, or {MAX_DEPTH} levels of nesting. Check that it is a file of settings."
    )
    if len(text) > MAX_CHARACTERS:
        raise too_large
    try:
        nodes = [(yaml.compose(text, yaml.SafeLoader), 0)]
    except RecursionError:
        raise too_large from None
    except yaml.YAMLError as error:
        with suppress(ValueError, RecursionError):
            json.loads(text)
            return  # JSON that is indented with tabs is not YAML.
        mark = getattr(error, "problem_mark", None)
        raise UserError(
            f"{path}{f', line {mark.line + 1}' if mark else ''} is not valid YAML: "
            f"{getattr(error, 'problem', error)}. Indent with spaces, and put quotation marks "
            "round a value that starts with { or *."
        ) from None
    if not isinstance(nodes[0][0], yaml.MappingNode):
        raise UserError(
            f"{path} holds no settings. Write each as `name: value`, as in `languages: [en, fr]`."
        )
    for node, depth in nodes:
        if len(nodes) > MAX_VALUES or depth > MAX_DEPTH:
            raise too_large
        if isinstance(node, yaml.SequenceNode):
            nodes += [(value, depth + 1) for value in node.value]
        elif isinstance(node, yaml.MappingNode):
            _refuse_odd_keys(node.value, path)
            nodes += [(value, depth + 1) for _, value in node.value]


def _refuse_odd_keys(entries: list[tuple[yaml.Node, yaml.Node]], path: StrPath) -> None:
    """YAML readers keep only the last of two equal keys."""
    seen = set()
    for key, value in entries:
        place = f"{path}, line {key.start_mark.line + 1}"
        if not isinstance(key, yaml.ScalarNode):
            raise UserError(f"{place}: a list or a map cannot be a key. Give each its own line.")
        if key.value.isdecimal() and not value.value:
            raise UserError(f"{place}: {_COMMAS}")
        if key.value in seen:
            raise UserError(f"{place}: {key.value} is set a second time. Join the two.")
        seen.add(key.value)


def _merge(defaults: Any, overrides: Any) -> Any:
    if not (isinstance(defaults, dict) and isinstance(overrides, dict)):
        return overrides
    return defaults | {key: _merge(defaults.get(key), value) for key, value in overrides.items()}


def _description(keys: list[str]) -> str:
    rule = schema()
    for key in keys:
        rule = rule.get("properties", {}).get(key, rule)
    return " ".join(rule.get("description", "").split())


def _tidy(value: Any, rule: Settings, keys: tuple[str, ...]) -> Any:
    """Undo what YAML and the command line do to values, and refuse unknown keys."""
    if "properties" in rule and (value is None or isinstance(value, Mapping)):
        for key in value or {}:
            if key not in rule["properties"]:
                raise UserError(_unknown_key(_name(key), rule, keys))
        return {k: _tidy(v, rule["properties"][k], (*keys, k)) for k, v in (value or {}).items()}
    if isinstance(value, Mapping) and "additionalProperties" in rule:
        name = _code if "propertyNames" in rule else _name
        inner = rule["additionalProperties"]
        if value.get(False) is False and "string" in inner.get("type", ()):
            value = {**value, False: "no"}  # Norwegian's folder or stemmer, as in {no: no}.
        return {name(k): _tidy(v, inner, keys) for k, v in value.items()}
    if isinstance(value, list):
        inner = rule.get("items", {})
        return [_code(item) if "pattern" in inner else _tidy(item, inner, keys) for item in value]
    if isinstance(value, str) and value != "null" and "enum" in rule.get("items", ()):
        return _tidy(value.replace(",", " ").split(), rule, keys)  # As in analyses: floor, curve.
    if isinstance(value, datetime.date) or (
        type(value) in (int, float) and "string" in rule.get("type", ())
    ):
        return str(value)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # NaN would pass every bound.
    if isinstance(value, str):
        value = value if rule.get("verbatim") else _scalar(value.strip(), rule)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _scalar(text: str, rule: Settings) -> Any:
    """`--config` leaves nested values as text, and YAML does so with numbers such as 1e6."""
    kinds, lower = rule.get("type", ()), text.lower()
    if lower in rule.get("enum", ()):
        return lower
    if "null" in kinds and lower in ("null", "~", ""):
        return None
    if "boolean" in kinds:
        return {"true": True, "false": False}.get(lower, text)
    if "integer" in kinds or "number" in kinds:
        try:
            number = float(text)
        except ValueError:
            return text
        return number if math.isfinite(number) else text
    return text


def _name(key: Any) -> str:
    return "no" if key is False else str(key)  # Norwegian, which YAML reads as a truth value.


def _code(language: Any) -> Any:
    return (
        tidy_code(_name(language)) if language is False or isinstance(language, str) else language
    )


def _unknown_key(key: str, rule: Settings, keys: tuple[str, ...]) -> str:
    known = {
        name: f"{section}.{name}"
        for section, inner in schema()["properties"].items()
        for name in inner.get("properties", ())
    }
    known |= {name: ".".join((*keys, name)) for name in rule["properties"]}
    message = f"Unknown setting {'.'.join((*keys, key))}."
    if key.isdecimal():
        return f"{message} {_COMMAS}"
    if key in known.values():
        section, _, name = key.partition(".")
        return f"{message} Did you mean {section}: {{{name}: …}}?"
    for names in (rule["properties"], known):
        if close := difflib.get_close_matches(key.lower(), names, n=1, cutoff=0.75):
            return f"{message} Did you mean {known[close[0]]}?"
    return f"{message} The settings here are {', '.join(rule['properties'])}."


def for_language(settings: Settings, key: str, language: str) -> Any:
    """One language's value of a setting, such as `glove.min_count`, that may be a map by language.

    In a map, a variety such as pt-BR falls back on its base language and then on the default. It
    never takes its base's files, which would make it no variety: the schema marks such settings.
    """
    value, rule = settings, schema()
    for name in key.split("."):
        value, rule = value[name], rule["properties"][name]
    if not isinstance(value, Mapping):
        return value
    if rule.get("files"):
        return value.get(language)
    for code in lineage(language):
        if code in value:
            return value[code]
    used = {code for other in settings["languages"] for code in lineage(other)}
    if stray := value.keys() - used:
        log.warning("warning: %s has %s, but no entry for %s", key, min(stray), language)
    return rule.get("default")


def refuse_shared_file(value: object, key: str) -> None:
    """Refuse a setting of paths that would give every language the same files."""
    if isinstance(value, str) and "{language}" not in value:
        raise UserError(
            f"{key} ({value}) gives every language the same file. Put {{language}} in it, or give "
            "a map by language."
        )


def check_groups(groups: Mapping[str, Sequence[str]]) -> None:
    members = [code for codes in groups.values() for code in codes]
    if twice := [code for code in members if members.count(code) > 1]:
        raise UserError(f"Setting groups: {twice[0]} is in two groups. Keep it in one.")
