"""From what the secrecy filter lets through to the API's shapes."""

from encounters.visibility import (
    SeenFighter,
    SeenOffer,
    SeenQuestion,
    TableView,
    plain,
)
from encounters.visibility.aiming import SeenAim
from encounters.visibility.belongings import belongings_of, loot_of, stash_of
from encounters.visibility.checks import scores
from rules.core.forms import Field, Form, Option
from web.api import schemas


def table(view: TableView) -> schemas.Table:
    seen = view.seen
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
        exploring=seen.exploring,
        round=seen.round,
        turn=seen.serial,
        acting=seen.turn or None,
        fighters=[_fighter(view, fighter) for fighter in seen.fighters.values()],
        waiting_for=seen.waiting or None,
        question=questions[0] if questions else None,
        questions=questions,
        stash=[schemas.Goods(word=it.word, name=it.name, amount=it.amount) for it in stash_of(view)],
        log=log,
        scores=scores(view),
    )


def loot(view: TableView) -> list[schemas.Loot]:
    return [
        schemas.Loot(word=it.word, name=it.name, amount=it.amount, owner=it.owner) for it in loot_of(view)
    ]


def _fighter(view: TableView, fighter: SeenFighter) -> schemas.Fighter:
    owned = belongings_of(view, fighter.id)
    return schemas.Fighter(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        yours=view.viewer.controls(fighter.id),
        state=fighter.state,
        health=fighter.condition,
        pools={p.key: schemas.Pool(current=p.left, maximum=p.most, wounded=p.wounded) for p in fighter.pools},
        tags=[tag.text for tag in fighter.tags],
        conditions=[
            schemas.Condition(name=t.name, text=t.about, lasts=t.lasts) for t in fighter.tags if t.name
        ],
        abilities=[
            schemas.Ability(name=card.name, text=card.text, rank=card.rank, uses=card.uses)
            for card in view.kit(fighter.id).techniques
        ],
        wields=list(fighter.wields),
        coin=owned.coin if owned else None,
        items=[
            schemas.Item(slug=it.slug, name=it.name, quantity=it.quantity, worn=it.worn, text=it.text)
            for it in (owned.items if owned else ())
        ],
        x=fighter.place[0],
        y=fighter.place[1],
        span=fighter.span,
        holding=list(fighter.holding),
        engaged=list(fighter.engaged),
        restrained=fighter.restrained,
        group=fighter.group or None,
        boss=fighter.boss,
        ally=fighter.ally,
        surrendered=fighter.surrendered,
    )


def _question(asked: SeenQuestion) -> schemas.Question:
    return schemas.Question(
        ticket=asked.ticket,
        fighter=asked.fighter or None,
        prompt=plain(asked.prompt),
        rule=asked.rule,
        form=_form(asked.form) if asked.form else None,
        dice=list(asked.dice),
        always=asked.always,
    )


def action(offer: SeenOffer) -> schemas.Action:
    area = offer.form.area
    return schemas.Action(
        action=offer.word,
        label=offer.label,
        rule=offer.rule,
        cost=offer.cost,
        barred=offer.barred,
        form=None if offer.barred else _form(offer.form),
        text=offer.look.gist,
        source=offer.source,
        area=schemas.Area(shape=area.shape, metres=area.metres) if area else None,
    )


def targets(aim: SeenAim) -> schemas.Targets:
    taken = [
        schemas.Target(
            fighter=one.id,
            name=one.name,
            ally=one.ally,
            resists={label: chance for label, _, chance in one.resists},
            harm=float(one.harm) if one.harm else None,
        )
        for one in aim.taken
    ]
    return schemas.Targets(targets=taken, warning=aim.warning)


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
        most=field.most,
    )


def _option(option: Option) -> schemas.Option:
    needs = [list(need.words) for need in option.needs]
    return schemas.Option(
        word=option.word,
        label=option.label,
        cost=option.cost,
        barred=option.barred,
        needs=needs,
        warning=option.warning,
    )
