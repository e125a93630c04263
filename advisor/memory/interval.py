"""A quantity known only as a range."""

from advisor.support.records import record

MIB = 1 << 20
GIB = 1 << 30


@record
class Interval:
    """Multiplying and dividing are for quantities that are not negative."""

    low: float
    high: float

    def __init__(self, low: float, high: float) -> None:
        """Quicker than a record's own, since one estimate makes hundreds."""
        object.__setattr__(self, "__dict__", {"low": low, "high": high})

    @classmethod
    def of(cls, value: "Interval | float") -> "Interval":
        return value if isinstance(value, Interval) else cls(value, value)

    @property
    def mid(self) -> float:
        return (self.low + self.high) / 2

    def __add__(self, other: "Interval | float") -> "Interval":
        if isinstance(other, Interval):
            return Interval(self.low + other.low, self.high + other.high)
        return Interval(self.low + other, self.high + other)

    def __sub__(self, other: "Interval | float") -> "Interval":
        if isinstance(other, Interval):
            return Interval(self.low - other.high, self.high - other.low)
        return Interval(self.low - other, self.high - other)

    def __mul__(self, other: "Interval | float") -> "Interval":
        if isinstance(other, Interval):
            return Interval(self.low * other.low, self.high * other.high)
        return Interval(self.low * other, self.high * other)

    def __truediv__(self, other: "Interval | float") -> "Interval":
        if isinstance(other, Interval):
            return Interval(self.low / other.high, self.high / other.low)
        return Interval(self.low / other, self.high / other)

    def at_least(self, other: "Interval | float") -> "Interval":
        other = Interval.of(other)
        return Interval(max(self.low, other.low), max(self.high, other.high))

    def in_gib(self) -> str:
        """As text, such as `81 to 84`."""
        ends = (f"{end / GIB:.{1 if 0 < abs(end) < 10 * GIB else 0}f}" for end in (self.low, self.high))
        return " to ".join(dict.fromkeys(ends))

    def in_words(self) -> str:
        """A count as text, such as `450,000 to 1.2 million` or `38 to 53 million`."""
        low, high = _rounded(self.low), _rounded(self.high)
        return low if low == high else f"{low.removesuffix(' million')} to {high}"

    in_brief = in_words  # its name in the first release, which callers of the API may use


ZERO = Interval(0, 0)


def _rounded(count: float) -> str:
    if count >= 999_500:
        return f"{count / 1e6:.{0 if count >= 1e7 else 1}f} million"
    return f"{int(round(count, -3) if count >= 10_000 else count):,}"
