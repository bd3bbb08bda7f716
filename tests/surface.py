"""Reads the public surface from the code. Run it after adding to the API.

It fills the generated parts of docs/reference.md, and adds what is new to public_api.json. It never
removes anything from that file.
"""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import click

import symbounds
from symbounds.cli import COMMANDS, main

TESTS = Path(__file__).parent
REFERENCE, PINNED = TESTS.parent / "docs/reference.md", TESTS / "public_api.json"
MODULES = ["symbounds"] + [
    f"symbounds.{name}" for name in ("calculus", "montecarlo", "learning", "estimators")
]
GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def parameters(thing):
    """Those that a user passes; None if a user does not call it, or SymPy takes any."""
    is_only_handed_over = getattr(thing, "__name__", "") in {
        *("Ambiguous", "CheckedPapers", "Edition", "Outcome", "Report", "Result"),
        *("Entry", "Evidence", "Fact", "Proof", "Scope", "Experiment", "Lab"),
    }
    is_error = inspect.isclass(thing) and issubclass(thing, Exception)
    if is_only_handed_over or is_error or not (inspect.isroutine(thing) or inspect.isclass(thing)):
        return None
    found = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
        if parameter.name not in ("self", "scope")
    ]
    return None if [str(parameter) for parameter in found] == ["*args"] else found


def stable(text):
    return re.sub(r"<function _?(\w+) at \w+>", r"\1", str(text))


def call(name, thing):
    found = parameters(thing)
    return name if found is None else name + stable(inspect.Signature(found))


def paragraphs(text):
    return inspect.cleandoc(text).split("\n\n")


def one_line(text):
    return " ".join(text.split())


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in escaped)


def subcommand(name):
    return main.get_command(None, name)


def options(name):
    return [option for option in subcommand(name).params if isinstance(option, click.Option)]


def described_command(name, *functions):
    command = subcommand(name)
    usage = " ".join(command.collect_usage_pieces(click.Context(command)))
    *words, exits = (one_line(part) for part in paragraphs(command.help) if "\b" not in part)
    rows = []
    for option in options(name):
        value = option.metavar or "|".join(getattr(option.type, "choices", ()))
        default = f" Default: {option.default}." if option.show_default else ""
        meaning = re.sub(r"\[default: (.*)\]", r"Default: \1.", one_line(option.help)) + default
        rows.append(
            [f"`{option.opts[0]} {value}".strip() + "`", meaning + " Required." * option.required]
        )
    parts = [f"`symbounds {name} {usage}`", *words]
    parts += [table(["Option", "Means"], rows)] * bool(rows)
    return "\n\n".join([*parts, exits, *map(described_function, functions)])


def described_function(name):
    function = getattr(symbounds, name)
    parts = [f"`symbounds.{call(name, function)}`"]
    for part in paragraphs(function.__doc__):
        if re.match(r"[a-z_]+(, \w+)*: ", part):
            items = (one_line(item).split(": ", 1) for item in re.split(r"\n(?! )", part))
            parts.append("\n".join(f"- `{'`, `'.join(n.split(', '))}`: {t}" for n, t in items))
        elif not part.startswith(">>>"):
            parts.append(one_line(part))
    return "\n\n".join(parts)


VALUES = {
    "m": "The symbol for the sample size.",
    "P": "The Label of the distribution that `E` and `Pr` are over.",
    "z": "The Label of the sample that `E_hat` is on.",
}


def listed(things):
    rows = [
        [f"`{call(name, thing)}`", VALUES.get(name) or one_line(paragraphs(thing.__doc__)[0])]
        for name, thing in sorted(things.items(), key=lambda item: item[0].lower())
    ]
    return table(["Name", "Is"], rows)


def names(module, *only):
    module = import_module(module)
    return {name: getattr(module, name) for name in only or module.__all__}


def methods(module, name):
    owner = getattr(import_module(module), name)
    return {name: thing for name, thing in inspect.getmembers(owner) if name[0] != "_"}


def regenerated(page):
    def filled(block):
        kind, *arguments = block[2].split()
        if kind == "command":
            return f"{block[1]}{described_command(*arguments)}\n{block[3]}"
        things = {"names": names, "methods": methods}[kind](*arguments)
        return f"{block[1]}{listed(things)}\n{block[3]}"

    return GENERATED.sub(filled, page)


def documented():
    """The object, the attributes and the JSON keys of each row that is written by hand."""
    heading, header = "", []
    for line in GENERATED.sub("", REFERENCE.read_text(encoding="utf-8")).splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if line.startswith("#"):
            heading = line.strip("# ")
        elif not cells or not header:
            header = cells
        elif "Attribute" in header and "---" not in cells:
            row = dict(zip(header, cells, strict=True))
            quoted = (re.findall("`(.+?)`", row.get(c, "")) for c in ("Attribute", "JSON key"))
            yield row.get("Of", heading), *quoted


def promises(thing):
    """What calls may rely on. Adding an optional argument at the end leaves it all true."""
    found = parameters(thing) or []
    required = [p.name for p in found if p.default is p.empty and "*" not in str(p)]
    places = (i if p.kind < p.KEYWORD_ONLY else "keyword" for i, p in enumerate(found))
    kept = [f"{place}: {stable(p)}" for place, p in zip(places, found, strict=True)]
    return [f"requires {', '.join(required) or 'nothing'}", *kept] if found else []


def surface():
    found = {f"{m}.{name}": promises(thing) for m in MODULES for name, thing in names(m).items()}
    for module, owner in (("symbounds.calculus", "Evidence"), ("symbounds.montecarlo", "Lab")):
        found |= {f"{owner}.{name}": promises(m) for name, m in methods(module, owner).items()}
    for name in COMMANDS:
        required = [p.opts[0] for p in subcommand(name).params if p.required]
        found[f"symbounds {name}"] = [f"requires {', '.join(required) or 'nothing'}"] + [
            f"{o.opts[0]}={o.default}" if o.show_default else o.opts[0] for o in options(name)
        ]
    for owner, attributes, keys in documented():
        kept = [attribute.partition("(")[0] for attribute in attributes]
        found.setdefault(owner, []).extend([*kept, *(f"json: {key}" for key in keys)])
    return found


if __name__ == "__main__":
    REFERENCE.write_text(regenerated(REFERENCE.read_text(encoding="utf-8")), encoding="utf-8")
    pinned = json.loads(PINNED.read_text()) if PINNED.exists() else {}
    for name, kept in surface().items():
        pinned[name] = list(dict.fromkeys([*pinned.get(name, []), *kept]))
    lines = (f"{json.dumps(name)}: {json.dumps(pinned[name])}" for name in sorted(pinned))
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
