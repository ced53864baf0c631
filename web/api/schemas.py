"""What version 1 takes and gives. Fields may be added; none may change or go."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Word = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Serial = Annotated[int, Field(ge=0, le=10**15)]


class Error(BaseModel):
    detail: str = Field(description="The reason, in words that can be shown to a player.")


class Encounter(BaseModel):
    id: int
    name: str
    status: str = Field(description="camp (the table between fights), prepared, running, paused or ended.")


class Campaign(BaseModel):
    name: str
    rule_set: str = Field(description="combined, braces or exchanges.")
    control: bool = Field(description="Whether the Control rules are in play.")
    member: str = Field(description="Whose token this is.")
    guide: bool
    encounters: list[Encounter] = Field(description="Those not ended. Only a Guide sees the prepared ones.")


class Pool(BaseModel):
    current: int = Field(description="For ad and md, the Ready dice.")
    maximum: int
    wounded: int = Field(description="Wounded dice, for ad and md.")


class Fighter(BaseModel):
    id: str
    name: str = Field(description="As you know them.")
    side: str = Field(description="heroes or foes.")
    yours: bool = Field(description="Whether you may act and answer for them.")
    state: str = Field(description="active, dying, detached, stable, down, subdued or dead.")
    health: str = Field(description="A rough word, such as Hurt.")
    pools: dict[str, Pool] = Field(description="By name, such as guard. Empty if you may not see them.")
    tags: list[str] = Field(description="Conditions, holds and rulings, in words.")
    wields: list[str]
    x: float = Field(description="In metres.")
    y: float
    holding: list[str] = Field(description="The ids of those whom they hold.")
    engaged: list[str]
    restrained: int = Field(description="The level, from 0 to 3.")


class Option(BaseModel):
    word: str = Field(description="What to send in `words`.")
    label: str
    cost: int = Field(description="Counted against the form's budget.")
    barred: str = Field(description="Why it cannot be picked; empty if it can.")
    needs: list[list[str]] = Field(description="One word from each list must be picked too.")


class FormField(BaseModel):
    label: str
    kind: Literal["one", "maybe", "any", "route", "place", "number"] = Field(
        description="Pick one option (else the default, or the first legal one), one or none, or several. "
        'A route also takes "to X", "to X,Y" or "by METRES".'
    )
    default: str
    options: list[Option]
    metres: float = Field(description="How far a route may go.")


class Form(BaseModel):
    fields: list[FormField]
    budget: int | None = Field(description="The most that the options picked may cost together.")
    limit: int | None = Field(description="How many options with a cost may be picked.")


class Action(BaseModel):
    action: str = Field(description="What to send as `action`.")
    label: str
    rule: str = Field(description="Its id in the rules reference, such as B7.")
    cost: str
    barred: str = Field(description="Why it cannot be taken now; empty if it can.")
    form: Form | None = Field(description="Null when it is barred.")


class Question(BaseModel):
    ticket: int
    fighter: str | None = Field(description="Who is asked. Null is the Guide.")
    prompt: str
    rule: str
    form: Form | None = Field(description="Set for a choice.")
    dice: list[int] = Field(description="For a roll, the sides of each die.")


class LogEntry(BaseModel):
    id: int
    lines: list[str] = Field(description="Plain text, not escaped for HTML or chat.")


class Table(Encounter):
    round: int
    turn: int = Field(description="Numbers the turn. Send it back with an action.")
    acting: str | None = Field(description="The id of the fighter whose turn it is, if you can see them.")
    fighters: list[Fighter] = Field(description="In the order of play.")
    waiting_for: str | None = Field(description="Who must answer before play goes on.")
    question: Question | None = Field(description="The first of `questions`, if there is one.")
    questions: list[Question] = Field(description="The open questions that you may answer, in any order.")
    log: list[LogEntry] = Field(description="The latest entries, oldest first, without the undone.")


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    command_id: Word = Field(
        min_length=1, max_length=64, description="New for each command. A repeat of one changes nothing."
    )


class Act(Command):
    fighter: Word
    action: Word
    words: list[Word] = Field([], max_length=60, description="The options picked; the rest take defaults.")
    turn: Serial = Field(description="The table's `turn`. If that turn is over, this is refused.")


class Answer(Command):
    ticket: Serial = Field(description="The question's. If it has been answered, this is refused.")
    words: list[Word] = Field([], max_length=60, description="For a choice.")
    faces: list[Serial] = Field([], max_length=200, description="For a roll. Without them, the app rolls.")


class EndTurn(Command):
    turn: Serial = Field(description="The table's `turn`. If that turn is over, this is refused.")


class End(Command):
    override: bool = Field(False, description="End it even if someone is dying, which makes them stable.")
