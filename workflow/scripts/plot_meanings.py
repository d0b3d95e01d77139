from semkin.io.jobs import job
from semkin.io.tables import read_records
from semkin.report.meanings import draw_bags, draw_scores
from semkin.report.style import save_figure

with job(snakemake.log[0]):
    for name, draw in (("scores", draw_scores), ("bags", draw_bags)):
        figure = draw(list(read_records(snakemake.input[name])), snakemake.params.width)
        save_figure(figure, snakemake.output[name])
