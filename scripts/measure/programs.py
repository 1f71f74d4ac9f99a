"""OpenCL kernels whose structure is random, not just their parameters."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

INDENT = "    "


def _indented(lines: list[str]) -> list[str]:
    return [INDENT + line for line in lines]


def _kernel(purpose: str, parameters: str, body: list[str]) -> str:
    lines = _indented(["int id = get_global_id(0);", *body])
    return "\n".join([f"// {purpose}", f"KERNEL({parameters})", "{", *lines, "}", ""])


class _Nest:
    """Writes loops, breaks and branches over the variables v0, v1, …"""

    def __init__(self, rng: Random, size: int) -> None:
        self._rng = rng
        self._size = size
        self._loops = 0

    def _value(self) -> str:
        # Scaling one draw keeps the control flow the same at every size.
        return f"v{int(self._rng.random() * self._size)}"

    def _condition(self) -> str:
        uniform = f"count > {self._rng.randrange(2, 99)}"
        return self._rng.choice([uniform, *[f"{self._value()} < {self._value()} + 0.5f"] * 3])

    def _assignment(self) -> str:
        target, a, b = self._value(), self._value(), self._value()
        offset = self._rng.randrange(64)
        return self._rng.choice(
            [
                f"{target} = fma({a}, {b}, {target});",
                f"{target} += {a} * 0.{offset + 11}f;",
                f"{target} = fmax({target}, {a} - {b});",
                f"{target} -= native_sqrt({a});",
                f"{target} *= data[(int){a} + {offset}];",
                f"data[{offset} * count + id] = {a} + {b};",
            ]
        )

    def _assignments(self) -> list[str]:
        return [self._assignment() for _ in range(self._rng.randint(2, 5))]

    def loop(self, depth: int) -> list[str]:
        self._loops += 1
        index = f"i{self._loops}"
        bound = self._rng.choice(["steps", f"steps + (id & {self._rng.choice([3, 7])})"])
        head = f"ROLLED for (int {index} = 0; {index} < {bound}; {index}++) {{"
        return [head, *_indented(self._block(depth - 1)), "}"]

    def _branch(self, depth: int) -> list[str]:
        lines = [f"if ({self._condition()}) {{", *_indented(self._block(depth - 1))]
        if self._rng.random() < 0.3:
            lines += ["} else {", *_indented(self._assignments())]
        return [*lines, "}"]

    def _block(self, depth: int) -> list[str]:
        lines = self._assignments()
        for _ in range(self._rng.randint(1, 2) if depth > 0 else 0):
            lines += self._rng.choice([self.loop, self._branch])(depth)
            if self._rng.random() < 0.4:
                leave = self._rng.choice(["break;", "break;", "continue;"])
                lines += [f"if ({self._condition()})", INDENT + leave]
            lines += self._assignments()
        return lines


def nested_loops(rng: Random, size: int) -> str:
    """Return a kernel of nested loops, early exits and one-armed branches over `size` values."""
    nest = _Nest(rng, size)
    body = [f"float v{i} = data[{i} * count + id];" for i in range(size)]
    for _ in range(rng.randint(1, 2)):
        body += nest.loop(rng.randint(2, 3))
    body += [f"result[{i} * count + id] = v{i} * v{(i + 1) % size};" for i in range(size)]
    parameters = "global float *data, global float *result, int count, int steps"
    return _kernel("Nested loops with early exits.", parameters, body)


def _terms(rng: Random, size: int, roots: int, cheap_share: float) -> Iterator[str]:
    for i in range(size):
        a, b = f"x{rng.randrange(roots)}", f"x{rng.randrange(roots)}"
        constant = f"{i + 1}.{rng.randrange(1, 99)}f"
        cheap = [f"{a} + {constant}", f"{a} * {constant}", f"fma({a}, {constant}, {b})"]
        costly = [f"data[{i + roots} * count + id]", f"native_log({a} + {constant})"]
        yield rng.choice(cheap if rng.random() < cheap_share else costly)


def reused_terms(rng: Random, size: int) -> str:
    """Return a kernel that reads `size` terms, many cheap to recompute, in several phases."""
    roots, cheap_share = rng.randint(2, 6), rng.uniform(0.15, 0.8)
    wrappers = [
        "{",
        "if (sum > 0.0f) {",
        "if (count > 7) {",
        "ROLLED for (int i = 0; i < steps; i++) {",
        "ROLLED for (int i = 0; i < steps && sum < 9.0f; i++) {",
    ]
    phases = ["{", *rng.choices(wrappers, k=rng.randint(1, 3))]
    body = [f"float x{i} = data[{i} * count + id];" for i in range(roots)]
    body += [f"float t{i} = {e};" for i, e in enumerate(_terms(rng, size, roots, cheap_share))]
    body.append("float sum = x0;")
    for number, opening in enumerate(phases):
        share = 1.0 if number in (0, len(phases) - 1) else 0.4
        steps = [
            f"sum = fma(sum, t{i}, t{rng.randint(max(0, i - 3), i)});"
            for i in range(size)
            if rng.random() < share
        ]
        body += [opening, *_indented([*steps, f"result[{number} * count + id] = sum;"]), "}"]
    body.append(f"data[id] = sum * {' * '.join(f'x{i}' for i in range(roots))};")
    parameters = "global float *data, global float *result, int count, int steps"
    return _kernel("Terms that are computed once and read in several phases.", parameters, body)
