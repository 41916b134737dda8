"""Field-level patches between two views.

A patch is an object whose keys name what changed. Each value is a patch of that field, `[value]` to set it,
or `[]` to delete it.
"""

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import astuple

Patch: TypeAlias = dict[str, Any]


def diff(old: Any, new: Any) -> Patch:
    """Two structs of one type. Unchanged parts are shared between states, so most are passed over at once."""
    patch: Patch = {}
    for name, before, after in zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True):
        if before is not after and (change := _change(before, after)):
            patch[name] = change
    return patch


def _change(before: Any, after: Any) -> Patch | list[Any] | None:
    """Values decide what is sent, never identities: a patch must not betray how a state was reached."""
    kind = type(after)
    if kind is type(before):
        if kind is dict:
            return _diff_dicts(before, after)
        # A struct that omits defaults has no fixed set of keys to patch, so it goes whole.
        if isinstance(after, Struct) and not after.__struct_config__.omit_defaults:
            return diff(before, after)
        # Equality passes over the order of keys, which only the encoding shows.
        if before == after and (not isinstance(after, tuple | Struct) or encode(before) == encode(after)):
            return None
    return [after]


def _diff_dicts(old: dict[str, Any], new: dict[str, Any]) -> Patch | list[Any]:
    if len(old) > len(new) or any(before != after for before, after in zip(old, new, strict=False)):
        return _diff_reshaped(old, new)
    patch: Patch = {}
    for key, after in new.items():
        if key not in old:
            patch[key] = [after]
        elif old[key] is not after and (change := _change(old[key], after)):
            patch[key] = change
    return patch


def _diff_reshaped(old: dict[str, Any], new: dict[str, Any]) -> Patch | list[Any]:
    """Keys were removed or reordered. A patch can only append keys, so a new order is sent whole."""
    kept = {key: value for key, value in old.items() if key in new}
    if list(kept) != list(new)[: len(kept)]:
        return [new]
    return {key: [] for key in old if key not in new} | dict(_diff_dicts(kept, new))


def patched(value: dict[str, Any], patch: Patch) -> dict[str, Any]:
    """Apply a patch to a view held as plain JSON values, sharing what is unchanged."""
    result = dict(value)
    for key, change in patch.items():
        if isinstance(change, dict):
            result[key] = patched(result[key], change)
        elif change:
            result[key] = change[0]
        else:
            del result[key]
    return result
