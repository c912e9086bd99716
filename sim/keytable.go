package sim

import (
	"slices"

	"example.com/ratelab/algos"
)

// keyTable holds the clients of the keys in use. Its entries are dense and in a
// fixed order, so that a clone costs only the live keys and a replay drops the
// same ones.
type keyTable struct {
	known   int // keys in the stream
	servers int
	drops   bool

	live []keyEntry
	// place is one more than each key's index in live. It is made on first use,
	// which spares the clones that are only stored.
	place []int32
	hand  int // where the sweep goes on
	owed  int // visits that new keys have added to the next sweep
}

type keyEntry struct {
	key     Key
	clients []algos.Client // by server
}

// absent reports whether a server has yet to see the key.
func absent(client *algos.Client) bool { return *client == algos.Client{} }

func (t *keyTable) len() int { return len(t.live) }

// clients returns a key's clients, adding the key if it is not held.
func (t *keyTable) clients(key Key) []algos.Client {
	if t.place == nil {
		t.place = make([]int32, max(t.known, 1))
		for i, entry := range t.live {
			t.place[entry.key] = int32(i + 1)
		}
	}
	if t.place[key] == 0 {
		t.live = append(t.live, keyEntry{key, make([]algos.Client, t.servers)})
		t.place[key] = int32(len(t.live))
		t.owed = 2
	}
	return t.live[t.place[key]-1].clients
}

// sweep moves a clock hand on past one live key, dropping the idle ones that it
// meets, and returns what they held. Passing two more for each new key keeps
// the table within twice the live keys.
func (t *keyTable) sweep(now algos.Time, current Key) (freed algos.Held) {
	for visits := 1 + t.owed; t.drops && visits > 0; {
		if t.hand >= len(t.live) {
			t.hand = 0
		}
		entry := t.live[t.hand]
		if entry.key == current || !entry.idle(now) {
			t.hand++
			visits--
			continue
		}
		freed = freed.Plus(entry.held())
		last := len(t.live) - 1
		t.live[t.hand] = t.live[last]
		t.place[t.live[last].key] = int32(t.hand + 1)
		t.place[entry.key] = 0
		t.live = slices.Delete(t.live, last, last+1)
	}
	t.owed = 0
	return freed
}

func (t *keyTable) clone() keyTable {
	clone := *t
	clone.place, clone.live = nil, slices.Clone(t.live)
	for i, entry := range t.live {
		clients := make([]algos.Client, t.servers)
		for server := range clients {
			if client := &entry.clients[server]; !absent(client) {
				clients[server] = client.Clone()
			}
		}
		clone.live[i].clients = clients
	}
	return clone
}

func (e keyEntry) idle(now algos.Time) bool {
	for i := range e.clients {
		if client := &e.clients[i]; !absent(client) && !client.Idle(now) {
			return false
		}
	}
	return true
}

func (e keyEntry) held() (held algos.Held) {
	for i := range e.clients {
		if client := &e.clients[i]; !absent(client) {
			held = held.Plus(client.Held())
		}
	}
	return held
}
