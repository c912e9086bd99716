// Package redislane gives a real Redis server a lane: one store, which all of a
// run's servers share. It cannot be rewound, so it is for runs with no screen.
package redislane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/limiter"
	"example.com/ratelab/algos/limiter/redisstore"
	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/view"
	"example.com/ratelab/sim"
)

// Name is the lane's name.
const Name = "redis"

const (
	callTimeout = 2 * time.Second
	// slack is how long a run may stand still, as when it is suspended.
	slack = 24 * time.Hour
)

// With calls run with the lane, for one run of the stream, and then removes the
// lane's keys however that ended. If Redis fails, the context given to run is
// cancelled with the failure as its cause.
func With(ctx context.Context, url string, settings sim.Settings, stream *sim.Stream,
	run func(context.Context, sim.Contender) error,
) error {
	if problem := settings.Task(); problem.Name != sim.Limiter {
		return fmt.Errorf("the %s lane is a limiter, and this problem is %s", Name, problem.Name)
	}
	client, err := redisstore.NewClient(url)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	config := configure(settings.Policy, stream)
	store, err := connect(ctx, client, config)
	if err != nil {
		return err
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	l := &lane{store: store, ctx: ctx, fail: fail}
	err = run(ctx, sim.Contender{
		About: algos.About{Name: Name, Kind: algos.Exact, Summary: "One real Redis that all the servers share"},
		New:   func(*sim.Stream) sim.Machine { return l },
	})
	if left := l.forget(); left != nil {
		return errors.Join(err, fmt.Errorf("the keys %s* are left to expire: %w", config.Prefix, left))
	}
	return err
}

// configure keeps keys for longer than the slowest run that has no call time out.
// The stream's own times say nothing about how long it takes to run.
func configure(policy algos.Policy, stream *sim.Stream) redisstore.Config {
	config := redisstore.Config{
		Edge:    policy.Edge,
		Prefix:  "ratelab:run:" + rand.Text() + ":",
		Timeout: callTimeout,
		Keep:    slack + time.Duration(stream.Len())*callTimeout,
	}
	for _, rule := range policy.Rules {
		config.Rules = append(config.Rules, limiter.Rule{Limit: rule.Limit, Window: time.Duration(rule.Window)})
	}
	return config
}

// connect makes sure that keys can be removed before any is written.
func connect(ctx context.Context, client *redis.Client, config redisstore.Config) (*redisstore.Store, error) {
	store, err := redisstore.New(client, config)
	if err != nil {
		return nil, err
	}
	return store, store.Forget(ctx, keyName(0))
}

// keyName is a key's number, so that no address from a log is sent anywhere.
func keyName(key sim.Key) string { return strconv.Itoa(int(key)) }

// lane is a sim.Machine. It holds the run's context because Apply takes none.
type lane struct {
	store *redisstore.Store
	ctx   context.Context
	fail  context.CancelCauseFunc
	used  sim.Key // no key from this one on has been written
}

func (l *lane) Apply(_ int, item sim.Item, _ *probe.Probe) (int64, bool) {
	if l.ctx.Err() != nil {
		return 0, false
	}
	l.used = max(l.used, item.Key+1)
	// A call that was abandoned could write its key after the keys are removed.
	answer, err := l.call(context.WithoutCancel(l.ctx), item)
	if err != nil {
		l.fail(err)
	}
	return answer, item.Op != sim.Hit
}

func (l *lane) call(ctx context.Context, item sim.Item) (int64, error) {
	key, at := keyName(item.Key), item.At.UTC()
	switch item.Op {
	case sim.Request:
		verdict, err := l.store.AllowAt(ctx, key, at)
		return sim.Verdict(verdict.Allowed), err
	case sim.Allowed:
		verdict, err := l.store.AllowedAt(ctx, key, at)
		return sim.Verdict(verdict.Allowed), err
	case sim.Count:
		count, err := l.store.CountAt(ctx, key, at)
		return int64(count), err
	default:
		return 0, l.store.HitAt(ctx, key, at)
	}
}

func (l *lane) forget() error {
	names := make([]string, l.used)
	for key := range l.used {
		names[key] = keyName(key)
	}
	return l.store.Forget(context.WithoutCancel(l.ctx), names...)
}

// The state is on the server, where it can be neither counted, drawn nor copied.

func (l *lane) Held() algos.Held                        { return algos.Held{} }
func (l *lane) Show(probe.Event) (view.Picture, string) { return nil, "" }
func (l *lane) Clone() sim.Machine                      { panic("the redis lane cannot be rewound") }
