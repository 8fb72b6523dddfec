from tests.daemon.conftest import make_venue, over_http, venue  # noqa: F401
