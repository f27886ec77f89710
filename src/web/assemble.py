"""Puts the page's parts into one file. Usage: assemble.py TEMPLATE FOLDER OUTPUT

In the template, @FORM NAME@ stands for the folder's file of that name, in one of the forms below.
"""
import base64
import gzip
import hashlib
import re
import sys
from pathlib import Path

template, folder, output = map(Path, sys.argv[1:])


def part(found: re.Match[str]) -> str:
    form, content = found[1], (folder / found[2]).read_bytes()
    if form == "hash":
        return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
    if form == "packed":
        return base64.b64encode(gzip.compress(content, mtime=0)).decode()
    return content.decode()


page = re.sub(r"@(text|packed|hash) ([a-z.]+)@", part, template.read_text(encoding="utf-8"))
output.write_text(page, encoding="utf-8")
