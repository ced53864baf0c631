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


class Condition(BaseModel):
    name: str
    text: str = Field(description="Empty for a free-text tag, or if it is for the Guide alone.")
    lasts: str = Field(description="The time left, such as 2 rounds. Empty if you know of no end.")


class Ability(BaseModel):
    name: str
    text: str = Field(description="Empty if it is for the Guide alone.")
    rank: int
    uses: int | None = Field(description="How many are left. Null is unlimited.")


class Item(BaseModel):
    slug: str
    name: str
    quantity: int
    worn: bool
    text: str = Field(description="Empty if it is for the Guide alone.")


class Goods(BaseModel):
    word: str = Field(
        description='It names these goods: "coin", "item SLUG" or, for an armament, "with KEY".'
    )
    name: str
    amount: int


class Loot(Goods):
    owner: str = Field(description="The id of the foe who carried it.")


class Fighter(BaseModel):
    id: str
    name: str = Field(description="As you know them.")
    side: str = Field(description="heroes or foes.")
    yours: bool = Field(description="Whether you may act and answer for them.")
    state: str = Field(description="active, dying, detached, stable, down, subdued or dead.")
    health: str = Field(description="A rough word, such as Hurt.")
    pools: dict[str, Pool] = Field(description="By name, such as guard. Empty if you may not see them.")
    tags: list[str] = Field(description="Conditions, holds and rulings, in words.")
    conditions: list[Condition]
    abilities: list[Ability] = Field(description="Their techniques. Empty if you may not see their numbers.")
    wields: list[str]
    coin: int | None = Field(description="Null if you may not see their numbers.")
    items: list[Item] = Field(description="Empty if you may not see their numbers.")
    x: float = Field(description="In metres.")
    y: float
    span: int = Field(description="The Spaces across that they take. x and y are those of the top left one.")
    holding: list[str] = Field(description="The ids of those whom they hold.")
    engaged: list[str]
    restrained: int = Field(description="The level, from 0 to 3.")
    group: str | None = Field(description="The id of the first member of their group, if they are in one.")
    boss: bool
    ally: bool = Field(description="From the bestiary, and on the heroes' side.")
    surrendered: bool


class Option(BaseModel):
    word: str = Field(description="What to send in `words`.")
    label: str
    cost: int = Field(description="Counted against the form's budget.")
    barred: str = Field(description="Why it cannot be picked; empty if it can.")
    needs: list[list[str]] = Field(description="One word from each list must be picked too.")
    warning: str = Field(description="It is legal, but likely a waste.")


class FormField(BaseModel):
    label: str
    kind: Literal["one", "maybe", "any", "route", "place", "number"] = Field(
        description="Pick one option (else the default, or the first legal one), one or none, or several. "
        'A route also takes "to X", "to X,Y" or "by METRES". A place takes "at X" or "at X,Y", '
        'and a number "amount N".'
    )
    default: str
    options: list[Option]
    metres: float = Field(description="How far a route may go.")
    most: int = Field(description="If above 0, the highest number, or the most options of several.")


class Form(BaseModel):
    fields: list[FormField]
    budget: int | None = Field(description="The most that the options picked may cost together.")
    limit: int | None = Field(description="How many options with a cost may be picked.")


class Area(BaseModel):
    shape: Literal["burst", "cone"]
    metres: int


class Action(BaseModel):
    action: str = Field(description="What to send as `action`.")
    label: str
    rule: str = Field(description="Its id in the rules reference, such as B7.")
    cost: str
    barred: str = Field(description="Why it cannot be taken now; empty if it can.")
    form: Form | None = Field(description="Null when it is barred.")
    text: str = Field(description="What it is for.")
    source: str = Field(description="The slug of the ability or item that it comes from, if any.")
    area: Area | None = Field(description="Set for one that takes an area, unless it is barred.")


class Aim(BaseModel):
    action: Word = ""
    words: list[Word] = Field([], max_length=60)


class Target(BaseModel):
    fighter: str
    name: str
    ally: bool
    resists: dict[str, str] = Field(description="The chance of each result, as in 42%, if you may know it.")
    harm: float | None = Field(description="On average and to one decimal place, if you may know it.")


class Targets(BaseModel):
    targets: list[Target] = Field(description="In turn order. A hidden foe is left out, and still taken.")
    warning: str = Field(description="Set if it would harm an ally or help an enemy.")


class Question(BaseModel):
    ticket: int
    fighter: str | None = Field(description="Who is asked. Null is the Guide.")
    prompt: str
    rule: str
    form: Form | None = Field(description="Set for a choice.")
    dice: list[int] = Field(description="For a roll, the sides of each die.")
    always: bool = Field(description="Whether the answer can be made a standing order.")


class LogEntry(BaseModel):
    id: int
    lines: list[str] = Field(description="Plain text, not escaped for HTML or chat.")


class Table(Encounter):
    exploring: bool = Field(description="The order is not rolled yet, and heroes move and work doors freely.")
    round: int
    turn: int = Field(description="Numbers the turn. Send it back with an action.")
    acting: str | None = Field(description="The id of the fighter whose turn it is, if you can see them.")
    fighters: list[Fighter] = Field(description="In the order of play.")
    waiting_for: str | None = Field(description="Who must answer before play goes on.")
    question: Question | None = Field(description="The first of `questions`, if there is one.")
    questions: list[Question] = Field(description="The open questions that you may answer, in any order.")
    stash: list[Goods] = Field(description="The party's, which is in reach only between fights.")
    log: list[LogEntry] = Field(description="The latest entries, oldest first, without the undone.")
    scores: dict[str, str] = Field(description="What a check can be rolled on: the name of each, by slug.")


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
    always: bool = Field(False, description="Make this choice the standing order too.")


class EndTurn(Command):
    turn: Serial = Field(description="The table's `turn`. If that turn is over, this is refused.")
    always: bool = Field(False, description="From now on, their turn ends itself once no action is left.")


class Checking(Command):
    score: Word = Field(description="One of the table's `scores`.")
    difficulty: Literal["easy", "standard", "hard", "heroic"] = "standard"
    purpose: Word = ""
    private: bool = Field(False, description="The dice and the result are for the Guide alone.")


class Check(Checking):
    fighter: Word
    target: Word = Field(
        "", description="An opponent. Between fights, a Guide may give a bestiary entry's id."
    )
    against: Word = Field("", description="What the opponent rolls, if not the same score.")


class CallCheck(Checking):
    fighters: list[Word] = Field(
        [], max_length=200, description="Without any, the heroes who are not benched."
    )


class End(Command):
    override: bool = Field(False, description="End it even if someone is dying, which makes them stable.")


class ChangeCoin(Command):
    fighter: Word = Field("", description="Without one, a Guide adds to the stash.")
    change: int = Field(ge=-(10**9), le=10**9, description="How much is gained or, below zero, lost.")


class ChangeItems(ChangeCoin):
    item: Word = Field("", description="The slug of an item that is in the catalog or is carried.")
    name: Word = Field("", description="Or a name. One that the catalog lacks makes a one-off.")


class HandOut(Command):
    owner: Word
    word: Word
    amount: Serial = 1
    fighter: Word = Field("", description="A hero of this fight. Without one, it goes to the stash.")
