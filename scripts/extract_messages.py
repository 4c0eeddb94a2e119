"""Write every message in the source to engine/text/locales/croupier.pot: `make messages`."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from engine.text.languages import DOMAIN, LOCALES

TEMPLATE = LOCALES / f"{DOMAIN}.pot"
ROOT = Path(__file__).parents[1]
# Which arguments are the context ("c"), the message and its plural.
KEYWORDS = {"msg": (1,), "msg_for": ((1, "c"), 2), "plural": (1, 2)}


def sources() -> list[Path]:
    return sorted(path for folder in ("cogs", "engine") for path in (ROOT / folder).rglob("*.py"))


def template() -> bytes:
    catalog = Catalog()
    for path in sources():
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        for _, message, _, context in extract_from_file("python", path, KEYWORDS):
            catalog.add(message, locations=place, context=context)
    written = BytesIO()
    # With no dates or line numbers, the file changes only when a message does.
    write_po(written, catalog, width=100, omit_header=True, include_lineno=False)
    return written.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
