"""Fills the fuzzer's corpus and dictionaries from the project's own examples and grammars."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parents[1]
MAX_SEED_BYTES = 2000
PARTS = "\n---\n"

Seed = tuple[str, str]

# Each target's dictionary holds the short string literals of these files.
ENGLISH = ["compiler/english/src/token/*.*"]
DRS = ["compiler/drs/src/notation/*.*"]
GRAMMARS = {
    "ace": ENGLISH,
    "policy": [*ENGLISH, "compiler/english/src/policy/grammar/*.rs"],
    "lexicon": ["compiler/english/src/lexicon/*.*"],
    "drs": DRS,
    "datalog": ["engine/src/syntax/*.*"],
    "compiled": [*DRS, "corpus/schema/program.schema.json"],
    "template": [*ENGLISH, "compiler/reasoner/src/data/*.rs"],
}


def texts(*patterns: str) -> Iterator[str]:
    for pattern in patterns:
        paths = sorted(ROOT.glob(pattern))
        if not paths:
            raise SystemExit(f"seed.py: no file matches {pattern}")
        for path in paths:
            yield path.read_text(encoding="utf-8")


def literals(source: str) -> Iterator[str]:
    for literal in re.findall(r'"((?:[^"\\\n]|\\.)*)"', source):
        yield literal.replace("\\n", "\n").replace('\\"', '"').replace("\\\\", "\\")


def objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            yield from objects(member)


def recorded() -> Iterator[Seed]:
    """The texts, tables and programs of the conformance corpus."""
    records = [
        json.loads(text) for text in texts("corpus/playable/*.json", "corpus/readable/*.json")
    ]
    records += [
        json.loads(line) for text in texts("corpus/*/*.jsonl") for line in text.splitlines()
    ]
    for record in objects(records):
        if "blocks" in record:
            loaded = {key: value for key, value in record.items() if key != "program"}
            yield "compiled", json.dumps(loaded, separators=(",", ":"))
        if isinstance(record.get("drs"), str):
            yield "drs", record["drs"]
            yield "lexicon", record.get("lexicon", "") + PARTS + record.get("text", "")
        if record.get("send") == "table":
            yield "template", record["template"] + PARTS + record["text"]
        if "source" in record and "dialogue" in record:
            asked = [it["text"] for it in record["dialogue"] if it["send"] in ("ask", "why")]
            yield "ace", "\n".join(record["source"] + asked)
        if isinstance(record.get("questions"), list) and "text" in record:
            yield "ace", "\n".join([record["text"], *(it["ask"] for it in record["questions"])])


def policies() -> Iterator[Seed]:
    """The rules that people wrote, with their facts and questions, and the phrasebook's cases."""
    files = ("plain.jsonl", "traps.jsonl", "policies/*.jsonl")
    for text in texts(*(f"corpus/cases/{it}" for it in files)):
        for case in map(json.loads, text.splitlines()):
            asked = [it["ask"] for it in case["questions"]]
            yield "policy", "\n".join([case["text"], case.get("facts", ""), *asked])
            for table in case.get("tables", []):
                yield "template", table["as"] + PARTS + table["content"]
    for text in texts("corpus/playable/policy.json"):
        for case in json.loads(text)["cases"]:
            said = "\n".join(step["text"] for step in case["dialogue"])
            yield "policy", said.partition("\n\n")[2]
    for text in texts("corpus/phrasebook/*.test.ace"):
        for case in re.split(r"^Case:.*\n", text, flags=re.MULTILINE)[1:]:
            yield "policy", re.sub(r"\?.*", "?", case)


def tables() -> Iterator[Seed]:
    """The first rows of each example's tables, as CSV and as JSON."""
    for project in sorted(ROOT.glob("corpus/examples/*/acec.toml")):
        for table in tomllib.loads(project.read_text(encoding="utf-8")).get("data", []):
            lines = (project.parent / table["file"]).read_text(encoding="utf-8").splitlines()[:4]
            yield "template", table["as"] + PARTS + "\n".join(lines)
            header, *rows = (line.split(",") for line in lines)
            records = [dict(zip(header, row, strict=False)) for row in rows]
            yield "template", table["as"] + PARTS + json.dumps(records)
    yield "template", "{{a.b}} owns {{c}}." + PARTS + '{"a": {"b": "Ann"}, "c": [1, 2.5e3, null]}'
    yield "template", "{{who}} owns {{what}}.\nWho owns {{what}}?" + PARTS + "Ann\n5 kg"


def quoted() -> Iterator[Seed]:
    """What the manual and the tests quote, sorted by its look."""
    examples: list[str] = []
    for source in texts("compiler/*/tests/**/*.rs", "engine/tests/**/*.rs", "stdlib/src/*/*.rs"):
        examples += literals(source)
    for page in texts("docs/*.md"):
        examples += re.findall(r"^```\w*\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    for cases in texts("compiler/english/src/advice/repairs/cases.txt"):
        examples += cases.splitlines()
    for example in examples:
        if example.startswith("drs("):
            yield "drs", example
        elif re.match(r"(\.decl|\w+\().*\)", example) and "." in example:
            yield "datalog", example
        elif re.fullmatch(r"[A-Z{].* .*[.?]\s*", example, re.DOTALL):
            yield "template" if "{{" in example else "ace", example
    for program in texts("benches/src/workloads/*.dl", "corpus/readable/*.dl"):
        yield "datalog", program


def main() -> None:
    for target, seed in [*recorded(), *policies(), *tables(), *quoted()]:
        content = seed.encode()
        if len(content) <= MAX_SEED_BYTES:
            folder = FUZZ / "corpus" / target
            folder.mkdir(parents=True, exist_ok=True)
            (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)
    (FUZZ / "dictionaries").mkdir(exist_ok=True)
    for target, patterns in GRAMMARS.items():
        words = {it for text in texts(*patterns) for it in literals(text) if 0 < len(it) <= 14}
        if target in ("ace", "policy", "template"):
            words |= {f" {word} " for word in words}
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
        (FUZZ / "dictionaries" / target).write_text("".join(f'"{word}"\n' for word in escaped))


if __name__ == "__main__":
    main()
