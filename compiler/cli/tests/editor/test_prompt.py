"""`acec repl` at a terminal."""

import os
import pty
import select
import subprocess


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 120)[0], seen
        seen += os.read(terminal, 4096)


def test_ctrl_c_stops_only_the_evaluation(tmp_path):
    policy = tmp_path / "p.ace"
    policy.write_text("Ann waits.\n")
    # Four nested loops over a thousand numbers, with no result to store.
    numbers = "".join(f"n({number}). " for number in range(1000))
    endless = "sleep(a) :- n(a), n(b), n(c), n(d), a * b + c * d < 0."
    (tmp_path / "slow.dl").write_text(f"{numbers}{endless}\n")
    padding = "".join(f"Row{number}\n" for number in range(100_001))
    (tmp_path / "rows.csv").write_text(f"a\n{padding}")
    terminal, other_end = pty.openpty()
    command = ["setsid", "--ctty", os.path.abspath(os.environ["ACEC"]), "repl", "p.ace", "slow.dl"]
    # With this many rows, no rule is evaluated before a question needs it.
    command += ["--data", "rows.csv", "--as", "{{a}} is a row."]
    environment = {**os.environ, "TERM": "xterm", "XDG_STATE_HOME": str(tmp_path)}
    streams = {"stdin": other_end, "stdout": other_end, "stderr": other_end}
    process = subprocess.Popen(command, cwd=tmp_path, env=environment, **streams)
    try:
        read_until(terminal, b"> ")
        os.write(terminal, b"Who sleeps?\r")
        read_until(terminal, b"facts derived")
        os.write(terminal, b"\x03")
        read_until(terminal, b"cancelled")
        os.write(terminal, b"Does Ann wait?\r")
        read_until(terminal, b"Yes. Ann waits.")
    finally:
        process.kill()
        process.wait()
