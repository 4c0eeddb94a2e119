"""CI repeats the slowest tests for more cases than `make test` has time for."""

import os

THOROUGH = bool(os.environ.get("CROUPIER_TEST_THOROUGH"))
