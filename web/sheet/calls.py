"""What calls for a player on a sheet: the questions and turns of any hero whom they play."""

from encounters.visibility import SeenQuestion, TableView
from web.play.question import question_markup
from web.render_cache import draw, draw_uncached, url


def _needs_map(view: TableView, asked: SeenQuestion) -> bool:
    fields = asked.form.fields if asked.form else ()
    return view.seen.scene.mode != "story" and any(field.kind == "route" for field in fields)


def questions_markup(view: TableView, key: str) -> str:
    """A sheet's map moves only its own hero, so another's move is a link to their sheet."""
    return "".join(
        draw_uncached(
            "sheet/asked",
            form=form,
            campaign=view.campaign,
            encounter=table.encounter,
            ticket=asked.ticket,
            name=asked.name,
            elsewhere=url("sheet", view.campaign, hero) if hero != key and _needs_map(table, asked) else "",
        )
        for table, hero in ((view, key), *view.other_heroes(key))
        if table.is_asked(hero)
        for asked in table.questions
        if asked.fighter == hero and (form := question_markup(table, asked))
    )


def other_turns_markup(view: TableView, key: str) -> str:
    return "".join(
        draw(
            "sheet/other_turn",
            name=table.sight.name(hero),
            serial=table.seen.serial,
            sheet=url("sheet", view.campaign, hero),
        )
        for table, hero in view.other_heroes(key)
        if table.seen.turn == hero and table.seen.status == "running"
    )
