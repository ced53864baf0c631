"""Text comes back as it was saved, in each encoding that the manual promises."""

import pytest

from rules.decoding import ENCODINGS, NotText, decode


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf_8_sig"])
@pytest.mark.parametrize(
    "text", ["name\nPike\n", "name\nÉ", "name\nÅs\n", "name,damage\nSeán’s “axe” – ½,2\n"]
)
def test_western_text_is_read_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16", "utf_16_le", "utf_16_be"])
@pytest.mark.parametrize("names", ["✓,2\n→,2\n", "Меч,2\n×,2\n", "刀 🗡,2\n", "# coding: latin-1\nÉpée"])
def test_symbols_are_not_taken_for_another_encoding(names, encoding):
    assert decode(f"name,damage\n{names}".encode(encoding)) == (f"name,damage\n{names}", False)


def test_a_picture_is_not_text():
    with pytest.raises(NotText):
        decode(b"\x89PNG\x81\x8d\x8f")
