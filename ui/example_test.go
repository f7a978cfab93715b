package ui_test

import (
	"context"
	"log"

	"github.com/peerdetect/peerdetect/ui"
)

func ExampleRun() {
	if err := ui.Run(context.Background(), ""); err != nil {
		log.Fatal(err)
	}
}
