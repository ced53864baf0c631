"""The server minifies scripts as it compresses them, and the minifier misreads one construct."""

import re

from django.conf import settings


def test_no_script_has_one_template_literal_inside_another():
    scripts = (settings.BASE_DIR / "static" / "js").glob("*.js")
    code = {path.name: re.sub(r"(?m)^\s*//.*", "", path.read_text()) for path in scripts}
    cut_short = {
        name
        for name, text in code.items()
        for literal in text.split("`")[1::2]
        if literal.count("${") > literal.count("}")
    }
    assert code
    assert not cut_short
