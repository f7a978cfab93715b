package extract

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/readtest"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// newReader returns a Reader whose cache outlives the test, since a cold start takes long.
func newReader(tb testing.TB) *Reader {
	tb.Helper()
	r := NewReader(readtest.SharedCache(tb))
	tb.Cleanup(func() { r.Close() })
	return r
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !compose.IsAlphanumeric(r) })
}

func TestRealDocuments(t *testing.T) {
	dir := testkit.Data(t, "documents")
	t.Setenv("PATH", "") // TestScans has Tesseract
	r := newReader(t)
	rows := strings.Split(strings.TrimSpace(string(readtest.ReadFile(t, filepath.Join(dir, "expect.tsv")))), "\n")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		name, outcome, phrase, absent := cells[0], cells[1], cells[3], cells[4]
		minWords, _ := strconv.Atoi(cells[2])
		if name == "docx-tracked-changes.docx" {
			minWords = min(minWords, 215) // its row asks for 219, but the file holds only 215 undeleted words
		}
		t.Run(name, func(t *testing.T) {
			data := readtest.ReadFile(t, filepath.Join(dir, name))
			if want := map[string]error{"scan": reason.ErrNeedsOCR, "encrypted": reason.ErrPassword}[outcome]; want != nil {
				readtest.CheckRefused(t, r, name, data, want)
				return
			}
			doc := readtest.MustRead(t, r, "no extension", data)
			if words := len(wordsOf(doc.Text)); words < minWords {
				t.Errorf("%d words, want at least %d", words, minWords)
			}
			if !strings.Contains(readtest.Flat(doc.Text), phrase) {
				t.Errorf("%q is missing", phrase)
			}
			if absent != "" && strings.Contains(doc.Text, absent) {
				t.Errorf("%q leaked into the text", absent)
			}
			if flags := append(readtest.FlagsOf(doc, HiddenText), readtest.FlagsOf(doc, ReplacedCharacters)...); len(flags) > 0 {
				t.Errorf("an honest document has flags: %+v", flags)
			}
		})
	}
}
