"""Put names in place of "he", "there" and "that year"."""

from pitwall.direct import meanings as m
from pitwall.direct.context import is_a_record, is_of_an_order, race_of, year_of
from pitwall.direct.reading import Reading
from pitwall.direct.setting import Setting
from pitwall.direct.vocabulary import Word
from pitwall.tools.topic import Scale, Topic

_AT_A_TRACK = m.WIN | m.WINS | m.POLES | m.PODIUMS
_APART_OR_BOTH = m.GAP | m.MORE | m.VERSUS | m.BETWEEN | m.BOTH
_APART = m.GAP | m.AHEAD | m.BEHIND | m.MORE | m.HOW_MANY | m.POINTS


def without_pointers(q: Reading, topic: Topic | None) -> Reading | None:
    """Replace "he", "there" and "that year", or return None if the thread has no such thing."""
    topic = topic or Topic()
    if q.has(m.THIS_OR_THAT) and q.is_past and topic.season not in (None, q.number(m.YEAR)):
        return None
    with_a_team = q.has(m.WITH) and q.has(m.TEAM_NAME) and q.has(m.HOW_MANY) and q.has(m.PAST_VERB)
    is_his = with_a_team and topic.he and not q.has(m.PAST | m.PRESENT | m.THEY | m.DRIVER)
    if (q.has(m.HE) or is_his or _has_unspoken_subject(q)) and not q.has(m.DRIVER_NAME):
        if topic.he is None:
            return None
        q = q.plus(Word(m.DRIVER_NAME, topic.he))
    elif q.has(m.HE) and q.has(m.AHEAD | m.BEHIND | m.VERSUS) and len(q.subjects) == 1 and topic.he:
        q = q.swapped(m.HE, Word(m.DRIVER_NAME, topic.he))
    elif q.has(m.HE) and q.has(m.AHEAD | m.BEHIND) and len(q.subjects) == 1:
        return q.without(m.HE) if q.has(m.TEAMMATE) else None
    pair, compares = pair_of(topic), q.has(m.MORE)
    # In Portuguese and Spanish, "more" and "most" are one word.
    counted = m.WINS | m.POLES | m.PODIUMS | m.TITLES | m.POINTS | m.WIN
    compares |= q.has(m.OF_TWO) and q.has(m.WHO) and q.only(m.WHO | m.MOST | counted)
    if compares and pair and not q.has(m.SUBJECTS):
        measure = counted_in(topic) if q.only(m.WHO | m.MORE | m.MOST) else ()
        q = in_its_scope(q.plus(*pair, *measure), topic)
    if q.has(m.THEY) and not q.has(m.SUBJECTS):
        teams = [Word(m.TEAM_NAME, name) for name in topic.teams]
        them = pair or teams if topic.drivers or q.has(_APART_OR_BOTH) else teams
        # After a line-up, "between them" is its drivers, whom the topic does not hold.
        if len(them) < (2 if q.has(m.BETWEEN | m.BOTH) else 1):
            return None
        q = q.plus(*them)
    if q.has(m.SINCE_THEN):
        if topic.scale is not Scale.RACE or not (topic.race and topic.season) or q.has(m.YEAR):
            return None
        q = q.plus(Word(m.SINCE_RACE, topic.race, topic.season))
    is_bare = q.has(m.MOST) and q.only(m.WHO | m.MOST | _AT_A_TRACK)
    is_bare = is_bare and bool(topic.circuit) and not q.has(m.TOTAL)
    of_it = q.has(m.IT) and is_a_record(q) and not q.has(m.PLACE | m.CONTEST)
    if is_bare or (q.has(m.WIN) and of_it):
        # "Who has won it the most?"
        if not (topic.circuit or topic.scale in (Scale.RACE, Scale.WEEKEND)):
            return None
        q = q.plus(Word(m.THERE))
    if q.has(m.THERE) and topic.circuit and not q.has(m.PLACE):
        q = q.plus(Word(m.PLACE, topic.circuit), Word(m.IN_PLACE))
    elif q.has(m.THERE):
        if race_of(topic) is None or q.has(m.PLACE):
            return None
        q = q.plus(race_of(topic), None if q.has(m.YEAR) or is_a_record(q) else year_of(topic))
    if q.has(m.THAT_YEAR):
        if topic.season is None or q.has(m.YEAR):
            return None
        q = q.plus(year_of(topic))
    return q.without(m.HE | m.THEY | m.THERE | m.THAT_YEAR | m.SINCE_THEN)


def as_pointed_at(q: Reading, topic: Topic, setting: Setting) -> tuple[Reading, Topic]:
    """A record "there" is the circuit's, and "compare him" stays in his season."""
    if q.has(m.THERE) and is_a_record(q) and not topic.circuit:
        held = (topic.season, topic.race or topic.race_before)
        tracks = (r.circuit.name for r in setting.names.roster.races if (r.season, r.name) == held)
        topic = topic.model_copy(update={"circuit": next(tracks, None)})
    if topic.scale is Scale.WEEKEND and q.has(m.WHAT_TIME) and q.has(m.IN_PLACE):
        # After that race's time, "what time in Mexico City?" asks for the clock there.
        named = setting.names.places.find(q.text(m.PLACE) or "", setting.calendar).races
        if [race.name for race in named] == [topic.race] and not q.has(m.ZONE):
            q = q.plus(Word(m.ZONE, "track"))
    is_of_no_session = q.has(m.TIMING) and not q.has(
        m.RACE | m.THAT_RACE | m.SESSION_NAMES | m.LISTING
    )
    if topic.scale is Scale.WEEKEND and q.has(m.THERE) and is_of_no_session and topic.session:
        q = q.plus(Word(topic.session))  # "What time is that one?"
    shared = [name for name in topic.drivers if setting.could_be(q, name)]
    if shared and not q.has(m.YEAR | m.NAMED_RACE | m.NOW | m.CONTEST):
        q = q.swapped(m.DRIVER_NAME, Word(m.DRIVER_NAME, shared[0]))
    is_undated = not q.has(m.YEAR | m.CAREER | m.PLACE | m.THAT_YEAR | m.TOTAL)
    if q.has(m.HE) and q.has(m.VERSUS) and is_undated and topic.scale is not Scale.RACE:
        q = q.plus(year_of(topic))
    return q, topic


def _has_unspoken_subject(q: Reading) -> bool:
    """Tell "started where?", which some languages say as a rule."""
    others = m.CARS | m.SUBJECTS | m.WHO | m.DRIVER | m.TEAM | m.ORDINAL
    counts = q.has(m.HOW_MANY | m.WHEN | m.WHICH_LAP) and not q.has(m.RACE | m.RACES | m.SEASON)
    verb = q.has(m.PERSONAL) or (q.has(m.START) and q.only(m.START | m.WHERE))
    return verb and not q.has(others) and (q.has(m.WHERE) or counts)


def pair_of(topic: Topic) -> list[Word]:
    named = topic.drivers or topic.teams
    both = named if len(named) > 1 else topic.pair
    kind = m.TEAM_NAME if topic.teams and not topic.drivers else m.DRIVER_NAME
    return [Word(kind, name) for name in both]


def counted_in(topic: Topic) -> list[Word]:
    return [word for word in Reading.heard(topic.heard).words if Reading([word]).has(m.COUNTED)]


def in_its_scope(q: Reading, topic: Topic) -> Reading:
    """Two who come from the thread are compared where and when it had them."""
    if q.has(m.YEAR | m.CAREER | m.TOTAL | m.NOW | m.NAMED_RACE | m.TITLES):
        return q
    if topic.scale is Scale.RACE:
        is_now = q.is_present and q.has(m.POINTS | m.AHEAD | m.BEHIND)
        if is_now or not q.only(m.SUBJECTS | _APART):
            return q
        if not is_of_an_order(topic):
            return q.plus(Word(m.BEYOND_US))  # It is a gap in points, stops or single laps.
        session = {"qualifying": Word(m.QUALIFYING), "sprint": Word(m.SPRINT)}
        q = q.plus(race_of(topic), year_of(topic), Word(m.PAST))
        return q.plus(session.get(topic.session or ""))
    if topic.scale is Scale.TABLE and (topic.race or topic.argument("after_round")):
        return q.plus(Word(m.AFTER), race_of(topic) or Word(m.BEYOND_US), year_of(topic))
    in_points = topic.season and all(word.meaning == m.POINTS for word in counted_in(topic))
    is_narrower = topic.narrowed and not topic.season
    if topic.scale is Scale.CAREER and (is_narrower or (q.has(m.GAP) and not in_points)):
        return q.plus(Word(m.BEYOND_US))
    return q.plus(year_of(topic))
