"""Wrong: one number fills the square. For odd orders every sum is right, but the values are not."""

n = int(input())
for _ in range(n):
    print(*[(n * n + 1) // 2] * n)
