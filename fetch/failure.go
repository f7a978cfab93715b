package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/message"
)

// Explain returns what to tell a user of a request that failed for the proxy, a certificate or a
// private address, and nil for any other failure. Unlike err, it never quotes the address.
func Explain(err error) error {
	var worded *message.Message
	var certificate *tls.CertificateVerificationError
	switch {
	case errors.As(err, &worded):
		return worded
	case !errors.As(err, &certificate):
		return nil
	case errors.As(err, new(x509.UnknownAuthorityError)) && len(certificate.UnverifiedCertificates) > 0:
		return message.New("site-certificate-untrusted", issuerOf(certificate.UnverifiedCertificates[0]))
	}
	return message.New("site-certificate-invalid")
}

// issuerOf gives the name by which a campus's inspecting proxy can be recognized.
func issuerOf(certificate *x509.Certificate) string {
	name := cmp.Or(certificate.Issuer.CommonName, strings.Join(certificate.Issuer.Organization, ", "))
	return fmt.Sprintf("%.80s", strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
}

func plainError(err error) error {
	var network net.Error
	var name *net.DNSError
	switch explained := Explain(err); {
	case explained != nil:
		return explained
	case errors.As(err, &name) && name.IsNotFound:
		return message.New("site-unknown")
	case errors.As(err, &network) && network.Timeout():
		return message.New("site-too-slow")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return message.New("page-cut-short")
	}
	return message.New("site-unreachable")
}

// StatusError is a site's refusal or failure to give a page, or its robots.txt.
type StatusError struct {
	Status     int
	RetryAfter time.Duration // the pause that the site asked for, if any
}

func (r *reply) failure() error {
	return &StatusError{Status: r.status, RetryAfter: RetryAfter(r.header)}
}

func (e *StatusError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the message for users.
func (e *StatusError) Unwrap() error {
	switch e.Status {
	case http.StatusNotFound, http.StatusGone:
		return message.New("page-gone")
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden:
		return message.New("page-forbidden")
	}
	return message.New("site-error", message.Number(e.Status))
}

// MayPass reports whether a page that could not be read might be on another day, or on another network.
func MayPass(err error) bool {
	if status := new(StatusError); errors.As(err, &status) {
		return status.Status >= http.StatusInternalServerError || status.Status == http.StatusTooManyRequests || status.Status == http.StatusRequestTimeout
	}
	code := message.Of(err).Code
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || strings.HasPrefix(code, "proxy-") ||
		slices.Contains([]string{"site-unreachable", "site-too-slow", "page-cut-short", "site-certificate-untrusted"}, code)
}
