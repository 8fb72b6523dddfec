from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from forumhost import settings
from forumhost.engine import Options, schedule
from forumhost.errors import UserError

ZONE = "Europe/London"


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


@pytest.mark.parametrize(
    ("length", "before", "opens", "ends"),
    [
        ("48h", "", "2027-03-27 20:00", "2027-03-29 21:00"),
        ("1d 12h", "", "2027-01-01 08:00:20", "2027-01-02 20:01"),
        ("20:00", "20:00", "2027-03-27 20:00:05", "2027-03-28 20:00"),
        ("20:00", "20:00", "2027-10-30 20:00:05", "2027-10-31 20:00"),
        ("2d at 20:00", "20:00", "2027-10-30 20:00:05", "2027-11-01 20:00"),
        ("21:00", "20:00", "2027-01-01 20:03", "2027-01-01 21:00"),
        ("08:00", "20:00", "2027-01-01 15:00", "2027-01-02 08:00"),
        ("20:00", "08:00", "2027-01-01 19:30", "2027-01-02 20:00"),
        ("01:30", "12:00", "2027-03-27 12:00", "2027-03-28 02:30"),
        ("01:30", "01:30", "2027-10-31 01:30:05", "2027-11-01 01:30"),
    ],
)
def test_deadlines(length, before, opens, ends):
    assert schedule.deadline(length, london(opens), ZONE, before) == london(ends)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"day": "48"}, "day: '48' is not a length"),
        ({"night": "25:00"}, "night: '25:00'"),
        ({"timezone": "Europe/Londn"}, "did you mean 'Europe/London'"),
        ({"nihgt": "24h"}, "unknown key 'nihgt'; did you mean 'night'"),
        ({"tie": "coin"}, "tie: 'coin' is not one of"),
        ({"day": 48}, "day: Expected text in quotes, got a whole number"),
    ],
)
def test_a_wrong_option_is_named(table, message):
    with pytest.raises(UserError, match=f"^host.toml: .*{message}"):
        settings.load(Options, table, "host.toml")
