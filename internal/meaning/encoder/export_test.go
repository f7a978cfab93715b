package encoder

import "github.com/peerdetect/peerdetect/internal/meaning/encoder/kernel"

// Use chooses the version of the kernels.
func (e *Encoder) Use(kernels kernel.Set) { e.kernels = kernels }

// CachedWords is the size at which a tokenizer forgets its words.
const CachedWords = cachedWords
