"""A TCP proxy on loopback that can lose a reply, as a network does."""

import asyncio
from contextlib import suppress


class LossyProxy:
    def __init__(self, target_port):
        self._target_port = target_port
        self._losing = False
        self._relays = set()

    def lose_next_reply(self):
        """The next bytes from the target are dropped, and their connection with them."""
        self._losing = True

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)

    def _accept(self, reader, writer):
        self._relays.add(asyncio.create_task(self._relay(reader, writer)))

    async def _relay(self, from_client, to_client):
        try:
            from_target, to_target = await asyncio.open_connection("127.0.0.1", self._target_port)
            await asyncio.gather(
                self._pump(from_client, to_target, lossy=False),
                self._pump(from_target, to_client, lossy=True),
            )
        finally:
            to_client.close()

    async def _pump(self, reader, writer, *, lossy):
        try:
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if lossy and self._losing:
                        self._losing = False
                        return
                    writer.write(data)
                    await writer.drain()
        finally:
            writer.close()
