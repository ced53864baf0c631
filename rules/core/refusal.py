"""The one way in which the rules say no."""


class Refusal(Exception):
    """Its text is shown to whoever asked, so it never names another fighter or gives their numbers."""


def refuse(reason: str) -> None:
    """Raise the reason, if there is one."""
    if reason:
        raise Refusal(reason)


def within(label: str, number: float, low: float, high: float) -> None:
    if not low <= number <= high:
        raise Refusal(f"{label} must be from {low:g} to {high:g}.")
