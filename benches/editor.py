"""Times `acec lsp` on a policy of 2,000 sentences, from outside, as an editor meets it.

Usage: python3 benches/editor.py target/release/acec

It types a sentence into the middle of the policy, key by key. It fails if the diagnostics or the
completion after any key take 50 ms or more.
"""

import itertools
import json
import statistics
import subprocess
import sys
import time
from typing import Any

SENTENCES = 2000
LIMIT_MS = 50
ROUNDS = 3
URI = "untitled:policy.ace"
TYPED = "Every clerk that signs an invoice is a manager."

PEOPLE = "clerk manager auditor customer supplier driver nurse tenant student officer"
THINGS = "invoice order contract report permit ticket parcel license voucher receipt"
VERBS = "signs approves reviews submits cancels"
FORMS = [
    "Every {person} that {verb} a valid {thing} holds Badge{n}.",
    "If the amount of a new {thing} is more than {n} then the {thing} needs Check{n}.",
    "Every {person} that holds Badge{n} may enter Room{n} unless the {person} is absent.",
    "Person{n} is a busy {person} and {verb} Item{n}.",
    "Item{n} is a valid and new {thing} and the amount of Item{n} is {n}.",
]

Message = dict[str, Any]


def policy() -> str:
    """One paragraph, so that an edit has the most context, with no lexicon."""
    words = itertools.product(PEOPLE.split(), THINGS.split(), VERBS.split())
    sentences = (
        form.format(person=person, thing=thing, verb=verb, n=n)
        for n, (person, thing, verb) in enumerate(words)
        for form in FORMS
    )
    return "\n".join(itertools.islice(sentences, SENTENCES)) + "\n"


class Editor:
    def __init__(self, acec: str) -> None:
        self.server = subprocess.Popen([acec, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0

    def send(self, **message: object) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Message:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message: Message = json.loads(self.server.stdout.read(length))
        return message

    def request(self, method: str, params: object) -> Any:
        self.send(id=0, method=method, params=params)
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"]

    def errors(self) -> list[Message]:
        """Waits for the next diagnostics of the present version."""
        while (params := self.receive()["params"])["version"] != self.version:
            pass
        return [it for it in params["diagnostics"] if it["severity"] == 1]

    def type(self, position: Message, text: str) -> None:
        self.version += 1
        change = {"range": {"start": position, "end": position}, "text": text}
        document = {"uri": URI, "version": self.version}
        params = {"textDocument": document, "contentChanges": [change]}
        self.send(method="textDocument/didChange", params=params)


def measure(editor: Editor) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"diagnostics": [], "completion": [], "review": []}

    def note(name: str, start: float) -> None:
        times[name].append((time.perf_counter() - start) * 1000)

    line = SENTENCES // 2
    for _ in range(ROUNDS):
        editor.type({"line": line, "character": 0}, "\n\n")
        editor.errors()
        for column, key in enumerate(TYPED):
            start = time.perf_counter()
            editor.type({"line": line, "character": column}, key)
            errors = editor.errors()
            note("diagnostics", start)
            assert bool(errors) == (key != "."), errors
            last_key = start

            start = time.perf_counter()
            position = {"line": line, "character": column + 1}
            params = {"textDocument": {"uri": URI}, "position": position}
            assert editor.request("textDocument/completion", params)
            note("completion", start)
        assert not editor.errors()
        note("review", last_key)
    return times


def main() -> int:
    editor = Editor(sys.argv[1])
    editor.request("initialize", {"capabilities": {}})
    editor.send(method="initialized", params={})
    document = {"uri": URI, "languageId": "ace", "version": 0, "text": policy()}
    editor.send(method="textDocument/didOpen", params={"textDocument": document})
    errors = editor.errors()
    assert not errors, errors[0]
    times = measure(editor)
    editor.request("shutdown", None)
    editor.send(method="exit")
    editor.server.wait()
    for name, samples in times.items():
        median, worst = statistics.median(samples), max(samples)
        print(f"{name:12} median {median:7.1f} ms   worst {worst:7.1f} ms   n={len(samples)}")
    return int(max(times["diagnostics"] + times["completion"]) >= LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
