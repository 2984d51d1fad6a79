"""Why YAML that a person saved or pasted doesn't read as they meant."""

import re

# libyaml's messages name the symptom. These are the usual causes, by how the line looks.
_CAUSES = (
    (re.compile(r"[ -]*\t\s*[^\s\"\]}{]"), "broken YAML: this line is indented with a tab. Use spaces."),
    (
        re.compile(r"[ -]*([\w./-]+:)?[\xa0\u2000-\u200b\u202f\u3000]"),
        "broken YAML: this line has a Unicode space, as pasted text often does. Type a plain one.",
    ),
    (re.compile(r"\s*```"), "broken YAML: this line is a Markdown fence. Remove it."),
    (re.compile(r"\s*//"), "neither JSON nor YAML has // comments. Remove this one."),
    (re.compile(r"<{7} |={7}\r?$|>{7} "), "broken YAML: this line is a merge conflict's marker."),
)


def likely_cause(line: str) -> str:
    """Blank if the line looks sound."""
    return next((cause for look, cause in _CAUSES if look.match(line)), "")
