import os
import random
import signal
import subprocess
import sys
import threading

import click
import pytest
from helpers import ARTICLES, ROBO, csv_rows, posix_only, write, write_all

from robo_cli import _kernel
from robo_cli.commands import base, main


def commands(group=main, path=()):
    yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def modules_after(*arguments):
    code = "import sys; from robo_cli.commands import main;"
    code += "main(standalone_mode=False); print(*sys.modules)"
    return set(
        subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)
        .splitlines()[-1]
        .split()
    )


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_help_has_an_example(robo, path):
    assert f"robo {' '.join(path)}" in robo(*path, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_brief_help_has_the_examples_and_fits_a_screen(robo, path):
    brief, whole = (robo(*path, option).stdout for option in ("-h", "--help"))
    assert brief.partition("ptions")[0].rpartition("\n")[0] in whole and "Example" in brief
    assert len(brief.splitlines()) <= 36
    assert brief == whole or "--help shows all" in brief


def test_version_names_the_variant(robo):
    assert robo("--version").stdout.endswith(f"kernel {_kernel.variants()[0]}\n")


def test_libraries_load_only_when_needed():
    assert not modules_after("--help") & {"numpy", "chardet", "icu4py"}
    heavy = {
        "pandas",
        "matplotlib",
        "lxml",
        "markdown_it",
        "pypdfium2",
        "mammoth",
        "highspy",
        "loky",
        "nltk",
        "yaml",
    }
    loaded = modules_after("summarize", write_all("d", ARTICLES))
    assert "numpy" in loaded and not loaded & heavy
    assert not modules_after("evaluate", "--method=best") & {"lxml", "matplotlib", "highspy"}


def test_shell_completion():
    from click.shell_completion import ShellComplete

    found = ShellComplete(main, {}, "robo", "_ROBO_COMPLETE").get_completions(
        ["evaluate", "--measure"], "ja"
    )
    assert [item.value for item in found] == ["jaccard", "jaro", "jaro-winkler"]


@pytest.mark.slow
@posix_only("pseudo-terminals in Python")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_long_work_shows_a_bar_and_stops_at_ctrl_c(workers):
    chance = random.Random(0)
    write(
        "long.txt",
        "\n".join(" ".join(f"w{chance.randrange(999)}" for _ in range(60)) for _ in range(30_000)),
    )
    ours, theirs = os.openpty()
    command = [*ROBO, "summarize", "long.txt", "--sentences=lines", "--workers", workers]
    with subprocess.Popen(
        command,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        os.close(theirs)
        shown = b""
        while b"LexRank" not in shown:
            shown += os.read(ours, 4096)
        run.send_signal(signal.SIGINT)
        while b"Aborted" not in shown:
            shown += os.read(ours, 4096)
        assert run.wait() == 1 and b"Traceback" not in shown
    os.close(ours)


def test_a_signal_is_heard_inside_one_long_pair():
    def interrupt(*_):
        raise TimeoutError

    previous = signal.signal(signal.SIGINT, interrupt)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(TimeoutError):  # or else this pair takes hours
            _kernel.distance([1] * 2_000_000, [2] * 2_000_000, 1.5, None)
    finally:
        signal.signal(signal.SIGINT, previous)


def options_of_one_value(command, path=()):
    for name, inner in getattr(command, "commands", {}).items():
        yield from options_of_one_value(inner, (*path, name))
    for option in command.params if path else ():
        if isinstance(option, click.Option) and not option.multiple:
            yield path, option


def test_no_option_that_is_given_twice_loses_a_value(robo):
    tried = set()
    for path, option in options_of_one_value(main):
        name = option.opts[0]
        if option.secondary_opts:
            twice = [name, option.secondary_opts[0]]
        elif option.is_flag:
            continue
        else:
            twice = [name, *["1"] * option.nargs, name, *["2"] * option.nargs]
        message = robo.error(*path, *twice)
        assert name in message and "given several" in message
        assert f"robo {' '.join(path)} --help" in message
        tried.add(path[0])
    assert tried == set(main.commands)


def test_an_option_may_repeat_its_value_and_an_argument_may_look_like_one(robo):
    assert "k = 2" in robo("align", "a", "b", "--k=2", "--k", "2").stdout
    assert "k = 2" in robo("align", "--k=2", "--", "--k=1", "--k=3").stdout


def test_evaluate_tries_both_sides_of_a_switch(robo):
    rows = csv_rows(robo("evaluate", "--stem", "--no-stem", "--format=csv").stdout)
    assert len({row["system"] for row in rows}) == 2


def test_a_function_is_found_in_a_folder_named_tests():
    write("tests/mine.py", "def length(summary, references, documents):\n    return 7\n")
    # Run as the installed script is, without the working folder at the front of the path.
    command = [sys.executable, "-P", "-m", "robo_cli", "evaluate", "--metric=tests.mine:length"]
    done = subprocess.run([*command, "--format=csv"], capture_output=True, text=True)
    assert "length" in done.stdout, done.stderr


@pytest.fixture
def as_on_windows(monkeypatch):
    monkeypatch.setattr(base, "_SHELL_EXPANDS", False)


def test_a_wildcard_that_no_shell_expanded_names_its_files(robo, as_on_windows):
    folder = write_all("news [1]", ARTICLES)
    write(folder / "other.md", "A sentence that the wildcard must leave out.")
    named = robo("summarize", *sorted(folder.glob("*.txt"))).stdout
    assert robo("summarize", folder / "*.txt").stdout == named
    assert "none*.txt" in robo.error("summarize", "none*.txt")
    assert "is 4 paths; name one" in robo.error("check", folder / "?.txt", folder / "other.md")


def test_brackets_and_sentences_are_never_expanded(as_on_windows, monkeypatch, capsys):
    write("notes[1].txt", "The river rose in the night.")
    write("notes1.txt", "Another file altogether.")
    monkeypatch.setenv("OS", "Windows_NT")
    # click expands only the arguments that it reads from sys.argv.
    for arguments in ["summarize", "notes[1].txt"], ["align", "notes* on %OS%", "notes on Linux"]:
        monkeypatch.setattr(sys, "argv", ["robo", *arguments])
        main(standalone_mode=False)
    printed = capsys.readouterr().out.lower()
    assert "the river rose" in printed and "altogether" not in printed
    assert "linux" in printed and "windows" not in printed and "notes1" not in printed


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*ROBO, "align", "a b", "a c"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_redirected_messages_are_utf8_with_plain_line_ends():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*ROBO, "summarize", "Łódź.txt"], capture_output=True, env=environment)
    assert "Łódź.txt".encode() in done.stderr and b"\r" not in done.stderr
