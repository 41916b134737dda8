"""Refuses a Redis that could lose an acknowledged event."""

from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from ..contract import StoreUnfit
from .address import Address

DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
WAY_OUT = "For a managed service or throwaway play, --trust-redis accepts it as it is."


async def check_master(connection: AbstractConnection, address: Address, *, trust: bool) -> None:
    try:
        await connection.connect()  # type: ignore[no-untyped-call]
        await _check_role(connection, address)
        if not trust:
            await _check_durability(connection, address)
    finally:
        await connection.disconnect()


async def _check_role(connection: AbstractConnection, address: Address) -> None:
    hello = await _ask(connection, "HELLO")
    mode = hello.get(b"mode")
    if mode in (b"cluster", b"sentinel") and not address.kind:
        scheme = f"{'rediss' if address.tls else 'redis'}+{mode.decode()}://"
        raise StoreUnfit(f"Redis at {address.public} runs in {mode.decode()} mode. Use {scheme} in the URL.")
    if hello.get(b"role") == b"replica":
        raise StoreUnfit(f"Redis at {address.public} is a replica. Give its master's address.")


async def _check_durability(connection: AbstractConnection, address: Address) -> None:
    found = {name: (await _ask(connection, "CONFIG", "GET", name)).get(name.encode()) for name in DURABLE}
    changes = ", ".join(f"{name} {value}" for name, value in DURABLE.items() if found[name] != value.encode())
    if changes:
        fault = "does not show its settings" if None in found.values() else "could lose acknowledged events"
        raise StoreUnfit(f"Redis at {address.public} {fault}. It needs: {changes}. {WAY_OUT}")


async def _ask(connection: AbstractConnection, *command: str) -> dict[bytes, Any]:
    """A reply of names and values, which is empty where the command is forbidden or renamed."""
    await connection.send_command(*command)
    try:
        reply = await connection.read_response()
    except ResponseError:
        return {}
    return dict(zip(reply[::2], reply[1::2], strict=True))
