"""Times a large store from outside, and writes the table in docs/performance.md.

Usage: python3 benches/store.py target/release/acec

It needs Linux, and about 1 GiB of temporary disk space.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/performance.md"
START, END = "<!-- `store.py` writes from here. -->\n", "<!-- To here. -->"

USERS, TEAMS = 500_000, 1000
TEMPLATE = "{{user}} is a user and is a member of {{team}}. {{team}} is a team."
POLICY = "If a user is a member of a team and the team owns a file then the user can read the file."
NEWS = "Team7 owns Ledger. Ledger is a file."

ITEMS = 1_000_000
INSTANCE_OF, FOUNDER, TOWN = "P31", "P901", 1


@dataclass
class Task:
    title: str
    arguments: list[str]
    expected: str
    """What the output must hold, so that a run which did not do the work is not timed."""


def tasks() -> Iterator[Task]:
    facts, claims = 2 * USERS + TEAMS, ITEMS + ITEMS // 2
    yield Task(
        f"`kb add` of the file, which states {facts:,} facts",
        ["kb", "add", "users.db", "policy.ace", "--data", "users.csv", "--as", TEMPLATE],
        f"{facts} statements",
    )
    yield Task("`kb add` of two more facts", ["kb", "add", "users.db", "news.ace"], "2 statements")
    yield Task(
        "`query` about two users",
        ["query", "users.db", "-q", "Can User7 read Ledger?", "-q", "Can User1007 read Ledger?"],
        "Yes. User1007 can read Ledger.",
    )
    yield Task(
        "`kb import-wikidata` of the dump",
        ["kb", "import-wikidata", "items.db", "dump.json"],
        f"{claims} claims",
    )
    yield Task(
        "`query --why` about two items",
        ["query", "items.db", "--why", "-q", "Is Place501 a founder of Place500?"],
        "Yes.",
    )


def entity(name: str, label: str, claims: dict[str, int]) -> str:
    def claim(item: int) -> object:
        value = {"entity-type": "item", "numeric-id": item, "id": f"Q{item}"}
        datavalue = {"value": value, "type": "wikibase-entityid"}
        return [{"mainsnak": {"snaktype": "value", "datavalue": datavalue}, "rank": "normal"}]

    record = {
        "id": name,
        "labels": {"en": {"language": "en", "value": label}},
        "claims": {key: claim(item) for key, item in claims.items()},
    }
    return json.dumps(record, separators=(",", ":")) + "\n"


def generate(folder: Path) -> None:
    """Writes line by line, since a child's peak memory starts from that of this process."""
    (folder / "policy.ace").write_text(POLICY)
    (folder / "news.ace").write_text(NEWS)
    with (folder / "users.csv").open("w") as table:
        table.write("user,team\n")
        table.writelines(f"User{user},Team{user % TEAMS}\n" for user in range(USERS))
    with (folder / "dump.json").open("w") as dump:
        dump.write(entity(INSTANCE_OF, "instance of", {}))
        dump.write(entity(FOUNDER, "founder", {}))
        dump.write(entity(f"Q{TOWN}", "town", {}))
        for item in range(2, ITEMS + 2):
            founder = {FOUNDER: item + 1} if item % 2 == 0 else {}
            dump.write(entity(f"Q{item}", f"Place{item}", {INSTANCE_OF: TOWN, **founder}))


def measure(acec: Path, folder: Path, task: Task) -> str:
    command = [str(acec), *task.arguments]
    child = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert child.stdout
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode or task.expected not in output:
        sys.exit(f"{task.title} did not print `{task.expected}`:\n{output}")
    seconds, mebibytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    return f"| {task.title} | {seconds:.2f} | {mebibytes:.0f} |\n"


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else os.uname().machine} with {os.cpu_count()} cores, linux"


def main() -> None:
    acec = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        generate(Path(folder))
        rows = "".join(measure(acec, Path(folder), task) for task in tasks())
    table = "| Command | CPU time, s | Peak memory, MiB |\n|---|--:|--:|\n" + rows
    table += f"\nOne run of each, on {hardware()}.\n"
    print(table, end="")
    before, rest = PAGE.read_text("utf-8").split(START)
    PAGE.write_text(before + START + table + rest[rest.index(END) :], "utf-8")


if __name__ == "__main__":
    main()
