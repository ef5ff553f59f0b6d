"""Wrong: it counts up from 1, and runs out of questions."""

n = int(input())
guess = 1
while guess < n:
    print("?", guess, flush=True)
    if input() == "=":
        break
    guess += 1
print("!", guess, flush=True)
