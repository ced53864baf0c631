from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from config.middleware import note_sign_in


class ServerConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        user_logged_in.connect(note_sign_in)
