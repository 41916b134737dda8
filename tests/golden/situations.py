"""Starting points from which random play soon reaches the rarer events."""

from rejoinder_events.characters import Cairn
from rejoinder_events.contest.commands import (
    CloseTest,
    Decline,
    JudgeReaction,
    PickCounter,
    PickSkill,
    SetDie,
    SetFearful,
    SetModifier,
    Spend,
)
from rejoinder_events.contest.rules import ContestPlan
from rejoinder_events.events import Commit
from rejoinder_events.fold import apply
from rejoinder_events.investigation.commands import SetFigure, Unassign
from rejoinder_events.investigation.rules import InvestigationPlan
from rejoinder_events.manipulation.commands import BringIn
from rejoinder_events.manipulation.rules import ManipulationPlan, ManipulationRules
from rejoinder_events.other_games import Ose
from rejoinder_events.recap.afterwords import ShareRecap
from rejoinder_events.recap.story import Paragraph
from rejoinder_events.replay import Omitted, OmittedFromHand
from rejoinder_events.table.corrections import Undo
from rejoinder_events.table.seats import AssignCharacter
from rejoinder_events.table.settings import SetRules
from rejoinder_events.table.staging import EndScene
from rejoinder_events.table.talk import Whisper


def cleared(top):
    """No scene in progress, and a fresh hero and two fresh NPCs."""
    for play in (top.table.public.play, *(hand.play for hand in top.table.hands.values())):
        for scene in filter(None, (play.scene, *reversed(play.suspended))):
            top.send(EndScene(scene.id))
    number, resources = len(top.log), {"mulligans": 2, "honor": 9, "luck": 9}
    hero = top.add(f"Hero {number}", "pc", ose=Ose(hp=9), cairn=Cairn(dex=3), resources=resources)
    return hero, top.add(f"Rival {number}"), top.add(f"Bystander {number}")


def as_it_stands(top):
    pass


def a_late_arrival_and_blood_to_pay(top):
    hero, rival, bystander = cleared(top)
    top.send(SetRules(ManipulationRules(pay_hp=True)))
    top.start(ManipulationPlan(title="Blood", cast=(hero, rival)))
    top.send(BringIn(bystander))


def a_scene_without_dice(top):
    hero, rival, _ = cleared(top)
    top.start(ManipulationPlan(title="Words", cast=(hero, rival), mode="narrative"))


def a_covert_contest_taken_back(top):
    hero, rival, _ = cleared(top)
    top.start(ContestPlan(title="Covert", aggressor=hero, defender=rival, covert=True))
    top.send(Undo())


def luck_spent_covertly_and_again_by_a_new_player(top):
    hero, rival, _ = cleared(top)
    for covert, spends in ((True, 9), (False, 1)):
        top.start(ContestPlan(title="Lucky", aggressor=hero, defender=rival, covert=covert))
        for command in (JudgeReaction(0), PickSkill("Persuasion"), PickCounter("Resist Persuasion")):
            top.send(command)
        for _ in range(spends):
            top.send(Spend("Luck"))
        top.send(CloseTest())
        top.send(AssignCharacter(hero, top.players[0].seat))


def a_hero_on_the_defensive(top):
    hero, rival, _ = cleared(top)
    top.start(ContestPlan(title="Pressed", aggressor=rival, defender=hero))


def a_hero_who_declines(top):
    a_hero_on_the_defensive(top)
    while Decline() not in top.commands():
        top.send(top.commands()[0])
    top.send(Decline())


def a_crowd(top):
    hero, rival, bystander = cleared(top)
    top.start(ContestPlan(title="A speech", aggressor=hero, crowd=(rival, bystander), skill="Oration"))


def a_pc_in_the_crowd(top):
    hero, rival, _ = cleared(top)
    friend = top.add(f"Friend {len(top.log)}", "pc")
    top.start(ContestPlan(title="A speech", aggressor=hero, crowd=(rival, friend), skill="Oration"))


def rulings_on_a_contest(top):
    hero, rival, _ = cleared(top)
    top.start(ContestPlan(title="Rulings", aggressor=hero, defender=rival))
    top.send(SetFearful(hero))
    top.send(SetModifier(rival, "Tired", -10, hidden=True))
    while top.scene and top.scene.step != "weighing":
        top.send(top.commands()[0])
    top.send(SetDie(hero, 50))


def a_whisper(top):
    top.send(Whisper(top.players[0].seat, "Behind you"))


def a_week_on_the_brink(top):
    hero, rival, _ = cleared(top)
    top.start(InvestigationPlan(title="A week", targets=(rival,), investigators=(hero,)))
    top.send(SetFigure("suspicion", 9, rival))


def a_pick_taken_back(top):
    hero, rival, bystander = cleared(top)
    other = top.add(f"Friend {len(top.log)}", "pc")
    top.start(InvestigationPlan(title="A week", targets=(rival, bystander), investigators=(hero, other)))
    top.send(next(choice.command for prompt, choice in top.offered() if prompt.who == hero))
    top.send(Unassign(hero))


def a_recap_in_the_gms_words(top):
    top.send(ShareRecap(1, (Paragraph("", "They crossed."),)))


def what_only_a_players_export_holds(top):
    commit = Commit(top.dice.token(64), 0, (Omitted(), OmittedFromHand((top.players[0].seat,))))
    top.table = apply(top.table, commit)
    top.log.append(commit)


SITUATIONS = [
    as_it_stands,
    a_late_arrival_and_blood_to_pay,
    a_scene_without_dice,
    a_covert_contest_taken_back,
    luck_spent_covertly_and_again_by_a_new_player,
    a_hero_on_the_defensive,
    a_hero_who_declines,
    a_crowd,
    a_pc_in_the_crowd,
    rulings_on_a_contest,
    a_whisper,
    a_week_on_the_brink,
    a_pick_taken_back,
    a_recap_in_the_gms_words,
    what_only_a_players_export_holds,
]
