"""A long campaign and a full table fit the GM's laptop and a phone, and every dialog can be used."""

import pytest
from playwright.async_api import expect

from rejoinder_events.table.cards import ShowCard
from rejoinder_events.table.staging import EndScene
from tests.support.browser import LAPTOP, PHONE, assert_accessible, button, choices, dialog, region, tap
from tests.support.crowd import CROWD, PCS
from tests.support.server import named


@pytest.fixture
async def pista(server):
    return await server.new_table("pista")


@pytest.fixture
async def crowd(server):
    """The GM's link and a player's, with all eight seated and the scene begun."""
    links = await server.new_table(CROWD)
    gm = await server.seat(links.gm)
    seats = [await server.seat(links.invite, name=name, character=named(gm, name)) for name in PCS]
    await gm.until(lambda gm: len(gm.view.public.standing.seats) >= len(PCS))
    await gm.choose(gm.choices[0])
    return {"gm": links.gm, "player": seats[1].link}


async def check_and_close(page):
    await expect(dialog(page)).to_be_visible()
    await assert_accessible(page)
    assert await dialog(page).locator("div.body").evaluate("body => body.scrollWidth <= body.clientWidth")
    await page.keyboard.press("Escape")


async def test_a_long_list_of_scenes_leaves_the_cast_the_seats_and_the_board_in_sight(pista, visit):
    gm = await visit(pista.gm)
    await tap(gm, "Seven days in Pista")
    board = gm.get_by_role("table", name="The week")
    company = gm.get_by_role("list", name="Investigators")
    for part in (board, company, *(region(gm, name) for name in ("Scenes", "Cast", "Seats"))):
        await expect(part).to_be_in_viewport(ratio=0.99)


async def test_a_chase_fits_a_phone_and_the_gms_laptop(server, pista, visit):
    gm = await visit(pista.gm)
    wren = await visit.as_player(pista.invite, "Ann", "Wren")
    await tap(gm, "Seven days in Pista")
    await tap(wren, "Osric Pell")
    await expect(button(gm, "Change Wren's pick")).to_be_visible()
    await tap(gm, "Set out now")
    server.script(1, 1, 2, 1, 2)
    await tap(wren, "Roll 1d6")
    await tap(wren, "Thug 1")
    for page in (wren, gm):
        await expect(region(page, "The Chase")).to_contain_text("round 2 · Suspicion 2")
        assert await region(page, "Stage").evaluate("stage => stage.scrollHeight <= stage.clientHeight")


async def test_only_the_prompts_that_hide_something_look_secret(pista, visit):
    gm = await visit(pista.gm)
    await button(gm, "Start Seven days in Pista").click()
    prompts = choices(gm).locator(".prompt")
    await expect(prompts.filter(has_text="whom does Wren look into")).not_to_contain_class("secret")
    await expect(prompts.filter(has_text="The GM sends the teams out")).to_contain_class("secret")


async def test_a_covert_scene_and_its_prompt_come_before_the_open_table(pista, visit):
    gm = await visit(pista.gm)
    await button(gm, "Start The adjutant's desk").click()
    await expect(gm.locator(".covert")).to_be_in_viewport(ratio=0.99)
    await expect(choices(gm).locator(".prompt").last).to_contain_text("The GM sets the next scene")
    await expect(choices(gm).locator(".prompt")).to_have_count(2)


async def test_only_the_newest_cards_of_a_scene_lie_face_up(ford):
    face_up = ford.ira.locator(".card:visible .story")
    for text in ("One", "Two", "Three"):
        await ford.gm.send(ShowCard("clue", text))
    await expect(face_up).to_have_text(["Three", "Two"])
    await ford.ira.get_by_text("More clues and debts (1)").click()
    await expect(face_up).to_have_text(["Three", "Two", "One"])
    await ford.ira.get_by_text("More clues and debts (1)").click()
    await ford.gm.send(EndScene())
    await ford.gm.choose(ford.gm.choices[0])
    await expect(ford.ira.get_by_text("Clues and debts (3)")).to_be_visible()
    await expect(face_up).to_have_count(0)


async def test_the_gm_opens_the_chronicle_over_the_stage(pista, visit):
    gm = await visit(pista.gm)
    await tap(gm, "Seven days in Pista")
    await expect(region(gm, "Stage")).to_contain_text("Day 1 of 7")
    before = await region(gm, "Chronicle").bounding_box()
    await button(gm, "Show more of the chronicle").click()
    assert (await region(gm, "Chronicle").bounding_box())["height"] > before["height"] + 100


async def test_an_empty_table_tells_the_gm_where_to_begin(server, visit):
    gm = await visit((await server.new_table('title = "Nothing yet"')).gm)
    await expect(choices(gm)).to_contain_text("Add characters under Cast")
    await assert_accessible(gm)


@pytest.mark.parametrize(("role", "size"), [("player", PHONE), ("gm", LAPTOP)])
async def test_everything_in_the_menu_is_accessible(crowd, visit, role, size):
    page = await visit(crowd[role], size)
    menu = button(page, "Menu", exact=True)
    await menu.click()
    labels = set(await dialog(page).get_by_role("navigation").get_by_role("button").all_inner_texts())
    assert "This device, and others" in labels
    await check_and_close(page)
    for label in sorted(labels - {"Replay", "Ask for an undo"}):
        await menu.click()
        await button(dialog(page), label).click()
        await expect(page.get_by_role("dialog", name=label)).to_be_visible()
        await check_and_close(page)


async def test_the_gms_dialogs_are_accessible_on_a_phone(crowd, visit):
    gm = await visit(crowd["gm"], PHONE)
    await button(gm, "Invite", exact=True).click()
    await check_and_close(gm)
    await button(gm, "Manage").click()
    await assert_accessible(gm)
    for panel in ("Seats", "Cast"):
        await button(region(gm, panel), PCS[1]).click()
        await check_and_close(gm)
    await button(gm, "Screen", exact=True).click()
    await assert_accessible(gm)
    for ruling in ("Overrule", "Cards", "End scene", "Hidden roll", "Recalculate"):
        await button(region(gm, "Rulings"), ruling).click()
        await check_and_close(gm)
