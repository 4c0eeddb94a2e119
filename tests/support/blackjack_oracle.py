"""Blackjack values by plain memoised recursion: slow, and easy to check by eye.

It shares no code with the coach. A card is 1 (an ace) to 10, and a shoe is ten counts.
"""

from functools import cache

BUST = 22


def shoe_without(cards, packs):
    shoe = (4 * packs,) * 9 + (16 * packs,)
    for card in cards:
        shoe = without(shoe, card)
    return shoe


def without(shoe, card):
    return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])


def draws(shoe):
    """Each card that can come next, with its chance and the shoe that it leaves."""
    size = sum(shoe)
    return [(card, n / size, without(shoe, card)) for card, n in enumerate(shoe, 1) if n]


def best_total(hard, has_ace):
    return hard + 10 if has_ace and hard <= 11 else hard


class Casino:
    """Expected net returns against one upcard, given that the dealer has no natural."""

    def __init__(self, upcard, hits_soft_17=False):
        self.upcard = upcard
        self.hits_soft_17 = hits_soft_17
        self.ruled_out = {1: 10, 10: 1}.get(upcard)  # as the hole card, by the peek
        for name in ("final", "dealer", "stand", "hit", "split"):
            setattr(self, name, cache(getattr(self, name)))

    def values(self, hand, shoe, hands=1):
        state = (sum(hand), 1 in hand, shoe)
        values = {"stand": self.stand(*state), "hit": self.hit(*state)}
        if len(hand) == 2:
            values |= {"double": self.double(*state), "surrender": -0.5}
            if hand[0] == hand[1]:
                values["split"] = self.split(hand[0], 2, 0 if hand[0] == 1 else 3 - hands, shoe)
        return values

    def final(self, hard, has_ace):
        """The total on which the dealer stops, or None to draw."""
        total = best_total(hard, has_ace)
        if total >= 17 and not (self.hits_soft_17 and total == 17 and hard == 7):
            return min(total, BUST)
        return None

    def dealer(self, hard, has_ace, shoe, ruled_out=None):
        """The chance of each final total, for a dealer who must draw."""
        finals = dict.fromkeys(range(17, BUST + 1), 0.0)
        size = sum(shoe) - (shoe[ruled_out - 1] if ruled_out else 0)
        for card, count in enumerate(shoe, 1):
            if count and card != ruled_out:
                chance, ace = count / size, has_ace or card == 1
                if final := self.final(hard + card, ace):
                    finals[final] += chance
                else:
                    for final, share in self.dealer(hard + card, ace, without(shoe, card)).items():
                        finals[final] += chance * share
        return finals

    def holes(self, shoe):
        allowed = [draw for draw in draws(shoe) if draw[0] != self.ruled_out]
        whole = sum(chance for _, chance, _ in allowed)
        return [(card, chance / whole, rest) for card, chance, rest in allowed]

    def player_draws(self, shoe):
        """As draws(), knowing that one card of the shoe is the hole card, and what that is not."""
        holes = {card: chance for card, chance, _ in self.holes(shoe)}
        return [
            (card, (shoe[card - 1] - holes.get(card, 0)) / (sum(shoe) - 1), rest)
            for card, _, rest in draws(shoe)
        ]

    def stand(self, hard, has_ace, shoe):
        total = best_total(hard, has_ace)
        if total > 21:
            return -1
        finals = self.dealer(self.upcard, self.upcard == 1, shoe, self.ruled_out)
        return sum(
            chance if final == BUST or final < total else -chance
            for final, chance in finals.items()
            if final != total
        )

    def hit(self, hard, has_ace, shoe):
        return sum(
            chance * self.best(hard + card, has_ace or card == 1, rest)
            for card, chance, rest in self.player_draws(shoe)
        )

    def best(self, hard, has_ace, shoe):
        if best_total(hard, has_ace) >= 21:
            return self.stand(hard, has_ace, shoe)
        return max(self.stand(hard, has_ace, shoe), self.hit(hard, has_ace, shoe))

    def double(self, hard, has_ace, shoe):
        return 2 * sum(
            chance * self.stand(hard + card, has_ace or card == 1, rest)
            for card, chance, rest in self.player_draws(shoe)
        )

    def split(self, pair, waiting, splits, shoe):
        """Hands of one card each, which are split again while `splits` allows."""
        if not waiting:
            return 0
        value = self.split(pair, waiting - 1, splits, shoe)
        for card, chance, rest in self.player_draws(shoe):
            state = (pair + card, 1 in (pair, card), rest)
            if card == pair and splits:
                value += chance * self.split(pair, waiting + 1, splits - 1, rest)
                value -= chance * self.split(pair, waiting - 1, splits, rest)
            elif pair == 1:
                value += chance * self.stand(*state)
            else:
                value += chance * max(self.best(*state), self.double(*state))
        return value


class Simple:
    """Chances of winning, where an ace is 11 and a tie goes to the player."""

    def __init__(self):
        for name in ("stand", "hit"):
            setattr(self, name, cache(getattr(self, name)))

    def values(self, hand, shoe):
        total = sum(11 if card == 1 else card for card in hand)
        return {"stand": self.stand(total, shoe), "hit": self.hit(total, shoe)}

    def stand(self, total, shoe, computer=0):
        if computer >= 17:
            return computer > 21 or computer <= total
        return sum(
            chance * self.stand(total, rest, computer + (11 if card == 1 else card))
            for card, chance, rest in draws(shoe)
        )

    def hit(self, total, shoe):
        value = 0
        for card, chance, rest in draws(shoe):
            after = total + (11 if card == 1 else card)
            if after <= 21:
                value += chance * max(self.stand(after, rest), self.hit(after, rest))
        return value
