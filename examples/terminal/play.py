"""Play any game that the server has against bots, in a terminal. Every word comes from `?describe=true`."""

import argparse
import sys
from typing import Any
from uuid import uuid4

import httpx

Json = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", nargs="?", help="by default, the first that the server lists")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--seed", help="the same seed deals the same cards")
    arguments = parser.parse_args()

    with httpx.Client(base_url=f"{arguments.url.rstrip('/')}/v1", timeout=30) as api:
        name = arguments.ruleset or answer(api.get("/rulesets"))["rulesets"][0]["ruleset"]
        ruleset = answer(api.get(f"/rulesets/{name}"))
        print(f"{ruleset['title']}\n{ruleset['how_to_play']}\n")
        created = answer(api.post("/games", json=new_game(ruleset, arguments.seed)))
        api.headers["Authorization"] = f"Bearer {created['seat_tokens'][0]['token']}"
        play(api, f"/games/{created['game']['id']}")


def new_game(ruleset: Json, seed: str | None) -> Json:
    seat_count = max(ruleset["min_seats"], min(3, ruleset["max_seats"]))
    # Nobody types as fast as a countdown runs.
    options = {each["name"]: "untimed" for each in ruleset["options"] if "untimed" in each.get("choices", ())}
    return {
        "ruleset": ruleset["ruleset"],
        "seats": [{}] + [{"kind": "bot"}] * (seat_count - 1),
        "options": options,
        "seed": seed,
        "auto_deal": True,
        "bot_delay_ms": 0,
    }


def play(api: httpx.Client, path: str) -> None:
    cursor = 0
    while True:
        update = answer(api.get(f"{path}/updates", params={"after": cursor, "wait": 25, "describe": True}))
        game, cursor = update["game"], update["cursor"]
        for event in update["events"]:
            print(event["text"])
        if cursor < game["version"]:
            continue
        if game["end_reason"]:
            return print(game["prompt"])
        if game["you"]["seat"] in game["to_act"]:
            print("", *(f"  {fact['label']}: {fact['value']}" for fact in game["facts"]), game["prompt"], sep="\n")
            move = game["you"]["legal_moves"][choose(game["you"]["move_labels"])]
            # The move's own events come with the next poll.
            answer(api.post(f"{path}/moves", json={"move": move}, headers={"Idempotency-Key": str(uuid4())}))


def choose(labels: list[str]) -> int:
    indexes = {str(index + 1): index for index in range(len(labels))}
    print("\n".join(f"  [{number}] {labels[index]}" for number, index in indexes.items()))
    while (typed := input("Your move: ").strip()) not in indexes:
        print(f"Type a number from 1 to {len(labels)}.")
    return indexes[typed]


def answer(response: httpx.Response) -> Json:
    body: Json = response.json()
    if response.is_error:
        sys.exit(body["detail"])
    return body


if __name__ == "__main__":
    try:
        main()
    except httpx.TransportError as error:
        sys.exit(f"The server cannot be reached: {error}")
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nYou left the table.")
