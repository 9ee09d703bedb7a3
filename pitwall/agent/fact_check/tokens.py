"""Split a text into sentences of tagged words, figures and names."""

import calendar
import re
import unicodedata
from collections.abc import Iterator

from pitwall.agent.fact_check import numerals
from pitwall.agent.fact_check.cast import Cast
from pitwall.agent.fact_check.senses import one_two_at, settle, settle_nationality
from pitwall.agent.fact_check.sentence import BREAKS, Sentence, Token
from pitwall.agent.fact_check.vocabulary import (
    PARTICLES,
    Vocabulary,
    likeliest_language,
    vocabulary,
)
from pitwall.f1.names.index import fold

_LONGEST_PHRASE = 6
_ADVERBS = tuple(PARTICLES["adverb_endings"])
_LEXEME = re.compile(
    rf"{numerals.PATTERN} | [^\W\d_][^\W_]* | (?P<mark>[,;:()?]|(?<=\d)-(?=\d))",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_SHORT = "".join(rf"(?<!\b{short}\.)" for short in ("[A-Z]", *PARTICLES["abbreviations"]))
_SENTENCE_END = re.compile(rf"{_NOT_SHORT}(?<=[.!?…])\s+|\n")
_NUMBERED_LIST = re.compile(r"\b1[.)] .{1,60}[,;] 2[.)] ")
_MARKS = {",": "comma", ";": "but", ":": "colon", "(": "open", ")": "close", "-": "dash", "?": "?"}
_DATES = (
    r"\b(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)\b",
    r"\b(?P<day>\d\d?)/(?P<month>0[1-9]|1[0-2])(?:/(?P<year>\d{4}))?\b",
)


def read(text: str, cast: Cast, language: str | None = None) -> list[Sentence]:
    text = _rewrite(text)
    words = vocabulary(language or likeliest_language(fold(text).split()))
    parts = [part.strip() for part in _SENTENCE_END.split(text)]
    return [_sentence(part, words, cast) for part in parts if part]


def _rewrite(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    for pattern in _DATES:
        text = re.sub(pattern, _date_in_words, text)
    if _NUMBERED_LIST.search(text):
        text = re.sub(r"(?<=[:,;] )(\d\d?)[.)] ", r"P\1 ", text)
    for pattern, replacement in PARTICLES["rewrites"]:
        text = re.sub(pattern, replacement, text)
    return text


def _date_in_words(match: re.Match[str]) -> str:
    return f"{match['day']} {calendar.month_name[int(match['month'])]} {match['year'] or ''}"


def _sentence(text: str, words: Vocabulary, cast: Cast) -> Sentence:
    lexemes = [*_lexemes(text)]
    tokens: list[Token] = []
    start = 0
    while start < len(lexemes):
        token, length = _longest(lexemes[start : start + _LONGEST_PHRASE], words, cast, not start)
        token.index = len(tokens)
        tokens.append(token)
        start += length
    sentence = Sentence(text, tokens)
    while (at := one_two_at(sentence)) is not None:
        tokens[at : at + 3] = [Token("1-2", "one two", {"one_two"})]
        for index, token in enumerate(tokens):
            token.index = index
    settle(sentence)
    for token in tokens:
        if token.written.istitle() and cast.is_nationality(token.word):
            settle_nationality(token, sentence)
    _number_clauses(tokens)
    return sentence


def _number_clauses(tokens: list[Token]) -> None:
    """A clause is numbered by its first token, and carries on after a bracket."""
    clause, interrupted = 0, []
    for index, token in enumerate(tokens):
        if token.has("open"):
            interrupted.append(clause)
        if token.has("close") and interrupted:
            clause = interrupted.pop()
        elif token.has(*BREAKS):
            clause = index
        token.clause = clause


def _lexemes(text: str) -> Iterator[Token]:
    for match in _LEXEME.finditer(text):
        written = match[0]
        if match["mark"]:
            yield Token(written, written, {_MARKS[written]})
        else:
            word = PARTICLES["accented"].get(written.lower()) or fold(written)
            yield Token(written, word, number=numerals.read_digits(match))


def _longest(ahead: list[Token], words: Vocabulary, cast: Cast, first: bool) -> tuple[Token, int]:
    """Read the longest phrase, name or number that the lexemes start with."""
    spelled = numerals.read_words([lexeme.word for lexeme in ahead], words.numbers)
    for length in range(len(ahead), 0, -1):
        span = ahead[:length]
        if any(lexeme.tags for lexeme in span):
            continue
        word = " ".join(lexeme.word for lexeme in span)
        written = " ".join(lexeme.written for lexeme in span)
        tags = set(words.phrases.get(word, ()))
        who = cast.named(word, written, first)
        capital = not written[0].islower()
        if who & cast.present and (capital or not (tags or spelled or len(word) < 5)):
            return Token(written, word, {"name"}, who=who), length
        if spelled and spelled[1] == length:
            return Token(written, word, tags, spelled[0]), length
        if tags:
            return Token(written, word, tags), length
        if capital and cast.is_place(word.split()) and not (length == 1 and span[0].number):
            return Token(written, word, {"place"}), length
        if who - cast.present:
            return Token(written, word, {"name"}, who=who), length
    if ahead[0].is_unknown and ahead[0].written.islower() and ahead[0].word.endswith(_ADVERBS):
        ahead[0].tags.add("plain")
    return ahead[0], 1
