"""Chat, whispers, free rolls, the pause, and lines and veils."""

from playwright.async_api import expect

from rejoinder_events.table.seats import RemoveSeat
from rejoinder_events.table.talk import Say
from rejoinder_server.chronicle import PAGE_MOMENTS
from tests.support.browser import LAPTOP, assert_accessible, button, choices, dialog, from_menu, region


async def speak(page, voice, text):
    await page.get_by_label("How to speak").select_option(label=voice)
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def test_a_whisper_reaches_its_hearer_and_the_gm_and_says_so(ford, visit):
    tomo = await visit.as_player(ford.links.invite, "Tomo", "Teodor")
    gm, spectator = await visit(ford.links.gm), await visit(ford.links.watch)
    await button(ford.ira, "Talk").click()
    await speak(ford.ira, "Whisper to Tomo", "Third wagon")
    await expect(tomo.locator(".line.private")).to_have_text(
        "Ira to Tomo Third wagon Private. The GM can read it."
    )
    await expect(gm.locator(".line.secret")).to_contain_text("Third wagon")
    await assert_accessible(ford.ira)
    await speak(ford.ira, "As Ansa", "Good evening")
    await expect(spectator.locator(".is-speech")).to_have_text("Ansa Good evening")
    assert "Third wagon" not in await spectator.content()


async def test_a_whisper_to_someone_who_has_left_is_refused_and_not_said_aloud(server, ford):
    tomo = await server.seat(ford.links.invite, name="Tomo")
    await button(ford.ira, "Talk").click()
    await ford.ira.get_by_label("How to speak").select_option(label="Whisper to Tomo")
    await ford.ira.get_by_label("Message").fill("Third wagon")
    await ford.gm.send(RemoveSeat(tomo.me.seat))
    await expect(region(ford.ira, "Chronicle")).to_contain_text("Tomo has left")
    await button(ford.ira, "Send").click()
    await expect(ford.ira.get_by_role("alert")).to_contain_text("Nobody has that seat")
    await expect(ford.ira.get_by_label("Message")).to_have_value("Third wagon")


async def test_free_rolls_come_from_the_tray_or_the_chat(server, ford):
    server.script(2, 5, 17)
    await from_menu(ford.ira, "Roll dice")
    await assert_accessible(ford.ira)
    await ford.ira.get_by_label("Or any roll").fill("2d6+1")
    await ford.ira.keyboard.press("Enter")
    await expect(region(ford.ira, "Chronicle")).to_contain_text("Ira rolls 2d6+1: 2, 5 + 1 = 8.")
    await button(ford.ira, "Talk").click()
    await speak(ford.ira, "As myself", "/roll d20")
    await expect(region(ford.ira, "Chronicle")).to_contain_text("= 17.")


async def test_a_player_pauses_in_one_tap_and_only_the_gm_resumes(ford, visit):
    gm = await visit(ford.links.gm)
    await button(ford.ira, "Pause").click()
    await expect(choices(gm)).to_contain_text("The table is paused")
    await expect(choices(ford.ira).get_by_role("button")).to_have_count(0)
    await expect(gm.locator(".line").last).to_have_text("Someone has paused the table.")
    await button(gm, "Resume play").click()
    await expect(choices(ford.ira)).to_contain_text("Ansa's turn")


async def test_a_player_adds_a_veil_and_asks_for_an_undo(ford, visit):
    gm = await visit(ford.links.gm)
    await expect(choices(gm)).to_be_visible()
    await from_menu(ford.ira, "Ask for an undo")
    await expect(gm.get_by_role("alert")).to_contain_text("Ira asks for an undo")
    await from_menu(ford.ira, "Lines and veils")
    await ford.ira.get_by_label("A new veil").fill("Torture")
    await ford.ira.keyboard.press("Enter")
    await expect(dialog(ford.ira).get_by_role("listitem")).to_have_text("Torture")
    await assert_accessible(ford.ira)
    await from_menu(gm, "Lines and veils")
    await button(gm, "Remove Torture").click()
    await expect(dialog(ford.ira).get_by_role("listitem")).to_have_count(0)


async def test_earlier_pages_of_the_chronicle_come_on_request(server, caravan, visit):
    gm = await server.seat(caravan.gm)
    said = [f"Line {number}" for number in range(PAGE_MOMENTS + 5)]
    for text in said:
        await gm.send(Say(text))
    page = await visit(caravan.watch, LAPTOP)
    await button(page, "Read earlier").click()
    await expect(page.locator(".is-aside > span > bdi")).to_have_text(said)
