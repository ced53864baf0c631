"""A backup that a disk or a download has spoiled is refused, or restores whole."""

import io
import json
import zipfile

import pytest
from django.core.management import CommandError

from config import backup, restore
from config.datafolder import DATABASE, KEY
from tests.fuzzing import damage, rounds, seeded


def packed(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def overwritten(data, rng, start, end):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        data[rng.randrange(start, end)] = rng.choice((0, 12, 14, 255, rng.randrange(256)))
    return bytes(data)


@pytest.mark.parametrize(
    ("offset", "byte"),
    [
        pytest.param(46, ord("X"), id="a picture's name"),
        pytest.param(10, zipfile.ZIP_LZMA, id="its method"),
        pytest.param(-4, 0x7F, id="the directory's offset"),
    ],
)
def test_damage_to_the_zips_own_directory_is_noticed(make_server, tmp_path, offset, byte):
    install, file = make_server(), tmp_path / "night.zip"
    (install.data / "media").mkdir(exist_ok=True)
    (install.data / "media/face.png").write_bytes(b"a face")
    with install.database():
        backup.write(file)
    data = bytearray(file.read_bytes())
    data[offset if offset < 0 else data.rindex(b"media/face.png") - 46 + offset] = byte
    file.write_bytes(data)
    with pytest.raises(CommandError, match="is damaged"):
        restore.unpack(file, tmp_path)


@rounds(15, 200)
def test_a_spoiled_backup_is_refused_or_restores_whole(make_server, settings, tmp_path, rounds):
    install, file, rng = make_server(), tmp_path / "night.zip", seeded("backup")
    settings.DATA_DIR, live = install.data, install.data / DATABASE
    manifest, database = json.dumps({"format": backup.FORMAT, "files": 3}).encode(), live.read_bytes()
    members = {backup.MANIFEST: manifest, KEY: b"key", DATABASE: database, "media/face.png": b"a face"}
    sound, refused = packed(members), 0
    ways = (
        lambda: damage(sound, rng),
        lambda: sound[: rng.randrange(len(sound))],
        lambda: overwritten(sound, rng, len(sound) - 270, len(sound)),  # The zip's own directory.
        lambda: overwritten(sound, rng, 0, 150),
        lambda: packed(members | {backup.MANIFEST: damage(manifest, rng)}),
        lambda: packed(members | {DATABASE: overwritten(database, rng, 0, rng.choice((100, 50_000)))}),
    )
    for _ in range(rounds):
        file.write_bytes(rng.choice(ways)())
        before = live.read_bytes()
        try:
            with install.database():
                restore.restore(file)
        except CommandError:
            refused += 1
            assert live.read_bytes() == before
        else:
            assert (install.data / "media/face.png").read_bytes() == b"a face"
            assert (install.data / KEY).read_bytes() == b"key"
    assert refused
