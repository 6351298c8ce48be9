from rules import Chances, DiceAsk, Game, Group, Outcome, Question, Table

game = Game("Omens")


class SunOverMoon(Question[bool]):
    def describe(self):
        return DiceAsk("Throw the sun and the moon", (Group("sun", 1), Group("moon", 1)), sides=8)

    def read(self, answer):
        sun, moon = map(int, answer.split("|"))
        return sun > moon

    def chances(self, policies):
        return Chances.of({True: 28, False: 36})


@game.procedure("Read the sky")
def sky(table: Table) -> Outcome:
    good = table.ask(SunOverMoon())
    return Outcome("A good omen" if good else "An ill omen", good=good)
