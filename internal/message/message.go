// Package message holds what the program has to tell a user, as data: a code, its arguments and
// its cause. A message is stored and sent in that form, and becomes a sentence only in a view.
//
// The sentence of each code is in assets/translations/messages. Arguments are the user's own
// words, such as names and paths, and are never translated.
package message

import (
	"slices"
	"strconv"
)

// The codes of the messages that have no sentence of their own.
const (
	listCode     = "list"
	verbatimCode = "verbatim"
)

// A Message is one thing to tell a user. It is an error where it reports one, and two errors are
// the same to errors.Is when their codes are. A nil Message says nothing. It is never changed
// once it is made.
type Message struct {
	Code  string   `json:"code"`
	Count int      `json:"count,omitempty"` // chooses between singular and plural
	Args  []string `json:"args,omitempty"`
	// Causes holds the reason for this message or, in a list, its items.
	Causes []*Message `json:"causes,omitempty"`

	wrapped error // the cause as it arose; it does not outlive the process
}

// New returns the message with this code, which must be a literal.
func New(code string, args ...string) *Message { return &Message{Code: code, Args: args} }

// Counted is New for a sentence whose first argument is a count.
func Counted(code string, count int, args ...string) *Message {
	return &Message{Code: code, Count: count, Args: args}
}

// Wrap is New for a sentence whose last argument is its cause.
func Wrap(cause error, code string, args ...string) *Message {
	return &Message{Code: code, Args: args, Causes: []*Message{Of(cause)}, wrapped: cause}
}

// Verbatim returns words that are shown as they are, such as another program's.
func Verbatim(text string) *Message {
	if text == "" {
		return nil
	}
	return &Message{Code: verbatimCode, Args: []string{text}}
}

// Join returns one message that says all of the given ones, in order.
func Join(messages ...*Message) *Message {
	var items []*Message
	for _, m := range messages {
		items = append(items, m.Items()...)
	}
	switch len(items) {
	case 0:
		return nil
	case 1:
		return items[0]
	}
	return &Message{Code: listCode, Causes: items}
}

// Items undoes Join.
func (m *Message) Items() []*Message {
	switch {
	case m == nil:
		return nil
	case m.Code == listCode:
		return slices.DeleteFunc(slices.Clone(m.Causes), func(item *Message) bool { return item == nil })
	}
	return []*Message{m}
}

// FirstCode returns the code of what the message says first, or "" if it says nothing.
func (m *Message) FirstCode() string {
	if items := m.Items(); len(items) > 0 {
		return items[0].Code
	}
	return ""
}

// Number writes a number as an argument.
func Number(n int) string { return strconv.Itoa(n) }

// Rewritten returns a copy in which every argument, its causes' too, has passed through rewrite.
func (m *Message) Rewritten(rewrite func(string) string) *Message {
	if m == nil {
		return nil
	}
	copied := &Message{Code: m.Code, Count: m.Count}
	for _, arg := range m.Args {
		copied.Args = append(copied.Args, rewrite(arg))
	}
	for _, cause := range m.Causes {
		copied.Causes = append(copied.Causes, cause.Rewritten(rewrite))
	}
	return copied
}

// Equal reports whether two messages say the same.
func (m *Message) Equal(other *Message) bool {
	if m == nil || other == nil {
		return m == other
	}
	return m.Code == other.Code && m.Count == other.Count && slices.Equal(m.Args, other.Args) &&
		slices.EqualFunc(m.Causes, other.Causes, (*Message).Equal)
}

// Error returns the sentence in English.
func (m *Message) Error() string { return m.In(English) }

// Is reports whether target is a message with the same code.
func (m *Message) Is(target error) bool {
	other, ok := target.(*Message)
	return ok && m != nil && other != nil && m.Code == other.Code && m.Code != listCode && m.Code != verbatimCode
}

// Unwrap returns the causes.
func (m *Message) Unwrap() []error {
	if m == nil {
		return nil
	}
	if m.wrapped != nil {
		return []error{m.wrapped}
	}
	var causes []error
	for _, cause := range m.Causes {
		if cause != nil {
			causes = append(causes, cause)
		}
	}
	return causes
}
