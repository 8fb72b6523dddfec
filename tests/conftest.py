from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Recordings and data that lie beside the checkout and are no part of it."""
    if not SHARED.is_dir():
        pytest.skip("the shared data is absent")
    return SHARED
