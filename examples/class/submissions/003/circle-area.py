"""Wrong: two decimals are too few. Only large circles pass, by their relative error."""

import math

radius = float(input())
print(f"{math.pi * radius**2:.2f}")
