package format1

import (
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
)

// sentence converts what format 1 stored as English. The outcomes of an ordinary check get their
// codes; any other sentence is kept word for word.
func sentence(english string) *message.Message {
	for _, m := range []*message.Message{
		message.New("not-asked-for"), message.New("library-searched"), message.New("library-empty"), message.New("no-community"),
		message.New("no-classmate"), message.New("check-stopped"), message.New("source-erased"),
	} {
		if m.Error() == english {
			return m
		}
	}
	count, _, _ := strings.Cut(english, " ")
	if _, err := strconv.Atoi(count); err == nil && english == count+" submissions were compared with each other" {
		return message.New("class-compared", count)
	}
	return message.Verbatim(english)
}
