"""Which of the Pi's pins a configuration uses, and the check that no two devices share one."""

from collections.abc import Iterator, Mapping

from station.devices.settings import SpiPart

SPI_INPUT = {0: 9, 1: 19}
"""No part answers over SPI, so this pin is never wired, but the kernel claims it with its bus."""


def wires(sections: Mapping[str, object]) -> Iterator[tuple[int, str]]:
    """Each pin and its purpose. A section lists its pins in `pins()`, or is itself that list."""
    for name, section in sections.items():
        pins = section.pins() if hasattr(section, "pins") else section
        if isinstance(pins, dict):
            yield from ((pin, f"{name}.{role}") for role, pin in pins.items())


def refuse_shared_pins(sections: Mapping[str, object]) -> None:
    buses = {section.spi for section in sections.values() if isinstance(section, SpiPart)}
    taken = {SPI_INPUT[bus]: f"SPI{bus}, which reserves it," for bus in buses}
    for pin, purpose in wires(sections):
        if pin in taken:
            clash = f"GPIO{pin} is used by both {taken[pin]} and {purpose}"
            raise ValueError(f"{clash}. Move one of them to a free pin")
        taken[pin] = purpose
