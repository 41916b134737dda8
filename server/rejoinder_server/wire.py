"""Messages to frames and back."""

from msgspec import DecodeError, Struct, ValidationError, json
from websockets.frames import Frame, Opcode

from rejoinder_events.protocol import ClientMessage, Denial, Message

_encode = json.Encoder().encode
_decode = json.Decoder(ClientMessage).decode


class _Identified(Struct):
    id: str = ""


def frame(message: Message) -> bytes:
    """A server's frames are not masked, so the same bytes serve every socket."""
    return Frame(Opcode.TEXT, _encode(message)).serialize(mask=False)


def parse(data: bytes) -> ClientMessage | Denial:
    try:
        message: ClientMessage = _decode(data)
    except ValidationError as error:
        return Denial(_id_in(data), "malformed", f"That message is not understood: {str(error)[:300]}")
    except (DecodeError, UnicodeDecodeError):
        return Denial("", "malformed", "That message is not JSON.")
    except RecursionError:
        return Denial("", "malformed", "That message is nested too deeply.")
    return message


def _id_in(data: bytes) -> str:
    """So that the sender stops resending a command that will never be understood."""
    try:
        return json.decode(data, type=_Identified).id[:200]
    except (DecodeError, UnicodeDecodeError, RecursionError):
        return ""
