"""The question that the table waits on."""

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import SeenQuestion, Viewer, see, seen_question, view_of
from rules.core.table import Table
from web.play.forms import lay_out
from web.play.log import markup
from web.play.odds import question_box
from web.render_cache import draw


def _keypad(table: Table, asked: SeenQuestion) -> tuple[tuple[int, str], ...]:
    house = table.rules.house
    if asked.pool:
        return (1, "Miss"), (house.hit_from, "Hit"), (house.critical_from, "Critical")
    return ()


def question_markup(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, *, only: str = "") -> str:
    """The open question's form, if the viewer may answer it and it is for the fighter `only`."""
    asked = seen_question(snapshot, loaded, viewer)
    if asked is None or only not in ("", asked.fighter) or loaded.encounter.status == "paused":
        return ""
    table, campaign, encounter = loaded.table, snapshot.campaign.pk, loaded.encounter.pk
    seen = see(snapshot, loaded, viewer)
    layout = lay_out(asked.form, table, seen, asked.fighter, asked=True) if asked.form else None
    most = max(asked.dice, default=0)
    return draw(
        "play/question",
        asked=asked,
        prompt=markup(asked.prompt),
        layout=layout,
        odds=question_box(view_of(snapshot, loaded, viewer), asked, layout),
        faces=tuple(range(1, most + 1)) if most <= 20 else (),
        scores=_keypad(table, asked),
        mode=table.scene.mode,
        campaign=campaign,
        encounter=encounter,
    )
