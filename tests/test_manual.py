"""The manual is held to the real commands, options, problem codes and rules."""

import ast
import re
from pathlib import Path

import click
import pytest

from cribsheets.cli import main
from cribsheets.core.rules import MEASURES, Rules
from cribsheets.results import KEYS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def table_rows(text):
    return [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("| ")]


def commands(group=main, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def options_of(command):
    return {name for param in command.params for name in param.opts if name.startswith("--")}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_the_table_of_commands_has_exactly_their_options():
    rows = table_rows(page("commands").partition("## For scripts")[0])
    groups = {"rules": set(), "reading": set(), "stretch": set()}
    for row in rows:
        groups.get(row[0].strip(), set()).update(options_in(row[1]))
    documented = {
        re.match(r" `([a-z ]+)", row[0])[1].strip(): options_in(row[2] + row[3]).union(
            *(options for group, options in groups.items() if f" {group}," in row[3])
        )
        for row in rows
        if row[0].startswith(" `")
    }
    assert documented == {name: options_of(command) for name, command in commands()}


@pytest.mark.parametrize("name", dict(commands()))
def test_help_has_an_example(run, name):
    shown = " ".join(run(*name.split(), "--help").stdout.split())
    assert f"cribsheets {name}" in shown.partition("Example")[2]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_names_only_real_options_and_links_only_to_real_places(path):
    text = path.read_text(encoding="utf-8")
    real = set().union(*(options_of(command) for _, command in commands()))
    assert options_in(text) <= real | options_of(main) | {"--help", "--reinstall"}
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        linked = path.parent / target if target else path
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_problem_code_is_explained():
    makers = ("error", "row_error", "remark", "question", "fail", "warn", "Doubt")
    first_arguments = [
        node.args[0]
        for path in (ROOT / "cribsheets").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in makers
        and node.args
    ]
    codes = {
        n.value for first in first_arguments for n in ast.walk(first) if isinstance(n, ast.Constant)
    }
    # The source names these by a variable.
    codes |= {"new-name", "not-scored", "out-of-proportion", "room-not-zero"}
    codes |= {"error-cell", "became-date", "formula-without-value"}
    assert sorted(re.findall(r"^- `([a-z-]+)`", page("problems"), re.MULTILINE)) == sorted(codes)


def test_every_rule_measure_and_key_is_explained():
    assert [name for name in (*vars(Rules()), *MEASURES) if f"`{name}`" not in page("rules")] == []
    assert [key for key in KEYS if f"`{key}`" not in page("commands")] == []


@pytest.mark.parametrize("example", re.findall(r"```csv\n(.*?)```", page("sheets"), re.DOTALL))
def test_the_example_sheets_are_sound(sheet, problems, example):
    assert problems(sheet(example)) == []


def test_the_python_example_runs(run, capsys):
    run("demo")
    exec(re.search(r"```python\n(.*?)```", page("commands"), re.DOTALL)[1], {})
    assert "Ada Thornbury" in capsys.readouterr().out
