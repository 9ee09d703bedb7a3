"""What fans ask about. The data lacks whichever of these no tool covers."""

from enum import StrEnum


class DataTopic(StrEnum):
    """The value is how a model is told of it."""

    RESULTS = "race and sprint results"
    QUALIFYING = "qualifying"
    STANDINGS = "standings"
    TITLE = "title maths"
    SCHEDULE = "the schedule"
    RECORDS = "records"
    HEAD_TO_HEADS = "head-to-heads"
    LAP_TIMES = "lap times"
    PIT_STOPS = "pit stops"
    PRACTICE = "practice results"
    SPRINT_QUALIFYING = "sprint qualifying"
    TYRES = "tyre compounds"
    WEATHER = "weather"
    PENALTIES = "penalties"
    LIVE = "live timing"
    NEWS = "news"

    @property
    def key(self) -> str:
        """Its name in the catalogues."""
        return self.name.lower()
