"""The keys on voting cards. Each comes from the event's one secret, so a reprint has the same."""

import hmac
import json
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.matching import normalise
from printkit.problems import Place, Refusal
from printkit.voting.voters import Voter

FILE = "secret/voting-keys.json"
FORMAT = 1
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""I, L, O, 0 and 1 are left out, since people confuse them."""
_LENGTH = 8


def as_printed(typed: str) -> str:
    """Return a typed key as its card shows it, whatever its case, spaces and hyphens."""
    plain = "".join(filter(str.isalnum, normalise(typed))).upper()
    return f"{plain[: _LENGTH // 2]}-{plain[_LENGTH // 2 :]}"


class CardKeys:
    """An event with no key file gets new keys, which are valid once `as_bytes` is saved."""

    def __init__(self, folder: Path, turns: Mapping[str, int] = {}) -> None:
        """`turns` is `People.turns`, so that whoever takes over a code gets another key."""
        self.path, self._turns = folder / FILE, turns
        self.are_saved = self.path.exists()
        self._secret = secrets.token_bytes()
        self._replaced: dict[str, int] = {}
        if self.are_saved:
            self._read()

    def of(self, code: str) -> str:
        return self._key(code, self._replaced.get(normalise(code), 0))

    def earlier(self, code: str) -> list[str]:
        """Return the keys that this voter had before each replacement."""
        return [self._key(code, times) for times in range(self._replaced.get(normalise(code), 0))]

    def _key(self, code: str, times_replaced: int) -> str:
        whose = f"{times_replaced} {normalise(code)}"
        if turn := self._turns.get(normalise(code)):
            whose = f"{turn}/{whose}"
        number = int.from_bytes(self._signed(whose))
        base = len(_ALPHABET)
        return as_printed("".join(_ALPHABET[number // base**at % base] for at in range(_LENGTH)))

    def replace(self, code: str) -> None:
        self._replaced[normalise(code)] = self._replaced.get(normalise(code), 0) + 1

    def hash_key(self, typed: str) -> bytes:
        """Hash a key for lookup, so that the time taken reveals nothing about valid keys."""
        return self._signed(f"key {as_printed(typed)}")

    def holders(self, voters: Iterable[Voter]) -> dict[bytes, Voter | None]:
        """Map each hashed key to its voter, or to None if two cards have the same key."""
        found: dict[bytes, Voter | None] = {}
        if not self.are_saved:
            return found
        for voter in voters:
            hashed = self.hash_key(self.of(voter.code))
            found[hashed] = None if hashed in found else voter
        return found

    def as_bytes(self) -> bytes:
        stored = {"format": FORMAT, "secret": self._secret.hex(), "replaced": self._replaced}
        return json.dumps(stored, indent=1).encode()

    def _signed(self, text: str) -> bytes:
        return hmac.digest(self._secret, text.encode(errors="replace"), "sha256")

    def _read(self) -> None:
        try:
            stored = json.loads(self.path.read_bytes())
            self._secret = bytes.fromhex(stored["secret"])
            self._replaced = {code: int(times) for code, times in stored["replaced"].items()}
            if stored["format"] == FORMAT and len(self._secret) >= 16:
                return
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        remedy = "Restore it from a copy. Failing that delete it, and print all the cards again."
        raise Refusal(Place(FILE), f"the voting cards' keys cannot be read. {remedy}")
