"""gpiozero's lgpio back end, with outputs that start at the level asked for.

gpiozero claims every output low and then writes its level, which trips a relay that is on when low.
"""

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin


class _Pin(LGPIOPin):  # type: ignore[misc]
    def output_with_state(self, state: bool) -> None:
        # The pull outlasts this process, for kernels that turn a freed output into an input.
        pull = lgpio.SET_PULL_UP if state else lgpio.SET_PULL_DOWN
        lgpio.gpio_claim_output(self.factory._handle, self._number, int(state), pull)
        self.state = state  # lgpio ignores the claim of a pin that is an output already.


def factory(chip: int) -> LGPIOFactory:
    pins = LGPIOFactory(chip)
    pins.pin_class = _Pin
    return pins
