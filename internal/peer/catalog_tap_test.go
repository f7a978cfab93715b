package peer

import (
	"net"
	"sync"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/muxer/yamux"
)

// Tap sits between a host's streams and its encryption, where all protocols pass in the clear.
type Tap struct {
	mu       sync.Mutex
	sent     []byte
	received int
}

// Options returns those of a peer whose TCP connections go through the tap.
func (t *Tap) Options() Options {
	return Options{hostOptions: []libp2p.Option{libp2p.Muxer(yamux.ID, t)}}
}

// Traffic returns all that was sent, and how many bytes were received.
func (t *Tap) Traffic() (sent []byte, received int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sent, t.received
}

// NewConn makes Tap a multiplexer.
func (t *Tap) NewConn(secured net.Conn, isServer bool, scope network.PeerScope) (network.MuxedConn, error) {
	return yamux.DefaultTransport.NewConn(tappedConn{secured, t}, isServer, scope)
}

type tappedConn struct {
	net.Conn
	tap *Tap
}

func (c tappedConn) Write(data []byte) (int, error) {
	c.tap.mu.Lock()
	c.tap.sent = append(c.tap.sent, data...)
	c.tap.mu.Unlock()
	return c.Conn.Write(data)
}

func (c tappedConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	c.tap.mu.Lock()
	defer c.tap.mu.Unlock()
	c.tap.received += n
	return n, err
}
