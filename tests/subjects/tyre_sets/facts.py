from typing import Annotated

from pitwall.tools.fields import Kind
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.topic import Topic


class Sets(RaceFacts):
    driver: Annotated[str, Kind.DRIVER]
    sets: Annotated[int, Kind.COUNT]
    rubber: Annotated[list[str], Kind.LABEL]

    def thread_topic(self, focus: str | None) -> Topic:
        return self.race_topic(drivers=[self.driver])
