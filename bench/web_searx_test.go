//go:build long && linux

package bench

import (
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // the driver

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

// searxSettings replace searx's own, so it has no engine that could reach the internet.
const searxSettings = `general: {debug: false, instance_name: test, contact_url: false, enable_stats: false}
brand: {}
search: {safe_search: 0, autocomplete: "", default_lang: "", ban_time_on_fail: 0, max_ban_time_on_fail: 0}
server: {port: %d, bind_address: 127.0.0.1, secret_key: not-a-secret, base_url: false, image_proxy: false,
  http_protocol_version: "1.1", method: GET, default_http_headers: {}}
ui: {static_path: /usr/share/python3-searx/static, templates_path: /usr/share/python3-searx/templates,
  default_theme: oscar, default_locale: "", theme_args: {oscar_style: logicodev}}
outgoing: {request_timeout: 15.0, useragent_suffix: "", pool_connections: 10, pool_maxsize: 10}
locales: {en: English}
doi_resolvers: {none: "http://127.0.0.1/"}
default_doi_resolver: none
engines:
  - {name: corpus, engine: sqlite, shortcut: c, categories: general, database: %q, result_template: default.html,
     query_str: "SELECT url, title, '' AS content FROM pages WHERE pages MATCH :query ORDER BY rank"}
`

// startSearx serves pages and starts Debian's searx over a full-text index of them. The server
// that it returns only counts the queries on their way there.
func startSearx(tb testing.TB, pages []webtest.Page) *webtest.Server {
	testkit.Program(tb, "searx-run")
	dir, front := tb.TempDir(), webtest.New(tb, pages...)
	database := filepath.Join(dir, "pages.db")
	if err := indexPages(database, front, pages); err != nil {
		tb.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		tb.Fatal(err)
	}
	defer log.Close()
	// This is searx-run, but for the freeze: searx collects its whole heap after each query.
	cmd := exec.CommandContext(tb.Context(), "/usr/bin/python3", "-c", "import gc, searx.webapp; gc.freeze(); searx.webapp.run()")
	cmd.Env = append(os.Environ(), "SEARX_SETTINGS_PATH="+writeWebFile(tb, dir, "settings.yml", fmt.Sprintf(searxSettings, address.Port, database)))
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	if !testkit.Eventually(func() bool {
		conn, err := net.DialTCP("tcp", nil, address)
		return err == nil && conn.Close() == nil
	}) {
		printed, _ := os.ReadFile(log.Name())
		tb.Fatalf("searx did not start:\n%s", printed)
	}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address.String()})
	front.Intercept(func(w http.ResponseWriter, r *http.Request, _ int) bool {
		proxy.ServeHTTP(w, r)
		return true
	})
	return front
}

func indexPages(path string, site *webtest.Server, pages []webtest.Page) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1)
	if _, err := db.Exec("CREATE VIRTUAL TABLE pages USING fts5(url UNINDEXED, title UNINDEXED, text); BEGIN"); err != nil {
		return err
	}
	for i, page := range pages {
		if _, err := db.Exec("INSERT INTO pages VALUES (?, ?, ?)", site.PageURL(i), page.Title, page.Text); err != nil {
			return err
		}
	}
	_, err = db.Exec("COMMIT")
	return err
}
