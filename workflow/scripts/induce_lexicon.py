from itertools import islice
from pathlib import Path

from semkin.documents.reading import read_documents
from semkin.io.files import scratch_folder
from semkin.io.jobs import run_job
from semkin.io.tables import write_table
from semkin.lexicon.induction.inducing import Summary, induce
from semkin.lexicon.induction.translations import Translation, read_translation, write_labelled
from semkin.readers.corpora.corpus import Corpus
from semkin.text.vocabulary import Vocabulary


def main(
    languages: list[str],
    parts: list[Path],
    parts_per_language: list[int],
    streams: list[Path],
    documents: list[Path],
    vocabularies: list[Path],
    max_tokens: int | None,
    min_counts: list[int],
    lexicon: Path,
    strengths: Path,
    summary: Path,
    threads: int,
) -> None:
    rest, texts = iter(parts), []
    with scratch_folder(lexicon) as folder:
        for n, code in enumerate(languages):
            if documents:
                topics = ((d.topic, d.text) for d in read_documents([documents[n]], code))
                corpus = Corpus([write_labelled(topics, "topic", folder / f"{code}.jsonl")], code)
                tokenizer = Vocabulary.load(vocabularies[n]).tokenizer
                texts.append(read_translation(corpus, tokenizer, folder, min_count=min_counts[n]))
            else:
                files = list(islice(rest, parts_per_language[n]))
                texts.append(Translation(code, files, streams[n], vocabularies[n], max_tokens))
        induced = induce(texts, threads)
    induced.save(lexicon)
    induced.save_strengths(strengths)
    write_table(Summary._fields, induced.summary, summary)


run_job(main)
