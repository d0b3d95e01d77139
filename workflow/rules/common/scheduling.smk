# What every rule asks of the scheduler, beyond its own estimates. Included after the last rule.
from semkin.config import runtimes

# A job takes the first GPU that it sees. Only a cluster shows each job its own.
workflow.register_resource("local_gpu", 1)


def doubling(resource):
    """Twice as much on each retry."""

    def value(wildcards, attempt, **others):
        first = resource.evaluate(wildcards, attempt=attempt, **others).value
        return first * 2 ** (attempt - 1) if isinstance(first, int) else first

    return value


def time_limit(job_rule):
    script = Path(job_rule.script).stem if job_rule.script else job_rule.name
    return lambda wildcards, input, threads: runtimes.minutes(script, input.size, threads, GLOVE)


def schedule(job_rule):
    """A figure from --set-resources is left as it is."""
    resources = job_rule.resources
    fixed = workflow.resource_settings._parsed_overwrite_resources.get(job_rule.name, {})
    if "runtime" not in fixed:
        resources["runtime"] = time_limit(job_rule)
    for name in {"mem_mb", "runtime"} - {*fixed}:
        resources[name] = doubling(resources[name])
    if "gpu" in resources.keys():
        resources["local_gpu"] = lambda wildcards: int(workflow.local_exec)


for job_rule in workflow.rules:
    if job_rule.module_globals is globals() and job_rule.conda_env:
        schedule(job_rule)
