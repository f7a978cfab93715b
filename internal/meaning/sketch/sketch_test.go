package sketch

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/static"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	english = "The drought destroyed the corn harvest, and the farmers sold their cattle before winter. " +
		"Wells dried up in the villages, so trucks brought water from the coast twice a week. " +
		"Many young people left for the factories of the capital, and the school closed for lack of pupils. "
	portuguese = "A seca destruiu a colheita de milho, e os agricultores venderam o gado antes do inverno. " +
		"Os poços secaram nas aldeias, e caminhões traziam água do litoral duas vezes por semana. " +
		"Muitos jovens partiram para as fábricas da capital, e a escola fechou por falta de alunos. "
	unrelated = "O tribunal anulou a eleição depois de ouvir três testemunhas e examinar as urnas. " +
		"O juiz marcou uma nova votação para março, e proibiu o prefeito de concorrer outra vez. " +
		"Os advogados do partido prometeram recorrer da sentença assim que ela fosse publicada. "
)

func textOf(content string) Text { return Text{content, similarity.NewLexicon().Parse(content)} }

func (s *Sketcher) sketchOf(content string, r *Rotation) Sketch {
	return s.Sketch(content, textOf(content).Words, r)
}

func collectionOf(sketches []Sketch, order []int) Collection {
	return func(visit func(uint32, Sketch) error) error {
		for _, i := range order {
			if err := visit(uint32(i), sketches[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestATranslationFindsItsSourceInAnyOrderAndOnlyUnderItsRotation(t *testing.T) {
	s, r, random := New(testkit.Model(t)), NewRotation([]byte("ours")), rand.New(rand.NewPCG(1, 2))
	sketches := []Sketch{s.sketchOf(english, r), nil, s.sketchOf(english, NewRotation([]byte("theirs")))}
	for range 100 { // more than a chunk in each language
		noise := make(Sketch, 700*WindowBytes)
		for i := range noise {
			noise[i] = byte(random.Uint32())
		}
		sketches = append(sketches, noise)
	}
	own := strings.Repeat(unrelated, 3)
	texts := []Text{textOf(own + portuguese), textOf(unrelated), textOf("")}
	search := func() [][]Candidate {
		found, err := s.Search(t.Context(), texts, collectionOf(sketches, random.Perm(len(sketches))), r, WorthDownloading)
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
	found := search()
	if len(found[0]) != 1 || found[0][0].Document != 0 || len(found[1])+len(found[2]) > 0 {
		t.Fatalf("got %v", found)
	}
	if at := found[0][0].Stretches; len(at) != 1 || at[0].Start == 0 || at[0].Start > len(own) || at[0].End < len(own+portuguese)-1 {
		t.Errorf("the translation starts at %d, and the stretches are %v", len(own), at)
	}
	if again := search(); !reflect.DeepEqual(again, found) {
		t.Errorf("in another order, got %v", again)
	}
}

func TestSketchesUnderTwoSecretsLookUnrelated(t *testing.T) {
	s, differing := New(testkit.Model(t)), 0
	a, b := s.sketchOf(english, NewRotation([]byte{1})), s.sketchOf(english, NewRotation([]byte{2}))
	for i := range WindowBytes {
		differing += bits.OnesCount8(a[i] ^ b[i])
	}
	if differing < 100 || differing > 156 {
		t.Errorf("%d bits of 256 differ", differing)
	}
}

func TestLookAlikesAndLineBreaksLeaveASketchAsItIs(t *testing.T) {
	s, r := New(testkit.Model(t)), NewRotation(nil)
	disguised := strings.NewReplacer("colheita", "c\u043elheita", "agricultores", "agri-\ncultores", "gado", "ga\u200bdo").Replace(portuguese)
	if !slices.Equal(s.sketchOf(disguised, r), s.sketchOf(portuguese, r)) {
		t.Error("the sketches differ")
	}
}

func TestSketchesChangeOnlyWithTheVersion(t *testing.T) {
	sketch := New(testkit.Model(t)).sketchOf(english+unrelated+portuguese, NewRotation([]byte("secret")))
	got := fmt.Sprintf("%d.%d.%d:%d:%x", encoder.Format, static.Version, Version, len(sketch)/WindowBytes, crc32.ChecksumIEEE(sketch))
	if got != "1.1.2:3:f6d86fbd" {
		t.Errorf("the versions and the sketch are now %s; if sketches had to change, raise Version", got)
	}
}

func TestScanAgreesWithItsPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 200 {
		var weights tables
		var windows block
		for n := range nibbles {
			for i := range weights[n] {
				weights[n][i] = uint8(random.IntN(6 + round%8)) // so that some sums pass 255
			}
			for i := range windows[n] {
				windows[n][i] = uint8(random.IntN(16))
			}
		}
		var got, want distances
		scanPlain(&want, &weights, &windows, 0)
		least := slices.Min(want[:])
		if !scan(&got, &weights, &windows, least) || scan(&got, &weights, &windows, least-1) || got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestSiftingPassesTheWindowsThatAgreeEnough(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	windows := make([][WindowBytes]byte, sliceWindows-70)
	for i := range windows {
		for at := range windows[i] {
			windows[i][at] = byte(random.Uint32())
		}
	}
	var s slice
	s.fill(windows)
	sieves := make([]sieve, 20)
	want := make([]plane, len(sieves))
	for n := range sieves {
		var w window
		for i := range w.vector {
			w.vector[i] = float32(random.NormFloat64())
		}
		p, least := newProbe(&w), 24+n
		sieves[n] = p.sieve
		sieves[n].ask(least)
		heaviest := random.Perm(static.Width)
		slices.SortFunc(heaviest, func(a, b int) int { return cmp.Compare(w.vector[b]*w.vector[b], w.vector[a]*w.vector[a]) })
		for i := range windows {
			agreements, distance := 0, 0.0
			for rank, axis := range heaviest {
				if negative := windows[i][axis/8]>>(axis%8)&1 == 1; negative != (w.vector[axis] < 0) {
					distance += unitWeight * math.Abs(float64(w.vector[axis]))
				} else if rank < sieveAxes {
					agreements++
				}
			}
			if agreements >= least {
				want[n][i/64] |= 1 << (i % 64)
			}
			if got := p.weights.distance(&windows[i]); math.Abs(float64(got)-distance) > 15 {
				t.Fatalf("the distance is %d, want about %.0f", got, distance)
			}
		}
	}
	for _, sift := range []func([]plane, []sieve, *slice){sift, siftPlain} {
		got := make([]plane, len(sieves))
		if sift(got, sieves, &s); !slices.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	}
}

func TestTheSieveKeepsAProbesNearestWindows(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	near := func(to *window, cosine float64) *window {
		w := new(window)
		for i := range w.vector {
			w.vector[i] = float32(cosine*float64(to.vector[i]) + math.Sqrt(1-cosine*cosine)*random.NormFloat64())
		}
		return w
	}
	asked := near(new(window), 0)
	// The nearest lie far from each other, behind windows that raise the ranking's limit. Some come
	// last, and some just after copies of the probe.
	sketches := make([]Sketch, 2*exactWindows/1000)
	for i := range sketches {
		sketches[i] = make(Sketch, 1000*WindowBytes)
		for at := 0; at < len(sketches[i]); at += 8 {
			binary.LittleEndian.PutUint64(sketches[i][at:], random.Uint64()>>2)
		}
		bits := near(asked, []float64{0.35, 0.6}[i/(len(sketches)-30)]).bits()
		copy(sketches[i], bits[:])
	}
	wanted := func(document int) bool { return document >= 5 && document < 11 || document >= len(sketches)-30 }
	for i := 5; i < 11; i++ {
		bits, copied := near(asked, 0.6).bits(), asked.bits()
		copy(sketches[i], bits[:])
		copy(sketches[0][i*2*WindowBytes:], slices.Concat(copied[:], copied[:]))
	}
	order := make([]int, len(sketches))
	for i := range order {
		order[i] = i
	}
	p := newProbe(asked)
	if err := rank(t.Context(), []*probe{p}, collectionOf(sketches, order)); err != nil {
		t.Fatal(err)
	}
	if found := slices.DeleteFunc(p.same.hits, func(h hit) bool { return !wanted(int(h.document)) || h.window > 0 }); len(found) != 36 {
		t.Errorf("%d of the 36 near ones were found", len(found))
	}
}
