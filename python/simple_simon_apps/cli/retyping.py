"""Lets someone who has typed a faulty board at a terminal mend it, a line at a time."""

import re
import sys

_MOST_LINES = 30
"""A longer text was pasted, and is better mended where it came from."""

_FAULTY = re.compile(r"line (\d+):|lines \d")
_CHOICE = re.compile(rb"\s*([+-]?)(\d\d?)\s*")
_HELP = "A number picks that line, +N adds a line before line N, and -N removes it. Ctrl-C quits."


def can_mend(data: bytes, faults: str) -> bool:
    return len(data.splitlines()) <= _MOST_LINES and _FAULTY.match(faults) is not None


def mend(data: bytes, faults: str) -> bytes | None:
    """`data` with one line changed, added or removed, or `None` if the input ends first."""
    lines = data.splitlines()
    listing = (f"{n:>3}  {line.decode(errors='replace')}" for n, line in enumerate(lines, 1))
    print("", *listing, _HELP, sep="\n", file=sys.stderr)
    first = _FAULTY.match(faults)
    number, adds = int((first and first[1]) or 0), False
    while True:
        question = f"Type line {number}{'' if adds else ' again'}" if number else "Which line"
        print(f"{question}: ", end="", file=sys.stderr, flush=True)
        if not (typed := sys.stdin.buffer.readline()):
            print(file=sys.stderr)
            return None
        if choice := _CHOICE.fullmatch(typed):
            sign, chosen = choice[1], int(choice[2])
            if not 1 <= chosen <= len(lines) + (sign != b"-"):
                print(f"There is no line {chosen}.", file=sys.stderr)
            elif sign == b"-":
                del lines[chosen - 1]
                break
            else:
                number, adds = chosen, sign == b"+" or chosen > len(lines)
        elif number and typed.strip():
            lines[number - 1 : number - adds] = typed.splitlines()
            break
        else:
            print(_HELP, file=sys.stderr)
    return b"".join(line + b"\n" for line in lines)
