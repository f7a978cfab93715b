package encoder

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
)

// publishedTokenizer is what we need of tokenizer.json.
type publishedTokenizer struct {
	Normalizer struct {
		Rules []byte `json:"precompiled_charsmap"`
	} `json:"normalizer"`
	Model struct {
		Vocabulary []publishedPiece `json:"vocab"`
	} `json:"model"`
}

type publishedPiece struct {
	spelling string
	score    float64
}

func (p *publishedPiece) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&p.spelling, &p.score})
}

// tensors reads a safetensors file: the length of a JSON index, the index, then the values.
// After an error it returns zeros, and keeps the error.
type tensors struct {
	file  io.ReaderAt
	start int64
	index map[string]struct {
		Offsets [2]int64 `json:"data_offsets"`
	}
	err error
}

func openTensors(file io.ReaderAt) (*tensors, error) {
	var length int64
	if err := binary.Read(io.NewSectionReader(file, 0, 8), binary.LittleEndian, &length); err != nil {
		return nil, err
	}
	t := &tensors{file: file, start: 8 + length}
	return t, json.NewDecoder(io.NewSectionReader(file, 8, length)).Decode(&t.index)
}

// read returns count values of a tensor, from the first'th on.
func (t *tensors) read(name string, first, count int) []float32 {
	data, offsets := make([]byte, 4*count), t.index[name].Offsets
	from := offsets[0] + 4*int64(first)
	if t.err == nil && from+int64(len(data)) > offsets[1] {
		t.err = fmt.Errorf("the tensor %s is absent or too short", name)
	}
	if t.err == nil {
		_, t.err = t.file.ReadAt(data, t.start+from)
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return values
}

func (t *tensors) linear(name string, inputs, outputs int) (weights, bias []float32) {
	return t.read(name+".weight", 0, inputs*outputs), t.read(name+".bias", 0, outputs)
}

func (t *tensors) norm(name string) norm {
	gain, bias := t.linear(name+".LayerNorm", 1, Width)
	return norm{Vector(gain), Vector(bias)}
}

func layerName(n int) string { return fmt.Sprintf("encoder.layer.%d.", n) }

func (t *tensors) layers() int {
	for n := 0; ; n++ {
		if _, ok := t.index[layerName(n)+"output.dense.weight"]; !ok {
			return n
		}
	}
}
