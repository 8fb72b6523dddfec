from tests.daemon.conftest import make_venue

__all__ = ["make_venue"]
