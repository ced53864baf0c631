from tests.web.play.conftest import cast, guide, player, signed_in

__all__ = ["cast", "guide", "player", "signed_in"]
