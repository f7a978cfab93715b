package library

import "github.com/peerdetect/peerdetect/internal/message"

// NeutralTitle is the title under which a student's work is published without permission. It
// goes to colleagues as a title, so it is in English.
func NeutralTitle(content string) string { return neutralTitle(content).Error() }

// NeutralLabel returns the message that a published title stands for, or nil if a user wrote it.
func NeutralLabel(title, content string) *message.Message {
	if title != NeutralTitle(content) {
		return nil
	}
	return neutralTitle(content)
}

func neutralTitle(content string) *message.Message {
	return message.New("student-work", content[:min(len(content), 12)])
}
