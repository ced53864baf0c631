"""From a saved file to plain tables, within the limits on size and nesting."""

import re
import tomllib
from typing import Any, Final
from unicodedata import normalize

from rules.decoding import NotText, decode
from rules.packs.pack import MAX_BYTES, MAX_DEPTH, BadPack, Fault

_TOO_DEEP: Final = f"Tables and lists are nested more than {MAX_DEPTH} deep."
# The parser's time grows with the square of a dotted key's length, so a very long one is refused first.
_LONG_KEY: Final = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){200}""")


def _refused(cause: str) -> BadPack:
    return BadPack(Fault("", "", cause))


def parse(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise _refused(f"A pack is at most {MAX_BYTES // 1_000_000} MB.")
    try:
        text = re.sub("\r\n?", "\n", decode(content).text)
    except NotText as error:
        raise _refused(f"The file is not text: {error}.") from None
    if not text.strip():
        raise _refused("The file is empty.")
    if _LONG_KEY.search(text):
        raise _refused(_TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise _refused(_TOO_DEEP) from None
    except ValueError as error:
        raise _refused(f"The file is not TOML: {str(error)[:200]}.{_line_at(text, str(error))}") from None
    return dict(_checked(data, 0))


def _line_at(text: str, error: str) -> str:
    if not (found := re.search(r"at line (\d+)", error)):
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip(" \t")
    if "\xa0" in line:
        return " The line has a no-break space, as pasted text often does. Type a plain one."
    curly = ' Text goes between straight quotes, "like this".' if re.search("= *[“”‘’„«]", line) else ""
    return f"{curly} The line reads: {line[:80]}" if line.isprintable() else ""


def _checked(value: Any, depth: int) -> Any:
    """An accent may be saved as a character of its own, and a name must still match its slug."""
    if isinstance(value, int) and abs(value) >= 2**63:
        raise _refused("A number in the file is too large.")
    if isinstance(value, dict | list) and depth > MAX_DEPTH:
        raise _refused(_TOO_DEEP)
    if isinstance(value, dict):
        return {normalize("NFC", key): _checked(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_checked(each, depth + 1) for each in value]
    return normalize("NFC", value) if isinstance(value, str) else value
