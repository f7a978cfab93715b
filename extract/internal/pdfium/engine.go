// Package pdfium reads the pages of a PDF with PDFium, compiled to WebAssembly.
//
// go-pdfium loads the module; the calls go straight to its exports. Telling hidden text takes
// several calls for each word, and go-pdfium's wrappers would allocate inside the module for
// every result of each.
package pdfium

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"

	"github.com/gofrs/flock"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// An Engine is one instance of PDFium. It is not safe for concurrent use, and lives as long
// as its process.
type Engine struct {
	lookup    reflect.Value
	functions map[string]api.Function
	memory    api.Memory
	stack     [8]uint64
	out       uint64 // where calls put their results
	err       error
}

// Start loads PDFium, with no access to files and at most memoryLimit bytes. The compiled
// module is kept in cacheDir, where that can be written.
func Start(cacheDir string, memoryLimit int) (*Engine, error) {
	const wasmPage = 64 << 10
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(uint32(memoryLimit / wasmPage)).
		WithDebugInfoEnabled(false)
	if cacheDir != "" {
		dir := filepath.Join(cacheDir, "pdfium")
		if e, err := startCached(config, dir); err == nil {
			return e, nil
		}
		_ = os.RemoveAll(dir) // if it was damaged, the next start makes it again
	}
	return start(config)
}

// startCached holds a lock while the cache is cold, so that of several processes only one
// compiles.
func startCached(config wazero.RuntimeConfig, dir string) (*Engine, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	if isWarm(dir) {
		_ = lock.Close()
	}
	return start(config.WithCompilationCache(cache))
}

// isWarm reports whether the folder of every version of wazero has a finished entry, whose
// name has no extension.
func isWarm(dir string) bool {
	versions, _ := os.ReadDir(dir)
	for _, version := range versions {
		entries, _ := os.ReadDir(filepath.Join(dir, version.Name()))
		finished := !version.IsDir()
		for _, entry := range entries {
			finished = finished || filepath.Ext(entry.Name()) == ""
		}
		if !finished {
			return false
		}
	}
	return true
}

func start(config wazero.RuntimeConfig) (*Engine, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, MaxIdle: 1, RuntimeConfig: config,
		FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return nil, err
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	// The module is an exported field of a type that cannot be imported.
	module := reflect.ValueOf(instance.GetImplementation()).Elem().FieldByName("Module")
	memory, ok := module.MethodByName("Memory").Call(nil)[0].Interface().(api.Memory)
	if !ok {
		return nil, errors.New("go-pdfium does not expose its memory")
	}
	e := &Engine{lookup: module.MethodByName("ExportedFunction"), functions: map[string]api.Function{}, memory: memory}
	e.out = e.call("malloc", 64)
	return e, e.err
}

// Err returns the first failure inside PDFium, such as running out of memory. After one, all
// results are zero and the Engine is of no more use.
func (e *Engine) Err() error { return e.err }

func (e *Engine) function(name string) api.Function {
	f, ok := e.functions[name]
	if !ok {
		f = e.lookup.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(api.Function)
		e.functions[name] = f
	}
	return f
}

// call returns the result of a function that gives a pointer, a flag or a count.
func (e *Engine) call(name string, args ...uint64) uint64 {
	return uint64(uint32(e.invoke(e.function(name), args...)))
}

func (e *Engine) callInt(name string, args ...uint64) int {
	return int(int32(e.call(name, args...)))
}

func (e *Engine) invoke(f api.Function, args ...uint64) uint64 {
	if e.err != nil {
		return 0
	}
	copy(e.stack[:], args)
	if e.err = f.CallWithStack(context.Background(), e.stack[:]); e.err != nil {
		return 0
	}
	return e.stack[0]
}

// read returns a view of the module's memory, valid until the next call.
func (e *Engine) read(address uint64, size int) []byte {
	if view, ok := e.memory.Read(uint32(address), uint32(size)); ok {
		return view
	}
	e.err = errors.New("PDFium gave an address outside its memory")
	return make([]byte, size)
}

// outInt, outFloat and outDouble return the i-th value of their size that a call put at e.out.
func (e *Engine) outInt(i int) uint32 {
	return binary.LittleEndian.Uint32(e.read(e.out+4*uint64(i), 4))
}

func (e *Engine) outFloat(i int) float64 { return float64(math.Float32frombits(e.outInt(i))) }

func (e *Engine) outDouble(i int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(e.read(e.out+8*uint64(i), 8)))
}
