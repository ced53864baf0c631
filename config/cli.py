"""The `standfast` command: serve, replay cases, check packs, or run a management command."""

import argparse
import os
import sqlite3
import sys
from importlib.metadata import version

from config import datafolder

OUR_APPS = ("config", "encounters", "sheets")
# Commands that run on the data folder as it is. All others get it prepared, as a start does.
NEED_NO_FOLDER = {"backup", "check", "diffsettings", "findstatic", "help", "version"}
NEED_A_BARE_FOLDER = {"collectstatic", "makemigrations", "migrate", "restore", "showmigrations", "sqlmigrate"}


def main(argv: list[str] | None = None) -> int:
    anywhere = argparse.ArgumentParser(prog="standfast", add_help=False, allow_abbrev=False)
    anywhere.add_argument("--data", metavar="FOLDER")
    chosen, args = anywhere.parse_known_args(argv)
    if chosen.data:
        os.environ["STANDFAST_DATA"] = chosen.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"

    if args[:1] == ["replay"]:
        from rules.replay.command import main as replay

        return replay(args[1:])
    if args[:1] == ["pack"]:
        from rules.replay.pack_command import main as pack

        return pack(args[1:])

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    from config import refusals

    try:
        if args and not args[0].startswith("-") and args != ["help"]:
            run_command(args[0], args[1:])
        else:
            run_server(args)
    except (CommandError, ImproperlyConfigured) as error:
        return fail(str(error))
    except BrokenPipeError:  # As in `standfast catalog export | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if refusals.is_disk_fault(error.__cause__ or error):
            return fail(refusals.cannot_write(f"the database or a copy of it ({error})"))
        return fail(f"Cannot use the database: {' '.join(str(error).split())}")
    except OSError as error:
        return fail(f"Cannot use {error.filename or datafolder.location()}: {error.strerror or error}.")
    except KeyboardInterrupt:
        return 130
    return 0


def fail(message: str) -> int:
    print(f"standfast: {message}", file=sys.stderr)
    return 1


def run_server(args: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="standfast",
        usage="standfast [options]\n       standfast COMMAND [--data FOLDER] [arguments]",
        description="With no command, start the server.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
        allow_abbrev=False,
    )
    add, env = parser.add_argument, os.environ.get
    add("--data", metavar="FOLDER", help=f"where everything is kept (now {datafolder.location()})")
    add("--port", type=port, default=env("STANDFAST_PORT") or "8000", help="the port (default 8000)")
    add("--lan", action="store_true", help="let in phones and other devices on your network")
    add("--public-url", metavar="URL", help="the address of a tunnel or proxy that leads here")
    add("--workers", metavar="N", type=workers, default=1, help="server processes (PostgreSQL only)")
    add("--version", action="version", version=f"standfast {version('standfast')}")
    add("-h", "--help", action="store_true", help="show this message")
    options = parser.parse_args(["--help"] if args == ["help"] else args)
    if options.help:
        parser.epilog = describe_commands()
        parser.print_help()
        return

    # Settings are read from the environment, by worker processes too.
    if options.lan:
        os.environ["STANDFAST_LAN"] = "1"
    if options.public_url is not None:
        os.environ["STANDFAST_PUBLIC_URL"] = options.public_url

    from config.serve import serve

    serve(options.port, options.workers)


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 64):
        raise argparse.ArgumentTypeError(f"choose from 1 to 64 workers, not {text!r}")
    return int(text)


def describe_commands() -> str:
    import django
    from django.core.management import get_commands, load_command_class

    django.setup()
    summaries = {
        "pack": "Check a pack for faults, and play its cases.",
        "replay": "Play cases written in TOML through the rules.",
    } | {
        name.replace("_", "-"): load_command_class(app, name).help
        for name, app in get_commands().items()
        if app in OUR_APPS
    }
    lines = [f"  {name:<17} {summary}" for name, summary in sorted(summaries.items())]
    footer = "`standfast COMMAND --help` says more. Django's own commands, such as `check`, work too."
    return "\n".join(["commands:", *lines, "", footer])


def run_command(typed: str, args: list[str]) -> None:
    import django
    from django.conf import settings
    from django.core.management import CommandError, execute_from_command_line, get_commands

    from config import restore, startup

    django.setup()
    name = typed.replace("-", "_")
    if name not in {*get_commands(), *NEED_NO_FOLDER}:
        raise CommandError(f"There is no command {typed!r}. `standfast --help` lists them.")
    if name == "runserver":
        raise CommandError("runserver cannot keep screens live. Start `standfast` with no command instead.")
    if name == "help":
        args = [args[0].replace("-", "_"), *args[1:]]
    if name == "backup" or name not in NEED_NO_FOLDER:
        restore.recover()
    if name not in NEED_NO_FOLDER and not {"-h", "--help"} & set(args):
        datafolder.create(settings.DATA_DIR, settings.SECRET_KEY)
        if name == "migrate":
            startup.guard_upgrade()
        elif name not in NEED_A_BARE_FOLDER:
            startup.prepare_database()
    execute_from_command_line(["standfast", name, *args])
