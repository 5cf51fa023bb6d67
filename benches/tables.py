"""Compare acec with DuckDB on business policies over wide CSV tables.

Each workload is an ACE policy and hand-written SQL that read the same CSV files and
write the same answers as CSV. Both run as whole processes on one thread, in turn.
The policies, templates and questions are in the folder `tables`.
DuckDB's figures include starting Python. A ratio above 1 means that acec took more.

Needs Python 3.11, Linux or macOS, and `pip install duckdb`.
Exits with 1 if a run fails or the answers differ.
"""

import argparse
import csv
import hashlib
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

ROWS = 1_000_000
POLICIES = Path(__file__).resolve().parent / "tables"
RUN_SQL = "import duckdb, sys; duckdb.connect(config={'threads': 1}).execute(sys.argv[1])"
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)(?: EUR)?")


@dataclass(frozen=True)
class Workload:
    """The data for a policy, and the SQL that gives the same answers."""

    name: str
    generate: Callable[[Path, int, Random], None]
    views: str
    # For each question, a SELECT with a column for each of its two wh-words.
    selects: list[str]


@dataclass(frozen=True)
class Cost:
    """CPU seconds, user and system, peak resident MiB, and wall seconds."""

    seconds: float
    mebibytes: float
    wall: float


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        file.write(header + "\n")
        csv.writer(file, lineterminator="\n").writerows(rows)


def money(rng: Random, least: int, most: int) -> str:
    cents = rng.randrange(least * 100, most * 100)
    return f"{cents // 100}.{cents % 100:02}"


def day(rng: Random, year: int, years: int) -> date:
    return date(year, 1, 1) + timedelta(days=rng.randrange(365 * years))


def generate_invoices(folder: Path, rows: int, rng: Random) -> None:
    orders, managers = rows // 5, 1 + rows // 2000
    prices = [money(rng, 1, 500) for _ in range(20_000)]
    write_table(
        folder / "lines.csv",
        "line,ord,product,quantity,price,discount,vat,shipped",
        (
            (
                f"Line{line}",
                f"Order{line // 5}",
                f"Product{(product := rng.randrange(len(prices)))}",
                rng.randint(1, 20),
                prices[product],
                rng.choice((0, 0, 5, 10, 15)),
                rng.choice((7, 19)),
                day(rng, 2031, 1),
            )
            for line in range(orders * 5)
        ),
    )
    write_table(
        folder / "orders.csv",
        "ord,manager,placed",
        (
            (f"Order{order}", f"Manager{rng.randrange(managers)}", day(rng, 2031, 1))
            for order in range(orders)
        ),
    )
    write_table(
        folder / "managers.csv",
        "manager,ceiling",
        (
            (f"Manager{manager}", rng.choice((10_000, 20_000, 50_000)))
            for manager in range(managers)
        ),
    )


INVOICES = Workload(
    name="invoices",
    generate=generate_invoices,
    views="""
CREATE TABLE lines AS FROM read_csv('lines.csv', types={'price': 'DECIMAL(9,2)',
    'quantity': 'DECIMAL(2)', 'discount': 'DECIMAL(3)', 'vat': 'DECIMAL(3)'});
CREATE TABLE orders AS SELECT *, placed + 30 AS deadline FROM 'orders.csv';
CREATE TABLE totals AS SELECT ord,
    sum(round(quantity * price * (100 - discount) * (100 + vat) * 0.0001, 2)) AS total
    FROM lines GROUP BY ord;
""",
    selects=[
        "SELECT total, ord FROM totals",
        """
            SELECT manager, ord FROM orders JOIN totals USING (ord)
            JOIN 'managers.csv' USING (manager) WHERE total > ceiling""",
        """
            SELECT DISTINCT product, ord FROM lines JOIN orders USING (ord)
            WHERE shipped > deadline + 240""",
    ],
)


def generate_benefits(folder: Path, rows: int, rng: Random) -> None:
    households, areas = 1 + rows // 3, 300
    write_table(
        folder / "people.csv",
        "person,household,born,wage,pension,savings",
        (
            (
                f"Person{person}",
                # Every household has a member; the others are spread at random.
                f"House{person if person < households else rng.randrange(households)}",
                day(rng, 1950, 80),
                money(rng, 0, 1500) if rng.random() < 0.5 else 0,
                money(rng, 0, 600) if rng.random() < 0.2 else 0,
                rng.randrange(8000),
            )
            for person in range(rows)
        ),
    )
    write_table(
        folder / "households.csv",
        "household,area,rent",
        (
            (f"House{house}", f"Area{rng.randrange(areas)}", money(rng, 300, 1400))
            for house in range(households)
        ),
    )
    write_table(
        folder / "areas.csv",
        "area,cap",
        ((f"Area{area}", money(rng, 600, 1200)) for area in range(areas)),
    )


BENEFITS = Workload(
    name="benefits",
    generate=generate_benefits,
    views="""
CREATE VIEW means AS SELECT household, sum(wage + pension) AS revenue,
    sum(savings) AS capital, 500 + 150 * count_if(born > '2013-01-01') AS allowance
    FROM read_csv('people.csv', types={'wage': 'DECIMAL(9,2)', 'pension': 'DECIMAL(9,2)'})
    GROUP BY household;
CREATE VIEW awards AS SELECT household,
    least(rent, cap) - round(0.65 * greatest(revenue - allowance, 0), 2) AS award
    FROM means JOIN read_csv('households.csv', types={'rent': 'DECIMAL(9,2)'}) USING (household)
    JOIN read_csv('areas.csv', types={'cap': 'DECIMAL(9,2)'}) USING (area)
    WHERE capital <= 16000;
""",
    selects=[
        """
            SELECT award, household FROM awards WHERE award > 0""",
    ],
)


def generate_duties(folder: Path, rows: int, rng: Random) -> None:
    users, roles, permissions = 1 + rows // 5, 2000, 4000
    write_table(
        folder / "assignments.csv",
        "assignment,usr,role,starts,ends,approver",
        (
            (
                f"Assignment{assignment}",
                f"User{rng.randrange(users)}",
                f"Role{rng.randrange(roles)}",
                day(rng, 2028, 4),
                day(rng, 2031, 3),
                f"User{rng.randrange(users)}",
            )
            for assignment in range(rows)
        ),
    )
    write_table(
        folder / "hierarchy.csv",
        "senior,junior",
        ((f"Role{role}", f"Role{rng.randrange(role // 2, role)}") for role in range(200, roles)),
    )
    write_table(
        folder / "grants.csv",
        "role,permission",
        ((f"Role{grant // 3}", f"Right{rng.randrange(permissions)}") for grant in range(3 * roles)),
    )
    write_table(
        folder / "conflicts.csv",
        "control,one,other",
        (
            (
                f"Control{control}",
                *(f"Right{p}" for p in rng.sample(range(permissions), 2)),
            )
            for control in range(300)
        ),
    )


DUTIES = Workload(
    name="duties",
    generate=generate_duties,
    views="""
CREATE TABLE active AS FROM 'assignments.csv'
    WHERE starts <= '2031-07-01' AND ends >= '2031-07-01';
CREATE TABLE rights AS WITH RECURSIVE below(role, junior) AS (
    SELECT role, role FROM 'grants.csv'
    UNION SELECT b.role, h.junior FROM below b JOIN 'hierarchy.csv' h ON h.senior = b.junior)
    SELECT DISTINCT b.role, permission FROM below b JOIN 'grants.csv' g ON g.role = b.junior;
CREATE VIEW sides AS SELECT role, control, permission = one AS side
    FROM rights JOIN 'conflicts.csv' ON permission IN (one, other);
""",
    selects=[
        """
            SELECT usr, control FROM active JOIN sides USING (role)
            GROUP BY ALL HAVING min(side) <> max(side)""",
        """
            SELECT usr, assignment FROM active WHERE usr = approver""",
    ],
)

WORKLOADS = (INVOICES, BENEFITS, DUTIES)


def prepare(workload: Workload, folder: Path, options: argparse.Namespace) -> dict[str, list[str]]:
    """Write the project and the SQL, and give each engine's command."""
    listed = json.loads((POLICIES / "workloads.json").read_text("utf-8"))[workload.name]
    heading = "Policy: Benchmark\n" if options.policy else ""
    policy = heading + (POLICIES / f"{workload.name}.ace").read_text("utf-8")
    project = 'version = 1\nfiles = ["policy.ace"]\n' + "".join(
        f"\n[[data]]\nfile = {json.dumps(file)}\nas = {json.dumps(template)}\n"
        for file, template in listed["templates"].items()
    )
    answers = "\nUNION ALL ".join(
        f"SELECT '{question}' AS question, a::TEXT, b::TEXT FROM ({select}) AS t(a, b)"
        for question, select in zip(listed["questions"], workload.selects, strict=True)
    )
    sql = f"{workload.views}COPY ({answers}\nORDER BY ALL) TO 'duckdb.csv';\n"
    for name, text in (
        ("acec.toml", project),
        ("policy.ace", policy),
        ("policy.sql", sql),
    ):
        (folder / name).write_text(text, encoding="utf-8")
    asked = [word for question in listed["questions"] for word in ("-q", question)]
    query = [options.acec, "query", "--format", "csv", *asked, "--threads"]
    return {
        **({"shared": [*query, str(options.threads)]} if options.threads > 1 else {}),
        "acec": [*query, "1"],
        "duckdb": [sys.executable, "-c", RUN_SQL, sql],
    }


def measure(engine: str, command: list[str], folder: Path) -> Cost:
    """Run a command. acec prints its answers, and DuckDB writes duckdb.csv itself.

    A child's peak memory starts from its parent's, so this script never holds a table.
    """
    log = folder / f"{engine}.log"
    output = Path(os.devnull) if engine == "duckdb" else folder / f"{engine}.csv"
    with output.open("wb") as out, log.open("wb") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{engine} exited with {process.returncode}:\n{log.read_text('utf-8')}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, wall)


def canonical(cell: str) -> str:
    number = NUMBER.fullmatch(cell)
    return str(Decimal(number[1]).normalize()) if number else cell


def fingerprint(path: Path) -> tuple[int, int]:
    """Count and hash the rows, whatever their order and the spelling of their numbers."""
    count = digest = 0
    with path.open(newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        next(rows)
        for row in rows:
            text = "\t".join(map(canonical, row))
            count += 1
            digest += int.from_bytes(hashlib.blake2b(text.encode(), digest_size=16).digest())
    return count, digest


def compare(workload: Workload, folder: Path, options: argparse.Namespace) -> tuple[float, float]:
    """Print a workload's line, and give its CPU ratio and its memory ratio."""
    folder.mkdir(parents=True, exist_ok=True)
    workload.generate(folder, max(5, round(ROWS * options.scale)), Random(options.seed))
    commands = prepare(workload, folder, options)
    costs: dict[str, list[Cost]] = {engine: [] for engine in commands}
    for _ in range(options.runs):
        for engine, command in commands.items():
            costs[engine].append(measure(engine, command, folder))
    *shared, found, expected = (fingerprint(folder / f"{engine}.csv") for engine in commands)
    if any(it != expected for it in (*shared, found)):
        sys.exit(
            f"{workload.name}: the answers differ: {found[0]} rows from acec and {expected[0]}"
            " from DuckDB. Use --keep to see acec.csv and duckdb.csv."
        )
    *threaded, ours, theirs = (
        Cost(
            statistics.median(cost.seconds for cost in runs),
            statistics.median(cost.mebibytes for cost in runs),
            statistics.median(cost.wall for cost in runs),
        )
        for runs in costs.values()
    )
    cpu, memory = ours.seconds / theirs.seconds, ours.mebibytes / theirs.mebibytes
    print(
        f"{workload.name:<14}  CPU {cpu:5.2f}x  memory {memory:5.2f}x"
        f"  acec {ours.seconds:5.2f} s {ours.mebibytes:4.0f} MiB"
        f"  DuckDB {theirs.seconds:5.2f} s {theirs.mebibytes:4.0f} MiB"
        f"  {found[0]} answers agree",
        *(f" {options.threads} threads gain {ours.wall / it.wall:.2f}x" for it in threaded),
        flush=True,
    )
    return cpu, memory


def main(workloads: Sequence[Workload]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--acec", default="acec", help="the acec to run, built with --release")
    parser.add_argument("--scale", type=float, default=1.0, help="millions of rows (default 1)")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the data (default 1)")
    parser.add_argument("--runs", type=int, default=3, help="runs for each median (default 3)")
    parser.add_argument(
        "--policy", action="store_true", help="give each text the heading `Policy:`"
    )
    parser.add_argument(
        "--threads",
        type=int,
        default=1,
        help="also give the gain in wall time from so many threads",
    )
    parser.add_argument("--keep", type=Path, help="a folder in which to leave every file")
    options = parser.parse_args()
    if options.scale <= 0 or options.runs < 1:
        parser.error("--scale and --runs must be positive")
    acec = shutil.which(options.acec)
    if acec is None:
        parser.error(f"cannot run {options.acec}")
    options.acec = str(Path(acec).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        root = options.keep or Path(scratch)
        ratios = [compare(workload, root / workload.name, options) for workload in workloads]
    cpu, memory = (statistics.geometric_mean(column) for column in zip(*ratios, strict=True))
    print(f"geometric mean  CPU {cpu:5.2f}x  memory {memory:5.2f}x")


if __name__ == "__main__":
    main(WORKLOADS)
