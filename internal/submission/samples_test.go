package submission

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

type entries map[string]string

func zipOf(tb testing.TB, files entries) string {
	tb.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name}
		if len(files[name]) > 2000 { // deflating the small ones would slow the fuzzer
			header.Method = zip.Deflate
		}
		f, err := w.CreateHeader(header)
		if err == nil && files[name] != "" {
			_, err = f.Write([]byte(files[name]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return packed.String()
}

func docxOf(tb testing.TB, body string) string {
	tb.Helper()
	return zipOf(tb, entries{"word/document.xml": "<w:document><w:body>" + body + "</w:body></w:document>"})
}

func writeTree(t *testing.T, files entries) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
