package review

import (
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/progress"
)

func TestTimeLeftFollowsThePaceOfTheStep(t *testing.T) {
	var p Pace
	start := time.Now()
	if _, known := p.Left(start, progress.Report{Step: progress.Reading, Done: 10, Total: 100}); known {
		t.Error("a forecast from one sighting")
	}
	if left, _ := p.Left(start.Add(10*time.Second), progress.Report{Step: progress.Reading, Done: 20, Total: 100}); left != 80*time.Second {
		t.Errorf("got %v", left)
	}
	if _, known := p.Left(start.Add(20*time.Second), progress.Report{Step: "batch", Done: 30, Total: 100}); known {
		t.Error("a forecast from another step's pace")
	}
}
