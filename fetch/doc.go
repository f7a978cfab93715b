// Package fetch downloads bytes from sources that cannot be trusted: a published file from
// another peer, or a page from the web. Every download is bounded in size and in time.
package fetch
