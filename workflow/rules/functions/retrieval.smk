SPLITS = {"fraction": DOCUMENTS["test_fraction"], "number": DOCUMENTS["splits"]}


def query_files(wildcards):
    return [file for files in documents.query_files().values() for file in files]


def query_names(wildcards):
    return {code: list(map(str, files)) for code, files in documents.query_files().items()}
