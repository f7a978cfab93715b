package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

const maxRedirects = 5

var (
	errRedirects  = message.New("page-redirects-too-often")
	errBadAddress = message.New("not-a-web-address")
)

// WebOptions sets up a [Web].
type WebOptions struct {
	// AllowHosts lists the private hosts that may be read: names or addresses, with or
	// without a port, and CIDR ranges.
	AllowHosts []string
	// Contact is the user's e-mail address or web page, for the User-Agent header.
	Contact string

	maxBytes int64         // of a page, after decompression
	timeout  time.Duration // of one request
}

// Web downloads web pages. It honours robots.txt, and connects to no loopback, private or
// link-local address but those allowed. It uses no proxy, which would hide the address from
// that check. A page may have 32 MiB, and a request may take 30 seconds. It is safe for
// concurrent use.
type Web struct {
	options   WebOptions
	transport *http.Transport

	mu    sync.Mutex
	sites map[string]*site
}

// Page is a downloaded page or file.
type Page struct {
	URL         string // where the redirects ended
	ContentType string
	Body        []byte
}

// NewWeb returns a Web, which reads each site's robots.txt only once.
func NewWeb(options WebOptions) *Web {
	options.maxBytes = cmp.Or(options.maxBytes, 32<<20)
	options.timeout = cmp.Or(options.timeout, 30*time.Second)
	return &Web{options: options, sites: map[string]*site{}, transport: &http.Transport{
		DialContext:            newGuard(options.AllowHosts).dial,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    10 * time.Second,
		ResponseHeaderTimeout:  15 * time.Second,
		MaxResponseHeaderBytes: 256 << 10,
		MaxIdleConns:           32,
		IdleConnTimeout:        30 * time.Second,
	}}
}

// Close drops the connections that are kept for reuse.
func (w *Web) Close() { w.transport.CloseIdleConnections() }

// Get downloads the page at an http or https address. Its errors are written for users.
func (w *Web) Get(ctx context.Context, address string) (*Page, error) {
	start, err := url.Parse(address)
	if err != nil {
		return nil, errBadAddress
	}
	got, final, err := follow(start, func(address *url.URL) (*reply, error) { return w.visit(ctx, address) })
	switch {
	case err != nil:
		return nil, err
	case got.status/100 != 2:
		return nil, statusError(got.status)
	case got.cut:
		return nil, message.New("page-too-large", message.Number(int(w.options.maxBytes>>20)))
	}
	return &Page{URL: final.String(), ContentType: got.header.Get("Content-Type"), Body: got.body}, nil
}

type reply struct {
	status int
	header http.Header
	body   []byte
	cut    bool // the body went on past the limit
}

// follow calls get for an address and for each one that it redirects to.
func follow(address *url.URL, get func(*url.URL) (*reply, error)) (*reply, *url.URL, error) {
	for range maxRedirects + 1 {
		if address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
			return nil, nil, errBadAddress
		}
		address.User, address.Fragment = nil, ""
		got, err := get(address)
		if err != nil || got.status/100 != 3 || got.header.Get("Location") == "" {
			return got, address, err
		}
		if address, err = address.Parse(got.header.Get("Location")); err != nil {
			return nil, nil, errBadAddress
		}
	}
	return nil, nil, errRedirects
}

func (w *Web) request(parent context.Context, address *url.URL, limit int64) (*reply, error) {
	ctx, cancel := context.WithTimeout(parent, w.options.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, errBadAddress
	}
	request.Header.Set("User-Agent", UserAgent(w.options.Contact))
	response, err := w.transport.RoundTrip(request)
	if err != nil {
		return nil, cmp.Or(parent.Err(), plainError(err))
	}
	defer response.Body.Close()
	got := &reply{status: response.StatusCode, header: response.Header}
	if got.status/100 != 2 {
		return got, nil
	}
	if got.body, err = io.ReadAll(io.LimitReader(response.Body, limit+1)); err != nil {
		return nil, cmp.Or(parent.Err(), plainError(err))
	}
	got.cut = int64(len(got.body)) > limit
	return got, nil
}

func plainError(err error) error {
	var network net.Error
	var certificate *tls.CertificateVerificationError
	switch {
	case errors.Is(err, ErrPrivate):
		return ErrPrivate
	case errors.As(err, &certificate):
		return message.New("site-certificate-invalid")
	case errors.As(err, &network) && network.Timeout():
		return message.New("site-too-slow")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return message.New("page-cut-short")
	}
	return message.New("site-unreachable")
}

func statusError(status int) error {
	switch status {
	case http.StatusNotFound, http.StatusGone:
		return message.New("page-gone")
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden:
		return message.New("page-forbidden")
	}
	return message.New("site-error", message.Number(status))
}

// UserAgent returns the User-Agent header of this program, with the user's contact if any.
func UserAgent(contact string) string {
	contact = strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' || r == '(' || r == ')' {
			return -1
		}
		return r
	}, contact)
	if contact == "" {
		return robotName + "/1 (plagiarism checker)"
	}
	return robotName + "/1 (plagiarism checker; " + contact + ")"
}

// RetryAfter returns the pause that a Retry-After header asks for, in seconds or as a date,
// or 0. It is at most 31 days.
func RetryAfter(header http.Header) time.Duration {
	const longest = 31 * 24 * time.Hour
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longest.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(date), 0), longest)
	}
	return 0
}
