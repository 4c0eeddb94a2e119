import gc
import os
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Every core has a worker, so NumPy's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Or each bot, with a home folder of its own, would list the machine's fonts again.
os.environ.setdefault("MPLCONFIGDIR", str(Path(tempfile.gettempdir(), "croupier-test-fonts")))


def pytest_collection_finish():
    """Thousands of collected tests would otherwise be walked by every full collection."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
