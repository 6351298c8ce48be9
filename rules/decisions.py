"""Questions that a person answers by deciding or counting, not by chance.

For odds, each has a `name`, and a policy of that name stands in for the person.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.answers import words
from rules.asks import ChoiceAsk, NumberAsk, Option
from rules.errors import BadInput, quoted, unknown
from rules.phrases import _
from rules.questions import Chances, Question

POLICIES = ("never", "on-failure", "always")


@dataclass(slots=True)
class YesNo(Question[bool]):
    """Whether to do something. `failing` tells the `on-failure` policy how things stand."""

    name: str
    prompt: str
    yes: str = _("Yes")
    no: str = _("No")
    failing: bool = True

    def describe(self) -> ChoiceAsk:
        return ChoiceAsk(self.prompt, (Option("yes", self.yes), Option("no", self.no)))

    def normalise(self, text: str) -> str:
        given = " ".join(words(text))
        spellings = {self.yes.lower(): "yes", self.no.lower(): "no", "yes": "yes", "no": "no"}
        if given not in spellings:
            raise BadInput(f"Expected yes or no, not {quoted(text)}.")
        return spellings[given]

    def read(self, answer: str) -> bool:
        return answer == "yes"

    def chances(self, policies: Mapping[str, str]) -> Chances[bool]:
        policy = policies.get(self.name, "never")
        if policy not in POLICIES:
            raise unknown(f"policy for {self.name}", policy, POLICIES)
        agreed = policy == "always" or (policy == "on-failure" and self.failing)
        return Chances(((agreed, 1),), 1)


@dataclass(slots=True)
class Choice(Question[str]):
    """One of `options`, a label by lower-case name. Odds assume the first unless told otherwise.

    With `secret_to`, a sheet's id, the answer is masked everywhere until the rule says it aloud.
    """

    name: str
    prompt: str
    options: Mapping[str, str]
    secret_to: str | None = None

    def describe(self) -> ChoiceAsk:
        options = tuple(Option(name, label) for name, label in self.options.items())
        return ChoiceAsk(self.prompt, options, self.secret_to)

    def read(self, answer: str) -> str:
        return answer

    def chances(self, policies: Mapping[str, str]) -> Chances[str]:
        policy = policies.get(self.name, "never")
        chosen = next(iter(self.options)) if policy == "never" else self.normalise(policy)
        return Chances(((chosen, 1),), 1)


@dataclass(slots=True)
class Number(Question[int]):
    """A whole number that the players know, such as the casualties of a fight."""

    name: str
    prompt: str
    low: int
    high: int

    def describe(self) -> NumberAsk:
        return NumberAsk(self.prompt, self.low, self.high)

    def read(self, answer: str) -> int:
        return int(answer)

    def chances(self, policies: Mapping[str, str]) -> Chances[int]:
        if (policy := policies.get(self.name)) is None:
            example = min(max(self.low, 0), self.high)
            raise BadInput(
                f"'{self.prompt}' is no matter of chance. Assume a number: {self.name}={example}."
            )
        return Chances(((int(self.normalise(policy)), 1),), 1)
