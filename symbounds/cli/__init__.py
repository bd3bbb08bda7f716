"""The `symbounds` command. Each subcommand is the `command` of a module in this package."""

import gc
import os
import re
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from symbounds.errors import InputError, SoundnessError

# Name: (module, summary). The summaries are here so that `--help` imports no subcommand.
COMMANDS = {
    "best": ("best", "Find the sharp value of a constant in an inequality."),
    "certify": ("certify", "Write the certificates that a source keeps beside it."),
    "check": ("check", "Check the steps of a .tex paper, or re-derive a source's bounds."),
    "errata": ("errata", "Judge each entry of an errata sheet, with its consequences."),
    "findings": ("findings", "List the faults found in the sources, gravest first."),
    "eval": ("evaluate", "Evaluate a bound, or solve it for one parameter."),
    "show": ("show", "Show one result: its statement, derivation and findings."),
    "simulate": ("simulate", "Test stated bounds by running the algorithms."),
    "table": ("table", "Regenerate a source's table, or tabulate bounds over a grid."),
    "tighten": ("tighten", "Find the best constants that a result's proof gives."),
    "what-if": ("what_if", "Replace a lemma or a constant, and see what follows."),
    "new": ("new", "Write a small working derivation to start a paper from."),
    "order": ("order", "Decide whether one function is O(another)."),
    "prove": ("prove", "Prove an inequality, or find a counterexample."),
    "read": ("read", "Show how a formula, in text or LaTeX, is read."),
    "report": ("report", "Write a static site about papers, sources or results."),
    "verify": ("verify", "Replay a certificate and print the claim that it settles."),
}

BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141

_KIND = re.compile(r"theorem|lemma|corollary|claim|section|figure|table", re.IGNORECASE)
_NUMBER = re.compile(r"([A-Z]\.)?\d[\w.()]*")


class LazyGroup(click.Group):
    """Loads a subcommand when it is run, and turns errors into messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{COMMANDS[cmd_name][0]}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}.{_advice(args[0])}")
        return super().resolve_command(ctx, [args[0], *_with_names_joined(args[1:])])

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, COMMANDS[name][1]) for name in self.list_commands(ctx)])

    def invoke(self, ctx: click.Context) -> Any:
        _tune_interpreter()
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if "unexpected extra argument" not in error.message:
                raise
            advice = "Put a formula or a name in quotes if it has a space."
            raise click.UsageError(f"{error.message}. {advice}", error.ctx) from None
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except InputError as error:
            _stop(f"Error: {error}", BAD_INPUT)
        except SoundnessError as error:
            _stop(f"Internal error: {error}", INTERNAL_ERROR)
        except KeyboardInterrupt:
            _stop("Interrupted.", INTERRUPTED)
        except BrokenPipeError:
            # Click would exit with 1, which means "refuted". Python must not flush at exit.
            sys.stdout = None
            sys.exit(CLOSED_PIPE)
        except Exception:  # Python too would exit with 1.
            from traceback import format_exc

            _stop(f"{format_exc()}Internal error: this is a bug in symbounds.", INTERNAL_ERROR)


def _advice(typed: str) -> str:
    """What may have been meant by something that is no command."""
    from difflib import get_close_matches

    if typed.lower().endswith((".tex", ".py")):
        return " To check a file, put `check` before it."
    if re.search("[<>=]", typed):
        return " To decide a claim, put `prove` before it."
    near = get_close_matches(typed.lower(), [*COMMANDS, "--help", "--version"], 1)
    return f" Did you mean `{near[0]}`?" if near else ""


def _with_names_joined(args: list[str]) -> list[str]:
    """`Corollary 3.5` is one name, in quotes or not."""
    joined: list[str] = []
    for arg in args:
        if joined and _KIND.fullmatch(joined[-1]) and _NUMBER.fullmatch(arg):
            joined[-1] += f" {arg}"
        else:
            joined.append(arg)
    return joined


def _tune_interpreter() -> None:
    """Settings that speed up a whole process, and that a library must leave to its host."""
    os.environ.setdefault("SYMPY_CACHE_SIZE", "100000")
    gc.set_threshold(100_000)
    sys.setswitchinterval(0.0005)  # A thread that feeds a worker must not wait for SymPy.


def _stop(message: str, status: int) -> NoReturn:
    from symbounds.display.console import printable

    click.echo(printable(message), err=True)
    sys.exit(status)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="symbounds")
def main() -> None:
    """Re-derive the bounds of learning-theory papers and prove their inequalities.

    \b
      symbounds check paper.tex
      symbounds prove "log(1 + x) <= x" --given "x > -1"
      symbounds show "Corollary 3.5"

    `symbounds COMMAND --help` gives a command's options, with examples.
    """
