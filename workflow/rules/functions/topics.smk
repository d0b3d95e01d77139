# Topics from Wikipedia: listed titles, or the links between dumps.
from semkin.analyses.documents.sources import DocumentSources

with plainly():
    documents = DocumentSources(study)
DOCUMENTS = settings["documents"]

dump_files = from_users_files(
    lambda wildcards: [file for part in corpus_parts(wildcards.language) for file in part]
)


def users_link_tables(languages):
    return [documents.files("links", code)[0] for code in languages]


def link_tables(languages):
    if documents.table:
        return [f"results/downloads/{documents.table}/{code}.sql.gz" for code in languages]
    return users_files(lambda wildcards: users_link_tables(languages))


def link_identity(languages):
    return documents.table or from_users_files(lambda _: fingerprint(users_link_tables(languages)))
