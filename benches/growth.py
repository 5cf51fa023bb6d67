"""Shows how time and memory grow with the rows of a table, and with the rounds of a session.

Usage: python3 benches/growth.py target/release/acec [ROWS] [WORDS]

It runs each task on ROWS rows, by default a million, and on a tenth of that. With WORDS it runs only
the tasks that have them in their titles. It needs Linux, and exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MAX_GROWTH = 12
MAX_ADD_TO_LOAD, MAX_ADD_MEBIBYTES = 5, 1024
MAX_SESSION_MEMORY_GROWTH = 1.1

POLICY = """Policy: Orders
An order is approved if its amount is at most $100.
An order is late if its status is "open" and its deadline is before Today.
The fee of a late order is 2% of its amount.
A customer that places a late order must pay it.
"""
PROJECT = """files = ["policy.ace"]
today = "2031-03-10"
[[data]]
file = "orders.csv"
as = '''
Order-{{id}} is an order. {{customer}} is a customer and places Order-{{id}}.
{{clerk}} is a clerk and signs Order-{{id}}. The amount of Order-{{id}} is {{amount}}.
The date of Order-{{id}} is {{placed}}. The deadline of Order-{{id}} is {{due}}.
The region of Order-{{id}} is {{region}}. The status of Order-{{id}} is "{{status}}".
'''
"""


@dataclass
class Task:
    title: str
    arguments: list[str]
    share: int = 1
    """It runs on one in so many of the rows, since it words reasons for each."""
    code: int = 0


DECIDE = ["decide", "--each", "order", "-c", "approved", "-c", "fee"]
LOAD = Task("load", ["query", "-q", "Is Order-1 an order?"])
ADD = Task("kb add", ["kb", "add", "orders.db", "acec.toml"])
SESSION = Task("session, by rounds", ["session"], share=200)
TASKS = [
    LOAD,
    ADD,
    Task("kb add --replace", [*ADD.arguments, "--replace"]),
    *(Task(f"decide, {to}", [*DECIDE, "-o", f"out.{to}"]) for to in ("csv", "xlsx", "parquet")),
    Task("decide --reasons", [*DECIDE, "--reasons"], share=100),
    Task("query --why", ["query", "--why", "-q", "Which order is late?"], share=10),
    Task("check --duties", ["check", "--duties"], share=10, code=1),
    Task("diff", ["diff", "policy.ace", "draft.ace"], share=10),
    SESSION,
]


def requests(rounds: int) -> Iterator[dict[str, str]]:
    yield {"send": "add", "text": POLICY}
    for n in range(rounds):
        facts = f"Order{n} is an order. The amount of Order{n} is ${n}."
        yield {"send": "add", "text": facts}
        yield {"send": "ask", "text": f"Is Order{n} approved?"}
        yield {"send": "retract", "text": facts}


def generate(folder: Path, rows: int) -> None:
    """Writes line by line, since a child's peak memory starts from that of this process."""
    folder.mkdir()
    (folder / "acec.toml").write_text(PROJECT)
    (folder / "policy.ace").write_text(POLICY)
    (folder / "draft.ace").write_text(POLICY.replace("$100", "$200"))
    with (folder / "orders.csv").open("w") as table:
        table.write("id,customer,clerk,amount,placed,due,region,status\n")
        table.writelines(
            f"{n},Buyer{n // 10},Clerk{n % 200},${n % 499}.50,2030-01-02,2031-{n % 11 + 1:02}-09,"
            f"Region{n % 12},{('open', 'paid', 'paid', 'void')[n % 4]}\n"
            for n in range(rows)
        )


def measure(acec: Path, scratch: Path, task: Task, rows: int) -> tuple[float, float]:
    """The CPU time in seconds, and the peak memory in MiB."""
    folder = scratch / str(rows)
    if not folder.exists():
        generate(folder, rows)
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as errors:
        if task is SESSION:
            given.writelines(json.dumps(request) + "\n" for request in requests(rows))
            given.seek(0)
        command = [str(acec), *task.arguments]
        child = subprocess.Popen(
            command, cwd=folder, stdin=given, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != task.code:
            errors.seek(0)
            sys.exit(f"{task.title} exited with {child.returncode}:\n{errors.read()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    acec = Path(sys.argv[1]).resolve()
    all_rows = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    words = sys.argv[3] if len(sys.argv) > 3 else ""
    missed: list[str] = []
    load_seconds = float("inf")
    print("| Task | Rows | CPU time, s | Growth | Peak memory, MiB | Growth |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for task in (task for task in TASKS if words in task.title):
            rows = all_rows // task.share
            few, many = (measure(acec, Path(scratch), task, it) for it in (rows // 10, rows))
            time, memory = many[0] / few[0], many[1] / few[1]
            cells = f"{many[0]:.2f} | {time:.1f} | {many[1]:.0f} | {memory:.1f}"
            print(f"| {task.title} | {rows:,} | {cells} |", flush=True)
            load_seconds = many[0] if task is LOAD else load_seconds
            is_heavy = many[0] > MAX_ADD_TO_LOAD * load_seconds or many[1] > MAX_ADD_MEBIBYTES
            most_memory = MAX_SESSION_MEMORY_GROWTH if task is SESSION else MAX_GROWTH
            if time > MAX_GROWTH or memory > most_memory or (task is ADD and is_heavy):
                missed.append(task.title)
    if missed:
        sys.exit(f"Past a target: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
