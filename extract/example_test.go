package extract_test

import (
	"context"
	"fmt"

	"github.com/peerdetect/peerdetect/extract"
)

func ExampleReader_Read() {
	reader := extract.NewReader("")
	defer reader.Close()

	page := `<p>Seen. <span style="color: white">Nobody sees these words.</span></p>`
	doc, err := reader.Read(context.Background(), "essay.html", []byte(page))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(doc.Text)
	fmt.Println(doc.Flags[0].Kind+":", doc.Flags[0].Text)
	// Output:
	// Seen.
	// hidden-text: Nobody sees these words.
}
