package peer

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/localcall"
)

// A member who wants documents sends their hashes, and nothing else, again and again until the
// answers are final. So an owner never needs to reach them, and nothing is lost with a connection.
const requestProtocol = "/request/1.0.0"

// MostRequested is how many documents one message may ask for.
const MostRequested = 100

var (
	extension     = regexp.MustCompile(`^\.[0-9A-Za-z]{1,8}$`)
	errBadAnswers = errors.New("the answers do not fit the request")
)

type wanted struct {
	Documents []string `json:"documents"`
}

// An Answer is what an owner says of one document.
type Answer struct {
	State library.RequestState `json:"state"`
	// Extension is that of a granted file. The rest of its name may be a student's.
	Extension string `json:"extension,omitempty"`
}

type answers struct {
	Answers []Answer `json:"answers"`
}

// A Request asks one member for documents.
type Request struct {
	Community, Owner string
	Documents        []string
	// Urgent dials an owner who was away a moment ago.
	Urgent bool
}

// Ask returns the owner's answer for each document, as it stands.
func (c *Client) Ask(ctx context.Context, r Request) ([]Answer, error) {
	return localcall.Call[[]Answer](ctx, c.local, "ask", localcall.Repeatable, r)
}

func (p *Peer) askForDocuments(ctx context.Context, r Request) ([]Answer, error) {
	c, err := p.community(r.Community)
	if err != nil {
		return nil, err
	}
	owner, err := peer.Decode(r.Owner)
	if err != nil || !c.admits(owner) {
		return nil, errOutsider
	}
	l := c.link(owner)
	c.mu.Lock()
	away := time.Now().Before(l.redial)
	c.mu.Unlock()
	if away && !r.Urgent {
		return nil, errOffline
	}
	s, err := c.host.NewStream(ctx, owner, c.prefix+requestProtocol)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	defer context.AfterFunc(ctx, func() { reset(s) })()
	got, err := ask[answers](s, wanted{r.Documents}, smallMessage)
	if err == nil && (len(got.Answers) != len(r.Documents) || slices.ContainsFunc(got.Answers, Answer.malformed)) {
		return nil, errBadAnswers
	}
	return got.Answers, err
}

func (a Answer) malformed() bool {
	return !slices.Contains([]library.RequestState{library.Deferred, library.Waiting, library.Granted, library.Declined, library.Gone}, a.State) ||
		a.Extension != "" && !extension.MatchString(a.Extension)
}

func (c *community) answerRequest(s network.Stream) {
	defer s.Close()
	asked, err := readMessage[wanted](s, smallMessage)
	if err != nil || len(asked.Documents) > MostRequested {
		return
	}
	taken, err := c.lib.TakeRequests(c.Ctx, c.id, s.Conn().RemotePeer().String(), asked.Documents, time.Now())
	if err != nil {
		c.log.Warn("taking a request", "error", err)
		return
	}
	reply := answers{make([]Answer, len(taken))}
	for i, a := range taken {
		if reply.Answers[i].State = a.State; a.State == library.Granted {
			reply.Answers[i].Extension = extension.FindString(filepath.Ext(a.File))
		}
	}
	_ = writeMessage(s, reply) // they will ask again
}
