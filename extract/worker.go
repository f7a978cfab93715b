package extract

import (
	"bufio"
	"encoding/gob"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// childVariable is set in the environment of a child process.
const childVariable = "PEERDETECT_READER_CHILD"

// spentMemory is the size past which a child is replaced, since PDFium's memory never shrinks.
const spentMemory = 256 << 20

func init() {
	if os.Getenv(childVariable) != "" {
		serveParent()
	}
}

// A worker parses files inside a child process.
type worker struct {
	job    job
	report func(reply)
	pdfium *pdfium.Engine
	ocr    tesseract

	memoryLimit atomic.Uint64
}

// serveParent runs jobs until the parent closes the pipe or dies. It does not return.
func serveParent() {
	replies := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the replies
	debug.SetMaxStack(128 << 20)

	type task struct {
		job  job
		data []byte
	}
	tasks := make(chan task)
	go func() {
		input := bufio.NewReader(os.Stdin)
		for jobs := gob.NewDecoder(input); ; {
			var j job
			if jobs.Decode(&j) != nil {
				os.Exit(0)
			}
			data := make([]byte, j.Size)
			if _, err := io.ReadFull(input, data); err != nil {
				os.Exit(0)
			}
			tasks <- task{j, data}
		}
	}()

	w := worker{report: func(r reply) {
		if replies.Encode(r) != nil {
			os.Exit(0)
		}
	}}
	w.limitMemory(maxChildMemory)
	go w.watchMemory()
	for t := range tasks {
		w.job = t.job
		w.allow(timeToParse(uint64(len(t.data))))
		doc, err := w.parse(t.data)
		w.limitMemory(maxChildMemory)
		last := reply{Document: doc, Spent: memoryInUse() > spentMemory || w.pdfium != nil && w.pdfium.Err() != nil}
		if err != nil {
			last.Document, last.Reason = nil, message.Of(err)
		}
		w.report(last)
	}
}

func (w *worker) parse(data []byte) (*Document, error) {
	switch w.job.Format {
	case formatPDF:
		return w.readPDF(data)
	case formatZip:
		return w.readPackage(data)
	case formatOLE:
		return readOLE(data)
	case formatRTF:
		return readRTF(data)
	case formatHTML:
		return readHTML(data)
	case formatWebPage:
		return readWebPage(data, w.job.URL, w.job.ContentType)
	case formatMarkdown:
		return readMarkdown(data)
	case formatFlatXML:
		return readFlatXML(data)
	case formatPicture:
		return w.readPicture(data)
	}
	return nil, reason.ErrUnsupported
}

// allow tells the parent that the work is going on, and may take d longer.
func (w *worker) allow(d time.Duration) {
	w.report(reply{Allow: d})
}

// limitMemory sets the size at which this process ends itself.
func (w *worker) limitMemory(limit uint64) {
	if memoryInUse() > limit/2 {
		debug.FreeOSMemory()
	}
	debug.SetMemoryLimit(int64(limit / 4 * 3))
	w.memoryLimit.Store(limit)
}

func (w *worker) watchMemory() {
	for range time.Tick(20 * time.Millisecond) {
		if memoryInUse() > w.memoryLimit.Load() {
			os.Exit(1)
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
