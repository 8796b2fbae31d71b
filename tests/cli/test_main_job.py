import csv
import html
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from cribsheets.cli import output
from cribsheets.core.disk import bundled

HEAD = "Winner,Loser,Loser's score"
ODD = ["=1*7", "<b>Al", "@home", "NA", "李明"]
OUTPUTS = ["score-cards.html", "standings.html", "standings.xlsx", "wall.html"]


def written(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def test_report_writes_three_files_and_an_error_leaves_them_alone(sheet, run, here):
    assert "Ada" in run("report", sheet(HEAD, "Ada,Ben,100")).stdout
    before = written(here / "reports")
    assert list(before) == OUTPUTS
    failed = run("report", sheet(HEAD, "Ben,Ada,90", "Ada,Ben,121"), status=1)
    assert failed.stdout == ""
    assert failed.stderr.startswith("night.csv, cell C3: error [loser-reached-game]\n")
    assert written(here / "reports") == before


def test_odd_names_stay_text_everywhere(sheet, run, rows, here):
    night = sheet(HEAD, *(f"{name},Zoe,{100 + at}" for at, name in enumerate(ODD)))
    args = (night, "--rules", "acc")
    terminal = run("report", *args).stdout
    assert [row["player"] for row in rows("standings", *args)] == [*ODD, "Zoe"]
    as_csv = csv.DictReader(io.StringIO(run("standings", *args, "--format", "csv").stdout))
    assert [row["player"] for row in as_csv] == ["'=1*7", "<b>Al", "'@home", "NA", "李明", "Zoe"]
    tabs = load_workbook(here / "reports/standings.xlsx").worksheets
    assert not [c for tab in tabs for row in tab.iter_rows() for c in row if c.data_type == "f"]
    pages = [(here / "reports" / name).read_text(encoding="utf-8") for name in OUTPUTS[:2]]
    for name in ODD:
        assert name in terminal
        assert any(name in row for row in tabs[0].values)
        assert all(html.escape(name) in page and "<b>Al" not in page for page in pages)


def test_the_table_fits_80_columns_and_cuts_no_name(sheet, run):
    long = "Wilhelmina Featherstonehaugh-Cholmondeley"
    season = sheet(f"Date,{HEAD}", f"2026-09-03,{long},Ben,100", f"2026-09-10,Ben,{long},100")
    table = run("standings", season, "--rules", "acc").stdout
    assert max(map(len, table.splitlines())) <= 80
    assert long in table


def test_an_output_folder_that_cannot_be_written(sheet, run):
    night = sheet(HEAD, "Ada,Ben,100")
    assert "[cannot-write]" in run("report", night, "--out", f"{night}/out", status=1).stderr


def test_the_report_never_replaces_the_sheet_it_read(book, run, here):
    name = book([HEAD.split(","), ["Ada", "Ben", 100]], "standings.xlsx")
    before = written(here)
    refused = run("report", name, "--out", ".", status=1).stderr
    assert "[would-overwrite]" in refused
    assert "--out PATH" in refused
    assert written(here) == before
    run("report", name, "--out", "elsewhere")


@pytest.mark.parametrize("call", ["nonsense", "check --game-to 100", "check a.csv --column x"])
def test_a_wrong_call_exits_with_2(run, call):
    assert "Usage:" in run(*call.split(), status=2).stderr


class TestSkipBadRows:
    lines = (HEAD, "Ada,Ben,100", "Ben,Ada,121")

    def test_every_output_is_provisional_and_lists_what_was_left_out(self, sheet, run, rows, here):
        result = run("report", sheet(*self.lines), "--skip-bad-rows")
        assert "PROVISIONAL" in result.stdout
        assert "cell C3" in result.stderr
        got = rows("standings", "night.csv", "--skip-bad-rows")
        assert [(row["games"], row["note"]) for row in got] == [(1, "Provisional.")] * 2
        for page in OUTPUTS[:2]:
            assert "provisional" in (here / "reports" / page).read_text(encoding="utf-8").lower()
        first_tab = load_workbook(here / "reports/standings.xlsx").worksheets[0]
        assert "provisional" in str(list(first_tab.values)).lower()

    def test_it_does_not_pass_over_a_whole_file_or_rank_nothing(self, sheet, run):
        assert not run(
            "standings", sheet(*self.lines), "gone.csv", "--skip-bad-rows", status=1
        ).stdout
        assert not run("standings", sheet(HEAD, self.lines[2]), "--skip-bad-rows", status=1).stdout


def test_thousands_of_one_error_are_summed_up_but_json_has_them_all(sheet, run, rows):
    night = sheet(HEAD, *["Ada,Ben,121"] * 2000)
    shown = run("check", night, status=1).stdout
    assert len(shown.splitlines()) < 60
    assert "1,990 more errors" in shown
    assert len(rows("check", night, status=1)) == 2000


def test_open(sheet, run, monkeypatch, here):
    opened = []
    monkeypatch.setattr(output, "sys", SimpleNamespace(**vars(sys) | {"platform": "linux"}))
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    run("report", sheet(HEAD, "Ada,Ben,100"), "--open")
    assert opened == [(here / "reports/standings.html").as_uri()]


def test_demo_keeps_a_sample_that_was_changed(run, here):
    run("demo")
    assert list(written(here / "demo/reports")) == OUTPUTS
    (here / "demo/night.csv").write_text("mine", encoding="utf-8")
    assert "Kept" in run("demo").stderr
    assert (here / "demo/night.csv").read_text(encoding="utf-8") == "mine"


SCORES = [path for path in sorted(bundled("samples").glob("*.[cx]*")) if path.stem != "matches"]


@pytest.mark.parametrize("sample", SCORES, ids=lambda p: p.name)
def test_only_the_sample_of_mistakes_has_problems(problems, sample):
    assert len(problems(sample)) == (6 if sample.stem == "mistakes" else 0)


@pytest.mark.parametrize("call", ["--help", "hand 5H 5D 5S JC --cut 5C", "peg 7H 8D", "cards"])
def test_quick_commands_load_no_heavy_library(here, call):
    command = [sys.executable, "-X", "importtime", "-m", "cribsheets", *call.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click" in imports
    assert not [name for name in ("pandas", "numpy", "openpyxl") if f" {name}\n" in imports]


def test_a_closed_pipe_ends_quietly(sheet):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cribsheets", "standings", sheet(HEAD, "Ada,李明,100")]
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert ended.stderr == b""


def test_ctrl_c_ends_quietly_with_nothing_written(sheet, run, here, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr("cribsheets.report.writing.filled_cards", interrupt)
    assert run("report", sheet(HEAD, "Ada,Ben,100"), status=130).output == ""
    assert not (here / "reports").exists()


def test_pegs_are_the_last_key_for_scripts(sheet, run, rows):
    night = sheet(HEAD, "Ada,Ben,100")
    assert [row["pegs"] for row in rows("standings", night)] == [121, 100]
    lines = run("standings", night, "--format", "csv").stdout.splitlines()
    assert [line.rpartition(",")[2] for line in lines] == ["pegs", "121", "100"]
    assert lines[0].endswith(",note,pegs")
