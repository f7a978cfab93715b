//go:build linux

package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// translatedSentences returns the sentences of the translated set, which is in our three
// languages, shuffled.
func translatedSentences(b *testing.B) (sentences []string) {
	sentence := regexp.MustCompile(`[^.!?\n]{20,}[.!?]`)
	for _, side := range []string{"src", "susp"} {
		files, _ := filepath.Glob(filepath.Join(testkit.Data(b, "translated", side), "*.txt"))
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				b.Fatal(err)
			}
			for _, found := range sentence.FindAllString(string(text), -1) {
				sentences = append(sentences, strings.Join(strings.Fields(found), " "))
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	return sentences
}

// wordsPerSecond times work on sentences, by the clock and by this process's processor time.
func wordsPerSecond(sentences []string, work func()) (wall, cpu float64) {
	used := func() float64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
	}
	words := float64(len(strings.Fields(strings.Join(sentences, " "))))
	began, before := time.Now(), used()
	work()
	return words / time.Since(began).Seconds(), words / (used() - before)
}

// BenchmarkEncoder compares the encoder with the published model on ONNX Runtime. That needs the
// script encoder-peer beside the evaluation sets, its packages in python3 or $PEERDETECT_PYTHON,
// and the model in Hugging Face's cache.
func BenchmarkEncoder(b *testing.B) {
	e, sentences := testkit.Model(b), translatedSentences(b)[:600]
	var vectors []encoder.Vector
	var err error
	speed, cpuSpeed := wordsPerSecond(sentences, func() { vectors, err = e.Encode(b.Context(), sentences, nil) })
	if err != nil {
		b.Fatal(err)
	}
	b.Run("own", func(b *testing.B) {
		b.ReportMetric(speed, "words/s")
		b.ReportMetric(cpuSpeed, "words/cpu-s")
	})
	b.Run("peer-8-bit", func(b *testing.B) {
		_, theirs := runEncoderPeer(b, sentences)
		b.ReportMetric(theirs, "words/s")
		b.ReportMetric(speed/theirs, "times-faster")
	})
	b.Run("peer-fp32", func(b *testing.B) {
		out, theirs := runEncoderPeer(b, sentences, "--fp32")
		tokenizer, mean, least := e.Tokenizer(), 0.0, 1.0
		for i, sentence := range sentences {
			var peer struct {
				IDs    []encoder.Token
				Vector []float64
			}
			if err := out.Decode(&peer); err != nil {
				b.Fatal(err)
			}
			tokens := tokenizer.Append(nil, sentence)
			if !slices.Equal(tokens[:min(len(tokens), encoder.MaxTokens)], peer.IDs[1:len(peer.IDs)-1]) {
				b.Errorf("the tokens of %q differ", sentence)
			}
			var dot, squares float64
			for j, value := range peer.Vector {
				dot, squares = dot+value*float64(vectors[i][j]), squares+value*value
			}
			cosine := dot / math.Sqrt(squares)
			mean, least = mean+cosine/float64(len(sentences)), min(least, cosine)
		}
		if !(mean >= 0.99) || speed < theirs {
			b.Errorf("a mean cosine of %.4f, and %.0f words a second against %.0f", mean, speed, theirs)
		}
		b.ReportMetric(mean, "mean-cosine")
		b.ReportMetric(least, "least-cosine")
		b.ReportMetric(theirs, "words/s")
		b.ReportMetric(speed/theirs, "times-faster")
	})
}

// runEncoderPeer returns the peer's output and its words a second.
func runEncoderPeer(b *testing.B, sentences []string, flags ...string) (*json.Decoder, float64) {
	python := testkit.Program(b, cmp.Or(os.Getenv("PEERDETECT_PYTHON"), "python3"))
	cmd := exec.CommandContext(b.Context(), python, append([]string{testkit.Data(b, "..", "tools", "encoder-peer")}, flags...)...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), "HF_HUB_OFFLINE=1"), strings.NewReader(strings.Join(sentences, "\n")), &stderr
	out, err := cmd.Output()
	if lack := regexp.MustCompile(`(ModuleNotFound|LocalEntryNotFound)Error.*`).Find(stderr.Bytes()); lack != nil {
		b.Skipf("the peer is not set up: %s", lack)
	}
	found := regexp.MustCompile(`(\d+) words/s`).FindStringSubmatch(stderr.String())
	if err != nil || found == nil {
		b.Fatalf("the peer: %v\n%s", err, &stderr)
	}
	speed, _ := strconv.ParseFloat(found[1], 64)
	return json.NewDecoder(bytes.NewReader(out)), speed
}

// BenchmarkStaticVectors tokenizes text and sums its tokens' stored vectors, on one core.
func BenchmarkStaticVectors(b *testing.B) {
	e, sentences := testkit.Model(b), translatedSentences(b)
	_, speed := wordsPerSecond(sentences, func() {
		tokenizer := e.Tokenizer()
		var tokens []encoder.Token
		for _, sentence := range sentences {
			var alone, input encoder.Vector
			tokens = tokenizer.Append(tokens[:0], sentence)
			for _, token := range tokens {
				weight := 1e-4 / (1e-4 + e.Probability(token))
				e.AddAlone(&alone, token, weight)
				e.AddInput(&input, token, weight)
			}
		}
	})
	b.ReportMetric(speed*60/1e6, "Mwords/cpu-min")
}

// BenchmarkPreparingTheModel installs from the hub's two files, in $PEERDETECT_HUB_FILES or else
// in Hugging Face's cache.
func BenchmarkPreparingTheModel(b *testing.B) {
	pinned := model.Pinned()
	cache, _ := os.UserCacheDir()
	files := cmp.Or(os.Getenv("PEERDETECT_HUB_FILES"),
		filepath.Join(cache, "huggingface", "hub", "models--"+strings.ReplaceAll(pinned.Name, "/", "--"), "snapshots", pinned.Revision))
	if _, err := os.Stat(filepath.Join(files, pinned.Weights.Name)); err != nil {
		b.Skipf("the hub's files are absent (set PEERDETECT_HUB_FILES): %v", err)
	}
	binary, prepared := testkit.Binary(b), b.TempDir()
	b.Setenv(model.FolderVariable, prepared)
	cost, _ := timeProcess(b, "", binary, "model", "install", files)
	cost.report(b)
	if cost.wall > time.Minute {
		b.Errorf("it took %v", cost.wall)
	}
	// A compact form is taken only if it is the pinned one.
	b.Setenv(model.FolderVariable, b.TempDir())
	timeProcess(b, "", binary, "model", "install", prepared)
}
