from sheets.models.campaign import ApiToken, Campaign, Member, Site, new_token
from sheets.models.catalog import Armament, CatalogEntry, Technique
from sheets.models.character import BestiaryEntry, Character
from sheets.models.gear import CarriedArmament, KnownTechnique

__all__ = [
    "ApiToken",
    "Armament",
    "BestiaryEntry",
    "Campaign",
    "CarriedArmament",
    "CatalogEntry",
    "Character",
    "KnownTechnique",
    "Member",
    "Site",
    "Technique",
    "new_token",
]
