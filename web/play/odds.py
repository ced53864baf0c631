"""The odds beside a choice or a roll, as markup."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString
from msgspec.structs import replace

from encounters.visibility import SeenQuestion, TableView, Viewer
from encounters.visibility.aiming import SeenAim, is_aimed, seen_aim
from encounters.visibility.odds import SeenOdds, action_odds, answer_odds, has_odds, shows_odds
from rules.commands.play import Act
from rules.core.forms import Form
from rules.core.refusal import Refusal
from web.play.forms import FormLayout, going_with
from web.render_cache import draw, url


def odds_markup(lines: Iterable[tuple[str, SeenOdds | None]]) -> SafeString:
    return draw("play/odds", lines=tuple((label, line) for label, line in lines if line))


def _aimed(aim: SeenAim) -> SafeString:
    listed = aim.area or any(one.resists or one.harm for one in aim.taken)
    if not (listed or aim.note or aim.warning):
        return SafeString()
    area = " ".join(f"{column},{row}" for column, row in aim.cells)
    return draw("play/aim", aim=aim._replace(cells=()), listed=listed, area=area)


def for_action(view: TableView, command: Act) -> SafeString:
    """An ability or an item shows whom it takes, even where the odds are turned off."""
    try:
        if aim := seen_aim(view, command):
            return _aimed(aim)
    except Refusal as refusal:
        return format_html('<p class="muted">{}</p>', refusal)
    return odds_markup([("", action_odds(view, command))])


def for_question(
    view: TableView,
    asked: SeenQuestion,
    layout: FormLayout | None,
    words: tuple[str, ...],
) -> SafeString:
    """Where each button is an answer, each has its own line."""

    def line(said: tuple[str, ...] | None) -> SeenOdds | None:
        return answer_odds(view, asked, said)

    if asked.form is None or layout is None:
        return odds_markup([("", line(None))])
    if not layout.buttons:
        return odds_markup([("", line(words))])
    return odds_markup((b.label, line(going_with(asked.form, b.word, words))) for b in layout.buttons)


def _preset(form: Form, layout: FormLayout | None) -> tuple[str, ...]:
    """The chips that start checked, less those that the browser will put away."""
    said = {button.word for button in layout.buttons} if layout else set()
    options = {option.word: option for field in form.fields for option in field.options}
    words = []
    groups = [
        group for group in (layout.groups if layout else ()) if group.kind != "route"
    ]  # It rolls nothing.
    for chip in (chip for group in groups for chip in group.chips):
        if chip.checked and not options[chip.word].unmet(said):
            said.add(chip.word)
            words.append(chip.word)
    return tuple(words)


def _box(address: str, viewer: Viewer, words: tuple[str, ...], inside: SafeString) -> SafeString:
    """The browser asks `address` again whenever the choices differ from `words`."""
    address += "?" if viewer.guide else "?as=player&"
    return draw("play/odds_box", address=address, said=",".join(sorted(words)), inside=inside)


def action_box(view: TableView, command: Act, form: Form, layout: FormLayout) -> str:
    if not (has_odds(view, command.action) or is_aimed(view, command.fighter, command.action)):
        return ""
    words = _preset(form, layout)
    inside = for_action(view, replace(command, words=words))
    return _box(
        url("action-odds", view.campaign, command.fighter, command.action), view.viewer, words, inside
    )


def question_box(
    view: TableView,
    asked: SeenQuestion,
    layout: FormLayout | None,
) -> str:
    if not shows_odds(view):
        return ""
    words = _preset(asked.form or Form(), layout)
    inside = for_question(view, asked, layout, words)
    return _box(url("question-odds", view.campaign, view.encounter), view.viewer, words, inside)


def in_brief(view: TableView, fighter: str, action: str) -> str:
    """For an action that is taken in one tap, and so has no form to show its odds in."""
    if not has_odds(view, action):
        return ""
    line = action_odds(view, Act(fighter, action))
    return line.brief if line else ""
