from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.backends.signals import connection_created

from config.middleware import note_sign_in
from config.storage import expire_if_read_only


class ServerConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        user_logged_in.connect(note_sign_in)
        connection_created.connect(expire_if_read_only)
