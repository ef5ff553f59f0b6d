"""Times and sizes as people read them."""

MIB = 1 << 20


def seconds(value: float) -> str:
    if value >= 1:
        return f"{round(value, 3):g} s"
    return f"{value * 1000:.1f} ms" if value < 0.00995 else f"{value * 1000:.0f} ms"


def mebibytes(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0") + " MB"


def size(count: int) -> str:
    if count >= MIB:
        return mebibytes(count / MIB)
    return f"{count / 1024:.1f} KB" if count >= 1024 else f"{count} B"
