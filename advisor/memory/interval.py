"""A quantity known only as a range."""

from advisor.support.records import record

MIB = 1 << 20
GIB = 1 << 30


@record
class Interval:
    """Multiplying and dividing are for quantities that are not negative."""

    low: float
    high: float

    @classmethod
    def of(cls, value: "Interval | float") -> "Interval":
        return value if isinstance(value, Interval) else cls(value, value)

    @property
    def mid(self) -> float:
        return (self.low + self.high) / 2

    def __add__(self, other: "Interval | float") -> "Interval":
        other = Interval.of(other)
        return Interval(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Interval | float") -> "Interval":
        other = Interval.of(other)
        return Interval(self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Interval | float") -> "Interval":
        other = Interval.of(other)
        return Interval(self.low * other.low, self.high * other.high)

    def __truediv__(self, other: "Interval | float") -> "Interval":
        other = Interval.of(other)
        return Interval(self.low / other.high, self.high / other.low)

    def at_least(self, other: "Interval | float") -> "Interval":
        other = Interval.of(other)
        return Interval(max(self.low, other.low), max(self.high, other.high))

    def in_gib(self) -> str:
        """As text, such as `81-84`."""
        low, high = (f"{end / GIB:.{1 if 0 < abs(end) < 10 * GIB else 0}f}" for end in (self.low, self.high))
        return low if low == high else f"{low}-{high}"

    def in_brief(self) -> str:
        """A count as text, such as `450K-1.2M`."""
        low, high = brief(self.low), brief(self.high)
        return low if low == high else f"{low}-{high}"


ZERO = Interval(0, 0)


def brief(count: float) -> str:
    for size, letter in ((1e6, "M"), (1e3, "K")):
        if count >= size:
            return f"{count / size:.{0 if count >= 10 * size else 1}f}{letter}"
    return str(int(count))
