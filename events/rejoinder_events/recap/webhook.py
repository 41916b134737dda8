"""Whoever knows a webhook's address can post to its channel, so the address lives in the vault."""

from msgspec.structs import replace

from rejoinder_events.commands import Command
from rejoinder_events.events import VaultEvent
from rejoinder_events.evolve import evolves
from rejoinder_events.referee import Referee, decides
from rejoinder_events.state import Vault


class KeepWebhook(Command, tag="keep_webhook"):
    """Sent by the server, once it has found the address to be one that it may post to."""

    senders = frozenset({"host"})

    url: str


class WebhookKept(VaultEvent, tag="webhook_kept"):
    url: str


@decides
def keep_webhook(referee: Referee, command: KeepWebhook) -> None:
    referee.emit(WebhookKept(command.url))


@evolves
def _(vault: Vault, event: WebhookKept) -> Vault:
    return replace(vault, webhook=event.url)
