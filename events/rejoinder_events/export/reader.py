"""Reading an export piece by piece. Every commit is folded as it comes, so a bad file is known at once."""

import codecs
from hashlib import sha256

from msgspec import DecodeError, json

from rejoinder_events.base.ids import CommandId
from rejoinder_events.base.missing import missing_procedure, needs
from rejoinder_events.base.refusals import Refused
from rejoinder_events.engine.narrate import narration
from rejoinder_events.export.folded import FoldedLog
from rejoinder_events.export.format import FORMAT, VERSION, Header, PictureLine, Stamp, Trailer
from rejoinder_events.model.events import Commit
from rejoinder_events.model.pictures import PictureId, picture_id
from rejoinder_events.model.state import VisibleState
from rejoinder_events.model.viewers import A_SPECTATOR, THE_GM
from rejoinder_events.replay import Omitted, OmittedFromHand
from rejoinder_events.runtime.views import receives, view_of

_NOT_AN_EXPORT = "This is not a Rejoinder export. Make one with `rejoinder export`."
_NOT_THE_GMS = "This is a player's export, which lacks the GM's screen. Only the GM's can be imported."
_CHANGED = "The export is damaged: it does not match its checksum. Was it edited or reformatted?"
_STAND_INS = (Omitted, OmittedFromHand)
_CANNOT_FOLD = (LookupError, AttributeError, TypeError, ValueError, AssertionError, ArithmeticError)


class ExportReader(FoldedLog):
    """`feed` and `finish` raise `Refused` with the cause."""

    def __init__(self, *, for_import: bool = False) -> None:
        super().__init__()
        self.viewer = A_SPECTATOR
        self.pictures: dict[PictureId, bytes] = {}
        self.size = 0
        self._for_import = for_import
        self._lines = _Lines()
        self._ids: set[CommandId] = set()
        self._checksum = sha256()
        self._decode = json.Decoder(Commit).decode
        self._begun = False
        self._trailer: Trailer | None = None

    def feed(self, data: bytes) -> None:
        self.size += len(data)
        for number, line in self._lines.ended_by(data):
            self._read(number, line)
        # Another kind of file may be huge and have no line break.
        if not self._begun and any(not line.startswith("{") for _, line in self._lines.rest()):
            raise Refused(_NOT_AN_EXPORT, "malformed")

    def finish(self) -> None:
        for number, line in self._lines.rest():
            if not self._begun or line.endswith("}") or self._trailer:
                self._read(number, line)
        if not self._begun:
            raise Refused("The file is empty.", "malformed")
        if self._trailer is None:
            raise Refused("The export is cut short: it does not end with its checksum.", "malformed")
        if self._trailer != Trailer(len(self.commits), self._checksum.hexdigest()):
            raise Refused(_CHANGED, "malformed")
        try:
            view_of(self.table, self.viewer)
        except _CANNOT_FOLD:
            raise Refused("The export is damaged: its events leave no table to show.", "malformed") from None

    def _read(self, number: int, line: str) -> None:
        if not self._begun:
            self._begin(line)
        elif self._trailer:
            raise _damaged(number, "follows the checksum")
        else:
            try:
                if line.startswith(('{"commits"', '{"sha256"')):
                    self._trailer = json.decode(line, type=Trailer)
                    return
                is_picture = line.startswith('{"picture"')
                read = json.decode(line, type=PictureLine) if is_picture else self._decode(line)
            except (DecodeError, RecursionError) as error:
                if name := missing_procedure(error):
                    raise Refused(f"This export {needs(name)}") from None
                raise _damaged(number, f"cannot be read ({str(error)[:200]})") from None
            if isinstance(read, PictureLine):
                self.pictures[picture_id(read.picture)] = read.picture
            else:
                self._take(number, read)
        self._checksum.update(f"{line}\n".encode())

    def _begin(self, line: str) -> None:
        try:
            stamp = json.decode(line, type=Stamp)
            if stamp.format == FORMAT and stamp.version > VERSION:
                newer = (
                    f"This export is in format {stamp.version}, and this Rejoinder reads format {VERSION}."
                )
                raise Refused(f"{newer} Upgrade to read it.", "malformed")
            self.viewer = json.decode(line, type=Header).viewer
        except (DecodeError, RecursionError):
            raise Refused(_NOT_AN_EXPORT, "malformed") from None
        if stamp != Stamp(FORMAT, VERSION):
            raise Refused(_NOT_AN_EXPORT, "malformed")
        if self._for_import and self.viewer != THE_GM:
            raise Refused(_NOT_THE_GMS)
        self._begun = True

    def _take(self, number: int, commit: Commit) -> None:
        self._check(number, commit)
        try:
            self.add(commit)
            narration(commit.events, VisibleState(self.table.public).name)  # A join reads the chronicle.
        except _CANNOT_FOLD:
            raise _damaged(number, "does not follow from the lines before it") from None
        self._ids.add(commit.id)

    def _check(self, number: int, commit: Commit) -> None:
        for event in commit.events:
            if self._for_import and isinstance(event, _STAND_INS):
                raise Refused(_NOT_THE_GMS)
            if event.layer == "vault":
                raise Refused(f"Line {number} holds a vault event. No export has keys or a live seed.")
            if not receives(self.viewer, event):
                raise _damaged(number, "holds an event that its seat could not have seen")
        if commit.id in self._ids:
            raise _damaged(number, "repeats an earlier commit")
        if not (commit.events and 0 < len(commit.id) <= 64 and 0 <= commit.at < 2**45):
            raise _damaged(number, "is not a whole commit")


def _damaged(number: int, fault: str) -> Refused:
    return Refused(f"The export is damaged: line {number} {fault}.", "malformed")


class _Lines:
    """Numbered lines, less what editors and shells add: a BOM, UTF-16, CRLF, stray spaces and blank lines."""

    def __init__(self) -> None:
        self._start = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._unended: list[str] = []
        self._count = 0

    def ended_by(self, data: bytes) -> list[tuple[int, str]]:
        *ended, begun = self._decoded(data).split("\n")
        if ended:
            ended[0], self._unended = "".join([*self._unended, ended[0]]), []
        self._unended.append(begun)
        first, self._count = self._count + 1, self._count + len(ended)
        return [(number, text) for number, line in enumerate(ended, first) if (text := line.strip())]

    def rest(self) -> list[tuple[int, str]]:
        return [(self._count + 1, text)] if (text := "".join(self._unended).strip()) else []

    def _decoded(self, data: bytes) -> str:
        if self._decoder is None:
            data = self._start = self._start + data
            if len(data) < len(codecs.BOM_UTF16):
                return ""
            wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            # A byte that is not text becomes U+FFFD, which the checksum then catches.
            self._decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
        return self._decoder.decode(data)
