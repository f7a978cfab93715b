package helper

import (
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
)

func TestOwnersGetEqualShares(t *testing.T) {
	turns, now := turns{served: map[peer.ID]int{}}, time.Now()
	partSize := map[peer.ID]int{"early": 8, "late": 2}
	serve := func(queries int, tasks ...dht.Task) map[peer.ID]int {
		got := map[peer.ID]int{}
		for got["early"]+got["late"] < queries {
			var jobs []job
			for _, task := range tasks {
				jobs = append(jobs, job{task: task})
			}
			task := turns.due(jobs, now)[0].task
			turns.charge(task, partSize[task.Owner])
			got[task.Owner] += partSize[task.Owner]
		}
		return got
	}
	first, second, late := dht.Task{Owner: "early", Job: "1"}, dht.Task{Owner: "early", Job: "2"}, dht.Task{Owner: "late"}
	serve(500, first)
	if got := serve(200, first, second, late); got["late"] < 90 || got["early"] < 90 {
		t.Errorf("shares: %v", got)
	}
	turns.rebuffed(late, now)
	if got := serve(40, first, late); got["late"] > 0 {
		t.Errorf("an owner who is gone was asked again at once: %v", got)
	}
}
