"""The one way in which the rules say no."""


class Refusal(Exception):
    """Its text is shown to whoever asked, so it never names another fighter or gives their numbers."""


def refuse(reason: str) -> None:
    """Raise the reason, if there is one."""
    if reason:
        raise Refusal(reason)
