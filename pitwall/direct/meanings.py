"""What a word can mean. These are shared; a subject declares its own in its `rule.py`.

The words themselves are in `subjects/LANGUAGE.toml` and in each subject's folder.
"""

from functools import lru_cache


class Meanings(str):
    """One declared meaning, or several joined by `|`."""

    def __or__(self, other: "Meanings") -> "Meanings":
        return any_of(self, other)


SENSES: dict[str, frozenset[str]] = {}
"""Each declared meaning, with the wider ones that it is a case of."""
NUMBERED: dict[str, Meanings] = {}
"""What a word means with a number beside it."""


def declare(name: str, *wider: Meanings, numbering: Meanings | None = None) -> Meanings:
    """Name a meaning. A rule or a thread that looks for one of `wider` finds it too."""
    if name in SENSES:
        raise ValueError(f"the meaning {name!r} is declared twice")
    SENSES[name] = frozenset({name}).union(*(SENSES[each] for each in wider))
    if numbering:
        NUMBERED[numbering] = Meanings(name)
    return Meanings(name)


@lru_cache(maxsize=4096)
def any_of(*meanings: Meanings) -> Meanings:
    return Meanings(" ".join(meanings))


# How a word bears on a thread. No word means just one of these.
ANCHOR = declare("anchor")
"""It says when, so the thread does not."""
OF_A_RACE = declare("of_a_race")
OF_A_SEASON = declare("of_a_season")
OF_A_CALENDAR = declare("of_a_calendar")
OF_A_RECORD = declare("of_a_record")
OF_ALL_TIME = declare("of_all_time", OF_A_RECORD)
"""A record that one would not ask of a single season."""
OF_A_TRACK = declare("of_a_track")
TIMING = declare("timing")
LISTING = declare("listing")
"""It asks for a table."""

# Marks, which a word has beside its meaning.
PRESENT = declare("present")
PAST_VERB = declare("past_verb")
OF_AN_EVENT = declare("of_an_event")
"""A verb that tells of one occasion even in the present: "how many points does he get"."""
OF_A_POSITION = declare("of_a_position")
PERSONAL = declare("personal")
"""A verb that is said of a driver, even if none is named."""
YET, LIST = declare("yet"), declare("list")
IT, OF_THOSE, AFTER_THAT = declare("it"), declare("of_those"), declare("after_that")
THIS_OR_THAT = declare("this_or_that")
"""It may point at today, or at what the thread was about."""
DEFINITE = declare("definite")
PLURAL = declare("plural")
PERSON = declare("person")
"""Winner, as against win."""
TIMES = declare("times")
"""How often, as against how many."""
OF_TWO = declare("of_two")
"""It may compare two, as well as rank everyone."""
FULL_NAME = declare("full_name")
"""Beside a place, it makes the name of a Grand Prix."""
AFTER_ITS_ZONE = declare("after_its_zone")
BEFORE_ITS_ZONE = declare("before_its_zone")
AFTER_ITS_NOUN = declare("after_its_noun")
WHAT = declare("what")
WITH, BOTH = declare("with"), declare("both")
BETWEEN = declare("between")
ONLY = declare("only")
"""Just, I meant: it changes the last question."""
FROM_POLE = declare("from_pole")
COUNTDOWN = declare("countdown")
OPENER = declare("opener")
"""It means this only as the first word: "no, Norris", but "no points"."""
PREPOSITION, ARTICLE = declare("preposition"), declare("article")
OF, OR = declare("of"), declare("or")
AUXILIARY, PARTICIPLE = declare("auxiliary"), declare("participle")
RANK, THAT_RACE, BY = declare("rank"), declare("that_race"), declare("by")
DIFFERENCE, NEW = declare("difference"), declare("new")
EVER, PLURAL_TIMES = declare("ever"), declare("plural_times")
THAN, IN_RETURN = declare("than"), declare("in_return")
OF_THE_LEADERS, WHOLE_WEEKEND = declare("of_the_leaders"), declare("whole_weekend")
SOLE, WHICH_ONES = declare("sole"), declare("which_ones")
MISSED = declare("missed")
"""The asker missed the race, so a bare "top 10?" is about it."""
SO_FAR, ALONGSIDE = declare("so_far"), declare("alongside")
OWNED = declare("owned")
"""After this, "de Norris" is "Norris's", and not "from Norris"."""
INVERTS = declare("inverts")
"""A name straight after this verb is its subject: "¿le ganó Gasly?"."""
UNNUMBERED = declare("unnumbered")
"""Of a practice: it may be any of the weekend's, or all."""
TERM = declare("term")
"""Jargon that a rule reads too: "what is a red flag?", but "was there a red flag?"."""
AS_A_TABLE = declare("as_a_table")
AGAIN, A_TRACK = declare("again"), declare("a_track")
# Marks that a question gets from the order of its words.
LEANS = declare("leans")
"""It is only a phrase, such as "in qualifying"."""
RIVAL = declare("rival")
"""Its one name is whom somebody else is measured against: "the gap to Norris"."""
CLAIM = declare("claim")
"""Its first name does something to its second: "did Norris beat Piastri?"."""

# Names and numbers.
DRIVER_NAME = declare("driver_name")
TEAM_NAME = declare("team_name")
PLACE = declare("place")
GRAND_PRIX = declare("grand_prix")
NATIONALITY = declare("nationality", OF_ALL_TIME)
ZONE = declare("zone")
NUMBER = declare("number")
ORDINAL = declare("ordinal")
YEAR = declare("year")
SINCE_YEAR = declare("since_year")
MONTH = declare("month", OF_A_CALENDAR)
ROUND = declare("round")
ROUND_NUMBER = declare("round_number")
NTH_RACE = declare("nth_race")
TOP = declare("top")
ROWS = declare("rows", LISTING)

# Small words.
FILLER = declare("filler")
BEYOND_US = declare("beyond_us")
"""No rule takes this."""
AND = declare("and")
AT = declare("at")
IN_PLACE = declare("in_place")
FROM, I_AM_IN = declare("from"), declare("i_am_in")
SINCE = declare("since")
AFTER = declare("after")
PAST = declare("past")
TOTAL = declare("total")
HE = declare("he")
THERE = declare("there")
THAT_YEAR = declare("that_year")
STILL = declare("still", PRESENT)
ALREADY = declare("already")
LEFT = declare("left")
FULL = declare("full", LISTING)
CHART = declare("chart", LISTING)
VERSUS = declare("versus")
MORE = declare("more")
MOST = declare("most", OF_A_RECORD)
FASTEST, MOST_SUCCESSFUL = declare("fastest"), declare("most_successful")

# Questions.
WHO = declare("who")
WHEN = declare("when", TIMING)
WHAT_TIME = declare("what_time", TIMING)
WHERE = declare("where")
WHICH_RACE = declare("which_race")
WHICH_LAP = declare("which_lap")
HOW = declare("how")
HOW_MANY = declare("how_many")
IS_THERE = declare("is_there")

# Times.
NOW = declare("now", ANCHOR)
LIVE = declare("live", ANCHOR)
CAREER = declare("career", ANCHOR)
NEXT = declare("next", ANCHOR)
RECENT_DAY = declare("recent_day", ANCHOR)
COMING_DAY = declare("coming_day", ANCHOR)
LAST_RACE = declare("last_race", ANCHOR)
LATEST_EDITION = declare("latest_edition", ANCHOR)
LAST = declare("last", OF_ALL_TIME)
FINAL, SEASON_OPENER = declare("final"), declare("season_opener")
FINALE = declare("finale", OF_A_CALENDAR)
SEASON = declare("season")
LAST_YEAR = declare("last_year")
THIS_YEAR = declare("this_year")
NEXT_YEAR = declare("next_year")
TIME = declare("time")
LAP_TIME = declare("lap_time")

# Sessions.
WEEKEND = declare("weekend", LISTING)
RACE = declare("race")
RACES = declare("races", OF_A_CALENDAR)
SPRINT = declare("sprint")
QUALIFYING = declare("qualifying")
SPRINT_QUALIFYING = declare("sprint_qualifying")
FP1 = declare("fp1")
FP2 = declare("fp2")
FP3 = declare("fp3")

# What happens in them.
RESULT = declare("result", LISTING)
CLASSIFICATION = declare("classification")
WIN = declare("win")
WINS = declare("wins", OF_A_RECORD)
PODIUM = declare("podium")
PODIUMS = declare("podiums", OF_A_RECORD)
POLE = declare("pole")
POLES = declare("poles", OF_A_RECORD)
GRID = declare("grid")
START = declare("start")
FINISH = declare("finish")
RUNNER_UP = declare("runner_up")
RETIRE, IS_OUT = declare("retire"), declare("is_out")
POINTS = declare("points")
FASTEST_LAP = declare("fastest_lap")
TYRES = declare("tyres")
WEATHER = declare("weather", OF_A_RACE)
GAP = declare("gap")
BEHIND = declare("behind")
LEAD = declare("lead", PRESENT)
LED = declare("led")

# Championships, and who is in them.
DRIVER = declare("driver")
TEAM = declare("team")
DRIVE, CARS = declare("drive"), declare("cars")
STANDINGS = declare("standings", OF_A_SEASON, LISTING)
CHAMPIONSHIP = declare("championship", OF_A_SEASON)
CONSTRUCTORS = declare("constructors", OF_A_SEASON)
CHAMPION = declare("champion", OF_A_SEASON)
TITLE = declare("title", OF_A_SEASON)
TITLES = declare("titles", OF_ALL_TIME)
SCORELESS = declare("scoreless", OF_A_SEASON)
WDC = declare("wdc")
WDCS = declare("wdcs")

# What is counted, and how.
LAPS = declare("laps")
GAIN = declare("gain")
GAINED = declare("gained")
VOTE = declare("driver_of_the_day")
STARTS = declare("starts", OF_A_RECORD)
FASTEST_LAPS = declare("fastest_laps", OF_A_RECORD)
BEST_FINISH = declare("best_finish", OF_A_RECORD)
WINNERS = declare("winners", OF_A_RECORD, PLURAL)
POLE_SITTERS = declare("pole_sitters", OF_A_RECORD, PLURAL)
YOUNGEST = declare("youngest", OF_ALL_TIME)
OLDEST = declare("oldest", OF_ALL_TIME)
STREAK = declare("streak", OF_ALL_TIME)
WINNING_STREAK = declare("winning_streak", OF_ALL_TIME)
MAIDEN = declare("maiden", OF_ALL_TIME)
DEBUT = declare("debut", OF_ALL_TIME)
IN_A_SEASON = declare("in_a_season", OF_ALL_TIME)
HOW_OLD = declare("how_old")
WHAT_YEAR = declare("what_year")
DUEL = declare("duel", VERSUS)
TEAMMATE = declare("teammate")
STOPS = declare("stops", OF_A_RACE)
HOW_LONG = declare("how_long")
LED_MOST = declare("most_laps_led", OF_A_RACE)
LAPS_LED = declare("laps_led", OF_A_RACE)
BEST = declare("best")
FASTER = declare("faster")
SPRINTS, WITH_SPRINTS = declare("sprints", OF_A_CALENDAR), declare("with_sprints")
Q1, Q2, Q3, OUT = declare("q1"), declare("q2"), declare("q3"), declare("knocked_out")
MEASURE = declare("measure", OF_A_RECORD)
"""One that only statistics count."""
FEWEST = declare("fewest", OF_A_RECORD)
AVERAGE = declare("average", OF_A_RECORD)
BIGGEST = declare("biggest")
WITHOUT, WINLESS = declare("without"), declare("winless")
CONVERT = declare("convert", OF_A_RECORD)
AMONG = declare("among")
"""A kind of driver, such as a rookie."""
LAST_FEW = declare("last_few", ANCHOR)
UNTIL_YEAR = declare("until_year")
YEARS = declare("years")
CIRCUIT = declare("circuit")
ENGINE = declare("engine")
AHEAD = declare("ahead")
BOTTOM = declare("bottom")
FOLLOWING, SAME_STAGE = declare("following"), declare("same_stage")
ORIGIN = declare("origin")
DEFINE, JARGON = declare("define"), declare("jargon", ANCHOR)
GRID_SLOT, OUTQUALIFY = declare("grid_slot"), declare("outqualify")
LAP = declare("lap")
WHY = declare("why")
PROFILE = declare("profile", OF_ALL_TIME, LISTING)
FORM = declare("form", ANCHOR, LISTING)

# Words that lean on the thread.
THEY = declare("they")
RACE_BEFORE, RACE_AFTER = declare("race_before"), declare("race_after")
YEAR_BEFORE, YEAR_AFTER = declare("year_before"), declare("year_after")
SINCE_THEN = declare("since_then")
SINCE_RACE = declare("since_race", ANCHOR)
TRACK_TIME = declare("track_time")

# Talk, and what the data will never have.
GREETING, THANKS, HELP = declare("greeting"), declare("thanks"), declare("help")
EXCLAMATION = declare("exclamation")
NEWS, BROADCAST, FORECAST = declare("news"), declare("broadcast"), declare("forecast")

SUBJECTS = DRIVER_NAME | TEAM_NAME
FEAT = WIN | PODIUM | POLE
COUNTED = FEAT | WINS | PODIUMS | POLES | POINTS | TITLES | STARTS | RETIRE | FASTEST_LAPS
COUNTED |= MEASURE | LAPS_LED
CONTEST = CHAMPIONSHIP | CONSTRUCTORS | CHAMPION | TITLE | STANDINGS
QUESTION = WHO | WHEN | WHAT_TIME | WHERE | WHICH_RACE | WHICH_LAP | HOW | HOW_MANY | WHY | WHAT
QUESTION |= WHAT_YEAR | HOW_OLD | HOW_LONG
PRACTICE = FP1 | FP2 | FP3
SESSION_NAMES = QUALIFYING | SPRINT | SPRINTS | SPRINT_QUALIFYING | PRACTICE
NAMED_RACE = PLACE | ROUND_NUMBER | LAST_RACE | NTH_RACE | FINALE | RECENT_DAY
RACE_WORDS = NAMED_RACE | LATEST_EDITION | YEAR | RACE
STAGE = SAME_STAGE | AFTER | PLACE | ROUND_NUMBER | LAST_RACE | RACE
"""The words that put a championship table at a round."""
TABLE_WORDS = CONTEST | STAGE | SUBJECTS | YEAR | SEASON | NOW | DRIVER | TEAM | HOW | WIN
