"""The protocol's JSON Schema. `python -m rejoinder_server.schema` prints it."""

import sys
from typing import Any

from msgspec import json

from rejoinder_events.kinds import tag_of
from rejoinder_events.protocol import ClientMessage, ServerMessage
from rejoinder_server.answers import answers


def protocol_schema() -> bytes:
    """`answers` gives, for each query, the `data` of its answer."""
    answered = {tag_of(query): handler.__annotations__["return"] for query, handler in answers.items()}
    (client, server, *data), definitions = json.schema_components(
        [ClientMessage, ServerMessage, *answered.values()]
    )
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Rejoinder's protocol",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "answers": dict(zip(answered, data, strict=True)),
        "$defs": definitions | {"ClientMessage": client, "ServerMessage": server},
    }
    return json.format(json.encode(_canonical(schema), order="sorted"), indent=1) + b"\n"


def _canonical(value: Any) -> Any:
    """Unions are gathered in the order of imports, which must not change the file."""
    if not isinstance(value, dict):
        return value
    # `discriminator` is OpenAPI's, and only repeats the members of `anyOf`.
    tidied = {key: _canonical(item) for key, item in value.items() if key != "discriminator"}
    if "anyOf" in tidied:
        tidied["anyOf"] = sorted(map(_canonical, tidied["anyOf"]), key=json.encode)
    return tidied


if __name__ == "__main__":
    sys.stdout.buffer.write(protocol_schema())
