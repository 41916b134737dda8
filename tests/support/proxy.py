"""A TCP proxy on loopback that can lose a reply, a message or every connection, as a network does."""

import asyncio
import random
from contextlib import suppress


class LossyProxy:
    """Each connection goes to any one of `ports`. With none, it is closed at once."""

    def __init__(self, *ports, recording=False):
        self.ports = ports
        self.losses = 0
        self.recorded = bytearray() if recording else None
        """All that the targets have sent."""
        self._losing_reply_to = self._losing_message = None
        self._relays = set()

    def lose_next_reply(self, to=b""):
        """Drop the reply to the next request that holds these bytes, and its connection with it."""
        self._losing_reply_to = to

    def lose_messages(self, holding):
        """Drop what a target sends with these bytes in it, and keep the connection. None ends that."""
        self._losing_message = holding

    def cut(self):
        for relay in self._relays:
            relay.cancel()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._relays, return_exceptions=True)

    def _accept(self, reader, writer):
        relay = asyncio.create_task(self._relay(reader, writer))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)
        relay.add_done_callback(lambda _: writer.close())

    async def _relay(self, from_client, to_client):
        doomed = False

        def request(data):
            nonlocal doomed
            if self._losing_reply_to is not None and self._losing_reply_to in data:
                doomed, self._losing_reply_to = True, None
            return data

        def reply(data):
            if doomed:
                self.losses += 1
                raise ConnectionResetError
            return self._passed(data)

        if self.ports:
            with suppress(OSError):
                from_target, to_target = await asyncio.open_connection("127.0.0.1", random.choice(self.ports))
                await asyncio.gather(
                    _pump(from_client, to_target, request), _pump(from_target, to_client, reply)
                )

    def _passed(self, data):
        if self._losing_message and self._losing_message in data:
            self.losses += 1
            return b""
        if self.recorded is not None:
            self.recorded += data
        return data


async def _pump(reader, writer, passed):
    try:
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(passed(data))
                await writer.drain()
    finally:
        writer.close()
