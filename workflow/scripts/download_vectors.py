from semkin.io.download import download
from semkin.io.http import Client
from semkin.io.jobs import job

with job(snakemake.log[0]):
    client = Client("", snakemake.params.connections, anonymous=True)
    download(client, snakemake.params.address, snakemake.output.vectors)
