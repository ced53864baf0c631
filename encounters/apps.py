from importlib import import_module

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        import_module("encounters.store.receivers")
        import_module("encounters.store.imported_catalogs")
        import_module("encounters.map_pictures")
        import_module("encounters.play_on")
