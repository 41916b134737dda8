"""The hot path: batch scripts on one bare connection, without the pool, hooks and retries of a client."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError

from .scripts import Script

TIMEOUT_SECONDS = 5
FAILURES = (RedisError, RedisClusterException, OSError)

Argument = str | bytes | int
Call = tuple[Argument, ...]
"""What follows the script in an EVAL: the number of keys, the keys, the arguments."""


class Line:
    def __init__(self, connection: AbstractConnection) -> None:
        # One deadline for an exchange costs less than redis-py's task for a write and timer for a read.
        connection.socket_timeout = None
        self.connection = connection
        self._turn = asyncio.Lock()

    async def run(self, script: Script, calls: Sequence[Call]) -> list[Any]:
        """Each call's reply or its error. A call that may have run is never sent again."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._turn:
                replies = await self._exchange([("EVALSHA", script.sha, *call) for call in calls])
                for index, reply in enumerate(replies):
                    if isinstance(reply, NoScriptError):
                        [replies[index]] = await self._exchange([("EVAL", script.source, *calls[index])])
                return replies
        except FAILURES as error:
            return [error] * len(calls)

    async def answers(self) -> bool:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._turn:
                await self._exchange([("PING",)])
        except FAILURES:
            return False
        return True

    async def _exchange(self, commands: list[Call]) -> list[Any]:
        # On any other error, or when cancelled, redis-py drops the connection, so no reply is left unread.
        connection = self.connection
        if not connection.is_connected:
            # Only an explicit connect asks Sentinel where the master is.
            await connection.connect()  # type: ignore[no-untyped-call]
        # hiredis's stub says that a command has one part. It takes any number.
        packed = [pack_command(command) for command in commands]  # type: ignore[arg-type]
        await connection.send_packed_command(packed, check_health=False)
        replies = []
        for _ in commands:
            try:
                replies.append(await connection.read_response())
            except ResponseError as error:
                replies.append(error)
        return replies

    async def hang_up(self) -> None:
        """Drop the connection once it is free. The next run makes a new one."""
        async with self._turn:
            with suppress(*FAILURES):
                await self.connection.disconnect(nowait=True)
