"""The one secrecy filter. Pages, pushes, logs, odds and the API are built only from what it returns."""

from encounters.visibility.campaign import CampaignView, look
from encounters.visibility.forms import SeenOffer, SeenQuestion, seen_offer, seen_offers, seen_questions
from encounters.visibility.lines import Line, SeenEntry, SeenPart, plain, seen_lines, seen_log
from encounters.visibility.sight import Sight, Viewer, sight_of, viewer_of
from encounters.visibility.table import SeenFighter, SeenTable, see
from encounters.visibility.view import TableView, view_of

__all__ = [
    "CampaignView",
    "Line",
    "SeenEntry",
    "SeenFighter",
    "SeenOffer",
    "SeenPart",
    "SeenQuestion",
    "SeenTable",
    "Sight",
    "TableView",
    "Viewer",
    "look",
    "plain",
    "see",
    "seen_lines",
    "seen_log",
    "seen_offer",
    "seen_offers",
    "seen_questions",
    "sight_of",
    "view_of",
    "viewer_of",
]
