// Generate writes the axes of package static, from the installed model and 1,000 sentences with
// their translations:
//
//	go run ./internal/meaning/static/generate {en,pt,es}_pud-ud-test.conllu > internal/meaning/static/axes.bin
//
// The sentences are the Parallel Universal Dependencies treebanks (Zeman and others, CoNLL 2017;
// CC BY-SA 3.0), from github.com/UniversalDependencies: UD_English-PUD at f16eba4a,
// UD_Portuguese-PUD at be08a756 and UD_Spanish-PUD at 818a82b8. Only statistics of them are kept.
//
// Rounding differs among machines, and peers must agree. So the result is kept in the project, and
// a new one needs a new static.Version.
package main

import (
	"encoding/binary"
	"errors"
	"log"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/meaning/static"
)

const (
	width = static.SumWidth
	// A thousand sentences are few for so many dimensions, so their noise is mixed with the
	// vocabulary's spread, and with an even one.
	vocabularyShare, evenShare = 0.1, 0.3
	// Rarer tokens hardly change the vocabulary's spread.
	rarest     = 2e-6
	tokenCount = 250002
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(treebanks []string) error {
	if len(treebanks) < 2 {
		return errors.New("name a CoNLL-U file for each language")
	}
	e, err := model.Default().Open()
	if err != nil {
		return err
	}
	defer e.Close()
	var languages []*mat.Dense
	means := mat.NewDense(len(treebanks), width, nil)
	for i, path := range treebanks {
		treebank, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var sentences [][]encoder.Token
		tokenizer := e.Tokenizer()
		for line := range strings.Lines(string(treebank)) {
			if text, ok := strings.CutPrefix(line, "# text = "); ok {
				sentences = append(sentences, tokenizer.Append(nil, text))
			}
		}
		languages = append(languages, centred(e, sentences, means.RawRowView(i)))
	}
	axes, err := fit(languages, means, vocabularySpread(e))
	if err != nil {
		return err
	}
	var halves []uint16
	for _, value := range axes.RawMatrix().Data {
		halves = append(halves, uint16((math.Float32bits(float32(value))+1<<15)>>16))
	}
	return binary.Write(os.Stdout, binary.LittleEndian, halves)
}

func vectorOf(e *encoder.Encoder, t encoder.Token) []float64 {
	var sum static.Sum
	sum.Add(e, t, 1)
	vector := make([]float64, width)
	for i, value := range sum {
		vector[i] = float64(value)
	}
	return vector
}

// centred sets mean to a language's mean token, and returns its sentences' sums without it, each
// scaled to the spread of one token.
func centred(e *encoder.Encoder, sentences [][]encoder.Token, mean []float64) *mat.Dense {
	sums := mat.NewDense(len(sentences), width, nil)
	weights, squares := make([]float64, len(sentences)), make([]float64, len(sentences))
	for i, tokens := range sentences {
		for _, t := range tokens {
			weight := float64(static.Weight(e, t))
			floats.AddScaled(sums.RawRowView(i), weight, vectorOf(e, t))
			weights[i] += weight
			squares[i] += weight * weight
		}
		floats.Add(mean, sums.RawRowView(i))
	}
	floats.Scale(1/floats.Sum(weights), mean)
	for i := range sentences {
		floats.AddScaled(sums.RawRowView(i), -weights[i], mean)
		floats.Scale(1/math.Sqrt(squares[i]), sums.RawRowView(i))
	}
	return sums
}

// vocabularySpread returns the covariance of tokens, each by its part in the variance of a sum.
func vocabularySpread(e *encoder.Encoder) *mat.SymDense {
	var rows, shares []float64
	mean := make([]float64, width)
	for t := range encoder.Token(tokenCount) {
		if p, weight := float64(e.Probability(t)), float64(static.Weight(e, t)); e.Known(t) && p > rarest {
			vector, share := vectorOf(e, t), p*weight*weight
			rows, shares = append(rows, vector...), append(shares, share)
			floats.AddScaled(mean, share, vector)
		}
	}
	tokens, total := mat.NewDense(len(shares), width, rows), floats.Sum(shares)
	for i, share := range shares {
		floats.AddScaled(tokens.RawRowView(i), -1/total, mean)
		floats.Scale(math.Sqrt(share), tokens.RawRowView(i))
	}
	var spread mat.SymDense
	spread.SymOuterK(1/total, tokens.T())
	return &spread
}

// spreads returns how sentences differ from each other, and how from their own translations.
func spreads(languages []*mat.Dense) (signal, noise *mat.SymDense) {
	count, _ := languages[0].Dims()
	all := mat.NewDense(count, width, nil)
	for _, sentences := range languages {
		all.Add(all, sentences)
	}
	all.Scale(1/float64(len(languages)), all)
	signal, noise = mat.NewSymDense(width, nil), mat.NewSymDense(width, nil)
	for _, sentences := range languages {
		var off mat.Dense
		off.Sub(sentences, all)
		signal.SymRankK(signal, 1/float64(count*len(languages)), sentences.T())
		noise.SymRankK(noise, 1/float64(count*(len(languages)-1)), off.T())
	}
	return signal, noise
}

// fit whitens the noise, removes every language's mean, and keeps the principal axes of the rest.
// Removing all the means from every text spares guessing its language, and keeps sums linear.
func fit(languages []*mat.Dense, means *mat.Dense, vocabulary *mat.SymDense) (*mat.Dense, error) {
	signal, noise := spreads(languages)
	signal.AddSym(signal, vocabulary)
	vocabulary.ScaleSym(vocabularyShare, vocabulary)
	noise.AddSym(noise, vocabulary)
	for first := 0; first < width; first += encoder.Width {
		variance := mat.Trace(vocabulary.SliceSym(first, first+encoder.Width)) / vocabularyShare / encoder.Width
		for i := first; i < first+encoder.Width; i++ {
			noise.SetSym(i, i, noise.At(i, i)+evenShare*variance)
		}
	}
	var factors mat.Cholesky
	if !factors.Factorize(noise) {
		return nil, errors.New("the noise cannot be whitened")
	}
	var whiten mat.TriDense
	if err := whiten.InverseTri(factors.RawU()); err != nil {
		return nil, err
	}

	var white, along, neutral mat.Dense
	white.Mul(whiten.T(), means.T())
	if err := along.Solve(&white, whiten.T()); err != nil {
		return nil, err
	}
	neutral.Mul(&white, &along)
	neutral.Sub(whiten.T(), &neutral)

	var spread, vectors, axes mat.Dense
	spread.Product(&neutral, signal, neutral.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(width, spread.RawMatrix().Data), true) {
		return nil, errors.New("no principal axes were found")
	}
	eigen.VectorsTo(&vectors)
	axes.Mul(vectors.Slice(0, width, width-static.Width, width).T(), &neutral)
	return &axes, nil
}
