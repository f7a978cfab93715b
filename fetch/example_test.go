package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/peerdetect/peerdetect/fetch"
)

func ExampleWeb_Get() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/essay" {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, "Mangroves grow where rivers meet the sea.")
	}))
	defer site.Close()

	_, err := fetch.NewWeb(fetch.WebOptions{}).Get(context.Background(), site.URL+"/essay")
	fmt.Println("refused as private:", errors.Is(err, fetch.ErrPrivate))

	web := fetch.NewWeb(fetch.WebOptions{AllowHosts: []string{site.Listener.Addr().String()}})
	defer web.Close()
	if page, err := web.Get(context.Background(), site.URL+"/essay"); err == nil {
		fmt.Println(string(page.Body))
	}
	// Output:
	// refused as private: true
	// Mangroves grow where rivers meet the sea.
}
