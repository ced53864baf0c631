"""Whose portrait a view may show."""

from encounters.visibility.campaign import CampaignView


def portrait_file(now: CampaignView, key: str) -> str:
    """Its name in storage. It is empty for a foe who is hidden, disguised or in no fight."""
    seen = (view.seen.fighters.get(key) for view in (now.camp, *now.fights))
    shown = any(fighter and fighter.portrait for fighter in seen)
    return (now._snapshot.characters[key].portrait.name or "") if shown else ""
