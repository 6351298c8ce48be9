"""All that a program can call or a file can set, in one form, so that releases can be compared."""

import inspect
from typing import NamedTuple, get_args

import typer
from pydantic import BaseModel

import rules
from station.app.config import Config
from station.cli.main import app
from station.web.pages import PAGES
from station.web.routes import MODULES, router_of
from tests.bench import LIBRARY


class Signature(NamedTuple):
    """Of a function, a command, a route, a procedure, or a section of a YAML file."""

    takes: list[str]
    needs: list[str]
    in_order: list[str]
    """Those that may be given by position."""

    @classmethod
    def of(cls, required, in_order=()):
        """`required` says of each name whether it must be given."""
        return cls([*required], [name for name in required if required[name]], [*in_order])

    def serves_callers_of(self, released):
        return (
            set(self.takes) >= set(released.takes)
            and set(self.needs) <= set(released.needs)
            and self.in_order[: len(released.in_order)] == released.in_order
        )


def surface():
    return dict([*python(), *commands(), *routes(), *games(), *sections("config", Config)])


def python():
    for name in rules.__all__:
        thing = getattr(rules, name)
        yield f"python {name}", _signature(thing)
        for member in dir(thing) if inspect.isclass(thing) else ():
            if not member.startswith("_") and not hasattr(BaseModel, member):
                yield f"python {name}.{member}", _signature(getattr(thing, member))


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        options = [each for each in command.params if each.opts[0].startswith("--")]
        arguments = [each for each in command.params if each not in options]
        places = {f"argument {n}": each.required for n, each in enumerate(arguments, 1)}
        flags = {flag: each.required for each in options for flag in each.opts}
        yield f"command {name}", Signature.of(places | flags)


def routes():
    yield from ((f"page {address}", Signature.of({})) for address in PAGES)
    for route in (route for module in MODULES for route in router_of(module).routes):
        keys = {each.name: each.field_info for each in route.dependant.query_params}
        for body in route.dependant.body_params:
            keys |= getattr(body.field_info.annotation, "model_fields", {})
        required = {key: field.is_required() for key, field in keys.items()}
        yield from ((f"{method} {route.path}", Signature.of(required)) for method in route.methods)


def games():
    for game in LIBRARY.names:
        yield from sections(f"game {game}", type(LIBRARY.game(game).rules))
        for procedure in LIBRARY.procedures(game):
            required = {each.name: each.required for each in procedure.declared.parameters}
            yield f"procedure {procedure.name}", Signature.of(required)


def sections(path, model):
    fields = model.model_fields
    yield path, Signature.of({key: field.is_required() for key, field in fields.items()})
    for key, field in fields.items():
        for inner in _models_in(field.annotation):
            yield from sections(f"{path}.{key}", inner)


def _models_in(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for each in get_args(annotation) for model in _models_in(each)]


def _signature(thing):
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        thing.model_rebuild()  # Until its first use, a model's signature is empty.
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # It is an attribute, or a built-in.
        parameters = ()
    named = [
        each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    required = {each.name: each.default is each.empty for each in named}
    return Signature.of(required, (each.name for each in named if each.kind != each.KEYWORD_ONLY))
