"""The sliding window on collections.deque: loop.py REQUESTS LIMIT WINDOW."""
import sys
from collections import deque


def main(requests, limit, window):
    times, allowed = deque(), 0
    for now in range(requests):
        while times and now - times[0] >= window:
            times.popleft()
        if len(times) < limit:
            times.append(now)
            allowed += 1
    print(allowed)


main(*map(int, sys.argv[1:]))
