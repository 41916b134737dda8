"""Prep in the browser: characters, dossiers, scenes, house rules and the campaign file."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from rejoinder_events.campaign import read_campaign, sample, write_campaign
from rejoinder_events.campaign.commands import ReadCampaign
from rejoinder_events.characters import Cairn, Sheet, Trigger
from rejoinder_events.contest.rules import Attempt, Outcome
from rejoinder_events.other_games import MorkBorg
from rejoinder_events.table.cards import ShowCard, linked_trigger
from rejoinder_events.table.cast import SaveCharacter, SaveDossier
from rejoinder_events.table.talk import Say
from tests.support.browser import PHONE, assert_accessible, button, choices, dialog, from_menu, region, tap
from tests.support.server import named

MILL = """
title = "The Mill"

[[character]]
name = "Ira"
player = true

[[character]]
name = "The Miller"
triggers = [{ kind = "+", text = "His debts" }]
discoveries = [["The wheel turns at night", "The flour crosses the border"]]

[[character]]
name = "The Reeve"
triggers = [{ kind = "-", text = "Talk of smuggling" }]

[[scene]]
kind = "investigation"
title = "Before the court"
targets = ["The Miller", "The Reeve"]
crises = { "The Miller" = "The mill burns", "The Reeve" = "The reeve rides out" }

[[scene]]
kind = "contest"
title = "A cup of water"
aggressor = "Ira"
simple = "average"
"""


@pytest.fixture
async def mill(server):
    return await server.new_table(MILL)


@pytest.fixture
async def gm(mill, visit):
    return await visit(mill.gm)


@pytest.fixture
def stored(server, mill):
    """What the GM would see on connecting afresh."""

    async def look():
        return await server.seat(mill.gm)

    return look


def dossier(seat, name):
    return seat.view.seen.dossier(named(seat, name))


def plan(seat, title):
    return next(each for each in seat.view.screen.prep.plans.values() if each.title == title)


def box(page, label):
    """A field by the start of its label, which may run on into a hint."""
    return dialog(page).locator("input, select, textarea").and_(page.get_by_label(label)).first


async def fill(page, values):
    for label, value in values.items():
        await box(page, label).fill(str(value))


async def fill_pair(page, row, name, value):
    await fill(page, {f"{row} name": name, f"{row} value": value})


async def unfold(page, summary):
    await dialog(page).locator("summary", has_text=summary).click()


async def save(page):
    await button(dialog(page), "Save", exact=True).click()
    await expect(page.locator(".editor")).to_have_count(0)


async def paste(page, field, text):
    """Through the clipboard, as a person does it."""
    await field.evaluate(
        """(field, text) => {
            document.addEventListener("copy", (event) => {
                event.clipboardData.setData("text/plain", text);
                event.preventDefault();
            }, { once: true });
            document.execCommand("copy");
        }""",
        text,
    )
    await field.press("ControlOrMeta+V")


async def edit(gm, name, what):
    await button(region(gm, "Cast"), name).click()
    await button(dialog(gm), f"Edit {what}").click()


async def test_a_campaign_is_built_from_nothing_and_played(server, visit):
    gm = await visit(server.host_link)
    await button(gm, "An empty table").click()
    await button(dialog(gm), "Create").click()
    await from_menu(gm, "Table and sessions")
    await fill(gm, {"The table's name": "Salt Road"})
    await button(gm, "Rename").click()
    await gm.keyboard.press("Escape")

    await button(gm, "New character").click()
    await fill(gm, {"Name": "Ansa"})
    await gm.get_by_role("radio", name="Player character").check()
    await fill(gm, {"Sneaky": 3, "Imposing": 2})
    await assert_accessible(gm)
    await save(gm)

    await button(gm, "New character").click()
    await fill(gm, {"Name": "The <b>Warden</b>"})
    await fill_pair(gm, "Tactic 1", "Scorn", 2)
    await save(gm)
    await edit(gm, "Warden", "dossier")
    await button(gm, "Add trigger").click()
    await gm.keyboard.type("His lost brother")
    await save(gm)
    await gm.keyboard.press("Escape")

    await button(gm, "New scene").click()
    await fill(gm, {"Title": "At the gate", "At stake": "Passage by night"})
    await gm.get_by_role("checkbox", name="Warden").check()
    await unfold(gm, "More options")
    await fill(gm, {"Tokens on the table": 9})
    await assert_accessible(gm)
    await save(gm)

    await button(gm, "Invite", exact=True).click()
    ira = await visit.as_player(await box(gm, "Link").input_value(), "Ira", "Ansa")
    await gm.keyboard.press("Escape")
    await expect(ira.get_by_role("banner")).to_contain_text("Salt Road")
    assert "Warden" not in await ira.content()
    await button(gm, "Start At the gate").click()
    await expect(region(ira, "Stage")).to_contain_text("Passage by night")
    server.script(14, 11)
    await tap(ira, "Sneaky +3")
    await tap(ira, "The <b>Warden</b> 7 → 3")
    await expect(region(gm, "Stage")).to_contain_text("Composure 3")
    await expect(region(gm, "Behind the screen")).to_contain_text("His lost brother")
    assert "brother" not in await ira.content()


@pytest.mark.parametrize(
    ("kind", "picks"), [("Manipulation", []), ("Investigation", []), ("Contest", ["Ira"])]
)
async def test_an_improvised_npc_and_scene_take_at_most_four_taps_and_a_name(gm, kind, picks):
    await button(gm, "Improvise").click()
    await expect(box(gm, "A new NPC's name")).to_be_focused()
    await gm.keyboard.type("Old Maud")
    for pick in (kind, *picks):
        await gm.get_by_role("radio", name=pick).click()
    await assert_accessible(gm)
    await button(gm, "Start the scene").click()
    await expect(region(gm, "Stage").locator(f".scene.{kind.lower()} > header")).to_have_text("Old Maud")
    await expect(region(gm, "Behind the screen").locator("summary", has_text="Old Maud")).to_be_visible()


async def test_an_improvised_npc_can_be_the_aggressor_and_keeps_their_numbers_secret(mill, gm, visit):
    ira = await visit.as_player(mill.invite, "Ann", "Ira")
    await button(gm, "Improvise").click()
    await fill(gm, {"A new NPC's name": "Old Maud"})
    await gm.get_by_role("radio", name="Contest").check()
    await gm.get_by_role("radio", name="Old Maud").check()
    await box(gm, "Defender").select_option(label="Ira")
    await unfold(gm, "Old Maud's sheet")
    await unfold(gm, "Skills and resources")
    await fill_pair(gm, "Skill 1", "Intimidation", 45)
    await assert_accessible(gm)
    await button(gm, "Start the scene").click()
    await expect(choices(gm)).to_contain_text("Intimidation 45")
    await expect(region(ira, "Stage")).to_contain_text("Old Maud")
    assert "Intimidation" not in await ira.content()


async def test_an_improvisation_that_cannot_start_says_why_and_makes_nobody(gm, stored):
    await button(gm, "Improvise").click()
    for name in ("Old Maud", ""):
        await fill(gm, {"A new NPC's name": name})
    await button(gm, "Start the scene").click()
    await expect(dialog(gm).get_by_role("alert")).to_contain_text("at least one PC and one NPC")
    await gm.get_by_role("checkbox", name="The Reeve").check()
    await button(gm, "Start the scene").click()
    await expect(region(gm, "Stage")).to_contain_text("The Reeve")
    assert len((await stored()).view.screen.prep.dossiers) == 2


async def test_a_prepared_scene_starts_in_one_tap_and_the_running_one_waits_for_it(gm):
    await button(gm, "Start Before the court").click()
    await expect(region(gm, "Scenes")).to_contain_text("Now playing")
    await button(gm, "Start A cup of water").click()
    await expect(region(gm, "Stage")).to_contain_text("During Before the court")
    await button(gm, "End scene").click()
    await dialog(gm).get_by_role("textbox").press("Enter")
    await expect(region(gm, "Stage").get_by_role("heading").first).to_have_text("Before the court")


async def test_a_player_with_no_character_to_take_makes_one_and_edits_it(mill, visit, stored):
    await visit.as_player(mill.invite, "Ann", "Ira")
    bo = await visit(mill.invite, PHONE)
    await bo.get_by_label("Your name").fill("Bo")
    await button(bo, "Take a seat").click()
    await button(bo, "Make a character").click()
    await fill(bo, {"Name": "Tomo", "Sneaky": 2})
    await box(bo, "Sneaky").select_text()
    await bo.keyboard.type("-1")
    for section in ("Grief and compulsions", "Skills and resources", "Abilities and kit"):
        await unfold(bo, section)
    await fill(bo, {"Compulsion 1": "pride", "Proficiency 1": "Rune Lore", "Kit": "Runecaster"})
    await fill_pair(bo, "Skill 1", "Oration", 40)
    await fill_pair(bo, "Resource 1", "Luck", 2)
    await fill_pair(bo, "Ability 1", "Dexterity", 12)
    await assert_accessible(bo)
    await save(bo)
    await expect(bo.get_by_role("alert")).to_contain_text("still needs Intelligence 13, Wisdom 13")
    await expect(button(bo, "Make a character")).to_have_count(0)

    await from_menu(bo, "My characters")
    await button(bo, "Edit Tomo").click()
    await button(bo, "Remove resource 1").click()
    await save(bo)
    tomo = dossier(await stored(), "Tomo").character
    assert (tomo.kind, bool(tomo.seat)) == ("pc", True)
    assert replace(tomo.sheet, kit_lacks=()) == Sheet(
        tactics={"sneaky": -1},
        compulsions=("pride",),
        skills={"Oration": 40},
        abilities={"Dexterity": 12},
        proficiencies=("Rune Lore",),
        kit="Runecaster",
    )


async def test_a_pasted_stat_line_fills_the_sheet_and_names_what_was_not_read(gm, stored):
    await edit(gm, "The Miller", "sheet")
    await unfold(gm, "Paste a stat line")
    await paste(gm, box(gm, "Stat line"), "6 HP, 1 Armor, 14 STR,\n9 WIL, smells of flour")
    outcome = dialog(gm).get_by_role("status")
    await expect(outcome).to_contain_text("Not read: “smells of flour”")
    await expect(outcome).to_contain_text("Not given: DEX and Weapon die.")
    await expect(gm.get_by_role("spinbutton", name="Armor")).to_have_value("1")
    await assert_accessible(gm)

    await fill(gm, {"Stat line": "a miller"})
    await button(gm, "Fill the sheet").click()
    await expect(outcome).to_contain_text("No stats can be read")
    await fill(gm, {"Stat line": "Strength +2, Agility -1, Omens 2"})
    await button(gm, "Save", exact=True).click()
    await expect(dialog(gm).get_by_role("alert")).to_contain_text("not on the sheet")
    await button(gm, "Fill the sheet").click()
    await expect(box(gm, "Tactic 1 name")).to_have_count(0)
    await box(gm, "Adversary template").select_option("inquisitor")
    await save(gm)
    sheet = dossier(await stored(), "The Miller").character.sheet
    assert sheet.cairn == Cairn(hp=6, armor=1, strength=14, wil=9)
    assert sheet.mork_borg == MorkBorg(strength=2, agility=-1, omens=2)
    assert (sheet.tactics["strong"], sheet.grief, sheet.template) == (2, 2, "inquisitor")


async def test_what_is_typed_outlasts_a_refusal_events_a_closed_dialog_and_anothers_edit(gm, stored):
    other = await stored()
    await edit(gm, "The Miller", "sheet")
    await fill(gm, {"About": "Floury"})
    await fill_pair(gm, "Tactic 1", "Scorn", 2)
    await fill_pair(gm, "Tactic 2", "scorn", 1)
    await button(gm, "Save", exact=True).click()
    await expect(dialog(gm).get_by_role("alert")).to_have_text("The sheet names one tactic twice.")

    miller = dossier(other, "The Miller").character
    await other.send(SaveCharacter(replace(miller, name="Mill Tam", sheet=Sheet(tactics={"greed": 4}))))
    await other.send(Say("Renamed."))
    await expect(gm.locator(".chronicle")).to_contain_text("Renamed.")
    await gm.keyboard.press("Escape")
    await button(gm, "Edit sheet").click()
    await expect(dialog(gm)).to_contain_text("unsaved changes are still here")
    await fill(gm, {"Tactic 2 name": "Spite"})
    await save(gm)
    saved = dossier(await stored(), "Mill Tam").character
    assert (saved.about, saved.sheet.tactics) == ("Floury", {"scorn": 2, "spite": 1, "greed": 4})


async def test_saving_keeps_my_changes_and_all_others_whatever_they_are(gm):
    def edited(value, random):
        kept = {name: number for name, number in value.items() if random.random() < 0.8}
        return kept | {random.choice("abcdefgh"): random.randrange(3) for _ in range(random.randrange(3))}

    def shapes(value):
        return {"mapping": value, "list": [{"id": name, "number": value[name]} for name in value]}

    cases, wanted = [], []
    for random in map(Random, range(200)):
        base = edited(dict.fromkeys("abcd", 0), random)
        mine, now = edited(base, random), edited(base, random)
        cases.append([shapes(each) for each in (base, mine, now)])
        winners = {name: now if mine.get(name) == base.get(name) else mine for name in "abcdefgh"}
        wanted.append({name: winner[name] for name, winner in winners.items() if name in winner})
    results = await gm.evaluate(
        """async (cases) => {
            const { merged } = await import("./prep/merge.js");
            return cases.map((each) => merged(...each));
        }""",
        cases,
    )
    assert [each["mapping"] for each in results] == wanted
    assert [{item["id"]: item["number"] for item in each["list"]} for each in results] == wanted


async def test_a_mistake_in_a_folded_section_is_brought_into_view(gm):
    await button(gm, "New character").click()
    await unfold(gm, "Skills and resources")
    await fill(gm, {"Name": "Maud", "Skill 1 name": "Oration"})
    await unfold(gm, "Skills and resources")
    await button(gm, "Save", exact=True).click()
    await expect(box(gm, "Skill 1 value")).to_be_focused()


async def test_a_trigger_is_added_in_two_taps_in_mid_scene_and_edited_and_removed(gm, stored):
    await button(gm, "Start Before the court").click()
    await button(gm, "New trigger for The Miller").click()
    await gm.keyboard.type("A quiet pension")
    await assert_accessible(gm)
    await save(gm)
    triggers = region(gm, "Behind the screen").get_by_role("listitem")
    await button(triggers.filter(has_text="pension"), "Edit").click()
    await gm.get_by_role("radio", name="Desires").check()
    await save(gm)
    await button(triggers.filter(has_text="His debts"), "Edit").click()
    await button(dialog(gm), "Remove").click()
    await expect(triggers.filter(has_text="His debts")).to_have_count(0)
    known = dossier(await stored(), "The Miller")
    assert [(each.kind, each.text) for each in known.triggers if not each.retired] == [
        ("desire", "A quiet pension")
    ]
    assert len(known.chains[0]) == 2


async def test_steps_keep_their_ids_when_reworded_moved_or_pasted_again(gm, stored):
    other = await stored()
    old = dossier(other, "The Miller")
    [[wheel, flour]] = old.chains
    await edit(gm, "The Miller", "dossier")
    await fill(gm, {"Step 1": "The wheel turns at dawn", "Notes": "Nervous"})
    await button(gm, "Remove Step 2").click()
    await paste(gm, box(gm, "New steps"), f"1. Sacks go missing\r\n\r\n2. {flour.text} ")
    await button(gm, "Move Step 2 up").click()
    await box(gm, "Step 3 touches").select_option(label="− Talk of smuggling")
    await button(gm, "Add chain").click()
    await dialog(gm).get_by_label("New steps").last.fill("He cannot swim")
    await assert_accessible(gm)
    await other.send(SaveDossier(old.character.id, "", (*old.triggers, Trigger("-", "Pity")), old.chains))
    await expect(gm.locator(".column.right")).to_contain_text("Pity")
    await save(gm)

    new = dossier(await stored(), "The Miller")
    [[sacks, reworded, pasted], [swim]] = new.chains
    assert (sacks.text, swim.text, new.notes) == ("Sacks go missing", "He cannot swim", "Nervous")
    assert reworded == replace(wheel, text="The wheel turns at dawn")
    assert pasted == replace(flour, trigger=dossier(other, "The Reeve").triggers[0].id)
    assert [each.text for each in new.triggers if not each.retired] == ["His debts", "Pity"]


async def test_a_clue_about_nobody_is_tied_to_anyones_trigger(gm, stored):
    other = await stored()
    await other.send(ShowCard("clue", "A false bottom"))
    await gm.get_by_text("What other clues touch").click()
    await gm.get_by_label("A false bottom").select_option(label="+ His debts")
    await other.until(lambda seat: seat.view.screen.prep.links)
    [card] = other.view.public.play.cards
    assert linked_trigger(other.view.seen, card) == dossier(other, "The Miller").triggers[0].id


async def test_a_crisis_stays_with_its_target_when_another_is_dropped(gm, stored):
    await button(gm, "Edit Before the court").click()
    await dialog(gm).get_by_role("group", name="Targets").get_by_label("The Miller").uncheck()
    await fill(gm, {"Days": 3, "Secret chain": "- A seal\n\n- A name\n"})
    await assert_accessible(gm)
    await save(gm)
    saved = plan(await stored(), "Before the court")
    assert (saved.days, saved.secret) == (3, ("A seal", "A name"))
    assert saved.crises == {saved.targets[0]: "The reeve rides out"}


async def test_a_contest_is_prepared_with_its_later_tests(gm, stored):
    await button(gm, "New scene").click()
    await fill(gm, {"Title": "The toll"})
    await gm.get_by_role("radio", name="Contest").check()
    await gm.get_by_role("radio", name="Ira").check()
    await box(gm, "Defender").select_option(label="The Reeve")
    await unfold(gm, "More options")
    await button(gm, "Add test").click()
    await dialog(gm).get_by_role("group", name="test 1").get_by_label("Skill").select_option("Oration")
    await gm.get_by_role("checkbox", name="Covert").check()
    await assert_accessible(gm)
    await save(gm)
    seat = await stored()
    saved = plan(seat, "The toll")
    assert (saved.defender, saved.then, saved.covert) == (
        named(seat, "The Reeve"),
        (Attempt("Oration"),),
        True,
    )


async def test_characters_and_scenes_are_retired_and_restored(gm):
    await edit(gm, "The Reeve", "sheet")
    await button(gm, "Retire").click()
    await expect(gm.locator(".editor")).to_have_count(0)
    await gm.keyboard.press("Escape")
    await button(gm, "Edit A cup of water").click()
    await button(gm, "Retire").click()
    for panel, name in (("Scenes", "A cup of water"), ("Cast", "The Reeve")):
        await region(gm, panel).get_by_text("Retired (1)").click()
        await expect(region(gm, panel).get_by_text(name)).to_have_count(1)
        await button(gm, f"Restore {name}").click()
        await expect(region(gm, panel)).not_to_contain_text("Retired")
    await expect(choices(gm)).to_contain_text("A cup of water")


async def test_the_gm_sets_house_rules_and_a_player_reads_them(mill, gm, visit, stored):
    ira = await visit.as_player(mill.invite, "Ann", "Ira")
    await from_menu(ira, "House rules")
    await from_menu(gm, "House rules")
    switches = dialog(gm).get_by_role("switch", name=re.compile("Seduction|Torture|An NPC may dominate"))
    await expect(switches).to_have_count(3)
    await switches.evaluate_all("all => all.forEach((each) => each.click())")  # Faster than any answer.
    await expect(dialog(gm).get_by_role("switch", checked=False)).to_have_count(3)
    await unfold(gm, "Contest")
    await assert_accessible(gm)
    await button(gm, "Change the contest rules").click()
    await unfold(gm, "House values")
    await button(gm, "Add outcome").click()
    await fill(gm, {"Penalty for lying": 35, "Step 4": 60, "What happens": "They shake on it."})
    await assert_accessible(gm)
    await save(gm)

    await unfold(ira, "Contest")
    rows = ira.locator(".rules > div")
    await expect(rows.filter(has_text="Penalty for lying")).to_contain_text("house value changed35")
    await expect(rows.filter(has_text="does not use")).to_have_text(
        "Skills that this table does not use changedSeduction, Torture"
    )
    await expect(dialog(ira).get_by_role("switch").or_(button(ira, "Change the"))).to_have_count(0)
    await assert_accessible(ira)
    rules = (await stored()).view.public.standing.rules
    assert rules["contest"].presets == (10, 20, 40, 60)
    assert rules["contest"].outcomes == (Outcome("Diplomacy", "overwhelming", "They shake on it."),)
    assert not rules["manipulation"].npcs_dominate

    await button(gm, "Change the contest rules").click()
    await button(gm, "Use the defaults").click()
    await save(gm)
    assert (await stored()).view.public.standing.rules["contest"] == type(rules["contest"])(
        switched_off=("Seduction", "Torture")
    )


async def test_saving_each_of_pistas_forms_untouched_changes_nothing(server, visit):
    links = await server.new_table("pista")
    seat, gm = await server.seat(links.gm), await visit(links.gm)
    before = await seat.ask(ReadCampaign(), str)
    for title in ("Seven days in Pista", "Lady Emalia's masque", "The parade ground", "A neat square hand"):
        await button(gm, f"Edit {title}").click()
        await save(gm)
    for name in ("Wren", "Dagny Holt", "Bram Tolliver"):
        await edit(gm, name, "sheet")
        await save(gm)
        await button(dialog(gm), "Edit dossier").click()
        await save(gm)
        await gm.keyboard.press("Escape")
    assert await seat.ask(ReadCampaign(), str) == before


async def test_a_campaign_file_is_refused_with_its_mistakes_then_loaded_and_downloaded(gm):
    async def upload(text):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        await box(gm, "A TOML file").set_input_files(file)

    await from_menu(gm, "Campaign file")
    await upload('titel = "x"\n\n[[character]]\nname = "<i>Maud"\ngrief = "lots"\n')
    mistakes = dialog(gm).get_by_role("alert").get_by_role("listitem")
    await expect(mistakes).to_contain_text(["Line 1", "Line 5"])
    await expect(mistakes.first).to_contain_text("Did you mean “title”?")
    await assert_accessible(gm)

    await upload("\ufeff" + write_campaign(sample("caravan")).replace("\n", "\r\n"))
    await expect(dialog(gm).get_by_role("status")).to_have_text("mine.toml is loaded.")
    async with gm.expect_download() as waiting:
        await button(gm, "Download the campaign").click()
    download = await waiting.value
    campaign = read_campaign((await download.path()).read_text(encoding="utf-8"), "download")
    assert download.suggested_filename.endswith(".toml")
    assert campaign.scenes == read_campaign(MILL, "mill").scenes + sample("caravan").scenes
