package dht

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	availableKey = "board/available"
	taskKey      = "board/task"
	taskLifetime = 10 * time.Minute
	// maxNotice bounds what is decoded of an available or a task record.
	maxNotice = 1 << 10
)

// Board is where members offer and find web searches. It has three kinds of record, which
// docs/web.md specifies: available, task and result. None holds any of the text searched for.
//
// Replicas cannot make a claim exclusive, so the board only brings helper and owner together.
// The owner grants leases itself.
type Board struct{ node *Node }

// Board returns the community's task board.
func (n *Node) Board() Board { return Board{n} }

// Availability says what an idle helper can do.
type Availability struct {
	Providers []string `json:"providers"`
	Capacity  int      `json:"capacity"` // the queries that it has left today
}

// Task is a job's work for one provider.
type Task struct {
	Owner    peer.ID `json:"-"` // set by Tasks, from the record's signature
	Job      string  `json:"job"`
	Provider string  `json:"provider"`
	Parts    int     `json:"parts"`
}

// Announce says, for a Short time, that this member is available.
func (b Board) Announce(ctx context.Context, a Availability) error {
	value, err := json.Marshal(a)
	if err == nil {
		_, err = b.node.Put(ctx, availableKey, "", value, Short)
	}
	return err
}

// Post puts tasks up for ten minutes, and shows them to the helpers that can do them.
func (b Board) Post(ctx context.Context, tasks []Task) error {
	if err := b.keep(ctx, tasks, func(t Task) ([]byte, error) { return json.Marshal(t) }); err != nil {
		return err
	}
	b.node.Spread(ctx, taskKey)
	_, err := b.node.Replicate(ctx, taskKey)
	// Spread reached only the connected members.
	available, _ := b.node.Get(ctx, availableKey) // what is held is of use even when nobody answers
	each(available, func(r Record) {
		a, valid := decodeNotice[Availability](r)
		able := slices.ContainsFunc(tasks, func(t Task) bool { return slices.Contains(a.Providers, t.Provider) })
		if valid && able && a.Capacity > 0 && r.Owner != b.node.self && !b.node.transport.connected(r.Owner) {
			_ = b.node.offer(ctx, r.Owner, taskKey) // else it learns at its next Refresh
		}
	})
	return err
}

// Withdraw takes tasks down.
func (b Board) Withdraw(ctx context.Context, tasks []Task) error {
	err := b.keep(ctx, tasks, func(Task) ([]byte, error) { return nil, nil })
	b.node.Spread(ctx, taskKey)
	return err
}

func (b Board) keep(ctx context.Context, tasks []Task, encode func(Task) ([]byte, error)) error {
	for _, task := range tasks {
		value, encodeErr := encode(task)
		record, signErr := b.node.Sign(taskKey, task.Job+"/"+task.Provider, value, taskLifetime)
		if err := errors.Join(encodeErr, signErr); err != nil {
			return err
		}
		if err := b.node.Keep(ctx, record); err != nil {
			return err
		}
	}
	return nil
}

// Refresh looks for tasks that their owners did not show to this member.
func (b Board) Refresh(ctx context.Context) error { return b.node.Refresh(ctx, taskKey) }

// Tasks lists the other members' tasks that this one knows of. It asks nobody.
func (b Board) Tasks(ctx context.Context) ([]Task, error) {
	open := slices.DeleteFunc(b.node.Held(taskKey), func(h Header) bool {
		return h.Size == 0 || h.Size > maxNotice || h.Owner == b.node.self
	})
	records, err := b.node.Read(ctx, idsOf(open))
	var tasks []Task
	for _, r := range records {
		if task, valid := decodeNotice[Task](r); valid {
			task.Owner = r.Owner
			tasks = append(tasks, task)
		}
	}
	return tasks, err
}

func decodeNotice[T any](r Record) (notice T, valid bool) {
	valid = len(r.Value) <= maxNotice && json.Unmarshal(r.Value, &notice) == nil
	return notice, valid
}
