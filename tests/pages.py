"""Reports on made-up vectors, built below the workflow, so that every kind takes only seconds."""

import numpy as np

import synthetic
from semkin.analyses import all_analyses
from semkin.analyses.analysis import Run
from semkin.analyses.atlas.mantel import mantel_tests
from semkin.analyses.atlas.tree import clustered_scores, grow_tree, lay_out_map
from semkin.analyses.controls import design, scoring
from semkin.analyses.measures.cognates import scores_without_alike_words
from semkin.analyses.measures.domains import class_scores
from semkin.analyses.measures.table import measures_table
from semkin.analyses.method.scoring import method_scores
from semkin.analyses.similarity.sources import CORPUS_COLUMNS, Origin
from semkin.analyses.similarity.table import group_table, level_table, similarity_table
from semkin.analyses.similarity.words import neighbours, word_scores
from semkin.config.settings import load_settings
from semkin.io.tables import read_records, read_tables, write_table
from semkin.lexicon.reading import Concept
from semkin.lexicon.selection import Drop, Selection
from semkin.presentation.naming import Look
from semkin.report.figures import save_figure
from semkin.report.page import write_page
from semkin.report.pictures import read_pictures
from semkin.rsa.contrasts import differences, group_pairs, single_pairs
from semkin.rsa.measures import measure_pairs
from semkin.rsa.panel import Design, Panel
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space
from semkin.vectors.word_vectors import Vectors

CONCEPTS, TOKENS = 60, 80_000
LETTERS = list("abcdefghijklmnopqrstuvwxyz")
NAMED = ["en", "de", "nl", "es", "fr", "it", "hi", "fa", "zh", "tr"]

# What an awkward report has.
NAMES = {"nl": "<b>A</b> & $x$", "qba": "中文", "qbb": "עברית"}
LABEL = "</script><img src=x onerror=document.title=7>"
WORDS = {("fr", 1): "beaucoup", ("de", 2): "Straße", ("fr", 3): "eau", ("en", 4): "=<u>Écu</u>"}
WORDS |= {("fa", 1): "کتابی", ("zh", 2): "学习", ("de", CONCEPTS): "unerhört", ("fr", 0): "eaux"}
LINE = {"word": "=<u>Écu</u>", "source": "<s>a.txt:1", "form": "<b>"}
LINE |= {"before": "</template><img src=x onerror=document.title=7> ", "after": " &amp;"}


class Report:
    """Its folder has the page and the files that a run would, for families of these sizes.

    The first languages are real ones. With `pairwise`, each language lacks some concepts, and only
    the first two have c5, on which they disagree. No language has a vector for the concept "rare".
    """

    def __init__(self, folder, sizes, *analyses, pairwise=False, awkward=False):
        self.folder, self.random = folder, np.random.default_rng(0)
        made = synthetic.families(sizes, CONCEPTS)
        self.codes = [*NAMED, *list(made)[len(NAMED) :]][: len(made)]
        self.vectors = dict(zip(self.codes, made.values(), strict=True))
        ends = np.cumsum(sizes)
        names = ["Germanic", "Romance", *(f"family {n}" for n in range(3, len(sizes) + 1))]
        self.groups = {
            name: self.codes[end - size : end]
            for name, size, end in zip(names, sizes, ends, strict=False)
        }
        self.awkward = awkward
        if awkward:
            self.groups["<i>{Big}</i>"] = self.groups.pop("Germanic")
        self.design = Design("correlation", 99, 0.8, 1, pairwise)
        self.settings = load_settings({"corpus": {"source": "files", "path": "{language}.txt"}})
        self.chosen = [a for a in all_analyses().values() if a.name in ("similarity", *analyses)]
        self._choose_words(WORDS if awkward else {})
        if pairwise:
            self.vectors[self.codes[1]][5] *= -1
        self._tabulate(analyses)
        self._write_page()

    def __truediv__(self, name):
        return self.folder / name

    def records(self, name="results/similarity.tsv"):
        return list(read_records(self / name))

    def _choose_words(self, given):
        labels, drops = [*(f"c{n}" for n in range(CONCEPTS)), "rare"], []
        labels[7] = LABEL if self.awkward else labels[7]
        entries = {
            code: ["".join(self.random.choice(LETTERS, 7)) for _ in labels] for code in self.codes
        }
        for (code, number), word in given.items():
            entries[code][number] = word
        self.entries, self.words = entries, {code: row[:-1] for code, row in entries.items()}
        for place, code in enumerate(self.codes):
            lacking = {6 + place % 50, *[5] * (place > 1)} if self.design.pairwise else ()
            for n in (*lacking, CONCEPTS):
                drops.append(Drop(labels[n], code, entries[code][n], "no vector"))
            for n in lacking:
                self.words[code][n] = ""
        lexicon, self.concepts = (
            [
                Concept(label, "noun", ("body", "kin")[n % 2], {c: words[c][n] for c in words})
                for n, label in enumerate(labels[: len(words[self.codes[0]])])
            ]
            for words in (entries, self.words)
        )
        files = ("entries", "concepts", "dropped", "coverage")
        selection = Selection(self.codes, lexicon, self.concepts, drops)
        selection.save_tables(*(self / f"results/{name}.tsv" for name in files))

    def _panel(self, corpora, noise=0.0):
        """A control's corpus is its language's with noise, or with its words in another order."""
        spaces = []
        for corpus in corpora:
            name = design.CorpusName.parse(corpus)
            values = self.vectors[name.language]
            spread = 0.15 * (TOKENS / name.cut.tokens) ** 0.7 if name.cut else 0.1 * (name.run > 1)
            values = values + self.random.normal(0, spread + noise, values.shape)
            values = self.random.permutation(values) if name.shuffled else values
            words = self.entries[name.language][:-1]
            vectors = Vectors(words, synthetic.zipf(CONCEPTS), values.astype(np.float32))
            chosen = {c.label: c.entries[name.language] for c in self.concepts}
            spaces.append(Space.select(corpus, vectors, chosen))
        return Panel(spaces, self.design)

    def _tabulate(self, analyses):
        scores = score_pairs(panel := self._panel(self.codes))
        self.scores, clades = scores, grow_tree(scores)
        corpus = dict.fromkeys(CORPUS_COLUMNS, 9) | {"source": "files", "date": "", "lemmas": "off"}
        tables = {
            "similarity": similarity_table(scores, {}),
            "levels": level_table(scores),
            "words": word_scores(scores, 3),
            "neighbours": neighbours(panel),
            "corpora": [corpus | {"language": code, "tokens": TOKENS} for code in self.codes],
            "vectors": [Origin(code, "trained", CONCEPTS, 12, "count") for code in self.codes],
            "training": [],
            "map": lay_out_map(scores),
            "heat_map": clustered_scores(clades, scores),
            **self._rankings("", scores, "differences" in analyses),
        }
        header, rows = group_table(scores, group_pairs(panel.pairs, self.groups))
        tables["groups"] = [dict(zip(header, row, strict=True)) for row in rows]
        if len(self.codes) > 3:
            places = np.arange(len(self.codes))
            tables["mantel"] = mantel_tests(scores, {"km": abs(places - places[:, None])}, {})
        if "measures" in analyses:
            tables["measures"] = measures_table(panel, measure_pairs(panel, panel.pairs))
            tables["spelling"] = scores_without_alike_words(panel)
            tables["domains"] = class_scores(panel, {"domain": [c.domain for c in self.concepts]})
        if "method" in analyses:
            other = score_pairs(self._panel(self.codes, 0.5))
            tables["method"] = [*method_scores("glove", scores), *method_scores("svd", other)]
            tables |= self._rankings("method_", other, True)
        for control in design.CONTROLS if "controls" in analyses else ():
            tables |= self._control(control)
        files = {t.name: t.file for analysis in self.chosen for t in analysis.tables}
        for name in files.keys() & tables.keys():
            rows = [row if isinstance(row, dict) else row._asdict() for row in tables[name]]
            header = list(rows[0]) if rows else [name]
            write_table(header, map(dict.values, rows), self / "results" / files[name])

    def _rankings(self, prefix, scores, between_pairs):
        pairs = scores.panel.pairs
        tables = {
            "tree": grow_tree(scores),
            "group_differences": differences(scores, group_pairs(pairs, self.groups)),
            "differences": differences(scores, single_pairs(pairs)) if between_pairs else [],
        }
        return {prefix + name: rows for name, rows in tables.items()}

    def _control(self, control):
        settings = self.settings["controls"] | {"seed": 1}
        split = {
            "tokens": TOKENS // (design.sets_needed(control, settings) or 1),
            "topics_apart": True,
        }
        conditions = design.conditions(control, self.codes, settings, split)
        panel = self._panel(design.corpora_of(conditions))
        rows = scoring.score_conditions(panel, conditions)
        tables = {
            control: rows + (scoring.deviations(rows) if control in ("seeds", "sets") else [])
        }
        if control == "ceiling":
            tables["ceiling_words"] = scoring.word_agreement(panel, conditions)
        if control == "equal_size":
            cut = score_pairs(scoring.at_equal_size(panel, conditions))
            tables |= self._rankings("equal_size_", cut, True)
        return tables

    def _write_page(self):
        results = self / "results"
        files = (results / table.file for analysis in self.chosen for table in analysis.tables)
        self.tables = tables = read_tables(filter(type(results).exists, files))
        look = Look(
            self.codes,
            NAMES if self.awkward else {},
            groups=self.groups,
            pairwise=self.design.pairwise,
        )
        look = look.in_full().of_run(tables)
        figures = [f for a in self.chosen for f in a.figures if tables[f.name]]
        paths = [
            [results / name for name in (f.file_of("svg"), f.file_of("tsv"), f.narrow_file)]
            for f in figures
        ]
        for figure, wanted in zip(figures, paths, strict=True):
            save_figure(
                figure, tables[figure.name], look, {*wanted} - {results / figure.table.file}
            )
        facts = {"sketch": {}, "sha256": "", "listed_forms": 0, "tokenizer": {"tokenized": False}}
        run = Run(tables, look, self.settings, dict.fromkeys(self.codes, facts))
        lines = {"en": [LINE]} if self.awkward else None
        provenance = {"versions": {"semkin": "1"}, "lexicon_digest": ""}
        pictures = read_pictures(*zip(*paths, strict=True))
        write_page(self.chosen, run, pictures, provenance, results / "report.html", lines)
