"""Errors and warnings. Their words come from the library."""


class _Message(Exception):
    def __init__(
        self,
        text: str,
        *,
        code: str = "",
        file: str | None = None,
        sheet: str | None = None,
        line: int | None = None,
        column: str | None = None,
    ) -> None:
        super().__init__(text)
        self.code = code
        """A name such as `not-a-number`, the same in every language and every release."""
        self.file = file
        """The path, or a name such as `results` or `roster` for a table in memory."""
        self.sheet = sheet
        """The sheet of a workbook, or the table of a web page."""
        self.line = line
        """From 1. In a table in memory the headers are line 1, so the row is at position `line - 2`."""
        self.column = column
        """The column's header."""


class StandingsError(_Message):
    """Why there is no answer: a mistake in the rules, the options or a table."""

    __module__ = "standings"


class StandingsWarning(_Message, UserWarning):
    """The standings may not be what was meant."""

    __module__ = "standings"


class StandingsNote(StandingsWarning):
    """A choice was made, such as which column is the competitor."""

    __module__ = "standings"
