"""A right answer to `ratelab check limiter`."""
from collections import deque


def main():
    limit, window = map(int, input().split())
    times, verdicts = deque(), []
    for now in map(int, input().split()):
        while times and now - times[0] >= window:
            times.popleft()
        verdicts.append("true" if len(times) < limit else "false")
        if len(times) < limit:
            times.append(now)
    print(" ".join(verdicts))


main()
