"""Who is who. Like names are two people if the results show it, and are asked about if not."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from cribsheets.checks import odd_names
from cribsheets.checks.gathered import as_one_night, place_of_name, renamed
from cribsheets.core.decisions import BYE, VISITOR, Decisions
from cribsheets.core.model import Kind, NightName, NightRecords, Record
from cribsheets.core.names import Roster, alike, is_short_for, name_key, surname_of
from cribsheets.core.problems import Answer, Place, Problem, answer, other_job, question
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.dating import NightPart
from cribsheets.sheets.records.people import People

_A_SCREENFUL = 3
"""So many names that each fit one person are asked about together."""
_A_WHOLE_NIGHT = 0.8
"""Two who each have this share of the busiest player's games cannot be one person."""
_BY_CHANCE = 1 / 4
"""Namesakes are asked about if two people would miss each other no more often than this."""
_FEW_NIGHTS = 4
"""In judging how often someone is away, the club's turnout counts as so many of their nights."""
_STEADY_TURNOUT = 0.8
_OFTEN = 3
"""A regular has so many nights, and at least one for every so many of a namesake's."""


class Match(NamedTuple):
    """A name as it was typed, and the people whom it fits, the likeliest first."""

    name: str
    place: Place
    people: Sequence[str]
    night: NightName | None = None
    """The night that it is about, if the name could be someone else's on another."""
    as_rare: Sequence[str] = ()
    """Those of the people whose own spelling is just as likely to be the slip."""
    is_a_regular: bool = False
    """It comes night after night, as they do, and so is more likely someone else."""

    @property
    def subject(self) -> str:
        return name_on(self.name, self.night) if self.night else self.name

    def code(self, roster: Roster) -> str:
        if self.night or len(self.people) > 1:
            return "which-member"
        return "new-name" if roster.known_as(self.people[0]) else "similar-names"


@dataclass(eq=False)
class _Room:
    """Who was where on one night."""

    called: NightName
    records: NightRecords

    @cached_property
    def players(self) -> dict[str, None]:
        """Everyone who has a game, a card or a total, in the order in which they were typed."""
        sides = [side for game in self.records.games for side in game.sides]
        sides += [line.holders for line in self.records.card_lines]
        sides += [(total.player,) for total in self.records.totals]
        return {player: None for side in sides for player in side}

    @cached_property
    def seats(self) -> dict[str, set[object]]:
        """Each player's games, rounds and tables of totals. Nobody has two seats in one."""
        seats: dict[str, set[object]] = {player: set() for player in self.players}
        for number, game in enumerate(self.records.games):
            is_in_a_round = game.round and game.kind is not Kind.PLAYOFF
            for player in game.players:
                seats[player].add(game.round if is_in_a_round else number)
        for number, line in enumerate(self.records.card_lines):
            for player in line.holders:
                seats[player].add(("line", line.round or number))
        for total in self.records.totals:
            seats[total.player].add(total.source.whole)
        return seats

    @cached_property
    def games(self) -> Counter[str]:
        """How many games each player has. A total tells of none."""
        tables = {total.source.whole for total in self.records.totals}
        return Counter({player: len(own - tables) for player, own in self.seats.items()})

    @cached_property
    def most_games(self) -> int:
        return max(self.games.values(), default=0)

    def has_both(self, one: str, other: str) -> bool:
        """Whether two names are plainly two people."""
        if not self.seats.get(one, set()).isdisjoint(self.seats.get(other, ())):
            return True
        fewer = min(self.games[one], self.games[other])
        return fewer > 1 and fewer >= _A_WHOLE_NIGHT * self.most_games

    def has_one_seat_for(self, one: str, other: str) -> bool:
        """Whether two names have just one player's games between them."""
        games = self.games[one] + self.games[other]
        return 0 < _A_WHOLE_NIGHT * self.most_games <= games <= self.most_games


def with_names_settled(
    parts: Sequence[NightPart],
    people: People,
    roster: Roster,
    decided: Decisions,
    problems: list[Problem],
) -> list[NightPart]:
    """The parts, with each name as she has said it is meant. The rest are asked about."""
    # A name that she has called a bye is none once it is plainly somebody's.
    byes: Collection[str] = ()
    if BYE in decided.same.values():
        byes = odd_names.possible_byes([part.records for part in parts], roster)
    parts = [_as_said(part, people, decided, byes) for part in parts]
    tables: dict[NightName, list[NightRecords]] = {}
    for part in parts:
        tables.setdefault(part.called, []).append(part.records)
    rooms = [_Room(called, as_one_night(records)) for called, records in tables.items()]
    nights = [room.records for room in rooms]
    playing = {name for room in rooms for name in room.players}
    unsaid = {n: at for n, at in people.first_seen.items() if decided.meaning_of(n) in ("", BYE)}
    places = {name: place for name, place in unsaid.items() if name in playing}

    odd = {n: one for n, at in places.items() if (one := odd_names.odd_name(n, at, roster, nights))}
    odd |= odd_names.likely_byes(unsaid, roster, nights)
    problems += odd.values()
    spoilt_rows = {problem.place[:3] for problem in problems if problem.skippable}
    places |= {name: place for name, place in unsaid.items() if place[:3] in spoilt_rows}
    places = {name: place for name, place in places.items() if name not in odd}
    matches = list(_matches(places, rooms, people.roster, people.times))
    problems += name_questions(matches, roster, decided)
    problems += _aliases_that_fit_several(people, rooms, decided)
    problems += odd_names.two_numbers(parts, roster)
    return parts


def stored_names(nights: Mapping[NightName, NightRecords], roster: Roster) -> Iterator[Problem]:
    """A question for each player of a stored season who may be several, or another of them."""
    first = _first_records(nights.values())
    for name, record in first.items():
        if odd_names.is_a_placeholder(name) and name not in roster.guests:
            yield odd_names.several_people(name, place_of_name(record, name))
    if not alike(list(first), list(first)):
        return
    rooms = [_Room(called, records) for called, records in nights.items()]
    times = Counter(name for room in rooms for name, seats in room.seats.items() for _ in seats)
    for match in _matches(dict.fromkeys(times, Place()), rooms, Roster(), times):
        for other in match.people:
            yield _one_person_or_two(match.name, other, first, either=other in match.as_rare)


def nicknames(nights: Mapping[NightName, NightRecords], decided: Decisions) -> Iterator[Problem]:
    """A question for each name that stands just where another with its surname is missing."""
    rooms = [_Room(called, records) for called, records in nights.items()]
    came: dict[str, set[_Room]] = {}
    for room in rooms:
        for player in room.players:
            came.setdefault(player, set()).add(room)
    families: dict[str, list[str]] = {}
    for player in filter(surname_of, came):
        families.setdefault(surname_of(player), []).append(player)
    pairs = [
        pair
        for family in families.values()
        for pair in combinations(family, 2)
        if not any(room.has_both(*pair) for room in came[pair[0]] & came[pair[1]])
    ]
    # In a club with many such pairs, each must be the more striking.
    limit = _BY_CHANCE / max(len(pairs) - 1, 1)
    turnout = sum(map(len, came.values())) / max(len(came) * len(rooms), 1)
    first: dict[str, Record] = {}
    for pair in pairs:
        other, name = sorted(pair, key=lambda player: -len(came[player]))
        if shared := came[name] & came[other]:
            is_likely = all(room.has_one_seat_for(name, other) for room in shared)
        else:
            chance = _chance_missed(len(came[name]), len(came[other]), len(rooms), turnout)
            is_likely = chance <= limit
        # Like names have been asked about already.
        if is_likely and not decided.meaning_of(name) and not alike([name], [other]):
            first = first or _first_records(nights.values())
            yield _one_person_or_two(name, other, first, either=True)


def _chance_missed(name: int, other: int, nights: int, turnout: float) -> float:
    """The chance that the other would miss all of a name's nights, given how many each came to."""
    # One night shows nobody to be a regular, unless hardly anyone is ever away.
    if other == 1 and turnout < _STEADY_TURNOUT:
        return 1
    rest = nights - name
    away = (rest - other + _FEW_NIGHTS * (1 - turnout)) / (rest + _FEW_NIGHTS)
    return away**name


def _one_person_or_two(name: str, other: str, first: Mapping[str, Record], either: bool) -> Problem:
    """The question about two players. With `either`, the first name too may be the one to keep."""
    answers: list[Answer] = []
    for wrong, right in [(name, other), (other, name)] if either else [(name, other)]:
        label = f"They are one person, called {right}" if answers else "They are one person"
        # A name on a sheet can be read as another, but a stored one must be merged.
        if first[wrong].source.shape:
            answers.append(answer(label, same=(wrong, right)))
        elif not first[right].source.shape:
            answers.append(other_job(label, "players merge", wrong, right))
    return question(
        "similar-names",
        place_of_name(first[name], name),
        f"{name} and {other} count as two players, but never sat down together.",
        "",
        *answers,
        about=about_pair(name, other),
        right="They are two people",
    )


def _first_records(nights: Iterable[NightRecords]) -> dict[str, Record]:
    """The first record that names each player."""
    first: dict[str, Record] = {}
    for record in (record for night in nights for record in night.every_record()):
        for player in record.players:
            first.setdefault(player, record)
    return first


def meanings_of(name: str, night: NightName, decided: Decisions, alias: str) -> Iterator[str]:
    """Who she has said that a name is: on this night or under its alias, and then on any night."""
    subjects = (name_on(name, night), f"{name} on {alias}", name)
    return filter(None, map(decided.meaning_of, subjects))


def name_on(name: str, night: NightName) -> str:
    """What an answer calls a name on one night: `Bob on 2026-11-03 evening`."""
    return f"{name} on {night.day} {night.session}".strip()


def about_pair(one: str, other: str) -> str:
    """What an answer calls two names that may be one person."""
    return " and ".join(sorted((one, other)))


def name_questions(matches: Sequence[Match], roster: Roster, decided: Decisions) -> list[Problem]:
    """A question for each match. Several that each fit one person make one question."""
    asked = [(match, _question(match, roster)) for match in matches]
    claims = Counter((match.people[0], match.night) for match in matches if len(match.people) == 1)
    plain = [
        match
        for match, problem in asked
        if len(match.people) == claims[match.people[0], match.night] == 1
        and not (match.as_rare or match.is_a_regular)
        and not (roster.known_as(match.name) or decided.accepts(problem))
    ]
    if len(plain) < _A_SCREENFUL:
        return [problem for _, problem in asked]
    lines = [f"{len(plain)} names each fit one person."]
    lines += [f"{match.subject} is {match.people[0]}" for match in plain]
    all_right = Answer(
        "They are all right", tuple(("same", (one.subject, one.people[0])) for one in plain)
    )
    others = dict.fromkeys(answer(f"{one.name} is someone else", new=one.name) for one in plain)
    first, found = plain[0], "\n".join(lines)
    together = question(first.code(roster), first.place, found, "", all_right, *others, right=None)
    done = {match.subject for match in plain}
    return [together, *(problem for match, problem in asked if match.subject not in done)]


def _question(match: Match, roster: Roster) -> Problem:
    name, code = match.name, match.code(roster)
    when = f"On {match.night.title}, " if match.night else ""
    found = f"{when}{quoted(name)} could be {listed(match.people, last='or')}."
    answers = [answer(f"It is {one}", same=(match.subject, one)) for one in match.people]
    if roster.known_as(name):
        about = f"{name} as {name}"
        answers.insert(0, answer(f"It is always the member called {name}", accept=(code, about)))
    else:
        answers += [answer(f"{one} is the slip", same=(one, name)) for one in match.as_rare]
        at = 0 if match.is_a_regular else len(answers)
        answers.insert(at, answer("It is someone else", new=name))
        about = match.subject
    return question(code, match.place, found, "", *answers, right=None)._replace(about=about)


def _matches(
    places: Mapping[str, Place], rooms: Sequence[_Room], roster: Roster, times: Counter[str]
) -> Iterator[Match]:
    """Those of some names that could each be someone better known."""
    playing = (name for room in rooms for name in room.players)
    everyone = list(dict.fromkeys([*roster.names.values(), *playing]))
    for name, others in alike(list(places), everyone).items():
        fitting = [one for one in others if _could_stand_for(name, one, roster, times)]
        own = [room for room in rooms if name in room.players]
        if not own and len(fitting) == 1 and not roster.known_as(name):
            yield Match(name, places[name], fitting)  # Its only row has an error.
        missing = [[one for one in fitting if not room.has_both(name, one)] for room in own]
        # Whoever once sat down with all whom the name fits is one more person.
        if not all(missing):
            continue
        is_shared = sum(is_short_for(name, one) for one in fitting) > 1 or roster.known_as(name)
        for room, people in zip(own, missing, strict=True):
            # Someone who was there that night, but not just here, is the likeliest.
            people.sort(key=lambda one: (one not in room.players, room.games[one], -times[one]))
            if not is_shared:
                unlisted = (one for one in people if not roster.known_as(one))
                as_rare = [one for one in unlisted if _weight(one, times) == _weight(name, times)]
                is_a_regular = all(_are_both_regulars(name, one, rooms) for one in people)
                yield Match(name, places[name], people, None, as_rare, is_a_regular)
                break
            record = next(one for one in room.records.every_record() if name in one.players)
            yield Match(name, place_of_name(record, name), people, room.called)


def _are_both_regulars(name: str, other: str, rooms: Sequence[_Room]) -> bool:
    """Whether two names each come often over the same stretch, as no slip or new spelling does."""
    ours, theirs = (
        [at for at, room in enumerate(rooms) if one in room.players] for one in (name, other)
    )
    fewer, more = sorted((len(ours), len(theirs)))
    is_often = fewer >= max(_OFTEN, more / _OFTEN) and not is_short_for(name, other)
    return is_often and max(ours[0], theirs[0]) < min(ours[-1], theirs[-1])


def _could_stand_for(name: str, other: str, roster: Roster, times: Counter[str]) -> bool:
    """Of two like names, whether this is the one to ask about."""
    if roster.known_as(name):
        return name_key(other).startswith(f"{name_key(name)} ") and bool(roster.known_as(other))
    if roster.known_as(other):
        return True
    return (_weight(name, times), len(name), other) < (_weight(other, times), len(other), name)


def _weight(name: str, times: Counter[str]) -> tuple[int, int]:
    """How likely a spelling is to be the true one: a whole name first, and then a common one."""
    return min(len(re.findall(r"\w{2,}", name)), 2), times[name]


def _as_said(
    part: NightPart, people: People, decided: Decisions, byes: Collection[str]
) -> NightPart:
    """The part, with what she has said of its names that the roster could not say."""
    if not decided.same:
        return part
    names = {}
    for name in {name for record in part.records.every_record() for name in record.players}:
        # Until it was given a date, a night may have gone by its file's name.
        said = next(meanings_of(name, part.called, decided, Path(part.source.file).stem), "")
        if said == VISITOR:
            names[name] = visitor_on(part.called, name)
        elif said == BYE and name in byes:
            names[name] = BYE
        elif said not in ("", BYE) and name_key(said) != name_key(name):
            names[name] = people.spelt(said)
    return replace(part, records=renamed(part.records, names)) if names else part


def visitor_on(night: NightName, label: str) -> str:
    """What someone is called who has no name but Guest or the like."""
    return f"{label} ({night.day})"


def visitors_named(records: NightRecords, was: NightName, now: NightName) -> NightRecords:
    """The records of a night that is to have another name, with its visitors named for that."""
    ending, named = visitor_on(was, ""), records.own_players
    labels = [name.removesuffix(ending) for name in named if name.endswith(ending)]
    names = {visitor_on(was, label): visitor_on(now, label) for label in labels}
    return renamed(records, names) if names and was.day != now.day else records


def _aliases_that_fit_several(
    people: People, rooms: Sequence[_Room], decided: Decisions
) -> Iterator[Problem]:
    """A question for each Also known as that fits another member too, who may have joined since."""
    roster = people.roster
    everyone = list(dict.fromkeys([*roster.names.values(), *people.first_seen]))
    for alias, near in alike(list(people.aliases_used), everyone).items():
        member, place = roster.known_as(alias) or alias, people.aliases_used[alias]
        fitting = (one for one in near if one != member and is_short_for(alias, one))
        own = [room for room in rooms if member in room.players]
        others = [one for one in fitting if not all(room.has_both(member, one) for room in own)]
        if others and not decided.meaning_of(alias):
            nights = [
                room.called
                for room in own
                for record in room.records.every_record()
                if record.source.place(record.row)[:3] == place[:3]
            ]
            yield question(
                "which-member",
                place,
                f"{alias} is another name of {member}, but could be {listed(others, last='or')}.",
                "",
                *(
                    answer(f"It is {one} on {night.name}", same=(name_on(alias, night), one))
                    for night in nights[:1]
                    for one in others
                ),
                about=f"{alias} as {member}",
                right=f"It is always {member}",
            )
