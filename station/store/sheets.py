"""The sheets at one point of the fold, as they are and as the room knows them.

The two differ only by what secret rolls have done, so until there is one, they are one dictionary.
"""

import dataclasses

from rules.effects import OWED, Effect, Fields, Sheets, apply, ids_of, kind_of
from station.store.records import Change


@dataclasses.dataclass
class FoldedSheets:
    true: dict[str, Fields]
    known: dict[str, Fields] | None = None
    """None while the room knows everything."""
    changes: int = dataclasses.field(default=0, compare=False)
    """Grows with each that is folded in. Until then, what was worked out from these holds."""
    _by_kind: dict[tuple[str, bool], Sheets] = dataclasses.field(
        default_factory=dict, compare=False, repr=False
    )

    @property
    def public(self) -> Sheets:
        """For menus, lists and players' pages."""
        return self.true if self.known is None else self.known

    @property
    def owed(self) -> Sheets:
        """Sheets that hold every owed roll. One that was settled in secret still seems owed."""
        return self.true if self.known is None else {**self.known, **self.true}

    def of_kind(self, kind: str, *, public: bool = False) -> Sheets:
        """Each view and tick asks, so they are picked out only once after a change."""
        if (kind, public) not in self._by_kind:
            sheets = self.public if public else self.true
            self._by_kind[kind, public] = {id: sheets[id] for id in ids_of(kind, sheets)}
        return self._by_kind[kind, public]

    def for_a_roll(self, *, hidden: bool) -> Sheets:
        """A public roll is made with the true numbers, but knows nothing of secret owed rolls."""
        if hidden or self.known is None:
            return self.true
        owed = {id: fields for id, fields in self.known.items() if kind_of(id) == OWED}
        return {id: fields for id, fields in self.true.items() if kind_of(id) != OWED} | owed

    def is_secret(self, sheet: str, field: str = "") -> bool:
        """Whether the room is wrong about this field or, with none, about any of the sheet."""
        true, known = self.true.get(sheet), self.public.get(sheet)
        if field and true is not None and known is not None:
            return bool(true.get(field) != known.get(field))
        return true != known

    def copy(self) -> "FoldedSheets":
        return FoldedSheets(dict(self.true), None if self.known is None else dict(self.known))

    def fold_in(self, change: Change) -> None:
        effects, secrecy = change
        self.changes += 1
        self._by_kind.clear()
        if secrecy and self.known is None:
            self.known = dict(self.true)
        for effect in effects:
            apply(self.true, effect)
        if self.known is None:
            return
        for effect in effects if not secrecy or secrecy.apparent is None else secrecy.apparent:
            apply(self.known, effect)
        for sheet, field in secrecy.discloses if secrecy else ():
            if sheet not in self.true:
                self.known.pop(sheet, None)
            elif field and sheet in self.known:
                apply(self.known, Effect("set", sheet, field, self.true[sheet].get(field)))
            else:
                self.known[sheet] = self.true[sheet]
