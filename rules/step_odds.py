"""Keeping the odds of each step, for other paths and other questions to use again."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeVar

from rules.questions import Chances, Reading

Key = TypeVar("Key", bound=Hashable)
KeptOdds = dict[Hashable, tuple[Chances[Any], set[str]]]
"""Each step's odds, and the choices that come up in it."""


class Policies(Mapping[str, str]):
    """How each choice is assumed to be made. It notes which are looked up."""

    def __init__(self, policies: Mapping[str, str]) -> None:
        self._policies = policies
        self.key = frozenset(policies.items())
        self.consulted: set[str] = set()

    def __getitem__(self, choice: str) -> str:
        self.consulted.add(choice)
        return self._policies[choice]

    def __iter__(self) -> Iterator[str]:
        self.consulted.add("")  # Even that there are none is something learnt.
        return iter(self._policies)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class StepOdds:
    """A step in which no choice comes up is shared by all policies. Any other is kept for each."""

    def __init__(self, policies: Policies | None = None, kept: KeptOdds | None = None) -> None:
        self._policies = Policies({}) if policies is None else policies
        self._kept = {} if kept is None else kept

    def once(self, work_out: Callable[[Key], Chances[Reading]], step: Key) -> Chances[Reading]:
        policies = self._policies
        found = self._kept.get(step) or self._kept.get((step, policies.key))
        if not found:
            outside, policies.consulted = policies.consulted, set()
            found = work_out(step), policies.consulted
            self._kept[(step, policies.key) if policies.consulted else step] = found
            policies.consulted = outside
        chances, choices = found
        policies.consulted |= choices
        return chances
