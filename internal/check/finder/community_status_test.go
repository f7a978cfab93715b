package finder

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/catalog"
	"github.com/peerdetect/peerdetect/internal/result"
)

func TestAChangeOfSchemeSaysWhoMustUpdate(t *testing.T) {
	reached := catalog.Freshness{Reached: true}
	for want, coverage := range map[string]catalog.Coverage{
		"update PeerDetect and open it: Ana, Rui": {Freshness: reached, Listed: 2, Outdated: []string{"Ana", "Rui"}},
		"need a newer version":                    {Freshness: reached, Listed: 2, Newer: true},
	} {
		if stage := stageOf(coverage, "Letras", ""); stage.Status != result.Partial || !strings.Contains(stage.Detail.Error(), want) {
			t.Errorf("got %s: %v; want %q", stage.Status, stage.Detail, want)
		}
	}
}
