"""The toy game of toy.js on python-socketio: one XADD, then one emit for the GM and one for the players."""

import json
import os
import random
import sys
from typing import Any

import socketio
import uvloop
from aiohttp import web
from redis.asyncio import Redis

NEW_GAME = sys.argv[1]
PLAYERS = 5

server = socketio.AsyncServer(async_mode="aiohttp", ping_interval=600)
redis = Redis(host="127.0.0.1", port=int(os.environ["REDIS_PORT"]), max_connections=200)
games: dict[int, Any] = {}
seats: dict[str, tuple[int, str]] = {}


def without_secret(character: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in character.items() if key != "secret"}


@server.event
async def join(socket: str, table: int, seat: int) -> None:
    if table not in games:
        games[table] = json.loads(NEW_GAME)
    game = games[table]
    seats[socket] = table, f"c{seat}"
    await server.enter_room(socket, f"{table}:{'players' if seat else 'gm'}")
    characters = {id: without_secret(each) if seat else each for id, each in game["characters"].items()}
    await server.emit("sync", game | {"characters": characters}, to=socket)


@server.event
async def roll(socket: str, command: dict[str, str]) -> None:
    table, actor = seats[socket]
    game = games[table]
    if actor != game["turn"]["current"]:
        return
    character, first, second = game["characters"][actor], random.randint(1, 20), random.randint(1, 20)
    name, total = character["name"], max(first, second) + character["stats"][command["stat"]]
    amount, following = -1 if character["tokens"] > 3 else 1, f"c{int(actor[1]) % PLAYERS + 1}"
    rolled = {"actor": actor, "first": first, "second": second, "total": total}
    turn = {"current": following, "round": game["turn"]["round"] + (following == "c1")}
    events = [
        {"type": "rolled", **rolled, "text": f"{name} rolls {first} and {second}: {total}."},
        {"type": "tokens_moved", "actor": actor, "amount": amount, "text": f"{name} moves a token."},
        {"type": "turn_passed", **turn, "text": f"{game['characters'][following]['name']} is next."},
    ]
    await redis.xadd(f"table:{table}", {"commit": json.dumps(events)})
    character["tokens"] += amount
    game["pool"]["tokens"] -= amount
    game["roll"], game["turn"] = rolled, turn
    for room, shown in (("gm", character), ("players", without_secret(character))):
        patch = {"roll": rolled, "turn": turn, "pool": game["pool"], "characters": {actor: shown}}
        await server.emit("update", {"events": events, "patch": patch}, room=f"{table}:{room}")


app = web.Application()
server.attach(app)
port = int(os.environ["PORT"])
web.run_app(app, host="127.0.0.1", port=port, loop=uvloop.new_event_loop(), print=None, access_log=None)
