"""Turns a user's file into text."""

import codecs
import io
import json
from typing import Any


def _as_latin_1(error: Any) -> tuple[str, int]:
    # Code page 1252 is Latin-1 with Windows' quotes and dashes.
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("symbounds-latin-1", _as_latin_1)


def decode(data: bytes) -> str:
    """Unicode, with or without a byte-order mark; other bytes are Latin-1. Lines end in `\\n`."""
    text = data.decode(json.detect_encoding(data), "symbounds-latin-1")
    return io.StringIO(text, newline=None).read()
