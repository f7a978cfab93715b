package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

// RequestState says how far a request for a colleague's document has got.
type RequestState string

// The states. From Deferred to Gone they are also the owner's answers on the wire.
const (
	Queued   RequestState = "queued"   // the owner has not been reached
	Deferred RequestState = "deferred" // the owner has too many of this member's already
	Waiting  RequestState = "waiting"  // the owner has it, and has not decided
	Granted  RequestState = "granted"
	Declined RequestState = "declined"
	Gone     RequestState = "gone"     // the document is no longer published, or its owner no member
	Received RequestState = "received" // the document has been compared with the check
	Failed   RequestState = "failed"
)

// Open reports whether the state may still change by itself. An owner who declined may yet grant.
func (s RequestState) Open() bool { return s != Gone && s != Received && s != Failed }

// What one member may put before an owner.
const (
	mostWaiting    = 20
	requestsPerDay = 50
)

// A SentRequest asks a colleague for a document that one check could only estimate.
type SentRequest struct {
	Check     string           `json:"check"`
	CheckName string           `json:"check_name"`
	Document  string           `json:"document"` // the file's hash
	Title     string           `json:"title"`    // as it is published; empty once it is not
	Community string           `json:"community"`
	Owner     string           `json:"member"`
	Name      string           `json:"name"` // the owner's
	Asked     time.Time        `json:"asked"`
	State     RequestState     `json:"state"`
	Reason    *message.Message `json:"reason,omitempty"` // why it failed
}

// QueueRequest stores a request, in place of an earlier one of its check for the same document.
func (l *Library) QueueRequest(ctx context.Context, r SentRequest) error {
	_, err := l.db.ExecContext(ctx, "REPLACE INTO requests_sent (check_id, document, community, owner, name, asked, state) VALUES (?, ?, ?, ?, ?, ?, ?)",
		r.Check, r.Document, r.Community, r.Owner, r.Name, r.Asked.Unix(), Queued)
	return err
}

// SetRequestState stores a request's State and Reason, unless another process has completed it.
func (l *Library) SetRequestState(ctx context.Context, r SentRequest) error {
	reason, err := json.Marshal(r.Reason)
	if err == nil {
		_, err = l.db.ExecContext(ctx, "UPDATE requests_sent SET state = ?, reason = ? WHERE check_id = ? AND document = ? AND state != ?",
			r.State, string(reason), r.Check, r.Document, Received)
	}
	return err
}

// SentRequests lists this home's requests, the latest first.
func (l *Library) SentRequests(ctx context.Context) ([]SentRequest, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, r *SentRequest) error {
		var asked int64
		var reason []byte
		var members bool
		if err := rows.Scan(&r.Check, &r.CheckName, &r.Document, &r.Community, &r.Owner, &r.Name, &asked, &r.State, &reason, &r.Title, &members); err != nil {
			return err
		}
		if r.Asked = time.Unix(asked, 0); !members && r.State.Open() {
			r.State = Gone
		}
		return json.Unmarshal(reason, &r.Reason)
	}, `SELECT r.check_id, c.name, r.document, r.community, r.owner, r.name, r.asked, r.state, r.reason,
		coalesce((SELECT title FROM catalog_entries e WHERE e.community = r.community AND e.document = r.document AND e.owner = r.owner), ''),
		(SELECT count(*) = 2 FROM members m JOIN communities k ON k.id = m.community WHERE m.community = r.community AND m.id IN (r.owner, k.self))
		FROM requests_sent r JOIN checks c ON c.id = r.check_id ORDER BY r.rowid DESC`)
}

// OwnersOf returns the ids of the members whom this home knows to publish a document.
func (l *Library) OwnersOf(ctx context.Context, community, document string) ([]string, error) {
	return selectAll(ctx, l.db, column[string], "SELECT owner FROM catalog_entries WHERE community = ? AND document = ?", community, document)
}

// An Answer is what an owner says of a document.
type Answer struct {
	State RequestState
	File  string // the name of the document's file
}

// TakeRequests answers a member's requests for documents, and keeps those that are new for the
// user to decide, as far as the member's allowance goes.
func (l *Library) TakeRequests(ctx context.Context, community, member string, documents []string, now time.Time) ([]Answer, error) {
	answers, room, err := answersTo(ctx, l.db, community, member, documents, now)
	if err != nil || room <= 0 || !slices.ContainsFunc(answers, func(a Answer) bool { return a.State == Deferred }) {
		return answers, err // asking again, which members do often, writes nothing
	}
	err = l.write(ctx, func(tx *sql.Tx) (err error) {
		answers, room, err = answersTo(ctx, tx, community, member, documents, now)
		for i := 0; i < len(answers) && room > 0 && err == nil; i++ {
			if answers[i].State == Deferred {
				answers[i].State, room = Waiting, room-1
				_, err = tx.ExecContext(ctx, "INSERT OR IGNORE INTO requests_received (community, document, member, asked, state) VALUES (?, ?, ?, ?, ?)",
					community, documents[i], member, now.Unix(), Waiting)
			}
		}
		return err
	})
	return answers, err
}

// answersTo gives a new request as Deferred, and says how many more the member may make.
func answersTo(ctx context.Context, q querier, community, member string, documents []string, now time.Time) (_ []Answer, room int, _ error) {
	answers, err := selectAll(ctx, q, func(rows *sql.Rows, a *Answer) error { return rows.Scan(&a.State, &a.File) },
		`SELECT CASE (SELECT min(served) FROM publications WHERE document = j.value AND community = ?1)
			WHEN 1 THEN 'granted'
			WHEN 0 THEN coalesce((SELECT state FROM requests_received WHERE document = j.value AND community = ?1 AND member = ?2), 'deferred')
			ELSE 'gone' END,
		coalesce((SELECT file FROM documents WHERE content = j.value), '') FROM json_each(?3) j ORDER BY j.key`, community, member, jsonList(documents))
	if err != nil {
		return nil, 0, err
	}
	room, err = first(selectAll(ctx, q, column[int], `SELECT min(? - count(*) FILTER (WHERE state = 'waiting'), ? - count(*) FILTER (WHERE asked > ?))
		FROM requests_received WHERE community = ? AND member = ?`, mostWaiting, requestsPerDay, now.Add(-24*time.Hour).Unix(), community, member))
	return answers, room, err
}

// MayDownload reports whether a document is granted to a member, or served to all of their community:
// that is, published there, and nowhere in it as fingerprints only.
func (l *Library) MayDownload(ctx context.Context, community, member, document string) (bool, error) {
	answers, _, err := answersTo(ctx, l.db, community, member, []string{document}, time.Now())
	return err == nil && answers[0].State == Granted, err
}

// A ReceivedRequest is a colleague's request for one of this home's documents.
type ReceivedRequest struct {
	Number        int64        `json:"number"`
	Community     string       `json:"community"`
	CommunityName string       `json:"community_name"`
	Member        string       `json:"member"`
	Name          string       `json:"name"`     // the member's
	Document      string       `json:"document"` // the id of the library's document that is published
	Title         string       `json:"title"`    // as the library has it
	Asked         time.Time    `json:"asked"`
	State         RequestState `json:"state"`
}

// ReceivedRequests lists colleagues' requests: those that wait, and then the rest, the latest first.
func (l *Library) ReceivedRequests(ctx context.Context) ([]ReceivedRequest, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, r *ReceivedRequest) error {
		var asked int64
		err := rows.Scan(&r.Number, &r.Community, &r.CommunityName, &r.Member, &r.Name, &r.Document, &r.Title, &asked, &r.State)
		r.Asked = time.Unix(asked, 0)
		return err
	}, `SELECT r.number, r.community, c.name, r.member, m.name, d.id, d.title, r.asked, r.state FROM requests_received r
		JOIN communities c ON c.id = r.community JOIN members m ON m.community = r.community AND m.id = r.member
		JOIN documents d ON d.id = (SELECT described_by FROM publications WHERE document = r.document AND community = r.community)
		ORDER BY r.state != 'waiting', r.number DESC`)
}

// DecideRequest makes a colleague's request Granted or Declined, or returns ErrNotFound.
func (l *Library) DecideRequest(ctx context.Context, number int64, state RequestState) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return changeOne(ctx, tx, "UPDATE requests_received SET state = ? WHERE number = ?", state, number)
	})
}
