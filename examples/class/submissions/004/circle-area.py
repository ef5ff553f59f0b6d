"""Prints more decimals than the tolerance needs, so that rounding costs nothing."""

import math

radius = float(input())
print(f"{math.pi * radius**2:.9f}")
