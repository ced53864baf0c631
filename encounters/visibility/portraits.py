"""Whose portrait a view may show."""

from encounters.visibility.view import TableView


def portrait_file(view: TableView, key: str) -> str:
    """Its name in storage. It is empty for a fighter who is hidden, disguised or not at this table."""
    fighter = view.seen.fighters.get(key)
    return (view._snapshot.characters[key].portrait.name or "") if fighter and fighter.portrait else ""
