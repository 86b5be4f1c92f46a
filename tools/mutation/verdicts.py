"""What can become of a mutant."""

import enum


class Verdict(enum.Enum):
    KILLED = "killed"
    ENDLESS = "killed by the time limit"
    SURVIVED = "survived"
    OUTLASTED = "survived the budget"
    UNINFECTED = "infected by no case"
    UNREACHED = "reached by no case"

    @property
    def is_kill(self) -> bool:
        return self in (Verdict.KILLED, Verdict.ENDLESS)
