"""Python's values, unwrapped into the few kinds that the library takes."""

import datetime as dt
import numbers
import sys
from decimal import Decimal
from enum import Enum
from typing import Any

from ._native import Column

EPOCH = dt.datetime(1970, 1, 1)
MICROSECOND = dt.timedelta(microseconds=1)
LONGEST_SPAN = 2**63 - 1


class Cells:
    """Makes the columns of one table from Python's objects."""

    def __init__(self) -> None:
        self.offsets: set[dt.timedelta] = set()
        """The offsets from UTC of the times so far."""

    def column(self, values: list[Any]) -> Column:
        return Column.from_objects(values, self._simplify)

    def _simplify(self, value: Any) -> object:
        # A value can be of these packages' types only if they are imported already.
        pandas, numpy = sys.modules.get("pandas"), sys.modules.get("numpy")
        if pandas and (value is pandas.NA or value is pandas.NaT):
            return None
        if numpy and isinstance(value, numpy.datetime64 | numpy.timedelta64):
            return None if numpy.isnat(value) else _numpy_time(value)
        if isinstance(value, bool) or numpy and isinstance(value, numpy.bool_):
            return "true" if value else "false"
        if numpy and isinstance(value, numpy.floating):
            # Through its own shortest text, or a float32 of 0.1 would be 0.10000000149.
            return float(str(value))
        if isinstance(value, Enum):
            return self._simplify(value.value)
        if isinstance(value, numbers.Integral):
            return "digits", str(value)
        if isinstance(value, Decimal):
            return None if value.is_nan() else ("digits", _digits(value))
        if isinstance(value, numbers.Real):
            return float(value)
        if isinstance(value, dt.timedelta):
            return "span", max(-LONGEST_SPAN, min(_microseconds(value), LONGEST_SPAN))
        if isinstance(value, dt.datetime | dt.time) and (offset := value.utcoffset()) is not None:
            self.offsets.add(offset)
            value = value.replace(tzinfo=None)
        if isinstance(value, dt.datetime):
            return "moment", _microseconds(value - EPOCH)
        if isinstance(value, dt.date):
            return "moment", _microseconds(value - EPOCH.date())
        # Joining makes a plain string of any subclass.
        return None if value is None else "".join(str(value))


def _digits(number: Decimal) -> str:
    # An absurd exponent is left for the library to refuse, and not written out.
    return format(number, "f") if abs(number.adjusted()) < 100 else str(number)


def _microseconds(span: dt.timedelta) -> int:
    # pandas' spans have nanoseconds too.
    return span // MICROSECOND + int(getattr(span, "nanoseconds", 0) >= 500)


def _numpy_time(value: Any) -> tuple[str, int]:
    kind = value.dtype.kind
    if value.dtype.name.endswith("[ns]"):
        microseconds = (int(value.astype("i8")) + 500) // 1000
    else:
        microseconds = int(value.astype(f"{kind}8[us]").astype("i8"))
    return "span" if kind == "m" else "moment", microseconds


def text_of(value: object) -> str:
    """A value as it would be typed: 7.0 is `7`, and a day is `2026-05-03`."""
    return Cells().column([value]).texts()[0]
