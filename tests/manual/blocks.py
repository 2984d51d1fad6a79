"""The parts of a page that a program writes, between `<!-- WRITER:NAME -->` and `<!-- /WRITER -->`."""

import re


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(str(cell).replace('|', '&#124;') for cell in line)} |" for line in lines)


def filled(pages, writer, blocks):
    """Each page's text, by its path, with the blocks put in. Any other block stays as it is."""
    pattern = re.compile(rf"(<!-- {writer}:([\w-]+) -->).*?(<!-- /{writer} -->)", re.DOTALL)
    texts = {page: page.read_text(encoding="utf-8") for page in pages}
    placed = [match[2] for text in texts.values() for match in pattern.finditer(text)]
    if astray := [name for name in blocks if placed.count(name) != 1]:
        raise ValueError(f"The pages need exactly one <!-- {writer}:NAME --> block for each of {astray}.")

    def block(match):
        return f"{match[1]}\n{blocks[match[2]]}\n{match[3]}" if match[2] in blocks else match[0]

    return {page: pattern.sub(block, text) for page, text in texts.items()}


def save(texts):
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
