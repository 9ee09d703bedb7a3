"""Questions about what no tool covers."""

from collections.abc import Collection

from pitwall.direct import meanings as m
from pitwall.direct.plans import Say
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.tools.coverage import DataTopic
from pitwall.tools.registry import LACKING

_OUTCOME = m.WHO | m.WIN | m.RESULT | m.FASTEST | m.FINISH | m.HOW
_OF_A_SESSION = m.RACE_WORDS | m.SUBJECTS | _OUTCOME | m.LEAD | m.WHERE | m.ROWS | m.ORDINAL
_RACING = m.LEAD | m.NOW | m.RESULT | m.WIN | m.HOW | m.RETIRE


def not_in_the_data(
    q: Reading, setting: Setting, lacking: Collection[DataTopic] = LACKING
) -> Say | None:
    asks = {
        DataTopic.PRACTICE: (
            q.has(m.PRACTICE) and q.has(_OUTCOME) and q.only(_OF_A_SESSION | m.PRACTICE)
        ),
        DataTopic.SPRINT_QUALIFYING: (
            q.has(m.SPRINT_QUALIFYING)
            and q.has(m.WHO | m.RESULT)
            and q.only(_OF_A_SESSION | m.SPRINT_QUALIFYING)
        ),
        DataTopic.TYRES: q.has(m.TYRES) and q.only(m.RACE_WORDS | m.SUBJECTS | m.TYRES | m.START),
        DataTopic.LIVE: (
            q.only(_RACING | m.LIVE | m.WHO | m.RACE | m.WHERE | m.DRIVER_NAME)
            and (q.has(m.LIVE) or (q.has(_RACING) and setting.under_way))
        ),
    }
    topic = next((topic for topic, asked in asks.items() if asked and topic in lacking), None)
    return Say(f"answer.no_{topic.key}") if topic else None
