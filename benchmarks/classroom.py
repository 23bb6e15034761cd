"""A class at once: each student plays a game of their own on one server, all on loopback."""

import argparse
import asyncio
import json
import random
import time
from contextlib import suppress
from statistics import median
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tickscope.app.testing import Server

GAMES = ["blizzard", "manor", "skyfall", "crossing", "wormhole"]
AGENTS = ["mcts-raa-ndp", "astar", "ea"]


async def frame_where(socket: ClientConnection, **wanted: object) -> dict[str, Any]:
    while True:
        message: dict[str, Any] = json.loads(await socket.recv())
        assert message["type"] != "refusal", message
        if message["type"] == "frame":
            await socket.send('{"type": "seen"}')
            assert not message["failure"], message["failure"]
            if wanted.items() <= message.items():
                return message


async def student(url: str, number: int, seconds: float) -> tuple[list[float], int]:
    """Play, pause now and then, and return how long each pause took to show and the ticks played."""
    rng = random.Random(number)
    opening = {
        "type": "open",
        "game": GAMES[number % len(GAMES)],
        "controller": {"agent": AGENTS[number % len(AGENTS)]},
    }
    pauses, ticks = [], 0
    async with connect(url, max_size=None, open_timeout=60, proxy=None) as socket:
        await socket.send(json.dumps(opening | {"seed": number}))
        frame = await frame_where(socket, thinking=False)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            first = frame["tick"]
            await socket.send('{"type": "play"}')
            try:
                async with asyncio.timeout(rng.uniform(2, 5)):
                    await frame_where(socket, action=None, thinking=False, playing=False)
            except TimeoutError:
                began = time.monotonic()
                await socket.send('{"type": "pause"}')
                frame = await frame_where(socket, playing=False)
                pauses.append(time.monotonic() - began)
                ticks += frame["tick"] - first
            else:  # The game has ended, so start another.
                await socket.send(json.dumps(opening | {"seed": rng.randrange(1000)}))
                frame = await frame_where(socket, tick=0, thinking=False)
    return pauses, ticks


def total_memory(server: psutil.Process) -> int:
    total = 0
    for process in (server, *server.children()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


async def run_class(url: str, server: psutil.Process, students: int, seconds: float) -> None:
    everyone = asyncio.gather(*(student(url, number, seconds) for number in range(students)))
    peak = 0
    while not everyone.done():
        peak = max(peak, total_memory(server))
        await asyncio.sleep(0.5)
    pauses = [pause for own, _ in everyone.result() for pause in own]
    rate = median(ticks for _, ticks in everyone.result()) / seconds
    print(f"{students} students: at most {peak / 1e9:.2f} GB, and {rate:.1f} ticks a second each.")
    print(
        f"{len(pauses)} pauses: median {1000 * median(pauses):.0f} ms, worst {1000 * max(pauses):.0f} ms."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with Server() as server:
        url, process = f"ws://127.0.0.1:{server.port}/socket", psutil.Process(server.process.pid)
        asyncio.run(run_class(url, process, options.students, options.seconds))


if __name__ == "__main__":
    main()
