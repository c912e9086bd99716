package check

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/ratelab/sim"
)

// epochTime is a date in milliseconds, which needs more than 32 bits.
const epochTime = 1_700_000_000_000

func requests(name string, r rule, times ...int64) test {
	return test{name: name, input: input{rules: []rule{r}, items: items(sim.Request, "", times...)}}
}

func (t test) hinting(hint string) test {
	t.hint = hint
	return t
}

// randomTimes are dense enough to fill the rule, with now and then a silence.
func randomTimes(r *rand.Rand, size int, fill rule) []int64 {
	times, now := make([]int64, size), r.Int64N(fill.window)
	for i := range times {
		now += r.Int64N(fill.window/fill.limit + 2)
		if r.IntN(20) == 0 {
			now += r.Int64N(2 * fill.window)
		}
		times[i] = now
	}
	return times
}

func randomRule(r *rand.Rand, size int) rule {
	limit := 1 + r.Int64N(int64(2+size/50))
	return rule{limit, 2*limit + r.Int64N(10)}
}

func limiter() Problem {
	return Problem{
		Name: "limiter", Simulated: sim.Limiter, firstLine: rulesLine, verdicts: true,
		Task: `Allow a request if fewer than limit were allowed in the window before it.
A request exactly one window old has left, and a denied one never counts.
Line 1: limit window. Line 2: the times, which never decrease.
Print true or false for each request.`,
		examples: []test{
			requests("the window is a queue", rule{3, 100}, 1, 2, 3, 100, 101, 102),
			requests("a burst across a clock boundary", rule{2, 100}, 99, 99, 100, 100),
		},
		edges: []test{
			requests("one request, at time 0", rule{1, 1}, 0),
			requests("exactly one window later", rule{1, 1000}, 1, 1000, 1001, 2001),
			requests("a client that keeps trying", rule{3, 1000}, 0, 300, 600, 900, 1200, 1500, 1800, 2100),
			requests("many at one instant, then a silence", rule{3, 10}, 5, 5, 5, 5, 90, 90, 90, 90),
			requests("times past 32 bits", rule{1, 1000}, epochTime, epochTime+999, epochTime+1001),
		},
		random: func(r *rand.Rand, size int) input {
			limit := randomRule(r, size)
			return requests("", limit, randomTimes(r, size, limit)...).input
		},
		speed: func() []test {
			return []test{
				requests("200,000 requests, 50 per 100", rule{50, 100}, upTo(0, 199_999)...).
					hinting("Does it read times that left the window long ago? Drop them."),
				requests("600,000 requests, 250,000 per 300,000", rule{250_000, 300_000}, upTo(0, 599_999)...).
					hinting("Does each request read, copy or shift the whole window? Taking the oldest should move nothing."),
			}
		},
	}
}

func perUser() Problem {
	from := func(key string, times ...int64) []item { return items(sim.Request, key, times...) }
	// among deals the times to the users that pick chooses.
	among := func(times []int64, pick func(i int) int) []item {
		all := from("", times...)
		for i := range all {
			all[i].key = "u" + strconv.Itoa(pick(i))
		}
		return all
	}
	under := func(name string, rules []rule, groups ...[]item) test {
		return test{name: name, input: input{rules: rules, items: slices.Concat(groups...)}}
	}
	both := []rule{{2, 5}, {5, 30}}
	return Problem{
		Name: "per-user", Simulated: sim.Limiter, firstLine: rulesLine, verdicts: true,
		Task: `Limit each key on its own. Allow a request if every rule has room for it,
and only then record it. A request exactly one window old has left.
Line 1: limit window, once per rule. Line 2: key@time items, in time order.
Print true or false for each request.`,
		examples: []test{
			under("two users", []rule{{2, 1000}}, from("alice", 100, 500), from("bob", 600), from("alice", 1200, 1300)),
			under("two rules", both, from("/api/a", upTo(0, 31)...)),
		},
		edges: []test{
			under("keys that differ only in case", []rule{{1, 10}}, from("a", 0), from("A", 0), from("a", 9, 10)),
			under("a burst across a clock boundary", []rule{{2, 100}}, from("a", 99, 99), from("b", 100), from("a", 100, 100)),
			under("denied by one rule, recorded in neither", []rule{{2, 10}, {1, 3}}, from("a", 0, 1, 2, 3, 9, 10, 13)),
			under("two users in turn", both, among(upTo(0, 65), func(i int) int { return i % 2 })),
			under("a quiet user returns", both, from("a", 0, 1, 5, 6, 10), from("b", 20), from("a", 29, epochTime)),
		},
		random: func(r *rand.Rand, size int) input {
			rules, users := []rule{randomRule(r, size)}, 2+r.IntN(3)
			times := randomTimes(r, size, rule{rules[0].limit * int64(users), rules[0].window})
			for range r.IntN(3) {
				last := rules[len(rules)-1]
				rules = append(rules, rule{2*last.limit + 1, 3*last.window + r.Int64N(5)})
			}
			return input{rules: rules, items: among(times, func(int) int { return r.IntN(users) })}
		},
		speed: func() []test {
			return []test{
				under("200,000 requests from 100,000 users", []rule{{1, 150_000}}, among(upTo(0, 199_999), func(i int) int { return i % 100_000 })).
					hinting("Does each request visit every user, or search one shared list? Keep a queue for each key."),
				under("600,000 requests from one user", []rule{{250_000, 300_000}}, from("a", upTo(0, 599_999)...)).
					hinting("Does each request read, copy or shift its user's whole window? Taking the oldest should move nothing."),
			}
		},
	}
}

func hitCounter() Problem {
	hits := func(times ...int64) []item { return items(sim.Hit, "", times...) }
	counts := func(times ...int64) []item { return items(sim.Count, "", times...) }
	// A hit counter has no limit, but the simulator needs one, and this is never reached.
	const noLimit = 1_000_000
	within := func(name string, window int64, groups ...[]item) test {
		return test{name: name, input: input{rules: []rule{{noLimit, window}}, items: slices.Concat(groups...)}}
	}
	return Problem{
		Name: "hit-counter", Simulated: sim.Limiter, firstLine: windowLine,
		Task: `Record hits, and say how many are in the window that ends at a given time.
A hit exactly one window old has left.
Line 1: the window. Line 2: hit@time and count@time items, in time order.
Print one number for each count.`,
		examples: []test{within("the last 300 seconds", 300, hits(1, 2, 3), counts(4), hits(300), counts(300, 301))},
		edges: []test{
			within("no hits", 300, counts(0, 1000)),
			within("many in one second", 300, hits(7, 7, 7), counts(7), hits(7), counts(7, 306, 307)),
			within("a slot that comes round again", 10, hits(3, 3, 13), counts(13), hits(43), counts(44)),
			within("a window of 1", 1, hits(0), counts(0, 1), hits(1, 2), counts(2)),
			within("times past 32 bits", 300, hits(epochTime), counts(epochTime+299, epochTime+300)),
		},
		random: func(r *rand.Rand, size int) input {
			density := randomRule(r, size)
			all := hits(randomTimes(r, size, density)...)
			for i := range all {
				if r.IntN(3) == 0 || i == size-1 {
					all[i].op = sim.Count
				}
			}
			return within("", density.window, all).input
		},
		speed: func() []test {
			var flood []item
			for second := range int64(600) {
				flood = append(append(flood, slices.Repeat(hits(second), 970)...), slices.Repeat(counts(second), 30)...)
			}
			return []test{within("a flood of 600,000 hits and counts", 300, flood).
				hinting("Does each count read every hit? Drop the old ones from a deque, or keep one count for each second.")}
		},
	}
}
