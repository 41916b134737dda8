"""Field-level patches between two views.

A patch is an object whose keys name what changed. Each value is a patch of that field, `[value]` to set it,
or `[]` to delete it.
"""

from collections.abc import Callable
from itertools import compress, filterfalse
from operator import is_not
from typing import Any, TypeAlias

from msgspec import UNSET, Struct
from msgspec.json import encode
from msgspec.structs import astuple

Patch: TypeAlias = dict[str, Any]
Change: TypeAlias = Patch | list[Any] | None


def diff(old: Any, new: Any) -> Patch:
    """Two structs of one type. Unchanged parts are shared between states, so most are passed over at once.

    Values decide what is sent, never identities: a patch must not betray how a state was reached.
    """
    patch: Patch = {}
    names, olds, news = new.__struct_encode_fields__, astuple(old), astuple(new)
    for index in range(len(names)):
        if olds[index] is not news[index]:
            before, after = olds[index], news[index]
            if type(after) is not type(before):
                patch[names[index]] = [] if after is UNSET else [after]
            elif change := _COMPARERS[type(after)](before, after):
                patch[names[index]] = change
    return patch


def _compare_scalars(before: object, after: object) -> Change:
    return None if before == after else [after]


def _compare_whole(before: object, after: object) -> Change:
    """Equality passes over the order of keys, which only the encoding shows."""
    return None if before == after and encode(before) == encode(after) else [after]


def _diff_dicts(old: dict[str, Any], new: dict[str, Any]) -> Patch | list[Any]:
    """A campaign has thousands of cards, so only the entries that differ pass through a loop in Python."""
    keys = list(new)
    if list(old) != keys[: len(old)]:
        return _diff_reshaped(old, new)
    patch: Patch = {}
    for key in compress(keys, map(is_not, old.values(), new.values())):
        before, after = old[key], new[key]
        kind = type(after)
        if change := _COMPARERS[kind](before, after) if kind is type(before) else [after]:
            patch[key] = change
    for key in keys[len(old) :]:
        patch[key] = [new[key]]
    return patch


class _Comparers(dict[type, Callable[[Any, Any], Change]]):
    """How two values of one type are compared. It is worked out once a type, as every commit needs it."""

    def __missing__(self, kind: type) -> Callable[[Any, Any], Change]:
        # A struct that omits defaults has no fixed set of keys to patch, so it goes whole.
        has_fixed_keys = issubclass(kind, Struct) and not kind.__struct_config__.omit_defaults
        self[kind] = diff if has_fixed_keys else _compare_whole
        return self[kind]


_COMPARERS = _Comparers({dict: _diff_dicts, int: _compare_scalars, str: _compare_scalars})


def _diff_reshaped(old: dict[str, Any], new: dict[str, Any]) -> Patch | list[Any]:
    """Keys were removed or reordered. A patch can only append keys, so a new order is sent whole."""
    kept = old.copy()
    removals: Patch = {}
    for key in filterfalse(new.__contains__, old):
        del kept[key]
        removals[key] = []
    rest = _diff_dicts(kept, new) if removals else [new]
    return rest if isinstance(rest, list) else removals | rest


def patched(value: dict[str, Any], patch: Patch) -> dict[str, Any]:
    """Apply a patch to a view held as plain JSON values, sharing what is unchanged.

    A change to something that an abridged view lacks is passed over.
    """
    result = dict(value)
    for key, change in patch.items():
        if change == []:
            result.pop(key, None)
        elif isinstance(change, list):
            result[key] = change[0]
        elif result.get(key) is not None:
            result[key] = patched(result[key], change)
    return result
