"""One rule for each tool. A rule fits only if it accounts for every word, and knows no thread."""

from pitwall.direct.rules import career, race, schedule, season

RULES = (
    race.results,
    race.qualifying,
    race.pace,
    race.stops,
    race.not_in_the_data,
    schedule.calendar,
    schedule.weekend,
    season.standings,
    season.team_of_driver,
    season.title,
    career.head_to_head,
    career.records,
)
