package office

import (
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// A node is an XML element, or text if it has no name. Names are without their prefixes,
// which the office formats do not need to tell elements apart. A nil node is an empty one,
// so that paths can be followed without checks.
type node struct {
	name, text string
	attrs      []attribute
	nodes      []*node
}

type attribute struct{ name, value string }

// parseXML returns the root element.
func parseXML(r io.Reader) (*node, error) {
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = charset.NewReaderLabel
	decoder.Strict = false
	open := []*node{{}}
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 1 {
			break
		} else if err != nil {
			return nil, reason.ErrDamaged
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > compose.MaxNesting {
				return nil, reason.ErrTooDeep
			}
			n := &node{name: token.Name.Local}
			for _, a := range token.Attr {
				// Word's revision ids are most of its attributes.
				if !strings.HasPrefix(a.Name.Local, "rsid") && a.Name.Space != "xmlns" {
					n.attrs = append(n.attrs, attribute{a.Name.Local, a.Value})
				}
			}
			parent.nodes, open = append(parent.nodes, n), append(open, n)
		case xml.EndElement:
			if len(open) == 1 || parent.name != token.Name.Local {
				return nil, reason.ErrDamaged
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 1 {
				parent.nodes = append(parent.nodes, &node{text: string(token)})
			}
		}
	}
	if len(open[0].nodes) == 0 {
		return nil, reason.ErrDamaged
	}
	return open[0].nodes[0], nil
}

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.nodes
}

// child follows a path of element names, taking the first of each.
func (n *node) child(path ...string) *node {
	if len(path) == 0 {
		return n
	}
	for _, c := range n.children() {
		if c.name == path[0] {
			return c.child(path[1:]...)
		}
	}
	return nil
}

// all returns the outermost elements of a name at any depth below n.
func (n *node) all(name string) (found []*node) {
	var visit func(*node)
	visit = func(n *node) {
		for _, c := range n.children() {
			if c.name == name {
				found = append(found, c)
			} else {
				visit(c)
			}
		}
	}
	visit(n)
	return found
}

// attr returns the last attribute of a name: a slide has both id and r:id, in that order.
func (n *node) attr(name string) (value string) {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				value = a.value
			}
		}
	}
	return value
}

func (n *node) number(name string) float64 {
	v, _ := strconv.ParseFloat(n.attr(name), 64)
	return v
}

// content returns the text directly inside an element.
func (n *node) content() string {
	var text strings.Builder
	for _, c := range n.children() {
		text.WriteString(c.text)
	}
	return text.String()
}
