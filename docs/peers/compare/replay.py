"""A web log through one deque for each address: replay.py LOG LIMIT SECONDS."""
import re
import sys
from collections import defaultdict, deque
from datetime import datetime
from functools import cache
from operator import itemgetter

LINE = re.compile(r"(\S+) \S+ \S+ \[([^\]]+)\]")


@cache
def seconds(date):
    return int(datetime.strptime(date, "%d/%b/%Y:%H:%M:%S %z").timestamp())


def main(path, limit, window):
    with open(path) as log:
        requests = [(seconds(m[2]), m[1]) for m in map(LINE.match, log) if m]
    requests.sort(key=itemgetter(0))
    clients, allowed = defaultdict(deque), 0
    for now, client in requests:
        times = clients[client]
        while times and now - times[0] >= window:
            times.popleft()
        if len(times) < limit:
            times.append(now)
            allowed += 1
    print(allowed)


main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
