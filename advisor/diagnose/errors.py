"""Which of a log's errors is the one that stopped the server."""

from advisor.diagnose.model import Quote

# Errors further apart than this many lines belong to different incidents.
GAP = 300


class Errors:
    """The first error of the incident that was fatal; if none was, of the last incident."""

    def __init__(self) -> None:
        self._first: Quote | None = None
        self._earlier: Quote | None = None  # stands in when a fatal incident shows no error of its own
        self._wrapper: Quote | None = None
        self._last_line = 0
        self._fatal = self._ready = False
        self._opener: Quote | None = None
        self._closer: Quote | None = None

    @property
    def settled(self) -> bool:
        return self._fatal and self._first is not None

    @property
    def fatal(self) -> bool:
        return self._fatal

    @property
    def first(self) -> Quote | None:
        return self._first or self._earlier or self._wrapper

    @property
    def generic(self) -> Quote | None:
        """The line that says that the server died. The last such line is the one that people see."""
        return self._closer or self._opener

    @property
    def candidates(self) -> list[Quote]:
        """The real errors that may yet be reported."""
        return [each for each in (self._first, self._earlier) if each]

    def wants(self, line: int) -> bool:
        """Note an error on this line, and say whether it is the first of its incident."""
        self._advance(line)
        return self._first is None

    def error(self, quote: Quote, fatal: bool = False) -> None:
        if self.wants(quote.line):
            self._first = quote
        self._fatal |= fatal

    def kills(self, quote: Quote) -> None:
        """An error that the server has outlived, such as a refused request, did not cause this one."""
        if self._ready and not self._fatal:
            self._first = None
        self.error(quote, fatal=True)

    def wraps(self, quote: Quote) -> None:
        self._wrapper = self._wrapper or quote

    def opens(self, quote: Quote) -> None:
        self._advance(quote.line)
        if not self._fatal:
            self._earlier, self._first = self._first, None
        self._fatal = True
        self._opener = self._opener or quote

    def ends(self, quote: Quote) -> None:
        self._advance(quote.line)
        self._fatal = True
        self._closer = quote

    def recovered(self) -> None:
        self.started()
        self._ready = True

    def started(self) -> None:
        """The server got further, so what came before did not stop it."""
        if not self._fatal:
            self._first = self._wrapper = None

    def _advance(self, line: int) -> None:
        if not self._fatal and line - self._last_line > GAP:
            self._first = self._wrapper = None
        self._last_line = line
