import pytest

pytest.register_assert_rewrite("tests.engine.games.leaks")
