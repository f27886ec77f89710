"""Puts the page's parts into one file. Usage: assemble.py TEMPLATE FOLDER OUTPUT

In the template, @NAME@ stands for the file of that name in the folder.
"""
import base64
import gzip
import hashlib
import re
import sys
from pathlib import Path

template, folder, output = map(Path, sys.argv[1:])


def part(name: str) -> str:
    if name == "script-hash":
        digest = hashlib.sha256(part("page.js").encode()).digest()
        return "sha256-" + base64.b64encode(digest).decode()
    content = (folder / name).read_bytes()
    if name.endswith((".js", ".css")):
        return content.decode()
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


page = re.sub(r"@([a-z.-]+)@", lambda found: part(found[1]), template.read_text(encoding="utf-8"))
output.write_text(page, encoding="utf-8")
