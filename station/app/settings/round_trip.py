"""ruamel.yaml, set up for our files. It takes 2 MB, so import this only to make an edit."""

from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.resolver import VersionedResolver

from rules.yamlfile import PLAIN_SCALARS


class _Resolver(VersionedResolver):
    """Reads bare words as `YamlFile` does, so that a password such as 1e3 is written back whole."""

    @property
    def versioned_resolver(self) -> Any:
        return PLAIN_SCALARS


def round_trip_yaml() -> YAML:
    round_trip = YAML()
    round_trip.Resolver = _Resolver
    round_trip.preserve_quotes, round_trip.width = True, 4096
    round_trip.indent(mapping=2, sequence=4, offset=2)
    return round_trip
