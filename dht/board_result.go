package dht

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/libp2p/go-libp2p/core/peer"
)

// Result is what a helper found for one part of a job.
type Result struct {
	Helper peer.ID
	Value  []byte
}

// PutResult leaves a result for a Long time, so that an owner who was interrupted can resume.
// The addresses found would tell what a student wrote about, so the job's secret both names the
// key and seals the value.
func (b Board) PutResult(ctx context.Context, secret, value []byte) error {
	key, box, err := resultBox(secret)
	if err == nil {
		_, err = b.node.Put(ctx, key, rand.Text(), box.Seal(nil, nil, value, []byte(b.node.self)), Long)
	}
	return err
}

// Results returns a job's results. Its errors are those of Node.Get.
func (b Board) Results(ctx context.Context, secret []byte) ([]Result, error) {
	key, box, err := resultBox(secret)
	if err != nil {
		return nil, err
	}
	records, err := b.node.Get(ctx, key)
	var results []Result
	for _, r := range records {
		if value, err := box.Open(nil, nil, r.Value, []byte(r.Owner)); err == nil {
			results = append(results, Result{r.Owner, value})
		}
	}
	return results, err
}

func resultBox(secret []byte) (key string, box cipher.AEAD, err error) {
	name := sha256.Sum256(append([]byte("peerdetect result key 1\x00"), secret...))
	seal := sha256.Sum256(append([]byte("peerdetect result seal 1\x00"), secret...))
	block, err := aes.NewCipher(seal[:])
	if err == nil {
		box, err = cipher.NewGCMWithRandomNonce(block)
	}
	return "board/result/" + hex.EncodeToString(name[:16]), box, err
}
