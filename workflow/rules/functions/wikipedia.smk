from semkin.wiki.records import read_record

WIKIPEDIA = settings["wikipedia"]
SERVER = untracked(WIKIPEDIA | {"contact": WIKIPEDIA["contact"] or ""})

# A download job takes one of these, so that no job holds a core while it waits for a connection.
limit("connections", WIKIPEDIA["connections"])


def dump_parts(language):
    """The files of a language's dump, once the downloads have been announced."""
    checkpoints.announce_downloads.get()
    record = fetched(checkpoints.find_dump.get(language=language).output.record)
    return read_record(record, WIKIPEDIA["max_parts"], settings["corpus"]["max_tokens"])[1]


def dump_part(wildcards):
    return next(part for part in dump_parts(wildcards.language) if part["name"] == wildcards.name)
