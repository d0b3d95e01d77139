"""Rules for the templates that print part of a sentence, such as {{convert}} and {{lang}}.

A wiki's templates are programs, and we run none. These rules restate what the common ones show.
"""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile

Arguments = Mapping[str, str]
Rule = Callable[[Arguments], str]

POSITIONS = tuple(map(str, range(1, 101)))  # The keys of unnamed arguments.

_FIELD = re.compile(r"<([^>]*)>")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = ["X" * (number // 10) + _ROMAN_UNITS[number % 10] for number in range(1, 31)]
_RANGES = {"-", "–", "to", "and", "or", "by", "x", "×", "+/-", "±", "a", "y", "e", "à", "et"}


def _form(pattern: str) -> Rule:
    """Make a rule from text in which `<a|b>` stands for argument a or, if that is empty, b."""
    parts = _FIELD.split(pattern)
    fields = [(part.split("|"), text) for part, text in zip(parts[1::2], parts[2::2], strict=True)]

    def fill(arguments: Arguments) -> str:
        filled = parts[0]
        for keys, text in fields:
            for key in keys:
                if value := arguments.get(key):
                    filled += value
                    break
            filled += text
        return filled

    return fill


def _positional(arguments: Arguments) -> list[str]:
    return [arguments[key] for key in takewhile(arguments.__contains__, POSITIONS)]


def _spaced(arguments: Arguments) -> str:
    return " ".join(_positional(arguments))


def _joined(arguments: Arguments) -> str:
    return "".join(_positional(arguments))


def _last(arguments: Arguments) -> str:
    return "".join(_positional(arguments)[-1:])


def _measure(arguments: Arguments) -> str:
    """Print a quantity or a range as it was written, without its conversion."""
    values, end = _positional(arguments), 1
    while end < len(values) and values[end].replace("(-)", "") in _RANGES:
        end += 2
    if end + 2 < len(values) and values[end] in ("ft", "st", "lb") and values[end + 1].isdigit():
        end += 2
    return " ".join(values[: end + 1]).replace("(-)", "")


def _glossed(arguments: Arguments) -> str:
    term, *glosses = [value for value in _positional(arguments) if value] or [""]
    return f"{term} ({', '.join(glosses)})" if glosses else term


def _fraction(arguments: Arguments) -> str:
    values = _positional(arguments)
    if len(values) == 1:
        return f"1/{values[0]}"
    return "".join(f" {whole} " for whole in values[:-2]) + "/".join(values[-2:])


def _ship(prefix: str) -> Rule:
    return _form(f"{prefix} <1>")


# Each key lists names, parted by commas. A final * stands for any letters.
_EVERYWHERE: dict[str, Rule | str] = {
    "formatnum, nowrap, nobr, nobreak, small, smaller, big, larger, sup, sub, em, strong, var, "
    "math, mvar, abbr, tooltip, smallcaps, small caps, sc, unicode, polytonic, nobold, noitalic, "
    "center, lc, uc, lcfirst, ucfirst, lang-*, ipa-*, iast, nq, nastaliq, script/*": "<1|text>",
    "lang, langx, rtl-lang, script, color, colour": "<2|text>",
    "transl, transliteration, ipa, resize": _last,
    "convert, cvt": _measure,
    "nihongo": _glossed,
    "frac, sfrac, fraction": _fraction,
    "chem, chem2": _joined,
    "val": "<1> <u|ul>",
    "quote, blockquote, cquote, quotation, bquote, poemquote, poem quote": " <text|quote|1> ",
    "ill, interlanguage link, interlanguage link multi": "<lt|1>",
    "see, do, buy, eat, drink, sleep, go, listing": "<name>, <content|description>",
    "marker": "<name>",
    "!": "&#124;",
    "=": "&#61;",
    "'": "&#39;",
    "'s": "&#39;s",
    "nbsp, spaces, space, thinsp, sp": " ",
    "ndash, en dash": "–",
    "mdash, em dash": "—",
    "snd, snds, spnd, spaced ndash, spaced en dash": " – ",
    "·, dot, •": " · ",
}

_BY_LANGUAGE: dict[str, dict[str, Rule | str]] = {
    "en": {
        "as of": "As of <1>",
        "circa, c.": "c. <1>",
        "angbr, vr": "⟨<1>⟩",
        "gloss": "‘<1>’",
        "lit, literal translation": "lit. <1>",
        "sic, not a typo, linktext, proper name": _joined,
        "date, fact span, citation needed span, clarify span, flag, railgauge, track gauge, us$, "
        "currency, keypress, key press, code, mono, taxlink": "<1|text>",
        "birth date, death date, birth date and age, death date and age, start date, end date": (
            "<1>"
        ),
        "ship": "<1> <2>",
        "sclass": "<1>-class <2>",
        "sortname": "<1> <2>",
        "zh": "<c|s|t|1>",
        "quote box": " <quote|1> ",
        "columns-list, div col, plainlist, flatlist": lambda arguments: f"\n{_last(arguments)}",
        **{name: _ship(name.upper()) for name in ("hms", "uss", "ss", "mv", "rms", "sms", "hmas")},
    },
    "fr": {
        "date, date-, date de naissance, date de décès, date sport": "<1> <2> <3>",
        "unité, unité/2, nombre, nb, num": _spaced,
        'citation, ", guil': "« <1> »",
        "citation bloc, début citation": " <1> ",
        "citation étrangère, langue": "<texte|2|1>",
        "lien": "<texte|fr|1|trad>",
        "japonais": _glossed,
        "abréviation, abréviation discrète, abrd, petites capitales, pc, exp, ind, api, rom, "
        "rom-maj, référence nécessaire, refnec, référence souhaitée, refsou, incise, "
        "grec ancien, latin, anglais, en lang, souverain2, souverain3, souverain-, noble, "
        "noble-": "<1>",
        "s, s-, -s, -s-, siècle, sap, sap-": "<1>e siècle",
        "s2, s2-, -s2, -s2-": "<1>e <2> <3>e siècles",
        "sp, sp-, -sp, -sp-": "<1>e <2> <3>e siècle",
        "heure, heures": "<1> h <2>",
        "euro": "<1> €",
        "n°, no, numéro": "n° <1>",
        "p.": "p. <1>",
        "av jc, av. j.-c.": "av. J.-C.",
        **{name: name for name in ("e", "er", "re", "1er", "1re", "Ier", "Ire", "Ier siècle")},
        **{name: f"{name} <1>" for name in ("Mme", "Mlle", "Dr", "Mgr", "M.", "St", "Ste")},
        **{f"{number}e": f"{number}e <1>" for number in range(2, 101)},
        **{
            numeral + suffix: numeral + suffix
            for numeral in _ROMAN
            for suffix in ("", "e", "e siècle", "e siècle av. J.-C.")
        },
    },
    "de": {
        "zitat": " <text|1> ",
        '"': "„<text|1>“",
        "kapitälchen, polytonisch, höhe, nts": "<1>",
        "bruch": _fraction,
        "datum": "<1>.<2>.<3>",
        "ars, css, das, els, ens, ess, fas, fis, frs, grcs, hes, hus, its, jas, kos, las, nls, "
        "nos, pls, pts, ros, rus, svs, trs, uks, zhs": "<1>",
    },
    "it": {
        "citazione, q": " <1|testo> ",
        "citazione necessaria, senza fonte, cn, sf, chiarire, ta, tutto attaccato, maiuscoletto, "
        "apici, pedici": "<1>",
        "m": "<1> <u|ul|3>",
        "exp": "<1>×10^<2>",
        "m s.l.m.": "m s.l.m.",
        "data": "<1> <2> <3>",
        "converti": _measure,
        "bio": "<nome> <cognome> (<luogonascita>, <giornomesenascita> <annonascita> – "
        "<luogomorte>, <giornomesemorte> <annomorte>) <attività> <nazionalità> "
        "<postnazionalità|fineincipit>",
    },
    "es": {
        "cita": " <1|cita|texto> ",
        "versalita, esd, nts, afi, cita requerida, demostrar": "<1>",
        "siglo": "siglo <1>",
        "ac": "<1> a. C.",
        "dc": "<1> d. C.",
        "unidad": "<1> <2>",
        "fecha, fecha de inicio": "<1> <2> <3>",
        "convertir": _measure,
    },
    "pt": {
        "citação, citação2, quote2": " <1|texto> ",
        "fmtn, pbpe": "<1>",
        "séc": "século <1>",
        "ac": "<1> a.C.",
        "dc": "<1> d.C.",
        "converter": _measure,
        "japonês": _glossed,
    },
    "ru": {
        "цитата": " <1|текст> ",
        "нп, нп3, нп4, нп5, iw, не переведено": "<текст|2|1>",
        "num, число": "<1> <2>",
        "s, comment": "<1>",
        "дата": "<1>.<2>.<3>",
    },
    "uk": {
        "цитата": " <1|текст> ",
        "нп, нп3, нп5, iw, не перекладено": "<текст|2|треба|1>",
        "s, comment": "<1>",
        "дн, дс": "<1>.<2>.<3>",
    },
    "ja": {"仮リンク": "<label|1>", "読み仮名, ruby, ルビ, en, de, fr, la, 要出典範囲": "<1>"},
    "zh": {"link-*, le, lj": "<3|1>", "tsl": "<4|3|2>"},
}


def rules_for(language: str) -> dict[str, Rule]:
    """Return the rule for each lower-case template name on one wiki."""
    return {
        name.lower(): _form(rule) if isinstance(rule, str) else rule
        for table in (_EVERYWHERE, _BY_LANGUAGE.get(language, {}))
        for names, rule in table.items()
        for name in names.split(", ")
    }
