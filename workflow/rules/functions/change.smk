from snakemake.iocontainers import Wildcards


def of_periods(function):
    """The lists that a function of a corpus's wildcards gives for each period, joined."""
    periods = [Wildcards(fromdict={"corpus": code}) for code in study.trained]
    return from_users_files(lambda _: [value for each in periods for value in function(each)])
