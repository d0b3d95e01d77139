import os

from hypothesis import settings

# The tests run side by side, so BLAS's idle threads would only spin on each other's cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
