"""Time whole processes, interleaved, and print their medians against the two references.

Run with words to pick rows by: `python -m tests.bench.run check xlsx`. Needs Linux or macOS.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
FLOOR = "the floor"
WAYS = (
    "games",
    "scores",
    "cards",
    "totals",
    "grid",
    "tally",
    "names",
    "tabs",
    "games-and-grid",
    "dates-over-figures",
    "a-tab-a-player",
    "captioned-cards",
)
"""The ways of keeping a season whose check is timed at two lengths."""


class Row(NamedTuple):
    command: str
    against: str = FLOOR
    goal: float | None = None
    runs: int = 15
    status: int = 0


def rows():
    yield Row(FLOOR)
    for command in ("--help", "hand 5H 5D 5S JC --cut 5C", "peg 7H 8D 6S", "cards"):
        yield Row(command, goal=0.3)
    for suffix in ("csv", "xlsx"):
        yield from (Row(f"{job} season-1.{suffix}", goal=1.3) for job in ("check", "standings"))
    yield from (Row(f"check {layout}.csv", goal=1.5) for layout in ("tally", "names"))
    for times, goals, runs in ((1, (1.2, 1.0), 15), (10, (1.3, 1.0), 5)):
        for suffix, goal in zip(("csv", "xlsx"), goals, strict=True):
            sheet = f"season-{times}.{suffix}"
            yield Row(f"plain {sheet}", runs=runs)
            yield Row(f"report {sheet}", f"plain {sheet}", goal, runs)
    yield Row("report season-1.csv --rules pools.toml", "report season-1.csv", 1.1)
    for way in WAYS:
        yield Row(f"check {way}-36.xlsx", runs=3)
        yield Row(f"check {way}-360.xlsx", f"check {way}-36.xlsx", 10, runs=3)
    week = "import week.csv --club scratch/club-"
    yield Row(f"{week}1")
    yield Row(f"{week}10", f"{week}1", 1.2)
    yield Row("standings --season all --club club-10", goal=5)
    yield Row("share --club club-10 --out scratch", goal=2)
    yield Row("site --club club-10 --out scratch", goal=8, runs=5)
    yield Row("check cards.csv", goal=1.7)
    yield Row("check errors.csv", status=1)
    yield Row("standings level.csv")
    yield Row("knockout entrants.csv --results matches.csv", goal=1.5)
    yield Row("draw --players room.txt --rounds 9 --seed 1 --out scratch")
    yield Row("draw --players late.txt --after round-1.xlsx --rounds 8 --seed 1 --out scratch")


def arguments(command):
    if command == FLOOR:
        return ["-c", "import pandas, openpyxl, click, jinja2"]
    if command.startswith("plain "):
        return [str(Path(__file__).with_name("plain.py")), command.split()[1], "scratch"]
    by_pegs = ["--accept", "pegs-or-wins"] if command.startswith("check tally") else []
    return ["-m", "cribsheets", *command.split(), *by_pegs]


def measure(row, folder):
    """Seconds and peak megabytes of one run, in a fresh scratch folder."""
    shutil.rmtree(folder / "scratch", ignore_errors=True)
    if row.command.startswith("import"):
        club = Path(row.command.split()[-1])
        shutil.copytree(folder / club.name, folder / club)
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = [sys.executable, *arguments(row.command)]
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if os.waitstatus_to_exitcode(status) != row.status:
            output.seek(0)
            raise SystemExit(f"{row.command} failed:\n{output.read().decode()[-2000:]}")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main(words):
    picked = [row for row in rows() if all(word in row.command for word in words)]
    needed = {FLOOR} | {name for row in picked for name in (row.command, row.against)}
    table = [row for row in rows() if row.command in needed]
    results = {row.command: [] for row in table}
    folder = ROOT / "build" / "bench"
    compileall.compile_dir(ROOT / "cribsheets", quiet=1)  # as installing does
    if not (folder / "matches.csv").exists():
        print(f"Making the sheets in {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        # In a process of its own: a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", "tests.bench.sheets", folder], cwd=ROOT, check=True)
    for turn in range(max(row.runs for row in table)):
        print(f"Turn {turn + 1}", file=sys.stderr)
        for row in table:
            if turn < row.runs:
                results[row.command].append(measure(row, folder))
    seconds = {name: median(run[0] for run in runs) for name, runs in results.items()}
    memory = {name: median(run[1] for run in runs) for name, runs in results.items()}
    print("| Command | Seconds | MB | Ratio | Against | Goal |\n|---|--:|--:|--:|---|---|")
    for row in table:
        turns = zip(results[row.command], results[row.against], strict=False)
        ratio = median(ours[0] / theirs[0] for ours, theirs in turns)
        goal = f"{row.goal}: {'met' if ratio <= row.goal else 'missed'}" if row.goal else ""
        against = row.against.replace("scratch/", "")
        name = row.command.split(" --rounds")[0].replace("scratch/", "")
        figures = f"{seconds[row.command]:.2f} | {memory[row.command]:.0f} | {ratio:.2f}"
        print(f"| {name} | {figures} | {against} | {goal} |")
    if all(word in "desk" for word in words):
        show_the_desk(folder, seconds[FLOOR])


def show_the_desk(folder, floor):
    from tests.desk.timing import time_desk

    times = time_desk(folder / "club-10", folder / "week.csv")
    print(f"\nThe desk, with ten seasons, in {times.megabytes:.0f} MB (goal 300):\n")
    print("| Page | Seconds | Ratio | Goal |\n|---|--:|--:|--:|")
    rows = [("checking a sheet again", times.recheck, 0.3)]
    rows += [("checking it again, while it has a slip", times.recheck_with_a_slip, 0.3)]
    rows += [("saving a line of a card", times.entry, 0.1)]
    rows += [(page, seconds, 1.0) for page, seconds in times.pages.items()]
    rows += [(f"{page}, after a change", took, 1.0) for page, took in times.after_a_change.items()]
    for name, seconds, goal in rows:
        print(f"| {name} | {seconds:.3f} | {seconds / floor:.2f} | {goal} |")


if __name__ == "__main__":
    main(sys.argv[1:])
