"""Reading pickles as plain data. Nothing is imported, called or hashed on a file's say-so."""

import io
import pickletools
from collections.abc import Container, Iterator
from typing import Any

from .._errors import ParseError
from ._text import MAX_DEPTH, too_deep

MAX_ITEMS = 3_000_000
"""Objects and operations in one file: room for over 100,000 moves."""

_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_TUPLES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


class Box:
    """A list, tuple, dict or instance. A dict's keys and values alternate in `items`."""

    __slots__ = ("depth", "items", "name")

    def __init__(self, name: str) -> None:
        self.name = name
        self.items: list[object] = []
        self.depth = 1

    def get(self, key: str) -> object:
        """The value under `key` in a dict, or of that attribute in an instance."""
        pairs = zip(self.items[::2], self.items[1::2], strict=False)
        return next((value for name, value in pairs if name == key), None)


def read_pickles(data: bytes, names: Container[str]) -> Iterator[object]:
    """The values of consecutive pickles that share a memo. They may mention only `names`."""
    machine, file = _Machine(names), io.BytesIO(data)
    operations = 0
    while file.tell() < len(data):
        try:
            for opcode, argument, offset in pickletools.genops(file):
                machine.place = f"byte {offset}"
                if (operations := operations + 1) > MAX_ITEMS:
                    raise ParseError(f"the save has more than {MAX_ITEMS:,} items")
                machine.step(opcode, argument)
            value = machine.stack.pop()
        except ParseError:
            raise
        except (ValueError, LookupError, OverflowError, MemoryError):
            fault = "cut off" if file.tell() >= len(data) else "damaged"
            raise ParseError(f"{machine.place}: the save is {fault}") from None
        yield value


class _Machine:
    def __init__(self, names: Container[str]) -> None:
        self.names = names
        self.place = "byte 0"
        self.stack: list[object] = []
        self.marks: list[int] = []
        self.memo: dict[int, object] = {}

    def step(self, opcode: pickletools.OpcodeInfo, argument: Any) -> None:
        match name := opcode.name:
            case "PROTO" | "FRAME" | "STOP":
                pass
            case "MEMOIZE":
                self.memo[len(self.memo)] = self.stack[-1]
            case "BINPUT" | "LONG_BINPUT":
                self.memo[argument] = self.stack[-1]
            case "BINGET" | "LONG_BINGET":
                self.stack.append(self.memo[argument])
            case "MARK":
                self.marks.append(len(self.stack))
                if len(self.marks) > MAX_DEPTH:
                    raise too_deep(self.place)
            case "POP":
                self.stack.pop()
            case "POP_MARK":
                self.take_marked()
            case "EMPTY_LIST" | "EMPTY_DICT":
                self.stack.append(Box(name))
            case "TUPLE":
                self.stack.append(self.fill(Box("TUPLE"), self.take_marked()))
            case "APPEND" | "SETITEM" | "APPENDS" | "SETITEMS":
                count = {"APPEND": 1, "SETITEM": 2}.get(name)
                items = self.take(count) if count else self.take_marked()
                self.fill(self.stack[-1], items)
            case "GLOBAL":
                self.mention(*argument.split(" ", 1))
            case "STACK_GLOBAL":
                self.mention(*self.take(2))
            case "NEWOBJ" | "REDUCE":
                maker = self.box(self.take(2)[0])
                self.stack.append(Box(maker.name))
            case "OBJ":  # Python 2's instances: a class and its arguments.
                self.stack.append(Box(self.box(self.take_marked()[0]).name))
            case "BUILD":
                state, instance = self.box(self.stack.pop()), self.box(self.stack[-1])
                instance.items, instance.depth = state.items, state.depth
            case _ if name in _TUPLES:
                self.stack.append(self.fill(Box("TUPLE"), self.take(_TUPLES[name])))
            case _ if name in _CONSTANTS:
                self.stack.append(_CONSTANTS[name])
            case _ if opcode.arg and not opcode.stack_before and "any" not in _result(opcode):
                self.stack.append(argument)  # A number, a text or bytes.
            case _:
                raise ParseError(f"{self.place}: a save has no use for the pickle opcode {name}")

    def take(self, count: int) -> list[object]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def take_marked(self) -> list[object]:
        return self.take(len(self.stack) - self.marks.pop())

    def box(self, value: object) -> Box:
        if not isinstance(value, Box):
            raise ValueError("not a container")
        return value

    def fill(self, target: object, items: list[object]) -> Box:
        box = self.box(target)
        box.items += items
        box.depth = max([box.depth, *(item.depth + 1 for item in items if isinstance(item, Box))])
        if box.depth > MAX_DEPTH:
            raise too_deep(self.place)
        return box

    def mention(self, module: object, name: object = "") -> None:
        if not (isinstance(module, str) and isinstance(name, str)):
            raise ValueError("not a name")
        full_name = f"{module[:80]}.{name[:80]}"
        if full_name not in self.names:
            raise ParseError(f"{self.place}: refused {full_name!r}, which no such save names")
        self.stack.append(Box(name))


def _result(opcode: pickletools.OpcodeInfo) -> list[str]:
    return [kind.name for kind in opcode.stack_after] or ["any"]
