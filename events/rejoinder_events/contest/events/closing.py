"""What happens once a test is rolled: counter-offers, answers and effects."""

from msgspec.structs import replace

from rejoinder_events.base.ids import CharId
from rejoinder_events.base.words import listed
from rejoinder_events.contest.outcomes import consequences
from rejoinder_events.contest.skills import ContestMarks
from rejoinder_events.contest.state import Contest, ContestSecrets, Effect, with_entry
from rejoinder_events.model.events import PlayEvent, SceneEvent, SceneSecretsEvent, SecretsEvent
from rejoinder_events.model.lines import Line, Names
from rejoinder_events.model.state import Play, Secrets
from rejoinder_events.table.cards import without_cards
from rejoinder_events.table.marks import marked, marks_in


class GrudgeNoted(SceneSecretsEvent, tag="grudge_noted"):
    holder: CharId
    bands: int

    def apply(self, secrets: ContestSecrets) -> ContestSecrets:
        return replace(secrets, grudges=with_entry(secrets.grudges, self.holder, self.bands or None))

    def tell(self, name: Names) -> Line | str:
        told = f"{name(self.holder)} is beaten, and gets no bonus for resenting it in this scene."
        return Line(told, "note") if self.bands else ""


class AnswerChosen(SceneSecretsEvent, tag="answer_chosen"):
    by: CharId
    false: bool | None
    """None where a new test takes the choice back."""

    def apply(self, secrets: ContestSecrets) -> ContestSecrets:
        return replace(secrets, answers=with_entry(secrets.answers, self.by, self.false))


class TallyAccepted(SceneEvent, tag="tally_accepted"):
    renews_prompts = False

    by: CharId

    def apply(self, scene: Contest) -> Contest:
        return replace(scene, content=(*scene.content, self.by))

    def tell(self, name: Names) -> Line:
        return Line(f"{name(self.by)} lets the result stand.", "note")


class CounterOffered(SceneEvent, tag="counter_offer_made"):
    by: CharId

    def apply(self, scene: Contest) -> Contest:
        return replace(scene, step="haggling", haggled=True)

    def tell(self, name: Names) -> Line:
        return Line(f"{name(self.by)} makes a counter-offer.", "story")


class CounterOfferRefused(PlayEvent, tag="counter_offer_refused"):
    """Takes its terms off the table."""

    by: CharId

    def apply(self, play: Play) -> Play:
        terms = ("terms", play.scene and play.scene.id)
        withdrawn = [id for id, card in play.cards.items() if (card.kind, card.scene) == terms]
        return without_cards(play, withdrawn)

    def tell(self, name: Names) -> Line:
        return Line(f"{name(self.by)} refuses the counter-offer.", "story")


class EffectConfirmed(PlayEvent, tag="effect_confirmed"):
    renews_prompts = False

    by: CharId
    targets: tuple[CharId, ...]
    effect: Effect

    def tell(self, name: Names) -> Line:
        targets = listed([name(each) for each in self.targets])
        return Line(" ".join(consequences(self.effect, name(self.by), targets)), "story")


class AnswerJudged(SecretsEvent, tag="answer_judged"):
    by: CharId
    false: bool
    believed_lie: bool = False

    def tell(self, name: Names) -> str:
        truth = "a lie, and is believed" if self.believed_lie else "false" if self.false else "true"
        return f"{name(self.by)}'s answer is {truth}."


class IgnoredNoted(SecretsEvent, tag="ignored_noted"):
    character: CharId
    note: str

    def apply(self, secrets: Secrets) -> Secrets:
        notes = marks_in(secrets, self.character, ContestMarks).ignored
        return marked(secrets, self.character, ignored=(*notes, self.note))

    def tell(self, name: Names) -> str:
        return f"Noted for the Honor award: {name(self.character)} ignored a result."


class IgnoredCleared(SecretsEvent, tag="ignored_cleared"):
    character: CharId

    def apply(self, secrets: Secrets) -> Secrets:
        return marked(secrets, self.character, ignored=())

    def tell(self, name: Names) -> str:
        return f"The notes on results that {name(self.character)} ignored are cleared."
