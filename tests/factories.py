"""Rows for tests. None of these needs the starter catalog."""

import factory
from django.contrib.auth import get_user_model
from factory.django import DjangoModelFactory

from sheets.models import Armament, Campaign, Character, Member, Technique


class UserFactory(DjangoModelFactory):
    """A guest, unless given a password."""

    class Meta:
        model = get_user_model()

    username = factory.Sequence("user-{}".format)
    password = factory.django.Password(None)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence("Campaign {}".format)


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.Sequence("Player {}".format)


class GuideFactory(MemberFactory):
    name = factory.Sequence("Guide {}".format)
    role = Member.Role.GUIDE


class ArmamentFactory(DjangoModelFactory):
    class Meta:
        model = Armament

    name = factory.Sequence("Blade {}".format)


class TechniqueFactory(DjangoModelFactory):
    class Meta:
        model = Technique

    name = factory.Sequence("Trick {}".format)


class HeroFactory(DjangoModelFactory):
    class Meta:
        model = Character

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Hero {}".format)


class FoeFactory(HeroFactory):
    name = factory.Sequence("Foe {}".format)
    kind = Character.Kind.FOE
    side = "foes"
    secrecy = "rough"
    survives = False


class BestiaryFactory(FoeFactory):
    campaign = None
    kind = Character.Kind.BESTIARY


def store(fighter, campaign, kind="hero", **extra):
    """Save a rules Fighter as a Character, adding any catalog entry that it needs."""
    entries = [(Armament, carried.armament) for carried in fighter.armaments.values()]
    entries += [(Technique, known.technique) for known in fighter.techniques.values()]
    for model, entry in entries:
        if not model.objects.filter(slug=entry.slug).exists():
            model.from_rules(entry).save()
    return Character.create_from(fighter, campaign=campaign, kind=kind, **extra)
