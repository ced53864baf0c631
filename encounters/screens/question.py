"""The question that the table waits on."""

from encounters.read import Sitting, Snapshot
from encounters.screens.draw import draw
from encounters.screens.forms import lay_out
from encounters.screens.odds import question_box
from encounters.screens.prose import markup
from encounters.seen import SeenQuestion, Viewer, see, seen_question
from rules.core.table import Table


def _keypad(table: Table, asked: SeenQuestion) -> tuple[tuple[int, str], ...]:
    house = table.rules.house
    if asked.pool:
        return (1, "Miss"), (house.hit_from, "Hit"), (house.critical_from, "Critical")
    return ()


def question_markup(snapshot: Snapshot, sitting: Sitting, viewer: Viewer, *, only: str = "") -> str:
    """The open question's form, if the viewer may answer it and it is for the fighter `only`."""
    asked = seen_question(snapshot, sitting, viewer)
    if asked is None or only not in ("", asked.fighter) or sitting.encounter.status == "paused":
        return ""
    table, campaign, encounter = sitting.table, snapshot.campaign.pk, sitting.encounter.pk
    seen = see(snapshot, sitting, viewer)
    laid = lay_out(asked.form, table, seen, asked.fighter, asked=True) if asked.form else None
    most = max(asked.dice, default=0)
    return draw(
        "question",
        asked=asked,
        prompt=markup(asked.prompt),
        laid=laid,
        odds=question_box(snapshot, sitting, viewer, asked, laid),
        faces=tuple(range(1, most + 1)) if most <= 20 else (),
        scores=_keypad(table, asked),
        mode=table.scene.mode,
        campaign=campaign,
        encounter=encounter,
    )
