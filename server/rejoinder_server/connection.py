"""One TCP connection, driven through websockets' sans-I/O protocol, with its deadlines and backpressure."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from rejoinder_server.visitor import Visitor

if TYPE_CHECKING:
    from rejoinder_server.node import Node

# At DEBUG, websockets logs frames, and so keys. This logger stays quiet whatever the root's level.
_QUIET = logging.getLogger("rejoinder.websockets")
_QUIET.setLevel(logging.WARNING)

_BYTES_A_MESSAGE = 4096
_SLICE_BYTES = 4096


class Connection(asyncio.Protocol):
    __slots__ = (
        "_drained",
        "_fragments",
        "_limits",
        "_node",
        "_protocol",
        "_silence",
        "_transport",
        "allowance",
        "deadline",
        "is_open",
        "visitor",
    )

    def __init__(self, node: "Node") -> None:
        self._node = node
        self._limits = node.settings.limits
        self._protocol = ServerProtocol(max_size=self._limits.hello_bytes, logger=_QUIET)
        self._fragments = bytearray()
        self._drained: asyncio.Event | None = None
        """Exists while the client is behind with its reading."""
        self._silence = 0.0
        self.allowance = float(self._limits.burst)
        """How many more messages may come before they are refused."""
        self.deadline: float | None = self._limits.hello_seconds
        """Seconds left in which to say hello, or to finish closing."""
        self.is_open = False
        self.visitor: Visitor | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._node.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        self.resume_writing()
        self._node.connections.discard(self)
        if self.visitor:
            self.visitor.leave()
            self.visitor = None

    def data_received(self, data: bytes) -> None:
        if len(data) > _SLICE_BYTES:
            self._receive_in_slices(data)
            return
        self._silence = 0.0
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Frame):
                self._receive(event)
            elif isinstance(event, Request):
                self._node.site.serve(self, event)
        if protocol.writes:
            self._flush()

    def _receive_in_slices(self, data: bytes) -> None:
        """One read can hold 40,000 empty frames, and a flood must be cut off before they are all parsed."""
        for start in range(0, len(data), _SLICE_BYTES):
            if not self._transport.is_closing():
                self.data_received(data[start : start + _SLICE_BYTES])

    def _receive(self, frame: Frame) -> None:
        self.allowance -= 1 + len(frame.data) // _BYTES_A_MESSAGE
        if self.allowance < -self._limits.burst and not self._transport.is_closing():
            self.abort()
        if not (self.is_open and self.visitor) or frame.opcode >= Opcode.CLOSE:
            return
        if frame.fin and not self._fragments:
            self.visitor.receive(bytes(frame.data))
            return
        self._fragments += frame.data
        if frame.fin:
            whole, self._fragments = self._fragments, bytearray()
            self.visitor.receive(bytes(whole))

    def upgrade(self, request: Request) -> None:
        self.respond(self._protocol.accept(request))
        if self._protocol.state is State.OPEN:
            self.is_open = True
            self.visitor = Visitor(self._node, self)

    def respond(self, response: Response) -> None:
        if not self._protocol.eof_sent:  # What followed the request may have ended the connection.
            self._protocol.send_response(response)
            self._flush()

    def introduced(self, message_bytes: int) -> None:
        """The client has shown a good key."""
        self._protocol.max_message_size = message_bytes
        self.deadline = None
        self._node.connections.vouch_for(self)

    def send(self, frame: bytes) -> None:
        # uvloop raises on a write to a closing transport, which must not break a fan-out.
        if self.is_open and not self._transport.is_closing():
            self._transport.write(frame)
            if self._drained and self._transport.get_write_buffer_size() > self._limits.unsent_bytes:
                self.abort()

    def pause_writing(self) -> None:
        self._drained = asyncio.Event()

    def resume_writing(self) -> None:
        if self._drained:
            self._drained.set()
            self._drained = None

    async def drained(self) -> None:
        if self._drained:
            await self._drained.wait()

    def close(self, code: int, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()
        elif self._protocol.state is State.CONNECTING:
            self.abort()

    def abort(self) -> None:
        self.is_open = False
        self._transport.abort()

    def _flush(self) -> None:
        """Write what the protocol itself has to say: a handshake, a pong or a close."""
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                # Closing outright could reset the connection before the client has read why.
                with suppress(OSError):  # The client has gone already.
                    self._transport.write_eof()
        if self.is_open and self._protocol.state is not State.OPEN:
            self.is_open = False
            self.deadline = self._limits.closing_seconds
        elif self._drained and self._transport.get_write_buffer_size() > self._limits.unsent_bytes:
            self.abort()

    def sweep(self, seconds: float) -> None:
        """Let time pass. One sweep over all connections is far cheaper than a timer for each."""
        limits = self._limits
        self.allowance = min(limits.burst, self.allowance + limits.rate * seconds)
        self._silence += seconds
        if self.deadline is not None:
            self.deadline -= seconds
            if self.deadline < 0:
                self.abort()
        elif self._silence > limits.silence_seconds:
            self.close(CloseCode.GOING_AWAY, "No answer to a ping.")
        elif self.is_open and self._silence - seconds <= limits.ping_seconds < self._silence:
            self._protocol.send_ping(b"")
            self._flush()


class Connections:
    """Every open connection. Those that have shown no key are dropped, oldest first, to make room."""

    def __init__(self, most_unintroduced: int) -> None:
        self._most_unintroduced = most_unintroduced
        self._unintroduced: dict[Connection, None] = {}
        self.introduced: set[Connection] = set()

    def add(self, connection: Connection) -> None:
        self._unintroduced[connection] = None
        if len(self._unintroduced) > self._most_unintroduced:
            oldest = next(iter(self._unintroduced))
            self.discard(oldest)
            oldest.abort()

    def vouch_for(self, connection: Connection) -> None:
        self.discard(connection)
        self.introduced.add(connection)

    def discard(self, connection: Connection) -> None:
        self._unintroduced.pop(connection, None)
        self.introduced.discard(connection)

    def all(self) -> list[Connection]:
        return [*self._unintroduced, *self.introduced]
