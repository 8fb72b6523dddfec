"""The Snake, and what it shares with a projection that learns of someone's night."""

from dataclasses import dataclass
from functools import partial

from forumhost.engine.night import Action, Investigation, Track, Watch
from forumhost.variants.talismans.night import Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Errand, Power
from forumhost.variants.talismans.state import Talisman


@dataclass(frozen=True, kw_only=True)
class Spy(Errand):
    """Takes up its post at its own step, even a hastened one, and reports on the whole night."""

    inquiry: Investigation

    def do(self, night: ZodiacNight, action: Action) -> None:
        night.reports.append((action, partial(self.inquiry.perform, night, action)))


POWERS = [
    Power(Spy("snake targets", Step.WATCH, inquiry=Track()), Talisman.SNAKE, effect="snake"),
    Power(Spy("snake visitors", Step.WATCH, inquiry=Watch()), Talisman.SNAKE, effect="snake"),
]
