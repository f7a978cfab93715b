package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/similarity"
)

// renew queues again, with the same labels, the publications whose fingerprints are of another
// scheme. One whose text cannot be read stays as it is, and holds up nothing else.
func (c *Catalog) renew(ctx context.Context) error {
	outdated, err := c.library.PublicationsNotStarting(ctx, c.community, fingerprintHeader())
	if err != nil {
		return err
	}
	outdated = slices.DeleteFunc(outdated, func(p library.Publication) bool { return c.isWithdrawn(c.node.Self(), p.Record) })
	if len(outdated) == 0 {
		return nil
	}
	secret, err := c.library.CommunitySecret(ctx, c.community)
	if err != nil {
		return err
	}
	c.log.Info("publishing again with this version's fingerprints", "documents", len(outdated))
	keyed := similarity.KeyedBy(secret)
	for batch := range slices.Chunk(outdated, signBatch) {
		var renewed []library.NewPublication
		lexicon := similarity.NewLexicon()
		for _, p := range batch {
			switch value, err := c.fingerprintAgain(ctx, p, lexicon, keyed); {
			case ctx.Err() != nil:
				return ctx.Err()
			case err == nil:
				renewed = append(renewed, library.NewPublication{Publication: p, Value: value})
			case !errors.Is(err, library.ErrNotFound):
				c.log.Warn("a document could not be published again", "document", p.Document, "error", err)
			}
		}
		if err := c.library.RenewPublications(ctx, renewed); err != nil {
			return err
		}
	}
	return nil
}

func (c *Catalog) fingerprintAgain(ctx context.Context, p library.Publication, lexicon *similarity.Lexicon,
	keyed func(similarity.Feature) similarity.Feature,
) ([]byte, error) {
	old, err := c.library.PublicationValue(ctx, p.Number)
	if err != nil {
		return nil, err
	}
	f, _, err := decodeAnyScheme(old)
	if err != nil {
		return nil, err
	}
	text, err := c.library.Text(ctx, p.Document)
	if err != nil {
		return nil, err
	}
	f.Features = lexicon.Parse(text.Content).Fingerprint()
	for i, feature := range f.Features {
		f.Features[i] = keyed(feature)
	}
	return f.Encode()
}
