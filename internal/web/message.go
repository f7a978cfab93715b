package web

import (
	"time"

	"github.com/peerdetect/peerdetect/websearch"
)

// The bounds of the exchange between a helper and an owner, which docs/web.md specifies.
const (
	// MaxLease is the most queries in one lease.
	MaxLease = 9
	// MaxAddresses is the most addresses in one answer.
	MaxAddresses = 30
	// LeaseTime is how long a lease lasts from its grant, or from its latest answer.
	LeaseTime = 15 * time.Second
)

// Job is a search as the task board knows it.
type Job struct {
	ID    string
	Parts map[string]int // by provider
	// Secret names and seals the results that helpers leave on the board. A resumed search has
	// the same one.
	Secret  []byte
	Resumed bool // so there may be such results
}

// Member is the colleague who sent a Request.
type Member struct{ ID, Name string }

// Request is a helper's message to an owner: answers, a claim, or both.
type Request struct {
	Job      string   `json:"job"`
	Provider string   `json:"provider"`
	Answers  []Answer `json:"answers,omitempty"`
	// Claim asks for a lease. It is how many more queries the helper may make today.
	Claim int `json:"claim,omitempty"`
}

// Answer says what became of one leased query.
type Answer struct {
	ID      string   `json:"id"`
	Outcome Outcome  `json:"outcome"`
	URLs    []string `json:"urls,omitempty"`
	Total   int      `json:"total,omitempty"`
	More    bool     `json:"more,omitempty"`    // the provider has a further page
	Missing []string `json:"missing,omitempty"` // the provider's engines that did not answer
}

// Outcome says whether a helper searched for a query.
type Outcome string

// The outcomes. A refused query goes to no other helper.
const (
	Searched Outcome = "searched"
	Refused  Outcome = "refused" // by the helper's provider
	Returned Outcome = "returned"
)

// Reply is an owner's answer to a Request. To a claim, one with no queries means "not now".
type Reply struct {
	Queries []Query `json:"queries,omitempty"`
	Secret  []byte  `json:"secret,omitempty"`
	End     bool    `json:"end,omitempty"` // the job has nothing more for this helper
}

// Query is one leased query.
type Query struct {
	ID string `json:"id"`
	websearch.Query
}
