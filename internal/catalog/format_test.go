package catalog

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
	"github.com/peerdetect/peerdetect/similarity"
)

func TestKeysAreFolded(t *testing.T) {
	for _, typed := range []string{"Saúde@Educação Física@b@c", " SAUDE @ educac\u0327a\u0303o\u00a0 física@B@C ", "\ufeffsaude@educacao fisica@b@c@"} {
		if key, err := ParseKey(typed); key != "saude@educacao fisica@b@c" || err != nil {
			t.Errorf("%q gave %q, %v", typed, key, err)
		}
	}
	for _, typed := range []string{"", "a@b@c", "a@@c@d", "a@b@c@d@e", "a@b@c@" + strings.Repeat("d", maxKeySize)} {
		if key, err := ParseKey(typed); err == nil {
			t.Errorf("%q gave %q", typed, key)
		}
	}
	// Every member parses a manifest's keys again, and must arrive at the same shard.
	rapid.Check(t, func(t *rapid.T) {
		if once := fold(rapid.String().Draw(t, "typed")); fold(once) != once {
			t.Fatalf("%q folds again to %q", once, fold(once))
		}
	})
}

func TestAPrefixCoversWholeParts(t *testing.T) {
	for prefix, want := range map[Key]bool{"": true, "arts": true, "arts@finearts": true, "arts@fine arts@b@c": true, "art": false, "fine arts": false} {
		if got := prefix.Covers("arts@fine arts@b@c"); got != want {
			t.Errorf("%q: got %v", prefix, got)
		}
	}
}

func TestAFingerprintComesBackAsItWasSent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features := rapid.SliceOfDistinct(rapid.Make[similarity.Feature](), rapid.ID).Draw(t, "features")
		slices.Sort(features)
		sent := Fingerprint{Document: strings.Repeat("ab", 32), Title: "Título", Author: "A", File: "a.pdf", Served: true, Features: features}
		if windows := rapid.IntRange(-1, 3).Draw(t, "windows"); windows >= 0 {
			sent.Sketch = rapid.SliceOfN(rapid.Byte(), windows*sketch.WindowBytes, windows*sketch.WindowBytes).Draw(t, "sketch")
		}
		value, err := sent.Encode()
		if got, err2 := decodeFingerprint(value); err != nil || err2 != nil || !reflect.DeepEqual(got, sent) {
			t.Fatalf("got %+v, %v, %v", got, err, err2)
		}
		if _, err := decodeFingerprint(value[:rapid.IntRange(0, len(value)-1).Draw(t, "cut")]); err == nil {
			t.Fatal("a part was taken for the whole")
		}
	})
}

func TestASketchThatCannotBeSearchedIsNotRead(t *testing.T) {
	value, err := Fingerprint{Document: strings.Repeat("ab", 32), Sketch: make(sketch.Sketch, sketch.WindowBytes+1)}.Encode()
	must(t, err)
	if _, err := decodeFingerprint(value); err == nil {
		t.Error("a part of a window was accepted")
	}
	value[2] = sketch.Version + 1
	if got, err := decodeFingerprint(value); err != nil || got.Sketch != nil {
		t.Errorf("with a newer sketch, got %+v, %v", got, err)
	}
}

func TestAColleaguesLabelsStayText(t *testing.T) {
	value, err := Fingerprint{Document: strings.Repeat("ab", 32), Title: "a\x1b[2J\nb\u202e", File: `..\../x.pdf`}.Encode()
	must(t, err)
	if got, err := decodeFingerprint(value); got.Title != "a [2J b " || got.File != "x.pdf" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRecordsOfANewerVersionAreKeptAndReported(t *testing.T) {
	if _, err := decodeFingerprint([]byte{formatVersion + 1}); !errors.Is(err, errNewerFormat) {
		t.Errorf("got %v", err)
	}
	c := newCommunity(t)
	newer, checker := c.join(), c.join()
	for _, value := range [][]byte{{formatVersion, 9}, {formatVersion + 1}} {
		replicas, _ := newer.node.Put(t.Context(), manifestsKey, "", value, manifestLifetime)
		if kept := replicas == 1; kept != (value[0] > formatVersion) {
			t.Errorf("manifest %v reached %d replicas", value, replicas)
		}
	}
	if got := checker.sync(""); got.Complete() || !got.Newer {
		t.Errorf("got %+v", got)
	}
	if replicas, _ := newer.node.Put(t.Context(), shardPrefix, "not its hash", []byte{formatVersion + 1}, dht.Long*400); replicas > 0 {
		t.Error("a fingerprint whose bytes do not match its name was kept")
	}
}
