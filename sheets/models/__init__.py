from sheets.models.campaign import ApiToken, Campaign, Member, Site, new_token
from sheets.models.catalog import Armament, CatalogEntry, Technique
from sheets.models.character import BestiaryEntry, Character
from sheets.models.entries import Condition, Item
from sheets.models.gear import CarriedArmament, KnownTechnique, OwnedItem, Stashed
from sheets.models.packs import AddedPack, StarterBuild
from sheets.models.posts import Post
from sheets.models.sheet_fields import SheetField, rules_of

__all__ = [
    "AddedPack",
    "ApiToken",
    "Armament",
    "BestiaryEntry",
    "Campaign",
    "CarriedArmament",
    "CatalogEntry",
    "Character",
    "Condition",
    "Item",
    "KnownTechnique",
    "Member",
    "OwnedItem",
    "Post",
    "SheetField",
    "Site",
    "StarterBuild",
    "Stashed",
    "Technique",
    "new_token",
    "rules_of",
]
