"""A message in the simulated server, read as a member would read it."""

import re

import simcord
from simcord.components import walk_components

from engine.cards.reader import read_cards

_ROW, BUTTON, _TEXT, _GALLERY = 1, 2, 10, 12


class Message:
    """A message as it is now."""

    def __init__(self, server, stored):
        self.server, self.stored = server, stored

    @property
    def handle(self):
        return simcord.ResponseMessage(self.server.env, self.stored)

    @property
    def text(self):
        texts = [part["content"] for part in self._parts(_TEXT)]
        return "\n".join(filter(None, [self.stored.content, *texts]))

    @property
    def below(self):
        """On a seat: the hint, refusal or menu that is open between its buttons and its clock."""
        parts = self.stored.components
        first_row = next((at for at, part in enumerate(parts) if part["type"] == _ROW), len(parts))
        texts = [part["content"] for part in parts[first_row:] if part["type"] == _TEXT]
        return "\n".join(text for text in texts if not re.match("-# (⏳|⏱|🔒|.*<t:)", text))

    @property
    def rows(self):
        """The labels of all its buttons, whether or not they can be pressed."""
        return [[button["label"] for button in row["components"]] for row in self._parts(_ROW)]

    @property
    def component_count(self):
        return len(list(walk_components(self.stored.components)))

    @property
    def own_cards(self):
        """On a seat: the hole cards above its rule, in the engine's notation."""
        last = self.stored.components[0]["content"].splitlines()[-1]
        cards = re.findall(r"<:card_\w\w:\d+>|\w+[♠♥♦♣]\S?", last)
        return "" if last.startswith("#") else " ".join(read_cards(card)[0] for card in cards)

    @property
    def size(self):
        """In UTF-16 units, which simcord does not count."""
        return sum(len(part["content"].encode("utf-16-le")) // 2 for part in self._parts(_TEXT))

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [part["label"] for part in self._parts(BUTTON) if not part.get("disabled")]

    @property
    def custom_ids(self):
        return [part["custom_id"] for part in self._parts(BUTTON)]

    @property
    def cards(self):
        """Each hand that is drawn, in the engine's notation, with ?? for a card face down."""
        lines = re.findall(r"^#+ (.+)", self.text.partition("\n")[2], re.MULTILINE)
        lines = [line.partition(" Pot ")[0] for line in lines]  # a board shares its line
        return [
            " ".join("??" if re.search("🎴|back", c) else read_cards(c)[0] for c in line.split())
            for line in lines
        ]

    @property
    def pinged(self):
        return [
            *self.stored.ping_user_ids,
            *self.stored.ping_role_ids,
            *["everyone"] * self.stored.mention_everyone,
        ]

    @property
    def files(self):
        cdn = self.server.env.backend.cdn
        return {file["filename"]: cdn.get(file["url"]) for file in self.stored.attachments}

    @property
    def pictures(self):
        """The alt text of each."""
        return [item["description"] for part in self._parts(_GALLERY) for item in part["items"]]

    def has(self, label):
        return bool(self._labelled(label))

    def offers(self, choice):
        """Whether the button with this name can be pressed, in whatever language."""
        buttons = (part for part in self._parts(BUTTON) if not part.get("disabled"))
        return any(part["custom_id"].endswith(f":{choice}") for part in buttons)

    def id_of(self, label):
        """The custom id of the button whose label is `label`, but for an amount after it."""
        assert self.has(label), f"no {label} among {self.buttons}:\n{self.text}"
        return self._labelled(label)[0]["custom_id"]

    def delete(self):
        self.server.env.backend.delete_message(self.stored.channel_id, self.stored.id)

    def _labelled(self, label):
        pattern = rf"{re.escape(label)}( [\d,]+)?"
        return [part for part in self._parts(BUTTON) if re.fullmatch(pattern, part["label"])]

    def _parts(self, kind):
        return [part for part in walk_components(self.stored.components) if part["type"] == kind]
