package practice

import (
	"cmp"

	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/view"
)

// keepCounts updates one count for each message, and lists each user once. Its
// search still passes the same repeaters again and again.
type keepCounts struct{ roll }

func (k *keepCounts) Next(user Number, p *probe.Probe) (Number, bool) {
	k.counts[user]++
	p.Read(1)
	p.Step(counted, int64(user))
	if k.counts[user] == 1 {
		k.users.Append(user, p)
		p.Touch(1)
		p.Step(joined, int64(user))
	}
	return k.firstUnique(p), true
}

func (k *keepCounts) Clone() Solver { return &keepCounts{k.copy()} }

func (k *keepCounts) Draw(e probe.Event) view.Picture { return k.draw("users", k.counts.label, e) }

func (k *keepCounts) Explain(e probe.Event) string { return cmp.Or(k.counts.explain(e), k.explain(e)) }
