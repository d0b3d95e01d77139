# Reading the collections of documents, and pairing them.
COLLECTIONS = expand("results/work/{code}/collection.bin", code=LANGUAGES)
DOCUMENT_FILES = expand("results/work/{code}/documents.jsonl", code=LANGUAGES)
ENCODINGS = expand(
    "results/work/{code}/encodings.bin", code=LANGUAGES if DOCUMENTS["encoder"] else []
)
FIRST, *OTHERS = LANGUAGES
PAIR_TABLES = {code: f"results/documents/pairs/{FIRST}-{code}.tsv" for code in OTHERS}
USERS_DOCUMENTS = documents.source in ("path", "files")
ENCODER_IS_A_FOLDER = bool(DOCUMENTS["encoder"]) and user_path(DOCUMENTS["encoder"]).is_dir()


def document_files(language):
    if USERS_DOCUMENTS:
        return users_files(lambda _: documents.users_files(language))(None)
    made = {
        "sample": f"results/work/{language}/sample-documents.jsonl",
        "titles": f"results/downloads/titles/{language}.jsonl",
        "links": f"results/work/{language}/linked.jsonl",
    }
    return [made[documents.source]]


def documents_digest(language):
    files = documents.users_files(language) if USERS_DOCUMENTS else []
    return USERS_DOCUMENTS and fingerprint([*files, *selecting_tables([language])])


def selections(codes):
    return repr({code: documents.selection(code) for code in codes})


def selecting_tables(codes):
    return [Path(table) for code in codes if (table := documents.selection(code).get("metadata"))]


def encoder_options(wildcards):
    return {
        "name": documents.encoder(),
        "prompt": DOCUMENTS["encoder"] and DOCUMENTS["encoder_prompt"] or "",
        "revision": DOCUMENTS["encoder_revision"] or "",
        "sha256": documents.encoder_fingerprint(),
    }


def analyser_options(language):
    """`paired_as` is the column of the tables of pairs that has its ids, if they are the topics."""
    documents.check_topics(language.code)
    return {
        "tokenized": language.setting("corpus.tokenized"),
        "stop_words": list(language.tokenizer.stop_words),
        "stemmer": documents.stemmer(language.code) or "",
        "paired_as": ("first" if language.code == FIRST else "second") * DOCUMENTS["align"],
    }


def pair_tables(wildcards):
    tables = [path for code, path in PAIR_TABLES.items() if wildcards.language in (code, FIRST)]
    return tables if DOCUMENTS["align"] else []
