"""Have Snakemake translate each file of rules into Python once, not at every start."""

import hashlib
import marshal

from snakemake.parser import parse

from semkin.io.files import whole_file


def remember_in(folder):
    """Return a stand-in for `snakemake.workflow.parse` that keeps its results in this folder."""

    def remembered(path, workflow, linemap, rulecount):
        with workflow.sourcecache.open(path) as stream:
            note = folder / hashlib.sha256(f"{rulecount} {stream.read()}".encode()).hexdigest()
        if not note.exists():
            translation = parse(path, workflow, linemap, rulecount=rulecount)
            with whole_file(note) as scratch:
                scratch.write_bytes(marshal.dumps((translation, linemap)))
        translation, lines = marshal.loads(note.read_bytes())
        linemap |= lines
        return translation

    return remembered
