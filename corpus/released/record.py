"""Writes `made` and `replies` with a released acec. README.md says when to run it.

Usage: python3 corpus/released/record.py ACEC
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TODAY = "--today 2031-03-20"
COURIERS = "--data couriers.csv --as '{{name}} is a courier.'"

# These write the files of `made`. Files in `inputs` are copied beside them, and then left behind.
MAKE = [
    "kb add shop.db shop/acec.toml",
    f"kb add shop.db {COURIERS}",
    "kb add shop.db draft.ace",
    "kb add shop.db news.ace",
    "kb add shop.db routes.dl towns.drs",
    "kb retract shop.db withdrawn.ace",
    "kb retract shop.db --block 9",
    f"kb add shop.db --replace {COURIERS}",
    "kb import-wikidata towns.db wikidata.json",
    "kb add towns.db towns.ace",
    "kb add conflict.db conflict.ace",
    "compile shop/acec.toml -o shop.json",
    "compile shop/acec.toml -o shop.dl",
    "compile routes.dl towns.drs -o routes.json",
    "compile towns.db -o towns.json",
]


@dataclass
class Step:
    command: str
    input: str = ""


def ask(files: str, *questions: str) -> Step:
    asked = " ".join(f"-q {shlex.quote(question)}" for question in questions)
    return Step(f"query {files} {TODAY} --why --format json {asked}")


def kb(arguments: str, text: str = "") -> Step:
    return Step(f"kb {arguments} --format json", text)


def lines(command: str, *requests: dict[str, Any]) -> Step:
    return Step(command, "".join(json.dumps(request) + "\n" for request in requests))


SHOP = [
    "Who places which order?",
    "What is the note of Order-1?",
    "What is the weight of Seal?",
    "What does Order-1 have?",
    "What is the fee of which order?",
    "What is the total of which order?",
    "Which order is late?",
    "Is Order-1 approved?",
    "Is Order-2 approved?",
    "Can Dee sign Order-1?",
    "Which zub must check which order?",
    "Who carries Order-1?",
    "How many vans does Ann own?",
    "Does Bob own a red car?",
    "Where does Ann sign Order-2?",
    "Who believes that Bob waits?",
    "Is Valve a part of Plant?",
    "Does every clerk sign Order-1?",
]
TOWNS = [
    "Who is the founder of Marlow Quay?",
    "What is old?",
    "Is Hank alive?",
    "Who is a founder of something?",
    "Does Ann visit p:Q931?",
]


def scenarios(small_program: str) -> dict[str, list[Step]]:
    """Each scenario starts from fresh copies of `inputs` and `made`, in one folder."""
    return {
        "store": [
            kb("list shop.db"),
            kb("list shop.db --block 10"),
            ask("shop.db", *SHOP, "Who is happy?", "Who is busy?", "Who is tired?", "What waits?"),
            Step(f"check shop.db {TODAY} --duties --format json"),
        ],
        "store-changed": [
            kb("add shop.db -", "Bob signs Order-2. Eve-Lund is a zub. Order-3 is an order."),
            ask(
                "shop.db", "What is approved?", "Which zub places an order?", "What has something?"
            ),
            kb("retract shop.db -", "Ann signs Order-1. Fay is a courier. Jo is not happy."),
            kb("retract shop.db -", "A courier carries Order-1. Every order has an invoice."),
            kb("retract shop.db -", "Valve is an item of Order-1."),
            kb("retract shop.db -", "Bob is happy."),
            ask("shop.db", "What is approved?", "Who is a courier?", "Is Jo happy?"),
            ask("shop.db", "What has something?", "What is the total of Order-1?"),
            kb("add shop.db --replace --data couriers.csv --as '{{name}} is a porter.'"),
            ask("shop.db", "Who is a courier?", "Who is a porter?"),
            kb("add shop.db --replace shop/policy.ace"),
            kb("retract shop.db --block 10"),
            ask("shop.db", "What has something?", "What is approved?", "Who is happy?"),
        ],
        "store-contradicted": [
            ask("conflict.db", "Is Kim a guest?"),
            kb("retract conflict.db -", "Kim is a porter."),
            ask("conflict.db", "Is Kim a guest?"),
        ],
        "wikidata": [
            kb("list towns.db"),
            kb("senses towns.db 'Marlow Quay'"),
            ask("towns.db", *TOWNS),
            kb("add towns.db -", "Bob is a clerk. Bob visits Ottoline. Newham is a market-town."),
            kb("retract towns.db -", "Hank is a heron."),
            ask("towns.db", "Which human visits something?", "What is old?", "Is Hank alive?"),
            kb("import-wikidata towns.db wikidata.json"),
            ask("towns.db", "Who is the founder of Marlow Quay?"),
        ],
        "programs": [
            ask("shop.json", *SHOP),
            ask("routes.json", "What waits?"),
            ask("towns.json", "Is Hank alive?", "Who is a founder of something?"),
            Step("run shop.dl -D -"),
            kb("add new.db shop.json"),
            kb("retract new.db -", "Bob signs Order-1."),
            ask("new.db", "Is Order-1 approved?", "What is the total of Order-1?"),
        ],
        "project": [
            ask("shop/acec.toml", *SHOP),
            Step("check shop/acec.toml --duties --format json"),
            Step("test shop/acec.toml --format json"),
            Step("query shop/acec.toml --stats --format json -q 'Which order is late?'"),
            Step("query shop/acec.toml --format csv -q 'What is the total of which order?'"),
            Step("diff news.ace draft.ace --data couriers.csv --as '{{1}} waits.' --format json"),
        ],
        "session": [
            lines(
                "session",
                {"id": 1, "send": "start", "protocol": 1, "options": {"today": "2031-03-20"}},
                {"id": "two", "send": "load", "text": small_program},
                {"send": "add", "language": "lexicon", "text": "noun_sg(zub, zub, human)."},
                {"send": "add", "name": "a.ace", "text": "Every zub owns a car. No zub waits."},
                {"send": "add", "language": "markdown", "text": "```ace\nBob is a zub.\n```"},
                {"send": "add", "language": "datalog", "text": 'zub("Cy").'},
                {
                    "send": "add",
                    "language": "drs",
                    "text": "drs([A],[predicate(A,wait,int(3))-1/2])",
                },
                {
                    "send": "table",
                    "name": "t.csv",
                    "text": "n\nDee\n",
                    "template": "{{n}} is a zub.",
                },
                {"send": "why", "text": "Who owns what?"},
                {"send": "ask", "text": "How many zubs are there?"},
                {"send": "ask", "text": "What waits?"},
                {"send": "why", "text": "Does Bob wait?"},
                {"send": "retract", "text": "Bob is a zub."},
                {"send": "why", "text": "Does Bob own a car?"},
                {"send": "add", "text": "Dee waits."},
                {"send": "check"},
                {"send": "add", "text": "Ann the."},
                {"send": "add", "text": "Ann waits or works."},
                {"send": "load", "text": '{"format": "acec-program", "version": 99}'},
                {"send": "dance"},
                {"send": "start", "protocol": 99},
                {"send": "start", "protocol": 1, "options": {"strict": True, "max_facts": 9}},
                {"send": "add", "text": "Every clerk waits unless the clerk works."},
            )
        ],
        "batch": [
            lines(
                command,
                {"id": "7", "text": "Ann waits. Who waits?", "questions": ["Does Bob wait?"]},
                {"text": "Every zub waits.", "lexicon": "noun_sg(zub, zub, human)."},
                {"drs": "drs([A],[predicate(A,wait,named('Ann'))-1/2])"},
                {"id": 8, "text": "Ann waits.", "questions": ["Who the?"]},
                {"id": 9, "text": "Ann wait."},
                {"id": 10},
            )
            for command in ("query --batch --why", "parse --batch", "paraphrase --batch")
        ],
    }


def run(acec: Path, folder: str, step: Step) -> dict[str, Any]:
    arguments = shlex.split(step.command)
    done = subprocess.run(
        [acec, *arguments],
        cwd=folder,
        input=step.input,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    record: dict[str, Any] = {"run": arguments, "input": step.input, "code": done.returncode}
    if not done.stdout.startswith("{"):
        return {**record, "text": done.stdout}
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    if arguments[:2] == ["kb", "add"]:
        for block in replies[0].get("blocks", []):
            del block["added"]  # the time of this very run
    return {**record, "replies": replies}


def make(acec: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
        for command in MAKE:
            code = run(acec, folder, Step(command))["code"]
            if code != (4 if "conflict" in command else 0):
                sys.exit(f"`acec {command}` exited with {code}")
        for path in Path(folder).iterdir():
            if not (HERE / "inputs" / path.name).exists():
                shutil.copy(path, HERE / "made")


def main() -> None:
    acec = Path(sys.argv[1]).resolve()
    for output in ("made", "replies"):
        (HERE / output).mkdir(exist_ok=True)
    make(acec)
    for name, steps in scenarios((HERE / "made/routes.json").read_text("utf-8")).items():
        with tempfile.TemporaryDirectory() as folder:
            for source in ("inputs", "made"):
                shutil.copytree(HERE / source, folder, dirs_exist_ok=True)
            records = [json.dumps(run(acec, folder, step), ensure_ascii=False) for step in steps]
        (HERE / "replies" / f"{name}.jsonl").write_text("\n".join(records) + "\n", "utf-8")


if __name__ == "__main__":
    main()
