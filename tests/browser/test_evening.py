"""One evening through all three procedures, with a GM on a laptop and a player on a phone."""

from playwright.async_api import expect

from tests.support.browser import button, choices, dialog, region, tap

SECRET = "The flour crosses the border by night"
UNFOUND = "His brother rows the boat"
TRIGGER = "Fear of the customs men"
DESIRE = "A quiet old age"
TERMS = "Burn the ledger, and he will testify"

CAMPAIGN = f"""
title = "The Mill"

[[character]]
name = "Ira"
player = true
tactics = {{ sneaky = 3 }}
skills = {{ Salesmanship = 42 }}

[[character]]
name = "The Miller"
tactics = {{ bluster = 2 }}
skills = {{ Appraisal = 38 }}
triggers = [{{ kind = "+", text = "{TRIGGER}" }}, {{ kind = "desire", text = "{DESIRE}" }}]
discoveries = [[{{ text = "{SECRET}", trigger = "{TRIGGER}" }}, "{UNFOUND}"]]

[[scene]]
kind = "investigation"
title = "A day of questions"
days = 1
targets = ["The Miller"]

[[scene]]
kind = "manipulation"
title = "A word in the loft"
cast = ["The Miller"]

[[scene]]
kind = "contest"
title = "The price of a mule"
aggressor = "Ira"
defender = "The Miller"
"""


async def find_the_secret(server, gm, ira):
    await tap(gm, "A day of questions")
    await tap(ira, "The Miller")
    server.script(4)
    await tap(ira, "Roll 1d6")
    await expect(choices(gm)).to_contain_text(SECRET)
    assert SECRET not in await ira.content()
    await tap(gm, f"Reveal “{SECRET}")
    await expect(region(ira, "Stage")).to_contain_text(SECRET)
    await button(gm, "End scene").click()
    await dialog(gm).get_by_role("textbox").press("Enter")


async def use_it_as_leverage(gm, ira):
    await tap(gm, "A word in the loft")
    await tap(ira, "Change the narrative")
    await tap(ira, SECRET)
    await tap(gm, f"{TRIGGER}: succeeds (linked to this leverage)")
    await expect(region(ira, "Stage")).to_contain_text("Dominance +2")


async def strike_a_bargain(gm, ira):
    await tap(ira, "Change the narrative")
    await tap(ira, "Raise Ira")
    await button(choices(gm), "The terms, as said aloud").first.click()
    await dialog(gm).get_by_role("textbox").fill(TERMS)
    await gm.keyboard.press("Enter")
    await tap(ira, "Accept")
    await expect(region(ira, "Stage")).to_contain_text("The scene is over")


async def haggle(server, gm, ira):
    await tap(gm, "The price of a mule")
    await tap(gm, "Neutral")
    await tap(ira, "Salesmanship 42")
    server.script(54, 23)
    await tap(gm, "Appraisal 38")
    await expect(region(ira, "Stage")).to_contain_text("Ira wins by 35")
    await tap(gm, "The price moves 20% in favour of Ira")
    await expect(region(ira, "Stage")).to_contain_text("The Miller gives way on the price.")


async def test_a_secret_found_becomes_leverage_then_a_bargain_and_the_evening_ends_in_haggling(server, visit):
    links = await server.new_table(CAMPAIGN)
    gm = await visit(links.gm)
    ira = await visit.as_player(links.invite, "Ann", "Ira")
    frames = []
    ira.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    await ira.reload()

    await find_the_secret(server, gm, ira)
    await use_it_as_leverage(gm, ira)
    await strike_a_bargain(gm, ira)
    await haggle(server, gm, ira)

    for page in (gm, ira):
        await region(page, "Stage").get_by_text("Clues and debts").click()
        await expect(region(page, "Stage").locator(".card.is-debt")).to_contain_text(TERMS)
        await expect(region(page, "Stage").locator(".card.is-clue")).to_contain_text(SECRET)
    heard = "".join(frames)
    assert [words for words in (SECRET, UNFOUND, TRIGGER, DESIRE, "Appraisal") if words in heard] == [SECRET]
