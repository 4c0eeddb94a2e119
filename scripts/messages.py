"""`make messages`: extract the source's messages, and bring every catalog up to date with them."""

import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from engine.text.languages import DOMAIN, LOCALES, NUMBER_FORMAT

TEMPLATE = LOCALES / f"{DOMAIN}.pot"
ROOT = Path(__file__).parents[1]
# Which arguments are the context ("c"), the message and its plural.
KEYWORDS = {"msg": (1,), "msg_for": ((1, "c"), 2), "plural": (1, 2)}
_AMOUNT_OPTIONAL = "button, amount optional"
_NUMBER = re.compile(r"1([^\d])234(?!\1)[.,]5")
_COMMAND = re.compile(r"(?<![\w}])/[a-z]{4,}", re.ASCII)  # Chinese puts no space before one


def sources() -> list[Path]:
    return sorted(path for folder in ("cogs", "engine") for path in (ROOT / folder).rglob("*.py"))


def catalog_files() -> list[Path]:
    return sorted(LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))


def extract() -> Catalog:
    catalog = Catalog()
    for path in sources():
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        found = extract_from_file("python", path, KEYWORDS, comment_tags=["Translators:"])
        for _, message, comments, context in found:
            catalog.add(message, locations=place, auto_comments=comments, context=context)
    return catalog


def template(extracted: Catalog) -> bytes:
    written = BytesIO()
    # With no dates or line numbers, the file changes only when a message does.
    write_po(written, extracted, width=100, omit_header=True, include_lineno=False)
    return written.getvalue()


def read(path: Path, locale: str | None = None) -> Catalog:
    """The language is the folder's, so a copy of the template needs no header."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    locale = locale or path.parents[1].name
    if Catalog(locale).num_plurals == 1:  # and a copy of the template has room for two
        lines = [line for line in lines if line != 'msgstr[1] ""']
    return read_po(lines, locale=locale, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    """Without the messages that are empty or fuzzy, which are then shown in English."""
    whole = Catalog(catalog.locale, creation_date=catalog.creation_date, fuzzy=False)
    whole.mime_headers = catalog.mime_headers
    for message in filter(is_translated, catalog):
        whole.add(message.id, message.string, context=message.context)
    written = BytesIO()
    write_mo(written, whole)
    return written.getvalue()


def is_translated(message: Message) -> bool:
    return bool(message.id) and not message.fuzzy and all(_forms(message.string))


def problems(catalog: Catalog) -> Iterator[str]:
    for message in filter(is_translated, catalog):
        english = _forms(message.id)
        for form in _forms(message.string):
            if problem := _problem(form, english, message.context):
                yield f'"{form}", for "{english[0]}", {problem}.'


def _problem(form: str, english: list[str], context: str | None) -> str | None:
    if context == NUMBER_FORMAT.context and not _NUMBER.fullmatch(form):
        return "must be 1, a mark, 234, a different dot or comma, and 5"
    try:
        used = _placeholders(form)
    except ValueError:
        return "has a brace without its partner"
    each = list(map(_placeholders, english))
    if unknown := used - set.union(*each):
        return f"cannot use {', '.join(sorted(unknown))}"
    if context != _AMOUNT_OPTIONAL and (lacking := set.intersection(*each) - used):
        return f"lacks {', '.join(sorted(lacking))}"
    if form.count("**") != english[-1].count("**"):
        return "must have as many ** marks"
    if lacking := set(_COMMAND.findall(english[-1])) - set(_COMMAND.findall(form)):
        return f"lacks {', '.join(sorted(lacking))}: commands keep their names"
    return None


def _placeholders(form: str) -> set[str]:
    return {
        f"{{{name}{'!' * bool(how)}{how or ''}{':' * bool(spec)}{spec}}}"
        for _, name, spec, how in Formatter().parse(form)
        if name is not None
    }


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _update(path: Path, extracted: Catalog) -> bool:
    """False, with the file untouched and the reasons printed, if it has mistakes."""
    try:
        catalog = read(path)
        catalog.update(extracted, no_fuzzy_matching=True, update_creation_date=False)
        mistakes = list(problems(catalog))
    except (PoFileError, UnicodeError) as error:
        mistakes = [f"{error}. It must be a .po file in UTF-8."]
    name = path.relative_to(ROOT)
    for mistake in mistakes:
        print(f"{name}: {mistake}", file=sys.stderr)
    if mistakes:
        return False
    with path.open("wb") as file:
        write_po(file, catalog, width=100, no_location=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    print(f"{name}: {sum(map(is_translated, catalog))} of {len(catalog)} translated")
    return True


def main() -> int:
    extracted = extract()
    TEMPLATE.write_bytes(template(extracted))
    return sum(not _update(path, extracted) for path in catalog_files())


if __name__ == "__main__":
    sys.exit(main())
