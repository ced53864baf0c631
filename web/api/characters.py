"""The calls about one character's sheet. Each view's docstring is its description in the OpenAPI document."""

from typing import Annotated, Any, Final

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from msgspec.structs import asdict
from ninja import Router
from pydantic import BaseModel, Field

from encounters import write
from encounters.visibility import identity, look
from rules.commands.advancement import Approve, Decision, Decline, Withdraw
from rules.commands.base import Command
from rules.commands.belongings import SetCounter, SetSkill
from rules.commands.sheet import EditSheet, Learn
from rules.core.catalog import Technique
from web.api import schemas
from web.api.calls import _READ, _command_id, _member
from web.api.schemas import Word

router = Router()

Number = Annotated[int, Field(ge=-(10**6), le=10**6)]


class Counter(BaseModel):
    name: str
    current: int
    maximum: int
    refill: str = Field(description="rest, downtime or never.")


class Text(BaseModel):
    name: str
    text: str


class Experience(BaseModel):
    earned: int
    unspent: int


class Change(BaseModel):
    change: str = Field(description="In words.")
    price: int


class Request(BaseModel):
    changes: list[Change]
    cost: int
    barred: str = Field(description="Why it cannot be approved now; empty if it can.")
    stamp: str = Field(description="Send it back to approve, decline or withdraw this request.")


class Character(BaseModel):
    id: str
    name: str
    calling: str
    origin: str
    look: str = Field(description="Markdown, like background, ideals, bonds, texts and notes.")
    background: str
    ideals: str
    bonds: str
    texts: dict[str, Text] = Field(description="The campaign's own text fields, by slug.")
    notes: str | None = Field(description="Null unless you play them.")
    skills: dict[str, int] = Field(description="The campaign's own skills, by slug.")
    counters: dict[str, Counter]
    experience: Experience | None = Field(description="Null for a foe.")
    request: Request | None = Field(description="What waits for the Guide, if you play them.")


class CounterChange(schemas.Command):
    counter: Word
    value: Number = Field(description="What is left.")
    was: Number | None = Field(None, description="If it is no longer this, the call is refused.")


class BuildChange(schemas.Command):
    build: dict[Word, Number | Word | None] = Field({}, max_length=50, description='Such as {"strength": 4}.')
    skills: dict[Word, Number] = Field({}, max_length=200, description="The campaign's own, by slug.")
    counters: dict[Word, Number] = Field({}, max_length=200, description="This sheet's maximum for each.")
    techniques: dict[Word, Number] = Field({}, max_length=40, description="Ranks, by slug. 0 forgets one.")


class Stamped(schemas.Command):
    stamp: Word = Field(description="The request's. If it or its price has changed, this is refused.")


_CHANGE: Final[dict[int, Any]] = {200: Character, **_READ, 400: schemas.Error, 409: schemas.Error}


@router.get("/{character_id}", response={200: Character, **_READ}, operation_id="read_character")
def read_character(request: HttpRequest, character_id: int) -> Character:
    """A hero's identity, campaign fields and experience. A Guide can read a foe's too."""
    member, key = _member(request), str(character_id)
    view = look(member.campaign_id, member).sheet(key)
    who, asked = identity.identity_of(view, key), identity.request_of(view, key)
    experience = identity.experience_of(view, key)
    return Character(
        id=key,
        name=view.fighter(key).name,
        **asdict(who) | {"texts": {slug: Text(name=name, text=text) for slug, name, text in who.texts}},
        skills=identity.skills_of(view, key),
        counters={
            each.slug: Counter(name=each.name, current=each.left, maximum=each.most, refill=each.refill)
            for each in identity.counters_of(view, key)
        },
        experience=Experience(**asdict(experience)) if experience else None,
        request=_request(asked) if asked else None,
    )


def _request(asked: identity.SeenRequest) -> Request:
    changes = [Change(change=words, price=price) for words, price in asked.lines]
    return Request(changes=changes, cost=asked.cost, barred=asked.obstacle, stamp=asked.stamp)


def _submit(request: HttpRequest, character_id: int, body: schemas.Command, *commands: Command) -> Character:
    member, key = _member(request), str(character_id)
    if not look(member.campaign_id, member).sheet(key).viewer.controls(key):
        raise PermissionDenied("You can act only for your own heroes.")
    write.submit_for(member, key, commands, _command_id(request, body))
    return read_character(request, character_id)


@router.post("/{character_id}/counter", response=_CHANGE, operation_id="set_counter")
def set_counter(request: HttpRequest, character_id: int, body: CounterChange) -> Character:
    """Spend or regain one of the campaign's counters."""
    command = SetCounter(str(character_id), body.counter, body.value, was=body.was)
    return _submit(request, character_id, body, command)


@router.post("/{character_id}/build", response=_CHANGE, operation_id="edit_build")
def edit_build(request: HttpRequest, character_id: int, body: BuildChange) -> Character:
    """Change a build. Where builds go by request, a player's changes are added to the hero's request."""
    key = str(character_id)
    return _submit(
        request,
        character_id,
        body,
        EditSheet(key, body.build),
        *(SetSkill(key, slug, score) for slug, score in body.skills.items()),
        *(SetCounter(key, slug, maximum=most) for slug, most in body.counters.items()),
        *(Learn(key, Technique(slug=slug, name=""), rank) for slug, rank in body.techniques.items()),
    )


def _decide(request: HttpRequest, character_id: int, body: Stamped, decision: type[Decision]) -> Character:
    return _submit(request, character_id, body, decision(str(character_id), body.stamp))


@router.post("/{character_id}/request/approve", response=_CHANGE, operation_id="approve_request")
def approve_request(request: HttpRequest, character_id: int, body: Stamped) -> Character:
    """Make the changes that a hero asks for, and charge their experience. For a Guide."""
    return _decide(request, character_id, body, Approve)


@router.post("/{character_id}/request/decline", response=_CHANGE, operation_id="decline_request")
def decline_request(request: HttpRequest, character_id: int, body: Stamped) -> Character:
    """Turn a request down. For a Guide."""
    return _decide(request, character_id, body, Decline)


@router.post("/{character_id}/request/withdraw", response=_CHANGE, operation_id="withdraw_request")
def withdraw_request(request: HttpRequest, character_id: int, body: Stamped) -> Character:
    """Take back your hero's request."""
    return _decide(request, character_id, body, Withdraw)
