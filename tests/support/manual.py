"""The code and the commands on a page of the manual."""

import re
import shlex


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [
        shlex.split(line, comments=True) for line in lines if line.startswith(("tickscope", "cp "))
    ]
