"""Wrong: 3.14 is off by 5 parts in 10,000. Only a tiny circle passes, by its absolute error."""

radius = float(input())
print(f"{3.14 * radius**2:.9f}")
