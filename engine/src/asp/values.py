"""Exact values for a program that acec printed.

Each `@` function takes expressions as terms. It gives no result where one has
no value, and clingo then drops that instance of the rule.
"""

import calendar
import datetime
import math
from collections.abc import Callable
from fractions import Fraction

import clingo  # type: ignore[import-not-found]
from clingo import Symbol as Term

Measure = tuple[Fraction, str | None]
KINDS = [
    "number",
    "symbol",
    "text",
    "quantity",
    "date",
    "list",
    "set",
    "group",
    "unnamed",
]
SECONDS_PER_DAY = 86400
ZERO: Measure = (Fraction(0), None)


class NoValueError(ArithmeticError):
    """An expression has no value."""


def kind(term: Term) -> str:
    if term.type == clingo.SymbolType.Number:
        return "number"
    return "symbol" if term.type == clingo.SymbolType.String else str(term.name)


def need(*, that: bool) -> None:
    if not that:
        raise NoValueError


def measure(term: Term) -> Measure:
    if term.type == clingo.SymbolType.Number:
        return Fraction(term.number), None
    if kind(term) == "number":
        return Fraction(term.arguments[0].string), None
    need(that=kind(term) == "quantity")
    return measure(term.arguments[0])[0], term.arguments[1].string


def plain(term: Term) -> Fraction:
    need(that=kind(term) == "number")
    return measure(term)[0]


def measured(amount: Fraction | int, unit: str | None = None) -> Term:
    if unit is not None:
        return clingo.Function("quantity", [measured(amount), clingo.String(unit)])
    if amount.denominator == 1 and abs(amount.numerator) < 2**31:
        return clingo.Number(int(amount))
    return clingo.Function("number", [clingo.String(str(amount))])


def alike(left: Term, right: Term) -> tuple[Fraction, Fraction, str | None]:
    """Two amounts and their unit. A plain 0 goes with every unit."""
    (a, a_unit), (b, b_unit) = measure(left), measure(right)
    need(that=a_unit == b_unit or ZERO in ((a, a_unit), (b, b_unit)))
    return a, b, b_unit if a_unit is None else a_unit


def words(term: Term) -> str:
    need(that=kind(term) in ("symbol", "text"))
    return str(term.string if kind(term) == "symbol" else term.arguments[0].string)


def day(term: Term) -> datetime.date:
    return datetime.date(*(part.number for part in term.arguments))


def shift(date: Term, period: Measure) -> Term:
    start, (amount, unit) = day(date), period
    if unit == "month":
        need(that=amount.denominator == 1)
        year, month = divmod(start.year * 12 + start.month - 1 + int(amount), 12)
        last = calendar.monthrange(year, month + 1)[1]
        end = datetime.date(year, month + 1, min(start.day, last))
    else:
        need(that=period == ZERO or (unit == "s" and amount % SECONDS_PER_DAY == 0))
        end = start + datetime.timedelta(days=amount // SECONDS_PER_DAY)
    return clingo.Function("date", [clingo.Number(n) for n in (end.year, end.month, end.day)])


def add(left: Term, right: Term) -> Term:
    for date, period in ((left, right), (right, left)):
        if kind(date) == "date":
            return shift(date, measure(period))
    a, b, unit = alike(left, right)
    return measured(a + b, unit)


def subtract(left: Term, right: Term) -> Term:
    if kind(left) == kind(right) == "date":
        return measured((day(left) - day(right)).days * SECONDS_PER_DAY, "s")
    return add(left, multiply(right, measured(-1)))


def multiply(left: Term, right: Term) -> Term:
    factor, other = (left, right) if kind(left) == "number" else (right, left)
    amount, unit = measure(other)
    return measured(plain(factor) * amount, unit)


def divide(left: Term, right: Term) -> Term:
    if kind(right) == "number":
        return multiply(left, measured(1 / plain(right)))
    a, b, _ = alike(left, right)
    return measured(a / b)


def root(number: int, degree: int) -> int:
    need(that=number >= 0 or degree % 2 == 1)
    low, high = 0, 1 << (abs(number).bit_length() // degree + 1)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle**degree < abs(number) else (low, middle)
    need(that=low**degree == abs(number))
    return low if number >= 0 else -low


def power(left: Term, right: Term) -> Term:
    base, exponent = plain(left), plain(right)
    above, below = (root(part, exponent.denominator) for part in base.as_integer_ratio())
    return measured(Fraction(above, below) ** exponent.numerator)


def rounded(term: Term, places: Term, to_whole: Callable[[Fraction], int]) -> Term:
    need(that=plain(places).denominator == 1)
    (amount, unit), scale = measure(term), Fraction(10) ** int(plain(places))
    return measured(to_whole(amount * scale) / scale, unit)


def rounded_in_scale(
    to_whole: Callable[[Fraction], int], term: Term, places: Term, *scales: Term
) -> Term:
    amount, unit = measure(term)
    for size, own in map(measure, scales):
        if own == unit:
            need(that=size != 0)
            return measured(plain(rounded(measured(amount / size), places, to_whole)) * size, unit)
    return rounded(term, places, to_whole)


def nearest(amount: Fraction) -> int:
    return math.trunc(amount + Fraction(1 if amount > 0 else -1, 2))


def quotient(left: Term, right: Term) -> Term:
    return rounded(divide(left, right), measured(0), math.trunc)


def rank(term: Term) -> tuple[object, ...]:
    """The order in which acec keeps the members of a set."""
    position = KINDS.index(kind(term))
    if kind(term) in ("number", "quantity"):
        return position, *measure(term)
    if kind(term) == "symbol":
        return position, term.string
    return position, *map(rank, term.arguments)


OPERATIONS: dict[str, Callable[..., Term]] = {
    "add": add,
    "subtract": subtract,
    "multiply": multiply,
    "divide": divide,
    "quotient": quotient,
    "remainder": lambda a, b: subtract(a, multiply(quotient(a, b), b)),
    "power": power,
    "round": lambda *xs: rounded_in_scale(nearest, *xs),
    "round_up": lambda *xs: rounded_in_scale(math.ceil, *xs),
    "round_down": lambda *xs: rounded_in_scale(math.floor, *xs),
    "concatenate": lambda *xs: clingo.Function("text", [clingo.String("".join(map(words, xs)))]),
    "list": lambda *xs: clingo.Function("list", xs),
    "set": lambda *xs: clingo.Function("set", sorted(set(xs), key=rank)),
    "group": lambda *xs: clingo.Function("group", sorted(set(xs), key=rank)),
    "unnamed": lambda *xs: clingo.Function("unnamed", xs),
}


def evaluate(term: Term) -> Term:
    operation = OPERATIONS.get(kind(term))
    return operation(*map(evaluate, term.arguments)) if operation else term


def partial(
    function: Callable[..., Term | list[Term]],
) -> Callable[..., Term | list[Term]]:
    def on_values(*terms: Term) -> Term | list[Term]:
        try:
            return function(*map(evaluate, terms))
        except (NoValueError, ZeroDivisionError):
            return []

    return on_values


def sign(left: Term, right: Term) -> int:
    if kind(left) == kind(right) and kind(left) in ("symbol", "text", "date"):
        return (rank(left) > rank(right)) - (rank(left) < rank(right))
    a, b = measure(left)[0], measure(right)[0]
    if kind(left) == kind(right) or a * b > 0:
        alike(left, right)
    return (a > b) - (a < b)


def members(term: Term) -> list[Term]:
    need(that=kind(term) in ("list", "set", "group"))
    return list(term.arguments)


def named(term: Term) -> bool:
    if kind(term) in ("list", "set", "group"):
        return all(map(named, term.arguments))
    return kind(term) != "unnamed"


def bound(term: Term, to_whole: Callable[[Fraction], int]) -> Term:
    """A bound on a count, as one of clingo's integers."""
    sign(measured(1), term)
    return clingo.Number(max(-1, min(to_whole(measure(term)[0]), 2**30)))


def truth(holds: object) -> Term:
    return clingo.Number(1 if holds else 0)


value = partial(lambda term: term)
compare = partial(lambda left, right: clingo.Number(sign(left, right)))
elements = partial(members)
floor = partial(lambda term: bound(term, math.floor))
ceiling = partial(lambda term: bound(term, math.ceil))
is_element = partial(lambda element, collection: truth(element in members(collection)))
is_named = partial(lambda term: truth(named(term)))
is_symbol = partial(lambda term: truth(kind(term) == "symbol"))
is_group = partial(lambda term: truth(kind(term) == "group"))
is_ordered = partial(lambda term: truth(kind(term) in ("number", "text", "quantity", "date")))


def total(seen: Term) -> Term | list[Term]:
    """Folds `(((sum, match), match), #sup)`. Each match starts with its target."""
    state, found = seen.arguments[0], []
    while not state.name:
        state, match = state.arguments
        found.append(match.arguments[0])

    def of(*targets: Term) -> Term | list[Term]:
        zero = measured(0)
        sample = next((target for target in targets if target != zero), zero)
        is_amount = kind(sample) in ("number", "quantity")
        for target in targets:
            (alike if is_amount else sign)(sample, target)
        if state.name == "sum":
            return measured(sum(measure(target)[0] for target in targets), measure(sample)[1])
        ordered = sorted(targets, key=lambda x: (measure(x)[0] if is_amount else 0, rank(x)))
        return ordered[:1] if state.name == "min" else ordered[-1:]

    return partial(of)(*found)
