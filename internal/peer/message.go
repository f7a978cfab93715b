package peer

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
)

// A message is a big-endian 32-bit length and that many bytes of JSON.
const (
	smallMessage = 32 << 10 // the limit for a peer that has not shown its credentials yet
	largeMessage = 16 << 20
	messageTime  = 10 * time.Second
)

func writeMessage[T any](s network.Stream, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := s.SetDeadline(time.Now().Add(messageTime)); err != nil {
		return err
	}
	_, err = s.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...))
	return err
}

func readMessage[T any](s network.Stream, limit uint32) (value T, err error) {
	if err := s.SetDeadline(time.Now().Add(messageTime)); err != nil {
		return value, err
	}
	var size uint32
	if err := binary.Read(s, binary.BigEndian, &size); err != nil {
		return value, err
	}
	if size > limit {
		return value, fmt.Errorf("a message of %d bytes is over the limit of %d", size, limit)
	}
	body, err := io.ReadAll(io.LimitReader(s, int64(size)))
	if err != nil {
		return value, err
	}
	return value, json.Unmarshal(body, &value)
}

// ask sends a message and reads the answer.
func ask[Answer, Question any](s network.Stream, question Question, limit uint32) (answer Answer, err error) {
	if err := writeMessage(s, question); err != nil {
		return answer, err
	}
	return readMessage[Answer](s, limit)
}
