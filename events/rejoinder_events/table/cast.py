"""Making and editing characters, and bringing an NPC out from behind the screen."""

from msgspec.structs import replace

from rejoinder_events.characters import PC_STATS, Character, Discovery, Dossier, Kind, Sheet, Trigger
from rejoinder_events.commands import Command, SeatCommand
from rejoinder_events.events import PlayEvent, PrepEvent, StandingEvent
from rejoinder_events.evolve import evolves
from rejoinder_events.ids import GM, PARTY, CharId
from rejoinder_events.kits import kit_lacks
from rejoinder_events.limits import CHARACTERS, check_room
from rejoinder_events.other_games import TEMPLATE_TACTICS
from rejoinder_events.referee import Referee, decides
from rejoinder_events.refusals import Refused
from rejoinder_events.state import Play, Prep, Seen, Standing
from rejoinder_events.text import checked_line, checked_name, fold_case


class SaveCharacter(SeatCommand, tag="save_character"):
    """Make or edit a character. A player may save their own PCs, and a new one takes their seat.

    The id of a new character may be left empty, or made at random by a GM's client that needs it at once.
    """

    character: Character


class SaveDossier(Command, tag="save_dossier"):
    """Replace what the GM knows of a character. Triggers and discoveries without an id are new."""

    character: CharId
    notes: str = ""
    triggers: tuple[Trigger, ...] = ()
    chains: tuple[tuple[Discovery, ...], ...] = ()


class CharacterShown(StandingEvent, tag="character_shown"):
    character: Character


class CharacterMet(PlayEvent, tag="character_met"):
    renews_prompts = False

    character: Character


class DossierSaved(PrepEvent, tag="dossier_saved"):
    dossier: Dossier


def introduce(referee: Referee, character: CharId) -> None:
    """Let whoever sees the scene at hand know an NPC's name. Its numbers stay behind the screen."""
    if character in referee.standing.cast:
        return
    face = _public_face(referee.seen.character(character))
    if face not in (_as_shown(referee, character), referee.play.met.get(character)):
        referee.emit(CharacterMet(face))


def introduce_for_good(referee: Referee, character: CharId) -> None:
    """For an NPC that speaks. Talk is never undone, so it needs a name that no undo takes away."""
    if character not in referee.standing.cast:
        referee.emit(CharacterShown(_public_face(referee.seen.character(character))))


def _as_shown(referee: Referee, character: CharId) -> Character | None:
    return Seen(referee.table.public).find(character)


def _public_face(character: Character) -> Character:
    return (
        Character(character.id, character.name, about=character.about)
        if character.kind == "npc"
        else character
    )


@decides
def save_character(referee: Referee, command: SaveCharacter) -> None:
    draft = command.character
    draft = _as_player(referee, draft) if referee.sender.role == "player" else _as_gm(referee, draft)
    character = replace(draft, name=checked_name(draft.name), sheet=_completed(draft.sheet, draft.kind))
    shown = _as_shown(referee, character.id)
    if (shown or character.kind != "npc") and shown != _public_face(character):
        referee.emit(CharacterShown(_public_face(character)))
    if character.kind == "npc" or character.id in referee.table.screen.prep.dossiers:
        referee.emit(DossierSaved(replace(referee.seen.dossier(character.id), character=character)))


def _as_player(referee: Referee, draft: Character) -> Character:
    if draft.id:
        known = referee.own_character(draft.id)
        return replace(draft, kind=known.kind, seat=known.seat, retired=known.retired)
    check_room(len(referee.standing.cast), CHARACTERS, "characters")
    return replace(draft, id=referee.dice.token(), kind="pc", seat=referee.sender.seat, retired=False)


def _as_gm(referee: Referee, draft: Character) -> Character:
    known = referee.seen.find(draft.id)
    if known is None:
        check_room(len(referee.standing.cast | referee.table.screen.prep.dossiers), CHARACTERS, "characters")
        if draft.id in (GM, PARTY, "table", *referee.standing.seats) or (
            draft.id and not _is_plain(draft.id)
        ):
            raise Refused("A new character's id is made of random letters and digits.")
    seat = known.seat if known and draft.kind != "npc" else ""
    return replace(draft, id=draft.id or referee.dice.token(), seat=seat)


def _is_plain(id: str) -> bool:
    return id.isascii() and id.isalnum() and len(id) <= 32


def _completed(sheet: Sheet, kind: Kind) -> Sheet:
    """Work out what a sheet leaves implied, so that no later rule has to."""
    if sheet.ose and sheet.mork_borg:
        raise Refused("A character comes from OSE or from Mörk Borg, not both.")
    tactics = {fold_case(checked_name(name, "tactic")): bonus for name, bonus in sheet.tactics.items()}
    if len(tactics) < len(sheet.tactics):
        raise Refused("The sheet names one tactic twice.")
    if other := sheet.other_game:
        tactics, sheet = other.tactics, replace(sheet, grief=other.grief)
    if sheet.template:
        tactics = dict.fromkeys(TEMPLATE_TACTICS[sheet.template], 0) | tactics
    if kind == "pc" and (strangers := [name for name in tactics if name not in PC_STATS]):
        raise Refused(f"A PC has no “{strangers[0]}”. Its stats are {', '.join(PC_STATS)}.")
    _check_numbers(sheet)
    compulsions = tuple(checked_name(word, "compulsion") for word in sheet.compulsions)
    for names, what in ((sheet.skills, "skill"), (sheet.resources, "resource"), (sheet.abilities, "ability")):
        if len({fold_case(checked_name(name, what)) for name in names}) < len(names):
            raise Refused(f"The sheet names one {what} twice.")
    lacks = kit_lacks(sheet.kit, sheet.abilities, sheet.proficiencies)
    return replace(sheet, tactics=tactics, compulsions=compulsions, kit_lacks=lacks)


def _check_numbers(sheet: Sheet) -> None:
    if min(sheet.grief, sheet.dominance_rate or 0) < 0:
        raise Refused("Grief and the Dominance rate cannot be negative.")
    if sheet.cairn and sheet.cairn.weapon < 1:
        raise Refused("A weapon's die needs at least one side.")


@decides
def save_dossier(referee: Referee, command: SaveDossier) -> None:
    character = referee.character(command.character)
    token = referee.dice.token
    triggers = [
        replace(each, id=each.id or token(), text=checked_line(each.text)) for each in command.triggers
    ]
    # A trigger that is left out is retired, so that earlier events still find what they name.
    kept = {trigger.id for trigger in triggers}
    triggers += [
        replace(old, retired=True)
        for old in referee.seen.dossier(character.id).triggers
        if old.id not in kept
    ]
    chains = tuple(
        tuple(replace(step, id=step.id or token(), text=checked_line(step.text)) for step in chain)
        for chain in command.chains
        if chain
    )
    referee.emit(DossierSaved(Dossier(character, command.notes, tuple(triggers), chains)))


@evolves
def _(standing: Standing, event: CharacterShown) -> Standing:
    return replace(standing, cast=standing.cast | {event.character.id: event.character})


@evolves
def _(play: Play, event: CharacterMet) -> Play:
    return replace(play, met=play.met | {event.character.id: event.character})


@evolves
def _(prep: Prep, event: DossierSaved) -> Prep:
    return replace(prep, dossiers=prep.dossiers | {event.dossier.character.id: event.dossier})
