"""From what the secrecy filter lets through to the API's shapes."""

from encounters.visibility import (
    SeenFighter,
    SeenOffer,
    SeenQuestion,
    TableView,
    Viewer,
    plain,
)
from rules.core.forms import Field, Form, Option
from web.api import schemas


def table(view: TableView) -> schemas.Table:
    seen, viewer = view.seen, view.viewer
    questions = [_question(asked) for asked in view.questions]
    log = [
        schemas.LogEntry(id=entry.id, lines=[plain(line.parts) for line in entry.lines])
        for entry in reversed(list(view.log()))
        if not entry.undone
    ]
    return schemas.Table(
        id=seen.encounter,
        name=seen.name,
        status=seen.status,
        round=seen.round,
        turn=seen.serial,
        acting=seen.turn or None,
        fighters=[_fighter(fighter, viewer) for fighter in seen.fighters.values()],
        waiting_for=seen.waiting or None,
        question=questions[0] if questions else None,
        questions=questions,
        log=log,
    )


def _fighter(fighter: SeenFighter, viewer: Viewer) -> schemas.Fighter:
    return schemas.Fighter(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        yours=viewer.controls(fighter.id),
        state=fighter.state,
        health=fighter.condition,
        pools={p.key: schemas.Pool(current=p.left, maximum=p.most, wounded=p.wounded) for p in fighter.pools},
        tags=[tag.text for tag in fighter.tags],
        wields=list(fighter.wields),
        x=fighter.place[0],
        y=fighter.place[1],
        holding=list(fighter.holding),
        engaged=list(fighter.engaged),
        restrained=fighter.restrained,
    )


def _question(asked: SeenQuestion) -> schemas.Question:
    return schemas.Question(
        ticket=asked.ticket,
        fighter=asked.fighter or None,
        prompt=plain(asked.prompt),
        rule=asked.rule,
        form=_form(asked.form) if asked.form else None,
        dice=list(asked.dice),
    )


def action(offer: SeenOffer) -> schemas.Action:
    return schemas.Action(
        action=offer.word,
        label=offer.label,
        rule=offer.rule,
        cost=offer.cost,
        barred=offer.barred,
        form=None if offer.barred else _form(offer.form),
    )


def _form(form: Form) -> schemas.Form:
    fields = [_field(field) for field in form.fields]
    offered = {option.word for field in fields for option in field.options}
    for option in (option for field in fields for option in field.options):
        # A word that the filter took out must not come back as something needed.
        option.needs = [[word for word in need if word in offered] for need in option.needs]
    return schemas.Form(fields=fields, budget=form.budget, limit=form.limit)


def _field(field: Field) -> schemas.FormField:
    return schemas.FormField(
        label=field.label,
        kind=field.kind,
        default=field.default if any(option.word == field.default for option in field.options) else "",
        options=[_option(option) for option in field.options],
        metres=field.metres,
    )


def _option(option: Option) -> schemas.Option:
    needs = [list(need.words) for need in option.needs]
    return schemas.Option(
        word=option.word, label=option.label, cost=option.cost, barred=option.barred, needs=needs
    )
