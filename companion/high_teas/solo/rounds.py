"""The nine rounds: scallywags, the tea track, and the Smuggler's Hold ("Solo Mode")."""

from dataclasses import replace
from itertools import combinations

from companion.game import (
    BACK,
    Answer,
    Decision,
    Event,
    Intent,
    Next,
    Question,
    Refusal,
    impossible,
)
from companion.high_teas.ships import GEAR, PANTRY_SLOTS, ROUNDS
from companion.high_teas.solo.board import PIRATES, TRACK_SPACES, Places
from companion.high_teas.solo.intents import (
    Begin,
    Both,
    EndRound,
    Finish,
    LiftPirate,
    PlacePirate,
    UseHold,
)
from companion.high_teas.solo.state import (
    TEAS_TO_WIN,
    Cup,
    Ended,
    HoldUsed,
    PirateLifted,
    PiratePlaced,
    Poured,
    Reheated,
    RoundBegan,
    State,
    TeaRoundsMarked,
)
from companion.values import Note, note

REHEAT_SPACES = 2
SKIP = Next(whole_round=True)


def moved(places: Places, size: int, steps: int = 1) -> Places:
    """All three move at once round their loop, so they never meet."""
    a, b, c = ((place + steps) % size for place in places)
    return a, b, c


def _space_name(state: State, at: int) -> Note:
    """Name a space as players do, such as the second of the Galley."""
    compartments = [space.compartment for space in state.board.spaces]
    number = at - compartments.index(compartments[at]) + 1
    return note("space", compartment=compartments[at], number=number)


def tea_name(state: State, cup: Cup) -> Note:
    return note("tea", number=cup.number, temperature=state.temperature(cup))


def about_to_be_lost(state: State) -> list[Cup]:
    """List the teas that the next Clean Up takes. The last round has none."""
    return [cup for cup in state.track if cup.space == TRACK_SPACES - 1 and state.round < ROUNDS]


def warning_of_losses(state: State, refusal: Note) -> Note:
    """An answer that starts the next round passes by the screen that says which teas to box."""
    losing = tuple(cup.number for cup in about_to_be_lost(state))
    return note(refusal.code, **refusal.facts, losing=losing) if losing else refusal


def next_round(state: State) -> tuple[RoundBegan, *tuple[Poured, ...]] | None:
    """Clean Up and the next Bonus, as far as the app does them. None after the last round."""
    if state.phase == "setup":
        began = RoundBegan(round=1, ship=state.ship, pantry=state.pantry, track=state.track)
    elif state.round < ROUNDS:
        lost = about_to_be_lost(state)
        began = RoundBegan(
            round=state.round + 1,
            ship=moved(state.ship, len(state.board.spaces)),
            pantry=moved(state.pantry, PANTRY_SLOTS),
            track=tuple(cup.replace(space=cup.space + 1) for cup in state.track if cup not in lost),
        )
    else:
        return None
    pours = min(state.deck, (state.phase == "play") + (began.round in state.tea_rounds))
    return (began, *(Poured(cup=state.last_cup + 1 + n) for n in range(pours)))


def advance(state: State, whole_round: bool = False) -> Decision:
    """Next asks for whatever the round still lacks, so that three buttons can play it."""
    if state.phase == "setup" and not (state.tea_rounds or whole_round):
        return begin(state, Begin())
    if state.phase == "play" and not whole_round:
        if len(state.pirates) < PIRATES:
            return _ask_space(state)
        if question := ask_hold(state) or ask_unserved(state):
            return question
    if coming := next_round(state):
        return coming
    if state.served < TEAS_TO_WIN:
        return (Ended(),)
    return (Ended(gear_used=GEAR),) if len(state.gear_ticked) == len(GEAR) else _ask_gear(state)


def ask_unserved(state: State) -> Question | None:
    """A serve that was made but not entered would be priced a round too cold, or not at all."""
    if not (state.pirate_waits_to_serve and state.track):
        return None
    return Question(note("not-served"), (Answer(note("no-serve"), SKIP), BACK))


def begin(state: State, intent: Begin) -> Decision:
    """A forgotten Take a Tea tile would put every later tea out of step, so it is asked for."""
    marked = tuple(sorted(intent.tea_rounds))
    if intent.complete:
        coming = advance(replace(state, tea_rounds=marked), whole_round=True)
        return coming if isinstance(coming, Question) else (TeaRoundsMarked(rounds=marked), *coming)
    answers = (
        Answer(note("number", value=round), Begin((*marked, round)))
        for round in range(1, ROUNDS + 1)
        if round not in marked
    )
    done = Answer(note("no-more-tiles"), Begin(marked, complete=True))
    return Question(note("which-tea-round", marked=marked), (*answers, done, BACK))


def finish(state: State, intent: Finish) -> Decision:
    if state.round < ROUNDS:
        return impossible("rounds-left")
    return (Ended(gear_used=intent.gear_used),)


def _ask_space(state: State) -> Question:
    answers = (Answer(_space_name(state, at), PlacePirate(at)) for at in state.free_spaces())
    return Question(
        note("which-space", first=not state.pirates),
        (*answers, Answer(note("end-round-anyway"), EndRound()), BACK),
    )


def _ask_gear(state: State) -> Question:
    """A tick may have been forgotten, so the ticks only light the answer."""
    choices = (used for count in range(len(GEAR) + 1) for used in combinations(GEAR, count))
    possible = [used for used in choices if {*state.gear_ticked} <= {*used}]
    answers = (Answer(note("gear-used", gear=used), Finish(used)) for used in (*possible, None))
    return Question(note("which-gear"), (*answers, BACK), default=0 if state.gear_ticked else None)


def mark_tea_round(state: State, round: int) -> Decision:
    if round not in range(1, ROUNDS + 1):
        return impossible("no-such-round")
    return (TeaRoundsMarked(rounds=tuple(sorted(set(state.tea_rounds) ^ {round}))),)


def place_pirate(state: State, space: int) -> Decision:
    if state.phase == "setup":
        return impossible("not-begun")
    if space not in state.free_spaces():
        return impossible("space-taken")
    if len(state.pirates) < PIRATES:
        return (PiratePlaced(space=space),)
    answers = [
        Answer(
            note("move-pirate", space=_space_name(state, at)),
            Both(LiftPirate(at), PlacePirate(space)),
        )
        for at in state.pirates
        if not _has_acted(state, at)
    ]
    refusal = note("pirates-placed", round=state.round)
    if (coming := next_round(state)) and space not in coming[0].ship:
        label = note("start-round-and-place", round=coming[0].round)
        answers.insert(0, Answer(label, Both(Next(), PlacePirate(space))))
        refusal = warning_of_losses(state, refusal)
    return Refusal(refusal, (*answers, BACK), default=0)


def _has_acted(state: State, space: int) -> bool:
    return bool(state.hold_choice(space) or state.serve_from(space))


def lift_pirate(state: State, space: int) -> Decision:
    if _has_acted(state, space):
        return impossible("pirate-has-acted")
    return (PirateLifted(space=space),) if space in state.pirates else ()


def hold_options(state: State, space: int) -> list[UseHold]:
    """Gear is always open, and stands for passing too: neither changes what the app tracks."""
    return [
        *([UseHold(space, "pour")] if state.deck else []),
        *([UseHold(space, "reheat")] if any(cup.space for cup in state.track) else []),
        UseHold(space, "gear"),
    ]


def ask_hold(state: State, then: Intent | None = None) -> Question | None:
    """What a pirate did in the Hold, if one has yet to say. It may change what a serve pays."""
    for space in state.pirates_in("hold"):
        if not state.hold_choice(space):
            answers = (
                Answer(note("hold-choice", choice=use.choice), Both(use, then) if then else use)
                for use in hold_options(state, space)
            )
            return Question(note("which-hold", space=_space_name(state, space)), (*answers, BACK))
    return None


def use_hold(state: State, intent: UseHold) -> Decision:
    if intent.space not in state.pirates_in("hold") or state.hold_choice(intent.space):
        return impossible("no-pirate-in-hold")
    used: Event = HoldUsed(space=intent.space, choice=intent.choice)
    if intent.choice == "gear":
        return (used,)
    if intent.choice == "pour":
        return (used, Poured(cup=state.last_cup + 1)) if state.deck else impossible("deck-empty")
    cups = [cup for cup in state.track if cup.space and intent.cup in (None, cup.number)]
    if not cups:
        return impossible("nothing-to-reheat")
    if len(cups) == 1:
        return (used, Reheated(cup=cups[0].number, to=_reheated(cups[0])))
    answers = (
        Answer(
            note(
                "reheat-to", tea=tea_name(state, cup), to=state.board.temperatures[_reheated(cup)]
            ),
            UseHold(intent.space, "reheat", cup.number),
        )
        for cup in cups
    )
    return Question(note("which-to-reheat"), (*answers, BACK))


def _reheated(cup: Cup) -> int:
    return max(0, cup.space - REHEAT_SPACES)
