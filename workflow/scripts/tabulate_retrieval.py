from semkin.io.files import read_json
from semkin.io.jobs import job
from semkin.io.tables import write_records

with job(snakemake.log[0]):
    tables: dict[str, list[dict[str, object]]] = {"documents": [], "passages": [], "summary": []}
    commit = {}  # The encoder's, if there is one.
    for row in (row for path in snakemake.input for row in read_json(path)):
        if "encoder_revision" in row:
            commit = {"encoder_revision": row.pop("encoder_revision")}
        tables["summary" if row["source"] == "all" else row.pop("query")].append(row)
    tables["summary"] = [row | commit for row in tables["summary"]]
    for name, rows in tables.items():
        write_records(rows, snakemake.output[name])
