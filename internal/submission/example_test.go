package submission_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/peerdetect/peerdetect/internal/submission"
)

func ExampleCollect() {
	dir, err := os.MkdirTemp("", "class")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	for _, name := range []string{"Student A_7_assignsubmission_file_essay.txt", "Student A_7_assignsubmission_file_annex.txt", "loose.txt"} {
		_ = os.WriteFile(filepath.Join(dir, name), []byte("Some text."), 0o600)
	}

	batch, err := submission.Collect(context.Background(), []string{dir})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer batch.Close()
	for _, s := range batch.Submissions {
		fmt.Println(s.Name, len(s.Files))
	}
	// Output:
	// Student A 2
	// loose 1
}
